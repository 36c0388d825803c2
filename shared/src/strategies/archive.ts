/** The archive strategy improves games by rewiring them. Its jobs are islands. */
import * as z from "zod";
import { walkSchema } from "../protocol/settings.ts";
import { movesCodec } from "../protocol/wire.ts";
import { plusLoops } from "./plus.ts";
import { countSchema, jobFields, randomFields, type StrategyInfo } from "./strategy.ts";

/**
 * What the fresh islands, which are independent of one another, suggest of the top that none of them has reached.
 * Neither estimate can know of a family that islands all but never reach.
 */
const unseenSchema = z.object({
  least: countSchema.describe("The least score that counts here, a little below the hunt's best"),
  islands: countSchema.describe("Fresh islands that ended on such a score"),
  families: countSchema.describe("The families that they ended on"),
  once: countSchema.describe("Those that only one island ended on"),
  chance: z.number().min(0).max(1).describe("That the next such island brings another family (Good-Turing)"),
  more: countSchema.describe("About the fewest such families that they have yet to reach (Chao1)"),
});

export const archiveStrategy = {
  unit: "games",
  moveCost: 1,
  accepts: ["seed", "warm", "settings", "freeStart", "symmetric"],
  exhaustive: false,
  spread: "jobs",
  job: z.object({
    strategy: z.literal("archive"),
    ...jobFields,
    ...randomFields,
    /** A game to start from: its moves after the prefix. */
    warm: movesCodec.optional(),
    /** Whether the search may move the starting dots. With no warm game it scatters as many at random. */
    freeStart: z.boolean().optional(),
    /** Whether a half turn must map the game to itself, as it does the start, the prefix and the warm game. */
    symmetric: z.boolean().optional(),
    walk: walkSchema.optional(),
  }),
  result: {},
  status: { unseen: unseenSchema.optional() },
  loops: [
    ...plusLoops,
    {
      name: "archive",
      searches: {
        "5T": { version: 3, signature: "6748ce5079dbff5d" },
        "5D": { version: 3, signature: "a2d704f3c93a45ca" },
        "4T": { version: 3, signature: "86abe0c88b6bc623" },
        "4D": { version: 3, signature: "9962115109ffad64" },
        "5T#": { version: 3, signature: "36da8b9a1bcdb0bb" },
        "5D#": { version: 3, signature: "bd01b39e876539da" },
      },
    },
    {
      name: "symmetric",
      symmetric: true,
      searches: {
        "5T": { version: 1, signature: "6c42b3c2eb1c8e05" },
        "5D": { version: 1, signature: "9565d9d440a48662" },
        "4T": { version: 1, signature: "e484c8ecc76aebe7" },
        "4D": { version: 1, signature: "f914d72d1c3708f4" },
      },
    },
  ],
} as const satisfies StrategyInfo;
