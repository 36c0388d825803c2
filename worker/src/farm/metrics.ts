/** A worker's own view of itself. The names differ from the coordinator's, so that scraping both counts nothing twice. */
import { once } from "node:events";
import { createServer, type Server, type ServerResponse } from "node:http";
import { type AddressInfo, isIPv6 } from "node:net";
import { KrechyError, messageOf, plainText, STRATEGIES } from "@krechy/shared";
import { Counter, collectDefaultMetrics, Gauge, Registry } from "prom-client";
import type { Pool } from "../portable/pool.ts";

export interface WorkerMetricsOptions {
  /** 0 picks a free port. */
  readonly port: number;
  readonly host: string;
  /** Why the farm cannot be reached, if it cannot. */
  readonly trouble: () => string | undefined;
}

export interface WorkerMetrics {
  /** Without a path: `/metrics`, `/healthz` and `/readyz` lie under it. */
  readonly url: string;
  /** Measures a further pool of this process, under its own name. */
  add(pool: Pool): void;
  close(): Promise<void>;
}

const OUTCOMES = ["done", "returned", "failed"] as const;

export async function serveWorkerMetrics(pool: Pool, options: WorkerMetricsOptions): Promise<WorkerMetrics> {
  const { host, trouble } = options;
  const isConnected = (): boolean => trouble() === undefined;
  const { registry, add } = measurePools(pool, isConnected);
  const server = createServer(({ method, url = "" }, response) => {
    const path = url.split("?")[0];
    if (method !== "GET" && method !== "HEAD") answer(response.setHeader("Allow", "GET, HEAD"), 405, "use GET\n");
    else if (path === "/healthz") answer(response, 200, "ok\n");
    else if (path === "/readyz" && isConnected()) answer(response, 200, "ok\n");
    else if (path === "/readyz") answer(response, 503, `${trouble()}\n`);
    else if (path !== "/metrics") answer(response, 404, "a worker serves /metrics, /healthz and /readyz\n");
    else {
      registry.metrics().then(
        (text) => answer(response, 200, text, registry.contentType),
        (error) => answer(response, 500, `${messageOf(error)}\n`),
      );
    }
  });
  await listen(server, options);
  // A connection that cannot be accepted, as when files run out, is no reason to stop searching.
  server.on("error", () => {});
  return {
    url: `http://${isIPv6(host) ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`,
    add,
    close: () => new Promise((resolve) => server.close(() => resolve()).closeAllConnections()),
  };
}

export function measurePools(
  first: Pool,
  isConnected: () => boolean,
): { registry: Registry; add: WorkerMetrics["add"] } {
  const registry = new Registry();
  const pools: Pool[] = [];
  const labelOf = ({ sender }: Pool): { worker: string } => ({ worker: plainText(sender.name) });
  registry.setDefaultLabels(labelOf(first));
  const counter = (name: string, help: string, ...labels: string[]): Counter =>
    new Counter({ name, help, labelNames: [...labels, "worker"], registers: [registry] });
  const gauge = (name: string, help: string, read: (pool: Pool) => number): void => {
    const collect = (): void => {
      for (const pool of pools) metric.set(labelOf(pool), read(pool));
    };
    const metric: Gauge = new Gauge({ name, help, labelNames: ["worker"], registers: [registry], collect });
  };

  const moves = counter("krechy_pool_moves_total", "Moves put on a board.", "strategy");
  const games = counter("krechy_pool_games_total", "Finished playouts and mutations.", "strategy");
  const jobs = counter("krechy_pool_jobs_total", "Jobs that have ended.", "strategy", "outcome");
  const seconds = counter("krechy_pool_job_seconds_total", "Thread time of the jobs that have ended.", "strategy");
  const add = (pool: Pool): void => {
    const own = labelOf(pool);
    pools.push(pool);
    for (const strategy of STRATEGIES) {
      for (const each of [moves, games, seconds]) each.inc({ strategy, ...own }, 0);
      for (const outcome of OUTCOMES) jobs.inc({ strategy, outcome, ...own }, 0);
    }
    pool.on("work", (strategy, work) => {
      moves.inc({ strategy, ...own }, work.moves);
      games.inc({ strategy, ...own }, work.games);
    });
    pool.on("report", (strategy, report) => {
      const outcome = report.kind === "failure" ? "failed" : report.result.done ? "done" : "returned";
      jobs.inc({ strategy, outcome, ...own });
      seconds.inc({ strategy, ...own }, report.seconds);
    });
  };
  add(first);
  gauge("krechy_pool_threads", "Search threads.", ({ size }) => size);
  gauge("krechy_pool_busy_threads", "Threads that are running a job.", ({ busy }) => busy);
  gauge("krechy_pool_connected", "1 while the farm can be reached.", () => Number(isConnected()));

  collectDefaultMetrics({ register: registry });
  // promtool rejects a gauge that is named like a counter.
  for (const kind of ["handles", "requests", "resources"]) registry.removeSingleMetric(`nodejs_active_${kind}_total`);
  return { registry, add };
}

async function listen(server: Server, { host, port }: WorkerMetricsOptions): Promise<void> {
  try {
    await once(server.listen(port, host), "listening");
  } catch (error) {
    const isTaken = (error as NodeJS.ErrnoException).code === "EADDRINUSE";
    const cause = isTaken
      ? "the port is taken; choose another with --metrics-port, or 0 for a free one"
      : `${messageOf(error)}; check --metrics-host and --metrics-port`;
    throw new KrechyError(plainText(`cannot serve metrics on ${host} port ${port}: ${cause}`));
  }
}

function answer(response: ServerResponse, status: number, text: string, type = "text/plain; charset=utf-8"): void {
  response.writeHead(status, { "Content-Type": type }).end(text);
}
