import type { Cutoff, JobOf } from "@krechy/shared";
import { KernelSearch, type StrategyHome } from "../search.ts";
import type { Flag, Torus } from "../torus.ts";

export const nrpa: StrategyHome<"nrpa"> = {
  start: (torus, job, cutoff) => new Nrpa(torus, job, cutoff),
  coldJob: (common, seed) => ({
    ...common,
    strategy: "nrpa",
    seed,
    stream: 0,
    level: 2,
    iterations: 10,
    searches: 1e9,
  }),
  sampleJobs: (cold, { moves }) => [
    { ...cold, stream: 1, prefix: moves.slice(0, 10), level: 3, iterations: 4, searches: 2 },
  ],
};

interface NrpaExports {
  beginNrpa(level: number, iterations: number, searches: number): void;
  runNrpa(untilMoves: bigint, targetLength: number): void;
  nrpaIsOver(): Flag;
}

class Nrpa extends KernelSearch<NrpaExports> {
  constructor(torus: Torus, job: JobOf<"nrpa">, cutoff: Cutoff) {
    super(torus, job, cutoff);
    this.wasm.beginNrpa(job.level, job.iterations, job.searches);
  }

  protected run(untilMoves: number, targetLength: number): void {
    this.wasm.runNrpa(BigInt(untilMoves), targetLength);
  }

  protected isDone(): boolean {
    return this.moves >= this.budget || this.wasm.nrpaIsOver() === 1;
  }
}
