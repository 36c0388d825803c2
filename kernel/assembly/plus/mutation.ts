// One mutation changes the intended lines of one track, or the order in which credit is spent, and replays from there.
import { BASE_OPEN, cellAlong, Line } from "../board";
import { randomBelow } from "../chance";
import { flipLine, INTENDED, revertIntended, rivalOf } from "./intended";
import { clearPlan, makeTabu, plan, replayFrom } from "./replay";
import { creditBefore, indexOf, KEPT_DOTS, keptCredit, keptLength, keptLine } from "./sequence";
import { gapsIn, has, lineFrom, NO_LINE, shifted } from "./tracks";

// Of a hundred draws, this many rub out a line and this many bring one forward. The others try to put one in.
const RUBBING_SHARE: u32 = 10;
const FORWARD_SHARE: u32 = 2;

/** Of a hundred lines that lack two dots of the game, this many are put in. */
const COSTLY_SHARE: u32 = 60;

/** Of a hundred lines that are put in, this many push their rivals along the track. The others only rub them out. */
const PUSHING_SHARE: u32 = 90;

/** The first step of the kept sequence that the mutation touches. */
let firstChange: u32 = 0;

/** Plays a candidate that differs from the kept sequence, and says whether it came to an end. */
export function mutate(): bool {
  revertIntended();
  clearPlan();
  firstChange = keptLength;
  while (!change()) {}
  return replayFrom(firstChange);
}

function change(): bool {
  const ticket = randomBelow(100);
  const line = keptLine(randomBelow(keptLength));
  if (ticket < RUBBING_SHARE) {
    rubOut(line);
    makeTabu(line);
    return true;
  }
  if (ticket < RUBBING_SHARE + FORWARD_SHARE) {
    bringForward(line);
    return true;
  }
  const cell = cellAlong(line, randomBelow(LINE_LENGTH));
  return putIn(shifted(lineFrom(cell, randomBelow(4)), -(<i32>randomBelow(LINE_LENGTH))));
}

function rubOut(line: Line): void {
  flipLine(line);
  firstChange = min(firstChange, indexOf(line));
}

function intend(line: Line): void {
  flipLine(line);
  plan(line);
}

/** Gives a line the first call on the credit, from some earlier step that spends credit on. */
function bringForward(line: Line): void {
  firstChange = spendingBefore(randomBelow(indexOf(line) + 1));
  plan(line);
}

/** The last step up to this one that spends credit, or 0. */
function spendingBefore(step: u32): u32 {
  let index = step;
  while (index > 0 && creditBefore(index + 1) >= creditBefore(index)) index--;
  return index;
}

function newDotsOf(line: Line): u32 {
  return popcnt(gapsIn(KEPT_DOTS, line));
}

function putIn(line: Line): bool {
  const newDots = newDotsOf(line);
  if (newDots > 2 || has(INTENDED, line) || !has(BASE_OPEN, line)) return false;
  if (newDots === 2 && randomBelow(100) >= COSTLY_SHARE) return false;

  const first = rivalOf(line);
  if (first !== NO_LINE) rubOut(first);
  const second = rivalOf(line);
  if (second !== NO_LINE) rubOut(second);
  intend(line);
  if (randomBelow(100) < PUSHING_SHARE) {
    if (first !== NO_LINE) push(line, first);
    if (second !== NO_LINE) push(line, second);
  }
  if (newDots === 2 && (keptCredit === 0 || randomBelow(2) === 0)) {
    firstChange = min(firstChange, spendingBefore(keptLength - 1 - randomBelow(1 + randomBelow(keptLength))));
  }
  return true;
}

/** Puts a rubbed-out rival back end to end with the line, and so on along the track while there are dots. */
function push(line: Line, rival: Line): void {
  const stride: i32 = ((rival - line) & 31) <= <u32>LINE_REACH ? LINE_REACH + 1 : -LINE_REACH - 1;
  for (let next = shifted(line, stride); newDotsOf(next) <= 1 && has(BASE_OPEN, next); next = shifted(next, stride)) {
    const isLast = rivalOf(next) === NO_LINE;
    while (rivalOf(next) !== NO_LINE) rubOut(rivalOf(next));
    intend(next);
    if (isLast) return;
  }
}
