/** A count finds how many positions there are at each depth. */
import * as z from "zod";
import { KERNEL_MOVES } from "../../rules/game.ts";
import { countSchema, jobFields, type StrategyInfo } from "../strategy.ts";
import { surveyJobFields, surveyResultFields, treeStatusFields } from "../tree.ts";
import { countWords } from "./words.ts";

/** A job that runs out of budget leaves the rest of its stretch in at most this many parts. */
export const MAX_STRETCHES = 4;

/** Well above the height of the kernel's tree, where a step may also rule out lines without playing any. */
const MAX_PATH = 2048;

/**
 * A run of the kernel's tree in its own order. `path` says which child to take at each node from the root, and so
 * names the first node. The stretch ends with the last descendant of the node that the first `floor` steps lead to.
 */
const stretchSchema = z.object({ path: z.array(countSchema.max(4096)).max(MAX_PATH), floor: countSchema });

export type Stretch = z.infer<typeof stretchSchema>;

export const WHOLE_TREE: Stretch = { path: [], floor: 0 };

/** In decimal, since a JSON number is exact only up to 2^53. */
const exactNumbers = z.array(z.string().regex(/^(0|[1-9]\d{0,199})$/));

/** Both lists begin with the positions one move after the prefix. */
export const countsSchema = z.object({
  positions: exactNumbers.describe("The distinct positions after 1, 2, 3... further moves, in decimal"),
  upToSymmetry: exactNumbers.describe("The same, up to the symmetries of the position that the count starts from"),
});

export type Counts = z.infer<typeof countsSchema>;

export const countStrategy = {
  unit: "positions",
  moveCost: 25,
  accepts: ["depth"],
  exhaustive: true,
  spread: null,
  settings: {},
  spec: { depth: z.int() },
  job: z.object({
    strategy: z.literal("count"),
    ...jobFields,
    ...surveyJobFields,
    depth: z.int().min(1).max(KERNEL_MOVES),
    stretch: stretchSchema,
  }),
  result: {
    ...surveyResultFields,
    /** What the job adds to each depth. */
    counted: countsSchema.optional(),
    /** What is left of its stretch, shallowest first. */
    stretches: z.array(stretchSchema).max(MAX_STRETCHES).optional(),
  },
  status: {
    depth: countSchema.describe("The moves up to which it counts"),
    counts: countsSchema.describe("Every depth that it has finished"),
    countedTwice: countSchema.describe("The depth up to which a round with another tree gave the same"),
    ...treeStatusFields,
  },
  warnings: [z.object({ code: z.literal("counts-differ"), depth: countSchema })],
  words: countWords,
  loops: [
    {
      name: "count",
      folder: "count",
      searches: {
        "5T": { version: 1, signature: "f0c385a0020e5b46" },
        "5D": { version: 1, signature: "13c8fdf13fe0065f" },
        "4T": { version: 1, signature: "7403162ce650cd21" },
        "4D": { version: 1, signature: "63439a13030ef8a0" },
        "5T#": { version: 1, signature: "cdc003603289ba00" },
        "5D#": { version: 1, signature: "ccdd671a4aec25d5" },
      },
    },
  ],
} as const satisfies StrategyInfo;
