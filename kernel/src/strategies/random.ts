import type { Cutoff, JobOf, ResultOf } from "@krechy/shared";
import { KernelSearch, type StrategyHome } from "../search.ts";
import type { Torus } from "../torus.ts";

export const random: StrategyHome<"random"> = {
  start: (torus, job, cutoff) => new Playouts(torus, job, cutoff),
  coldJob: (common, seed) => ({ ...common, strategy: "random", seed, stream: 0 }),
  sampleJobs: (cold, { moves }) => [{ ...cold, stream: 1, prefix: moves.slice(0, 10) }],
};

interface RandomExports {
  beginPlayouts(): void;
  runPlayouts(untilMoves: bigint, targetLength: number): void;
  playoutsOfLength(length: number): number;
}

class Playouts extends KernelSearch<RandomExports> {
  constructor(torus: Torus, job: JobOf<"random">, cutoff: Cutoff) {
    super(torus, job, cutoff);
    this.wasm.beginPlayouts();
  }

  protected run(untilMoves: number, targetLength: number): void {
    this.wasm.runPlayouts(BigInt(untilMoves), targetLength);
  }

  protected isDone(): boolean {
    return this.moves >= this.budget;
  }

  override finish(): ResultOf<"random"> {
    const histogram = Array.from({ length: this.bestScore + 1 }, (_, score) =>
      score < this.prefixLength ? 0 : this.wasm.playoutsOfLength(score - this.prefixLength),
    );
    return { ...super.finish(), histogram };
  }
}
