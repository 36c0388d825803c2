/** The shapes that only the server needs; those that clients read too are in `shared`. */
import {
  CAUSE_KINDS,
  type Comparison,
  DEFAULT_LANGUAGE,
  errorSchema,
  familyIdSchema,
  INPUT_FORMATS,
  LANGUAGES,
  MAX_GAME_MOVES,
  MAX_IMPORTS_AT_ONCE,
  NOTE_KINDS,
  ORIGINS,
  OUTPUT_FORMATS,
  PROBLEM_REASONS,
  READ_ERROR_CODES,
  storedGameSchema,
  type Verdict,
  variantSchema,
  wholeNumber,
} from "@krechy/shared";
import * as z from "zod";
import { arrivalSchema } from "../store/arrivals.ts";
import { fromDigits, fromTruth, oneOf } from "./input.ts";

const MAX_LISTED = 1000;

export const idParams = z.object({ id: fromDigits(wholeNumber(0)).nonoptional() });

function listLimit(usual: number): z.ZodPrefault<z.ZodType<number>> {
  return fromDigits(wholeNumber(1, MAX_LISTED)).prefault(usual).describe("List no more than this many");
}

const origin = oneOf(ORIGINS).optional().describe("Only games that came about in this way");
const symmetric = fromTruth().optional().describe("Only games that a half turn maps to themselves, or only others");
const figure = z
  .string()
  .trim()
  .toLowerCase()
  .optional()
  .describe("Only games from this figure: its name or id, or `30-dots` in 5T# or 5D#");
const score = fromDigits(wholeNumber(0, MAX_GAME_MOVES));
const format = oneOf(OUTPUT_FORMATS).prefault("krechy").describe("`krechy` is the olympiad transcript");
const language = oneOf(LANGUAGES).prefault(DEFAULT_LANGUAGE).describe("Of the words in a picture or a text board");
const judgedAs = variantSchema.optional().describe("Judge the game as this variant, whatever it names or suggests");

export const huntsQuery = z.object({ limit: listLimit(MAX_LISTED) });

export const gamesQuery = z.object({
  variant: variantSchema.optional(),
  figure,
  origin,
  symmetric,
  score: score.optional().describe("Only games of this length"),
  family: familyIdSchema.optional().describe("Only games of the family with this id"),
  huntId: fromDigits(wholeNumber(1)).optional().describe("Only games that this hunt found"),
  sort: oneOf(["best", "newest"]).prefault("best").describe("`best` ranks each figure apart, the usual ones first"),
  before: fromDigits(wholeNumber(1)).optional().describe("Only games with a lower id: the next page of `newest`"),
  limit: listLimit(100),
});

export const familiesQuery = z.object({ variant: variantSchema.optional(), figure, symmetric });
export const scoreParams = z.object({ score: score.nonoptional() });
export const familiesOfScoreQuery = familiesQuery.extend({ limit: listLimit(MAX_LISTED) });
export const recordQuery = z.object({
  variant: variantSchema.prefault("5T"),
  figure,
  symmetric,
  origin,
  language,
  format,
});
export const downloadQuery = z.object({ format, language });
export const COMPARISON_FORMATS = ["json", "svg", "png", "text"] as const;

export const comparisonQuery = z.object({
  a: idParams.shape.id.describe("The id of a stored game"),
  b: idParams.shape.id.describe("The id of the game to lay over it"),
  format: oneOf(COMPARISON_FORMATS).prefault("json"),
  language,
});

export const submissionQuery = z.object({ variant: judgedAs });

const gameText = z.string("give the text of a game file").optional();

/** A game among other fields, in JSON or in a form. */
export const wrapperSchema = z.object({
  game: gameText.describe("The text of a game file"),
  text: gameText.describe("Another name for `game`"),
  transcript: gameText.describe("Another name for `game`, so that a listed game can be posted as it is"),
  variant: judgedAs,
});

/** OpenAPI cannot express the checks on metadata. */
const describedArrival = arrivalSchema.extend({ metadata: storedGameSchema.shape.metadata.optional() });

export const importsSchema = z.strictObject({ games: z.array(describedArrival).min(1).max(MAX_IMPORTS_AT_ONCE) });

const noteDetails = z
  .array(z.looseObject({ kind: z.enum(NOTE_KINDS) }))
  .optional()
  .describe("Notes on the file, as data");

export const acceptedGameSchema = storedGameSchema.extend({
  legal: z.literal(true),
  notes: z.array(z.string()).optional().describe("Things to know about the file that change no verdict"),
  noteDetails,
});

export const problemSchema = z
  .looseObject({ reason: z.enum(PROBLEM_REASONS) })
  .describe("The cause for programs: a reason, and the data that the message was made from");

export const problemAnswerSchema = z.object({ error: errorSchema.shape.error.extend({ problem: problemSchema }) });

export const illegalGameSchema = z.object({
  legal: z.literal(false),
  score: z.int().describe("Legal moves before the wrong one"),
  variant: z.string().optional(),
  format: z.enum(INPUT_FORMATS).optional(),
  error: z.object({
    code: z.enum(READ_ERROR_CODES),
    move: z.int().optional(),
    line: z.int().optional(),
    message: z.string(),
    cause: z.looseObject({ kind: z.enum(CAUSE_KINDS) }),
    problem: problemSchema,
  }),
  start: z.enum(["cross", "custom"]).optional(),
  origin: z.object({ x: z.number(), y: z.number() }).optional().describe("Where the file has the cross's box"),
  metadata: z.record(z.string(), z.unknown()).optional(),
  notes: z.array(z.string()).optional(),
  noteDetails,
  field: z.enum(["start", "from", "warm"]).optional().describe("Which game of a hunt is meant"),
} satisfies Partial<Record<keyof Verdict | "field", z.ZodType>>);

function overlapOf(item: z.ZodType): z.ZodType {
  return z.object({ both: z.array(item), onlyA: z.array(item), onlyB: z.array(item) });
}

const point = z.object({ x: z.int(), y: z.int() });

export const comparisonSchema = z.object({
  sameGame: z.boolean(),
  sameFamily: z.boolean(),
  symmetry: z.int().describe("How B is turned: bits for mirroring x, mirroring y, and then swapping the two"),
  shift: point.describe("How B is then moved. All points below are in A's coordinates."),
  dots: overlapOf(point),
  lines: overlapOf(z.object({ from: point, to: point })),
  start: overlapOf(point),
} satisfies Record<keyof Comparison, z.ZodType>);

export const healthSchema = z.object({ status: z.literal("ok") });
