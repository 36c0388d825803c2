/** What the command and the page say of a hunt, in the words of its strategy. */
import type { HuntView } from "../protocol/api.ts";
import { type HuntWarning, STRATEGY_TABLE, type Wording } from "../protocol/strategies.ts";
import { DEFAULT_LANGUAGE, type Language } from "./language.ts";
import { verdictOf } from "./verdict.ts";

const COMMON: Record<Language, { unconfirmed: string; warnings: Partial<Record<HuntWarning["code"], string>> }> = {
  en: {
    unconfirmed: "unconfirmed",
    warnings: {
      "seed-unused": "The seed has no effect: this search draws nothing at random.",
      "no-worker": "No worker at hand has this hunt's search in the coordinator's version. Upgrade one.",
    },
  },
  pl: {
    unconfirmed: "niepotwierdzone",
    warnings: {
      "seed-unused": "Ziarno nic nie zmienia: ta metoda niczego nie losuje.",
      "no-worker": "Żaden z dostępnych węzłów nie ma tej metody w wersji, której używa farma. Zaktualizuj któryś.",
    },
  },
};

export interface HuntWords {
  /** What the hunt is after, unless that is a long game. */
  readonly goal?: string;
  /** What it has settled so far. */
  readonly claim?: string;
  /** Whether to go on. */
  readonly verdict?: string;
  readonly remarks: readonly string[];
  readonly warnings: readonly string[];
}

export function wordsOfHunt(hunt: HuntView, language: Language = DEFAULT_LANGUAGE): HuntWords {
  const own = STRATEGY_TABLE[hunt.strategy].words[language] as Wording<HuntView, HuntWarning>;
  const { unconfirmed, warnings } = COMMON[language];
  const claim = own.claim?.(hunt);
  return {
    goal: own.goal?.(hunt),
    claim: isUnconfirmed(hunt) ? claim?.replace(/\.$/, ` (${unconfirmed}).`) : claim,
    verdict: verdictOf(hunt, language),
    remarks: own.remarks?.(hunt) ?? [],
    warnings: hunt.warnings.flatMap((warning) => warnings[warning.code] ?? own.warning?.(warning) ?? []),
  };
}

/** The view of a hunt whose strategy is exhaustive. */
export type TreeView = Extract<HuntView, { confirmed: boolean }>;

export function isTree(hunt: HuntView): hunt is TreeView {
  return "confirmed" in hunt;
}

export function timeLeftOf(hunt: HuntView): TreeView["estimate"] {
  return isTree(hunt) ? hunt.estimate : undefined;
}

export function isUnconfirmed(hunt: HuntView): boolean {
  return isTree(hunt) && !hunt.confirmed;
}

/** Whether workers are at hand, and none has its search. */
export function isUnserved({ warnings }: HuntView): boolean {
  return warnings.some(({ code }) => code === "no-worker");
}
