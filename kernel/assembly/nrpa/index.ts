// What the module for NRPA exports. `docs/search.md` explains the method.
export { cellAlong, MAX_SPAN, moveOf, play, saveBase, toggleDot } from "../board";
export { seedChance } from "../chance";
export { findLegalLines, legalLine, reset } from "../common";
export { lengthOf, MAX_MOVES, moveAt } from "../game";
export { BEST, CURRENT, gamesOutgrown, gamesPlayed, movesPlayed } from "../tally";
export { beginNrpa, nrpaIsOver, runNrpa } from "./levels";
