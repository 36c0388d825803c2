// A rollout is a game together with the choices that it had, so that a policy can be adapted to it without a replay.
import { LINE_CARRY, LINES, Line } from "../board";
import { MAX_MOVES } from "../game";
import { LIST_BYTES } from "../lines";

/** The address of a rollout. */
export type Rollout = usize;

const STEPS_AT: usize = 0;
const LINES_END_AT: usize = 4;
const GROUPS_END_AT: usize = 8;
const PLAYED_AT: usize = 16;

/** A list of every line that was ever legal. */
export const LINES_AT: usize = PLAYED_AT + MAX_MOVES * 2;

/**
 * The lines that were legal at each step, in groups: four lines of 16 bits, and then the step. No game comes near
 * filling this list, and pages cost nothing until they are written.
 */
export const GROUPS_AT: usize = (LINES_AT + LIST_BYTES + 15) & ~15;
export const GROUP_BYTES: usize = 16;
export const GROUP_STEP_AT: usize = 8;

/** Fills up the last group of a step. No line is written so, and every policy gives it the weight 0. */
export const NO_LINE: Line = LINE_CARRY;

export const ROLLOUT_BYTES: usize = GROUPS_AT + <usize>((MAX_MOVES * LINES) / 4) * GROUP_BYTES;

export function lineInGroup(group: usize, index: usize): Line {
  return load<u16>(group + index * 2);
}

export function stepOfGroup(group: usize): u32 {
  return load<u32>(group, GROUP_STEP_AT);
}

export function setPlayed(rollout: Rollout, step: u32, line: Line): void {
  store<u16>(rollout + <usize>step * 2, line, PLAYED_AT);
}

export function playedAt(rollout: Rollout, step: u32): Line {
  return load<u16>(rollout + <usize>step * 2, PLAYED_AT);
}

export function closeRollout(rollout: Rollout, steps: u32, linesEnd: usize, groupsEnd: usize): void {
  store<u32>(rollout, steps, STEPS_AT);
  store<usize>(rollout, linesEnd, LINES_END_AT);
  store<usize>(rollout, groupsEnd, GROUPS_END_AT);
}

/** An empty rollout loses to every game, and adapting to it changes nothing. */
export function clearRollout(rollout: Rollout): void {
  closeRollout(rollout, 0, rollout + LINES_AT, rollout + GROUPS_AT);
}

export function stepsOf(rollout: Rollout): u32 {
  return load<u32>(rollout, STEPS_AT);
}

export function linesEndOf(rollout: Rollout): usize {
  return load<usize>(rollout, LINES_END_AT);
}

export function groupsEndOf(rollout: Rollout): usize {
  return load<usize>(rollout, GROUPS_END_AT);
}
