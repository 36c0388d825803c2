// What the module exports. `kernel/src/torus.ts` types the common part, and `kernel/src/strategies/plus.ts` the rest.
import { Cell, inkLine, Line, OPEN, toggleDot } from "../board";
import { QUEUE, queueAll } from "./queue";

export { cellAlong, MAX_SPAN, saveBase, toggleDot } from "../board";
export { seedChance } from "../chance";
export { reset } from "../common";
export { lengthOf, MAX_MOVES, moveAt } from "../game";
export { BEST, CURRENT, gamesOutgrown, gamesPlayed, movesPlayed } from "../tally";
export { addWarmLine, beginIsland, chooseAnnealing, gameInHand, islandIsSpent, PEER, runIsland } from "./island";
export { setHalfTurn } from "./twins";

/** Plays a move of the prefix, whose dot may lie off its line. */
export function play(line: Line, cell: Cell): void {
  inkLine(line);
  toggleDot(cell);
}

/** The number of lines that can be drawn next. */
export function findLegalLines(): u32 {
  return <u32>(queueAll(OPEN) - QUEUE) / 2;
}
