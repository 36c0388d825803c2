/** What coordinator and workers say to each other, through any broker. */
import * as z from "zod";
import { claimSchema, countSchema, cutoffSchema, jobSchema, resultSchema, workSchema } from "./job.ts";

export const MAX_THREADS = 1024;
export const MAX_WORKER_NAME_LENGTH = 64;
export const MAX_REASON_LENGTH = 500;
export const MAX_AVOIDED = 64;
const MAX_SEARCHES = 500;

export const REFUSAL_REASONS = ["malformed", "oversized", "wrong-kernel", "illegal-game", "implausible"] as const;

export type RefusalReason = (typeof REFUSAL_REASONS)[number];

const NAME_HELP = `use a name of 1 to ${MAX_WORKER_NAME_LENGTH} characters`;

export const workerNameSchema = z.string().trim().min(1, NAME_HELP).max(MAX_WORKER_NAME_LENGTH, NAME_HELP);
export const idSchema = z.string().regex(/^[\w-]{1,128}$/);
const searchIdSchema = z.string().max(80);

/** One handing-out of a job. A job that is run again gets a new order. */
export const orderSchema = z.object({
  id: idSchema,
  huntId: z.int(),
  /** The `searchId` of its job. */
  search: searchIdSchema,
  job: jobSchema,
  cutoff: cutoffSchema,
  /** The names of workers that must leave the order to others. */
  avoid: z.array(workerNameSchema).max(MAX_AVOIDED).optional(),
  /** No guest may run it. */
  trusted: z.literal(true).optional(),
});

export const senderSchema = z.object({
  name: workerNameSchema,
  /** Drawn when the process starts: names survive restarts and need not be unique. */
  instance: idSchema,
  /** The `searchId` of each search that it can run. One that names none is turned away. */
  searches: z.array(searchIdSchema).max(MAX_SEARCHES).readonly().default([]),
  /** The name of the graphics card that it is. Each of its threads is the room for one batch. */
  card: workerNameSchema.optional(),
  /** Set by the coordinator alone, for a worker that has come in by a guest's link. */
  guest: z.literal(true).optional(),
});

/** A running order's work since it began, so that a lost or repeated message does no harm. */
const progressSchema = z.object({
  orderId: idSchema,
  huntId: z.int(),
  work: workSchema,
  seconds: z.number().nonnegative(),
  /** Sent for as long as it beats the best score that the coordinator has announced. */
  best: claimSchema.optional(),
});

export const heartbeatSchema = z.object({
  sender: senderSchema,
  state: z.enum(["active", "draining", "left"]),
  threads: countSchema.max(MAX_THREADS),
  running: z.array(progressSchema).max(MAX_THREADS),
});

export const envelopeSchema = z.object({ orderId: idSchema, sender: senderSchema });

const reportFields = { ...envelopeSchema.shape, seconds: z.number().nonnegative() };

export const reportSchema = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("result"), ...reportFields, result: resultSchema }),
  z.object({
    kind: z.literal("failure"),
    ...reportFields,
    reason: z.string().max(MAX_REASON_LENGTH),
    /** Set when the worker would not even start the order. */
    refusal: z.enum(REFUSAL_REASONS).optional(),
  }),
]);

export type Order = z.infer<typeof orderSchema>;
export type Sender = z.infer<typeof senderSchema>;
export type Progress = z.infer<typeof progressSchema>;
export type Heartbeat = z.infer<typeof heartbeatSchema>;
export type Envelope = z.infer<typeof envelopeSchema>;
export type Report = z.infer<typeof reportSchema>;

/** The best score of each running hunt, by its id. */
export type BestScores = Readonly<Record<string, number>>;

export function mayRun(
  { name, guest }: Pick<Sender, "name" | "guest">,
  order: Pick<Order, "avoid" | "trusted">,
): boolean {
  return !order.avoid?.includes(name) && !(guest && order.trusted);
}
