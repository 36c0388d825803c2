/** A Redis that answers, but refuses, forgets or is set up wrongly. */
import { mkdirSync, renameSync } from "node:fs";
import { join } from "node:path";
import { KERNEL_SIGNATURE, LEASE_KEY, QUEUE_OPTIONS } from "@krechy/shared";
import { describe, expect, test } from "vitest";
import { startCoordinator, startWorker, withRedis } from "./support/farm.ts";
import { krechy, scratchFolder } from "./support/krechy.ts";
import { startRedis } from "./support/redis.ts";
import { freePort } from "./support/servers.ts";

const linesOf = (run) => run.output.stderr.trim().split("\n");
const errorsOf = (run) => linesOf(run).filter((line) => line.includes('"error"'));

/** A count from Redis's own statistics of a command. */
async function countOf(url, command, field) {
  const statistics = await withRedis(url, (client) => client.info("commandstats"));
  return Number(new RegExp(`^cmdstat_${command}:(?:.*,)?${field}=(\\d+)`, "m").exec(statistics)?.[1] ?? 0);
}

test("a database that Redis does not have is refused, and database 0 is not used in its place", async () => {
  const { url } = await startRedis({ args: ["--databases", 1] });
  const runs = [startWorker(`${url}/1`, "one"), await startCoordinator(`${url}/1`, scratchFolder())];
  for (const run of runs) await expect.poll(() => errorsOf(run)).toHaveLength(1);
  expect(await withRedis(url, (client) => client.keys("*"))).toEqual([]);
  await expect.poll(() => countOf(url, "select", "calls")).toBeGreaterThan(6);
  expect(await withRedis(url, (client) => client.keys("*"))).toEqual([]);
  for (const run of runs) expect(errorsOf(run)).toEqual([expect.stringContaining("no database of that number")]);
});

test("a worker that may not take orders says so, does not spin, and works once it may", async () => {
  const { url } = await startRedis();
  const setRules = (...rules) => withRedis(url, (client) => client.acl("SETUSER", "worker", ...rules));
  await setRules("on", ">secret", "~*", "+@all", "-eval", "-evalsha");
  const coordinator = await startCoordinator(url, scratchFolder(), ["--start", "--max-moves", "1e6"]);
  const worker = startWorker(url.replace("//", "//worker:secret@"), "one");
  await expect.poll(() => worker.output.stderr).toContain("taking jobs");
  const polls = await countOf(url, "hvals", "calls");
  await expect.poll(() => countOf(url, "hvals", "calls")).toBeGreaterThan(polls + 12);
  expect(await countOf(url, "evalsha", "rejected_calls")).toBeLessThan(await countOf(url, "hvals", "calls"));
  expect(errorsOf(worker)).toEqual([expect.stringContaining("lacks a permission")]);

  await setRules("+@all");
  await expect.poll(async () => (await coordinator.hunt()).stoppedBy).toBe("moves");
});

test("a full Redis is named as such, and the farm goes on when there is room", async () => {
  const { url } = await startRedis();
  const limitMemory = (bytes) => withRedis(url, (client) => client.config("SET", "maxmemory", bytes));
  const coordinator = await startCoordinator(url, scratchFolder());
  const worker = startWorker(url, "one");
  await expect.poll(() => worker.output.stderr).toContain("taking jobs");
  await limitMemory(1);
  await coordinator.post("/api/hunts", { strategy: "random", maxMoves: 1e6 });
  for (const run of [worker, coordinator]) await expect.poll(() => errorsOf(run)).toHaveLength(1);
  for (const run of [worker, coordinator]) expect(errorsOf(run)[0]).toContain("its memory is full");
  await limitMemory(0);
  await expect.poll(async () => (await coordinator.hunt()).stoppedBy).toBe("moves");
});

test("a farm whose Redis has become a replica connects anew, and goes on with the primary", async () => {
  const [{ url }, { port }] = await Promise.all([startRedis({ local: true }), startRedis({ local: true })]);
  const coordinator = await startCoordinator(url, scratchFolder());
  const worker = startWorker(url, "one");
  await expect.poll(() => worker.output.stderr).toContain("taking jobs");
  const handshakes = await countOf(url, "hello", "calls");
  let looks = 0;
  await withRedis(url, (client) => client.replicaof("127.0.0.1", port));
  for (const run of [worker, coordinator]) await expect.poll(() => errorsOf(run).join()).toContain("read-only replica");
  // Each look is a connection too.
  await expect.poll(async () => (await countOf(url, "hello", "calls")) - ++looks).toBeGreaterThan(handshakes + 3);
  await withRedis(url, (client) => client.replicaof("NO", "ONE"));
  await coordinator.post("/api/hunts", { strategy: "random", maxMoves: 1e6 });
  await expect.poll(async () => (await coordinator.hunt()).stoppedBy).toBe("moves");
});

test("the queues' limit on events comes back after Redis is emptied", async () => {
  const { url } = await startRedis();
  await startCoordinator(url, scratchFolder(), ["--start", "--strategy", "random", "--max-moves", 1000]);
  startWorker(url, "one");
  const limits = () =>
    withRedis(url, (client) =>
      Promise.all(
        [`orders:${KERNEL_SIGNATURE}`, "reports"].map((name) =>
          client.hget(`krechy:${name}:meta`, "opts.maxLenEvents"),
        ),
      ),
    );
  const expected = Array(2).fill(String(QUEUE_OPTIONS.streams.events.maxLen));
  await expect.poll(limits).toEqual(expected);
  await withRedis(url, (client) => client.flushall());
  await expect.poll(limits, { timeout: 20_000 }).toEqual(expected);
});

test("BullMQ's warning of an eviction policy is one line of the log", async () => {
  const { url } = await startRedis({ args: ["--maxmemory-policy", "allkeys-lru"] });
  const coordinator = await startCoordinator(url, scratchFolder());
  await expect.poll(() => coordinator.output.stderr).toContain("Connected");
  await coordinator.kill("SIGTERM");
  const warnings = linesOf(coordinator).filter((line) => line.includes("noeviction"));
  expect(warnings.map((line) => JSON.parse(line).level)).toEqual(["warn"]);
});

test("an idle worker whose Redis is down ends at one Ctrl-C", async () => {
  const redis = await startRedis();
  await startCoordinator(redis.url, scratchFolder());
  const worker = startWorker(redis.url, "one");
  await expect.poll(() => withRedis(redis.url, (client) => client.info("clients"))).toContain("blocked_clients:2");
  await redis.kill();
  await expect.poll(() => errorsOf(worker)).not.toEqual([]);
  expect((await worker.kill("SIGINT")).code).toBe(0);
});

describe("the status, /readyz and the log name the true cause", () => {
  async function expectTrouble(coordinator, cause, words) {
    await expect
      .poll(async () => (await coordinator.get("/api/status")).trouble)
      .toEqual({ cause, detail: expect.stringContaining(words) });
    const readiness = await fetch(`${coordinator.url}/readyz`);
    expect([readiness.status, (await readiness.json()).error.message]).toEqual([503, expect.stringContaining(words)]);
    expect((await krechy(["farm", "status", "--url", coordinator.url])).stdout).toContain(words);
    expect(errorsOf(coordinator).join()).toContain(words);
    expect(coordinator.output.stderr).not.toMatch(/CROSSSLOT|EXECABORT/);
  }

  test("when Redis is down, and no worker is called gone", async () => {
    const redis = await startRedis();
    const coordinator = await startCoordinator(redis.url, scratchFolder());
    const states = async () => (await coordinator.get("/api/workers")).map(({ state }) => state);
    startWorker(redis.url, "one");
    await expect.poll(states).toEqual(["idle"]);
    await redis.kill();
    await expectTrouble(coordinator, "redis-down", "nothing answers there");
    expect(await states()).toEqual(["unknown"]);
    await redis.restart();
    await expect.poll(states).toEqual(["idle"]);
    expect((await coordinator.get("/api/status")).trouble).toBe(null);
  });

  test("when another coordinator holds the lease", async () => {
    const { url } = await startRedis();
    await withRedis(url, (client) => client.set(LEASE_KEY, "attic:/data"));
    await expectTrouble(
      await startCoordinator(url, scratchFolder()),
      "lease-held",
      "another coordinator (attic:/data)",
    );
  });

  test("when Redis runs in cluster mode", async () => {
    const { url } = await startRedis({
      local: true,
      args: ["--cluster-enabled", "yes", "--cluster-port", await freePort()],
    });
    await withRedis(url, (client) => client.call("CLUSTER", "ADDSLOTSRANGE", 0, 16_383));
    await expect.poll(() => withRedis(url, (client) => client.cluster("INFO"))).toContain("cluster_state:ok");
    await expectTrouble(await startCoordinator(url, scratchFolder()), "redis-cluster", "cluster mode");
  });

  test("when Redis cannot save its snapshot", async () => {
    const { url } = await startRedis({ local: true, args: ["--save", 3600, 1] });
    const coordinator = await startCoordinator(url, scratchFolder());
    await expect.poll(() => coordinator.output.stderr).toContain("Connected");
    await withRedis(url, async (client) => {
      const [, folder] = await client.config("GET", "dir");
      mkdirSync(join(folder, "dump.rdb"));
      await client.bgsave();
    });
    await expectTrouble(coordinator, "redis-snapshot", "cannot save its snapshot");
  });

  test("when the store cannot be written, though no hunt runs", async () => {
    const [{ url }, data] = [await startRedis(), scratchFolder()];
    const coordinator = await startCoordinator(url, data);
    const readiness = () => expect.poll(async () => (await fetch(`${coordinator.url}/readyz`)).status);
    await readiness().toBe(200);
    renameSync(data, `${data}-away`);
    await readiness().toBe(503);
    expect((await coordinator.get("/api/status")).trouble.cause).toBe("store-unwritable");
    renameSync(`${data}-away`, data);
    await readiness().toBe(200);
  });
});
