// What the modules export alike, for `kernel/src/torus.ts`.
import { clearBoard, Line } from "./board";
import { LIST_BYTES, listLegalLines } from "./lines";
import { clearTally } from "./tally";

export { cellAlong, MAX_SPAN, moveOf, play, saveBase, toggleDot } from "./board";
export { seedChance } from "./chance";
export { lengthOf, MAX_FREE_DOTS, MAX_MOVES, moveAt, startDotAt } from "./game";
export { BEST, CURRENT, gamesOutgrown, gamesPlayed, movesPlayed } from "./tally";

const LEGAL_LINES = memory.data(<i32>LIST_BYTES, 64);

/** Forgets the last search. The arguments have a bit for each column and row that the starting dots span. */
export function reset(columns: u32, rows: u32): void {
  clearBoard(columns, rows);
  clearTally();
}

/** Lists the legal lines for `legalLine` and returns their number. */
export function findLegalLines(): u32 {
  return <u32>(listLegalLines(LEGAL_LINES) - LEGAL_LINES) / 2;
}

export function legalLine(index: u32): Line {
  return load<u16>(<usize>index * 2, LEGAL_LINES);
}
