/** What `krechy hunt` costs on top of its kernel: time, memory and start-up. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { coldJob, loadKernel } from "@krechy/kernel/node";
import { spread } from "../shared/src/statistics.ts";
import { hunt, residentMegabytes, scratchFolder, start, until } from "./support/processes.ts";

const ROUNDS = 5;
const MOVES = 1e8;

const kernel = loadKernel("5T");
kernel.run(coldJob("5T", "archive", 0, 2e7));

const overBare: number[] = [];
for (let seed = 1; seed <= ROUNDS; seed++) {
  // The hunt's first job is this very job, so both do the same work.
  const startedAt = performance.now();
  const bare = (1000 * kernel.run(coldJob("5T", "archive", seed, MOVES)).work.moves) / (performance.now() - startedAt);
  const one = await hunt("--seed", seed, "--threads", 1, "--max-moves", MOVES);
  overBare.push(one.moves / one.seconds / bare);
}
console.log(`Whole hunt over bare kernel: ${spread(overBare)}`);

// The page's server loads while the first job runs, and holds up only its report.
for (const web of ["--no-web", "--port=0"]) {
  const firstGames: number[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    const data = scratchFolder();
    const startedAt = performance.now();
    const run = start("hunt", "--data", data, web, "--max-moves", 1);
    await until(() => existsSync(join(data, "best-5T.txt")), 5);
    firstGames.push((performance.now() - startedAt) / 1000);
    await run.kill();
  }
  console.log(`Seconds until a job of one playout has its game on disk, with ${web}: ${spread(firstGames)}`);
}

const run = start("hunt", "--data", scratchFolder(), "--port", 0, "--threads", 2);
const megabytes: number[] = [];
for (let sample = 0; sample < 6; sample++) {
  await sleep(10_000);
  megabytes.push(residentMegabytes(run.child.pid));
}
await run.kill();
console.log(`MB with two threads, every 10 s: ${megabytes.join(", ")}`);
