// The replay finds an order for the intended lines, and mends the game where there is none.
import { cellAlong, DOTS, LINE_CARRY, Line, OPEN, TRACKS, toggleDot, trackOffset } from "../board";
import { randomBelow } from "../chance";
import { MAX_MOVES } from "../game";
import { COMPATIBLE, flipLine, INTENDED, rivalOf } from "./intended";
import { putDot, QUEUE, queueAll, queueTrackOf } from "./queue";
import { appendStep, credit, KEPT_DOTS, keptLength, keptLine, length, rewind } from "./sequence";
import { gapsIn, has, NO_LINE } from "./tracks";
import { isSymmetric, twinOfCell, twinOfLine } from "./twins";

/** A detour is a line that displaces intended ones, when none of those can be drawn. So many end a replay. */
const MAX_DETOURS: u32 = 8;

// How likely a detour is that lacks no dot, that makes a dot of the kept game, and that makes any other.
const EARNING_WEIGHT: u32 = 30;
const MENDING_WEIGHT: u32 = 10;
const STRAYING_WEIGHT: u32 = 5;

/** The lines in the order in which credit is spent on them. Some may have been drawn or rubbed out since. */
const PLAN = memory.data(<i32>MAX_MOVES * 4, 64);

let planStart: usize = PLAN;
let planEnd: usize = PLAN;

/** The line that a mutation has rubbed out, and its twin, are tabu: drawn again only when nothing else is left. */
let tabu: Line = NO_LINE;
let tabuTwin: Line = NO_LINE;

export function clearPlan(): void {
  planStart = PLAN;
  planEnd = PLAN;
  makeTabu(NO_LINE);
}

export function plan(line: Line): void {
  if (DEBUG) assert(planEnd < PLAN + <usize>MAX_MOVES * 4, "the plan has room for the kept lines and a mutation's");
  store<u16>(planEnd, line);
  planEnd += 2;
}

export function makeTabu(line: Line): void {
  tabu = line;
  tabuTwin = isSymmetric && line !== NO_LINE ? twinOfLine(line) : line;
}

/** Plays a candidate from this step of the kept sequence, and says whether it came to an end. */
export function replayFrom(step: u32): bool {
  rewind(step);
  for (let index = step; index < keptLength; index++) plan(keptLine(index));
  return playOn(queueAll(COMPATIBLE));
}

function playOn(queued: usize): bool {
  drawQueued(queued);
  for (let detours: u32 = 0; !isFull(); ) {
    let line = credit > 0 ? chooseCostly() : NO_LINE;
    if (line === NO_LINE) {
      line = chooseDetour();
      if (line === NO_LINE) break;
      if (++detours > MAX_DETOURS) return false;
    }
    drawQueued(force(line));
  }
  return true;
}

/** Such a candidate may have been cut short. */
export function isFull(): bool {
  return length << u32(isSymmetric) >= MAX_MOVES;
}

function drawQueued(queued: usize): void {
  let end = queued;
  for (let at = QUEUE; at < end && !isFull(); at += 2) {
    const line = <Line>load<u16>(at) & ~LINE_CARRY;
    const track = trackOffset(line);
    const isWanted = ((load<u32>(track, OPEN) & load<u32>(track, COMPATIBLE)) >> line) & 1;
    if (isWanted === 0) continue;
    if (!has(INTENDED, line)) {
      if (line === tabu || line === tabuTwin) continue;
      flipLine(line);
    }
    end = draw(end, line);
  }
}

function draw(queued: usize, line: Line): usize {
  let end = queued;
  const gaps = gapsIn(DOTS, line);
  appendStep(line, gaps);
  for (let rest = gaps; rest !== 0; rest &= rest - 1) {
    const cell = cellAlong(line, ctz(rest));
    if (isSymmetric) toggleDot(twinOfCell(cell));
    end = putDot(end, cell);
  }
  return end;
}

/** Draws an open line at the cost of the intended ones in its way, and returns the end of a new queue. */
export function force(line: Line): usize {
  if (has(INTENDED, line)) return draw(QUEUE, line);
  for (let rival = rivalOf(line); rival !== NO_LINE; rival = rivalOf(line)) flipLine(rival);
  flipLine(line);
  return queueTrackOf(draw(QUEUE, line), line);
}

function isWaiting(line: Line): bool {
  return (load<u32>(trackOffset(line), OPEN) & load<u32>(trackOffset(line), INTENDED) & (1 << line)) !== 0;
}

/** The first waiting line of the plan that costs one credit, or else the first that costs two. */
function chooseCostly(): Line {
  while (planStart < planEnd && !isWaiting(load<u16>(planStart))) planStart += 2;
  let dearer = NO_LINE;
  for (let at = planStart; at < planEnd; at += 2) {
    const line = <Line>load<u16>(at);
    if (!isWaiting(line)) continue;
    const gaps = popcnt(gapsIn(DOTS, line));
    if (gaps === 2) return line;
    if (gaps === 3 && credit > 1 && dearer === NO_LINE) dearer = line;
  }
  return dearer;
}

/** A line that costs nothing, but overlaps a waiting one. */
function chooseDetour(): Line {
  const end = queueAll(OPEN);
  let chosen = NO_LINE;
  let lastResort = NO_LINE;
  let total: u32 = 0;
  for (let at = QUEUE; at < end; at += 2) {
    const line = <Line>load<u16>(at);
    if (line === tabu || line === tabuTwin) {
      lastResort = line;
      continue;
    }
    const gaps = gapsIn(DOTS, line);
    const weight = gaps === 0 ? EARNING_WEIGHT : gaps & gapsIn(KEPT_DOTS, line) ? STRAYING_WEIGHT : MENDING_WEIGHT;
    total += weight;
    if (randomBelow(total) < weight) chosen = line;
  }
  return chosen === NO_LINE ? lastResort : chosen;
}

/** Rubs out the lines that a candidate has not reached. */
export function dropWaiting(): void {
  for (; planStart < planEnd; planStart += 2) if (isWaiting(load<u16>(planStart))) flipLine(load<u16>(planStart));
}

/** Finishes a candidate: spends its credit on random lines, while any is within reach. */
export function spendCredit(): void {
  dropWaiting();
  makeTabu(NO_LINE);
  drawQueued(queueAll(COMPATIBLE));
  while (credit > 0 && !isFull()) {
    const line = chooseCheapest();
    if (line === NO_LINE) return;
    drawQueued(force(line));
  }
}

/** One of the open lines that have the fewest gaps, if the credit covers them. */
function chooseCheapest(): Line {
  let chosen = NO_LINE;
  let fewest = credit + 1;
  let equals: u32 = 0;
  for (let track: u32 = 0; track < TRACKS; track++) {
    if (load<u32>(<usize>track * 4, DOTS) === 0) continue;
    for (let starts = load<u32>(<usize>track * 4, OPEN); starts !== 0; starts &= starts - 1) {
      const line = track * 64 + ctz(starts);
      const gaps = popcnt(gapsIn(DOTS, line));
      if (gaps > fewest) continue;
      equals = gaps < fewest ? 1 : equals + 1;
      fewest = gaps;
      if (randomBelow(equals) === 0) chosen = line;
    }
  }
  return chosen;
}
