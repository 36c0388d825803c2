/**
 * A guest's thread behind a slow link against a Redis worker's beside the farm: `farm-guest.ts [strategy]`. Both work
 * on one hunt at the same time, so the machine needs two free cores.
 */
import { setTimeout as sleep } from "node:timers/promises";
import { type Credit, creditSchema, workerSchema } from "@krechy/shared";
import { delayedLink } from "./support/delayed-link.ts";
import { start, startFarm, until } from "./support/processes.ts";

const STRATEGY = process.argv[2] ?? "archive";
const DELAY_MS = 100;
const SETTLE_SECONDS = 5;
const MEASURE_SECONDS = Number(process.env.KRECHY_BENCH_SECONDS ?? 45);

const farm = await startFarm();
const link = await farm.invite("guest", await delayedLink(farm.url, DELAY_MS));
farm.startWorker("--name", "worker", "--threads", 1);
start("worker", "--join", link, "--threads", 1);

await until(async () => (await farm.get("/api/workers", workerSchema.array())).length === 2);
await farm.startHunt({ strategy: STRATEGY });
await sleep(1000 * SETTLE_SECONDS);

/** A credit is up to date only at the moment when it changes. */
async function freshCredit(name: string): Promise<Credit & { at: number }> {
  const read = async (): Promise<Credit | undefined> =>
    (await farm.get("/api/credits", creditSchema.array())).find((credit) => credit.name === name);
  const stale = await read();
  const fresh = await until(async () => {
    const credit = await read();
    return credit?.moves === stale?.moves ? undefined : credit;
  }, 20);
  return { ...fresh, at: performance.now() / 1000 };
}

async function measure(name: string): Promise<{ speed: number; busy: number }> {
  const before = await freshCredit(name);
  await sleep(1000 * MEASURE_SECONDS);
  const after = await freshCredit(name);
  const rate = (field: "moves" | "threadSeconds" | "jobs"): number =>
    (after[field] - before[field]) / (after.at - before.at);
  console.log(
    `${name}: ${(rate("moves") / 1e6).toFixed(1)} M moves/s, ${(100 * rate("threadSeconds")).toFixed(1)}% busy, ` +
      `${after.jobs - before.jobs} jobs`,
  );
  return { speed: rate("moves"), busy: rate("threadSeconds") };
}

const [worker, guest] = await Promise.all([measure("worker"), measure("guest")]);
console.log(
  `Guest over worker, with ${DELAY_MS} ms each way: ${(guest.speed / worker.speed).toFixed(3)} of the moves, ` +
    `${(guest.busy / worker.busy).toFixed(3)} of the time spent searching`,
);
await farm.stop();
process.exit();
