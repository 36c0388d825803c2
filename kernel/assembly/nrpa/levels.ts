// Nested rollout policy adaptation (Rosin, 2011). A search of level 0 is a playout. One of a higher level runs so many
// searches of the level below, each from a copy of its policy, and after each adapts its policy to its best game.
// The recursion is kept in a frame for each level, so that the search can pause after any playout.
import { lengthOf } from "../game";
import { admitCurrent, BEST, countGame, keepIfBest, movesPlayed, reserve, SCRATCH } from "../tally";
import { beginPlayouts, playOut } from "./playout";
import { adapt, makeUniform, POLICY_BYTES, Policy } from "./policy";
import { clearRollout, ROLLOUT_BYTES, Rollout, stepsOf } from "./rollout";

// A frame has the level's policy, the address of its best rollout, and the iterations that it has made. Levels trade
// rollouts, and never copy one. That of level 0 is the latest playout.
const BEST_AT: usize = POLICY_BYTES;
const ITERATIONS_AT: usize = BEST_AT + 4;
const FRAME_BYTES: usize = POLICY_BYTES + 64;

let topLevel: u32 = 0;
let iterations: u32 = 0;
let searchesLeft: u32 = 0;

/** All arguments are at least 1. */
export function beginNrpa(level: u32, iterationsPerLevel: u32, searches: u32): void {
  topLevel = level;
  iterations = iterationsPerLevel;
  searchesLeft = searches;
  const rollouts = frameOf(topLevel + 1);
  reserve(rollouts + <usize>(topLevel + 1) * ROLLOUT_BYTES);
  for (let each: u32 = 0; each <= topLevel; each++) setBest(each, rollouts + <usize>each * ROLLOUT_BYTES);
  beginPlayouts();
  beginSearch();
}

export function nrpaIsOver(): bool {
  return searchesLeft === 0;
}

/** Searches until the moves played reach `untilMoves`, a game has `targetLength` moves, or all searches are over. */
export function runNrpa(untilMoves: u64, targetLength: u32): void {
  while (movesPlayed < untilMoves && lengthOf(BEST) < targetLength && !nrpaIsOver()) {
    playOut(policyOf(1), bestOf(0));
    countGame();
    if (admitCurrent()) keepIfBest();
    else clearRollout(bestOf(0));

    let level: u32 = 1;
    while (level <= topLevel && takeResult(level)) level++;
    if (level > topLevel) {
      searchesLeft--;
      beginSearch();
    } else {
      adapt(policyOf(level), bestOf(level));
      beginBelow(level);
    }
  }
}

function beginSearch(): void {
  makeUniform(policyOf(topLevel));
  beginLevel(topLevel);
  beginBelow(topLevel);
}

/** Takes the result of the level below, which wins a tie. Says whether that was this level's last iteration. */
function takeResult(level: u32): bool {
  const result = bestOf(level - 1);
  if (stepsOf(result) >= stepsOf(bestOf(level))) {
    setBest(level - 1, bestOf(level));
    setBest(level, result);
  }
  store<u32>(frameOf(level), iterationsOf(level) + 1, ITERATIONS_AT);
  return iterationsOf(level) === iterations;
}

/** Begins a search at each lower level, with this level's policy. */
function beginBelow(level: u32): void {
  for (let lower = level - 1; lower > 0; lower--) {
    memory.copy(policyOf(lower), policyOf(level), POLICY_BYTES);
    beginLevel(lower);
  }
}

function beginLevel(level: u32): void {
  clearRollout(bestOf(level));
  store<u32>(frameOf(level), 0, ITERATIONS_AT);
}

function frameOf(level: u32): usize {
  return SCRATCH + <usize>level * FRAME_BYTES;
}

function policyOf(level: u32): Policy {
  return frameOf(level);
}

function bestOf(level: u32): Rollout {
  return load<Rollout>(frameOf(level), BEST_AT);
}

function setBest(level: u32, rollout: Rollout): void {
  store<Rollout>(frameOf(level), rollout, BEST_AT);
}

function iterationsOf(level: u32): u32 {
  return load<u32>(frameOf(level), ITERATIONS_AT);
}
