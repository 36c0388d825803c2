// A policy gives each line a weight, and a playout picks among the legal lines in proportion to these. The paper keeps
// their logarithms; keeping the weights themselves leaves no exponential to take in a playout.
// All arithmetic is the four operations of IEEE 754, which give the same bits on every machine.
import { Line, TRACKS } from "../board";
import { MAX_MOVES } from "../game";
import {
  GROUP_BYTES,
  GROUPS_AT,
  groupsEndOf,
  LINES_AT,
  lineInGroup,
  linesEndOf,
  NO_LINE,
  playedAt,
  Rollout,
  stepOfGroup,
  stepsOf,
} from "./rollout";

/** The address of a policy: a 32-bit float for each line whose carry bit is clear. */
export type Policy = usize;

export const POLICY_BYTES: usize = TRACKS * 64 * 4;

/** A limit: weights are cut to this range, so that no sum or quotient of them overflows. */
const MIN_WEIGHT: f32 = 1e-30;
const MAX_WEIGHT: f32 = 1e30;

/** For each step of a rollout, the total weight of its legal lines, and then the inverse of that. */
const TOTALS = memory.data(<i32>MAX_MOVES * 4, 64);

/** For each line, the sum of those inverses over the steps at which it was legal. Zero between adaptations. */
const INVERSE_SUMS = memory.data(<i32>POLICY_BYTES, 64);

export function makeUniform(policy: Policy): void {
  for (let at: usize = 0; at < POLICY_BYTES; at += 16) v128.store(policy + at, f32x4.splat(1));
  store<f32>(policy + <usize>NO_LINE * 4, 0);
}

export function weightOf(policy: Policy, line: Line): f32 {
  return load<f32>(policy + <usize>line * 4);
}

/**
 * One step of gradient ascent on the logarithm of the rollout's probability, at the paper's rate of 1. The logarithm of
 * a line's weight rises by 1 if it was played, and falls by the probability that it had at each step.
 */
export function adapt(policy: Policy, rollout: Rollout): void {
  sumInverses(policy, rollout);
  if (DEBUG) auditProbabilities(policy, rollout);
  const linesEnd = linesEndOf(rollout);
  for (let at = rollout + LINES_AT; at < linesEnd; at += 2) {
    const offset = <usize>load<u16>(at) * 4;
    const weight = load<f32>(policy + offset);
    const lowered = weight / exp(weight * load<f32>(offset, INVERSE_SUMS));
    store<f32>(policy + offset, lowered < MIN_WEIGHT ? MIN_WEIGHT : lowered);
    store<f32>(offset, 0, INVERSE_SUMS);
  }
  for (let step: u32 = 0, steps = stepsOf(rollout); step < steps; step++) {
    const at = policy + <usize>playedAt(rollout, step) * 4;
    if (load<f32>(at) < MAX_WEIGHT) store<f32>(at, load<f32>(at) * Mathf.E);
  }
}

function sumInverses(policy: Policy, rollout: Rollout): void {
  const totalsEnd = <usize>stepsOf(rollout) * 4;
  const groupsEnd = groupsEndOf(rollout);
  for (let at: usize = 0; at < totalsEnd; at += 16) v128.store(at, f32x4.splat(0), TOTALS);
  for (let group = rollout + GROUPS_AT; group < groupsEnd; group += GROUP_BYTES) {
    const firstTwo = weightOf(policy, lineInGroup(group, 0)) + weightOf(policy, lineInGroup(group, 1));
    const lastTwo = weightOf(policy, lineInGroup(group, 2)) + weightOf(policy, lineInGroup(group, 3));
    const step = <usize>stepOfGroup(group) * 4;
    store<f32>(step, load<f32>(step, TOTALS) + (firstTwo + lastTwo), TOTALS);
  }
  for (let at: usize = 0; at < totalsEnd; at += 16) {
    v128.store(at, f32x4.div(f32x4.splat(1), v128.load(at, TOTALS)), TOTALS);
  }
  for (let group = rollout + GROUPS_AT; group < groupsEnd; group += GROUP_BYTES) {
    const inverse = load<f32>(<usize>stepOfGroup(group) * 4, TOTALS);
    addInverse(lineInGroup(group, 0), inverse);
    addInverse(lineInGroup(group, 1), inverse);
    addInverse(lineInGroup(group, 2), inverse);
    addInverse(lineInGroup(group, 3), inverse);
  }
}

function addInverse(line: Line, inverse: f32): void {
  store<f32>(<usize>line * 4, load<f32>(<usize>line * 4, INVERSE_SUMS) + inverse, INVERSE_SUMS);
}

function auditProbabilities(policy: Policy, rollout: Rollout): void {
  let sum: f64 = 0;
  for (let at = rollout + LINES_AT; at < linesEndOf(rollout); at += 2) {
    sum += weightOf(policy, load<u16>(at)) * load<f32>(<usize>load<u16>(at) * 4, INVERSE_SUMS);
  }
  assert(abs(sum - <f64>stepsOf(rollout)) < 0.01, "the probabilities of each step add up to 1");
}

/** The 16th power of a Taylor polynomial. Up to 1, where nearly all arguments lie, it is right to five digits. */
function exp(x: f32): f32 {
  const y: f32 = x * 0.0625;
  const root: f32 = ((y * <f32>(1.0 / 6) + 0.5) * y + 1) * y + 1;
  const square = root * root;
  const fourth = square * square;
  const eighth = fourth * fourth;
  return eighth * eighth;
}
