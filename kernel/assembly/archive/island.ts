// An island is one job of the archive strategy: a walk from game to game by mutation. It notes how long it has stayed
// with each set of dots, and a game's rank is its length less that fatigue. So the walk tires of every peak, and of the
// games around it.
import { boardFits, Cell, cellOf, Move } from "../board";
import { randomBelow } from "../chance";
import {
  clearGame,
  GAME_BYTES,
  Game,
  keyOf,
  lengthOf,
  MAX_MOVES,
  moveAt,
  setLength,
  setMove,
  setStartDot,
  setStartDots,
  startDotAt,
  startDotsOf,
} from "../game";
import {
  BEST,
  CURRENT,
  countGame,
  countMutation,
  countOutgrown,
  gamesPlayed,
  movesPlayed,
  reserve,
  SCRATCH,
} from "../tally";
import { forgetUses } from "./exits";
import { addStartDot, freeDots, hasSpareDot, scatterStart, setFreeDots } from "./free-start";
import { mutate } from "./mutation";
import { dropRaces, isRacing, rollTolerance } from "./race";
import {
  auditSketch,
  clearSketch,
  hasDot,
  KEPT,
  keepSketch,
  movesInHand,
  NO_LINE,
  playMove,
  regrow,
  revertSketch,
} from "./sketch";
import { dropSymmetry, writeOut } from "./twins";

/** Ranks are in units of this many to the move. */
const RANK_PER_MOVE: i32 = 1 << 16;

/** The fatigue of each set of dots, by the low bits of its key. Sets that collide share one, which does little harm. */
const FATIGUES = SCRATCH;
const FATIGUE_ENTRIES: u32 = 1 << 18;

/** A card holds the fatigues of thousands of islands. */
const RACING_FATIGUE_ENTRIES: u32 = 1 << 16;

/** Quantiles of the loss of rank that a step may take: exponential, with the temperature as its mean. */
const TOLERANCE_COUNT: u32 = 256;
const TOLERANCES = memory.data(<i32>TOLERANCE_COUNT * 4, 64);

/** The game to start from, which may be empty. */
const WARM: Game = memory.data(<i32>GAME_BYTES, 64);

/** The latest game that is as long as the best and has other dots, or an empty one. */
export const PEER: Game = memory.data(<i32>GAME_BYTES, 64);

const SHOWN: Game = memory.data(<i32>GAME_BYTES, 64);

let fatiguePerMutation: i32 = 0;
let stallLimit: u64 = 0;
let lastGain: u64 = 0;

/** `temperature` and `fatigue` are in moves, and `patience` in mutations. `startDots` is 0 for a fixed start. */
export function beginIsland(temperature: f64, fatigue: f64, patience: u32, startDots: u32): void {
  for (let index: u32 = 0; index < TOLERANCE_COUNT; index++) {
    const loss = -temperature * Math.log((<f64>index + 0.5) / <f64>TOLERANCE_COUNT);
    store<i32>(<usize>index * 4, <i32>(loss * RANK_PER_MOVE), TOLERANCES);
  }
  fatiguePerMutation = <i32>(fatigue * RANK_PER_MOVE);
  stallLimit = patience;
  lastGain = 0;
  setFreeDots(startDots);
  reserve(FATIGUES + FATIGUE_ENTRIES * 4);
  memory.fill(FATIGUES, 0, FATIGUE_ENTRIES * 4);
  forgetUses();
  dropSymmetry();
  dropRaces();
  clearGame(WARM);
  clearGame(PEER);
}

/** Adds a move to the game that the island, which has been begun, starts from. */
export function addWarmMove(move: Move): void {
  setMove(WARM, lengthOf(WARM), move);
  setLength(WARM, lengthOf(WARM) + 1);
}

export function addWarmStartDot(cell: Cell): void {
  setStartDot(WARM, startDotsOf(WARM), cell);
  setStartDots(WARM, startDotsOf(WARM) + 1);
}

/** The game that the walk stands on, for drawing. */
export function gameInHand(): Game {
  writeOut(SHOWN, CURRENT);
  return SHOWN;
}

export function islandIsSpent(): bool {
  return gamesPlayed - lastGain >= stallLimit;
}

/** Searches until the moves played reach `untilMoves`, a game has `targetLength` moves, or the island is spent. */
export function runIsland(untilMoves: u64, targetLength: u32): void {
  while (movesPlayed < untilMoves && lengthOf(BEST) < targetLength && !islandIsSpent()) {
    if (lengthOf(BEST) === 0) settle();
    else step();
  }
}

/** Plays the warm game and finishes it at random. That may fail, if the game outgrows the kernel or has no move. */
function settle(): void {
  clearSketch();
  for (let index: u32 = 0; index < startDotsOf(WARM); index++) addStartDot(startDotAt(WARM, index));
  if (startDotsOf(WARM) < freeDots) scatterStart();
  for (let index: u32 = 0; index < lengthOf(WARM); index++) {
    const move = moveAt(WARM, index);
    // In a symmetric game the twin may have made it.
    if (!hasDot(cellOf(move))) playMove(move);
  }
  regrow(NO_LINE);
  if (DEBUG) auditSketch();
  if (lengthOf(CURRENT) === 0) countMutation();
  else countGame();
  if (fitsKernel()) stay();
}

function step(): void {
  const entry = entryOf(KEPT);
  store<i32>(entry, load<i32>(entry) + fatiguePerMutation);
  const isWhole = mutate();
  if (DEBUG && isWhole) auditSketch();
  if (isWhole && isWelcome() && fitsKernel()) stay();
  else revertSketch();
}

/** A game with the same dots has the same rank, so the lines drift freely into new arrangements. */
function isWelcome(): bool {
  const tolerance = isRacing ? rollTolerance() : load<i32>(<usize>randomBelow(TOLERANCE_COUNT) * 4, TOLERANCES);
  return movesInHand() > lengthOf(BEST) || (lengthOf(CURRENT) > 0 && rankOf(KEPT) - rankOf(CURRENT) <= tolerance);
}

/** A game that fills the move buffer may have been cut short. */
function fitsKernel(): bool {
  if (movesInHand() < MAX_MOVES && boardFits()) return true;
  countOutgrown();
  return false;
}

function stay(): void {
  keepSketch();
  if (hasSpareDot()) return;
  if (movesInHand() > lengthOf(BEST)) {
    writeOut(BEST, CURRENT);
    lastGain = gamesPlayed;
    clearGame(PEER);
  } else if (movesInHand() === lengthOf(BEST) && keyOf(CURRENT) !== keyOf(BEST)) {
    writeOut(PEER, CURRENT);
  }
}

function entryOf(game: Game): usize {
  return FATIGUES + <usize>(<u32>keyOf(game) & ((isRacing ? RACING_FATIGUE_ENTRIES : FATIGUE_ENTRIES) - 1)) * 4;
}

/** A spare dot is worth a move. */
function rankOf(game: Game): i32 {
  return <i32>(lengthOf(game) - startDotsOf(game)) * RANK_PER_MOVE - load<i32>(entryOf(game));
}
