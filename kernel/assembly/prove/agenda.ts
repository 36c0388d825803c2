// A node's agenda: the legal lines that it may still try, in the order in which it will. The order is the same in the
// whole search, so that equal sets are equal lists, and one corner of the board is settled before the next is begun.
import { CELLS, Cell, cellAlong, emptyPoints, holeOf, LINE_CARRY, LINES, Line, xOf, yOf } from "../board";
import { scramble } from "../chance";
import { appendLinesThrough, LIST_BYTES, listLegalLines } from "../lines";

/** A line in the low half, and its rank in the high half: that of its new dot, its direction, and that dot's place on it. */
export type Item = u32;

export const ITEM_BYTES: usize = 4;

const RANKS = memory.data(<i32>CELLS * 2, 64);
const NEW_LINES = memory.data(<i32>LIST_BYTES, 64);

/** An agenda's key is the exclusive or of these numbers over its lines. It only says where to look in the cache. */
const LINE_KEYS = memory.data(<i32>LINES * 2 * 4, 64);

for (let line: Line = 0; line < 2 * LINES; line++) store<u32>(<usize>line * 4, <u32>scramble(line + 1), LINE_KEYS);

// Ranks run column by column across the torus, from well before the cross. Certificates rely on this order.
for (let cell: Cell = 0; cell < CELLS; cell++) {
  store<u16>(<usize>cell * 2, ((xOf(cell) + 12) & 31) * 32 + ((yOf(cell) + 12) & 31), RANKS);
}

export function lineAt(item: usize): Line {
  return load<u16>(item);
}

export function keyOfLine(line: Line): u32 {
  return load<u32>(<usize>line * 4, LINE_KEYS);
}

export function keyOfAgenda(begin: usize, end: usize): u32 {
  let key: u32 = 0;
  for (let item = begin; item < end; item += ITEM_BYTES) key ^= keyOfLine(lineAt(item));
  return key;
}

/** For a legal line. */
export function dotOf(line: Line): Cell {
  return cellAlong(line, ctz(emptyPoints(line)));
}

/** Writes the agenda of every legal line, and returns its end. */
export function writeFirstAgenda(begin: usize): usize {
  return insertNewLines(begin, begin, listLegalLines(NEW_LINES));
}

/** After a move to `cell`: writes at `end` what is still legal of an agenda, and what is newly so. Returns its end. */
export function writeNextAgenda(begin: usize, end: usize, cell: Cell): usize {
  let to = end;
  for (let from = begin; from < end; from += ITEM_BYTES) {
    store<Item>(to, load<Item>(from));
    to += ITEM_BYTES * usize(holeOf(lineAt(from)) !== 0);
  }
  return insertNewLines(end, to, appendLinesThrough(NEW_LINES, cell));
}

export function areAllLegal(begin: usize, end: usize): bool {
  for (let item = begin; item < end; item += ITEM_BYTES) if (holeOf(lineAt(item)) === 0) return false;
  return true;
}

function insertNewLines(begin: usize, end: usize, newEnd: usize): usize {
  for (let from = NEW_LINES; from < newEnd; from += 2, end += ITEM_BYTES) {
    const line = <Line>load<u16>(from) & ~LINE_CARRY;
    const hole = ctz(emptyPoints(line));
    // Among the lines of one dot, the other way round takes up to half as many nodes again.
    const rank = <u32>load<u16>(<usize>cellAlong(line, hole) * 2, RANKS) * 32 + (line >> 11) * 8 + (7 - hole);
    const item: Item = line | (rank << 16);
    let to = end;
    for (; to > begin && load<Item>(to - ITEM_BYTES) > item; to -= ITEM_BYTES)
      store<Item>(to, load<Item>(to - ITEM_BYTES));
    store<Item>(to, item);
  }
  return end;
}

/** Puts a line before the others, which keep their order. Returns whether it is on the agenda at all. */
export function bringForward(begin: usize, end: usize, line: Line): bool {
  let at = begin;
  while (at < end && lineAt(at) !== line) at += ITEM_BYTES;
  if (at === end) return false;
  const item = load<Item>(at);
  memory.copy(begin + ITEM_BYTES, begin, at - begin);
  store<Item>(begin, item);
  return true;
}
