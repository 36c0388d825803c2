/** The shapes of the HTTP API, shared by the server, the `farm` commands and the page. */
import * as z from "zod";
import { countReportSchema } from "../formats/count-report.ts";
import { proofReportSchema } from "../formats/proof-report.ts";
import { VARIANTS } from "../rules/variant.ts";
import { countSchema } from "./job.ts";
import { LIMIT_STOPS, mapLimits } from "./limits.ts";
import { PROBLEM_REASONS } from "./problems.ts";
import { byStrategy, type OwnFields, STRATEGIES, type Strategy, settingsSchema, warningSchema } from "./strategies.ts";

export const DEFAULT_PORT = 4178;

const HUNT_STATES = ["running", "paused", "finished"] as const;
const STOP_REASONS = [...LIMIT_STOPS, "exhausted", "incomplete", "user", "signal"] as const;
/** Found from the bare start; derived from a game or a start that was given; or imported as it is. */
export const ORIGINS = ["found", "derived", "imported"] as const;
/** `held` gets no work for a while, after faulty reports. `unknown` is silent at a time when nobody can be heard. */
export const WORKER_STATES = ["working", "idle", "draining", "stuck", "held", "refused", "unknown", "gone"] as const;

/** What keeps a whole farm from searching. */
export const TROUBLE_CAUSES = [
  "redis-down",
  "redis-login",
  "redis-full",
  "redis-replica",
  "redis-cluster",
  "redis-snapshot",
  "lease-held",
  "store-unwritable",
] as const;

export const troubleSchema = z.object({
  cause: z.enum(TROUBLE_CAUSES),
  detail: z.string().describe("What is wrong and what to do, in English"),
});

const playedFrom = {
  variant: z.enum(VARIANTS),
  figure: z.string().describe("The starting figure: its name or id, or in 5T# and 5D# its size, such as `36-dots`"),
};

const instant = z.iso.datetime();

/** Work a second over the last few seconds, repeats included. */
const ratesSchema = z.object({ movesPerSecond: z.number(), gamesPerSecond: z.number() });

const commonHuntSchema = z.object({
  id: z.int(),
  name: z.string().nullable(),
  state: z.enum(HUNT_STATES),
  stoppedBy: z.enum(STOP_REASONS).nullable(),
  ...playedFrom,
  symmetric: z.boolean().describe("Whether it hunts only games that a half turn maps to themselves"),
  depth: z.null().describe("Only a count has one"),
  seed: countSchema,
  prefix: countSchema.describe("Number of fixed opening moves"),
  warm: z.boolean().describe("Whether the hunt starts from a game to improve"),
  settings: settingsSchema.describe("The search settings that were given"),
  warnings: z.array(warningSchema),
  derivedFrom: z.int().nullable().describe("The stored game that the hunt was given"),
  weight: z.number().describe("Its share of the threads, against the weights of the other hunts"),
  audit: z.number().describe("The share of an exhaustive search's jobs that a farm runs again"),
  ...mapLimits((_, { kind, noun }) =>
    z
      .number()
      .nullable()
      .describe(`The limit on ${noun}${kind === "seconds" ? ", in seconds" : ""}`),
  ),
  score: countSchema,
  gameId: z.int().nullable().describe("The stored game with that score"),
  games: z.number(),
  moves: z.number().describe("Like the other totals, rounded past 2^53"),
  positions: z.number(),
  seconds: z.number().describe("Time for which the hunt has been running, with or without workers"),
  threadSeconds: z.number().describe("Time that threads have spent on it, summed"),
  secondsSinceGain: z.number(),
  outgrown: z.number().describe("Games given up because they outgrew the kernel"),
  failedJobs: countSchema.describe("Jobs set aside after failing again and again"),
  threads: countSchema.describe("Threads at work on the hunt"),
  ...ratesSchema.shape,
  createdAt: instant,
});

export type HuntViewOf<Name extends Strategy> = Name extends unknown
  ? Omit<z.infer<typeof commonHuntSchema>, keyof OwnFields<Name, "status">> & { strategy: Name } & OwnFields<
        Name,
        "status"
      >
  : never;

export type HuntView = HuntViewOf<Strategy>;

const huntSchemaWith = <View>(more: z.ZodRawShape): z.ZodType<View> =>
  byStrategy(({ status }, strategy) => ({ ...commonHuntSchema.shape, strategy, ...status, ...more }));

export const huntSchema: z.ZodType<HuntView> = huntSchemaWith({});

const totalAtGain = z.number().nullable().describe("Null for a gain that release 0.1 has stored");

const gainSchema = z.object({
  seconds: z.number(),
  score: countSchema,
  games: totalAtGain,
  moves: totalAtGain,
  positions: totalAtGain,
  threadSeconds: totalAtGain,
});

const detailSchema = z.object({
  history: z.array(gainSchema).describe("Each gain, on the hunt's clock and with its totals at that moment"),
  histogram: z
    .array(z.object({ score: countSchema, count: z.number() }))
    .describe("Scores of all playouts (random), or of each finished job's best game"),
  failures: z.array(z.object({ jobId: z.int(), reason: z.string() })).describe("The first jobs that were set aside"),
  report: z
    .union([proofReportSchema, countReportSchema])
    .optional()
    .describe("For a proof that has settled an optimum, or a count that has finished a depth"),
});

export type HuntDetail = HuntView & z.infer<typeof detailSchema>;

export const huntDetailSchema: z.ZodType<HuntDetail> = huntSchemaWith(detailSchema.shape);

export const MAX_SOURCE_LENGTH = 200;

export const mergedFromSchema = z.object({
  source: z.string().max(MAX_SOURCE_LENGTH).describe("The name of the data directory or the file"),
  gameId: countSchema.nullable(),
  huntId: countSchema.nullable(),
});

const familyShape = {
  family: z.string().describe("The id of the games that end with the same dots, up to translation and symmetry"),
  knownFamily: z
    .object({
      id: z.string(),
      variant: z.enum(VARIANTS),
      score: countSchema,
      holder: z.string(),
      year: z.int().optional(),
      published: z.boolean().describe("False for one of Krechy's own records"),
    })
    .nullable()
    .describe("Whose record family it is, if we know it as one"),
};

export const storedGameSchema = z.object({
  id: z.int(),
  ...playedFrom,
  score: countSchema,
  symmetric: z.boolean().describe("Whether a half turn maps the game to itself"),
  ...familyShape,
  origin: z.enum(ORIGINS),
  mergedFrom: mergedFromSchema.nullable().describe("For a game of another store: where it was, and its ids there"),
  createdAt: instant,
  huntId: z.int().nullable(),
  derivedFrom: z.int().nullable().describe("For a derived game, the stored game that its hunt was given, if any"),
  jobId: z.int().nullable(),
  strategy: z.enum(STRATEGIES).nullable(),
  seed: countSchema.nullable(),
  worker: z.string().nullable(),
  kernelVersion: z.int().nullable(),
  metadata: z.record(z.string(), z.unknown()).describe("Author, source and the like, as an imported file gave them"),
  beatsRecord: z.boolean().describe("Whether the game is longer than the best published one"),
  transcript: z.string(),
});

/** A family is all the games that end with the same dots, up to translation and symmetry. */
export const familyCountSchema = z.object({
  ...playedFrom,
  score: countSchema,
  families: countSchema.describe("Distinct sets of final dots among the stored games of this score"),
});

export const familySchema = z.object({
  ...familyShape,
  ...playedFrom,
  score: countSchema,
  games: countSchema.describe("Stored games of the family"),
  gameId: z.int().describe("The first of them"),
});

/** A find above every game that we know of. */
export const newRecordSchema = z.object({
  gameId: z.int(),
  ...playedFrom,
  symmetric: z.boolean().describe("Whether it is a record among symmetric games only"),
  score: countSchema,
  known: countSchema.describe("The best score that this release knows of, published or Krechy's own"),
  foundAt: instant,
});

export const MAX_IMPORTS_AT_ONCE = 200;

export const importOutcomeSchema = z.union([
  z.object({ id: z.int(), isNew: z.boolean() }),
  z.object({ refusal: z.string().describe("Why the game was not stored, in English") }),
]);

/** Families are counted for this many of a variant's highest scores. */
export const COUNTED_SCORES = 5;

export const workerSchema = z.object({
  name: z.string(),
  state: z.enum(WORKER_STATES),
  reason: z.string().nullable().describe("Why the worker is stuck, held back or refused"),
  threads: countSchema,
  busy: countSchema,
  ...ratesSchema.shape,
  kernelVersion: z.int().describe("The highest version among its searches"),
  card: z
    .string()
    .nullable()
    .describe("Its graphics card, which counts one thread for each batch that it has room for"),
  lacks: z.array(z.string()).describe("The coordinator's searches that it has in another version, or not at all"),
  lastSeenAt: instant,
});

/** The `status` event of `/api/events`. */
export const statusSchema = z.object({
  at: instant,
  hunts: z.array(huntSchema),
  workers: z.array(workerSchema),
  trouble: troubleSchema.nullable().describe("Why nothing can be searched or stored, if that is so"),
  ...ratesSchema.shape,
});

export const accessSchema = z.object({
  refusal: z
    .looseObject({ reason: z.enum(PROBLEM_REASONS) })
    .nullable()
    .describe("The problem that a read would meet, if any"),
});

/** The body of every answer with a status of 400 or more. */
export const errorSchema = z.object({ error: z.object({ code: z.string(), message: z.string() }) });

/** Whether a name or address, with or without the brackets of IPv6, can only mean this machine. */
export function isLoopback(host: string): boolean {
  return /^(localhost|127(\.\d{1,3}){3}|::1|\[::1\])$/i.test(host);
}

/** Whether a worker in this state can search for the farm. */
export function isAtHand(state: WorkerState): boolean {
  return !["held", "refused", "unknown", "gone"].includes(state);
}

export type HuntState = (typeof HUNT_STATES)[number];
export type StopReason = (typeof STOP_REASONS)[number];
export type Origin = (typeof ORIGINS)[number];
export type WorkerState = (typeof WORKER_STATES)[number];
export type Trouble = z.infer<typeof troubleSchema>;
export type Rates = z.infer<typeof ratesSchema>;
export type StoredGameView = z.infer<typeof storedGameSchema>;
export type FamilyCount = z.infer<typeof familyCountSchema>;
export type FamilyView = z.infer<typeof familySchema>;
export type NewRecord = z.infer<typeof newRecordSchema>;
export type MergedFrom = z.infer<typeof mergedFromSchema>;
export type ImportOutcome = z.infer<typeof importOutcomeSchema>;
export type WorkerView = z.infer<typeof workerSchema>;
export type Status = z.infer<typeof statusSchema>;
