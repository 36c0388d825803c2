/** A `*.provenance.json`: a stored game as the API shows it, with the job that found it. It needs no store. */
import * as z from "zod";
import { KrechyError } from "../errors.ts";
import { ORIGINS, type StoredGameView } from "../protocol/api.ts";
import { choosesStart, countSchema, type Job, jobSchema } from "../protocol/job.ts";
import { faultOf } from "../protocol/job-fault.ts";
import { STRATEGIES } from "../protocol/strategies.ts";
import { categoryOfGame } from "../rules/category.ts";
import { familyId } from "../rules/family.ts";
import type { Game } from "../rules/game.ts";
import { knownFamily } from "../rules/known-families.ts";
import { beatsPublishedRecord } from "../rules/records.ts";
import { isFreeVariant, VARIANTS } from "../rules/variant.ts";
import { plainText } from "../text/plain-text.ts";
import { PRODUCER, parseOrComplain } from "./own-json.ts";

export const PROVENANCE_EXTENSION = "provenance.json";

const MAX_VALUE_LENGTH = 120;

/** What every release has written. The rest of a job belongs to its search's version, so `jobOf` checks that later. */
export const provenanceSchema = z.looseObject({
  variant: z.enum(VARIANTS),
  score: countSchema,
  origin: z.enum(ORIGINS),
  kernelVersion: z.int().nullable(),
  job: z
    .looseObject({ strategy: z.enum(STRATEGIES), variant: z.enum(VARIANTS), symmetric: z.boolean().optional() })
    .nullable(),
  /** The oldest files leave the game to the transcript that lies beside them. */
  transcript: z.string().optional(),
});

export type ProvenanceFile = z.infer<typeof provenanceSchema>;

export function writeProvenance(view: StoredGameView, job: Job | null, author?: string): string {
  const file = { author, ...view, producer: PRODUCER, job: job && jobSchema.encode(job) } satisfies ProvenanceFile;
  return `${JSON.stringify(file)}\n`;
}

/** Throws a `KrechyError` that names the wrong fields. */
export function readProvenance(json: unknown): ProvenanceFile {
  const provenance = parseOrComplain(provenanceSchema, json, "this is no provenance of a game");
  if (provenance.job && provenance.job.variant !== provenance.variant) {
    throw new KrechyError(`the game is of ${provenance.variant}, but its job is of ${provenance.job.variant}`);
  }
  return provenance;
}

/** The file's job, after the checks that a kernel relies on: anybody may have written it. */
export function jobOf(provenance: ProvenanceFile): Job {
  const job = parseOrComplain(jobSchema, provenance.job, "its job is damaged");
  const fault = faultOf(job);
  if (fault) throw new KrechyError(`its job is damaged: ${fault}`);
  return job;
}

/** The fields that the game and a run of its job settle. Any other is only the file's word. */
const CHECKED_FIELDS = [
  ...["variant", "score", "transcript", "job", "kernelVersion", "strategy", "seed"],
  ...["family", "knownFamily", "figure", "symmetric", "beatsRecord"],
];

/** What the file states that its own game or job belies, as phrases. */
export function untruthsOf(provenance: ProvenanceFile, job: Job, game: Game): string[] {
  const family = familyId(game);
  const truths: Record<string, unknown> = {
    strategy: job.strategy,
    seed: "seed" in job ? job.seed : null,
    family,
    ...categoryOfGame(game),
    // An earlier release may have known fewer families, so only a statement that it knows one is checked.
    knownFamily: provenance.knownFamily === null ? null : (knownFamily(family) ?? null),
    beatsRecord: beatsPublishedRecord(game),
  };
  const show = (value: unknown): string => plainText(JSON.stringify(value), MAX_VALUE_LENGTH);
  const entriesOf = (value: unknown): string =>
    JSON.stringify(value && typeof value === "object" ? Object.entries(value).sort() : value);
  const untruths = Object.entries(truths)
    .filter(([field, truth]) => field in provenance && entriesOf(provenance[field]) !== entriesOf(truth))
    .map(([field, truth]) => `its ${field} is ${show(truth)}, not ${show(provenance[field])}`);
  const { origin, derivedFrom } = provenance;
  if (origin === "imported") untruths.push("it is called imported, and yet has a job");
  if (
    origin === "found" &&
    (derivedFrom || (isFreeVariant(job.variant) && !choosesStart(job) && job.prefix.length === 0))
  ) {
    untruths.push("it is called found, but its search was given its starting dots or a game");
  }
  return untruths;
}

/** The fields that say something which no run can show. Only a job that begins with no move settles an origin. */
export function uncheckedFieldsOf(provenance: ProvenanceFile, givenMoves: number): string[] {
  const checked = givenMoves === 0 ? [...CHECKED_FIELDS, "origin"] : CHECKED_FIELDS;
  const saysSomething = (value: unknown): boolean => value !== null && JSON.stringify(value) !== "{}";
  return Object.keys(provenance).filter((field) => !checked.includes(field) && saysSomething(provenance[field]));
}
