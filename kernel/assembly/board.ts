// The board: a 32 x 32 torus, held as 128 tracks of 32 bits. Tracks 0-31 are rows, 32-63 columns, and 64-95 and
// 96-127 the diagonals x - y and x + y. The position along a column is y, and along any other track x.
// Rotations do the wrapping, so there are no edge tests.
// The board's lines are *fixed*: each closes the starts around it, and leaves no other trace. So only the latest can be
// taken back, by putting back its track. The archive strategy keeps lines that it can rub out apart from the board.

/** A point: x in bits 0-4 and y in bits 5-9. */
export type Cell = u32;

/** A line: its start in bits 0-4 and its track in bits 6-12. Bit 5 is noise: it takes the carry when a start wraps. */
export type Line = u32;

/** A line in the low half and its new dot in the high half. */
export type Move = u32;

export const TRACKS: u32 = 128;
export const CELLS: u32 = 1024;
export const LINES: u32 = 4096;
export const LINE_CARRY: u32 = 32;

/** A limit: the torus equals the plane while the dots leave two columns and two rows empty. Wider games are outgrown. */
export const MAX_SPAN: u32 = 30;

export const TRACK_SET_BYTES: usize = TRACKS * 4;
const BOARD_BYTES: usize = 2 * TRACK_SET_BYTES;

/** For each track, its dots. */
export const DOTS = memory.data(<i32>BOARD_BYTES, 64);

/** For each track, the starts of the lines that overlap no fixed line. That holds in every search, and is audited. */
export const OPEN = DOTS + TRACK_SET_BYTES;

/** The board after the fixed prefix. */
export const BASE_DOTS = memory.data(<i32>BOARD_BYTES, 64);
export const BASE_OPEN = BASE_DOTS + TRACK_SET_BYTES;

/** The cell at each position of each track, indexed like a line. */
const CELL_AT = memory.data(<i32>(TRACKS * 64 * 2), 64);

export const LINE_MASK: u32 = (1 << LINE_LENGTH) - 1;
export const CONFLICT_MASK: u32 = (2 << (2 * LINE_REACH)) - 1;

// The columns and rows from the first starting dot to the last, gaps included. A new dot always has a neighbour,
// so with these the occupied columns and rows stay one unbroken run, and counting them gives the span.
export let startColumns: u32 = 0;
export let startRows: u32 = 0;

for (let cell: Cell = 0; cell < CELLS; cell++) {
  const x = xOf(cell);
  const y = yOf(cell);
  store<u16>(<usize>(rowOf(y) * 64 + x) * 2, cell, CELL_AT);
  store<u16>(<usize>(columnOf(x) * 64 + y) * 2, cell, CELL_AT);
  store<u16>(<usize>(fallingOf(x, y) * 64 + x) * 2, cell, CELL_AT);
  store<u16>(<usize>(risingOf(x, y) * 64 + x) * 2, cell, CELL_AT);
}

export function xOf(cell: Cell): u32 {
  return cell & 31;
}

export function yOf(cell: Cell): u32 {
  return cell >> 5;
}

export function rowOf(y: u32): u32 {
  return y;
}

export function columnOf(x: u32): u32 {
  return 32 + x;
}

export function fallingOf(x: u32, y: u32): u32 {
  return 64 + ((x - y) & 31);
}

export function risingOf(x: u32, y: u32): u32 {
  return 96 + ((x + y) & 31);
}

export function moveOf(line: Line, cell: Cell): Move {
  return line | (cell << 16);
}

export function lineOf(move: Move): Line {
  return move & 0xffff;
}

export function cellOf(move: Move): Cell {
  return move >> 16;
}

/** The byte offset of a line's track in any set of tracks. */
export function trackOffset(line: Line): usize {
  return <usize>((line >> 6) << 2);
}

export function cellAlong(line: Line, steps: u32): Cell {
  return load<u16>(<usize>((line & ~63) | ((line + steps) & 31)) * 2, CELL_AT);
}

/** One bit for each empty point of a line. */
export function emptyPoints(line: Line): u32 {
  return ~rotr<u32>(load<u32>(trackOffset(line), DOTS), line) & LINE_MASK;
}

/** For a line that has been legal: the bit of its one empty point, or 0 if it is legal no longer. */
export function holeOf(line: Line): u32 {
  const isOpen = (load<u32>(trackOffset(line), OPEN) >> line) & 1;
  return emptyPoints(line) & (0 - isOpen);
}

/** Adds a dot, or removes it if it is there. */
export function toggleDot(cell: Cell): void {
  toggleDotIn(DOTS, cell, 1);
}

/** The same in any set of tracks. It takes no branch to do nothing when `isWanted` is 0 and not 1. */
export function toggleDotIn(tracks: usize, cell: Cell, isWanted: u32): void {
  const x = xOf(cell);
  const y = yOf(cell);
  toggleBits(tracks + <usize>rowOf(y) * 4, isWanted << x);
  toggleBits(tracks + <usize>columnOf(x) * 4, isWanted << y);
  toggleBits(tracks + <usize>fallingOf(x, y) * 4, isWanted << x);
  toggleBits(tracks + <usize>risingOf(x, y) * 4, isWanted << x);
}

export function toggleBits(at: usize, bits: u32): void {
  store<u32>(at, load<u32>(at) ^ bits);
}

/** A track of any set, turned so that bit 0 is the position `first`. */
export function trackFrom(tracks: usize, track: u32, first: u32): u32 {
  return rotr<u32>(load<u32>(tracks + <usize>track * 4), first);
}

/** `memory.copy` calls into the engine, which costs more than these few vectors. */
export function copyTracks(to: usize, from: usize): void {
  for (let at: usize = 0; at < TRACK_SET_BYTES; at += 64) {
    v128.store(to + at, v128.load(from + at));
    v128.store(to + at, v128.load(from + at, 16), 16);
    v128.store(to + at, v128.load(from + at, 32), 32);
    v128.store(to + at, v128.load(from + at, 48), 48);
  }
}

/** Plays a legal move for good, or until its track and dot are put back. */
export function play(line: Line, cell: Cell): void {
  if (DEBUG) assert(holeOf(line) !== 0 && cellAlong(line, ctz(holeOf(line))) === cell, "a fixed move is legal");
  inkLine(line);
  toggleDot(cell);
}

/** Closes the starts of the lines that overlap this one. */
export function inkLine(line: Line): void {
  const track = trackOffset(line);
  store<u32>(track, load<u32>(track, OPEN) & rotl<u32>(rotr<u32>(~CONFLICT_MASK, LINE_REACH), line), OPEN);
}

export function clearBoard(columns: u32, rows: u32): void {
  memory.fill(DOTS, 0, TRACK_SET_BYTES);
  memory.fill(OPEN, 0xff, TRACK_SET_BYTES);
  startColumns = columns;
  startRows = rows;
}

export function saveBase(): void {
  memory.copy(BASE_DOTS, DOTS, BOARD_BYTES);
}

export function restoreBase(): void {
  copyTracks(DOTS, BASE_DOTS);
  copyTracks(OPEN, BASE_OPEN);
}

export function spanFits(columns: u32, rows: u32): bool {
  return max(popcnt(columns), popcnt(rows)) <= MAX_SPAN;
}

/** False once lines may have joined up across the seam, so that the game is not one of the plane. */
export function boardFits(): bool {
  return spanFits(startColumns | unionOfTracks(DOTS, rowOf(0)), startRows | unionOfTracks(DOTS, columnOf(0)));
}

/** The union of 32 tracks of any set. */
export function unionOfTracks(tracks: usize, first: u32): u32 {
  let union = i32x4.splat(0);
  for (let track = first; track < first + 32; track += 4) union = v128.or(union, v128.load(tracks + <usize>track * 4));
  const halves = i64x2.extract_lane(union, 0) | i64x2.extract_lane(union, 1);
  return <u32>(halves | (halves >> 32));
}
