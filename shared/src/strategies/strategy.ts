/** How a strategy describes itself. Each has a folder here, and a row in `protocol/strategies.ts`. */
import * as z from "zod";
import type { SettingTable } from "../protocol/settings.ts";
import { movesCodec, pointsCodec } from "../protocol/wire.ts";
import { VARIANTS, type Variant } from "../rules/variant.ts";
import type { Language } from "../text/language.ts";

/** What a hunt may be given, beyond fixed moves, settings and limits. */
export type StrategyInput = "seed" | "warm" | "freeStart" | "symmetric" | "depth" | "backwards";

export interface StrategyInfo {
  /** The total that measures its work. */
  readonly unit: "games" | "positions";
  /** About how many moves of a playout take as long as one of its own. */
  readonly moveCost: number;
  /** Its jobs cover a tree, so none may be skipped, and it can come to an end by itself. */
  readonly exhaustive: boolean;
  /** What its spread of scores counts: every game that was played, or the best of each job. Null if it finds no games. */
  readonly spread: "games" | "jobs" | null;
  readonly accepts: readonly StrategyInput[];
  /** It always chooses its own start, and so cannot go on from a position. */
  readonly needsFreeStart?: true;
  /** What `--set` may change. No two strategies have a setting of one name. */
  readonly settings: SettingTable;
  /** Its own fields of a hunt's identity, as they are stored. */
  readonly spec: z.ZodRawShape;
  readonly job: z.ZodObject;
  /** Its own fields of a job's result, which are all optional, and of a hunt's view. */
  readonly result: z.ZodRawShape;
  readonly status: z.ZodRawShape;
  /** Each has a `code` of its own. */
  readonly warnings?: readonly z.ZodObject[];
  readonly words: Readonly<Record<Language, Wording>>;
  readonly loops: readonly Loop[];
}

/** What the command and the page say of a strategy's hunts. A `hunt` is its view. */
export interface Wording<Hunt = never, Warning = never> {
  readonly name: string;
  /** What the hunt is after, unless that is a long game. */
  goal?(hunt: Hunt): string;
  /** What it has settled so far, which a terminal announces as it comes. */
  claim?(hunt: Hunt): string | undefined;
  /** What else it has found out, in sentences. */
  remarks?(hunt: Hunt): string[];
  warning?(warning: Warning): string;
}

/** One search loop of the kernel. In each variant that it lists, it is a search with a version of its own. */
export interface Loop {
  /** Begins the ids of its searches. */
  readonly name: string;
  /** The folder of `kernel/assembly` whose `index.ts` exports it, unless it is in the main module. */
  readonly folder?: string;
  /** It serves the symmetric jobs, and no others. */
  readonly symmetric?: true;
  /** Likewise for the jobs that are meant for a graphics card. */
  readonly gpu?: true;
  /**
   * When the result of any job changes, raise its search's version, and record the signature that `krechy bench` then
   * prints. A new search begins at version 1.
   */
  readonly searches: Readonly<Partial<Record<Variant, SearchVersion>>>;
}

export interface SearchVersion {
  readonly version: number;
  /** What a sound kernel answers in this search's self-test: 16 hexadecimal digits. */
  readonly signature: string;
}

export const countSchema = z.int().nonnegative();

/** Games by their scores, whose limit is well above what the kernel can produce. */
export const histogramSchema = z.array(countSchema).max(1000).optional();

/** The fields of every job. */
export const jobFields = {
  variant: z.enum(VARIANTS),
  start: pointsCodec,
  /** Moves that every game begins with. */
  prefix: movesCodec,
  /** Moves to put on a board before the job is done. */
  budget: z.int().positive(),
};

/** The hunt's seed and the job's number in that hunt. Each pair has a random stream of its own. */
export const randomFields = { seed: countSchema, stream: countSchema };
