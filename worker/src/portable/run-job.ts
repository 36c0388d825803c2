/** What a search thread does with a job, in Node and in a browser alike. */
import type { Kernel } from "@krechy/kernel";
import { describeRefusal, type Job, partsOf, type Result, replay, warmMovesOf } from "@krechy/shared";
import type { OnProgress, ThreadTask } from "./pool.ts";

const PROGRESS_INTERVAL_MS = 100;

/** Pauses after each slice of a few milliseconds. Resumed with `true`, it ends with what it has. */
export function* runJob(
  kernel: Kernel,
  { job, cutoff }: ThreadTask,
  onProgress: OnProgress,
): Generator<void, Result, boolean> {
  partsOf(job).forEach(checkGivenMoves);
  const search = kernel.start(job, cutoff);
  let postedAt = -Infinity;
  let postedScore = 0;
  while (search.step() && !(yield)) {
    if (performance.now() - postedAt < PROGRESS_INTERVAL_MS) continue;
    onProgress({ work: search.work, best: search.bestScore > postedScore ? search.best() : undefined });
    postedAt = performance.now();
    postedScore = search.bestScore;
  }
  return search.finish();
}

/** The kernel checks nothing. */
export function checkGivenMoves(job: Job): void {
  const { foul } = replay({ variant: job.variant, start: job.start, moves: [...job.prefix, ...warmMovesOf(job)] });
  if (foul) throw new Error(`the job's own move ${foul.move} is illegal: ${describeRefusal(foul)}`);
}
