// Many legal moves are *independent* of the rest of the game. They are set aside: the tree does not branch on them, and
// each of a node's assignments is counted with every set of them at once. Three things hold of independent moves:
//   1. No choice of any assignment overlaps one, and no two share a dot.
//   2. Each overlaps at most one other. So their sets number (1 + x)^singles * (1 + 2x)^pairs, by size.
//   3. No set of them makes a further line legal within the moves that are left.
// A dot or a line that would break one of these puts such a move back on the list.
import {
  CELLS,
  Cell,
  CONFLICT_MASK,
  cellAlong,
  cellOf,
  columnOf,
  DOTS,
  fallingOf,
  LINES,
  Line,
  lineOf,
  Move,
  OPEN,
  risingOf,
  rowOf,
  TRACK_SET_BYTES,
  toggleBits,
  toggleDotIn,
  trackFrom,
  trackOffset,
  xOf,
  yOf,
} from "../board";
import { MAX_MOVES } from "../game";
import { FULL, firstStart, LOOK_BACK, ONE_SHORT, tabulateLacking, WINDOWS } from "../lines";
import { blockersOf, isOpenSomewhere } from "./assignments";
import { append, lineAt, MOVE_BYTES, windowOf } from "./lists";

/** A limit: further moves stay on the list. */
export const MAX_INDEPENDENT: u32 = 31;

export let independentMoves: u32 = 0;
export let independentPairs: u32 = 0;

/** The independent moves in no order, and for each dot the offset of its move there. */
export const INDEPENDENT = memory.data(<i32>((MAX_INDEPENDENT + 1) * 4), 64);
const PLACE_OF_DOT = memory.data(<i32>CELLS, 64);

/** For each track, their dots, and the starts of their lines. */
const INDEPENDENT_DOTS = memory.data(<i32>TRACK_SET_BYTES, 64);
const INDEPENDENT_LINES = memory.data(<i32>TRACK_SET_BYTES, 64);

/** The independent move with each line, while there is one. */
const WITH_LINE = memory.data(<i32>LINES * 2 * 4, 64);

/** The moves that were set aside or put back on the way to this node. At each level, both may happen to each. */
const MAX_CHANGES: u32 = (MAX_MOVES + 1) * 2 * MAX_INDEPENDENT;
const CHANGES = memory.data(<i32>MAX_CHANGES * 4, 64);
export let changes: u32 = 0;

/** Like `ONE_SHORT`: for each number of moves, the lines that lack from two to so many dots. */
const WITHIN_REACH = memory.data(<i32>WINDOWS * (LINE_LENGTH + 1), 64);

for (let moves: u32 = 2; moves <= <u32>LINE_LENGTH; moves++) tabulateLacking(reachOf(moves), 2, moves);

export function hasIndependentAt(cell: Cell): bool {
  return (trackFrom(INDEPENDENT_DOTS, rowOf(yOf(cell)), xOf(cell)) & 1) !== 0;
}

export function independentAt(cell: Cell): Move {
  return load<Move>(<usize>load<u8>(<usize>cell, PLACE_OF_DOT), INDEPENDENT);
}

/** The independent moves that overlap a line, as bits counted from `LINE_REACH` before its start. */
function independentOver(line: Line): u32 {
  return rotr<u32>(load<u32>(trackOffset(line), INDEPENDENT_LINES), line - LINE_REACH) & CONFLICT_MASK;
}

function firstOf(overlapping: u32, line: Line): Line {
  return lineAt(line >> 6, line - LINE_REACH + ctz(overlapping));
}

/** Sets a legal move aside if that keeps the three rules, and says whether it did. */
export function trySetAside(move: Move, movesLeft: u32): bool {
  const line = lineOf(move);
  const cell = cellOf(move);
  if (blockersOf(line) !== 0 || hasIndependentAt(cell) || independentMoves === MAX_INDEPENDENT) return false;
  const x = xOf(cell);
  const y = yOf(cell);
  const reach = reachOf(movesLeft);
  const enabled =
    wouldEnable(line, rowOf(y), firstStart(x), reach) |
    wouldEnable(line, columnOf(x), firstStart(y), reach) |
    wouldEnable(line, fallingOf(x, y), firstStart(x), reach) |
    wouldEnable(line, risingOf(x, y), firstStart(x), reach);
  if (enabled !== 0) return false;
  const partners = independentOver(line);
  if (partners !== 0 && (popcnt(partners) > 1 || popcnt(independentOver(firstOf(partners, line))) > 1)) return false;
  change(move);
  return true;
}

function reachOf(movesLeft: u32): usize {
  return WITHIN_REACH + <usize>(min<u32>(movesLeft, LINE_LENGTH) * WINDOWS);
}

/** The lines on one track through a move's dot that it would help the independent moves to make legal. */
function wouldEnable(line: Line, track: u32, first: u32, reach: usize): u32 {
  const dots = windowOf(DOTS, track, first);
  const possible = dots | windowOf(INDEPENDENT_DOTS, track, first) | (1 << LOOK_BACK);
  // A line whose last hole no other move can fill needs this very move, so it is no threat if the two overlap.
  const own = select<u32>(rotl<u32>(CONFLICT_MASK, line - LINE_REACH - first), 0, line >> 6 === track);
  const ready = <u32>load<u8>(possible, FULL) | (<u32>load<u8>(possible, ONE_SHORT) & ~own);
  return ready & <u32>load<u8>(reach + dots) & trackFrom(OPEN, track, first);
}

/** Puts the independent moves that overlap a line which is being drawn back on a list. Returns its new end. */
export function putBackOver(list: usize, line: Line): usize {
  let end = list;
  for (let overlapping = independentOver(line); overlapping !== 0; overlapping &= overlapping - 1) {
    end = putBack(end, load<u32>(<usize>firstOf(overlapping, line) * 4, WITH_LINE));
  }
  return end;
}

/** Puts back enough moves that, with a new dot, the rest make no line legal in any of these assignments. */
export function putBackAround(list: usize, cell: Cell, movesLeft: u32, assignments: usize, count: u32): usize {
  const x = xOf(cell);
  const y = yOf(cell);
  const reach = reachOf(movesLeft);
  let end = putBackOnTrack(list, rowOf(y), firstStart(x), reach, assignments, count);
  end = putBackOnTrack(end, columnOf(x), firstStart(y), reach, assignments, count);
  end = putBackOnTrack(end, fallingOf(x, y), firstStart(x), reach, assignments, count);
  return putBackOnTrack(end, risingOf(x, y), firstStart(x), reach, assignments, count);
}

function putBackOnTrack(list: usize, track: u32, first: u32, reach: usize, assignments: usize, count: u32): usize {
  const dots = windowOf(DOTS, track, first);
  let wanted = <u32>load<u8>(reach + dots) & trackFrom(OPEN, track, first);
  let end = list;
  while (true) {
    const independent = windowOf(INDEPENDENT_DOTS, track, first);
    wanted &= <u32>load<u8>(dots | independent, FULL) | <u32>load<u8>(dots | independent, ONE_SHORT);
    if (wanted === 0) return end;
    const start = ctz(wanted);
    const line = lineAt(track, first + start);
    if (isOpenSomewhere(line, assignments, count))
      end = putBack(end, independentAt(cellAlong(line, ctz(<u32>independent >> start))));
    else wanted &= wanted - 1;
  }
}

function putBack(end: usize, move: Move): usize {
  change(move);
  return append(end, move);
}

/** Sets a move aside or puts it back, until `undoChanges`. */
export function change(move: Move): void {
  if (DEBUG) assert(changes < MAX_CHANGES, "there is room to note a change");
  store<u32>(<usize>changes * 4, move, CHANGES);
  changes++;
  toggleIndependent(move);
}

export function undoChanges(kept: u32): void {
  for (; changes > kept; changes--) toggleIndependent(load<u32>(<usize>(changes - 1) * 4, CHANGES));
}

function storeAt(place: usize, move: Move): void {
  store<Move>(place, move, INDEPENDENT);
  store<u8>(<usize>cellOf(move), place, PLACE_OF_DOT);
}

function toggleIndependent(move: Move): void {
  const line = lineOf(move);
  const cell = cellOf(move);
  const step = hasIndependentAt(cell) ? -1 : 1;
  if (step > 0) storeAt(<usize>independentMoves * MOVE_BYTES, move);
  else
    storeAt(load<u8>(<usize>cell, PLACE_OF_DOT), load<Move>(<usize>(independentMoves - 1) * MOVE_BYTES, INDEPENDENT));
  independentMoves += step;
  if ((independentOver(line) & ~(1 << LINE_REACH)) !== 0) independentPairs += step;
  toggleBits(INDEPENDENT_LINES + trackOffset(line), 1 << line);
  toggleDotIn(INDEPENDENT_DOTS, cell, 1);
  store<u32>(<usize>line * 4, move, WITH_LINE);
}
