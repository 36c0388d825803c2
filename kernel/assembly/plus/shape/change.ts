// One change of the shape: a dot comes or goes at the rim, lines slide along a track, or a round spends its credit on
// another dot. Most are turned down for the lines that they lose, before any order is looked for.
import { BASE_DOTS, Cell, cellAlong, Line, TRACKS, toggleDotIn, trackOffset } from "../../board";
import { randomBelow } from "../../chance";
import { MAX_MOVES } from "../../game";
import { drawTolerance } from "../tolerance";
import { has, lineFrom } from "../tracks";
import {
  beginCandidate,
  keepCandidate,
  noteAdded,
  noteChoice,
  noteLines,
  noteRemoved,
  orderCandidate,
} from "./candidate";
import { fullStarts, hasRoomFor, PACKED, randomBitOf, repacked, rimOf, SHAPE, slid, withOneMore } from "./packing";
import { roundCount } from "./rounds";
import { dotsAfter } from "./totals";

// Of a hundred draws, this many choose a round's dot afresh and this many slide lines. The others try the rim.
const CHOOSING_SHARE: u32 = 2;
const SLIDING_SHARE: u32 = 6;

/** Of a hundred changes at the rim, this many may push lines along their tracks. */
const PUSHING_SHARE: u32 = 87;

/** This share of a change's loss is judged before it is ordered. The rest may be made up by a cheaper order. */
const EARLY_SHARE: f32 = 0.78;

/** Leaves room for the lines that credit may add to a game. */
const MAX_DOTS: u32 = MAX_MOVES - 40;

// What a shape is worth: so much for each credit and each dot, less `pull` times the square of its distance from a size.
let creditWorth: f32 = 0;
let dotWorth: f32 = 0;
let pull: f32 = 0;
let wantedDots: f32 = 0;

export function setWorths(credit: f32, dot: f32, sizePull: f32, size: f32): void {
  creditWorth = credit;
  dotWorth = dot;
  pull = sizePull;
  wantedDots = size;
}

/** A frozen shape must not hold up its thread. */
const MAX_DRAWS: u32 = 1000;

let wasOrdered: bool = false;

/** Draws changes until one has been ordered, or a great many have not, and says whether the shape has changed. */
export function changeShape(): bool {
  wasOrdered = false;
  for (let draws: u32 = 0; !wasOrdered && draws < MAX_DRAWS; draws++) {
    const ticket = randomBelow(100);
    const track = randomBelow(TRACKS);
    if (ticket < CHOOSING_SHARE) {
      if (chooseAfresh()) return true;
    } else if (ticket < CHOOSING_SHARE + SLIDING_SHARE ? slide(track) : changeRim(track)) return true;
  }
  return false;
}

function isKept(allowance: f32): bool {
  wasOrdered = true;
  if (!orderCandidate(drawTolerance() + allowance)) return false;
  keepCandidate();
  return true;
}

function chooseAfresh(): bool {
  if (roundCount < 3) return false;
  beginCandidate();
  noteChoice(2 + randomBelow(roundCount - 2));
  return isKept(0);
}

function slide(track: u32): bool {
  const starts = load<u32>(<usize>track * 4, PACKED);
  if (starts === 0) return false;
  const dots = load<u32>(<usize>track * 4, SHAPE);
  const moved = slid(starts, randomBitOf(starts), <i32>randomBelow(2) * 2 - 1);
  if ((moved & ~fullStarts(dots)) !== 0) return false;
  const packed = withOneMore(moved, dots);
  beginCandidate();
  noteLines(track, starts ^ packed);
  store<u32>(<usize>track * 4, packed, PACKED);
  if (isKept(creditWorth * <f32>(popcnt(packed) - popcnt(starts)))) return true;
  store<u32>(<usize>track * 4, starts, PACKED);
  return false;
}

/** The packings of a cell's four tracks that are not on the board: the new ones, or during an ordering the former. */
const OTHER_PACKINGS = memory.data(16, 16);

function changeRim(track: u32): bool {
  const dots = load<u32>(<usize>track * 4, SHAPE);
  const rim = rimOf(dots) & ~load<u32>(<usize>track * 4, BASE_DOTS);
  if (rim === 0) return false;
  const point: Line = track * 64 + randomBitOf(rim);
  const cell = cellAlong(point, 0);
  const isAdded = !has(SHAPE, point);
  if (isAdded && (dotsAfter(roundCount - 1) >= MAX_DOTS || !hasRoomFor(cell))) return false;

  const loss = lossOf(isAdded ? 1 : -1, repackAround(cell));
  if (loss * EARLY_SHARE > drawTolerance()) return false;

  beginCandidate();
  if (isAdded) noteAdded(cell);
  else noteRemoved(cell);
  for (let direction: u32 = 0; direction < 4; direction++) {
    const on = lineFrom(cell, direction);
    noteLines(on >> 6, load<u32>(trackOffset(on), PACKED) ^ load<u32>(<usize>direction * 4, OTHER_PACKINGS));
  }
  swapAround(cell);
  if (isKept(loss * (EARLY_SHARE - 1))) return true;
  swapAround(cell);
  return false;
}

function lossOf(moreDots: i32, moreLines: i32): f32 {
  const excess = <f32>dotsAfter(roundCount - 1) - wantedDots;
  const gain = creditWorth * <f32>(moreLines - moreDots) + dotWorth * <f32>moreDots;
  return pull * (2 * <f32>moreDots * excess + 1) - gain;
}

/** Fills `OTHER_PACKINGS`, and returns the number of lines gained. */
function repackAround(cell: Cell): i32 {
  const mayPush = randomBelow(100) < PUSHING_SHARE;
  let gained: i32 = 0;
  for (let direction: u32 = 0; direction < 4; direction++) {
    const point = lineFrom(cell, direction);
    const starts = repacked(point, mayPush);
    store<u32>(<usize>direction * 4, starts, OTHER_PACKINGS);
    gained += popcnt(starts) - popcnt(load<u32>(trackOffset(point), PACKED));
  }
  return gained;
}

function swapAround(cell: Cell): void {
  toggleDotIn(SHAPE, cell, 1);
  for (let direction: u32 = 0; direction < 4; direction++) {
    const track = trackOffset(lineFrom(cell, direction));
    const starts = load<u32>(track, PACKED);
    store<u32>(track, load<u32>(<usize>direction * 4, OTHER_PACKINGS), PACKED);
    store<u32>(<usize>direction * 4, starts, OTHER_PACKINGS);
  }
}
