import { measureSearches } from "@krechy/kernel/node";
import {
  countOf,
  type Invitation,
  KrechyError,
  messageOf,
  plainText,
  readLink,
  searchesLacking,
  searchId,
  UsageError,
} from "@krechy/shared";
import { defaultThreadCount, defaultWorkerName, type Pool, ThreadPool } from "@krechy/worker";
import { FarmWorker, GuestLink, RedisLink, serveWorkerMetrics } from "@krechy/worker/farm";
import type { Logger } from "pino";
import { checkRedisUrl } from "../flags/machine.ts";
import { createLog } from "../output/log.ts";
import { type CardFlags, describeCard, describeFailure, findCard, insistsOnCard } from "../system/card.ts";
import { checkAddressSpace } from "../system/shortcomings.ts";
import { exitSoon, STOP_SIGNALS } from "../system/signals.ts";
import { Crew } from "./crew.ts";
import { tellGuestNews } from "./guest-news.ts";
import { LoggingMonitor } from "./link-monitor.ts";
import { connectRedis } from "./redis-connection.ts";
import { keepTime, type TimeLimits } from "./worker-time.ts";

/** Under `npx` one Ctrl-C arrives twice, from the terminal and from npm, within this time. */
const ECHO_MS = 100;

export interface WorkerFlags extends TimeLimits, CardFlags {
  readonly redis: string;
  readonly join?: string;
  readonly name?: string;
  readonly metricsPort?: number;
  readonly metricsHost: string;
}

export async function runWorker(flags: WorkerFlags): Promise<void> {
  const invitation = flags.join === undefined ? undefined : checkedLink(flags.join);
  if (!invitation) checkRedisUrl(flags.redis);
  const { name = defaultWorkerName(), threads = defaultThreadCount(), metricsPort, metricsHost } = flags;
  const insists = insistsOnCard(flags);
  checkAddressSpace(threads);
  const log = createLog("info");
  const searches = selfTest();
  const crew = new Crew();
  const farm = invitation ?? flags.redis;
  const ended = new AbortController();
  const finding = findCard(flags, { name, signal: ended.signal, warn: (text) => log.warn(text) });
  try {
    const card = insists ? await finding : undefined;
    const pool = threads === 0 && card ? card : new ThreadPool({ name, threads, searches });
    const { worker, link, monitor } = joinFarm(pool, farm, log);
    if (link instanceof GuestLink) tellGuestNews(link, log, ended.signal);
    crew.add(worker, pool);
    const trouble = (): string | undefined =>
      worker.connected
        ? undefined
        : (monitor.trouble?.detail ?? `${invitation ? "the farm" : "Redis"} cannot be reached`);
    const metrics =
      metricsPort === undefined
        ? undefined
        : await serveWorkerMetrics(pool, { port: metricsPort, host: metricsHost, trouble });
    log.info(
      { url: metrics?.url },
      `Worker ${plainText(name)} passed its self-test and has ${countOf(threads, "thread")}`,
    );
    obeySignals(crew, log);
    const timekeeper = keepTime(flags, { crew, trouble, log });

    let cardFailure: string | undefined;
    let cardsRun: Promise<unknown> | undefined;
    void finding.then(async (found) => {
      if (!found || ended.signal.aborted || crew.isEnding) return;
      log.info(describeCard(found));
      const own = found === pool ? worker : joinFarm(found, farm, log).worker;
      if (found !== pool) {
        crew.add(own, found);
        metrics?.add(found);
        cardsRun = own.run().catch((error) => log.warn(`The GPU is not used: ${plainText(messageOf(error), 300)}`));
      }
      cardFailure = describeFailure(await found.failed, threads);
      if (threads > 0) log.warn(cardFailure);
      own.handBack();
    });
    const unsent = await worker.run().finally(async () => {
      // After a Ctrl-C the card finishes its batches too. Whatever else has ended the threads ends it as well.
      if (!crew.isEnding) crew.end("handBack");
      await cardsRun;
      timekeeper.stop();
      await metrics?.close();
    });
    if (timekeeper.failure) throw timekeeper.failure;
    if (cardFailure && threads === 0) throw new KrechyError(cardFailure);
    if (unsent > 0)
      log.warn(`${countOf(unsent, "report")} could not be sent; the coordinator will have those jobs run again`);
    log.info("Stopped");
  } finally {
    ended.abort();
    exitSoon();
  }
}

interface Connection {
  readonly link: GuestLink | RedisLink;
  readonly monitor: LoggingMonitor;
}

/** `farm` is a guest's invitation, or the URL of Redis. */
function joinFarm(pool: Pool, farm: Invitation | string, log: Logger): Connection & { worker: FarmWorker } {
  const { link, monitor } = typeof farm === "string" ? linkByRedis(farm, log) : linkAsGuest(farm, log);
  const whose = pool.sender.card ? " for the GPU" : "";
  const worker = new FarmWorker(link, pool, {
    monitor,
    onAdmitted: () => log.info(`Found the coordinator; taking jobs${whose}${describeWelcome(link, pool.size)}`),
    onHeld: (reason) => log.error(`The coordinator holds this worker back for a while, as ${plainText(reason)}`),
  });
  pool.on("report", (strategy, report) => {
    if (report.kind === "failure")
      log.warn({ order: report.orderId, strategy }, `A job failed: ${plainText(report.reason)}`);
  });
  return { worker, link, monitor };
}

/** The text is never repeated in a message, as it may hold a key. */
function checkedLink(text: string): Invitation {
  const invitation = readLink(text);
  if (invitation) return invitation;
  throw new UsageError("--join takes the whole link that krechy farm invite prints, in quotes: 'https://…/#lend/…'");
}

function linkAsGuest(invitation: Invitation, log: Logger): Connection {
  // A farm may come back from an outage with a fault that somebody has to mend.
  const diagnose = (error: unknown): ["redis-down", string] | undefined =>
    /certificate|proxy/i.test(messageOf(error)) ? ["redis-down", plainText(messageOf(error))] : undefined;
  const monitor = new LoggingMonitor({ what: "the farm", address: invitation.address, diagnose }, log);
  return { link: new GuestLink(invitation), monitor };
}

function linkByRedis(url: string, log: Logger): Connection {
  const { redis, monitor } = connectRedis(url, log);
  return { link: new RedisLink(redis), monitor };
}

function describeWelcome(link: GuestLink | RedisLink, threads: number): string {
  if (!(link instanceof GuestLink) || !link.guest) return "";
  const shortfall = link.threads < threads ? `, whose link has room for ${link.threads} of these threads` : "";
  return ` as the guest ${plainText(link.guest.name)}${shortfall}`;
}

/** Returns the ids of the searches. A machine that gets one of them wrong is trusted with none. */
function selfTest(): string[] {
  let searches: string[];
  try {
    searches = measureSearches().map((search) => searchId(search, search.signature));
  } catch (error) {
    throw new KrechyError(`the self-test could not run (${messageOf(error)}); install Krechy again`);
  }
  const wrong = searchesLacking(searches);
  if (wrong.length === 0) return searches;
  throw new KrechyError(
    `the self-test gave a wrong signature for ${wrong.join(", ")}; install Krechy again, or check this machine`,
  );
}

function obeySignals(crew: Crew, log: Logger): void {
  let drainingSince: number | undefined;
  const obey = (signal: NodeJS.Signals): void => {
    if (signal === "SIGINT" && drainingSince === undefined) {
      drainingSince = performance.now();
      log.info("Finishing the jobs in hand. Ctrl-C again hands them back now");
      crew.end("drain");
    } else if (signal !== "SIGINT" || performance.now() - (drainingSince ?? 0) > ECHO_MS) {
      log.info("Handing the jobs back");
      crew.end("handBack");
    }
  };
  for (const signal of STOP_SIGNALS) process.on(signal, obey);
}
