/** The thread time of six unlike hunts that start together on a real farm, after 40 s. Arguments: thread counts. */
import { setTimeout as sleep } from "node:timers/promises";
import { startFarm, until } from "./support/processes.ts";

const SECONDS = 40;

const HUNTS = [
  {},
  { settings: { patience: 2e7 } },
  { variant: "5T#" },
  { variant: "4D" },
  { strategy: "random" },
  { strategy: "backtrack" },
];

for (const threads of process.argv.length > 2 ? process.argv.slice(2) : ["1", "2", "5"]) {
  const farm = await startFarm();
  const worker = farm.startWorker("--threads", threads);
  await until(() => worker.output.stderr.includes("taking jobs"));
  for (const request of HUNTS) await farm.startHunt(request);
  await sleep(1000 * SECONDS);
  const hunts = await Promise.all(HUNTS.map((_, index) => farm.hunt(index + 1)));
  const times = hunts.map(({ threadSeconds }) => threadSeconds);
  const ratio = (Math.min(...times) / Math.max(...times)).toFixed(2);
  console.log(`--threads ${threads}: ${times.map((time) => time.toFixed(1)).join(", ")} s; least/most ${ratio}`);
  await Promise.all([worker.kill(), farm.stop()]);
}
