/** A graphics card walks thousands of islands at once, so its jobs are batches. Each island of one is a job as well. */
import {
  addWork,
  type Claim,
  type Cutoff,
  type Job,
  type JobOf,
  NO_WORK,
  type Result,
  type ResultOf,
} from "../../protocol/job.ts";

/** Of a batch, only this many islands report their games. The others give their scores. */
export const REPORTING_ISLANDS = 12;

export type Batch = JobOf<"archive"> & Required<Pick<JobOf<"archive">, "batch">>;

export function isBatch(job: Job): job is Batch {
  return "batch" in job && job.batch !== undefined;
}

export function islandOf({ batch, ...common }: Batch, index: number): JobOf<"archive"> {
  const budget = Math.ceil(common.budget / batch.length);
  return { ...common, ...batch[index], stream: common.stream * batch.length + index, budget };
}

/** Each island plays a little past its budget, so a batch that may play all of its own must not be cut off there. */
export function cutoffOfBatch({ budget }: Batch, { target, maxMoves = Infinity }: Cutoff): Cutoff {
  return { target, maxMoves: maxMoves < budget ? maxMoves : undefined };
}

/** Any other job is its own only part. */
export function partsOf<Whole extends Job>(job: Whole): (Whole | JobOf<"archive">)[] {
  return isBatch(job) ? job.batch.map((_, index) => islandOf(job, index)) : [job];
}

/** The job that alone finds the game again. */
export function finderOf(job: Job, { island = 0 }: Pick<Claim, "island">): Job {
  return isBatch(job) ? islandOf(job, island) : job;
}

/** From the results of its first islands, or of all. */
export function resultOfBatch({ batch }: Batch, results: readonly Result[]): ResultOf<"archive"> {
  const scores = results.map(({ best }) => best?.score ?? -1);
  const histogram = Array.from(
    { length: 1 + Math.max(-1, ...scores) },
    (_, score) => scores.filter((each) => each === score).length,
  );
  const [best, ...others] = results
    .map(({ best, peer }, island) => [best, peer].flatMap((claim) => (claim ? [{ ...claim, island }] : [])))
    .sort(([a], [b]) => (b?.score ?? 0) - (a?.score ?? 0))
    .slice(0, REPORTING_ISLANDS)
    .flat();
  return {
    done: results.filter(({ done }) => done).length === batch.length,
    work: results.reduce((sum, { work }) => addWork(sum, work), NO_WORK),
    outgrown: results.reduce((sum, { outgrown }) => sum + outgrown, 0),
    best,
    others,
    histogram,
  };
}
