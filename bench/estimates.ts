/**
 * How good the estimate of an exhaustive hunt is at a tenth of the way, on one thread. It is judged by the work that is
 * left, in moves, so that a machine whose speed wanders does not count against it.
 *
 *     npm run build && npx tsx bench/estimates.ts [STRATEGY]
 */

import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { Coordinator, planHunt, Store } from "@krechy/coordinator";
import { type HuntView, huntRequestSchema, type TreeView } from "@krechy/shared";
import { LocalBroker, ThreadPool } from "@krechy/worker";
import { scratchFolder } from "./support/processes.ts";

const LOOK_EVERY_MS = 20;
const GOOD_FACTOR = 3;

type Case = readonly [strategy: string, record: string, prefix: number, depth?: number];

/** Each takes some seconds. */
const CASES: readonly Case[] = [
  ["backtrack", "5T-178-family1", 108],
  ["backtrack", "5T-178-family2", 107],
  ["backtrack", "5T-178-family5", 108],
  ["backtrack", "5D-82", 43],
  ["backtrack", "4T-62", 19],
  ["backtrack", "4D-35", 6],
  ["prove", "5T-178-family1", 103],
  ["prove", "5T-178-family2", 103],
  ["prove", "5T-178-family3", 60],
  ["prove", "5T-178-family4", 78],
  ["prove", "5T-178-family5", 97],
  ["prove", "5T-178-family6", 98],
  ["prove", "5T-178-family8", 82],
  ["prove", "5D-82", 32],
  ["prove", "4T-62", 11],
  ["prove", "4D-35", 3],
  ["count", "5T-178-family1", 0, 17],
  ["count", "5D-82", 0, 19],
  ["count", "4T-62", 0, 12],
];

const pool = new ThreadPool({ name: "bench", threads: 1 });
const coordinator = new Coordinator(Store.open(scratchFolder(), "owner"), new LocalBroker(pool));

async function watch([strategy, record, prefix, depth]: Case): Promise<HuntView[]> {
  const from = readFileSync(new URL(`../records/krechy-${record}.txt`, import.meta.url), "utf8");
  const id = coordinator.steering.start(planHunt(huntRequestSchema.parse({ strategy, from, prefix, depth })));
  const views: HuntView[] = [];
  while (views.at(-1)?.state !== "finished") {
    await sleep(LOOK_EVERY_MS);
    views.push(coordinator.views.hunt(id));
  }
  return views;
}

const cases = CASES.filter(([strategy]) => strategy === (process.argv[2] ?? strategy));
let [good, inBounds] = [0, 0];
for (const each of cases) {
  const views = await watch(each);
  const { moves: total, seconds: allSeconds } = views.at(-1) as HuntView;
  const { estimate, moves, seconds } = views.find((view) => view.moves >= total / 10) as TreeView;
  const over = (guess = NaN): number => (guess * moves) / seconds / (total - moves);
  const ratio = over(estimate?.secondsLeft);
  good += Number(ratio >= 1 / GOOD_FACTOR && ratio <= GOOD_FACTOR);
  inBounds += Number(over(estimate?.low) <= 1 && over(estimate?.high) >= 1);
  const at = `at ${Math.round((100 * moves) / total)}% of ${total} moves and ${allSeconds.toFixed(1)} s`;
  console.log(`${each.join(" ")}: ${at}, ${estimate ? `${ratio.toFixed(2)} times the truth` : "no estimate"}`);
}
console.log(`Of ${cases.length}, ${good} are within a factor of ${GOOD_FACTOR}, and ${inBounds} within their bounds.`);
await coordinator.settle();
coordinator.store.close();
