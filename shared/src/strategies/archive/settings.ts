/** What a hunt may change in the archive search. None of it is a score, so the defaults suit any variant or prefix. */
import * as z from "zod";
import { type Settings, type SettingTable, settingFields, usualSettings } from "../../protocol/settings.ts";
import { RULES, type Variant } from "../../rules/variant.ts";

export const MAX_PATIENCE = 1e9;

export const archiveSettings = {
  temperature: {
    least: 0,
    most: 10,
    usual: 1,
    words: {
      en: { name: "Temperature", meaning: "Mean loss, in moves, that a step of an island's walk may take" },
      pl: { name: "Temperatura", meaning: "Średnia strata ruchów, na jaką pozwala jeden krok na wyspie" },
    },
  },
  fatigue: {
    least: 0,
    most: 1,
    usual: 0.05,
    words: {
      en: {
        name: "Fatigue",
        meaning: "Moves by which a set of dots sinks in rank with each mutation spent on it (in 5T+, 0.02)",
      },
      pl: { name: "Zmęczenie", meaning: "O ile ruchów spada ocena układu kropek z każdą jego mutacją (w 5T+ 0,02)" },
    },
  },
  patience: {
    least: 1000,
    most: MAX_PATIENCE,
    whole: true,
    usual: 100_000,
    words: {
      en: { name: "Patience", meaning: "Mutations without a gain that end an island (in 5T+, 300,000)" },
      pl: { name: "Cierpliwość", meaning: "Liczba mutacji bez poprawy, która kończy wyspę (w 5T+ 300 000)" },
    },
  },
  polish: {
    least: 1,
    most: 100,
    whole: true,
    usual: 3,
    words: {
      en: {
        name: "Polishing",
        meaning: "How many times that patience an island has when it polishes a family (in 5T+, 1)",
      },
      pl: { name: "Szlifowanie", meaning: "Ile razy większą cierpliwość ma wyspa, która szlifuje rodzinę (w 5T+ 1)" },
    },
  },
  revisits: {
    least: 0,
    most: 1,
    usual: 0.2,
    words: {
      en: { name: "Revisits", meaning: "Share of the islands that start from a family already found (in 5T+, 0.35)" },
      pl: { name: "Powroty", meaning: "Jaka część wysp zaczyna od znalezionej już rodziny (w 5T+ 0,35)" },
    },
  },
  effort: {
    least: 1,
    most: 1e6,
    whole: true,
    usual: 32,
    words: {
      en: { name: "Effort", meaning: "Islands after which a neighbourhood is worked out" },
      pl: { name: "Wysiłek", meaning: "Po ilu wyspach okolicę uznaje się za przeszukaną" },
    },
  },
  anneal: {
    least: 0,
    most: 1,
    whole: true,
    usual: 1,
    words: {
      en: { name: "Annealing", meaning: "In 5T+ from the bare cross: 1 anneals shapes, and 0 walks over legal games" },
      pl: {
        name: "Wyżarzanie",
        meaning: "W 5T+ od samego krzyża: 1 wyżarza kształty, a 0 chodzi po dozwolonych grach",
      },
    },
  },
} as const satisfies SettingTable;

export const DEFAULT_SETTINGS = usualSettings(archiveSettings);

/** For a job that names no walk. Signatures and stored jobs rest on it, so it does not follow the defaults. */
export const PLAIN_WALK = { temperature: 1, fatigue: 0.02, patience: 300_000 };

/** The islands of 5T+ are of another kind, and were tuned apart. */
const PLUS_SETTINGS = { ...PLAIN_WALK, polish: 1, revisits: 0.35 };

export function settingsOf(spec: { variant: Variant; settings?: Settings }): typeof DEFAULT_SETTINGS {
  return { ...DEFAULT_SETTINGS, ...(RULES[spec.variant].dotAnywhere && PLUS_SETTINGS), ...spec.settings };
}

/** The settings that an island's job carries to the kernel. */
export const walkSchema = z
  .object(settingFields(archiveSettings))
  .pick({ temperature: true, fatigue: true, patience: true });
