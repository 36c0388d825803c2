import {
  CertificatePart,
  type Cutoff,
  type JobOf,
  KrechyError,
  MAX_CACHE_MEGABYTES,
  type Move,
  type Rest,
  type ResultOf,
  type RouteSurvey,
} from "@krechy/shared";
import { emptySearch, KernelSearch, type Search, type StrategyHome } from "../search.ts";
import { type Flag, type Global, packLine, type Torus } from "../torus.ts";

/** About what a node leaves in the cache. A larger cache than the budget can fill only takes longer to empty. */
const NODES_A_MEGABYTE = 10_000;

/** The samples in the survey of a job's rest grow with the root of its nodes, and a very short job gets fewer still. */
const SAMPLE_FACTOR = 0.2;
const LEAST_NODES_A_SAMPLE = 4000;
const MOST_SAMPLES = 256;

export const prove: StrategyHome<"prove"> = {
  start: (torus, job, cutoff) => (job.survey ? surveyRoute(torus, job, job.survey) : new Proof(torus, job, cutoff)),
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
    {
      ...cold,
      route: rest?.route ?? [],
      leftOut: rest?.leftOut ?? [],
      beat: moves.length,
      cacheMegabytes: 1,
      certify: true,
    },
    { ...cold, prefix: moves.slice(0, -12), route: moves.slice(-12), survey: { samples: 2, until: 1e6 } },
  ],
};

interface ProofExports {
  readonly memory: WebAssembly.Memory;
  readonly isExhausted: Global<Flag>;
  readonly STEPS: Global<number>;
  readonly stepBytes: Global<number>;

  beginProof(lengthToBeat: number, cacheBytes: number): void;
  followRoute(line: number, isPlayed: boolean): Flag;
  runProof(untilNodes: bigint, targetLength: number): void;
  leaveOpen(): void;
  coveredSize(): number;
  routeLength(): number;
  routeLine(step: number): number;
  routeIsPlayed(step: number): Flag;
  surveyTip(samples: number): number;
  surveyLastAlternative(): number;
}

function followRoute(wasm: ProofExports, job: JobOf<"prove">): void {
  wasm.beginProof(Math.max(0, job.beat - job.prefix.length), job.cacheMegabytes * 2 ** 20);
  const leftOut = new Set(job.leftOut);
  for (const [step, move] of job.route.entries()) {
    if (wasm.followRoute(packLine(move), !leftOut.has(step))) continue;
    throw new KrechyError(`the job is damaged: step ${step + 1} of its route is illegal, or was left out before`);
  }
}

/** Sizes up the job's branches, a slice for each, and searches none. */
function surveyRoute(torus: Torus, job: JobOf<"prove">, { samples, until }: RouteSurvey): Search {
  const wasm = torus.wasm as typeof torus.wasm & ProofExports;
  followRoute(wasm, job);
  const idle = emptySearch(job, 0);
  const sizes: number[] = [];
  const isDone = (): boolean =>
    sizes.length > job.route.length - job.leftOut.length || sizes.reduce((sum, size) => sum + size, 0) > until;
  return {
    ...idle,
    step() {
      if (!isDone()) sizes.push(sizes.length === 0 ? wasm.surveyTip(samples) : wasm.surveyLastAlternative());
      return !isDone();
    },
    finish: () => ({ ...idle.finish(), done: isDone(), branchSizes: sizes }),
  };
}

class Proof extends KernelSearch<ProofExports> {
  private readonly part?: CertificatePart;
  private readonly maxBytes: number;

  constructor(torus: Torus, job: JobOf<"prove">, cutoff: Cutoff) {
    super(torus, job, cutoff);
    followRoute(this.wasm, job);
    this.part = job.certify && new CertificatePart(job);
    this.maxBytes = cutoff.maxBytes ?? Infinity;
  }

  protected run(untilMoves: number, targetLength: number): void {
    this.wasm.runProof(BigInt(untilMoves), targetLength);
    this.takeSteps();
  }

  protected isDone(): boolean {
    return this.wasm.isExhausted.value === 1;
  }

  /** Whatever ends the search, its rest holds all that is left, so no work is lost to a pause. */
  override finish(): ResultOf<"prove"> {
    const result = { ...super.finish(), done: this.moves > 0, covered: this.wasm.coveredSize() };
    this.wasm.leaveOpen();
    this.takeSteps();
    return { ...result, certificate: this.part?.finish(), rest: this.isDone() ? undefined : this.readRest() };
  }

  protected override isOver(): boolean {
    return super.isOver() || (this.part !== undefined && this.part.bytes >= this.maxBytes);
  }

  private takeSteps(): void {
    const { memory, STEPS, stepBytes } = this.wasm;
    this.part?.add(new Uint8Array(memory.buffer, STEPS.value, stepBytes.value));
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
    const earned = Math.min(SAMPLE_FACTOR * Math.sqrt(this.moves), this.moves / LEAST_NODES_A_SAMPLE);
    const samples = Math.min(MOST_SAMPLES, 1 + Math.floor(earned));
    const sizes = [wasm.surveyTip(samples), ...played.map(() => wasm.surveyLastAlternative())];
    return { route, leftOut, sizes: sizes.reverse() };
  }
}
