/** Where the farm's messages lie in Redis, and how they are checked on the way out of it. */
import * as z from "zod";
import { KrechyError, messageOf } from "../errors.ts";
import type { Trouble } from "./api.ts";
import type { Announcement, Objection } from "./broker.ts";
import { KERNEL_SIGNATURE, KERNEL_VERSION } from "./search-sets.ts";
import { describeIssues } from "./wire.ts";

export const QUEUE_PREFIX = "krechy";
/** Under it lies one queue for each set of searches, named by `setIdOf`. */
export const ORDERS_PREFIX = "krechy:orders";
export const REPORTS_QUEUE = "reports";

/** A hash with each worker's latest heartbeat. Unlike a queue, it does not grow while the coordinator is away. */
export const HEARTBEATS_KEY = "krechy:heartbeats";
/** The coordinator's word to all workers. */
export const NOTICE_KEY = "krechy:notice";
/** A set of the orders that should stop. */
export const RECALLED_KEY = "krechy:recalled";
/** Names the one coordinator that this Redis serves. */
export const LEASE_KEY = "krechy:coordinator";

/** The largest real message, a backtracking result, is about a twentieth of this. */
export const MAX_MESSAGE_BYTES = 4 * 1024 * 1024;

/** Redis only carries messages: it keeps none that has been handled, and next to no events. */
export const QUEUE_OPTIONS = {
  prefix: QUEUE_PREFIX,
  defaultJobOptions: { removeOnComplete: true, removeOnFail: true },
  streams: { events: { maxLen: 100 } },
} as const;

/** The same for every consumer: BullMQ runs a queue's stall check at the pace of whoever ran it last. */
export const CONSUMER_OPTIONS = {
  prefix: QUEUE_PREFIX,
  lockDuration: 10_000,
  stalledInterval: 2000,
  runRetryDelay: 1000,
} as const;

/** The pause between a worker's heartbeats. The coordinator lengthens it as the fleet grows. */
export const FASTEST_BEAT_MS = 500;
export const SLOWEST_BEAT_MS = 3000;

export const noticeSchema = z.object({
  /** These two sum up the coordinator's searches. A worker that names none of its own leaves on seeing them. */
  kernelVersion: z.int(),
  signature: z.string().max(64),
  bestScores: z.record(z.string(), z.int()),
  heldBack: z.record(z.string(), z.string()),
  turnedAway: z.record(z.string(), z.string()),
  beatMs: z.number().min(FASTEST_BEAT_MS).max(SLOWEST_BEAT_MS),
});

export type Notice = z.infer<typeof noticeSchema>;

export function noticeOf({ beatMs = FASTEST_BEAT_MS, ...rest }: Announcement): Notice {
  return { kernelVersion: KERNEL_VERSION, signature: KERNEL_SIGNATURE, beatMs, ...rest };
}

/** Hears how the link to Redis is doing, as often as it is used. */
export interface LinkMonitor {
  works(): void;
  fails(error: unknown): void;
  /** The cause of the latest failure, until the link works again. */
  readonly trouble?: Trouble;
}

/** Another coordinator holds the lease on this Redis. */
export class LeaseHeldError extends KrechyError {}

export type Decoded<Message> = { message: Message; objection?: undefined } | { objection: Objection };

export function decodeMessage<Message>(schema: z.ZodType<Message>, json: string): Decoded<Message> {
  if (json.length > MAX_MESSAGE_BYTES) {
    return {
      objection: { reason: "oversized", detail: `it has ${json.length} bytes, over the limit of ${MAX_MESSAGE_BYTES}` },
    };
  }
  try {
    return { message: schema.parse(JSON.parse(json)) };
  } catch (error) {
    const detail = error instanceof z.ZodError ? describeIssues(error) : messageOf(error);
    return { objection: { reason: "malformed", detail: detail.slice(0, 300) } };
  }
}
