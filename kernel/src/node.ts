/** The kernel under Node: loading it from its files, and the self-test that gives each search's signature. */
import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import {
  gameOfClaim,
  type Job,
  type Result,
  SEARCHES,
  type SearchName,
  STRATEGY_TABLE,
  searchVersion,
  type Variant,
} from "@krechy/shared";
import type { Sources } from "./gpu/programs.ts";
import { coldJob, coldJobOf, homeOf, Kernel } from "./kernel.ts";

export { coldJob, coldJobOf };

/** The budget of a sample job. Like the jobs themselves, it is part of every signature. */
const SAMPLE_MOVES = 50_000;

const modules = new Map<string, WebAssembly.Module>();

/** The path holds both from this source file and from the bundle in `dist/bin`. */
function loadModule(name: string): WebAssembly.Module {
  const module =
    modules.get(name) ?? new WebAssembly.Module(readFileSync(new URL(`../../dist/wasm/${name}.wasm`, import.meta.url)));
  modules.set(name, module);
  return module;
}

export function loadShaders(): Sources {
  const folder = new URL("../../dist/wgsl/", import.meta.url);
  return Object.fromEntries(readdirSync(folder).map((file) => [file, readFileSync(new URL(file, folder), "utf8")]));
}

export function loadKernel(variant: Variant): Kernel {
  return new Kernel(variant, loadModule);
}

/** Runs the self-test of one search: a cold job, and the samples that its strategy makes of the result. */
export function runSamples(kernel: Kernel, search: SearchName): { job: Job; result: Result }[] {
  const budget = SAMPLE_MOVES / STRATEGY_TABLE[search.strategy].moveCost;
  const cold = coldJobOf(search, 1, budget);
  const result = kernel.run(cold);
  const found = gameOfClaim(cold, result.best ?? { moves: [] });
  const samples = homeOf(search).sampleJobs(cold, found, result);
  return [{ job: cold, result }, ...samples.map((job) => ({ job, result: kernel.run(job) }))];
}

/** A fingerprint of one search's behaviour. Its name and version count too, so that no two share one. */
export function measureSearch(kernel: Kernel, search: SearchName): string {
  const results = runSamples(kernel, search).map(({ result }) => result);
  const text = JSON.stringify([search.strategy, search.variant, searchVersion(search), results], canonical);
  return createHash("sha256").update(text).digest("hex").slice(0, 16);
}

let measured: readonly (SearchName & { readonly signature: string })[] | undefined;

/** Every search with the signature that it has on this machine. A process measures them once. */
export function measureSearches(): NonNullable<typeof measured> {
  measured ??= SEARCHES.map((search) => ({ ...search, signature: measureSearch(loadKernel(search.variant), search) }));
  return measured;
}

/** Sorts an object's fields and drops those that are zero, so that a new strategy's counter changes no other's text. */
function canonical(_key: string, value: unknown): unknown {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
  const fields = Object.entries(value).filter(([, field]) => field !== 0);
  return Object.fromEntries(fields.sort(([a], [b]) => (a < b ? -1 : 1)));
}
