/** What the page and its search thread say to each other. */
import type { SoloEnd } from "@krechy/kernel";
import {
  crossVariantOf,
  type Game,
  isFreeVariant,
  type Move,
  type Strategy,
  type Variant,
  type Work,
} from "@krechy/shared";
import type { ThreadTask } from "@krechy/worker/portable";

/** What the player can ask for. Each is answered with reports, of which the last has an `end`. */
export type Question =
  { readonly kind: "order"; readonly order: SearchOrder } | { readonly kind: "ending"; readonly game: Game };

export type ReportOn<Asked extends Question> = { order: SearchReport; ending: EndingReport }[Asked["kind"]];

/** All but the questions are for lending. */
export type ThreadRequest =
  | Question
  | { readonly kind: "job"; readonly task: ThreadTask }
  | { readonly kind: "stop" }
  | { readonly kind: "alarm"; readonly milliseconds: number; readonly bell: MessagePort };

export const REPORT_MILLISECONDS = 80;

export const PROVER = "prove" satisfies Strategy;

/** The variant that the computer searches in. Under the cross variant of the same rules it moves no starting dots. */
export function searchedVariant(variant: Variant): Variant {
  return isFreeVariant(variant) ? crossVariantOf(variant) : variant;
}

export interface SearchOrder {
  readonly position: Game;
  readonly strategy: Strategy;
  readonly seed: number;
  readonly target?: number;
  readonly maxMoves?: number;
  readonly maxSeconds?: number;
  /** A continuation of the position, to be improved. */
  readonly warm?: readonly Move[];
}

export interface SearchReport {
  readonly work: Work;
  readonly seconds: number;
  /** The longest game so far and the one in hand, both with the position's moves. */
  readonly best: readonly Move[];
  readonly trying: readonly Move[];
  /** Set on the last report. "moves" is the end of either budget. */
  readonly end?: SoloEnd;
}

export interface EndingReport {
  /** No game that begins with this many of its moves is longer. */
  readonly kept: number;
  readonly seconds: number;
  /** A longer game, which begins with one move fewer of it. */
  readonly longer?: readonly Move[];
  /** Set on the last report. "optimal": `kept` has reached 0. */
  readonly end?: "optimal" | "beaten" | "incomplete";
}
