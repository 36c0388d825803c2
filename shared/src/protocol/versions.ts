/**
 * The version of each search, which is one loop of a strategy in one variant. A job's result depends on that version alone, so
 * adding or changing a search leaves the finds of all the others reproducible.
 */
import { KrechyError } from "../errors.ts";
import type { Setup } from "../rules/category.ts";
import { crossVariantOf, isFreeVariant, VARIANT_TABLE, type Variant } from "../rules/variant.ts";
import type { Loop, SearchVersion } from "../strategies/strategy.ts";
import { accepts, STRATEGIES, STRATEGY_TABLE, type Strategy } from "./strategies.ts";

/** Every job is one. */
export interface SearchName extends Pick<Setup, "variant" | "symmetric"> {
  readonly strategy: Strategy;
  readonly gpu?: boolean;
}

export const SEARCHES: readonly SearchName[] = STRATEGIES.flatMap((strategy) =>
  STRATEGY_TABLE[strategy].loops.flatMap(({ searches, symmetric, gpu }) =>
    (Object.keys(searches) as Variant[]).map((variant) => ({
      strategy,
      variant,
      ...(symmetric && { symmetric }),
      ...(gpu && { gpu }),
    })),
  ),
);

function findLoop({ strategy, variant, symmetric, gpu }: SearchName): Loop | undefined {
  return STRATEGY_TABLE[strategy].loops.find(
    (loop) => variant in loop.searches && !loop.symmetric === !symmetric && !loop.gpu === !gpu,
  );
}

export function hasSearch(search: SearchName): boolean {
  return findLoop(search) !== undefined;
}

/** The strategies that can hunt a variant from nothing. */
export function strategiesOf(variant: Variant): Strategy[] {
  return STRATEGIES.filter(
    (strategy) => hasSearch({ strategy, variant }) && (!isFreeVariant(variant) || accepts(strategy, "freeStart")),
  );
}

/** The strategies that can go on from a position. */
export function strategiesAfter(variant: Variant): Strategy[] {
  return STRATEGIES.filter((strategy) => hasSearch({ strategy, variant }) && !STRATEGY_TABLE[strategy].needsFreeStart);
}

export function loopOf(search: SearchName): Loop {
  const loop = findLoop(search);
  if (loop) return loop;
  throw new KrechyError(
    `there is no ${search.symmetric ? "symmetric " : ""}${search.strategy} search in ${search.variant}${search.gpu ? " for a GPU" : ""}`,
  );
}

/** The name of the WebAssembly module that runs a search. Variants with the same rules share theirs. */
export function moduleOf(search: SearchName): string {
  const { folder } = loopOf(search);
  const { fileTag } = VARIANT_TABLE[crossVariantOf(search.variant)];
  return folder ? `${fileTag}-${folder}` : fileTag;
}

/** The `kernelVersion` of an order for this job, and of every game that it finds. */
export function searchVersion(search: SearchName): number {
  return (loopOf(search).searches[search.variant] as SearchVersion).version;
}

export function searchSignature(search: SearchName): string {
  return (loopOf(search).searches[search.variant] as SearchVersion).signature;
}

/** For each released version that a loop has left behind, the last release that runs it. */
const LAST_RELEASES: Readonly<Record<string, string>> = {
  "archive 2": "0.1.0 (commit 9e94991)",
  "prove 1": "0.1.0 (commit 9e94991)",
};

/** Why this release cannot run a job of that version of its search, and which one can. */
export function versionObstacle(search: SearchName, wanted: number): string | undefined {
  const present = searchVersion(search);
  if (wanted === present) return undefined;
  const release = LAST_RELEASES[`${loopOf(search).name} ${wanted}`];
  const otherwise = wanted > present ? "use a newer release of Krechy" : "no release of Krechy has that version";
  return (
    `needs version ${wanted} of the ${search.strategy} search in ${search.variant}, and this is ${present}; ` +
    (release ? `use Krechy ${release}` : otherwise)
  );
}
