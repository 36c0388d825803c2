/** Random playouts: the baseline that the other strategies are measured against. */
import * as z from "zod";
import { histogramSchema, jobFields, randomFields, type StrategyInfo } from "../strategy.ts";

export const randomStrategy = {
  unit: "games",
  moveCost: 1,
  accepts: ["seed"],
  exhaustive: false,
  spread: "games",
  settings: {},
  spec: {},
  job: z.object({ strategy: z.literal("random"), ...jobFields, ...randomFields }),
  result: {
    /** Playouts by score. */
    histogram: histogramSchema,
  },
  status: {},
  words: { en: { name: "random play" }, pl: { name: "gra losowa" } },
  loops: [
    {
      name: "random",
      searches: {
        "5T": { version: 2, signature: "60662cc9d3d0fe3b" },
        "5D": { version: 2, signature: "01e7d343eeb16fb7" },
        "4T": { version: 2, signature: "90e70f8221fd8eb2" },
        "4D": { version: 2, signature: "c7b0727c59542f5f" },
        "5T#": { version: 2, signature: "cb30e7563d7a6925" },
        "5D#": { version: 2, signature: "d227e3693c4f9faa" },
      },
    },
  ],
} as const satisfies StrategyInfo;
