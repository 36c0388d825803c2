// The steps of the search, as docs/certificates.md encodes them. The wrapper takes them away after each slice.

const OPEN_STEP: u32 = 0;
const SPLIT_STEP: u32 = 1;
const COVERED_STEP: u32 = 2;
const FIRST_LEMMA_STEP: u32 = 3;

/** A slice ends early when it has written this much. The rest of the buffer is for the branches that a job leaves open. */
const SLICE_BYTES: usize = 1 << 16;
const BUFFER_BYTES: usize = SLICE_BYTES + (1 << 13);

export const STEPS = memory.data(<i32>BUFFER_BYTES, 64);

export let stepBytes: usize = 0;

export function clearSteps(): void {
  stepBytes = 0;
}

export function hasRoomForSteps(): bool {
  return stepBytes < SLICE_BYTES;
}

export function writeOpen(): void {
  writeStep(OPEN_STEP);
}

export function writeSplit(): void {
  writeStep(SPLIT_STEP);
}

export function writeCovered(): void {
  writeStep(COVERED_STEP);
}

export function writeLemma(name: u32): void {
  writeStep(FIRST_LEMMA_STEP + name);
}

/** Unsigned LEB128. */
function writeStep(step: u32): void {
  for (; step >= 128; step >>= 7) store<u8>(stepBytes++, step | 128, STEPS);
  store<u8>(stepBytes++, step, STEPS);
}
