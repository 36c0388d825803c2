import {
  type Cutoff,
  type JobOf,
  KrechyError,
  MAX_CACHE_MEGABYTES,
  type Move,
  type Rest,
  type ResultOf,
  type Work,
} from "@krechy/shared";
import { KernelSearch, type StrategyHome } from "../search.ts";
import { type Flag, type Global, packLine, type Torus } from "../torus.ts";

/** About what a node leaves in the cache. A larger cache than the budget can fill only takes longer to empty. */
const NODES_A_MEGABYTE = 10_000;

export const prove: StrategyHome<"prove"> = {
  start: (torus, job, cutoff) => new Proof(torus, job, cutoff),
  coldJob: (common) => ({
    ...common,
    strategy: "prove",
    route: [],
    leftOut: [],
    beat: 0,
    cacheMegabytes: Math.min(MAX_CACHE_MEGABYTES, Math.ceil(common.budget / NODES_A_MEGABYTE)),
  }),
  sampleJobs: (cold, { moves }, { rest }) => [
    { ...cold, prefix: moves.slice(0, -12) },
    { ...cold, route: rest?.route ?? [], leftOut: rest?.leftOut ?? [], beat: moves.length, cacheMegabytes: 1 },
  ],
};

interface ProofExports {
  readonly isExhausted: Global<Flag>;

  beginProof(lengthToBeat: number, cacheBytes: number): void;
  followRoute(line: number, isPlayed: boolean): Flag;
  runProof(untilNodes: bigint, targetLength: number): void;
  coveredSize(): number;
  routeLength(): number;
  routeLine(step: number): number;
  routeIsPlayed(step: number): Flag;
  surveyTip(): number;
  surveyLastAlternative(): number;
}

class Proof extends KernelSearch<ProofExports> {
  constructor(torus: Torus, job: JobOf<"prove">, cutoff: Cutoff) {
    super(torus, job, cutoff);
    this.wasm.beginProof(Math.max(0, job.beat - this.prefixLength), job.cacheMegabytes * 2 ** 20);
    const leftOut = new Set(job.leftOut);
    for (const [step, move] of job.route.entries()) {
      if (this.wasm.followRoute(packLine(move), !leftOut.has(step))) continue;
      throw new KrechyError(`the job is damaged: step ${step + 1} of its route is illegal, or was left out before`);
    }
  }

  protected run(untilMoves: number, targetLength: number): void {
    this.wasm.runProof(BigInt(untilMoves), targetLength);
  }

  protected isDone(): boolean {
    return this.wasm.isExhausted.value === 1;
  }

  override get work(): Work {
    return { games: 0, moves: this.moves, positions: this.moves };
  }

  /** Whatever ends the search, its rest holds all that is left, so no work is lost to a pause. */
  override finish(): ResultOf<"prove"> {
    const result = { ...super.finish(), done: this.moves > 0, covered: this.wasm.coveredSize() };
    return this.isDone() ? result : { ...result, rest: this.readRest() };
  }

  private readRest(): Rest {
    const { wasm } = this;
    const steps = Array.from({ length: wasm.routeLength() }, (_, step) => step);
    const played = this.current().slice(this.prefixLength);
    const leftOut = steps.filter((step) => !wasm.routeIsPlayed(step));
    const moves = [...this.torus.base.moves];
    const route = steps.map((step): Move => {
      const move = this.torus.placeLine(wasm.routeLine(step), moves);
      if (wasm.routeIsPlayed(step)) moves.push(move);
      return move;
    });
    const sizes = [wasm.surveyTip(), ...played.map(() => wasm.surveyLastAlternative())];
    return { route, leftOut, sizes: sizes.reverse() };
  }
}
