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
export { cellAlong, MAX_SPAN, moveOf, play, saveBase, toggleDot } from "./board";
export { seedChance } from "./chance";
export { findLegalLines, legalLine, reset } from "./common";
export { lengthOf, MAX_FREE_DOTS, MAX_MOVES, moveAt, startDotAt } from "./game";
export { beginPlayouts, playoutsOfLength, runPlayouts } from "./random";
export { beginRound, siftedSize } from "./sieve";
export { BEST, CURRENT, gamesOutgrown, gamesPlayed, movesPlayed } from "./tally";
