import { coldJob, loadKernel } from "@krechy/kernel/node";
import { expect, onTestFinished, test, vi } from "vitest";
import { ThreadPool } from "./pool.ts";

const orderOf = (job, id = "a") => ({ id, huntId: 1, job, cutoff: {} });
const SHORT = coldJob("5D", "random", 1, 100_000);

function startPool(threads, script = undefined) {
  const pool = new ThreadPool({ name: "test", threads, script });
  onTestFinished(() => pool.close());
  return pool;
}

const scriptOf = (onJob) =>
  new URL(`data:text/javascript,import { parentPort } from "node:worker_threads"; parentPort.on("message", ${onJob})`);

test("a thread gives what the bare kernel gives, whatever it ran before", async () => {
  const pool = startPool(1);
  await pool.run(orderOf(coldJob("4T", "archive", 2, 100_000)));
  expect((await pool.run(orderOf(SHORT))).result).toEqual(loadKernel("5D").run(SHORT));
});

test("a heartbeat carries a game only while it beats the announced score, and a stopped job keeps it", async () => {
  const pool = startPool(1);
  const report = pool.run(orderOf(coldJob("5T", "archive", 1, 1e10)));
  await expect.poll(() => pool.heartbeat("active", {}).running[0].best?.score).toBeGreaterThan(80);
  const { score } = pool.heartbeat("active", {}).running[0].best;
  expect(pool.heartbeat("active", { 1: score }).running[0].best).toBeUndefined();
  pool.stop("a");
  const { result } = await report;
  expect(result.done).toBe(false);
  expect(result.best.score).toBeGreaterThanOrEqual(score);
});

test("a job with an illegal prefix fails with the reason", async () => {
  const prefix = [{ dot: { x: 50, y: 0 }, from: { x: 50, y: 0 }, to: { x: 54, y: 0 } }];
  const report = await startPool(1).run(orderOf({ ...SHORT, prefix }));
  expect(report).toMatchObject({ kind: "failure", reason: expect.stringContaining("move 1 is illegal") });
});

test("a crashed thread fails its job and is replaced", async () => {
  const pool = startPool(1, scriptOf('() => { throw new Error("boom"); }'));
  for (const id of ["a", "b"]) {
    expect(await pool.run(orderOf(SHORT, id))).toMatchObject({
      orderId: id,
      reason: "the search thread crashed: boom",
    });
  }
});

test("a frozen thread is ended when it does not obey a stop", async () => {
  const pool = startPool(1, scriptOf("() => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0)"));
  const report = pool.run(orderOf(SHORT));
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  pool.stop("a");
  vi.runOnlyPendingTimers().useRealTimers();
  expect(await report).toMatchObject({ kind: "failure", reason: "the search thread froze" });
  expect(pool.busy).toBe(0);
});
