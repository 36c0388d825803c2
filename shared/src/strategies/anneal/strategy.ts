/** Annealing shapes with debts: a search for 5T# that passes through illegal states. Its jobs are cycles. */
import * as z from "zod";
import { type SettingTable, settingFields, settingsSchemaOf } from "../../protocol/settings.ts";
import { jobFields, randomFields, type StrategyInfo } from "../strategy.ts";

/** The usual size suits this many starting dots. */
export const TUNED_DOTS = 36;

export const annealSettings = {
  size: {
    least: 10,
    most: 250,
    whole: true,
    usual: 200,
    words: {
      en: {
        name: "Size",
        meaning: `Moves near which a shape is cooled, a little below the best game; tuned for ${TUNED_DOTS} dots`,
      },
      pl: {
        name: "Rozmiar",
        meaning: `Przy ilu ruchach studzi się kształt, nieco poniżej najlepszej gry; dobrany dla ${TUNED_DOTS} kropek`,
      },
    },
  },
  trials: {
    least: 100,
    most: 1e6,
    whole: true,
    usual: 14_000,
    words: {
      en: { name: "Trials", meaning: "Changes of a shape that are tried in each of the ten rounds of its cooling" },
      pl: { name: "Próby", meaning: "Ile zmian kształtu sprawdza się w każdej z dziesięciu rund studzenia" },
    },
  },
} as const satisfies SettingTable;

export const annealStrategy = {
  unit: "games",
  moveCost: 1,
  accepts: ["seed", "freeStart"],
  needsFreeStart: true,
  exhaustive: false,
  spread: "jobs",
  settings: annealSettings,
  spec: { freeStart: z.literal(true), settings: settingsSchemaOf(annealSettings).optional() },
  job: z.object({
    strategy: z.literal("anneal"),
    ...jobFields,
    ...randomFields,
    /** Of its start, only the number of dots counts. */
    freeStart: z.literal(true),
    ...settingFields(annealSettings),
    /** Each begins with random dots. The budget may end the job sooner. */
    cycles: z.int32().positive(),
  }),
  result: {},
  status: {},
  warnings: [z.object({ code: z.literal("size-untuned") })],
  words: {
    en: {
      name: "annealing",
      warning: () => `The usual size suits ${TUNED_DOTS} dots. Set it a little below the score that you expect.`,
    },
    pl: {
      name: "wyżarzanie",
      warning: () => `Domyślny rozmiar pasuje do ${TUNED_DOTS} kropek. Ustaw go nieco poniżej spodziewanego wyniku.`,
    },
  },
  loops: [{ name: "anneal", folder: "anneal", searches: { "5T#": { version: 1, signature: "8ea66a6d62ead65e" } } }],
} as const satisfies StrategyInfo;
