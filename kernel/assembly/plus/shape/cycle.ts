// A cycle melts a game's shape and cools it at some size, while debts grow dearer. Its last stage takes the longest
// game that it has passed, forbids debts, and lets that grow. The next cycle begins with the result.
import { randomBelow } from "../../chance";
import { clearGame, copyGame, GAME_BYTES, Game, lengthOf } from "../../game";
import { auditShape } from "./audit";
import { changeShape, setWorths } from "./change";
import { takeShapeOf, writePlayable } from "./convert";
import { playableLines, setPrices } from "./totals";

// The stages of a cycle, and their changes. What was found before the shape had melted is forgotten.
const MELTING_STAGES: u32 = 3;
const COOLING_STAGES: u32 = 10;
const STAGE_CHANGES: u32 = 60_000;
const GROWING_CHANGES: u32 = 170_000;

/** The dots that a cycle aims to add lie in this range. Debts keep the shape somewhat smaller. */
const LEAST_SIZE: u32 = 207;
const SIZES: u32 = 10;
const SIZE_PULL: f32 = 0.09;

// In the first stage of the cooling, and in the last.
const HOT_CREDIT_WORTH: f64 = 2;
const COLD_CREDIT_WORTH: f64 = 3;
const HOT_SCARCITY_COST: f64 = 0.2;
const COLD_SCARCITY_COST: f64 = 0.8;
const HOT_DEBT_COST: f64 = 0.45;
const COLD_DEBT_COST: f64 = 1.8;

const GROWING_CREDIT_WORTH: f32 = 2.5;
const GROWING_DOT_WORTH: f32 = 1.15;
const FORBIDDING_COST: f64 = 1000;

/** A result that is shorter than this share of the game that its cycle began with is not gone on from. */
const KEEPING_SHARE: f32 = 0.86;

/** The longest game of this cycle. It may have moves left. */
export const FOUND: Game = memory.data(<i32>GAME_BYTES, 64);

const ORIGIN: Game = memory.data(<i32>GAME_BYTES, 64);

let stage: u32 = 0;
let changesLeft: u32 = 0;
let wantedDots: u32 = 0;

export function beginCycle(origin: Game): void {
  copyGame(ORIGIN, origin);
  takeShapeOf(ORIGIN);
  wantedDots = LEAST_SIZE + randomBelow(SIZES);
  beginStage(0);
}

export function beginNextCycle(): void {
  beginCycle(<f32>lengthOf(FOUND) >= KEEPING_SHARE * <f32>lengthOf(ORIGIN) ? FOUND : ORIGIN);
}

export function cycleIsOver(): bool {
  return stage === COOLING_STAGES && changesLeft === 0;
}

/** For the debug build, whose audit is too slow for whole stages. Returns the stage. */
export function cutStageShort(): u32 {
  changesLeft = min(changesLeft, 1);
  return stage;
}

/** Makes one change, and says whether `FOUND` has grown. */
export function anneal(): bool {
  if (changesLeft === 0) beginStage(stage + 1);
  changesLeft--;
  if (!changeShape()) return false;
  if (DEBUG) auditShape();
  if (playableLines() <= lengthOf(FOUND)) return false;
  writePlayable(FOUND);
  return true;
}

function beginStage(next: u32): void {
  stage = next;
  if (stage <= MELTING_STAGES) clearGame(FOUND);
  if (stage < COOLING_STAGES) {
    changesLeft = STAGE_CHANGES;
    setWorths(<f32>cooled(HOT_CREDIT_WORTH, COLD_CREDIT_WORTH), 0, SIZE_PULL, <f32>wantedDots);
    setPrices(cooled(HOT_SCARCITY_COST, COLD_SCARCITY_COST), cooled(HOT_DEBT_COST, COLD_DEBT_COST));
  } else {
    changesLeft = GROWING_CHANGES;
    takeShapeOf(FOUND);
    setWorths(GROWING_CREDIT_WORTH, GROWING_DOT_WORTH, 0, 0);
    setPrices(0, FORBIDDING_COST);
  }
}

function cooled(hot: f64, cold: f64): f64 {
  return hot * (cold / hot) ** (<f64>stage / <f64>(COOLING_STAGES - 1));
}
