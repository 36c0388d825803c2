// Finding legal lines, and appending them to lists of 16-bit lines without a branch.
import {
  Cell,
  columnOf,
  DOTS,
  fallingOf,
  holeOf,
  LINE_MASK,
  LINES,
  OPEN,
  restoreBase,
  risingOf,
  rowOf,
  xOf,
  yOf,
} from "./board";

/** A line becomes legal at most once, so no list is ever longer; the rest is room for one vector's overhang. */
export const LIST_BYTES: usize = LINES * 2 + 16;

/** How far before a dot a line through it may start. */
export const LOOK_BACK: u32 = LINE_LENGTH - 1;
export const WINDOWS: u32 = 1 << (2 * LINE_LENGTH - 1);

/** For the points around a dot on one track, the lines among them that lack no dot, exactly one, and exactly two. */
export const FULL = memory.data(<i32>WINDOWS, 64);
export const ONE_SHORT = memory.data(<i32>WINDOWS, 64);
export const TWO_SHORT = memory.data(<i32>WINDOWS, 64);

/** For each set of five bits, the indexes of its bits as one vector of 16-bit numbers. */
const BIT_INDEXES = memory.data(32 * 16, 64);

tabulateLacking(FULL, 0, 0);
tabulateLacking(ONE_SHORT, 1, 1);
tabulateLacking(TWO_SHORT, 2, 2);

for (let bits: u32 = 0; bits < 32; bits++) {
  let at = <usize>bits * 16;
  for (let rest = bits; rest !== 0; rest &= rest - 1, at += 2) store<u16>(at, ctz(rest), BIT_INDEXES);
}

/** Fills a table like `ONE_SHORT` with the lines that lack so many dots. */
export function tabulateLacking(table: usize, fewest: u32, most: u32): void {
  for (let window: u32 = 0; window < WINDOWS; window++) {
    let lines: u32 = 0;
    for (let start: u32 = 0; start <= LOOK_BACK; start++) {
      const missing = popcnt(~(window >> start) & LINE_MASK);
      lines |= u32(missing >= fewest && missing <= most) << start;
    }
    store<u8>(table + <usize>window, lines);
  }
}

/** The start of the first line through a position, kept positive: it may use the carry bit of a line. */
export function firstStart(position: u32): u32 {
  return position + 32 - LOOK_BACK;
}

/** The legal lines through a dot on one of its tracks, as bits counted from `first`, its `firstStart`. */
function linesThrough(track: u32, first: u32): u32 {
  const window = rotr<u32>(load<u32>(<usize>track * 4, DOTS), first) & (WINDOWS - 1);
  return load<u8>(<usize>window, ONE_SHORT) & rotr<u32>(load<u32>(<usize>track * 4, OPEN), first);
}

/**
 * Appends lines of one track, given as bits counted from `first`, and returns the list's new end. How many lines a dot opens is as good
 * as random, so one store of a whole vector is much cheaper than a loop that the processor cannot predict.
 */
export function appendLines(end: usize, track: u32, first: u32, lines: u32): usize {
  v128.store(end, i16x8.add(v128.load(<usize>lines * 16, BIT_INDEXES), i16x8.splat(<i16>(track * 64 + first))));
  return end + <usize>popcnt(lines) * 2;
}

/** Appends the lines that a new dot has made legal: no other line can have become so. */
export function appendLinesThrough(list: usize, cell: Cell): usize {
  const x = xOf(cell);
  const y = yOf(cell);
  let end = appendFromTrack(list, rowOf(y), firstStart(x));
  end = appendFromTrack(end, columnOf(x), firstStart(y));
  end = appendFromTrack(end, fallingOf(x, y), firstStart(x));
  return appendFromTrack(end, risingOf(x, y), firstStart(x));
}

function appendFromTrack(end: usize, track: u32, first: u32): usize {
  return appendLines(end, track, first, linesThrough(track, first));
}

/** Of lines that have been legal, copies those that still are to `list`, and returns its end. */
export function keepLegal(from: usize, to: usize, list: usize): usize {
  let end = list;
  for (let at = from; at < to; at += 2) {
    const line = <u32>load<u16>(at);
    store<u16>(end, line);
    end += usize(holeOf(line) !== 0) * 2;
  }
  return end;
}

const OPENINGS = memory.data(<i32>LIST_BYTES, 64);
let openingBytes: usize = 0;

/** Notes the lines that are legal on the board, which holds the base. */
export function findOpenings(): void {
  openingBytes = listLegalLines(OPENINGS) - OPENINGS;
}

/** Begins a game: puts the base back on the board, writes its legal lines to a list, and returns that list's end. */
export function openGame(list: usize): usize {
  restoreBase();
  for (let at: usize = 0; at < openingBytes; at += 16) v128.store(list + at, v128.load(at, OPENINGS));
  return list + openingBytes;
}

/** For each track, the starts of its legal lines, as of the last `scanTracks`. */
const LEGAL = memory.data(128 * 4, 64);

/** Fills `LEGAL` for 64 tracks, four at a time, and returns one bit for each track that has a legal line. */
function scanTracks(firstTrack: u32): u64 {
  let emptyTracks: u64 = 0;
  for (let index: u32 = 0; index < 64; index += 4) {
    const at = <usize>(firstTrack + index) * 4;
    const legal = v128.and(lacksOneDot(v128.load(at, DOTS)), v128.load(at, OPEN));
    v128.store(at, legal, LEGAL);
    emptyTracks |= (<u64>i32x4.bitmask(i32x4.eq(legal, i32x4.splat(0)))) << index;
  }
  return ~emptyTracks;
}

function lacksOneDot(dots: v128): v128 {
  const second = rotateLanes(dots, 1);
  const bothOfTwo = v128.and(dots, second);
  const oneOfTwo = v128.xor(dots, second);
  const bothOfNextTwo = rotateLanes(bothOfTwo, 2);
  const threeOfFour = v128.or(v128.and(bothOfTwo, rotateLanes(oneOfTwo, 2)), v128.and(oneOfTwo, bothOfNextTwo));
  if (LINE_LENGTH === 4) return threeOfFour;
  return v128.bitselect(threeOfFour, v128.and(bothOfTwo, bothOfNextTwo), rotateLanes(dots, 4));
}

function rotateLanes(tracks: v128, steps: i32): v128 {
  return v128.or(i32x4.shr_u(tracks, steps), i32x4.shl(tracks, 32 - steps));
}

/** Writes every legal line to a list and returns its end. */
export function listLegalLines(list: usize): usize {
  let end = list;
  for (let firstTrack: u32 = 0; firstTrack < 128; firstTrack += 64) {
    for (let tracks = scanTracks(firstTrack); tracks !== 0; tracks &= tracks - 1) {
      const track = firstTrack + <u32>ctz(tracks);
      for (let starts = load<u32>(<usize>track * 4, LEGAL); starts !== 0; starts &= starts - 1, end += 2) {
        store<u16>(end, track * 64 + ctz(starts));
      }
    }
  }
  return end;
}
