/**
 * A local thread, a Redis worker's and a lent browser's, turn about on the same jobs: `threads.ts [strategy] [moves]`.
 * The browser is charged for all of its processes, with the page in view and drawing. It needs Linux.
 */
import { readFileSync } from "node:fs";
import { DEFAULT_STRATEGY } from "@krechy/shared";
import { spread } from "../shared/src/statistics.ts";
import { launchChromium } from "../test/page/support/chromium.ts";
import { hunt, MACHINE, startFarm, until } from "./support/processes.ts";

const STRATEGY = process.argv[2] ?? DEFAULT_STRATEGY;
/** Long beside the few seconds that an idle guest takes to notice a new hunt. */
const MOVES = Number(process.argv[3] ?? 3e9);
/** Lets each side start its thread and compile its kernel before it is timed. */
const WARM_UP_MOVES = 2e7;
const ROUNDS = 3;
const TICKS_A_SECOND = 100;

/** In seconds. */
type Cost = Readonly<Record<"processor" | "clock", number>>;

const farm = await startFarm();
const browser = await launchChromium();
const devTools = await browser.newBrowserCDPSession();
const page = await browser.newPage({ viewport: { width: 1280, height: 900 }, locale: "en-US" });
await page.goto(await farm.invite("bench"));
await page.getByLabel("Threads").selectOption("1");

async function huntSeconds(seed: number, maxMoves: number): Promise<number> {
  const id = await farm.startHunt({ strategy: STRATEGY, seed, maxMoves });
  await until(async () => (await farm.hunt(id)).state === "finished");
  return (await farm.hunt(id)).seconds;
}

async function measure(seed: number, processorSeconds: () => number | Promise<number>): Promise<Cost> {
  await huntSeconds(0, WARM_UP_MOVES);
  const before = await processorSeconds();
  const clock = await huntSeconds(seed, MOVES);
  return { processor: (await processorSeconds()) - before, clock };
}

async function byWorker(seed: number): Promise<Cost> {
  const worker = farm.startWorker("--threads", 1);
  const cost = await measure(seed, () => {
    // After the program's name, the 12th and 13th fields are its user and system time.
    const fields = readFileSync(`/proc/${worker.child.pid}/stat`, "utf8").split(") ")[1]?.split(" ") ?? [];
    return (Number(fields[11]) + Number(fields[12])) / TICKS_A_SECOND;
  });
  await worker.kill("SIGTERM");
  return cost;
}

async function byBrowser(seed: number): Promise<Cost> {
  await page.getByRole("button", { name: "Start lending" }).click();
  const cost = await measure(seed, async () => {
    const { processInfo } = await devTools.send("SystemInfo.getProcessInfo");
    return processInfo.reduce((sum, { cpuTime }) => sum + cpuTime, 0);
  });
  await page.getByRole("button", { name: "Stop lending" }).click();
  await page.getByRole("button", { name: "Start lending" }).waitFor();
  return cost;
}

const rounds: { local: number; worker: Cost; tab: Cost }[] = [];
for (let seed = 1; seed <= ROUNDS; seed++) {
  const local = await hunt("--strategy", STRATEGY, "--seed", seed, "--threads", 1, "--max-moves", MOVES);
  rounds.push({ local: local.seconds, worker: await byWorker(seed), tab: await byBrowser(seed) });
}
console.log(`${STRATEGY}; Chromium ${browser.version()}, ${MACHINE}`);
console.log(`Redis thread over local thread: ${spread(rounds.map(({ local, worker }) => local / worker.clock))}`);
for (const kind of ["processor", "clock"] as const) {
  const ratios = rounds.map(({ worker, tab }) => worker[kind] / tab[kind]);
  console.log(`Browser thread over Redis thread, by ${kind} time: ${spread(ratios)}`);
}
await Promise.all([browser.close(), farm.stop()]);
