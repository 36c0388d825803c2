import { isIP } from "node:net";
import { LeaseHeldError, messageOf, plainText, type Trouble } from "@krechy/shared";
import { Redis } from "ioredis";
import type { Logger } from "pino";
import { LoggingMonitor } from "./link-monitor.ts";

const RECONNECT_MS = 1000;

/** A link that is cut without a word is noticed after this long. BullMQ's longest wait for an answer is 10 s. */
const SOCKET_TIMEOUT_MS = 15_000;

const NO_SUCH_DATABASE = /DB index is out of range|SELECT is not allowed/;

/** The first pattern that fits an error names its cause. */
const ADVICE: readonly [pattern: RegExp, cause: Trouble["cause"], problem: string][] = [
  [/WRONGPASS|invalid password/i, "redis-login", "the user or password is wrong; correct it in --redis"],
  [/NOAUTH/, "redis-login", "it needs a password; give redis://:PASSWORD@HOST:PORT"],
  [/NOPERM/, "redis-login", "this user lacks a permission; see the ACL in docs/farm.md"],
  [
    /CROSSSLOT|CLUSTERDOWN|\bMOVED \d|cluster mode|hash to the same slot/,
    "redis-cluster",
    "it runs in cluster mode, which Krechy cannot use; name a Redis without it in --redis",
  ],
  [NO_SUCH_DATABASE, "redis-login", "it has no database of that number; correct the end of --redis"],
  [
    /MISCONF/,
    "redis-snapshot",
    "it cannot save its snapshot or log to disk, and so refuses writes; free its disk, or turn saving off",
  ],
  [/\bOOM\b/, "redis-full", "its memory is full; raise its maxmemory"],
  [/READONLY/, "redis-replica", "it is a read-only replica; name the primary in --redis"],
  [/ECONNREFUSED/, "redis-down", "nothing answers there; start Redis or correct --redis"],
  [/ENOTFOUND|EAI_AGAIN/, "redis-down", "the host name is not known; correct --redis"],
  [/certificate/i, "redis-login", "its certificate is not trusted; name its authority's file in NODE_EXTRA_CA_CERTS"],
  [
    /ETIMEDOUT|EHOSTUNREACH|ENETUNREACH|timeout/i,
    "redis-down",
    "it does not answer; check the network and the firewall",
  ],
  [/ECONNRESET|EPIPE/, "redis-down", "it closed the connection; if it wants TLS, use rediss://"],
];

/** A connection that never gives up. */
export function connectRedis(url: string, log: Logger): { redis: Redis; monitor: LoggingMonitor } {
  const { protocol, hostname } = new URL(url);
  const redis = new Redis(url, {
    maxRetriesPerRequest: null,
    retryStrategy: () => RECONNECT_MS,
    socketTimeout: SOCKET_TIMEOUT_MS,
    // After a failover the name leads to the new primary, but an open connection stays with the old one.
    reconnectOnError: ({ message }) => message.startsWith("READONLY"),
    // Node names the host to a TLS server only when asked to, and hosted Redis needs it.
    ...(protocol === "rediss:" && {
      tls: { servername: isIP(hostname.replace(/^\[|\]$/g, "")) ? undefined : hostname },
    }),
  });

  const monitor = new LoggingMonitor({ what: "Redis", address: hidePassword(url), diagnose }, log);
  redis.on("error", (error) => {
    monitor.fails(error);
    // ioredis would go on in database 0, which may be another farm's.
    if (NO_SUCH_DATABASE.test(error.message)) startOver(redis);
  });
  logLibraryWarnings(log);
  return { redis, monitor };
}

function diagnose(error: unknown): [cause: Trouble["cause"], problem: string] | undefined {
  if (error instanceof LeaseHeldError) return ["lease-held", error.message];
  // A transaction that Redis has discarded only says EXECABORT, and carries the true causes along.
  const { code = "", previousErrors = [] } = error as { code?: string; previousErrors?: unknown[] };
  const words = [code, ...[error, ...previousErrors].map(messageOf)].join(" ");
  const advice = ADVICE.find(([pattern]) => pattern.test(words));
  return advice && [advice[1], advice[2]];
}

function startOver(redis: Redis): void {
  redis.once("end", () => setTimeout(() => redis.connect().catch(() => {}), RECONNECT_MS));
  redis.disconnect();
}

/** BullMQ and ioredis print their warnings about the server past the log, and again for each connection. */
function logLibraryWarnings(log: Logger): void {
  const told = new Set<string>();
  console.warn = (...words: unknown[]): void => {
    const warning = plainText(words.join(" "));
    if (!told.has(warning)) log.warn(warning);
    told.add(warning);
  };
}

function hidePassword(url: string): string {
  const shown = new URL(url);
  if (shown.password) shown.password = "***";
  shown.search = "";
  return shown.href;
}
