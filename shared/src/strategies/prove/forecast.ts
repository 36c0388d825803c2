/**
 * How long the rest of a proof will take. Its jobs say how many positions backtracking would have needed for what they
 * have covered, and for what they have left. A proof's work grows as a power of that size.
 */
import type { WorkLeft } from "../../planning/estimates.ts";

/** The exponent while a proof's lemmas fit a cache, and beyond. `bench/estimates.ts` checks the outcome. */
const CACHED_NODES = 20e6;
const CACHED_EXPONENT = 0.6;
const UNCACHED_EXPONENT = 0.8;

/** A survey can miss a narrow way into a large subtree, so some of the work so far is always expected again. */
const LIKELY_SURPRISE = 0.2;
const GREATEST_SURPRISE = 3;

/** The bounds allow for other exponents, and for this factor besides. */
const EXPONENT_DOUBT = 0.1;
const DOUBT = 2;

/** As of the latest result. */
export interface Tally {
  readonly nodes: number;
  readonly covered: number;
  readonly left: number;
}

/** `nodesSoFar` also counts the jobs that are still running. */
export function forecast({ nodes, covered, left }: Tally, nodesSoFar: number): WorkLeft | undefined {
  if (covered <= 0 || nodes <= 0) return undefined;
  const growth = 1 + left / covered;
  const nodesLeft = (doubt: number, factor: number): number => {
    const exponent = CACHED_EXPONENT + doubt;
    const cachedGrowth = Math.min(growth, Math.max(1, CACHED_NODES / nodes) ** (1 / exponent));
    const expected =
      factor * nodes * (cachedGrowth ** exponent * (growth / cachedGrowth) ** (UNCACHED_EXPONENT + doubt) - 1);
    // A job that runs for longer than expected has a little left still.
    return Math.max(expected - Math.max(0, nodesSoFar - nodes), expected / 4);
  };
  return {
    least: nodesLeft(-EXPONENT_DOUBT, 1 / DOUBT),
    likely: Math.max(nodesLeft(0, 1), LIKELY_SURPRISE * nodesSoFar),
    most: Math.max(nodesLeft(EXPONENT_DOUBT, DOUBT), GREATEST_SURPRISE * nodesSoFar),
  };
}
