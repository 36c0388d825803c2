// A cycle grows a shape from random dots and cools it near a size, while debts grow dearer. It then repays what is
// left, and works on the longest legal shape that it has passed. The figures were tuned for 36 dots.
import { copyTracks, TRACK_SET_BYTES, TRACKS, toggleDotIn } from "../board";
import { randomBelow } from "../chance";
import { lengthOf } from "../game";
import { PACKED, SHAPE } from "../plus/shape/packing";
import { setTemperature } from "../plus/tolerance";
import { has, lineFrom } from "../plus/tracks";
import { admitCurrent, BEST, countMoves, gamesPlayed, keepIfBest, movesPlayed } from "../tally";
import { auditShape } from "./audit";
import { allowedDots, changeShape, setAim, setDots, setPrices, shapeDebt, shapeDots, shapeLength } from "./change";
import { writeGame } from "./convert";
import { clearList, copyList, LIST_BYTES, packedLines, packTrack, SURPLUS } from "./peel";

// The stages of a cycle, each of several rounds.
const GROWING = 0;
const MELTING = 1;
const COOLING = 2;
const REPAYING = 3;
const EXTENDING = 4;
const HOVERING = 5;
const OVER = 6;

const COOLING_ROUNDS = 10;
const HOT_DEBT_PRICE: f32 = 4.5;
const COLD_DEBT_PRICE: f32 = 7.5;
const EARLY_SHARE: f32 = 0.444;
const SIZE_PULL: f32 = 0.2;

/** The first dots lie in a square of this side. */
const BOX: u32 = 7;

/** A frozen shape has few trials, and must not hold up its round. */
const DRAWS_A_TRIAL: u64 = 200;

/** The longest legal shape of this cycle. */
const LONGEST_SHAPE = memory.data(<i32>TRACK_SET_BYTES, 64);
const LONGEST_PACKED = memory.data(<i32>TRACK_SET_BYTES, 64);
const LONGEST_SURPLUS = memory.data(<i32>LIST_BYTES, 64);
let longestDots = 0;
let longest = 0;

let size: f32 = 0;
let trials: u32 = 0;
let cyclesLeft: u32 = 0;

/** This cycle's own size, a little off that of the job. */
let coldSize: f32 = 0;
let stage = 0;
let round = 0;
let roundEnd: u64 = 0;
let drawsLeft: u64 = 0;

/** The size is in moves, and the trials are those of one round of the cooling. */
export function beginAnnealing(startDots: i32, wantedSize: f32, roundTrials: u32, cycles: u32): void {
  setDots(startDots, 0);
  setTemperature(1);
  size = wantedSize;
  trials = roundTrials;
  cyclesLeft = cycles;
  beginCycle();
}

export function annealingIsOver(): bool {
  return cyclesLeft === 0;
}

/** Anneals until the moves reach `untilMoves`, a game has `targetLength` moves, or all cycles are over. A draw is a move. */
export function runAnnealing(untilMoves: u64, targetLength: u32): void {
  while (movesPlayed < untilMoves && lengthOf(BEST) < targetLength && !annealingIsOver()) {
    countMoves(1);
    if (changeShape()) noteChange();
    if (--drawsLeft === 0 || gamesPlayed >= roundEnd) nextRound();
  }
}

function noteChange(): void {
  if (DEBUG) auditShape();
  if (shapeLength() <= longest || shapeDebt() > 0) return;
  saveLongest();
  if (stage === HOVERING) round = -1;
  writeGame();
  if (admitCurrent()) keepIfBest();
}

function beginCycle(): void {
  memory.fill(SHAPE, 0, TRACK_SET_BYTES);
  for (let track: u32 = 0; track < TRACKS; track++) packTrack(track, 0);
  clearList(SURPLUS);
  for (let dots = 0; dots < allowedDots; ) {
    const cell = randomBelow(BOX) + 32 * randomBelow(BOX);
    if (has(SHAPE, lineFrom(cell, 0))) continue;
    toggleDotIn(SHAPE, cell, 1);
    dots++;
  }
  setDots(allowedDots, allowedDots);
  saveLongest();
  coldSize = size - 4 + <f32>randomBelow(10);
  stage = GROWING;
  round = 0;
  beginRound();
}

function nextRound(): void {
  for (round++; stage < OVER && !stageGoesOn(); round = 0) stage++;
  if (stage < OVER) beginRound();
  else if (--cyclesLeft > 0) beginCycle();
}

function stageGoesOn(): bool {
  if (stage === GROWING) return round < 30 && <f32>packedLines < 0.8 * size;
  if (stage === MELTING) return round < 1;
  if (stage === COOLING) return round < COOLING_ROUNDS;
  if (stage === REPAYING) return round < 40 && shapeDebt() > 0;
  if (stage === EXTENDING) return round < 20;
  // Only a shape near the size is worth hovering over, and each gain begins the count again.
  return round < 16 && <f32>longest >= size - 3;
}

function beginRound(): void {
  const hotSize: f32 = 0.9 * size;
  if (stage === GROWING) {
    // A spare dot is worth nothing yet, or the first dots would evaporate.
    setPrices(1, 1.2, 0.4, 0);
    setAim(SIZE_PULL, hotSize, 0);
    allow(200);
  } else if (stage === MELTING) {
    setPrices(2.8, 1.2, -1.4, 2.8);
    allow(trials / 5);
  } else if (stage === COOLING) {
    const cooled = <f64>round / <f64>(COOLING_ROUNDS - 1);
    const price = <f32>(HOT_DEBT_PRICE * (COLD_DEBT_PRICE / HOT_DEBT_PRICE) ** cooled);
    setPrices(price, EARLY_SHARE * price, 0.1 * price, price);
    setAim(SIZE_PULL, hotSize + (coldSize - hotSize) * min<f32>(1, <f32>round / 7), 0);
    allow(trials);
  } else if (stage === REPAYING) {
    setAim(SIZE_PULL, coldSize - 2 * <f32>(round + 1), 0);
    allow(trials / 10);
  } else if (stage === EXTENDING) {
    if (round === 0 || shapeDebt() > 0) restoreLongest();
    setPrices(COLD_DEBT_PRICE, EARLY_SHARE * COLD_DEBT_PRICE, 0, 1.5);
    setAim(0, 0, 1.6);
    allow(trials / 10);
  } else {
    restoreLongest();
    setPrices(5.8, 2, 0, 5.8);
    setAim(0.25, <f32>(longest + 1), 0);
    allow(trials);
  }
}

function allow(roundTrials: u32): void {
  roundEnd = gamesPlayed + roundTrials;
  drawsLeft = DRAWS_A_TRIAL * roundTrials;
}

function saveLongest(): void {
  copyTracks(LONGEST_SHAPE, SHAPE);
  copyTracks(LONGEST_PACKED, PACKED);
  copyList(LONGEST_SURPLUS, SURPLUS);
  longestDots = shapeDots;
  longest = shapeLength();
}

function restoreLongest(): void {
  copyTracks(SHAPE, LONGEST_SHAPE);
  for (let track: u32 = 0; track < TRACKS; track++) packTrack(track, load<u32>(<usize>track * 4, LONGEST_PACKED));
  copyList(SURPLUS, LONGEST_SURPLUS);
  setDots(allowedDots, longestDots);
}
