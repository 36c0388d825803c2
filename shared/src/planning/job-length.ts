/** A job takes a second or two in a fleet of up to this many threads. */
const PLAIN_THREADS = 100;

/** Years of one thread, for a job that comes to an end of its own. */
export const ENDLESS_BUDGET = 1e15;

/** How many times longer a fleet's jobs should be, so that results come no faster than from a small one. */
export function lengthFactor(threads: number): number {
  return Math.max(1, Math.ceil(threads / PLAIN_THREADS));
}
