/** The archive strategy improves games by rewiring them. Its jobs are islands. */
import * as z from "zod";
import { settingsSchemaOf } from "../../protocol/settings.ts";
import { movesCodec, pointsCodec } from "../../protocol/wire.ts";
import { histogramSchema, jobFields, randomFields, type StrategyInfo } from "../strategy.ts";
import { plusLoops } from "./plus.ts";
import { archiveSettings, walkSchema } from "./settings.ts";
import { archiveWarnings, archiveWords, unseenSchema } from "./status.ts";

/** The most islands in a batch, and as many as a planner puts there. */
export const BATCH_ISLANDS = 32;

export const archiveStrategy = {
  unit: "games",
  moveCost: 1,
  accepts: ["seed", "warm", "freeStart", "symmetric"],
  exhaustive: false,
  spread: "jobs",
  settings: archiveSettings,
  spec: {
    /** The moves after the prefix of a game to improve. */
    warm: movesCodec.optional(),
    /** Whether the starting dots evolve, beginning from `start`. */
    freeStart: z.literal(true).optional(),
    settings: settingsSchemaOf(archiveSettings).optional(),
    /** Further games to improve, none longer than the first: each one's start, and its moves after the prefix. */
    moreWarm: z.array(z.object({ start: pointsCodec, moves: movesCodec })).optional(),
    /** Whether moves come in pairs that a half turn swaps. Those of the prefix and the warm games are then side by side. */
    symmetric: z.literal(true).optional(),
  },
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
    /** Where `canAnneal`: whether the island anneals shapes, or walks. Stored jobs that do not say walk at temperature 0. */
    anneal: z.boolean().optional(),
    /** Whether it is of the search that a graphics card runs, which draws its random numbers another way. */
    gpu: z.boolean().optional(),
    /** Makes it a batch of islands, which share its budget evenly. Each has what is listed in place of the job's own. */
    batch: z
      .array(z.object({ start: pointsCodec, warm: movesCodec, walk: walkSchema }).partial())
      .min(1)
      .max(BATCH_ISLANDS)
      .optional(),
  }),
  /** A batch's islands by their scores. */
  result: { histogram: histogramSchema },
  status: {
    unseen: unseenSchema.optional(),
    secondsSinceFamily: z.number().optional().describe("Since a job last ended on a new family of the best score"),
  },
  warnings: archiveWarnings,
  words: archiveWords,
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
      name: "gpu",
      gpu: true,
      searches: {
        "5T": { version: 1, signature: "b9fbad9a269a6a01" },
        "5D": { version: 1, signature: "b76f8e68f73e5772" },
        "4T": { version: 1, signature: "5e1da4b0b6a07794" },
        "4D": { version: 1, signature: "08f5b0fd316e610f" },
        "5T#": { version: 1, signature: "131a26d6e3988216" },
        "5D#": { version: 1, signature: "7398a0e99d52c95f" },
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
