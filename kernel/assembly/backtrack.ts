// The backtrack strategy: exhaustive depth-first search. Two legal moves either commute or exclude each other, so once
// a move's subtree is done, leaving it out of its later siblings' subtrees meets every position once, with no table.

import { auditBoard } from "./audit";
import {
  Cell,
  cellAlong,
  cellOf,
  holeOf,
  LINE_CARRY,
  Line,
  lineOf,
  moveOf,
  OPEN,
  play,
  spanFits,
  startColumns,
  startRows,
  toggleDot,
  trackOffset,
  xOf,
  yOf,
} from "./board";
import { lengthOf, MAX_MOVES, moveAt, setLength, setMove } from "./game";
import { appendLinesThrough, keepLegal, LIST_BYTES, listLegalLines } from "./lines";
import { sift } from "./sieve";
import { BEST, CURRENT, countMoves, countOutgrown, keepIfBest, movesPlayed, reserve, SCRATCH } from "./tally";

// One frame for each depth. Its untried lines lie between NEXT and END, and the next frame's list follows them.
const NEXT: usize = 0;
const END: usize = 4;
const COLUMNS: usize = 8;
const ROWS: usize = 12;
/** The open starts, before it was fixed, on the track of the line that leads to the next frame. */
const OPEN_BEFORE: usize = 16;
const FRAME_BYTES: usize = 32;

const FRAMES = memory.data(<i32>(<usize>(MAX_MOVES + 1) * FRAME_BYTES), 64);
const LISTS = SCRATCH;

/** Moves played beyond the prefix, or -1 once the tree is exhausted. */
export let depth: i32 = 0;

/** The least depth since `markDepth`. */
export let shallowest: i32 = 0;

/** Starts from the board as it is, which must hold the starting dots alone. */
export function beginBacktrack(): void {
  reserve(LISTS + <usize>(MAX_MOVES + 1) * LIST_BYTES);
  depth = 0;
  shallowest = 0;
  store<usize>(FRAMES, LISTS, NEXT);
  store<usize>(FRAMES, listLegalLines(LISTS), END);
  store<u32>(FRAMES, startColumns, COLUMNS);
  store<u32>(FRAMES, startRows, ROWS);
}

/**
 * Plays a move of the prefix. Lines keep the order in which they became legal, just as they do in the search, so
 * a tree is walked in the same order however it is split into jobs.
 */
export function descendPrefix(line: Line, cell: Cell): void {
  play(line, cell);
  store<usize>(FRAMES, appendLinesThrough(keepLegal(LISTS, load<usize>(FRAMES, END), LISTS), cell), END);
  store<u32>(FRAMES, load<u32>(FRAMES, COLUMNS) | (1 << xOf(cell)), COLUMNS);
  store<u32>(FRAMES, load<u32>(FRAMES, ROWS) | (1 << yOf(cell)), ROWS);
}

/** Leaves a line that is legal after the prefix out of the whole search. */
export function exclude(line: Line): void {
  let end = LISTS;
  for (let at = LISTS; at < load<usize>(FRAMES, END); at += 2) {
    store<u16>(end, load<u16>(at));
    if (!sameLine(load<u16>(at), line)) end += 2;
  }
  store<usize>(FRAMES, end, END);
}

export function markDepth(): void {
  shallowest = depth;
}

/**
 * Searches until the positions visited reach `untilPositions`, one has `targetLength` moves, or the search has come
 * back up to `stopDepth`. With a `stopDepth` of -1 that is when the tree is exhausted.
 */
export function runBacktrack(untilPositions: u64, targetLength: u32, stopDepth: i32): void {
  if (depth < 0 || movesPlayed >= untilPositions) return;
  const allowed = untilPositions - movesPlayed;
  let visited: u64 = 0;
  let level = depth;
  let frame = frameAt(level);
  let next = load<usize>(frame, NEXT);
  let end = load<usize>(frame, END);

  while (true) {
    // Step 1. With no line left to try, take back a move.
    if (next === end) {
      if (--level < 0) break;
      frame -= FRAME_BYTES;
      takeBack(level);
      next = load<usize>(frame, NEXT);
      end = load<usize>(frame, END);
      shallowest = min(shallowest, level);
      if (level <= stopDepth) break;
      continue;
    }
    if (visited === allowed) break;

    // Step 2. Take the next line, unless its position does not fit.
    const line = <u32>load<u16>(next);
    next += 2;
    const cell = cellAlong(line, ctz(holeOf(line)));
    const columns = load<u32>(frame, COLUMNS) | (1 << xOf(cell));
    const rows = load<u32>(frame, ROWS) | (1 << yOf(cell));
    if (!spanFits(columns, rows) || <u32>level === MAX_MOVES) {
      countOutgrown();
      continue;
    }

    // Step 3. Play it. The child may try the later siblings that are still legal, and the lines of the new dot.
    store<usize>(frame, next, NEXT);
    store<u32>(frame, load<u32>(trackOffset(line), OPEN), OPEN_BEFORE);
    setMove(CURRENT, level++, moveOf(line, cell));
    play(line, cell);
    const childEnd = appendLinesThrough(keepLegal(next, end, end), cell);
    next = end;
    end = childEnd;
    frame += FRAME_BYTES;
    store<u32>(frame, columns, COLUMNS);
    store<u32>(frame, rows, ROWS);
    visited++;
    if (DEBUG) auditBoard(level);
    if (DEBUG) assert(end - next < LIST_BYTES, "a frame's lines fit its share of the lists");

    // Step 4. Take note of the position.
    store<usize>(frame, end, END);
    if (<u32>level > lengthOf(BEST)) {
      setLength(CURRENT, level);
      keepIfBest();
      if (<u32>level >= targetLength) break;
    }
  }

  store<usize>(frame, next, NEXT);
  depth = level;
  setLength(CURRENT, max(level, 0));
  countMoves(visited);
}

/** Walks the tree through the sieve in place of searching it. Says whether it got through before `untilPositions`. */
export function surveyBacktrack(untilPositions: u64): bool {
  surveyBelow(LISTS, load<usize>(FRAMES, END), 0, 1, untilPositions);
  return movesPlayed < untilPositions;
}

function surveyBelow(list: usize, end: usize, level: u32, weight: f64, untilPositions: u64): void {
  for (let next = list; next < end && level < MAX_MOVES && movesPlayed < untilPositions; next += 2) {
    const line = <u32>load<u16>(next);
    const cell = cellAlong(line, ctz(holeOf(line)));
    const openBefore = load<u32>(trackOffset(line), OPEN);
    play(line, cell);
    countMoves(1);
    const childEnd = appendLinesThrough(keepLegal(next + 2, end, end), cell);
    const childWeight = sift(level, <u32>(childEnd - end) / 2, weight);
    if (childWeight > 0) surveyBelow(end, childEnd, level + 1, childWeight, untilPositions);
    store<u32>(trackOffset(line), openBefore, OPEN);
    toggleDot(cell);
  }
}

export function hasUntriedLines(): bool {
  return load<usize>(frameAt(depth), NEXT) < load<usize>(frameAt(depth), END);
}

export function isUntried(line: Line): bool {
  for (let at = load<usize>(frameAt(depth), NEXT); at < load<usize>(frameAt(depth), END); at += 2) {
    if (sameLine(load<u16>(at), line)) return true;
  }
  return false;
}

/** Abandons the present depth, so that what is left of the one above can be read. */
export function retreat(): void {
  if (--depth >= 0) takeBack(depth);
}

function takeBack(level: i32): void {
  const move = moveAt(CURRENT, level);
  toggleDot(cellOf(move));
  store<u32>(trackOffset(lineOf(move)), load<u32>(frameAt(level), OPEN_BEFORE), OPEN);
  if (DEBUG) auditBoard(level);
}

function frameAt(level: i32): usize {
  return FRAMES + <usize>level * FRAME_BYTES;
}

function sameLine(a: Line, b: Line): bool {
  return ((a ^ b) & ~LINE_CARRY) === 0;
}
