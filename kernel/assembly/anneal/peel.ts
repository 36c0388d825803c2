// A packing is ordered backwards: a line with a dot on no other line can have been the last move, and is peeled off.
// When none has, one is given up as *surplus*. The dots that no peeled line has made are the start.
import { CELLS, Cell, cellAlong, LINES, Line, Move, moveOf } from "../board";
import { randomBelow } from "../chance";
import { PACKED } from "../plus/shape/packing";
import { has, NO_LINE } from "../plus/tracks";
import { countMoves } from "../tally";

/** A line's number times 16, plus 1. So the low four bits of a sum count its lines, and a sum of one names it. */
type Tag = u32;

const COUNT_MASK: u32 = 15;

/** More than any shape has lines. */
const MAX_LINES: i32 = 512;

/** For each cell, the sum of the tags of its packed lines; and during a peeling, of those that are left. */
export const TAG_SUMS = memory.data(<i32>CELLS * 2, 64);
const SUMS_LEFT = memory.data(<i32>CELLS * 2, 64);

/** At each tag less 1: the offsets of the line's cells in those tables, and whether the peeling has removed it. */
const LINE_FACTS = memory.data(<i32>LINES * 16, 64);
const IS_GONE_AT: usize = 14;

/** A list of lines has its length in its first two bytes. */
export const LIST_BYTES: usize = 2 + MAX_LINES * 2;

/** The shape's surplus lines; those that a peeling may give up, in order of preference; and those that it did. */
export const SURPLUS = memory.data(<i32>LIST_BYTES, 64);
export const CANDIDATES = memory.data(<i32>LIST_BYTES, 64);
export const GIVEN_UP = memory.data(<i32>LIST_BYTES, 64);

/** The offsets of the cells that have been down to one line. */
const QUEUE = memory.data(<i32>CELLS * 2 + 2, 64);

/** Each peeled line's tag, and in the high half the offset of its dot. */
const PEELED = memory.data(MAX_LINES * 4, 64);

export let packedLines: i32 = 0;

for (let tag: Tag = 1; tag < LINES * 16; tag += 16) {
  for (let steps: u32 = 0; steps < <u32>LINE_LENGTH; steps++) {
    store<u16>(<usize>(tag - 1 + steps * 2), cellAlong(lineOfTag(tag), steps) * 2, LINE_FACTS);
  }
}

export function tagOf(line: Line): Tag {
  return ((line >> 6) << 9) | ((line & 31) << 4) | 1;
}

function lineOfTag(tag: Tag): Line {
  return ((tag >> 9) << 6) | ((tag >> 4) & 31);
}

function cellOffset(tag: Tag, steps: u32): usize {
  return load<u16>(<usize>(tag - 1 + steps * 2), LINE_FACTS);
}

export function sizeOf(list: usize): i32 {
  return load<u16>(list);
}

export function clearList(list: usize): void {
  store<u16>(list, 0);
}

function lineIn(list: usize, index: i32): Line {
  return load<u16>(list + <usize>index * 2, 2);
}

function insert(list: usize, index: i32, line: Line): void {
  for (let at = sizeOf(list); at > index; at--) store<u16>(list + <usize>at * 2, lineIn(list, at - 1), 2);
  store<u16>(list + <usize>index * 2, line, 2);
  store<u16>(list, sizeOf(list) + 1);
}

export function copyList(to: usize, from: usize): void {
  for (let at: usize = 0; at <= <usize>sizeOf(from) * 2; at += 2) store<u16>(to + at, load<u16>(from + at));
}

/** The candidates begin as `first`, unless that is `NO_LINE`, and the surplus lines that are still packed. */
export function beginCandidates(first: Line): void {
  clearList(CANDIDATES);
  if (first !== NO_LINE) insert(CANDIDATES, 0, first);
  for (let index = 0; index < sizeOf(SURPLUS); index++) {
    const line = lineIn(SURPLUS, index);
    if (line !== first && has(PACKED, line)) insert(CANDIDATES, sizeOf(CANDIDATES), line);
  }
}

/** With every new line among them, the candidates always suffice. */
export function addCandidate(line: Line): void {
  const size = sizeOf(CANDIDATES);
  insert(CANDIDATES, randomBelow(2) ? size : randomBelow(size + 1), line);
}

export function linesThrough(cell: Cell): u32 {
  return load<u16>(<usize>cell * 2, TAG_SUMS) & COUNT_MASK;
}

/** Every change of the packing goes through here. */
export function packTrack(track: u32, starts: u32): void {
  const former = load<u32>(<usize>track * 4, PACKED);
  store<u32>(<usize>track * 4, starts, PACKED);
  packedLines += popcnt(starts) - popcnt(former);
  for (let changed = starts ^ former; changed !== 0; changed &= changed - 1) {
    const tag = tagOf(track * 64 + ctz(changed));
    const step = (starts >> ctz(changed)) & 1 ? tag : 0 - tag;
    for (let steps: u32 = 0; steps < <u32>LINE_LENGTH; steps++) {
      const at = cellOffset(tag, steps);
      store<u16>(at, load<u16>(at, TAG_SUMS) + step, TAG_SUMS);
    }
  }
}

/** Says whether all lines come off with at most so many given up. */
export function peel(mostGivenUp: i32): bool {
  clearList(GIVEN_UP);
  for (let index = 0; index < sizeOf(CANDIDATES); index++) setGone(tagOf(lineIn(CANDIDATES, index)), false);
  let end = queueLoneCells();
  let peeled = 0;
  for (let next = QUEUE; ; ) {
    for (; next < end; next += 2) {
      const at = <usize>load<u16>(next);
      const tag = <Tag>load<u16>(at, SUMS_LEFT);
      if (tag === 0) continue;
      store<u32>(<usize>peeled * 4, tag | ((<u32>at) << 16), PEELED);
      peeled++;
      end = remove(tag, end);
    }
    if (peeled + sizeOf(GIVEN_UP) === packedLines || sizeOf(GIVEN_UP) >= mostGivenUp) break;
    const line = chooseSurplus();
    insert(GIVEN_UP, sizeOf(GIVEN_UP), line);
    end = remove(tagOf(line), end);
  }
  countMoves(peeled);
  return peeled + sizeOf(GIVEN_UP) === packedLines;
}

/** Of the last peeling, whose first move is the game's last. */
export function peeledMove(index: i32): Move {
  const entry = load<u32>(<usize>index * 4, PEELED);
  return moveOf(lineOfTag(entry & 0xffff), entry >> 17);
}

/** Fills `SUMS_LEFT`, queues the cells of one line, and returns the queue's end. */
function queueLoneCells(): usize {
  let end = QUEUE;
  for (let block: usize = 0; block < CELLS * 2; block += 128) {
    let lone = copySixteen(block) | (copySixteen(block + 32) << 16);
    lone |= (copySixteen(block + 64) << 32) | (copySixteen(block + 96) << 48);
    for (; lone !== 0; lone &= lone - 1, end += 2) store<u16>(end, <u32>block + <u32>ctz(lone) * 2);
  }
  return end;
}

/** Returns a bit for each of these cells that has one line. */
function copySixteen(at: usize): u64 {
  const low = v128.load(at, TAG_SUMS);
  const high = v128.load(at + 16, TAG_SUMS);
  v128.store(at, low, SUMS_LEFT);
  v128.store(at + 16, high, SUMS_LEFT);
  const mask = i16x8.splat(<i16>COUNT_MASK);
  const counts = i8x16.narrow_i16x8_u(v128.and(low, mask), v128.and(high, mask));
  return <u64>i8x16.bitmask(i8x16.eq(counts, i8x16.splat(1)));
}

function setGone(tag: Tag, isGone: bool): void {
  store<bool>(<usize>tag - 1 + IS_GONE_AT, isGone, LINE_FACTS);
}

/** Nearly all the time goes here, so the loop over five cells is written out. */
function remove(tag: Tag, end: usize): usize {
  setGone(tag, true);
  return leave(tag, 4, leave(tag, 3, leave(tag, 2, leave(tag, 1, leave(tag, 0, end)))));
}

function leave(tag: Tag, steps: u32, end: usize): usize {
  const at = cellOffset(tag, steps);
  const sum = <u32>load<u16>(at, SUMS_LEFT) - tag;
  store<u16>(at, sum, SUMS_LEFT);
  store<u16>(end, at);
  return end + <usize>u32((sum & COUNT_MASK) === 1) * 2;
}

/** The first candidate left whose removal frees another line, or else the first of all. */
function chooseSurplus(): Line {
  let first = -1;
  for (let index = 0; index < sizeOf(CANDIDATES); index++) {
    const tag = tagOf(lineIn(CANDIDATES, index));
    if (load<bool>(<usize>tag - 1 + IS_GONE_AT, LINE_FACTS)) continue;
    if (first < 0) first = index;
    for (let steps: u32 = 0; steps < <u32>LINE_LENGTH; steps++) {
      if ((load<u16>(cellOffset(tag, steps), SUMS_LEFT) & COUNT_MASK) === 2) return lineIn(CANDIDATES, index);
    }
  }
  if (DEBUG) assert(first >= 0, "a candidate is left to give up");
  return lineIn(CANDIDATES, first);
}
