// Making a move, and taking it back. On the way back, the lemma of the position after the move becomes a lemma of the
// position before it: it gains the reasons why the new dot opened no other lines than it did.
import {
  BASE_DOTS,
  BASE_OPEN,
  Cell,
  CONFLICT_MASK,
  columnOf,
  DOTS,
  fallingOf,
  LINE_MASK,
  Line,
  OPEN,
  play,
  risingOf,
  rowOf,
  toggleDot,
  trackFrom,
  trackOffset,
  xOf,
  yOf,
} from "../board";
import { firstStart, LOOK_BACK, ONE_SHORT, WINDOWS } from "../lines";
import {
  addFact,
  BORN,
  BROKEN,
  closedFactAt,
  dropFact,
  emptyFactAt,
  emptyFactOf,
  Fact,
  FactSet,
  hasFact,
  NO_FACT,
  numberClosedLine,
  numberedOnTrackOf,
  toggleFact,
} from "./facts";
import { countMove, factsOf, Lemma } from "./lemma";

/** For the points around a dot on one track, the lines among them that lack no dot. */
const COMPLETE = memory.data(<i32>WINDOWS, 64);

for (let start: u32 = 0; start <= LOOK_BACK; start++) {
  for (let window: u32 = 0; window < WINDOWS; window++) {
    const isComplete = (~(window >> start) & LINE_MASK) === 0;
    store<u8>(<usize>window, load<u8>(<usize>window, COMPLETE) | (u32(isComplete) << start), COMPLETE);
  }
}

/** Plays a legal line whose dot is born. Returns the open starts of its track, for `takeBack`. */
export function makeMove(line: Line, cell: Cell): u32 {
  const openBefore = load<u32>(trackOffset(line), OPEN);
  play(line, cell);
  toggleFactsOf(line, cell, openBefore);
  return openBefore;
}

/** Returns whether the lemma rested on the move: on its dot, or on a line that it closes. */
export function takeBack(line: Line, cell: Cell, openBefore: u32, lemma: Lemma): bool {
  const facts = factsOf(lemma);
  const x = xOf(cell);
  const y = yOf(cell);
  explainTrack(facts, rowOf(y), firstStart(x), line);
  explainTrack(facts, columnOf(x), firstStart(y), line);
  explainTrack(facts, fallingOf(x, y), firstStart(x), line);
  explainTrack(facts, risingOf(x, y), firstStart(x), line);

  // What the move itself makes true need not be true before it.
  let dropped = dropFact(facts, emptyFactOf(cell) + 1);
  for (let starts = closedBy(line) & numberedOnTrackOf(line); starts !== 0; starts &= starts - 1) {
    dropped |= dropFact(facts, closedFactAt(line >> 6, ctz(starts)));
  }
  addFact(facts, emptyFactOf(cell));
  countMove(lemma);

  toggleFactsOf(line, cell, openBefore);
  store<u32>(trackOffset(line), openBefore, OPEN);
  toggleDot(cell);
  return dropped !== 0;
}

function closedBy(line: Line): u32 {
  return rotl<u32>(rotr<u32>(CONFLICT_MASK, LINE_REACH), line);
}

function toggleFactsOf(line: Line, cell: Cell, openBefore: u32): void {
  toggleFact(BROKEN, emptyFactOf(cell));
  toggleFact(BROKEN, emptyFactOf(cell) + 1);
  for (let starts = closedBy(line) & openBefore & numberedOnTrackOf(line); starts !== 0; starts &= starts - 1) {
    toggleFact(BROKEN, closedFactAt(line >> 6, ctz(starts)));
  }
}

/** Adds a reason for each line through the new dot, on one track, that did not join the agenda. */
function explainTrack(facts: FactSet, track: u32, first: u32, played: Line): void {
  const born = trackFrom(BORN, track, first) & (WINDOWS - 1);
  const closedByMove = played >> 6 === track ? rotr<u32>(closedBy(played), first) : 0;
  // A line needs no reason if it is closed for good or by this move, or if two of its points are unborn.
  const lines = (completeIn(born) | oneShortIn(born)) & trackFrom(BASE_OPEN, track, first) & ~closedByMove;
  if (lines === 0) return;
  const dots = trackFrom(DOTS, track, first) & (WINDOWS - 1);
  const closed = ~trackFrom(OPEN, track, first);

  // With a dot fewer, a complete line would be a move. If it is closed, that one fact takes the place of any new dots.
  const complete = lines & completeIn(dots);
  const oneShort = lines & oneShortIn(dots);
  const unfixed = ~trackFrom(BASE_DOTS, track, first) & ~(1 << LOOK_BACK);
  let namedClosed = oneShort & closed;
  // The last line comes first, as in a certificate's checker.
  for (let starts = complete, start: u32 = 0; starts !== 0; starts ^= start) {
    start = 1 << (31 - clz(starts));
    for (let points = (LINE_MASK * start) & unfixed; points !== 0; points &= points - 1) {
      const hasDot = emptyFactAt(track, first + ctz(points)) + 1;
      if ((closed & start) === 0) addFact(facts, hasDot);
      else if (!hasFact(facts, hasDot)) namedClosed |= start;
    }
  }

  for (let starts = namedClosed; starts !== 0; starts &= starts - 1) {
    addFact(facts, numberClosedLine(track, (first + ctz(starts)) & 31));
  }

  for (let starts = lines & ~complete & ~oneShort; starts !== 0; starts &= starts - 1) {
    const points = LINE_MASK << ctz(starts);
    nameEmptyPoints(facts, track, first, points & born & ~dots, 2 - popcnt(points & ~born));
  }
}

function completeIn(window: u32): u32 {
  return load<u8>(<usize>window, COMPLETE);
}

function oneShortIn(window: u32): u32 {
  return load<u8>(<usize>window, ONE_SHORT);
}

/** Calls `count` of these points empty: the youngest, which are seldom filled. A certificate's checker picks the same. */
function nameEmptyPoints(facts: FactSet, track: u32, first: u32, points: u32, count: i32): void {
  let youngest: Fact = 0;
  let second: Fact = 0;
  for (; points !== 0; points &= points - 1) {
    const fact = emptyFactAt(track, first + ctz(points));
    second = max(second, min(youngest, fact));
    youngest = max(youngest, fact);
  }
  addFact(facts, youngest);
  addFact(facts, count > 1 ? second : NO_FACT);
}
