import type { HuntWarning, Job, Move, Result, StrategyStatus } from "@krechy/shared";
import type { Hunt } from "../hunts/hunt.ts";

/** What the fleet offers a hunt's next job. */
export interface Turn {
  readonly threads: number;
  /** The largest budget that is fair to the other hunts. */
  readonly mostMoves: number;
}

/** The coordinator's half of a strategy. Whatever it remembers is in the store. */
export interface Planner {
  /** A job may last minutes, which is too long for a new hunt to wait for its share of the threads. */
  readonly longJobs: boolean;
  /** The hunt's next job, whose number is `jobsPlanned`, or undefined if the rest can only come from results. */
  nextJob(hunt: Hunt, turn: Turn): Job | undefined;
  /** Learns from a finished job, and returns the jobs that follow from it. */
  takeResult(hunt: Hunt, job: Job, result: Result): Job[];
  /** Undoes `takeResult`, for a result that an audit has shown to be wrong, and first for all that followed from it. */
  takeBack?(hunt: Hunt, job: Job, result: Result): void;
  /** For an exhaustive strategy with no open job: whether `nextJob` has more. Without it, the first job is the only one. */
  hasMore?(hunt: Hunt): boolean;
  /** Whether the results of a hunt with no work left contradict each other. */
  isInDoubt?(hunt: Hunt): boolean;
  /**
   * Why no honest run of one of this strategy's jobs can end in this result, whose games are legal. `known` are games
   * that the hunt has seen, as whole lists of moves.
   */
  disprove(job: Job, result: Result, known: readonly (readonly Move[])[]): string | undefined;
  /** A job beside the tree, such as a survey of its size. It does no work that counts, and no result rests on it. */
  isAside?(job: Job): boolean;
  warnings?(hunt: Hunt): HuntWarning[];
  /** Its part of the hunt's view. */
  status?(hunt: Hunt): StrategyStatus;
}
