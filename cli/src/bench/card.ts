/** Fresh islands on the graphics card and on one thread, side by side. */
import { coldJob } from "@krechy/kernel/node";
import {
  BATCH_ISLANDS,
  hasSearch,
  type Job,
  KrechyError,
  plainText,
  type ResultOf,
  searchId,
  UsageError,
  type Variant,
  WORLD_RECORDS,
} from "@krechy/shared";
import { type Pool, ThreadPool } from "@krechy/worker";
import type { GpuMode } from "../flags/machine.ts";
import { formatCount, formatTable } from "../output/figures.ts";
import { describeCard, findCard } from "../system/card.ts";

/** No island comes near it. */
const ISLAND_BUDGET = 10e9;

/** The islands that have begun may take this many times as long again to end. */
const DRAIN_FACTOR = 10;

interface Figures {
  readonly mutationsPerSecond: number;
  /** Those that were run to their end, and how many of them reached the mark. */
  readonly islands: number;
  readonly reached: number;
  readonly reachedPerHour: number | null;
}

export interface CardBench {
  readonly name: string;
  /** One move below the published record. */
  readonly mark: number;
  readonly card: Figures;
  readonly thread: Figures;
}

export async function benchCard(variant: Variant, gpu: GpuMode, seconds: number): Promise<CardBench | undefined> {
  if (!hasSearch({ strategy: "archive", variant, gpu: true })) {
    if (gpu === "on") throw new UsageError(`the GPU has no search in ${variant}`);
    return undefined;
  }
  const ended = new AbortController();
  const warn = (message: string): void => console.error(`warning: ${message}`);
  const pool = await findCard({ gpu }, { name: "bench", signal: ended.signal, warn });
  if (!pool) return undefined;
  console.error(`${describeCard(pool)}.`);
  const threads = new ThreadPool({ name: "bench", threads: 1 });
  const mark = WORLD_RECORDS[variant].score - 1;
  const island = (seed: number): Job => coldJob(variant, "archive", seed, ISLAND_BUDGET);
  const batch = (seed: number): Job => {
    const members = Array.from({ length: BATCH_ISLANDS }, () => ({}));
    return { ...island(seed), gpu: true, batch: members, budget: BATCH_ISLANDS * ISLAND_BUDGET } as Job;
  };
  try {
    const [card, thread] = await Promise.race([
      Promise.all([measure(pool, batch, mark, seconds), measure(threads, island, mark, seconds)]),
      pool.failed.then((reason) => Promise.reject(new KrechyError(`the GPU failed, as ${plainText(reason, 300)}`))),
    ]);
    return { name: pool.facts.name, mark, card, thread };
  } finally {
    ended.abort();
    await threads.close();
  }
}

/** The speed is that of the full pool. The yield is that of all jobs begun, as those that end first are the poorer ones. */
async function measure(pool: Pool, jobOf: (seed: number) => Job, mark: number, seconds: number): Promise<Figures> {
  const finished = { mutations: 0, islands: 0, reached: 0 };
  // The clock starts with the first news, when the kernel has been loaded.
  let began: number | undefined;
  const elapsed = (): number => (began === undefined ? 0 : (performance.now() - began) / 1000);
  const timed = { mutations: 0, seconds };
  let isOver = false;
  pool.on("work", (_, { games }) => {
    if (began === undefined) began = performance.now();
    else if (elapsed() < seconds) Object.assign(timed, { mutations: timed.mutations + games, seconds: elapsed() });
  });
  const giveUp = setTimeout(() => pool.stopAll(), (1 + DRAIN_FACTOR) * seconds * 1000).unref();
  let seed = 0;
  const keepBusy = async (): Promise<void> => {
    while (elapsed() < seconds && !isOver) {
      const job = jobOf(seed++);
      const report = await pool.run({ id: String(seed), huntId: 0, search: searchId(job), job, cutoff: {} });
      if (report.kind === "failure") throw new KrechyError(`a job failed: ${plainText(report.reason)}`);
      const { done, work, best, histogram } = report.result as ResultOf<"archive">;
      isOver ||= !done;
      if (!done) continue;
      const scores = histogram?.flatMap((count, score) => Array(count).fill(score)) ?? [best?.score ?? 0];
      finished.mutations += work.games;
      finished.islands += scores.length;
      finished.reached += scores.filter((score) => score >= mark).length;
    }
  };
  await Promise.all(Array.from({ length: pool.size }, keepBusy)).finally(() => clearTimeout(giveUp));
  const { mutations, islands, reached } = finished;
  const mutationsPerSecond = Math.round(timed.mutations / timed.seconds);
  const reachedPerHour = islands > 0 ? Math.round((3600 * mutationsPerSecond * reached) / mutations) : null;
  return { mutationsPerSecond, islands, reached, reachedPerHour };
}

export function describeCardBench({ name, mark, card, thread }: CardBench): string {
  const rowOf = (label: string, figures: Figures): (string | number | null)[] => {
    const { mutationsPerSecond, islands, reached, reachedPerHour } = figures;
    return [label, formatCount(mutationsPerSecond), islands, reached, reachedPerHour];
  };
  const headings = ["fresh islands on", "mutations/s", "ended", `reached ${mark}`, "of those an hour"];
  return formatTable(headings, [rowOf(plainText(name), card), rowOf("one thread", thread)]);
}
