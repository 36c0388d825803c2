// The order in which a shape's dots are put. A round spends a credit on one dot, and then puts every dot that completes
// a line, which can never hurt. The first round has nothing to spend. Here the credit may be negative: that is a debt.
import { CELLS, Cell, copyTracks, TRACK_SET_BYTES, toggleDotIn } from "../../board";
import { MAX_MOVES } from "../../game";
import { reserve, SCRATCH } from "../../tally";

/** The address of a round's record. */
export type Round = usize;

// A record has the board after the round, its place in the order, its number of dots, the credit gained, and its dots.
const PLACE: usize = TRACK_SET_BYTES;
const SIZE: usize = PLACE + 4;
const GAIN: usize = SIZE + 4;
const CELLS_AT: usize = GAIN + 4;
const ROUND_BYTES: usize = (CELLS_AT + MAX_MOVES * 2 + 63) & ~63;

/** A round has a dot at least, and a candidate may need as many rounds as the order has. */
export const MAX_ROUNDS: u32 = 2 * (MAX_MOVES + 2);

const RECORDS = SCRATCH;

/** The rounds in order. Place 0 is the start. */
const ORDER = memory.data(<i32>MAX_ROUNDS * 4, 64);
export let roundCount: u32 = 0;

/** The records that are not in the order. A candidate writes to the last ones. */
const SPARES = memory.data(<i32>MAX_ROUNDS * 4, 64);
let spareCount: u32 = 0;

/** The rounds that are leaving the order. */
const FORMER = memory.data(<i32>MAX_ROUNDS * 4, 64);

/** For each dot of the shape, its round. */
const ROUND_OF = memory.data(<i32>CELLS * 4, 64);

/** Leaves the start, and one round that lists dots but has not been played. Returns that. */
export function clearRounds(start: usize): Round {
  reserve(RECORDS + <usize>MAX_ROUNDS * ROUND_BYTES);
  for (let index: u32 = 0; index < MAX_ROUNDS; index++) {
    store<u32>(<usize>index * 4, <u32>(RECORDS + <usize>(MAX_ROUNDS - 1 - index) * ROUND_BYTES), SPARES);
  }
  spareCount = MAX_ROUNDS;
  roundCount = 0;
  for (let cell: Cell = 0; cell < CELLS; cell++) store<u32>(<usize>cell * 4, <u32>RECORDS, ROUND_OF);
  copyTracks(candidateRound(0), start);
  closeRound(candidateRound(0), 0, 0);
  closeRound(candidateRound(1), 0, 0);
  replaceRounds(0, 0, 2);
  return roundAt(1);
}

export function listDot(round: Round, cell: Cell): void {
  setDot(round, sizeOf(round), cell);
  closeRound(round, sizeOf(round) + 1, 0);
  store<u32>(<usize>cell * 4, <u32>round, ROUND_OF);
}

export function roundAt(place: u32): Round {
  return load<u32>(<usize>place * 4, ORDER);
}

/** The place of the round that puts a dot of the shape. */
export function placeOf(cell: Cell): u32 {
  return load<u32>(load<u32>(<usize>cell * 4, ROUND_OF), PLACE);
}

export function sizeOf(round: Round): u32 {
  return load<u32>(round, SIZE);
}

export function gainOf(round: Round): i32 {
  return load<i32>(round, GAIN);
}

export function dotAt(round: Round, index: u32): Cell {
  return load<u16>(round + <usize>index * 2, CELLS_AT);
}

export function setDot(round: Round, index: u32, cell: Cell): void {
  if (DEBUG) assert(index < MAX_MOVES, "a round has room for its dots");
  store<u16>(round + <usize>index * 2, cell, CELLS_AT);
}

export function closeRound(round: Round, size: u32, gain: i32): void {
  store<u32>(round, size, SIZE);
  store<i32>(round, gain, GAIN);
}

export function candidateRound(index: u32): Round {
  if (DEBUG) assert(index < spareCount, "a candidate has a record for each of its rounds");
  return load<u32>(<usize>(spareCount - 1 - index) * 4, SPARES);
}

/** The first `count` rounds of a candidate take the places from `first` up to, but without, `end`. */
export function replaceRounds(first: u32, end: u32, count: u32): void {
  copyRounds(FORMER, ORDER + <usize>first * 4, end - first);
  if (first + count !== end) {
    memory.copy(ORDER + <usize>(first + count) * 4, ORDER + <usize>end * 4, <usize>(roundCount - end) * 4);
  }
  for (let index: u32 = 0; index < count; index++) {
    const round = candidateRound(index);
    store<u32>(<usize>(first + index) * 4, <u32>round, ORDER);
    for (let dot: u32 = 0; dot < sizeOf(round); dot++) store<u32>(<usize>dotAt(round, dot) * 4, <u32>round, ROUND_OF);
  }
  spareCount -= count;
  copyRounds(SPARES + <usize>spareCount * 4, FORMER, end - first);
  spareCount += end - first;
  roundCount += first + count - end;
  for (let place = first; place < roundCount; place++) store<u32>(roundAt(place), place, PLACE);
}

/** Mostly one or two, for which `memory.copy` is slow. */
function copyRounds(to: usize, from: usize, count: u32): void {
  for (let at: usize = 0; at < <usize>count * 4; at += 4) store<u32>(to + at, load<u32>(from + at));
}

/** Adds a dot to the boards of the rounds from this place on, or removes it. */
export function toggleFrom(first: u32, cell: Cell): void {
  for (let place = first; place < roundCount; place++) toggleDotIn(roundAt(place), cell, 1);
}
