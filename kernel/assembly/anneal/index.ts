// What the module that anneals free starts exports. `docs/search.md` explains the method.
export { cellAlong, MAX_SPAN, moveOf, play, saveBase, toggleDot } from "../board";
export { seedChance } from "../chance";
export { reset } from "../common";
export { lengthOf, MAX_FREE_DOTS, MAX_MOVES, moveAt, startDotAt } from "../game";
export { BEST, CURRENT, gamesOutgrown, gamesPlayed, movesPlayed } from "../tally";
export { annealingIsOver, beginAnnealing, runAnnealing } from "./cycle";
