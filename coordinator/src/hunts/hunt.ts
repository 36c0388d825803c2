import type { HuntState, Limits, Planned } from "@krechy/shared";

export interface Hunt extends Planned {
  readonly seedDrawn: boolean;
  readonly name: string | null;
  readonly weight: number;
  readonly audit: number;
  readonly limits: Limits;
  /** The stored game that the hunt was given. */
  readonly derivedFrom: number | null;
  readonly state: HuntState;
  readonly gameId: number | null;
  readonly lastGainSeconds: number;
  readonly outgrown: number;
  readonly jobsSetAside: number;
  readonly createdAt: string;
}
