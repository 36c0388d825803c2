// Nested rollout policy adaptation (Rosin, 2011). A search of level 0 is a playout. One of a higher level runs so many
// searches of the level below, each from a copy of its policy, and after each adapts its policy to its best game.
// The recursion is kept in a frame for each level, so that the search can pause after any playout.
import { clearGame, copyGame, GAME_BYTES, Game, keyOf, lengthOf } from "../game";
import { findOpenings } from "../lines";
import { admitCurrent, BEST, CURRENT, countGame, keepIfBest, movesPlayed, reserve, SCRATCH } from "../tally";
import { LAYERS_BYTES, Layer, writeLayers } from "./layers";
import { playOut } from "./playout";
import { adapt, makeUniform, POLICY_BYTES, Policy } from "./policy";

// A frame has the level's policy, the iterations that it has made, and its best game with that game's layers.
// The best game of level 0 is the latest playout.
const ITERATIONS_AT: usize = POLICY_BYTES;
const BEST_AT: usize = ITERATIONS_AT + 16;
const LAYERS_AT: usize = BEST_AT + GAME_BYTES;
const FRAME_BYTES: usize = LAYERS_AT + LAYERS_BYTES;

let topLevel: u32 = 0;
let iterations: u32 = 0;
let searchesLeft: u32 = 0;

/** All arguments are at least 1. */
export function beginNrpa(level: u32, iterationsPerLevel: u32, searches: u32): void {
  topLevel = level;
  iterations = iterationsPerLevel;
  searchesLeft = searches;
  reserve(frameOf(topLevel + 1));
  findOpenings();
  beginSearch();
}

export function nrpaIsOver(): bool {
  return searchesLeft === 0;
}

/** Searches until the moves played reach `untilMoves`, a game has `targetLength` moves, or all searches are over. */
export function runNrpa(untilMoves: u64, targetLength: u32): void {
  while (movesPlayed < untilMoves && lengthOf(BEST) < targetLength && !nrpaIsOver()) {
    playOut(policyOf(1));
    countGame();
    // An outgrown playout counts as the empty game, which loses to any other and teaches nothing.
    clearGame(bestOf(0));
    if (admitCurrent()) {
      keepIfBest();
      copyGame(bestOf(0), CURRENT);
    }

    let level: u32 = 1;
    while (level <= topLevel && takeResult(level)) level++;
    if (level > topLevel) {
      searchesLeft--;
      beginSearch();
    } else {
      adapt(policyOf(level), bestOf(level), layersOf(level));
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
  // A policy that has learned its game mostly plays that again, in another order.
  if (lengthOf(result) >= lengthOf(bestOf(level)) && keyOf(result) !== keyOf(bestOf(level))) {
    copyGame(bestOf(level), result);
    writeLayers(layersOf(level), result);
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
  clearGame(bestOf(level));
  writeLayers(layersOf(level), bestOf(level));
  store<u32>(frameOf(level), 0, ITERATIONS_AT);
}

function frameOf(level: u32): usize {
  return SCRATCH + <usize>level * FRAME_BYTES;
}

function policyOf(level: u32): Policy {
  return frameOf(level);
}

function bestOf(level: u32): Game {
  return frameOf(level) + BEST_AT;
}

function layersOf(level: u32): Layer {
  return frameOf(level) + LAYERS_AT;
}

function iterationsOf(level: u32): u32 {
  return load<u32>(frameOf(level), ITERATIONS_AT);
}
