/** A proof finds the optimum after a prefix without visiting every position. */
import * as z from "zod";
import { movesCodec } from "../../protocol/wire.ts";
import { countSchema, jobFields, type StrategyInfo } from "../strategy.ts";
import { treeStatusFields } from "../tree.ts";
import { proofWords } from "./words.ts";

/** With the rest of a thread, this stays under 300 MB. */
export const MAX_CACHE_MEGABYTES = 226;

/** The kernel has no more lines than this to decide on. */
const MAX_STEPS = 4096;

/**
 * Where a depth-first search stands. Each move of `route` is legal in its turn, and is either played, or left out if
 * its index is in `leftOut`. Still to search are the games that follow the whole route, and for each move that is
 * played, the games that follow the route up to that move and never hold it.
 */
const routeFields = { route: movesCodec, leftOut: z.array(countSchema).max(MAX_STEPS) };

/** Bounded, so that no sum of sizes is infinite. */
const size = z.number().nonnegative().max(1e200);

const restSchema = z.object({
  ...routeFields,
  /** About how many positions backtracking would visit: without each played move, and last after the whole route. */
  sizes: z.array(size).max(MAX_STEPS),
});

export type Rest = z.infer<typeof restSchema>;
export type Route = Pick<Rest, "route" | "leftOut">;

export const proveStrategy = {
  unit: "positions",
  moveCost: 10,
  accepts: ["backwards"],
  exhaustive: true,
  spread: "jobs",
  settings: {},
  spec: {
    /** The moves after the prefix of the game to beat. */
    warm: movesCodec.optional(),
    /** Whether it fixes ever fewer of those, beginning with all of them. */
    backwards: z.literal(true).optional(),
  },
  job: z.object({
    strategy: z.literal("prove"),
    ...jobFields,
    ...routeFields,
    /** Only a game that is longer than this, prefix included, is looked for and returned. */
    beat: countSchema,
    cacheMegabytes: z.int().min(1).max(MAX_CACHE_MEGABYTES),
    /** For the planner: the sum of its `sizes`. */
    size: size.optional(),
    /** For the planner: none of its games holds more of the given game's first moves than this. */
    stage: countSchema.optional(),
  }),
  result: {
    /** What a proof's job has left unsearched, from the same prefix. */
    rest: restSchema.optional(),
    /** About how many positions backtracking would have visited for the part that it has searched. */
    covered: size.optional(),
  },
  status: {
    proof: z.object({
      backwards: z.boolean().describe("Whether it fixes ever fewer moves of the given game"),
      from: z.number().nullable().describe("No game with so many of the given first moves beats `score`"),
      next: z.number().nullable().describe("The `from` that is being worked on, and that `estimate` is about"),
    }),
    ...treeStatusFields,
  },
  words: proofWords,
  loops: [
    {
      name: "prove",
      folder: "prove",
      searches: {
        "5T": { version: 1, signature: "cc916ef4a8bad990" },
        "5D": { version: 1, signature: "ff079ab1c8c62ddf" },
        "4T": { version: 1, signature: "131024ad24f351ec" },
        "4D": { version: 1, signature: "39eca60c413fa65e" },
        "5T#": { version: 1, signature: "2746bd0c82db8b7b" },
        "5D#": { version: 1, signature: "336b457bb7757d6d" },
      },
    },
  ],
} as const satisfies StrategyInfo;
