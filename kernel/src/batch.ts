/** A card's batch on a thread: its islands, one after another. */
import {
  addWork,
  type Batch,
  type Claim,
  type Cutoff,
  cutoffOfBatch,
  islandOf,
  type Job,
  type Move,
  NO_WORK,
  type Result,
  resultOfBatch,
  type Work,
} from "@krechy/shared";
import type { Search } from "./search.ts";

type Start = (job: Job, cutoff: Cutoff) => Search;

export class BatchSearch implements Search {
  private readonly job: Batch;
  private readonly cutoff: Cutoff;
  private readonly start: Start;
  private readonly results: Result[] = [];
  private island: Search;

  constructor(job: Batch, cutoff: Cutoff, start: Start) {
    this.job = job;
    this.cutoff = cutoffOfBatch(job, cutoff);
    this.start = start;
    this.island = start(islandOf(job, 0), this.cutoff);
  }

  step(): boolean {
    if (this.island.step()) return true;
    const { target = Infinity, maxMoves = Infinity } = this.cutoff;
    const movesLeft = maxMoves - this.work.moves;
    if (movesLeft <= 0 || this.bestScore >= target || this.results.length === this.job.batch.length - 1) return false;
    this.results.push(this.island.finish());
    this.island = this.start(islandOf(this.job, this.results.length), { target, maxMoves: movesLeft });
    return true;
  }

  get work(): Work {
    return [...this.results, this.island].reduce((sum, { work }) => addWork(sum, work), NO_WORK);
  }

  get bestScore(): number {
    return Math.max(this.island.bestScore, ...this.results.map(({ best }) => best?.score ?? 0));
  }

  best(): Claim | undefined {
    return this.finish().best;
  }

  current(): Move[] {
    return this.island.current();
  }

  finish(): Result {
    return resultOfBatch(this.job, [...this.results, this.island.finish()]);
  }
}
