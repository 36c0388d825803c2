import { coldJob } from "@krechy/kernel/node";
import { KrechyError } from "@krechy/shared";
import { expect, onTestFinished, test } from "vitest";
import { promtool } from "../../../test/support/prometheus.ts";
import { ThreadPool } from "../pool.ts";
import { serveWorkerMetrics } from "./metrics.ts";

async function serve(options = {}) {
  const pool = new ThreadPool({ name: 'the "attic"', threads: 1 });
  onTestFinished(() => pool.close());
  const server = await serveWorkerMetrics(pool, { port: 0, host: "127.0.0.1", trouble: () => undefined, ...options });
  onTestFinished(() => server.close());
  return { pool, url: server.url };
}

test("the metrics add up to the reports, and promtool accepts them", async () => {
  const { pool, url } = await serve();
  const order = { id: "job-1", huntId: 1, job: coldJob("5T", "random", 1, 50_000) };
  const done = await pool.run({ ...order, cutoff: {} });
  const cutOff = await pool.run({ ...order, cutoff: { maxMoves: 1000 } });
  const text = await (await fetch(`${url}/metrics`)).text();
  const worker = 'worker="the \\"attic\\""';
  expect(text.split("\n")).toEqual(
    expect.arrayContaining([
      `krechy_pool_moves_total{strategy="random",${worker}} ${done.result.work.moves + cutOff.result.work.moves}`,
      `krechy_pool_games_total{strategy="random",${worker}} ${done.result.work.games + cutOff.result.work.games}`,
      `krechy_pool_jobs_total{strategy="random",outcome="done",${worker}} 1`,
      `krechy_pool_jobs_total{strategy="random",outcome="returned",${worker}} 1`,
      `krechy_pool_jobs_total{strategy="archive",outcome="failed",${worker}} 0`,
      `krechy_pool_threads{${worker}} 1`,
      `krechy_pool_busy_threads{${worker}} 0`,
    ]),
  );
  expect(await promtool(["check", "metrics"], text)).toEqual({ code: 0, output: "" });
});

test("a worker without Redis is alive, but not ready", async () => {
  let connected = true;
  const { url } = await serve({ trouble: () => (connected ? undefined : "Redis cannot be reached") });
  const statuses = () =>
    Promise.all(["/healthz", "/readyz?from=probe", "/"].map(async (path) => (await fetch(url + path)).status));
  expect(await statuses()).toEqual([200, 200, 404]);
  connected = false;
  expect(await statuses()).toEqual([200, 503, 404]);
  expect((await fetch(`${url}/healthz`, { method: "POST" })).status).toBe(405);
});

test("a taken port is refused with the flag to change", async () => {
  const port = Number(new URL((await serve()).url).port);
  const second = serve({ port });
  await expect(second).rejects.toThrow(KrechyError);
  await expect(second).rejects.toThrow(`port ${port}: the port is taken; choose another with --metrics-port`);
});
