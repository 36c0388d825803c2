// A candidate is a changed shape. To order it, the rounds are replayed from the first that the change touches, until
// they have put the same dots as some former round had: the rest then differ only by a constant credit.
import { Cell, cellAlong, copyTracks, LINES, Line, TRACKS, trackOffset } from "../../board";
import { randomBelow } from "../../chance";
import { FULL, firstStart, ONE_SHORT, WINDOWS } from "../../lines";
import { countMoves } from "../../tally";
import { gapsIn, has, lineFrom } from "../tracks";
import { PACKED } from "./packing";
import {
  candidateRound,
  closeRound,
  dotAt,
  gainOf,
  placeOf,
  Round,
  replaceRounds,
  roundAt,
  roundCount,
  setDot,
  sizeOf,
  toggleFrom,
} from "./rounds";
import { addUpFrom, costAfter, creditAfter, dotsAfter, priceOf } from "./totals";

const NO_CELL: Cell = 0xffff;
const NEVER: u32 = 0xffff;

/** Packed lines that lack one dot, or did when they were queued. */
const QUEUE = memory.data(<i32>LINES * 2, 64);

let added: Cell = NO_CELL;
let removed: Cell = NO_CELL;
let choosesAfresh: bool = false;

// The places of the first round to replay, and of the last that the change touches.
let firstTouched: u32 = NEVER;
let lastTouched: u32 = 0;

// The candidate's own rounds, and the place of the first former round that follows them.
let candidateRounds: u32 = 0;
let resumeAt: u32 = 0;

// Of the former dots that the candidate has put: their number, and their latest place.
let formerDots: u32 = 0;
let latestPlace: u32 = 0;

export function beginCandidate(): void {
  added = NO_CELL;
  removed = NO_CELL;
  choosesAfresh = false;
  firstTouched = NEVER;
  lastTouched = 0;
}

export function noteAdded(cell: Cell): void {
  added = cell;
}

export function noteRemoved(cell: Cell): void {
  removed = cell;
  noteRounds(placeOf(cell), placeOf(cell));
}

export function noteRounds(first: u32, last: u32): void {
  firstTouched = min(firstTouched, first);
  lastTouched = max(lastTouched, last);
}

/** The round at this place is to spend its credit on a random dot. */
export function noteChoice(place: u32): void {
  choosesAfresh = true;
  noteRounds(place, place);
}

/** These lines come or go. A line matters from the round that leaves it one dot short. */
export function noteLines(track: u32, starts: u32): void {
  for (let rest = starts; rest !== 0; rest &= rest - 1) {
    let last: u32 = 0;
    let lastButOne: u32 = 0;
    for (let steps: u32 = 0; steps < <u32>LINE_LENGTH; steps++) {
      const cell = cellAlong(track * 64 + ctz(rest), steps);
      const place = cell === added ? NEVER : placeOf(cell);
      lastButOne = max(lastButOne, min(last, place));
      last = max(last, place);
    }
    noteRounds(lastButOne, last === NEVER ? lastButOne : last);
  }
}

/** Says whether the changed shape costs at most `allowance` more than the former. */
export function orderCandidate(allowance: f32): bool {
  const first = min(max(firstTouched, 1), roundCount);
  const limit = costAfter(roundCount - 1) + allowance;
  const shapeDots = dotsAfter(roundCount - 1) + u32(added !== NO_CELL) - u32(removed !== NO_CELL);
  let board = roundAt(first - 1);
  let dots = dotsAfter(first - 1);
  let credit = creditAfter(first - 1);
  let cost = costAfter(first - 1);
  firstTouched = first;
  formerDots = dots;
  latestPlace = first - 1;
  resumeAt = roundCount;

  for (candidateRounds = 0; dots < shapeDots || first + candidateRounds === 1; ) {
    cost += priceOf(first + candidateRounds, dots, credit);
    if (cost > limit) return false;
    const round = candidateRound(candidateRounds);
    copyTracks(round, board);
    playRound(round, first + candidateRounds === 1 ? NO_CELL : chooseDot(round));
    candidateRounds++;
    board = round;
    dots += sizeOf(round);
    credit += gainOf(round);
    if (hasCaughtUp(round)) break;
  }
  for (let place = resumeAt; place < roundCount; place++) {
    cost += priceOf(place, dots, credit);
    dots += sizeOf(roundAt(place));
    credit += gainOf(roundAt(place));
  }
  return cost <= limit;
}

function hasCaughtUp(board: usize): bool {
  const place = max(latestPlace, lastTouched);
  if (place >= roundCount || (added !== NO_CELL && !isPut(board, added))) return false;
  if (formerDots !== dotsAfter(place) - u32(removed !== NO_CELL)) return false;
  resumeAt = place + 1;
  return true;
}

export function keepCandidate(): void {
  if (added !== NO_CELL) toggleFrom(resumeAt, added);
  if (removed !== NO_CELL) toggleFrom(resumeAt, removed);
  replaceRounds(firstTouched, resumeAt, candidateRounds);
  addUpFrom(firstTouched);
}

function isPut(board: usize, cell: Cell): bool {
  return has(board, lineFrom(cell, 0));
}

/** The first dot in the former order that leaves a line one short, or a random such dot, or else the first of all. */
function chooseDot(board: usize): Cell {
  const isRandom = choosesAfresh && candidateRounds === 0;
  let chosen = added !== NO_CELL && !isPut(board, added) ? added : NO_CELL;
  let isFirst = true;
  let total: u32 = 0;
  for (let place = firstTouched; place < roundCount; place++) {
    const round = roundAt(place);
    for (let index: u32 = 0; index < sizeOf(round); index++) {
      const cell = dotAt(round, index);
      if (isPut(board, cell) || cell === removed) continue;
      if (isFirst) chosen = cell;
      isFirst = false;
      const lines = linesOpenedBy(board, cell);
      if (lines === 0) continue;
      if (!isRandom) return cell;
      total += lines * lines;
      if (randomBelow(total) < lines * lines) chosen = cell;
    }
  }
  if (DEBUG) assert(chosen !== NO_CELL, "a dot is left to put");
  return chosen;
}

function linesOpenedBy(board: usize, cell: Cell): u32 {
  let lines: u32 = 0;
  for (let direction: u32 = 0; direction < 4; direction++) {
    const point = lineFrom(cell, direction);
    const first = firstStart(point & 31);
    const window = rotr<u32>(load<u32>(board + trackOffset(point)) | (1 << point), first) & (WINDOWS - 1);
    lines += popcnt(<u32>load<u8>(<usize>window, ONE_SHORT) & rotr<u32>(load<u32>(trackOffset(point), PACKED), first));
  }
  return lines;
}

// While a round is played: the end of the queue, and the lines that have been completed.
let queueEnd: usize = QUEUE;
let completed: i32 = 0;

function playRound(round: Round, paidFor: Cell): void {
  let size: u32 = 0;
  queueEnd = QUEUE;
  completed = 0;
  if (paidFor === NO_CELL) queueOpening(round);
  else put(round, size++, paidFor);
  for (let at = QUEUE; at < queueEnd; at += 2) {
    const line = <Line>load<u16>(at);
    const gaps = gapsIn(round, line);
    if (gaps !== 0) put(round, size++, cellAlong(line, ctz(gaps)));
  }
  closeRound(round, size, completed - <i32>size);
  countMoves(size);
}

function queueOpening(board: usize): void {
  for (let track: u32 = 0; track < TRACKS; track++) {
    if (popcnt(load<u32>(board + <usize>track * 4)) < <u32>LINE_LENGTH - 1) continue;
    for (let starts = load<u32>(<usize>track * 4, PACKED); starts !== 0; starts &= starts - 1) {
      store<u16>(queueEnd, track * 64 + ctz(starts));
      queueEnd += <usize>u32(popcnt(gapsIn(board, track * 64 + ctz(starts))) === 1) * 2;
    }
  }
}

function put(round: Round, index: u32, cell: Cell): void {
  setDot(round, index, cell);
  if (cell !== added) {
    formerDots++;
    latestPlace = max(latestPlace, placeOf(cell));
  }
  const afterTwo = putOnTrack(round, putOnTrack(round, queueEnd, lineFrom(cell, 0)), lineFrom(cell, 1));
  queueEnd = putOnTrack(round, putOnTrack(round, afterTwo, lineFrom(cell, 2)), lineFrom(cell, 3));
}

/** A dot lies on two lines of a track at most, and then the second starts at it. */
function putOnTrack(board: usize, end: usize, point: Line): usize {
  const dots = load<u32>(board + trackOffset(point)) | (1 << point);
  store<u32>(board + trackOffset(point), dots);
  const first = (point & ~63) + firstStart(point & 31);
  const window = <usize>(rotr<u32>(dots, first) & (WINDOWS - 1));
  const starts = rotr<u32>(load<u32>(trackOffset(point), PACKED), first);
  const short = starts & load<u8>(window, ONE_SHORT);
  completed += popcnt(starts & load<u8>(window, FULL));
  store<u32>(end, (first + (ctz(short) & 7)) | (point << 16));
  return end + <usize>popcnt(short) * 2;
}
