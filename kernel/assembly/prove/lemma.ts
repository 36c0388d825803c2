// A lemma says: from any position in which its facts hold, and whose moves to try are those of its node, no game goes
// on for more moves than its bound. docs/proofs.md has the argument.
import { clearSet, FACT_SET_BYTES, FactSet, factCount, setBytes, uniteSets } from "./facts";

/** The address of a lemma. */
export type Lemma = usize;

const BOUND_AT: usize = 0;
const AGE_AT: usize = 2;
const SET_BYTES_AT: usize = 4;
const SIZE_AT: usize = 8;

/** Bytes 6, 7 and 12 to 15 are left to whoever keeps the lemma. */
export const FACTS_AT: usize = 16;
export const LEMMA_BYTES: usize = FACTS_AT + FACT_SET_BYTES;

const LARGEST_SIZE: f32 = 1e37;

export function boundOf(lemma: Lemma): u32 {
  return load<u16>(lemma, BOUND_AT);
}

/** About how many positions backtracking would visit below the node. It serves estimates, and no proof. */
export function sizeOf(lemma: Lemma): f32 {
  return load<f32>(lemma, SIZE_AT);
}

/** For the node before a move. */
export function countMove(lemma: Lemma): void {
  setBound(lemma, boundOf(lemma) + 1);
  store<f32>(lemma, sizeOf(lemma) + 1, SIZE_AT);
}

function setBound(lemma: Lemma, bound: u32): void {
  store<u16>(lemma, bound, BOUND_AT);
}

/** The lemma also needs every point to be empty that was unborn when there were this many facts. */
export function ageOf(lemma: Lemma): u32 {
  return load<u16>(lemma, AGE_AT);
}

export function factsOf(lemma: Lemma): FactSet {
  return lemma + FACTS_AT;
}

/** Only a lemma in the cache says how wide it is. All others grow with `setBytes`. */
export function storedSetBytes(lemma: Lemma): usize {
  return load<u16>(lemma, SET_BYTES_AT);
}

export function setStoredSetBytes(lemma: Lemma, bytes: usize): void {
  store<u16>(lemma, <u16>bytes, SET_BYTES_AT);
}

/** The lemma of a node with no move to try. */
export function clearLemma(lemma: Lemma): void {
  setBound(lemma, 0);
  store<u16>(lemma, factCount, AGE_AT);
  store<f32>(lemma, 0, SIZE_AT);
  clearSet(factsOf(lemma));
}

/** Makes a lemma cover the games of another as well. */
export function widenLemma(lemma: Lemma, other: Lemma, bytes: usize = setBytes): void {
  setBound(lemma, max(boundOf(lemma), boundOf(other)));
  store<u16>(lemma, min(ageOf(lemma), ageOf(other)), AGE_AT);
  store<f32>(lemma, min(sizeOf(lemma) + sizeOf(other), LARGEST_SIZE), SIZE_AT);
  uniteSets(factsOf(lemma), factsOf(other), bytes);
}
