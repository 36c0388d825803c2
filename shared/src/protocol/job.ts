/** What a search is asked to do and what it answers. The same job gives the same result on every machine. */
import * as z from "zod";
import type { Game } from "../rules/game.ts";
import { isFreeVariant } from "../rules/variant.ts";
import {
  anyResultFields,
  BATCH_ISLANDS,
  countSchema,
  type HuntSpec,
  jobSchema,
  type OwnFields,
  type Strategy,
} from "./strategies.ts";
import { movesCodec, pointsCodec } from "./wire.ts";

export * from "./search-sets.ts";
export * from "./versions.ts";
export { countSchema, jobSchema };

/** Reasons to stop before the job is done. They cut a search short and never change its course. */
export const cutoffSchema = z.object({
  target: z.int().positive().optional(),
  maxMoves: z.int().positive().optional(),
  /** About the most that a result may hold, for a search that writes as it goes. */
  maxBytes: z.int().positive().optional(),
});

export const workSchema = z.object({
  /** Finished playouts and mutations. */
  games: countSchema,
  /** Moves put on a board. */
  moves: countSchema,
  /** Positions visited by an exhaustive search. */
  positions: countSchema,
});

/** A game that a job says it has found, its prefix included. It has a `start` if the job's start was free. */
export const claimSchema = z.object({
  score: countSchema,
  moves: movesCodec,
  start: pointsCodec.optional(),
  /** In a batch: the island that found it. */
  island: countSchema.optional(),
});

const commonResultSchema = z.object({
  /** False when the search was cut off or stopped, so that running it again would take it further. */
  done: z.boolean(),
  work: workSchema,
  /** The first of the longest games. */
  best: claimSchema.optional(),
  /** The last of an island's longest games, if it has other dots than the first. */
  peer: claimSchema.optional(),
  /** A batch's further games: those of its best islands, each with its first before its last. */
  others: z
    .array(claimSchema)
    .max(2 * BATCH_ISLANDS)
    .optional(),
  /** Games given up because they outgrew the kernel's board or move buffer. */
  outgrown: countSchema,
});

export type ResultOf<Name extends Strategy> = Name extends unknown
  ? z.infer<typeof commonResultSchema> & OwnFields<Name, "result">
  : never;

export type Result = ResultOf<Strategy>;

export const resultSchema: z.ZodType<Result> = commonResultSchema.extend(anyResultFields) as never;

export type Job = z.infer<typeof jobSchema>;
export type JobOf<Name extends Strategy> = Extract<Job, { strategy: Name }>;
export type Cutoff = z.infer<typeof cutoffSchema>;
export type Work = z.infer<typeof workSchema>;
export type Claim = z.infer<typeof claimSchema>;

export const NO_WORK: Work = { games: 0, moves: 0, positions: 0 };

/** Whether the job's search chooses the starting dots. */
export function choosesStart(job: Job | HuntSpec): boolean {
  return "freeStart" in job && job.freeStart === true && isFreeVariant(job.variant);
}

/** The moves after its prefix that the job is given to improve. */
export function warmMovesOf(job: Job | HuntSpec): Game["moves"] {
  return ("warm" in job && job.warm) || [];
}

/** The game that a job or a hunt has before it has searched at all. */
export function givenGame(search: Job | HuntSpec): Game {
  return { variant: search.variant, start: search.start, moves: [...search.prefix, ...warmMovesOf(search)] };
}

export function claimsOf({ best, peer, others = [] }: Result): Claim[] {
  return [best, peer, ...others].filter((claim) => claim !== undefined);
}

export function gameOfClaim(
  { variant, start, batch }: Pick<JobOf<"archive">, "variant" | "start" | "batch">,
  claim: Omit<Claim, "score">,
): Game {
  return { variant, start: claim.start ?? batch?.[claim.island ?? 0]?.start ?? start, moves: claim.moves };
}

export function addWork(a: Work, b: Work): Work {
  return { games: a.games + b.games, moves: a.moves + b.moves, positions: a.positions + b.positions };
}

export function subtractWork(a: Work, b: Work): Work {
  return { games: a.games - b.games, moves: a.moves - b.moves, positions: a.positions - b.positions };
}
