/** An island's seed and temperature as the whole numbers that a card and its twin both take. */
import { type JobOf, PLAIN_WALK } from "@krechy/shared";

export const RANK_PER_MOVE = 2 ** 16;

/** The mean of `waitOf` in `kernel/wgsl/race.wgsl`. */
const MEAN_WAIT = 768 / Math.LN2;

export function racesOf({ seed, stream, walk }: JobOf<"archive">): [counter: number, salt: number, heat: number] {
  const state = scramble(scramble(BigInt(seed)) + BigInt(stream));
  const heat = Math.round(((walk ?? PLAIN_WALK).temperature * RANK_PER_MOVE) / MEAN_WAIT);
  return [Number(state >> 32n), Number(BigInt.asUintN(32, state)), heat];
}

/** Different 64-bit numbers stay different. */
function scramble(value: bigint): bigint {
  const fold = (bits: bigint): bigint => BigInt.asUintN(64, (bits ^ (bits >> 32n)) * 0xbf58476d1ce4e5b9n);
  return fold(fold(fold(value + 1n)));
}
