// A sequence is a game as the search holds it: the lines in order, each with the gaps that it fills. A line earns one
// credit and spends one for each gap, and the credit is never negative. Which move puts which dot is left open.
import {
  BASE_DOTS,
  Cell,
  cellAlong,
  copyTracks,
  DOTS,
  inkLine,
  LINES,
  Line,
  moveOf,
  OPEN,
  TRACK_SET_BYTES,
  toggleDot,
} from "../board";
import { scramble } from "../chance";
import { Game, lengthOf, MAX_MOVES, setLength, setMove } from "../game";
import { keepIntended } from "./intended";
import { isSymmetric, twinOfCell, twinOfLine } from "./twins";

/** A line in the low half, then a byte with its gaps, and a byte with the credit before it. */
type Step = u32;

// The sequence that the walk stands on, and a mutation's candidate, which has only the steps after those they share.
const KEPT = memory.data(<i32>MAX_MOVES * 4, 64);
const CANDIDATE = memory.data(<i32>MAX_MOVES * 4, 64);

export let keptLength: u32 = 0;
export let keptCredit: u32 = 0;
export let keptKey: u64 = 0;
export const KEPT_DOTS = memory.data(<i32>TRACK_SET_BYTES, 64);

export let sharedLength: u32 = 0;
export let length: u32 = 0;
export let credit: u32 = 0;

/** Where each kept line and its twin stand in the sequence. */
const INDEXES = memory.data(<i32>LINES * 4, 64);

// The dots and open starts of the kept sequence after every so many steps. They are made when they are first needed.
const SNAPSHOT_STEPS: u32 = 8;
const SNAPSHOT_BYTES: usize = 2 * TRACK_SET_BYTES;
const SNAPSHOTS = memory.data(<i32>((MAX_MOVES / SNAPSHOT_STEPS + 1) * <u32>SNAPSHOT_BYTES), 64);

let lastSnapshot: u32 = 0;

export function clearSequence(): void {
  keptLength = 0;
  keptCredit = 0;
  lastSnapshot = 0;
  memory.copy(SNAPSHOTS, BASE_DOTS, SNAPSHOT_BYTES);
}

export function keptLine(index: u32): Line {
  return load<u16>(<usize>index * 4, KEPT);
}

export function creditBefore(index: u32): u32 {
  return index < keptLength ? load<u8>(<usize>index * 4, KEPT + 3) : keptCredit;
}

export function indexOf(line: Line): u32 {
  return load<u16>(<usize>line * 2, INDEXES);
}

/** Begins a candidate with the first steps of the kept sequence. */
export function rewind(steps: u32): void {
  const wanted = steps / SNAPSHOT_STEPS;
  const nearest = min(wanted, lastSnapshot);
  copyTracks(DOTS, snapshotAt(nearest));
  copyTracks(OPEN, snapshotAt(nearest) + TRACK_SET_BYTES);
  for (let next = nearest + 1; next <= wanted; next++) {
    redo((next - 1) * SNAPSHOT_STEPS, next * SNAPSHOT_STEPS);
    copyTracks(snapshotAt(next), DOTS);
    copyTracks(snapshotAt(next) + TRACK_SET_BYTES, OPEN);
    lastSnapshot = next;
  }
  redo(wanted * SNAPSHOT_STEPS, steps);
  sharedLength = steps;
  length = steps;
  credit = creditBefore(steps);
}

function snapshotAt(index: u32): usize {
  return SNAPSHOTS + <usize>index * SNAPSHOT_BYTES;
}

function redo(from: u32, to: u32): void {
  for (let index = from; index < to; index++) {
    const step = load<Step>(<usize>index * 4, KEPT);
    const line = step & 0xffff;
    drawPair(line);
    for (let gaps = (step >> 16) & 0xff; gaps !== 0; gaps &= gaps - 1) {
      const cell: Cell = cellAlong(line, ctz(gaps));
      toggleDot(cell);
      if (isSymmetric) toggleDot(twinOfCell(cell));
    }
  }
}

/** Adds a line to the candidate and draws it. Its gaps are for the caller to fill. */
export function appendStep(line: Line, gaps: u32): void {
  if (DEBUG)
    assert(length < MAX_MOVES && popcnt(gaps) <= credit + 1, "a line has room in the sequence, and is paid for");
  store<Step>(<usize>length * 4, line | (gaps << 16) | (credit << 24), CANDIDATE);
  length++;
  credit += 1 - popcnt(gaps);
  drawPair(line);
}

function drawPair(line: Line): void {
  inkLine(line);
  if (isSymmetric) inkLine(twinOfLine(line));
}

/** A hash of the dots on the board. */
export function candidateKey(): u64 {
  let key: u64 = 0;
  for (let at: usize = 0; at < 128; at += 8) key = rotl<u64>(key ^ load<u64>(at, DOTS), 29) * 0x9e3779b97f4a7c15;
  return scramble(key);
}

/** The candidate, whose lines are the intended ones, becomes the kept sequence. */
export function keepCandidate(): void {
  for (let index = sharedLength; index < length; index++) {
    const step = load<Step>(<usize>index * 4, CANDIDATE);
    store<Step>(<usize>index * 4, step, KEPT);
    store<u16>(<usize>(step & 0xffff) * 2, index, INDEXES);
    if (isSymmetric) store<u16>(<usize>twinOfLine(step & 0xffff) * 2, index, INDEXES);
  }
  keptLength = length;
  keptCredit = credit;
  keptKey = candidateKey();
  lastSnapshot = min(lastSnapshot, sharedLength / SNAPSHOT_STEPS);
  copyTracks(KEPT_DOTS, DOTS);
  keepIntended();
}

/** A game that leaves this folder has lines and no dots. */
export function appendLine(game: Game, line: Line): void {
  setMove(game, lengthOf(game), moveOf(line, 0));
  setLength(game, lengthOf(game) + 1);
}
