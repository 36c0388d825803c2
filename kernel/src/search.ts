import {
  type Claim,
  type Cutoff,
  type Game,
  type Job,
  type JobOf,
  type Move,
  type Result,
  type ResultOf,
  STRATEGY_TABLE,
  type Strategy,
  type Work,
} from "@krechy/shared";
import type { KernelExports, Torus } from "./torus.ts";

/** A job that is being run a slice at a time, so that its thread can report and be stopped in between. */
export interface Search {
  /** Searches for a few milliseconds. Returns false once there is no more to do. */
  step(): boolean;
  readonly work: Work;
  /** The best score so far, prefix included, or 0 while there is no game. */
  readonly bestScore: number;
  best(): Claim | undefined;
  /** The game that was tried last, for drawing. */
  current(): Move[];
  /** Ends the search, finished or not. */
  finish(): Result;
}

/** All that the kernel knows of one strategy. */
export interface StrategyHome<Name extends Strategy> {
  /** Begins a job whose prefix is on the board. */
  start(torus: Torus, job: JobOf<Name>, cutoff: Cutoff): Search;
  /** Moves that a job brings besides its prefix, which must fit the board as well. */
  givenMoves?(job: JobOf<Name>): readonly Move[];
  /** Completes a job that knows no earlier game. */
  coldJob(common: Pick<Job, "variant" | "start" | "prefix" | "budget">, seed: number): JobOf<Name>;
  /**
   * The self-test's jobs after the cold one: at least one for each input that the strategy takes. They build on the
   * cold job's own result, so that no signature depends on another search. Changing them changes the signatures.
   */
  sampleJobs(cold: JobOf<Name>, found: Game, result: ResultOf<Name>): JobOf<Name>[];
}

const SLICE_MOVES = 250_000;

/** What all searches share. Where a slice ends never changes the course of a search. */
export abstract class KernelSearch<OwnExports> implements Search {
  protected readonly torus: Torus;
  protected readonly wasm: KernelExports & OwnExports;
  protected readonly budget: number;
  protected readonly prefixLength: number;
  private readonly maxMoves: number;
  private readonly sliceMoves: number;
  private readonly countsPositions: boolean;
  private readonly targetLength: number;

  constructor(torus: Torus, job: Job, cutoff: Cutoff) {
    this.torus = torus;
    this.wasm = torus.wasm as KernelExports & OwnExports;
    this.budget = job.budget;
    this.prefixLength = job.prefix.length;
    this.maxMoves = Math.min(job.budget, cutoff.maxMoves ?? Infinity);
    this.sliceMoves = SLICE_MOVES / STRATEGY_TABLE[job.strategy].moveCost;
    this.countsPositions = STRATEGY_TABLE[job.strategy].unit === "positions";
    if ("seed" in job) this.wasm.seedChance(BigInt(job.seed), BigInt(job.stream));
    const unreachable = this.wasm.MAX_MOVES.value + 1;
    this.targetLength = Math.min(unreachable, Math.max(1, (cutoff.target ?? Infinity) - this.prefixLength));
  }

  protected abstract run(untilMoves: number, targetLength: number): void;

  /** Whether the search has come to its own end, so that no cut-off has shortened it. */
  protected abstract isDone(): boolean;

  step(): boolean {
    if (this.isOver()) return false;
    this.run(Math.min(this.maxMoves, this.moves + this.sliceMoves), this.targetLength);
    return !this.isOver();
  }

  get work(): Work {
    if (this.countsPositions) return { games: 0, moves: this.moves, positions: this.moves };
    return { games: Number(this.wasm.gamesPlayed.value), moves: this.moves, positions: 0 };
  }

  get bestScore(): number {
    return this.bestLength > 0 ? this.prefixLength + this.bestLength : 0;
  }

  best(): Claim | undefined {
    return this.bestScore > 0 ? { score: this.bestScore, ...this.read(this.wasm.BEST.value) } : undefined;
  }

  current(): Move[] {
    return [...this.read(this.wasm.CURRENT.value).moves];
  }

  finish(): Result {
    return { done: this.isDone(), work: this.work, best: this.best(), outgrown: Number(this.wasm.gamesOutgrown.value) };
  }

  protected read(address: number): Omit<Claim, "score"> {
    return { moves: this.torus.readMoves(address) };
  }

  protected get moves(): number {
    return Number(this.wasm.movesPlayed.value);
  }

  protected isOver(): boolean {
    return this.isDone() || this.moves >= this.maxMoves || this.bestLength >= this.targetLength;
  }

  private get bestLength(): number {
    return this.wasm.lengthOf(this.wasm.BEST.value);
  }
}

/** The search of a job that leaves nothing to do: its prefix is a finished game, or does not fit the kernel. */
export function emptySearch(job: Job, outgrown: number): Search {
  const work: Work = { games: 0, moves: 0, positions: 0 };
  return {
    step: () => false,
    work,
    bestScore: 0,
    best: () => undefined,
    current: () => [...job.prefix],
    finish: () => ({ done: true, work, outgrown }),
  };
}
