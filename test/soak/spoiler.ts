/** One of the farm's own workers that spoils results. Each has a new name, since the last one may be held back for a day. */
import { setTimeout as sleep } from "node:timers/promises";
import { FarmWorker, RedisLink } from "@krechy/worker/farm";
import { Pool } from "@krechy/worker/portable";
import { Redis } from "ioredis";
import { beginningOf, LIES } from "./rogue.ts";

let spoilers = 0;

export const SPOILER_FAULTS = Object.fromEntries(
  Object.entries(LIES).map(([name, [fits, falsify]]) => {
    const strike = async ({ farm, lasting }) => {
      const run = async (order) => {
        await sleep(200);
        if (!fits(order)) return { kind: "failure", reason: "it has no lie for this job" };
        farm.misdeeds[`${name} of a worker`] = (farm.misdeeds[`${name} of a worker`] ?? 0) + 1;
        return { kind: "result", result: falsify(beginningOf(order)) };
      };
      const threads = Array.from({ length: 4 }, () => ({ run, stop() {}, async close() {} }));
      const pool = new Pool({ name: `spoiler-${++spoilers}`, threads });
      const redis = new Redis(farm.redis.url, { maxRetriesPerRequest: null }).on("error", () => {});
      const worker = new FarmWorker(new RedisLink(redis), pool, { monitor: { works() {}, fails() {} } });
      const ended = worker.run();
      await Promise.all([lasting(), sleep(3000)]);
      worker.handBack();
      await ended;
    };
    return [name, strike];
  }),
);
