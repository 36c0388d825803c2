/** A `*.count.json`: what was counted, by which version, and how far that is confirmed. It needs no store. */
import * as z from "zod";
import type { HuntViewOf } from "../protocol/api.ts";
import { countSchema, searchSignature, searchVersion } from "../protocol/job.ts";
import { categoryOfSearch, describeCategory } from "../rules/category.ts";
import { type Game, isCross } from "../rules/game.ts";
import { VARIANTS } from "../rules/variant.ts";
import { type Counts, countsSchema } from "../strategies/count/strategy.ts";
import { countOf } from "../text/plain-text.ts";
import { PRODUCER, parseOrComplain } from "./own-json.ts";
import { writeGame } from "./write.ts";

export const COUNT_EXTENSION = "count.json";

const FORMAT = "krechy-count";

/** A file has bare numbers in these lists, with every digit, and the API has text. */
const LISTS = /"(?:positions|upToSymmetry)"\s*:\s*\[[\d\s,"]*\]/g;

/** What a run has not recorded is left out. */
export const countReportSchema = z.object({
  ...countsSchema.shape,
  format: z.literal(FORMAT),
  counted: z.string().describe("In words"),
  variant: z.enum(VARIANTS),
  from: z.string().optional().describe("The position that it counts from, unless that is the bare cross"),
  depth: countSchema.describe("As far as it was to count"),
  finished: z.boolean(),
  stoppedBy: z.string().nullish(),
  confirmed: z.boolean().optional().describe("Whether no part rests on one worker's word"),
  countedTwice: countSchema.optional().describe("The depth up to which a round with another tree gave the same"),
  audits: z.record(z.string(), z.number()).optional(),
  work: z.object({ nodes: z.number(), seconds: z.number(), threadSeconds: z.number() }).optional(),
  versions: z.object({ producer: z.string(), search: z.int().optional(), signature: z.string().optional() }),
});

export type CountReport = z.infer<typeof countReportSchema>;

export function reportOfCount(hunt: HuntViewOf<"count">, position: Game): CountReport {
  const { counts, depth, stoppedBy, confirmed, countedTwice, audits, seconds, threadSeconds } = hunt;
  return {
    ...counts,
    format: FORMAT,
    counted: describeCounted(position),
    variant: position.variant,
    from: position.moves.length > 0 || !isCross(position) ? writeGame(position, "krechy") : undefined,
    ...{ depth, finished: stoppedBy === "exhausted", stoppedBy, confirmed, countedTwice, audits },
    work: { nodes: hunt.positions, seconds, threadSeconds },
    versions: { producer: PRODUCER, search: searchVersion(hunt), signature: searchSignature(hunt) },
  };
}

export function describeCounted(position: Game): string {
  const after = position.moves.length > 0 ? ` beyond the given ${countOf(position.moves.length, "move")}` : "";
  const category = describeCategory(categoryOfSearch(position));
  return `The distinct sets of lines in ${category} after 1, 2, 3... moves${after}: all, and up to symmetry.`;
}

/** One line. */
export function writeCountReport(report: CountReport): string {
  return `${JSON.stringify(report).replace(LISTS, (list) => list.replace(/"(\d+)"/g, "$1"))}\n`;
}

/** To be applied to a file's text before it is parsed, which would round the numbers past 2^53. */
export function quoteCounts(text: string): string {
  return text.replace(LISTS, (list) => list.replace(/"?(\d+)"?/g, '"$1"'));
}

export function isCountReport(json: unknown): json is Pick<CountReport, "format"> {
  return Object(json).format === FORMAT;
}

export function readCountReport(json: unknown): CountReport {
  return parseOrComplain(countReportSchema, json, "this report of a count is damaged");
}

/** As OEIS has these sequences: up to symmetry, and from the one position after no move. */
export function writeBFile({ upToSymmetry }: Counts): string {
  return ["1", ...upToSymmetry].map((count, moves) => `${moves} ${count}\n`).join("");
}
