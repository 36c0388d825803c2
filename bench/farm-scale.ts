/** One real coordinator and Redis under many simulated threads: `farm-scale.ts [threads] [of them guests] [strategy]`. */
import { setTimeout as sleep } from "node:timers/promises";
import { type Invitation, readLink } from "@krechy/shared";
import { FarmWorker, GuestLink, RedisLink } from "@krechy/worker/farm";
import type { Pool } from "@krechy/worker/portable";
import { Redis } from "ioredis";
import { mean } from "../shared/src/statistics.ts";
import { residentMegabytes, startFarm } from "./support/processes.ts";
import { simulatedPool } from "./support/simulated-pool.ts";

const THREADS = Number(process.argv[2] ?? 10_000);
const GUEST_THREADS = Number(process.argv[3] ?? THREADS / 10);
const STRATEGY = process.argv[4] ?? "archive";
const THREADS_A_WORKER = 50;
const THREADS_A_GUEST = 4;
const LONGEST_START_SECONDS = 120;
const MEASURE_SECONDS = Number(process.env.KRECHY_BENCH_SECONDS ?? 60);
const SCRAPE_SECONDS = 5;

const farm = await startFarm();
let linkFaults = 0;
const monitor = { works: () => {}, fails: () => void linkFaults++ };

function join(link: RedisLink | GuestLink, name: string, threads: number): Pool {
  const pool = simulatedPool(name, threads);
  void new FarmWorker(link, pool, { monitor }).run();
  return pool;
}

/** The sum of the series in a scrape that begin with these words. */
function metricIn(scrape: string, series: string): number {
  const lines = scrape.split("\n").filter((line) => line.startsWith(series));
  return lines.reduce((sum, line) => sum + Number(line.split(" ").at(-1)), 0);
}

const links: string[] = [];
for (let n = 0; n < GUEST_THREADS / THREADS_A_GUEST; n++) links.push(await farm.invite(`guest-${n}`));
const guests = links.map((link) => join(new GuestLink(readLink(link) as Invitation), "guest", THREADS_A_GUEST));
const workers = Array.from({ length: (THREADS - GUEST_THREADS) / THREADS_A_WORKER }, (_, n) => {
  const connection = new Redis(farm.redisUrl, { maxRetriesPerRequest: null }).on("error", () => {});
  return join(new RedisLink(connection), `worker-${n}`, THREADS_A_WORKER);
});
const everyone = [...guests, ...workers];
const busyShare = (pools: readonly Pool[]): number =>
  pools.reduce((sum, { busy }) => sum + busy, 0) / pools.reduce((sum, { size }) => sum + size, 0);
const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;

// One open page and one Prometheus look on, as they would on a real farm.
void fetch(new URL("/api/events", farm.url)).then(({ body }) => body?.pipeTo(new WritableStream()).catch(() => {}));
const scrape = async (): Promise<string> => (await fetch(new URL("/metrics", farm.url))).text();
while (metricIn(await scrape(), "krechy_threads{") < THREADS) await sleep(1000);

await farm.startHunt({ strategy: STRATEGY });
const startedAt = performance.now();
const secondsSince = (time: number): number => (performance.now() - time) / 1000;
let megabytes = 0;
while (busyShare(everyone) < 0.95 && secondsSince(startedAt) < LONGEST_START_SECONDS) {
  await sleep(1000);
  megabytes = Math.max(megabytes, residentMegabytes(farm.child.pid));
  console.error(
    `${secondsSince(startedAt).toFixed(0)} s: ${percent(busyShare(everyone))} busy, ${megabytes} MB, ${linkFaults} calls failed`,
  );
}
console.log(
  `${THREADS} threads were ${percent(busyShare(everyone))} busy after ${secondsSince(startedAt).toFixed(0)} s`,
);

const before = await scrape();
const measuredFrom = performance.now();
const ownCpuBefore = process.cpuUsage();
const samples: { all: number; guests: number }[] = [];
const sampler = setInterval(() => samples.push({ all: busyShare(everyone), guests: busyShare(guests) }), 100);
let after = before;
while (secondsSince(measuredFrom) < MEASURE_SECONDS) {
  await sleep(1000 * SCRAPE_SECONDS);
  after = await scrape();
  megabytes = Math.max(megabytes, residentMegabytes(farm.child.pid));
}
clearInterval(sampler);
const seconds = secondsSince(measuredFrom);
const { user, system } = process.cpuUsage(ownCpuBefore);
const gain = (series: string): number => metricIn(after, series) - metricIn(before, series);
const jobs = (outcome: string): number => gain(`krechy_jobs_total{outcome="${outcome}"`);
const cores = gain("process_cpu_seconds_total") / seconds;
console.log(
  [
    `Over the next ${seconds.toFixed(0)} s: ${percent(mean(samples.map(({ all }) => all)))} busy`,
    ...(guests.length > 0
      ? [`the ${GUEST_THREADS} of guests ${percent(mean(samples.map((each) => each.guests)))}`]
      : []),
    `${(jobs("done") / seconds).toFixed(0)} results/s`,
    `${jobs("lost")} orders lost, ${gain("krechy_refused_results_total")} messages refused, ${linkFaults} calls failed`,
    `the coordinator used ${cores.toFixed(3)} CPU s a second, or ${((1e6 * cores) / THREADS).toFixed(0)} µs a thread-second`,
    `and at most ${megabytes} MB`,
    `the simulated workers used ${((user + system) / 1e6 / seconds).toFixed(3)} CPU s a second`,
  ].join("\n  "),
);
await farm.stop();
process.exit();
