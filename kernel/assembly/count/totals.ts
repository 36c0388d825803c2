// What a job has counted. The loader multiplies it out, in numbers of any size.
import { MAX_MOVES } from "../game";
import { independentMoves, independentPairs, MAX_INDEPENDENT } from "./independent";

/** The last three moves are counted whether they are wanted or not. */
const LEVELS: u32 = MAX_MOVES + 4;

export const INDEPENDENT_COUNTS: u32 = MAX_INDEPENDENT + 1;
export const PAIR_COUNTS: u32 = INDEPENDENT_COUNTS / 2;
const LEVEL_BYTES: usize = INDEPENDENT_COUNTS * PAIR_COUNTS * 8;

/** The positions with no symmetry: a 64-bit number for each level, number of independent moves and of pairs. */
export let asymmetric: usize = 0;
export const ASYMMETRIC_BYTES: usize = <usize>LEVELS * LEVEL_BYTES;

/** For each level, the symmetric positions: one for each class, and all of them. */
const SYMMETRIC = memory.data(<i32>LEVELS * 16, 64);

export function clearTotals(at: usize, depth: u32): void {
  asymmetric = at;
  memory.fill(asymmetric, 0, <usize>(depth + 4) * LEVEL_BYTES);
  memory.fill(SYMMETRIC, 0, LEVELS * 16);
}

/** Counts positions with every set of the present independent moves. */
export function addWithIndependent(level: u32, positions: u64): void {
  const at = asymmetric + <usize>level * LEVEL_BYTES + <usize>(independentMoves * PAIR_COUNTS + independentPairs) * 8;
  store<u64>(at, load<u64>(at) + positions);
}

export function addPlain(level: u32, positions: u64): void {
  const at = asymmetric + <usize>level * LEVEL_BYTES;
  store<u64>(at, load<u64>(at) + positions);
}

export function addSymmetric(level: u32, images: u32): void {
  store<u64>(<usize>level * 16, symmetricClasses(level) + 1, SYMMETRIC);
  store<u64>(<usize>level * 16 + 8, symmetricPositions(level) + images, SYMMETRIC);
}

export function symmetricClasses(level: u32): u64 {
  return load<u64>(<usize>level * 16, SYMMETRIC);
}

export function symmetricPositions(level: u32): u64 {
  return load<u64>(<usize>level * 16 + 8, SYMMETRIC);
}
