// A policy gives each line a weight, and a playout picks among the legal lines in proportion to these. The paper keeps
// their logarithms; keeping the weights themselves leaves no exponential to take in a playout.
// All arithmetic is the four operations of IEEE 754, which give the same bits on every machine.
import { Line, lineOf, TRACKS } from "../board";
import { Game, lengthOf, moveAt } from "../game";
import { Layer, LEGAL_AT, layerAfter, lineAt, movesIn } from "./layers";

/** The address of a policy: a 32-bit float for each line whose carry bit is clear. */
export type Policy = usize;

export const POLICY_BYTES: usize = TRACKS * 64 * 4;

/** A limit: weights are cut to this range, so that no sum or quotient of them overflows. */
const MIN_WEIGHT: f32 = 1e-30;
const MAX_WEIGHT: f32 = 1e30;

export function makeUniform(policy: Policy): void {
  for (let at: usize = 0; at < POLICY_BYTES; at += 16) v128.store(policy + at, f32x4.splat(1));
}

export function weightOf(policy: Policy, line: Line): f32 {
  return load<f32>(policy + <usize>line * 4);
}

/**
 * Each move of the game is one step of gradient ascent, at the paper's rate of 1: the logarithm of its weight rises by
 * 1, and that of each line which was legal before its layer falls by that line's probability.
 */
export function adapt(policy: Policy, game: Game, firstLayer: Layer): void {
  let moves: u32 = 0;
  for (let layer = firstLayer; movesIn(layer) > 0; layer = layerAfter(layer)) {
    lower(policy, layer + LEGAL_AT, layerAfter(layer), movesIn(layer));
    moves += movesIn(layer);
  }
  if (DEBUG) assert(moves === lengthOf(game), "the layers hold every move of the game");
  for (let index: u32 = 0; index < moves; index++) {
    const line = lineOf(moveAt(game, index));
    if (weightOf(policy, line) < MAX_WEIGHT) setWeight(policy, line, weightOf(policy, line) * Mathf.E);
  }
}

function lower(policy: Policy, legal: usize, legalEnd: usize, moves: u32): void {
  let total: f32 = 0;
  for (let at = legal; at < legalEnd; at += 2) total += weightOf(policy, lineAt(at));
  const lossPerWeight = <f32>moves / total;
  for (let at = legal; at < legalEnd; at += 2) {
    const weight = weightOf(policy, lineAt(at));
    const lowered = weight / exp(weight * lossPerWeight);
    setWeight(policy, lineAt(at), lowered < MIN_WEIGHT ? MIN_WEIGHT : lowered);
  }
}

function setWeight(policy: Policy, line: Line, weight: f32): void {
  store<f32>(policy + <usize>line * 4, weight);
}

/** The 16th power of a Taylor polynomial. It is right to five digits up to 1, where most arguments lie, and to two at 5. */
function exp(x: f32): f32 {
  const y: f32 = x * 0.0625;
  const root: f32 = ((y * <f32>(1.0 / 6) + 0.5) * y + 1) * y + 1;
  const square = root * root;
  const fourth = square * square;
  const eighth = fourth * fourth;
  return eighth * eighth;
}
