import {
  type Cutoff,
  choosesStart,
  cross,
  type Game,
  isBatch,
  type Job,
  type Move,
  moduleOf,
  type Result,
  type SearchName,
  type Strategy,
  type Variant,
} from "@krechy/shared";
import { BatchSearch } from "./batch.ts";
import { emptySearch, type Search, type StrategyHome } from "./search.ts";
import { anneal } from "./strategies/anneal.ts";
import { archive } from "./strategies/archive.ts";
import { backtrack } from "./strategies/backtrack.ts";
import { count } from "./strategies/count.ts";
import { nrpa } from "./strategies/nrpa.ts";
import { prove } from "./strategies/prove.ts";
import { random } from "./strategies/random.ts";
import { fitsKernel, type KernelExports, Torus } from "./torus.ts";

export { type SoloEnd, SoloSearch } from "./solo.ts";
export type { Search };

const HOMES: { readonly [Name in Strategy]: StrategyHome<Name> } = {
  archive,
  anneal,
  nrpa,
  random,
  backtrack,
  prove,
  count,
};

export function homeOf({ strategy }: SearchName): StrategyHome<Strategy> {
  return HOMES[strategy] as StrategyHome<Strategy>;
}

/** A job from the bare cross, or from nothing where the search chooses the start. */
export function coldJobOf(search: SearchName, seed: number, budget: number): Job {
  return homeOf(search).coldJob({ ...search, start: cross(search.variant), prefix: [], budget }, seed);
}

/** The same for a strategy's plain search. */
export function coldJob(variant: Variant, strategy: Strategy, seed: number, budget: number): Job {
  return coldJobOf({ variant, strategy }, seed, budget);
}

/** Gives a compiled module by the name that `moduleOf` has for it. */
export type ModuleSource = (name: string) => WebAssembly.Module;

/**
 * One variant's search core. Starting a search ends the one before. It trusts its jobs: a prefix and a warm game must
 * be legal.
 */
export class Kernel {
  readonly variant: Variant;
  private readonly source: ModuleSource;
  private readonly imports?: WebAssembly.Imports;
  /** Only the latest is kept, so that a thread does not hold the memory of searches that it no longer runs. */
  private loaded?: { readonly name: string; readonly wasm: KernelExports };

  /** Only a debug build has `imports`: it reports a failed assertion through them. */
  constructor(variant: Variant, source: ModuleSource, imports?: WebAssembly.Imports) {
    this.variant = variant;
    this.source = source;
    this.imports = imports;
  }

  start(job: Job, cutoff: Cutoff = {}): Search {
    if (isBatch(job)) return new BatchSearch(job, cutoff, (island, rest) => this.start(island, rest));
    const home = homeOf(job);
    const torus = new Torus(this.wasmFor(job), { variant: this.variant, start: job.start, moves: job.prefix });
    if (!fitsKernel(torus.base, home.givenMoves?.(job))) return emptySearch(job, 1);
    torus.layBase();
    if (!choosesStart(job) && torus.wasm.findLegalLines() === 0) return emptySearch(job, 0);
    return home.start(torus, job, cutoff);
  }

  /** Runs a job to its end without a pause. */
  run(job: Job, cutoff: Cutoff = {}): Result {
    const search = this.start(job, cutoff);
    while (search.step());
    return search.finish();
  }

  legalMoves(game: Game): Move[] {
    const torus = new Torus(this.wasmFor({ strategy: "backtrack", variant: this.variant }), game);
    torus.layBase();
    return torus.legalMoves(game.moves);
  }

  private wasmFor(search: SearchName): KernelExports {
    const name = moduleOf({ ...search, variant: this.variant });
    if (this.loaded?.name !== name) {
      const { exports } = new WebAssembly.Instance(this.source(name), this.imports);
      this.loaded = { name, wasm: exports as unknown as KernelExports };
    }
    return this.loaded.wasm;
  }
}
