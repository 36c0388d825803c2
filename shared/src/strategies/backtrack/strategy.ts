/** Backtracking visits every position after a prefix, once. */
import * as z from "zod";
import { linesCodec, movesCodec } from "../../protocol/wire.ts";
import { jobFields, type StrategyInfo } from "../strategy.ts";
import { surveyJobFields, surveyResultFields, treeStatusFields } from "../tree.ts";

/** Well above what the kernel can produce. */
const MAX_BRANCHES = 1000;

/** The positions that begin with `prefix` and hold none of the `excluded` lines, the prefix itself left out. */
const branchSchema = z.object({ prefix: movesCodec, excluded: linesCodec });

export type Branch = z.infer<typeof branchSchema>;

export const backtrackStrategy = {
  unit: "positions",
  moveCost: 1,
  accepts: [],
  exhaustive: true,
  spread: "jobs",
  settings: {},
  spec: {},
  job: z.object({ strategy: z.literal("backtrack"), ...jobFields, ...surveyJobFields, excluded: linesCodec }),
  result: {
    ...surveyResultFields,
    /** What was left unexplored, shallowest first. */
    branches: z.array(branchSchema).max(MAX_BRANCHES).optional(),
  },
  status: treeStatusFields,
  words: { en: { name: "backtracking" }, pl: { name: "szukanie z nawrotami" } },
  loops: [
    {
      name: "backtrack",
      searches: {
        "5T": { version: 2, signature: "26d83fb50417e5ce" },
        "5D": { version: 2, signature: "084fa0276517fcf2" },
        "4T": { version: 2, signature: "49b9dcaef8e00c00" },
        "4D": { version: 2, signature: "7becbb1011cd8d5c" },
        "5T#": { version: 2, signature: "f0b9105e346e1d5f" },
        "5D#": { version: 2, signature: "74c0661d5c809f39" },
      },
    },
  ],
} as const satisfies StrategyInfo;
