/** Guests: their links, what they and the coordinator say over HTTP, and the credits of all workers. */
import * as z from "zod";
import { VARIANTS } from "../rules/variant.ts";
import { trimLink } from "../text/link.ts";
import { plainText } from "../text/plain-text.ts";
import { isLoopback } from "./api.ts";
import { noticeSchema } from "./farm.ts";
import { countSchema } from "./job.ts";
import { wholeNumber } from "./limits.ts";
import { heartbeatSchema, idSchema, MAX_THREADS, reportSchema, workerNameSchema } from "./messages.ts";

/** Relative to the farm's address. Each takes the key as a bearer token. */
export const GUEST_PATHS = { self: "api/guest", beat: "api/guest/beat", report: "api/guest/report" } as const;

/** For all the computers that share one link. */
export const DEFAULT_GUEST_THREADS = 64;
export const MAX_GUESTS = 1000;
export const MAX_GUEST_MESSAGE_BYTES = 1024 * 1024;

export const GUEST_KEY_PREFIX = "guest_";
const GUEST_KEY = /^guest_[\da-f]{48}$/;

/** Browsers and `worker --join` send no fragment to a server, so the key is in no proxy's log. */
const LINK_FRAGMENT = "#lend/";

export interface Invitation {
  /** The farm's page, with a slash at the end. */
  readonly address: string;
  readonly key: string;
}

export function writeLink({ address, key }: Invitation): string {
  return `${address}${LINK_FRAGMENT}${key}`;
}

export function readLink(link: string): Invitation | undefined {
  const [page = "", key = ""] = trimLink(link).split(LINK_FRAGMENT);
  const address = readAddress(page);
  return address && GUEST_KEY.test(key) ? { address, key } : undefined;
}

/** A farm's web address, which may have a proxy's path prefix, in the form that links have. */
export function readAddress(text: string): string | undefined {
  if (!z.url().safeParse(text).success) return undefined;
  const { protocol, username, password, origin, pathname } = new URL(text);
  if (!/^https?:$/.test(protocol) || username || password) return undefined;
  return `${origin}${pathname.replace(/\/index\.html$/, "").replace(/(^|[^/])\/+$/, "$1")}/`;
}

/** What to ask a link for, from where the owner reaches the farm. On its own machine, the farm knows better. */
export function addressToInvite(reachedAt: string): string | undefined {
  const address = readAddress(reachedAt);
  if (!address) return undefined;
  const { hostname, host } = new URL(address);
  return isLoopback(hostname) && address === `http://${host}/` ? undefined : address;
}

/** Orders that a guest may keep ready beside those that it runs, to hide the way there and back. */
export function sparesFor(threads: number): number {
  return Math.ceil(threads / 2);
}

export const guestNameSchema = workerNameSchema.refine(
  (name) => plainText(name) === name,
  "use a name without control characters",
);

export const creditSchema = z.object({
  name: z.string(),
  guest: z.boolean(),
  moves: z.number(),
  games: z.number(),
  positions: z.number(),
  threadSeconds: z.number(),
  jobs: countSchema.describe("Jobs finished"),
  finds: countSchema.describe("Games that were the best of their hunt when they came"),
  best: z
    .object({ variant: z.enum(VARIANTS), score: countSchema })
    .nullable()
    .describe("The longest find"),
});

export const guestSchema = z.object({
  name: z.string(),
  maxThreads: countSchema.describe("The most threads that all holders of the link may lend together"),
  threads: countSchema.describe("Threads that are lent now"),
  invitedAt: z.iso.datetime(),
  credit: creditSchema,
  huntBest: countSchema.optional().describe("The best score of the hunt that it last had an order of, while that runs"),
});

export const inviteRequestSchema = z.strictObject({
  name: guestNameSchema,
  maxThreads: wholeNumber(1, MAX_THREADS).default(DEFAULT_GUEST_THREADS),
  address: z.string().max(500).optional().describe("Where guests reach the farm, if not where this request went"),
  replace: z.boolean().default(false).describe("Whether a link that the name has is to stop working"),
});

export const invitedSchema = z.object({
  name: z.string(),
  url: z.string().describe("The link. It is shown only this once."),
  replaced: z.boolean().describe("Whether the name had a link, which no longer works"),
  guarded: z.boolean().describe("Whether the link's address asks others for a token"),
});

export const revokeRequestSchema = z.strictObject({ name: guestNameSchema });

/** How many orders the guest would like to have in all, running and waiting. A repeated message so takes no more. */
const roomSchema = countSchema.max(MAX_THREADS + sparesFor(MAX_THREADS));

/** The name in a guest's messages is ignored: it has the name of its key. */
export const guestBeatSchema = z.object({
  heartbeat: heartbeatSchema,
  waiting: z.array(idSchema).max(MAX_THREADS).describe("The orders that it keeps ready"),
  room: roomSchema,
});

export const guestReportSchema = z.object({ report: reportSchema, room: roomSchema });

/** An order is checked in full when it is run, so that one which cannot be read can be refused by its id. */
export const handoutSchema = z.object({ orders: z.array(z.looseObject({ id: idSchema })) });

export const guestAnswerSchema = handoutSchema.extend({
  notice: noticeSchema,
  recalled: z.array(idSchema).describe("Orders to stop or drop"),
  guest: guestSchema,
  threads: countSchema.describe("How many of the sender's threads the link has room for"),
});

export type Credit = z.infer<typeof creditSchema>;
export type GuestView = z.infer<typeof guestSchema>;
export type Invited = z.infer<typeof invitedSchema>;
export type GuestBeat = z.infer<typeof guestBeatSchema>;
export type GuestReport = z.infer<typeof guestReportSchema>;
export type Handout = z.infer<typeof handoutSchema>;
export type GuestAnswer = z.infer<typeof guestAnswerSchema>;
