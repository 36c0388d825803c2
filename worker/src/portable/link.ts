import { type Heartbeat, KrechyError, type Report } from "@krechy/shared";

/**
 * Gets an order as unchecked JSON. It resolves when the report is sent, or at once with "passed" if the order is not
 * for this worker.
 */
export type CarryOut = (orderId: string | undefined, json: string) => Promise<"reported" | "passed">;

export interface Answer {
  /** The coordinator's notice as unchecked JSON, or null while there is no coordinator. */
  readonly notice: string | null;
  /** Those of the running orders that should stop. */
  readonly recalled: readonly string[];
}

/** A transport between a worker and its coordinator. A call that fails may be made again. */
export interface FarmLink {
  readonly isOpen: boolean;
  readonly maxMessageBytes: number;
  /** Why orders cannot be taken, though heartbeats get through. */
  readonly fault?: unknown;
  beat(heartbeat: Heartbeat): Promise<Answer>;
  /** Starts to take the orders for a set of searches, or goes on with it after a pause. */
  take(atOnce: number, carryOut: CarryOut, set: string): Promise<void>;
  pause(): Promise<void>;
  send(report: Report): Promise<void>;
  /** Takes no more orders, and resolves when those in hand are carried out. */
  drain(): Promise<void>;
  close(): void;
}

/** The farm will not have this worker, however often it asks. */
export class TurnedAwayError extends KrechyError {}
