/** Real processes, really killed, with default settings. */
import { setTimeout as sleep } from "node:timers/promises";
import { HEARTBEATS_KEY } from "@krechy/shared";
import { expect, test } from "vitest";
import { FOUND_GAME, LONG_ISLANDS, searchTree, startCoordinator, startWorker, withRedis } from "./support/farm.ts";
import { scratchFolder } from "./support/krechy.ts";
import { startRedis } from "./support/redis.ts";

const PREFIX = 107;
const TREE_HUNT = ["--start", "--strategy", "backtrack", "--from", FOUND_GAME, "--prefix", PREFIX];
const undisturbed = searchTree(PREFIX);

async function startFarm(flags, persistent = false) {
  const redis = await startRedis({ persistent });
  const data = scratchFolder();
  const farm = {
    redis,
    coordinator: await startCoordinator(redis.url, data, flags),
    worker: startWorker(redis.url, "one", ["--threads", 1, "--metrics-port", 0]),
  };
  const restartCoordinator = async () => {
    farm.coordinator = await startCoordinator(redis.url, data, flags);
  };
  return Object.assign(farm, { restartCoordinator });
}

/** Lets the worker run only in short bursts, and leaves it frozen, so that its search cannot end before the fault. */
async function freezeAfter(farm, moves) {
  const { child } = farm.worker;
  await expect.poll(() => farm.worker.output.stderr, { interval: 5 }).toContain("passed its self-test");
  const burst = async () => {
    child.kill("SIGCONT");
    await sleep(5);
    child.kill("SIGSTOP");
    return (await farm.coordinator.hunt()).moves;
  };
  await expect.poll(burst, { interval: 30 }).toBeGreaterThan(moves);
  return farm.coordinator.hunt();
}

const FAULTS = {
  "SIGKILL of the worker": async (farm) => {
    await farm.worker.kill();
    startWorker(farm.redis.url, "two");
  },
  "SIGKILL of the coordinator": async (farm) => {
    await farm.coordinator.kill();
    await farm.restartCoordinator();
  },
  "SIGKILL of a persistent Redis": (farm) => farm.redis.restart(),
  "SIGKILL of a Redis that keeps nothing": (farm) => farm.redis.restart(),
  FLUSHALL: (farm) => withRedis(farm.redis.url, (client) => client.flushall()),
  "SIGKILL of everything": async (farm) => {
    await Promise.all([farm.worker.kill(), farm.coordinator.kill(), farm.redis.restart()]);
    startWorker(farm.redis.url, "one");
    await farm.restartCoordinator();
  },
};

test.each(Object.keys(FAULTS))("after %s, a backtracking hunt comes out exact", async (name) => {
  const farm = await startFarm(TREE_HUNT, name.includes("persistent"));
  const before = await freezeAfter(farm, 1.2e6);
  expect(before.state).toBe("running");
  await FAULTS[name](farm);
  farm.worker.child.kill("SIGCONT");

  const after = await farm.coordinator.hunt();
  expect(after.score).toBeGreaterThanOrEqual(before.score);
  expect(after.positions).toBeGreaterThanOrEqual(before.positions);
  // An order is taken for lost after ten seconds of silence, which count only while Redis answers.
  await expect.poll(async () => (await farm.coordinator.get("/readyz")).status).toBe("ok");
  farm.coordinator.skip(10);
  await expect.poll(async () => (await farm.coordinator.hunt()).state, { timeout: 90_000 }).toBe("finished");
  expect(await farm.coordinator.get("/api/hunts")).toMatchObject([{ stoppedBy: "exhausted", ...undisturbed }]);
});

test("a result that is ready while coordinator and Redis are both down is stored, once", async () => {
  const farm = await startFarm(["--start", "--seed", 3, "--max-moves", "1e8", ...LONG_ISLANDS]);
  const { worker } = farm;
  const before = await freezeAfter(farm, 0);
  await Promise.all([farm.coordinator.kill(), farm.redis.kill()]);
  worker.child.kill("SIGCONT");
  expect(before.state).toBe("running");

  const metricsUrl = new URL("/metrics", /"url":"([^"]+)"/.exec(worker.output.stderr)[1]);
  await expect.poll(async () => (await fetch(metricsUrl)).text()).toMatch(/^krechy_pool_busy_threads(\{.*\})? 0$/m);
  await farm.redis.restart();
  await expect.poll(() => withRedis(farm.redis.url, (client) => client.llen("krechy:reports:wait"))).toBe(1);
  await worker.kill();
  const report = await withRedis(farm.redis.url, async (client) => {
    // The worker's last heartbeat tells nearly the same, and must not stand in for the report.
    await client.del(HEARTBEATS_KEY);
    return client.hget(`krechy:reports:${await client.lindex("krechy:reports:wait", 0)}`, "data");
  });
  const { work, best } = JSON.parse(report).result;
  expect(work.moves).toBeGreaterThan(before.moves);

  await farm.restartCoordinator();
  await expect.poll(() => farm.coordinator.hunt()).toMatchObject({ moves: work.moves, score: best.score });
  const { score, history } = await farm.coordinator.hunt();
  expect(history.filter((gain) => gain.score === score)).toHaveLength(1);
  expect((await farm.coordinator.get("/api/games"))[0]).toMatchObject({ score, worker: "one" });
});

test("an idle farm shows an outage of Redis in its health checks, and works again after it", async () => {
  const farm = await startFarm([]);
  const readiness = async () => (await fetch(`${farm.coordinator.url}/readyz`)).status;
  await expect.poll(() => farm.worker.output.stderr).toContain("taking jobs");
  await farm.redis.kill();
  await expect.poll(readiness).toBe(503);
  expect((await fetch(`${farm.coordinator.url}/healthz`)).status).toBe(200);
  await farm.coordinator.post("/api/hunts", { strategy: "random", maxMoves: 1e6 });
  await expect.poll(() => farm.worker.output.stderr).toContain("Cannot use Redis");

  await farm.redis.restart();
  await expect.poll(readiness).toBe(200);
  await expect.poll(async () => (await farm.coordinator.hunt()).stoppedBy).toBe("moves");
});
