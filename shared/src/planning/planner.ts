/** What a strategy's planner knows and answers. The coordinator, the library and the page all run the same one. */
import type * as z from "zod";
import type { StopReason } from "../protocol/api.ts";
import type { Job, JobOf, ResultOf, SearchName, Work } from "../protocol/job.ts";
import type { Ground, HuntWarning, OwnFields, SpecOf, Strategy } from "../protocol/strategies.ts";
import type { Game } from "../rules/game.ts";
import type { Move } from "../rules/geometry.ts";
import type { Task } from "./task.ts";

/** A hunt as it stands. */
export interface Planned<Name extends Strategy = Strategy> {
  readonly id: number;
  readonly spec: SpecOf<Name>;
  readonly seed: number;
  readonly stoppedBy: StopReason | null;
  readonly score: number;
  /** For each job, the furthest point that it has reached. */
  readonly work: Work;
  readonly seconds: number;
  readonly threadSeconds: number;
  readonly jobsPlanned: number;
}

/** What the fleet offers a hunt's next job. */
export interface Turn {
  /** Of the whole fleet. */
  readonly threads: number;
  /** Whether the workers that the job is for have a search. They have at least one of the planner's `searches`. */
  has(search: SearchName): boolean;
  /** The largest budget that is fair to the other hunts. */
  readonly mostMoves: number;
}

/** Where planners remember, by a hunt's id. It is written in the transaction of the result that changes it. */
export interface Storage {
  /** One small value for each hunt. */
  memory<Value>(schema: z.ZodType<Value>): Memory<Value>;
  readonly tree: Tree;
  families(huntId: number): FamilyShelf;
  readonly certificates?: CertificateParts;
}

export interface CertificateParts {
  keep(huntId: number, job: Job, bytes: Uint8Array): void;
  drop(huntId: number, job: Job): void;
  size(huntId: number): number;
  /** Those that a claim `from` so many fixed moves needs, each after its parent. They are chosen at once, and read singly. */
  parts(huntId: number, from: number): Iterable<Uint8Array>;
}

export interface Memory<Value> {
  read(huntId: number): Value | undefined;
  write(huntId: number, value: Value): void;
}

/** The parts of a hunt's tree that no result covers. Every claim is derived from their absence. */
export interface Tree {
  /** Whether any job is still to be run, or to be run again. */
  hasOpen(huntId: number): boolean;
  /** Whether a part has been given up. */
  hasGap(huntId: number): boolean;
  /** Sums up one numeric field of those parts' jobs. `open` leaves out the parts that have been given up. */
  uncovered(huntId: number, field: string): { open: number; total: number; least: number | null; most: number | null };
}

export interface FamilyRow {
  readonly id: number;
  readonly key: string;
  readonly neighbourhood: string;
  readonly score: number;
  /** Jobs sent to this family. */
  visits: number;
  /** The same for its whole neighbourhood, since that last gained. */
  effort: number;
}

/** One hunt's best families, with a game of each. */
export interface FamilyShelf {
  /** Oldest first. */
  load(): FamilyRow[];
  /** Returns its id. */
  insert(row: Omit<FamilyRow, "id">, game: Game): number;
  update(row: FamilyRow): void;
  remove(row: FamilyRow): void;
  gameOf(row: FamilyRow): Pick<Game, "start" | "moves">;
}

export interface PlannerOptions {
  /** In moves, in place of the planner's own. */
  readonly budget?: number;
  /** The most memory that a job may ask for. */
  readonly megabytes?: number;
}

/** The half of a strategy that no worker needs. */
export interface Planning<Name extends Strategy> {
  /** Its own fields of a hunt's identity. The task has only inputs that it accepts. Throws a problem if they do not fit. */
  specOf?(task: Task, ground: Ground): OwnFields<Name, "spec"> & Partial<Ground>;
  /**
   * Why no honest run of this job can end in this result, whose games are legal. `known` are games that the hunt has
   * seen, as whole lists of moves.
   */
  disprove(job: JobOf<Name>, result: ResultOf<Name>, known: readonly (readonly Move[])[]): string | undefined;
  /** For an exhaustive strategy: the part of its tree that a result leaves to other jobs, as a list that is empty if none. */
  restOf?(result: ResultOf<Name>): readonly unknown[];
  /** Its job counts as done wherever it is stopped, so a run that is shorter than another need not be wrong. */
  readonly stopsAnywhere?: true;
  /** A job may last minutes, which is too long for a new hunt to wait for its share of the threads. */
  readonly longJobs?: true;
  createPlanner(storage: Storage, options: PlannerOptions): Planner<Name>;
}

export interface Planner<Name extends Strategy = Strategy> {
  /** The searches of which any one can carry the hunt. Without it, that is the one that its spec names. */
  searches?(hunt: Planned<Name>): SearchName[];
  /** The hunt's next job, whose number is `jobsPlanned`, or undefined if the rest can only come from results. */
  nextJob(hunt: Planned<Name>, turn: Turn): Job | undefined;
  /** Learns from a finished job, and returns the jobs that follow from it. */
  takeResult(hunt: Planned<Name>, job: JobOf<Name>, result: ResultOf<Name>): Job[];
  /** Undoes `takeResult`, for a result that an audit has shown to be wrong, and first for all that followed from it. */
  takeBack?(hunt: Planned<Name>, job: JobOf<Name>, result: ResultOf<Name>): void;
  /** For an exhaustive strategy with no open job: whether `nextJob` has more. Without it, the first job is the only one. */
  hasMore?(hunt: Planned<Name>): boolean;
  /** Whether the results of a hunt with no work left contradict each other. */
  isInDoubt?(hunt: Planned<Name>): boolean;
  warnings?(hunt: Planned<Name>): HuntWarning[];
  /** Its part of the hunt's view. */
  status?(hunt: Planned<Name>): Omit<OwnFields<Name, "status">, "audits" | "confirmed">;
}

/** Whether workers with these searches can do anything for the hunt. */
export function canCarry(planner: Planner, hunt: Planned, { has }: Pick<Turn, "has">): boolean {
  return (planner.searches?.(hunt) ?? [hunt.spec]).some(has);
}
