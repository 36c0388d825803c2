/** What the local and the farm commands both say of a hunt. */
import {
  accepts,
  categoryLabel,
  countOf,
  describeCategory,
  formatSettings,
  type HuntView,
  LIMIT_NAMES,
  LIMIT_TABLE,
  type LimitName,
  type NewRecord,
  plainText,
  STRATEGY_TABLE,
  wordsOfHunt,
} from "@krechy/shared";
import { formatCount, formatDuration, formatExact } from "./figures.ts";

export function traitsOf(hunt: HuntView): string[] {
  const { strategy, prefix, warm, settings, seed } = hunt;
  return [
    categoryLabel(hunt),
    `${strategy} search`,
    wordsOfHunt(hunt).goal ?? "",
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

export function warningsOf(hunt: HuntView): readonly string[] {
  return wordsOfHunt(hunt).warnings;
}

export function announceRecord({ score, known, folder, ...category }: NewRecord & { folder: string }): string {
  return (
    `NEW RECORD: ${score} in ${describeCategory(category)}! The best score that we know of is ${known}. ` +
    `The game is saved in ${plainText(folder)}`
  );
}
