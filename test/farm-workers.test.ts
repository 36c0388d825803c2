import { execFileSync } from "node:child_process";
import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import {
  HEARTBEATS_KEY,
  KERNEL_SIGNATURE,
  MAX_MESSAGE_BYTES,
  NO_WORK,
  ORDERS_PREFIX,
  QUEUE_OPTIONS,
  REPORTS_QUEUE,
} from "@krechy/shared";
import { ThreadPool } from "@krechy/worker";
import { FarmWorker, RedisLink } from "@krechy/worker/farm";
import { Queue } from "bullmq";
import { Redis } from "ioredis";
import { describe, expect, onTestFinished, test } from "vitest";
import { FOUND_GAME, LONG_ISLANDS, searchTree, startCoordinator, startWorker, withRedis } from "./support/farm.ts";
import { installationWith, krechy, scratchFolder } from "./support/krechy.ts";
import { needProgram } from "./support/missing.ts";
import { startRedis } from "./support/redis.ts";
import { freePort } from "./support/servers.ts";

const QUIET = { works: () => {}, fails: () => {} };

async function startFarm(flags = []) {
  const { url } = await startRedis();
  const coordinator = await startCoordinator(url, scratchFolder(), flags);
  const metric = async (name, label) => {
    const lines = (await (await fetch(`${coordinator.url}/metrics`)).text()).split("\n");
    const series = lines.filter((line) => line.startsWith(`${name}{`) && line.includes(`"${label}"`));
    expect(series).not.toEqual([]);
    return series.reduce((sum, line) => sum + Number(line.split(" ").at(-1)), 0);
  };
  const until = (field) => expect.poll(async () => (await coordinator.hunt())[field], { interval: 30 });
  return { url, coordinator, until, metric, jobs: (outcome) => metric("krechy_jobs_total", outcome) };
}

/** A worker inside the test's own process, for what the command line has no flag for. */
function joinInProcess(url, { sender = {}, ...options }) {
  const pool = new ThreadPool({ name: "inside", threads: 2 });
  Object.assign(pool.sender, sender);
  const redis = new Redis(url, { maxRetriesPerRequest: null }).on("error", () => {});
  const worker = new FarmWorker(new RedisLink(redis, options.lockMs), pool, { monitor: QUIET, ...options });
  const ended = worker.run();
  onTestFinished(async () => {
    worker.handBack();
    await ended.catch(() => {});
  });
  return { ended, pool };
}

describe("a farm", () => {
  test("finds what one machine finds", async () => {
    const flags = ["--seed", 6, "--target", 120];
    const { url, coordinator, until } = await startFarm(["--start", ...flags]);
    startWorker(url, "one");
    const local = await krechy(["hunt", "--no-web", "--json", "--threads", 1, "--data", scratchFolder(), ...flags]);
    await until("stoppedBy").toBe("target");
    const download = await fetch(`${coordinator.url}/api/record`);
    expect(await download.text()).toBe(JSON.parse(local.stdout).transcript);
  });

  test("pauses, resumes and stops a hunt, and gives a second one its share", async () => {
    const { url, coordinator, until } = await startFarm(["--start", ...LONG_ISLANDS]);
    startWorker(url, "one", ["--threads", 2]);
    const untilWorker = () => expect.poll(async () => (await coordinator.get("/api/workers"))[0]);
    await until("threads").toBe(2);
    await coordinator.post("/api/hunts/1/pause");
    await untilWorker().toMatchObject({ state: "idle", busy: 0 });
    await coordinator.post("/api/hunts/1/resume");
    await until("threads").toBe(2);
    await coordinator.post("/api/hunts", { variant: "5D" });
    await expect.poll(async () => (await coordinator.get("/api/hunts")).map(({ threads }) => threads)).toEqual([1, 1]);
    await coordinator.post("/api/hunts/1/stop");
    await expect.poll(async () => (await coordinator.hunt(2)).threads).toBe(2);
    expect(await coordinator.hunt(1)).toMatchObject({ state: "finished", stoppedBy: "user" });
  });

  test("keeps its locks through jobs of many lock periods, with every thread busy", async () => {
    const { url, until, jobs } = await startFarm(["--start", ...LONG_ISLANDS]);
    const { pool } = joinInProcess(url, { lockMs: 2000 });
    await until("threads").toBe(2);
    const orderIds = pool.running.map(({ order }) => order.id);
    await expect.poll(() => pool.heartbeat("active", {}).running[0].seconds).toBeGreaterThan(7);
    const active = await withRedis(url, (client) =>
      client.lrange(`${ORDERS_PREFIX}:${KERNEL_SIGNATURE}:active`, 0, -1),
    );
    expect(active.sort()).toEqual(orderIds.sort());
    expect(await jobs("lost")).toBe(0);
  });

  test("refuses malformed and oversized messages, counts them, and goes on", async () => {
    const { url, coordinator, until, metric } = await startFarm();
    startWorker(url, "one");
    await expect.poll(() => coordinator.get("/api/workers")).toHaveLength(1);
    await withRedis(url, async (connection) => {
      await connection.hset(HEARTBEATS_KEY, "a", "{not json", "b", JSON.stringify({ threads: -1 }));
      for (const [prefix, name] of [
        [ORDERS_PREFIX, KERNEL_SIGNATURE],
        [QUEUE_OPTIONS.prefix, REPORTS_QUEUE],
      ]) {
        const queue = new Queue(name, { ...QUEUE_OPTIONS, prefix, connection });
        for (const data of [{ kind: "result" }, "text", { padding: "x".repeat(MAX_MESSAGE_BYTES) }])
          await queue.add("bad", data);
      }
    });
    await expect.poll(() => metric("krechy_refused_results_total", "malformed")).toBe(6);
    await expect.poll(() => metric("krechy_refused_results_total", "oversized")).toBe(2);
    expect(coordinator.output.stderr).toMatch(/Refused \(oversized\).*over the limit/);
    await coordinator.post("/api/hunts", { strategy: "random", maxMoves: 1e6 });
    await until("stoppedBy").toBe("moves");
  });

  test("has one coordinator: a second on the same Redis waits until the first is gone", async () => {
    const { url, coordinator } = await startFarm();
    await expect.poll(() => coordinator.output.stderr).toContain("Connected");
    const second = await startCoordinator(url, scratchFolder());
    await expect.poll(() => second.output.stderr).toContain("serves another coordinator");
    expect((await coordinator.kill("SIGTERM")).code).toBe(0);
    await expect.poll(() => second.output.stderr).toContain("Connected");
  });
});

describe("a worker", () => {
  test("whose results are refused is told why and takes no more orders, and a proof beside it holds", async () => {
    const { url, coordinator, until, jobs } = await startFarm([
      "--start",
      "--strategy",
      "backtrack",
      "--from",
      FOUND_GAME,
      "--prefix",
      118,
    ]);
    const holds = [];
    const { pool } = joinInProcess(url, { onHeld: (reason) => holds.push(reason) });
    const result = { done: true, work: NO_WORK, outgrown: 0 };
    pool.run = async ({ id }) => ({ kind: "result", orderId: id, sender: pool.sender, seconds: 0, result });
    await expect.poll(() => holds).toEqual([expect.stringContaining("done without any work")]);
    expect(await coordinator.get("/api/workers")).toMatchObject([{ state: "held", reason: holds[0] }]);
    startWorker(url, "good");
    await until("state").toBe("finished");
    expect(await coordinator.hunt()).toMatchObject({ stoppedBy: "exhausted", failedJobs: 0, ...searchTree(118) });
    expect(await jobs("failed")).toBeLessThan(10);
  });

  test("finishes its job after one Ctrl-C", async () => {
    const { url, until, jobs } = await startFarm(["--start", "--set", "patience=50000"]);
    const worker = startWorker(url, "one");
    await until("threads").toBe(1);
    expect((await worker.kill("SIGINT")).code).toBe(0);
    await expect.poll(() => jobs("done")).toBeGreaterThan(0);
    expect(await jobs("returned")).toBe(0);
  });

  test.each([[["SIGINT", "SIGINT"]], [["SIGTERM"]]])("hands its island back after %j", async (signals) => {
    const { url, coordinator, until, jobs } = await startFarm(["--start", ...LONG_ISLANDS]);
    const worker = startWorker(url, "one");
    const untilWorkers = () => expect.poll(() => coordinator.get("/api/workers"));
    await until("threads").toBe(1);
    if (signals.length === 2) {
      worker.child.kill(signals[0]);
      await untilWorkers().toMatchObject([{ state: "draining", busy: 1 }]);
      // Two signals in quick succession are taken for the echo of one.
      await sleep(200);
    }
    expect((await worker.kill(signals.at(-1))).code).toBe(0);
    await expect.poll(() => jobs("returned")).toBe(1);
    await untilWorkers().toMatchObject([{ name: "one", state: "gone" }]);

    startWorker(url, "one");
    await untilWorkers().toMatchObject([{ name: "one", state: "working", threads: 1 }]);
  });

  test("with none of the coordinator's searches is turned away, and the hunt goes on", async () => {
    const sender = { searches: ["random 5T 99 0123456789abcdef"] };
    const { url, coordinator, until } = await startFarm(["--start", "--strategy", "random", "--max-moves", "1e6"]);
    await expect(joinInProcess(url, { sender }).ended).rejects.toThrow(/turned away.*run the same release/);
    await expect.poll(() => coordinator.get("/api/workers")).toMatchObject([{ name: "inside", state: "refused" }]);
    startWorker(url, "one");
    await until("stoppedBy").toBe("moves");
  });

  test("whose kernel computes wrongly fails its self-test", async () => {
    const bin = installationWith((wasm) => copyFileSync(join(wasm, "5D.wasm"), join(wasm, "5T.wasm")));
    const { code, stderr } = await krechy(["worker", "--redis", (await startRedis()).url], { bin });
    expect([code, stderr]).toEqual([
      1,
      expect.stringMatching(/^error: the self-test gave a wrong signature for .*archive 5T/),
    ]);
  });
});

describe("the link to Redis", () => {
  const errorsOf = (run) => run.output.stderr.split("\n").filter((line) => line.includes('"error"'));

  test("works with a password; a wrong one is one line that hides it, and then quiet retries", async () => {
    const redis = await startRedis({ args: ["--requirepass", "right-secret"] });
    const url = (password) => redis.url.replace("//", `//:${password}@`);
    const wrong = [
      startWorker(url("wrong-secret"), "one"),
      await startCoordinator(url("wrong-secret"), scratchFolder()),
    ];
    const refusals = () => withRedis(url("right-secret"), async (client) => (await client.acl("LOG"))[0]?.[1] ?? 0);
    for (const run of wrong) await expect.poll(() => errorsOf(run)).not.toEqual([]);
    await expect.poll(refusals).toBeGreaterThan((await refusals()) + 2);
    for (const run of wrong) {
      expect(errorsOf(run)).toEqual([expect.stringMatching(/redis:\/\/:\*\*\*@.*password is wrong/)]);
      expect(run.output.stderr).not.toContain("wrong-secret");
      expect((await run.kill("SIGTERM")).code).toBe(0);
    }
    const right = startWorker(url("right-secret"), "one");
    await expect.poll(() => right.output.stderr).toContain("Connected");
    expect(right.output.stderr).not.toContain("right-secret");
  });

  test("is made when a Redis that was not there comes up", async () => {
    const redis = await startRedis();
    await redis.kill();
    const worker = startWorker(redis.url, "one");
    await expect.poll(() => errorsOf(worker)).toEqual([expect.stringContaining("nothing answers there")]);
    await redis.restart();
    await expect.poll(() => worker.output.stderr).toContain("Connected");
  });

  test("is refused as a usage error, without its password, when the URL makes no sense", async () => {
    const { code, stderr } = await krechy(["worker", "--redis", "redis://:se/cret@127.0.0.1:6379"]);
    expect([code, stderr]).toEqual([2, expect.stringContaining("%2F")]);
    expect(stderr).not.toContain("cret");
  });

  test("works over TLS", async () => {
    const { path, env } = await needProgram("openssl");
    const [key, certificate] = ["key.pem", "certificate.pem"].map((name) => join(scratchFolder(), name));
    const subject = ["-subj", "/CN=localhost", "-addext", "subjectAltName=IP:127.0.0.1"];
    const request = ["req", "-x509", "-newkey", "rsa:2048", "-nodes", "-keyout", key, "-out", certificate, ...subject];
    execFileSync(path, request, { env, stdio: "ignore" });
    const port = await freePort();
    const tls = ["--tls-port", port, "--tls-cert-file", certificate, "--tls-key-file", key, "--tls-auth-clients", "no"];
    const redis = await startRedis({ local: true, args: tls });
    const coordinator = await startCoordinator(redis.url, scratchFolder(), ["--start", "--max-moves", "1e6"]);

    const distrustful = startWorker(`rediss://127.0.0.1:${port}`, "one");
    await expect.poll(() => distrustful.output.stderr).toContain("certificate is not trusted");
    startWorker(`rediss://127.0.0.1:${port}`, "two", ["--threads", 1], { env: { NODE_EXTRA_CA_CERTS: certificate } });
    await expect.poll(async () => (await coordinator.hunt()).stoppedBy).toBe("moves");
  });
});
