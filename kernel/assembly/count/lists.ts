// The lists of legal moves that a node hands to its children. A move's line never has its carry bit here.
import {
  Cell,
  cellAlong,
  columnOf,
  DOTS,
  emptyPoints,
  fallingOf,
  inkLine,
  LINES,
  Line,
  Move,
  moveOf,
  OPEN,
  risingOf,
  rowOf,
  trackFrom,
  trackOffset,
  xOf,
  yOf,
} from "../board";
import { firstStart, ONE_SHORT, WINDOWS } from "../lines";

export const MOVE_BYTES: usize = 4;

/** No list holds a line twice. */
export const MOST_LIST_BYTES: usize = <usize>LINES * MOVE_BYTES;

export function append(end: usize, move: Move): usize {
  store<u32>(end, move);
  return end + MOVE_BYTES;
}

export function appendAll(end: usize, from: usize, to: usize): usize {
  let last = end;
  for (let at = from; at < to; at += MOVE_BYTES) last = append(last, load<u32>(at));
  return last;
}

export function lineAt(track: u32, start: u32): Line {
  return (track << 6) | (start & 31);
}

export function isOpen(line: Line): bool {
  return ((load<u32>(trackOffset(line), OPEN) >> line) & 1) !== 0;
}

/** Closes the starts around a line, and returns what its track's were. */
export function drawLine(line: Line): u32 {
  const before = load<u32>(trackOffset(line), OPEN);
  inkLine(line);
  return before;
}

export function eraseLine(line: Line, before: u32): void {
  store<u32>(trackOffset(line), before, OPEN);
}

/** Whether two lines cannot both be drawn. */
export function overlap(a: Line, b: Line): bool {
  return (a ^ b) < 64 && ((a - b + LINE_REACH) & 31) <= 2 * LINE_REACH;
}

/** The dots of a track that the lines through one point can reach, from that point's `firstStart`. */
export function windowOf(tracks: usize, track: u32, first: u32): usize {
  return <usize>(trackFrom(tracks, track, first) & (WINDOWS - 1));
}

/** Appends the moves that a new dot has made legal. */
export function appendMovesThrough(list: usize, cell: Cell): usize {
  const x = xOf(cell);
  const y = yOf(cell);
  let end = appendFromTrack(list, rowOf(y), firstStart(x));
  end = appendFromTrack(end, columnOf(x), firstStart(y));
  end = appendFromTrack(end, fallingOf(x, y), firstStart(x));
  return appendFromTrack(end, risingOf(x, y), firstStart(x));
}

function appendFromTrack(list: usize, track: u32, first: u32): usize {
  let end = list;
  let starts = <u32>load<u8>(windowOf(DOTS, track, first), ONE_SHORT) & trackFrom(OPEN, track, first);
  for (; starts !== 0; starts &= starts - 1) {
    const line = lineAt(track, first + ctz(starts));
    end = append(end, moveOf(line, cellAlong(line, ctz(emptyPoints(line)))));
  }
  return end;
}
