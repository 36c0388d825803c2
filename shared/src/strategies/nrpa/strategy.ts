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
        "5T": { version: 2, signature: "a5aed279e791827f" },
        "5D": { version: 2, signature: "8a18b6a2dd252007" },
        "4T": { version: 2, signature: "6feea75063ee159e" },
        "4D": { version: 2, signature: "5ede9272e5e3efdc" },
        "5T#": { version: 2, signature: "9c36138675a5b16d" },
        "5D#": { version: 2, signature: "7123937443860607" },
      },
    },
  ],
} as const satisfies StrategyInfo;
