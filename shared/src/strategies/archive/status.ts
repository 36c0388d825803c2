/** What an archive hunt knows beyond its best game, and its words for that. */
import * as z from "zod";
import type { Language } from "../../text/language.ts";
import { countOf } from "../../text/plain-text.ts";
import { countSchema, type Wording } from "../strategy.ts";

/**
 * What the fresh islands, which are independent of one another, suggest of the top that none of them has reached.
 * Neither estimate can know of a family that islands all but never reach.
 */
export const unseenSchema = z.object({
  least: countSchema.describe("The least score that counts here, a little below the hunt's best"),
  islands: countSchema.describe("Fresh islands that ended on such a score"),
  families: countSchema.describe("The families that they ended on"),
  once: countSchema.describe("Those that only one island ended on"),
  chance: z.number().min(0).max(1).describe("That the next such island brings another family (Good-Turing)"),
  more: countSchema.describe("About the fewest such families that they have yet to reach (Chao1)"),
});

export type Unseen = z.infer<typeof unseenSchema>;

export const archiveWarnings = [
  z.object({ code: z.literal("effort-unused") }),
  z.object({ code: z.literal("anneal-unused") }),
  z.object({
    code: z.literal("patience-cut"),
    mutations: countSchema.describe("About the most that an island's budget allows"),
  }),
] as const;

export type ArchiveWarning = z.infer<(typeof archiveWarnings)[number]>;

/** With fewer, an estimate of the unseen means little. */
const FEWEST_TELLING_ISLANDS = 10;

const percent = (share: number, language: Language): string =>
  share.toLocaleString(language, { style: "percent", maximumSignificantDigits: 2 });

const compact = (value: number, language: Language): string => value.toLocaleString(language, { notation: "compact" });

export const archiveWords: Record<Language, Wording<{ unseen?: Unseen }, ArchiveWarning>> = {
  en: {
    name: "archive search",
    remarks({ unseen }) {
      if (!unseen || unseen.islands < FEWEST_TELLING_ISLANDS) return [];
      const { islands, least, families, chance, more } = unseen;
      return [
        `${countOf(islands, "independent island")} ended on ${least} or more, in ${families} ` +
          `${families === 1 ? "family" : "families"}. The next such island has a chance of ${percent(chance, "en")} to ` +
          `bring another${more > 0 ? `, and about ${more} or more are still unseen` : ""}. ` +
          "Families that islands all but never reach are not in this estimate.",
      ];
    },
    warning: (warning) =>
      warning.code === "patience-cut"
        ? `This patience is never reached: an island's budget ends it after about ${compact(warning.mutations, "en")} mutations.`
        : warning.code === "effort-unused"
          ? "Effort has no effect without revisits."
          : "Annealing has no effect: it is only for 5T+ from the bare cross, without symmetry.",
  },
  pl: {
    name: "szukanie z archiwum",
    remarks({ unseen }) {
      if (!unseen || unseen.islands < FEWEST_TELLING_ISLANDS) return [];
      const { islands, least, families, chance, more } = unseen;
      return [
        `Niezależne wyspy z wynikiem od ${least}: ${islands}; ich rodziny: ${families}. Szansa, że następna taka wyspa ` +
          `da nową rodzinę, to ${percent(chance, "pl")}${more > 0 ? `, a nieodkrytych jest około ${more} lub więcej` : ""}. ` +
          "Szacunek nie obejmuje rodzin, do których wyspy prawie nigdy nie docierają.",
      ];
    },
    warning: (warning) =>
      warning.code === "patience-cut"
        ? `Cierpliwość jest za duża: limit wyspy wystarcza na około ${compact(warning.mutations, "pl")} mutacji.`
        : warning.code === "effort-unused"
          ? "Wysiłek nic nie zmienia, gdy nie ma powrotów."
          : "Wyżarzanie nic nie zmienia: działa tylko w 5T+ od samego krzyża, bez symetrii.",
  },
};
