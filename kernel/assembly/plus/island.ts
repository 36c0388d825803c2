// An island in 5T+ anneals shapes, or takes the archive strategy's walk over sequences. Credit that is left at the end
// counts towards a sequence's rank, so the walk can save up for a line that costs more than it brings at once.
import { boardFits, Line } from "../board";
import { clearGame, GAME_BYTES, Game, keyOf, lengthOf, moveAt, setKey } from "../game";
import { BEST, CURRENT, countMoves, countMutation, countOutgrown, gamesPlayed, movesPlayed } from "../tally";
import { auditKept } from "./audit";
import { clearIntended, INTENDED } from "./intended";
import { mutate } from "./mutation";
import { clearPlan, dropWaiting, force, isFull, spendCredit } from "./replay";
import {
  appendLine,
  candidateKey,
  clearSequence,
  credit,
  keepCandidate,
  keptCredit,
  keptKey,
  keptLength,
  keptLine,
  length,
  rewind,
  sharedLength,
} from "./sequence";
import { anneal, beginCycle, beginNextCycle, cycleIsOver, FOUND } from "./shape/cycle";
import { drawTolerance, setTemperature } from "./tolerance";
import { has } from "./tracks";
import { forgetHalfTurn, isSymmetric, twinOfLine } from "./twins";

/** What a credit is worth, in moves. */
const CREDIT_RANK: f32 = 1.8;

/** The fatigue of each set of dots, by the low bits of its key. Sets that collide share one, which does little harm. */
const FATIGUE_ENTRIES: u32 = 1 << 16;
const FATIGUES = memory.data(<i32>FATIGUE_ENTRIES * 4, 64);

/** A change of a shape is so small a step that annealing has this many times the patience. */
const ANNEALING_PATIENCE: u64 = 40;

/** The game to start from, which may be empty. Like every game here, it has lines and no dots. */
const WARM: Game = memory.data(<i32>GAME_BYTES, 64);

/** The latest game that is as long as the best and has other dots, or an empty one. */
export const PEER: Game = memory.data(<i32>GAME_BYTES, 64);

let fatiguePerMutation: f32 = 0;
let stallLimit: u64 = 0;
let lastGain: u64 = 0;
let anneals: bool = false;

/** `temperature` and `fatigue` are in moves, and `patience` in mutations. */
export function beginIsland(temperature: f64, fatigue: f64, patience: u32): void {
  setTemperature(temperature);
  anneals = false;
  fatiguePerMutation = <f32>fatigue;
  stallLimit = patience;
  lastGain = 0;
  memory.fill(FATIGUES, 0, FATIGUE_ENTRIES * 4);
  forgetHalfTurn();
  clearSequence();
  clearGame(WARM);
  clearGame(PEER);
}

/** Adds a line to the game that the island, which has been begun, starts from. */
export function addWarmLine(line: Line): void {
  appendLine(WARM, line);
}

/** The island, which has been begun, is to anneal shapes in place of walking. Its base must be the bare cross. */
export function chooseAnnealing(): void {
  anneals = true;
  stallLimit *= ANNEALING_PATIENCE;
}

export function islandIsSpent(): bool {
  return gamesPlayed - lastGain >= stallLimit;
}

/** Searches until the moves played reach `untilMoves`, a game has `targetLength` moves, or the island is spent. */
export function runIsland(untilMoves: u64, targetLength: u32): void {
  while (movesPlayed < untilMoves && lengthOf(BEST) < targetLength && !islandIsSpent()) {
    countMutation();
    if (keptLength === 0) begin();
    else if (anneals) reshape();
    else step();
  }
}

export function gameInHand(): Game {
  writeKept(CURRENT);
  return CURRENT;
}

function begin(): void {
  settle(WARM);
  if (anneals) beginCycle(WARM);
}

function reshape(): void {
  const leads = anneal() && lengthOf(FOUND) > lengthOf(BEST);
  if (leads || cycleIsOver()) settle(FOUND);
  if (cycleIsOver()) beginNextCycle();
}

/** Plays a game and finishes it. That may fail, if the game outgrows the kernel or has no move. */
function settle(game: Game): void {
  clearSequence();
  clearIntended();
  clearPlan();
  rewind(0);
  for (let index: u32 = 0; index < lengthOf(game) && !isFull(); index++) {
    if (!has(INTENDED, moveAt(game, index))) force(moveAt(game, index));
  }
  spendCredit();
  if (length > 0) accept(true);
  countMoves(movesOf(length));
}

function step(): void {
  const entry = entryOf(keptKey);
  store<f32>(entry, load<f32>(entry) + fatiguePerMutation);
  if (mutate() && length > 0) judge();
  countMoves(movesOf(length - sharedLength));
}

function judge(): void {
  // Only a finished game can count as the best, and each credit will bring a move.
  const mayLead = movesOf(length + credit) > lengthOf(BEST);
  if (mayLead) spendCredit();
  if (movesOf(length) > lengthOf(BEST) || isAccepted()) accept(mayLead || credit === 0);
}

function isAccepted(): bool {
  const tolerance = drawTolerance();
  return rankOf(keptLength, keptCredit, keptKey) - rankOf(length, credit, candidateKey()) <= tolerance;
}

function accept(isFinished: bool): void {
  if (isFull() || !boardFits()) {
    countOutgrown();
    return;
  }
  dropWaiting();
  keepCandidate();
  if (DEBUG) auditKept(isFinished);
  if (!isFinished || movesOf(length) < lengthOf(BEST)) return;
  if (movesOf(length) > lengthOf(BEST)) {
    writeKept(BEST);
    lastGain = gamesPlayed;
    clearGame(PEER);
  } else if (keptKey !== keyOf(BEST)) {
    writeKept(PEER);
  }
}

function entryOf(key: u64): usize {
  return FATIGUES + <usize>(<u32>key & (FATIGUE_ENTRIES - 1)) * 4;
}

function rankOf(steps: u32, creditLeft: u32, key: u64): f32 {
  return <f32>steps + CREDIT_RANK * <f32>creditLeft - load<f32>(entryOf(key));
}

function movesOf(steps: u32): u32 {
  return steps << u32(isSymmetric);
}

function writeKept(game: Game): void {
  clearGame(game);
  setKey(game, keptKey);
  for (let index: u32 = 0; index < keptLength; index++) {
    appendLine(game, keptLine(index));
    if (isSymmetric) appendLine(game, twinOfLine(keptLine(index)));
  }
}
