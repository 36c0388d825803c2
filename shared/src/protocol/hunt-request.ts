/** The fields that describe a hunt. The API takes them as they are, and each is also a flag, with this help. */
import * as z from "zod";
import { FAMILY_ID_PATTERN } from "../rules/family.ts";
import { FIGURE_NAMES, MAX_GAME_MOVES } from "../rules/game.ts";
import { DEFAULT_VARIANT, VARIANT_TABLE, VARIANTS } from "../rules/variant.ts";
import { plainText } from "../text/plain-text.ts";
import { limitsSchema, numberBetween, wholeNumber } from "./limits.ts";
import { DEFAULT_STRATEGY, STRATEGIES, settingsSchema } from "./strategies.ts";

export const MAX_WARM_GAMES = 100;
export const MAX_NAME_LENGTH = 60;
export const DEFAULT_WEIGHT = 1;
export const DEFAULT_AUDIT = 1;
const MAX_DEPTH = 500;

/** As KRECHY, which this program grew from, called it. */
export const STRATEGY_ALIASES: ReadonlyMap<string, string> = new Map([["recursive", "backtrack"]]);

/** By its name or its file tag, in either letter case. A query string turns the plus of a name into a space. */
function variantNamed(text: string): string | undefined {
  const names = [text.replace(/^(\S+) $/, "$1+"), text.trim()].map((name) => name.toUpperCase());
  const named = (name: string): string | undefined =>
    VARIANTS.find((variant) => variant === name || VARIANT_TABLE[variant].fileTag.toUpperCase() === name);
  return names.map(named).find(Boolean);
}

export const variantSchema = z.preprocess(
  (value) => (typeof value === "string" ? (variantNamed(value) ?? value) : value),
  z.enum(VARIANTS, `use one of ${VARIANTS.join(", ")}`),
);

export const familyIdSchema = z
  .string()
  .trim()
  .toLowerCase()
  .regex(FAMILY_ID_PATTERN, "use a family's id of 12 hexadecimal digits");

const NAME_HELP = `use one line of 1 to ${MAX_NAME_LENGTH} characters`;

/** What may change while a hunt goes on. It is no part of the hunt's identity. */
export const termsSchema = z.strictObject({
  name: z
    .string(NAME_HELP)
    .trim()
    .min(1, NAME_HELP)
    .max(MAX_NAME_LENGTH, NAME_HELP)
    .refine((name) => plainText(name) === name, NAME_HELP)
    .optional()
    .describe("a name to know the hunt by"),
  weight: numberBetween(0.01, 100)
    .optional()
    .describe(`its share of the threads, against the weights of the other hunts (default: ${DEFAULT_WEIGHT})`),
  audit: numberBetween(0, 1)
    .optional()
    .describe(
      `share of an exhaustive search's jobs that a farm runs again; below ${DEFAULT_AUDIT}, the default, the result is unconfirmed`,
    ),
  ...limitsSchema.shape,
});

export type Terms = z.infer<typeof termsSchema>;
export type TermName = keyof Terms;
export type TermChanges = { [Name in TermName]?: Terms[Name] | null };

export const TERM_NAMES = Object.keys(termsSchema.shape) as TermName[];

/** Null removes a limit or a name, and puts any other term back to its default. */
export const termChangesSchema: z.ZodType<TermChanges> = z.strictObject(
  Object.fromEntries(TERM_NAMES.map((name) => [name, termsSchema.shape[name].nullable()])),
);

/** The terms that are set once the changes, which may be among other fields, are made. */
export function changeTerms(terms: Terms, changes: TermChanges): Terms {
  const entries = TERM_NAMES.map((name) => [name, changes[name] === undefined ? terms[name] : changes[name]]);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined && value !== null));
}

export const huntRequestSchema = z.strictObject({
  variant: variantSchema
    .optional()
    .describe(
      `rules to play by; with # the search also chooses the start (default: those of the given game, or else ${DEFAULT_VARIANT})`,
    ),
  start: z
    .union([z.string(), wholeNumber(0)], "give a name, a number of dots or the text of a figure")
    .optional()
    .describe(`the starting figure: ${FIGURE_NAMES.join(", ")}, or a grid or list of dots; with #, how many dots`),
  strategy: z
    .preprocess(
      (name) => STRATEGY_ALIASES.get(name as string) ?? name,
      z.enum(STRATEGIES, `use one of ${STRATEGIES.join(", ")}`),
    )
    .default(DEFAULT_STRATEGY)
    .describe("how to search; recursive is another name for backtrack"),
  symmetric: z.boolean().optional().describe("hunt only games that a half turn maps to themselves"),
  from: z.string().optional().describe("a game whose moves are fixed"),
  prefix: wholeNumber(0, MAX_GAME_MOVES).optional().describe("fix only so many of that game's first moves"),
  warm: z
    .union([z.string(), z.array(z.string()).min(1).max(MAX_WARM_GAMES)])
    .optional()
    .describe(`a game to improve, none of it fixed; or up to ${MAX_WARM_GAMES} of them`),
  depth: wholeNumber(1, MAX_DEPTH).optional().describe("count the positions of up to so many moves"),
  seed: wholeNumber(0).optional().describe("seed of the search (default: drawn and shown)"),
  settings: settingsSchema.optional().describe("changes to the strategy's settings"),
  ...termsSchema.shape,
});

export type HuntRequest = z.infer<typeof huntRequestSchema>;
