/** A running coordinator and its log. Text that came from a worker is made safe for a terminal. */
import { once } from "node:events";
import { hostname } from "node:os";
import { resolve } from "node:path";
import { Coordinator, planHunt, Store } from "@krechy/coordinator";
import { RedisBroker } from "@krechy/coordinator/redis";
import { plainText } from "@krechy/shared";
import { defaultThreadCount, SpareThreads } from "@krechy/worker";
import type { Logger } from "pino";
import { checkRedisUrl } from "../flags/machine.ts";
import { type NotifyFlags, notifyOptions } from "../flags/notify.ts";
import { readHuntRequest, type SearchFlags } from "../flags/search.ts";
import { checkServerFlags, type ServerFlags, startServer } from "../flags/server.ts";
import { announceRecord, warningsOf } from "../output/hunt-wording.ts";
import { createLog } from "../output/log.ts";
import { exitSoon, stopSignal } from "../system/signals.ts";
import { connectRedis } from "./redis-connection.ts";

export interface CoordinatorFlags extends Omit<SearchFlags, "start">, ServerFlags, NotifyFlags {
  readonly redis: string;
  readonly data: string;
  readonly start?: true | string;
}

export async function runCoordinator(flags: CoordinatorFlags): Promise<void> {
  checkRedisUrl(flags.redis);
  checkServerFlags(flags);
  const start = flags.start === true ? undefined : flags.start;
  const plan = flags.start ? planHunt(await readHuntRequest({ ...flags, start })) : undefined;
  const stopped = once(stopSignal(), "abort");
  const log = createLog("info");
  const store = Store.open(flags.data, "owner", { onWarning: (message) => log.warn(message) });
  const { redis, monitor } = connectRedis(flags.redis, log);
  // The store's lock keeps this name to one process.
  const holder = `${hostname()}:${resolve(flags.data)}`;
  const coordinator = new Coordinator(store, new RedisBroker(redis, { holder, monitor }), {
    arbiter: new SpareThreads(defaultThreadCount()),
    ...notifyOptions(flags),
  });
  logNews(coordinator, log);
  logTrouble(coordinator, log);
  try {
    const server = await startServer(coordinator, flags, log);
    // No request is served before this: the hunt is there when the first one comes.
    const hunt = plan && coordinator.views.hunt(coordinator.steering.ensure(plan));
    for (const warning of hunt ? warningsOf(hunt) : []) log.warn(warning);
    log.info({ url: server.url }, `Serving the page and the API at ${server.url}`);
    await Promise.race([stopped, coordinator.broken]);
    await server.close();
  } catch (error) {
    throw store.explain(error);
  } finally {
    await coordinator.settle().finally(() => {
      store.close();
      exitSoon();
    });
  }
  log.info("Stopped. The workers finish their jobs, and the next start takes up the reports");
}

/** A faulty worker can cause trouble many times a second. The metrics count all of it. */
const WARNINGS_A_MINUTE = 30;

const WORKER_CHECK_MS = 1000;

function logNews({ events, views }: Coordinator, log: Logger): void {
  events.on("gain", ({ huntId, gameId }) => {
    const { score, variant } = views.hunt(huntId);
    log.info({ hunt: huntId, game: gameId, score }, `Hunt ${huntId} reached ${score} in ${variant}`);
  });
  events.on("world-record", (record) => log.warn({ hunt: record.huntId, game: record.gameId }, announceRecord(record)));
  events.on("hunt", ({ huntId }) => {
    const { state, stoppedBy, variant, strategy, seed, score } = views.hunt(huntId);
    log.info(
      { hunt: huntId, variant, strategy, seed, score },
      `Hunt ${huntId} is ${state}${stoppedBy ? ` (${stoppedBy})` : ""}`,
    );
  });

  let known = new Map<string, string>();
  const checkWorkers = (): void => {
    const workers = views.workers().map(({ name, state, reason }) => {
      const news = state === "working" || state === "idle" ? "here" : state;
      // The outage that makes every worker unknown has a line of its own.
      if (known.get(name) !== news && state !== "unknown") {
        log[state === "held" ? "warn" : "info"](plainText(`Worker ${name} is ${news}${reason ? `: ${reason}` : ""}`));
      }
      return [name, news] as const;
    });
    known = new Map(workers);
  };
  setInterval(checkWorkers, WORKER_CHECK_MS).unref();
}

function logTrouble({ events }: Coordinator, log: Logger): void {
  let warnings = 0;
  setInterval(() => {
    warnings = 0;
  }, 60_000).unref();
  const warn = (message: string): void => {
    if (warnings++ < WARNINGS_A_MINUTE) log.warn(plainText(message));
  };
  events.on("warning", ({ message }) => warn(message));
  events.on("refused", ({ reason, detail, worker }) =>
    warn(`Refused (${reason})${worker ? `, from ${worker}` : ""}: ${detail}`),
  );
  events.on("job", ({ outcome, worker, reason }) => {
    if (reason)
      warn(`A job ${outcome === "set-aside" ? "is set aside after failing" : "failed"} on ${worker}: ${reason}`);
  });
}
