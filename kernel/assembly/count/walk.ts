// Where a job stands in the tree. A search that has to pause unwinds, and later finds its way back by the path alone;
// so does the job that takes over what another has left. A node's *height* is the number of steps from the root.
import { sift } from "../sieve";
import { countMoves, movesPlayed } from "../tally";

/** A step plays a move or rules one out. Only a crowd of starting dots could come near this. */
export const MAX_HEIGHT: u32 = 2048;

/** For each height, the child that is being searched, and whether the node may have a later one. */
const CHILD = memory.data(<i32>MAX_HEIGHT * 2, 64);
const HAS_LATER = memory.data(<i32>MAX_HEIGHT, 64);

/** The steps to the next node to visit, during the way back to it and after a pause. Otherwise 0. */
export let pathLength: u32 = 0;

/** The job keeps below the node at this height of its path. */
let floor: u32 = 0;

let untilNodes: u64 = 0;
export let isPaused = false;

/** In a survey, the nodes that the present one stands for. In a count, 0. */
export let weight: f64 = 0;

export function beginWalk(height: u32): void {
  floor = height;
  pathLength = 0;
}

export function addStep(child: u32): void {
  store<u16>(<usize>pathLength * 2, child, CHILD);
  pathLength++;
}

export function childAt(height: u32): u32 {
  return load<u16>(<usize>height * 2, CHILD);
}

export function hasLaterAt(height: u32): bool {
  return load<bool>(<usize>height, HAS_LATER);
}

export function resumeWalk(nodes: u64): void {
  untilNodes = nodes;
  isPaused = false;
}

export function setWeight(nodes: f64): void {
  weight = nodes;
}

/** Whether the node at this height is only being passed through, and so has been counted before. */
export function isOnTheWay(height: u32): bool {
  return height < pathLength;
}

/**
 * Whether to visit this child of a node, `level` moves from the root. After it, or in its place, ask `leaves`.
 * In a survey it changes the weight, which the caller puts back.
 */
export function enters(height: u32, child: u32, laterMoves: u32, level: u32): bool {
  if (DEBUG) assert(height < MAX_HEIGHT, "the path has room for a step");
  if (isOnTheWay(height) && child < childAt(height)) return false;
  store<u16>(<usize>height * 2, child, CHILD);
  store<bool>(<usize>height, laterMoves > 0, HAS_LATER);
  if (isOnTheWay(height + 1)) return true;
  pathLength = 0;
  if (movesPlayed >= untilNodes) {
    pathLength = height + 1;
    isPaused = true;
    return false;
  }
  if (weight > 0) {
    weight = sift(level, laterMoves, weight);
    if (weight === 0) return false;
  }
  countMoves(1);
  return true;
}

/** Whether a node is to look at no further child. */
export function leaves(height: u32): bool {
  return isPaused || (height < floor && !isOnTheWay(height));
}
