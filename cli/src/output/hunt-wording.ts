/** What the local and the farm commands both say of a hunt. */
import {
  accepts,
  bestKnownScore,
  countOf,
  formatSettings,
  type HuntView,
  type HuntWarning,
  LIMIT_NAMES,
  LIMIT_TABLE,
  type LimitName,
  plainText,
  STRATEGY_TABLE,
} from "@krechy/shared";
import { formatCount, formatDuration, formatExact } from "./figures.ts";

export function traitsOf({ variant, symmetric, strategy, depth, prefix, warm, settings, seed }: HuntView): string[] {
  return [
    symmetric ? `${variant} symmetric` : variant,
    `${strategy} search`,
    depth === null ? "" : `to depth ${depth}`,
    prefix > 0 ? `${countOf(prefix, "move")} fixed` : "",
    warm ? "warm start" : "",
    formatSettings(settings),
    accepts(strategy, "seed") ? `seed ${seed}` : "",
  ].filter(Boolean);
}

/** A count of positions is part of a proof, so it is given in full. */
export function describeWork({ strategy, games, moves, positions }: HuntView): string {
  if (STRATEGY_TABLE[strategy].unit === "positions") return `${formatExact(positions)} positions`;
  return `${formatCount(games)} games and ${formatCount(moves)} moves`;
}

export function limitsSetOn(hunt: HuntView): { name: LimitName; limit: number }[] {
  return LIMIT_NAMES.flatMap((name) => (hunt[name] === null ? [] : [{ name, limit: hunt[name] }]));
}

/** "score 170", "10m 00s", "1B moves". */
export function describeLimit(name: LimitName, limit: number): string {
  const { kind, gauge, noun } = LIMIT_TABLE[name];
  if (kind === "score") return `${noun} ${limit}`;
  if (kind === "count") return `${formatCount(limit)} ${noun}`;
  return gauge === "seconds" ? formatDuration(limit) : `${formatDuration(limit)} of ${noun}`;
}

export function warningsOf(hunt: HuntView): string[] {
  return hunt.warnings.map((warning) => describeWarning(warning, hunt));
}

function describeWarning(warning: HuntWarning, { strategy }: HuntView): string {
  switch (warning.code) {
    case "seed-unused":
      return `--seed is ignored, as a ${strategy} search makes no random choice`;
    case "effort-unused":
      return "effort is ignored, as revisits is 0";
    case "counts-differ":
      return `two rounds of this count differ at depth ${warning.depth}, so a machine has miscounted; the jobs that rest on one worker's word run again`;
    case "patience-cut":
      return `this patience is never reached: an island's budget ends it after about ${formatCount(warning.mutations)} mutations`;
  }
}

export function announceRecord({ variant, score }: HuntView, folder: string): string {
  const isAmongAll = score > bestKnownScore(variant);
  return (
    `NEW RECORD: ${score} in ${isAmongAll ? "" : "symmetric "}${variant}! The best score that we know of is ` +
    `${bestKnownScore(variant, !isAmongAll)}. The game is saved in ${plainText(folder)}`
  );
}
