import type { Language } from "../../text/language.ts";
import type { Wording } from "../strategy.ts";
import type { Counts } from "./strategy.ts";

export interface CountStanding {
  readonly depth: number;
  readonly counts: Counts;
}

/** The deepest that is finished, with every digit. */
function lastRow({ counts }: CountStanding, language: Language): [depth: number, all: string, upToSymmetry: string] {
  const inFull = (totals: readonly string[]): string => BigInt(totals.at(-1) ?? 0).toLocaleString(language);
  return [counts.positions.length, inFull(counts.positions), inFull(counts.upToSymmetry)];
}

export const countWords: Record<Language, Wording<CountStanding, { depth: number }>> = {
  en: {
    name: "count of positions",
    goal: ({ depth }) => `to depth ${depth}`,
    claim(hunt) {
      const [depth, all, upToSymmetry] = lastRow(hunt, "en");
      return depth > 0 ? `Depth ${depth}: ${all} positions, ${upToSymmetry} up to symmetry.` : undefined;
    },
    warning: ({ depth }) =>
      `Two rounds of this count differ at depth ${depth}, so a machine has miscounted. The jobs that rest on one worker's word run again.`,
  },
  pl: {
    name: "liczenie pozycji",
    goal: ({ depth }) => `głębokość\u00a0${depth}`,
    claim(hunt) {
      const [depth, all, upToSymmetry] = lastRow(hunt, "pl");
      return depth > 0 ? `Pozycje na głębokości ${depth}: ${all}, a bez symetrycznych ${upToSymmetry}.` : undefined;
    },
    warning: ({ depth }) =>
      `Dwie rundy liczenia różnią się na głębokości ${depth}, więc któraś maszyna się pomyliła. Zadania oparte na słowie jednej maszyny są powtarzane.`,
  },
};
