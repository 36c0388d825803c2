/** What a proof's planner remembers, and what follows from that for its first parts. */
import * as z from "zod";
import type { Planned } from "../../planning/planner.ts";
import { movesCodec } from "../../protocol/wire.ts";
import type { Game } from "../../rules/game.ts";
import { floorsOf } from "./rounds.ts";

export const memorySchema = z.object({
  /** The hunt's work when the round in hand began. The next three are of that round, or else of the whole hunt. */
  since: z.number().default(0),
  nodes: z.number().default(0),
  covered: z.number().default(0),
  left: z.number().default(0),
  /** How many of the planned jobs were surveys. Each of the others began a round, or a class of first moves. */
  surveys: z.number().default(0),
  /** Going backwards: the given moves, once it has chosen another order for those that were still fixed. */
  order: movesCodec.optional(),
  /** The latest of the `CHOICES` that has begun, its candidates that have been sent, and the best merit among them. */
  choice: z.object({ index: z.number(), sent: z.number(), merit: z.number() }).optional(),
});

export type ProofMemory = z.infer<typeof memorySchema>;

type Hunt = Planned<"prove">;

export const NO_MEMORY: ProofMemory = memorySchema.parse({});

export function firstPartsPlanned({ jobsPlanned }: Hunt, { surveys }: ProofMemory): number {
  return jobsPlanned - surveys;
}

/** The game to beat, in the order in which the proof fixes its moves. */
export function orderedGame({ spec }: Hunt, { order }: ProofMemory): Game {
  return { variant: spec.variant, start: spec.start, moves: order ?? [...spec.prefix, ...(spec.warm ?? [])] };
}

/** Going backwards: the moves that the latest round keeps fixed. Undefined before the first. */
export function latestFloor(hunt: Hunt, memory: ProofMemory): number | undefined {
  return floorsOf(hunt.spec.warm?.length ?? 0)[firstPartsPlanned(hunt, memory) - 1];
}

export function fixedGame({ spec }: Hunt): Game {
  return { variant: spec.variant, start: spec.start, moves: spec.prefix };
}
