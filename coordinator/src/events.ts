import type { EventEmitter } from "node:events";
import type { Category, NewRecord, RefusalReason, Strategy, Work } from "@krechy/shared";

/**
 * What became of an order: its job is done; it was stopped or cut off, and will run again; it vanished with its
 * worker or queue; it stood still; it failed or its report was refused; it failed for the last time; or its job was
 * done already.
 */
export const JOB_OUTCOMES = ["done", "returned", "lost", "stuck", "failed", "set-aside", "duplicate"] as const;

export type JobOutcome = (typeof JOB_OUTCOMES)[number];

/** A game or a change of state is in the store by the time that its event comes. */
export interface CoordinatorEvents {
  gain: [{ huntId: number; gameId: number }];
  /** A gain is longer than any game that we know of, and is being saved in every format in `folder`. */
  "world-record": [NewRecord & { huntId: number; folder: string }];
  /** A game came in from outside. */
  import: [{ gameId: number }];
  /** A hunt was started, paused or finished. */
  hunt: [{ huntId: number }];
  /** Work really done, repeats included. */
  work: [{ huntId: number; strategy: Strategy; worker: string; work: Work; threadSeconds: number }];
  job: [{ outcome: JobOutcome; strategy?: Strategy; worker?: string; seconds?: number; reason?: string }];
  /** The scores of a finished job: of all its playouts, or of its best game. */
  scores: [{ category: Category; strategy: Strategy; scores: [score: number, count: number][] }];
  refused: [{ reason: RefusalReason; detail: string; worker?: string }];
  /** An audit has shown a result to be wrong. */
  mismatch: [{ huntId: number }];
  /** The last audit of a finished hunt has ended. */
  audited: [{ huntId: number }];
  /** Something went wrong that stops nothing. */
  warning: [{ message: string }];
  /** A worker's name is no longer in use. */
  forgotten: [{ worker: string }];
}

export type Events = EventEmitter<CoordinatorEvents>;
