/** What a proof's planner remembers, and what follows from that for its first parts. */
import * as z from "zod";
import type { Planned } from "../../planning/planner.ts";
import { movesCodec } from "../../protocol/wire.ts";
import type { Game } from "../../rules/game.ts";
import { lineKey } from "../../rules/geometry.ts";
import { classesOf, floorsOf, type MoveClass } from "./rounds.ts";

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
  /** From a symmetric position: about how many positions hold the move of each class, by its `lineKey`. */
  classSizes: z.record(z.string(), z.number()).optional(),
});

export type ProofMemory = z.infer<typeof memorySchema>;

type Hunt = Planned<"prove">;

/** About what is left of a tree when a class of first moves is left out, by surveys of 4T. */
const SHARE_WITHOUT_A_CLASS = 0.15;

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

/**
 * The rarest come first. A part saves the images of its move only for games that hold just one of them, and the later
 * parts shrink by every class that they leave out.
 */
export function orderedClasses(hunt: Hunt, { classSizes = {} }: ProofMemory): MoveClass[] {
  const sizeOf = ({ move }: MoveClass): number => classSizes[lineKey(move)] ?? 0;
  return classesOf(fixedGame(hunt)).sort((a, b) => sizeOf(a) - sizeOf(b));
}

/** About how many positions the classes that are not yet begun hold. */
export function sizeOfLaterClasses(hunt: Hunt, memory: ProofMemory): number {
  const sizes = Object.values(memory.classSizes ?? {}).sort((a, b) => a - b);
  const shares = sizes.map((size, before) => size * SHARE_WITHOUT_A_CLASS ** before);
  return shares.slice(firstPartsPlanned(hunt, memory)).reduce((sum, size) => sum + size, 0);
}

export function fixedGame({ spec }: Hunt): Game {
  return { variant: spec.variant, start: spec.start, moves: spec.prefix };
}
