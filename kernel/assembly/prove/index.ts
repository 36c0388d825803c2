// What the module for proofs exports.
export { cellAlong, MAX_SPAN, play, saveBase, toggleDot } from "../board";
export { findLegalLines, reset } from "../common";
export { lengthOf, MAX_MOVES, moveAt } from "../game";
export { BEST, CURRENT, gamesOutgrown, gamesPlayed, movesPlayed } from "../tally";
export { STEPS, stepBytes } from "./certificate";
// A test plants a fault here.
export { BROKEN } from "./facts";
export {
  beginProof,
  coveredSize,
  followRoute,
  isExhausted,
  leaveOpen,
  routeIsPlayed,
  routeLength,
  routeLine,
  runProof,
  surveyLastAlternative,
  surveyTip,
} from "./search";
