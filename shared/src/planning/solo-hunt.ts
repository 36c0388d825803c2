/** One hunt on one thread, all in memory: a planner without a store, for the library and the page. */
import { addWork, gameOfClaim, givenGame, type Job, NO_WORK, type Result } from "../protocol/job.ts";
import { type HuntSpec, STRATEGY_TABLE } from "../protocol/strategies.ts";
import type { Game } from "../rules/game.ts";
import { isSurvey } from "./estimates.ts";
import type { FamilyShelf, Memory, Planned, Planner, PlannerOptions, Storage, Tree } from "./planner.ts";
import { endOf, PLANNING } from "./planners.ts";
import { leavesNoMove } from "./task.ts";

export class SoloHunt implements Planned {
  readonly id = 0;
  readonly spec: HuntSpec;
  readonly seed: number;
  /** It makes no estimates, which alone would need these. */
  readonly seconds = 0;
  readonly threadSeconds = 0;
  stoppedBy: "exhausted" | "incomplete" | null;
  /** The longest game of its finished jobs, or else the given one. */
  game: Game;
  work = NO_WORK;
  outgrown = 0;
  jobsPlanned = 0;
  private readonly planner: Planner;
  /** The deepest is last, and goes first. A job stays here until its result is taken. */
  private readonly open: Job[] = [];
  private readonly gaps: Job[] = [];
  private readonly tree: Tree = treeOf(this.open, this.gaps);

  constructor(spec: HuntSpec, seed: number, options: PlannerOptions = {}) {
    this.spec = spec;
    this.seed = seed;
    this.game = givenGame(spec);
    this.stoppedBy = leavesNoMove(spec) ? "exhausted" : null;
    this.planner = PLANNING[spec.strategy].createPlanner(storageWith(this.tree), options);
  }

  get score(): number {
    return this.game.moves.length;
  }

  /** The strategy's own part of a hunt's view. */
  get status(): object {
    return this.planner.status?.(this) ?? {};
  }

  /** Undefined once the hunt has come to its end. */
  nextJob(): Job | undefined {
    this.stoppedBy ??= endOf(this, this.planner, this.tree) ?? null;
    if (this.stoppedBy) return undefined;
    if (this.open.length === 0) {
      this.open.push(this.planner.nextJob(this, { threads: 1, mostMoves: Infinity, has: () => true }) as Job);
      this.jobsPlanned++;
    }
    return this.open.at(-1);
  }

  /** Takes the finished result of the job that `nextJob` has given. */
  takeResult(result: Result): void {
    const job = this.open.pop() as Job;
    this.work = addWork(this.work, result.work);
    this.outgrown += result.outgrown;
    if (result.outgrown > 0 && STRATEGY_TABLE[this.spec.strategy].exhaustive) this.gaps.push(job);
    this.open.push(...this.planner.takeResult(this, job, result).filter((next) => !isSurvey(next)));
    if (result.best && result.best.score > this.score) this.game = gameOfClaim(job, result.best);
  }
}

function treeOf(open: readonly Job[], gaps: readonly Job[]): Tree {
  return {
    hasOpen: () => open.length > 0,
    hasGap: () => gaps.length > 0,
    uncovered(_, field) {
      const values: number[] = [...open, ...gaps].flatMap((job) => Reflect.get(job, field) ?? []);
      const [least, most] = values.length > 0 ? [Math.min(...values), Math.max(...values)] : [null, null];
      return { open: open.length, total: values.reduce((sum, value) => sum + value, 0), least, most };
    },
  };
}

function storageWith(tree: Tree): Storage {
  const games = new Map<number, Game>();
  let lastId = 0;
  const shelf: FamilyShelf = {
    load: () => [],
    insert(_, game) {
      games.set(++lastId, game);
      return lastId;
    },
    update() {},
    remove: ({ id }) => void games.delete(id),
    gameOf: ({ id }) => games.get(id) as Game,
  };
  const memory = <Value>(): Memory<Value> => {
    const values = new Map<number, Value>();
    return { read: (id) => values.get(id), write: (id, value) => void values.set(id, value) };
  };
  return { memory, tree, families: () => shelf };
}
