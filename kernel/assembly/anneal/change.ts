// One change of the shape: a dot comes or goes at the rim, a line is added or slid, or another line is made surplus.
// The starting dots that the shape needs beyond those allowed are its *debt*. With none it is a legal game.
import { Cell, cellAlong, Line, TRACKS, toggleDotIn, trackOffset } from "../board";
import { randomBelow } from "../chance";
import { MAX_MOVES } from "../game";
import {
  fullStarts,
  hasRoomFor,
  linesOn,
  PACKED,
  randomBitOf,
  repacked,
  rimOf,
  roomAmong,
  SHAPE,
  slid,
} from "../plus/shape/packing";
import { drawTolerance } from "../plus/tolerance";
import { has, lineFrom, NO_LINE } from "../plus/tracks";
import { countMutation } from "../tally";
import {
  addCandidate,
  beginCandidates,
  CANDIDATES,
  copyList,
  GIVEN_UP,
  linesThrough,
  packedLines,
  packTrack,
  peel,
  SURPLUS,
  sizeOf,
} from "./peel";

// Of 128 draws, this many prefer another surplus line, slide lines, and add a line. The others try the rim.
const TICKETS: u32 = 128;
const PREFERRING_SHARE: u32 = 1;
const SLIDING_SHARE: u32 = 5;
const ADDING_SHARE: u32 = 6;

/** A shape that lost its last dot would have no rim to grow from. */
const MIN_DOTS: i32 = LINE_LENGTH - 1;

/** Leaves room for the moves that finish a game. */
const MAX_DOTS: i32 = MAX_MOVES - 26;

/** Further than this from its size, the pull on a shape grows no stronger. */
const PULL_REACH: f32 = 10;

export let allowedDots: i32 = 0;
export let shapeDots: i32 = 0;

// What a shape costs, at temperature 1: so much for each dot of debt and each surplus line, less so much for each
// starting dot to spare and each move; and `pull` times the square of its length's distance from a size.
let debtPrice: f32 = 0;
let surplusPrice: f32 = 0;
let spareWorth: f32 = 0;
let moveWorth: f32 = 0;
let pull: f32 = 0;
let wantedLength: f32 = 0;

/** Stands in for `debtPrice` before a change is peeled, and is lower: a new order may make up for a lost line. */
let earlyPrice: f32 = 0;

export function setPrices(debt: f32, early: f32, surplus: f32, spare: f32): void {
  debtPrice = debt;
  earlyPrice = early;
  surplusPrice = surplus;
  spareWorth = spare;
}

export function setAim(sizePull: f32, size: f32, move: f32): void {
  pull = sizePull;
  wantedLength = size;
  moveWorth = move;
}

export function setDots(allowed: i32, inShape: i32): void {
  allowedDots = allowed;
  shapeDots = inShape;
}

export function shapeLength(): i32 {
  return packedLines - sizeOf(SURPLUS);
}

export function shapeDebt(): i32 {
  return shapeDots - shapeLength() - allowedDots;
}

function costOfLength(length: i32): f32 {
  const distance = abs<f32>(<f32>length - wantedLength);
  const near = min<f32>(distance, PULL_REACH);
  return pull * near * (2 * distance - near) - moveWorth * <f32>length;
}

function costOf(dots: i32, surplus: i32): f32 {
  const length = packedLines - surplus;
  const debt = <f32>(dots - length - allowedDots);
  return (debt > 0 ? debtPrice : spareWorth) * debt + surplusPrice * <f32>surplus + costOfLength(length);
}

/** For each track that the change in hand has repacked: its number, and its former packing. */
const REPACKED = memory.data(4 * 8, 64);

let repackedEnd: usize = REPACKED;
let mostCost: f32 = 0;
let linesAdded: u32 = 0;
let linesRemoved: u32 = 0;

/** Draws one change, and says whether the shape has taken it. */
export function changeShape(): bool {
  const draw = randomBelow(TICKETS * TRACKS);
  const track = draw % TRACKS;
  const ticket = draw / TRACKS;
  const dots = load<u32>(<usize>track * 4, SHAPE);
  if (dots === 0) return false;
  if (ticket >= PREFERRING_SHARE + SLIDING_SHARE + ADDING_SHARE)
    return changeRim(track * 64 + randomBitOf(rimOf(dots)));

  const starts = load<u32>(<usize>track * 4, PACKED);
  if (ticket >= PREFERRING_SHARE + SLIDING_SHARE) {
    const room = roomAmong(starts, dots);
    return room !== 0 && changeTrack(track, starts | (1 << randomBitOf(room)));
  }
  if (starts === 0) return false;
  if (ticket >= PREFERRING_SHARE) {
    const moved = slid(starts, randomBitOf(starts), <i32>randomBelow(2) * 2 - 1);
    return (moved & ~fullStarts(dots)) === 0 && changeTrack(track, moved);
  }
  if (sizeOf(SURPLUS) === 0) return false;
  beginChange(drawTolerance());
  return isKept(shapeDots, track * 64 + randomBitOf(starts), true);
}

function changeTrack(track: u32, starts: u32): bool {
  beginChange(drawTolerance());
  repack(track, starts);
  return isKept(shapeDots, NO_LINE, true);
}

function changeRim(point: Line): bool {
  const cell = cellAlong(point, 0);
  const moreDots = has(SHAPE, point) ? -1 : 1;
  const lines = linesHeldUpBy(cell);
  const stretch = lines === 0 ? <f32>0 : costOfLength(shapeLength() + moreDots) - costOfLength(shapeLength());
  const tolerance = drawTolerance();
  if (earlyPrice * <f32>(moreDots * (1 - lines)) + stretch > tolerance) return false;
  if (moreDots > 0 ? shapeDots >= MAX_DOTS || !hasRoomFor(cell) : shapeDots <= MIN_DOTS) return false;

  beginChange(tolerance);
  for (let direction: u32 = 0; direction < 4; direction++) {
    const on = lineFrom(cell, direction);
    const starts = load<u32>(trackOffset(on), PACKED);
    const room = moreDots > 0 ? roomAmong(starts, load<u32>(trackOffset(on), SHAPE) | (1 << on)) : 0;
    repack(on >> 6, room !== 0 ? starts | (1 << randomBitOf(room)) : repacked(on, true));
  }
  // A dot that comes with its own line, or goes with one line, leaves the order of the others as it is.
  const keepsOrder = linesAdded + linesRemoved <= 1 && linesAdded === linesThrough(cell);
  if (!isKept(shapeDots + moreDots, NO_LINE, !keepsOrder)) return false;
  toggleDotIn(SHAPE, cell, 1);
  return true;
}

/** How many more lines the four runs through a cell hold with its dot than without. */
function linesHeldUpBy(cell: Cell): i32 {
  let lines = 0;
  for (let direction: u32 = 0; direction < 4; direction++) {
    const point = lineFrom(cell, direction);
    const dots = load<u32>(trackOffset(point), SHAPE);
    const before = clz(~rotr<u32>(dots, point));
    const after = ctz(~rotr<u32>(dots, point + 1));
    lines += linesOn(before + 1 + after) - linesOn(before) - linesOn(after);
  }
  return lines;
}

function beginChange(tolerance: f32): void {
  repackedEnd = REPACKED;
  mostCost = costOf(shapeDots, sizeOf(SURPLUS)) + tolerance;
  linesAdded = 0;
  linesRemoved = 0;
}

function repack(track: u32, starts: u32): void {
  const former = load<u32>(<usize>track * 4, PACKED);
  if (starts === former) return;
  store<u32>(repackedEnd, track);
  store<u32>(repackedEnd, former, 4);
  repackedEnd += 8;
  linesAdded += popcnt(starts & ~former);
  linesRemoved += popcnt(former & ~starts);
  packTrack(track, starts);
}

/** Keeps the new packing with this number of dots, or puts the former back. */
function isKept(dots: i32, preferred: Line, mayReorder: bool): bool {
  beginCandidates(preferred);
  const needsPeeling = mayReorder || sizeOf(CANDIDATES) < sizeOf(SURPLUS);
  if (needsPeeling ? peelsCheaply(dots) : costOf(dots, sizeOf(SURPLUS)) <= mostCost) {
    if (needsPeeling) copyList(SURPLUS, GIVEN_UP);
    shapeDots = dots;
    return true;
  }
  for (let at = REPACKED; at < repackedEnd; at += 8) packTrack(load<u32>(at), load<u32>(at, 4));
  return false;
}

/** One *trial*, which counts as a mutation. */
function peelsCheaply(dots: i32): bool {
  countMutation();
  for (let at = REPACKED; at < repackedEnd; at += 8) {
    const track = load<u32>(at);
    const added = load<u32>(<usize>track * 4, PACKED) & ~load<u32>(at, 4);
    for (let rest = added; rest !== 0; rest &= rest - 1) addCandidate(track * 64 + ctz(rest));
  }
  let most = sizeOf(CANDIDATES);
  while (most >= 0 && costOf(dots, most) > mostCost) most--;
  return most >= 0 && peel(most) && costOf(dots, sizeOf(GIVEN_UP)) <= mostCost;
}
