// What a lemma rests on: a set of facts about the board. There are three kinds: a point is empty, a point has a dot,
// and a line is closed. Facts are numbered as they are first needed, so a set is only as wide as the ending is rich.
// A point that the search has never filled is *unborn* and has no facts: a lemma says instead how many were born.
import {
  BASE_DOTS,
  CELLS,
  Cell,
  columnOf,
  fallingOf,
  LINES,
  Line,
  risingOf,
  rowOf,
  TRACK_SET_BYTES,
  TRACKS,
  toggleBits,
  toggleDotIn,
  trackOffset,
  xOf,
  yOf,
} from "../board";

export type Fact = u32;

/** The address of a set, with one bit for each fact. */
export type FactSet = usize;

/** It always holds. */
export const NO_FACT: Fact = 0;

/** Room for every fact that there can be. */
export const FACT_SET_BYTES: usize = (2 * CELLS + LINES) / 8 + 32;

/** The facts that are false on the board. */
export const BROKEN: FactSet = memory.data(<i32>FACT_SET_BYTES, 64);

/** For each track, the fixed dots and the points that are born. */
export const BORN = memory.data(<i32>TRACK_SET_BYTES, 64);

/** For each track, the starts of the lines that have a fact. */
export const NUMBERED = memory.data(<i32>TRACK_SET_BYTES, 64);

/** By track and position: the fact that the point is empty. The next fact says that it has a dot. */
const EMPTY_FACTS = memory.data(<i32>TRACKS * 32 * 2, 64);
const CLOSED_FACTS = memory.data(<i32>TRACKS * 32 * 2, 64);

/** Also the age of the search: a point that is born later has a higher fact. */
export let factCount: u32 = 0;

/** The part of any set that can have a bit, in whole vectors. */
export let setBytes: usize = 0;

export function forgetFacts(): void {
  memory.fill(BROKEN, 0, FACT_SET_BYTES);
  memory.copy(BORN, BASE_DOTS, TRACK_SET_BYTES);
  memory.fill(NUMBERED, 0, TRACK_SET_BYTES);
  memory.fill(EMPTY_FACTS, 0, TRACKS * 32 * 2);
  factCount = 0;
  takeFacts(1);
}

function takeFacts(count: u32): Fact {
  factCount += count;
  setBytes = <usize>((factCount + 127) >> 7) * 16;
  return factCount - count;
}

function placeOf(track: u32, position: u32): usize {
  return <usize>(track * 32 + (position & 31)) * 2;
}

export function emptyFactAt(track: u32, position: u32): Fact {
  return load<u16>(placeOf(track, position), EMPTY_FACTS);
}

/** `NO_FACT` for a point that is unborn. */
export function emptyFactOf(cell: Cell): Fact {
  return load<u16>(<usize>cell * 2, EMPTY_FACTS);
}

/** Gives an empty point its two facts, and returns the first. */
export function bear(cell: Cell): Fact {
  const fact = takeFacts(2);
  const x = xOf(cell);
  const y = yOf(cell);
  store<u16>(placeOf(rowOf(y), x), fact, EMPTY_FACTS);
  store<u16>(placeOf(columnOf(x), y), fact, EMPTY_FACTS);
  store<u16>(placeOf(fallingOf(x, y), x), fact, EMPTY_FACTS);
  store<u16>(placeOf(risingOf(x, y), x), fact, EMPTY_FACTS);
  toggleDotIn(BORN, cell, 1);
  addFact(BROKEN, fact + 1);
  return fact;
}

/** For a line among the `NUMBERED`. */
export function closedFactAt(track: u32, start: u32): Fact {
  return load<u16>(placeOf(track, start), CLOSED_FACTS);
}

/** For a line that is closed now. */
export function numberClosedLine(track: u32, start: u32): Fact {
  const at = NUMBERED + <usize>track * 4;
  if (((load<u32>(at) >> start) & 1) === 0) {
    toggleBits(at, 1 << start);
    store<u16>(placeOf(track, start), takeFacts(1), CLOSED_FACTS);
  }
  return closedFactAt(track, start);
}

export function numberedOnTrackOf(line: Line): u32 {
  return load<u32>(trackOffset(line), NUMBERED);
}

function wordOf(set: FactSet, fact: Fact): usize {
  return set + <usize>(fact >> 5) * 4;
}

export function hasFact(set: FactSet, fact: Fact): bool {
  return ((load<u32>(wordOf(set, fact)) >> fact) & 1) !== 0;
}

export function addFact(set: FactSet, fact: Fact): void {
  store<u32>(wordOf(set, fact), load<u32>(wordOf(set, fact)) | (1 << fact));
}

/** Returns 1 if the set had it, and else 0. */
export function dropFact(set: FactSet, fact: Fact): u32 {
  const word = load<u32>(wordOf(set, fact));
  store<u32>(wordOf(set, fact), word & ~(1 << fact));
  return (word >> fact) & 1;
}

export function toggleFact(set: FactSet, fact: Fact): void {
  toggleBits(wordOf(set, fact), 1 << fact);
}

export function clearSet(set: FactSet): void {
  for (let at: usize = 0; at < setBytes; at += 16) v128.store(set + at, i32x4.splat(0));
}

export function copySet(to: FactSet, from: FactSet, bytes: usize): void {
  for (let at: usize = 0; at < bytes; at += 16) v128.store(to + at, v128.load(from + at));
}

export function uniteSets(to: FactSet, from: FactSet, bytes: usize): void {
  for (let at: usize = 0; at < bytes; at += 16) v128.store(to + at, v128.or(v128.load(to + at), v128.load(from + at)));
}

/** A fact of the set that is false on the board, or `NO_FACT`. */
export function brokenFactOf(set: FactSet, bytes: usize): Fact {
  for (let at: usize = 0; at < bytes; at += 8) {
    const broken = load<u64>(set + at) & load<u64>(at, BROKEN);
    if (broken !== 0) return <u32>at * 8 + <u32>ctz(broken);
  }
  return NO_FACT;
}
