// What the module exports. `kernel/src/torus.ts` types the common part, and each strategy's home its own.
export {
  addWarmMove,
  addWarmStartDot,
  beginIsland,
  gameInHand,
  islandIsSpent,
  PEER,
  runIsland,
} from "./archive/island";
export { setRaces } from "./archive/race";
export { setHalfTurn } from "./archive/twins";
export {
  beginBacktrack,
  depth,
  descendPrefix,
  exclude,
  hasUntriedLines,
  isUntried,
  markDepth,
  retreat,
  runBacktrack,
  shallowest,
  surveyBacktrack,
} from "./backtrack";
export * from "./common";
export { beginPlayouts, playoutsOfLength, runPlayouts } from "./random";
export { beginRound, siftedSize } from "./sieve";
