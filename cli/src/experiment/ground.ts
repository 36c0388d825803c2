/** Where an experiment's runs take place: on this machine's threads, or on a farm. Each run is an ordinary hunt. */
import { setTimeout as sleep } from "node:timers/promises";
import { type Coordinator, planHunt } from "@krechy/coordinator";
import { type HuntDetail, type HuntRequest, type HuntView, huntDetailSchema, huntSchema } from "@krechy/shared";
import type { FarmClient } from "../farm/client.ts";
import { finished } from "../hunt/local.ts";

/** The most that the API lists. */
export const LISTED_HUNTS = 1000;

const POLL_MS = 250;

export interface Ground {
  hunts(): Promise<HuntView[]>;
  start(request: HuntRequest): Promise<number>;
  resume(id: number): Promise<void>;
  /** The hunt once it has finished, or as it stands when the signal comes. */
  outcome(id: number, signal: AbortSignal): Promise<HuntDetail>;
}

export function localGround(coordinator: Coordinator): Ground {
  const { steering, views } = coordinator;
  return {
    hunts: async () => views.hunts(Number.MAX_SAFE_INTEGER),
    start: async (request) => steering.start(planHunt(request)),
    resume: async (id) => steering.resume(id),
    async outcome(id: number, signal: AbortSignal): Promise<HuntDetail> {
      await finished(coordinator, id, signal);
      return views.huntDetail(id);
    },
  };
}

/** An interruption leaves the farm to finish the run in hand. */
export function farmGround(client: FarmClient): Ground {
  return {
    hunts: () => client.get(`hunts?limit=${LISTED_HUNTS}`, huntSchema.array()),
    start: async (request) => (await client.post("hunts", huntSchema, request)).id,
    resume: async (id) => void (await client.post(`hunts/${id}/resume`, huntSchema, {})),
    async outcome(id: number, signal: AbortSignal): Promise<HuntDetail> {
      for (;;) {
        const hunt = await client.get(`hunts/${id}`, huntDetailSchema);
        if (hunt.state === "finished" || signal.aborted) return hunt;
        await sleep(POLL_MS);
      }
    },
  };
}
