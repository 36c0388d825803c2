import { annealSettings, type Claim, type Cutoff, type JobOf, KrechyError, usualSettings } from "@krechy/shared";
import { KernelSearch, type StrategyHome } from "../search.ts";
import type { Flag, Global, Torus } from "../torus.ts";

export const anneal: StrategyHome<"anneal"> = {
  start: (torus, job, cutoff) => new Annealing(torus, job, cutoff),
  coldJob: (common, seed) => ({
    ...common,
    strategy: "anneal",
    freeStart: true,
    seed,
    stream: 0,
    ...usualSettings(annealSettings),
    cycles: 1e9,
  }),
  // A small cycle, which passes through every stage.
  sampleJobs: (cold) => [
    { ...cold, stream: 1, start: cold.start.slice(6), size: 30, trials: 100, cycles: 1, budget: 100 * cold.budget },
  ],
};

interface AnnealExports {
  readonly MAX_FREE_DOTS: Global<number>;

  beginAnnealing(startDots: number, size: number, trials: number, cycles: number): void;
  runAnnealing(untilMoves: bigint, targetLength: number): void;
  annealingIsOver(): Flag;
}

class Annealing extends KernelSearch<AnnealExports> {
  private readonly freeDots: number;

  constructor(torus: Torus, job: JobOf<"anneal">, cutoff: Cutoff) {
    super(torus, job, cutoff);
    const { wasm } = this;
    this.freeDots = job.start.length;
    if (job.prefix.length > 0 || this.freeDots > wasm.MAX_FREE_DOTS.value) {
      throw new KrechyError(`the anneal search takes no fixed moves, and at most ${wasm.MAX_FREE_DOTS.value} dots`);
    }
    wasm.reset(0, 0);
    wasm.saveBase();
    wasm.beginAnnealing(this.freeDots, job.size, job.trials, job.cycles);
  }

  protected run(untilMoves: number, targetLength: number): void {
    this.wasm.runAnnealing(BigInt(untilMoves), targetLength);
  }

  protected isDone(): boolean {
    return this.moves >= this.budget || this.wasm.annealingIsOver() === 1;
  }

  protected override read(address: number): Omit<Claim, "score"> {
    return this.torus.readFreeGame(address, this.freeDots);
  }
}
