/** Nested rollout policy adaptation (Rosin, 2011): the baseline of the papers on this game. */
import * as z from "zod";
import { type SettingTable, settingFields, settingsSchemaOf } from "../../protocol/settings.ts";
import { jobFields, randomFields, type StrategyInfo } from "../strategy.ts";

export const nrpaSettings = {
  level: {
    least: 1,
    most: 10,
    whole: true,
    usual: 3,
    words: {
      en: { name: "Level", meaning: "Levels of nesting: one search has iterations^level playouts" },
      pl: { name: "Poziom", meaning: "Liczba poziomów zagnieżdżenia: jedno przeszukanie to iteracje^poziom rozgrywek" },
    },
  },
  iterations: {
    least: 2,
    most: 1e6,
    whole: true,
    usual: 100,
    words: {
      en: { name: "Iterations", meaning: "Searches of the level below that each level runs and learns from" },
      pl: { name: "Iteracje", meaning: "Ile przeszukań niższego poziomu wykonuje każdy poziom, ucząc się z nich" },
    },
  },
} as const satisfies SettingTable;

export const nrpaStrategy = {
  unit: "games",
  moveCost: 2,
  accepts: ["seed"],
  exhaustive: false,
  spread: "jobs",
  settings: nrpaSettings,
  spec: { settings: settingsSchemaOf(nrpaSettings).optional() },
  job: z.object({
    strategy: z.literal("nrpa"),
    ...jobFields,
    ...randomFields,
    ...settingFields(nrpaSettings),
    /** Whole searches, each from the uniform policy. The budget may end the job sooner. */
    searches: z.int32().positive(),
  }),
  result: {},
  status: {},
  words: { en: { name: "NRPA" }, pl: { name: "NRPA" } },
  loops: [
    {
      name: "nrpa",
      folder: "nrpa",
      searches: {
        "5T": { version: 1, signature: "72491b854eb3cff4" },
        "5D": { version: 1, signature: "a9118e8d5dcc8123" },
        "4T": { version: 1, signature: "5aa7a9266d8b45a7" },
        "4D": { version: 1, signature: "893c90cf59bdef4f" },
        "5T#": { version: 1, signature: "276a4cad596ef9ed" },
        "5D#": { version: 1, signature: "63faf21e66773c24" },
      },
    },
  ],
} as const satisfies StrategyInfo;
