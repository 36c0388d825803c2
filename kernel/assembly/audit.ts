// The debug build's audit: the game in hand is replayed from the base, a point at a time, and every track of the board
// is compared with the replay. The message of an assertion, here and elsewhere, says what should hold.
import {
  BASE_DOTS,
  BASE_OPEN,
  Cell,
  cellAlong,
  cellOf,
  DOTS,
  LINE_MASK,
  lineOf,
  Move,
  OPEN,
  TRACK_SET_BYTES,
  TRACKS,
  xOf,
  yOf,
} from "./board";
import { lengthOf, MAX_MOVES, moveAt, startDotAt, startDotsOf } from "./game";
import { CURRENT } from "./tally";

const REPLAYED_DOTS: usize = DEBUG ? memory.data(<i32>TRACK_SET_BYTES, 64) : 0;
const REPLAYED_OPEN: usize = DEBUG ? memory.data(<i32>TRACK_SET_BYTES, 64) : 0;

/** For each track, the starts of the replayed lines. */
export const REPLAYED_LINES: usize = DEBUG ? memory.data(<i32>TRACK_SET_BYTES, 64) : 0;

/** The first `length` moves of the game in hand are legal, and are what is fixed on the board. */
export function auditBoard(length: u32): void {
  auditDots(length);
  auditTracks(OPEN, REPLAYED_OPEN, "the open starts are those that no fixed line overlaps");
}

/** Replays the first `length` moves, which must be legal and give the board's dots in all four directions. */
export function auditDots(length: u32): void {
  memory.fill(REPLAYED_DOTS, 0, TRACK_SET_BYTES);
  memory.fill(REPLAYED_LINES, 0, TRACK_SET_BYTES);
  memory.copy(REPLAYED_OPEN, BASE_OPEN, TRACK_SET_BYTES);
  for (let y: u32 = 0; y < 32; y++) {
    for (let row = load<u32>(BASE_DOTS + <usize>y * 4); row !== 0; row &= row - 1) replayDot(ctz(row) + y * 32);
  }
  for (let index: u32 = 0; index < startDotsOf(CURRENT); index++) replayDot(startDotAt(CURRENT, index));
  for (let index: u32 = 0; index < length; index++) replayMove(moveAt(CURRENT, index));
  auditTracks(DOTS, REPLAYED_DOTS, "the dots are those of the start and the moves");
}

/** The game that was replayed last has no legal move left, unless it has filled the move buffer. */
export function auditFinished(): void {
  if (lengthOf(CURRENT) === MAX_MOVES) return;
  for (let track: u32 = 0; track < TRACKS; track++) {
    const dots = load<u32>(REPLAYED_DOTS + <usize>track * 4);
    for (let start: u32 = 0; dots !== 0 && start < 32; start++) {
      const lacksOneDot = popcnt(~rotr<u32>(dots, start) & LINE_MASK) === 1;
      assert(!(lacksOneDot && hasBit(REPLAYED_OPEN, track, start)), "a finished game has no legal move");
    }
  }
}

export function auditTracks(actual: usize, expected: usize, message: string): void {
  for (let at: usize = 0; at < TRACK_SET_BYTES; at += 8) {
    assert(load<u64>(actual + at) === load<u64>(expected + at), message);
  }
}

export function auditEmpty(table: usize, bytes: usize, message: string): void {
  for (let at: usize = 0; at < bytes; at += 8) assert(load<u64>(table + at) === 0, message);
}

function replayMove(move: Move): void {
  const line = lineOf(move);
  const track = line >> 6;
  replayDot(cellOf(move));
  let holdsNewDot = false;
  for (let steps: u32 = 0; steps < <u32>LINE_LENGTH; steps++) {
    const cell = cellAlong(line, steps);
    assert(hasBit(REPLAYED_DOTS, yOf(cell), xOf(cell)), "a line needs no dot of a later move");
    if (cell === cellOf(move)) holdsNewDot = true;
  }
  assert(holdsNewDot, "a move's dot lies on its line");
  assert(hasBit(REPLAYED_OPEN, track, line), "no two lines overlap");
  setBit(REPLAYED_LINES, track, line, true);
  for (let offset = -LINE_REACH; offset <= LINE_REACH; offset++) setBit(REPLAYED_OPEN, track, line + offset, false);
}

/** Numbers the tracks by itself, so that it shares no mistake with the board. */
function replayDot(cell: Cell): void {
  const x = xOf(cell);
  const y = yOf(cell);
  assert(!hasBit(REPLAYED_DOTS, y, x), "no dot is made twice");
  setBit(REPLAYED_DOTS, y, x, true);
  setBit(REPLAYED_DOTS, 32 + x, y, true);
  setBit(REPLAYED_DOTS, 64 + ((x - y) & 31), x, true);
  setBit(REPLAYED_DOTS, 96 + ((x + y) & 31), x, true);
}

function hasBit(tracks: usize, track: u32, position: u32): bool {
  return (load<u32>(tracks + <usize>track * 4) & (1 << position)) !== 0;
}

function setBit(tracks: usize, track: u32, position: u32, isSet: bool): void {
  const at = tracks + <usize>track * 4;
  store<u32>(at, (load<u32>(at) & ~(1 << position)) | (u32(isSet) << position));
}
