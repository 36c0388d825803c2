/** Whether a hunt is worth going on with, as far as what is known can say. */
import type { HuntView } from "../protocol/api.ts";
import { STRATEGY_TABLE } from "../protocol/strategies.ts";
import { bestKnownScore, knownRecords } from "../rules/records.ts";
import type { Language } from "./language.ts";

/** A younger hunt has had no time to slow down. */
const SHORTEST_DROUGHT_SECONDS = 30;

const UNITS = [
  ["d", 86_400],
  ["h", 3600],
  ["min", 60],
] as const;

const english = {
  solved: (score: number): string => `Solved: ${score} is the proven optimum, so going on cannot find a longer game.`,
  equals: "It equals the record, so one move more would be news.",
  beats: "It beats every record that we know of.",
  sinceFamily: (score: number, time: string): string => `The last new family of ${score} came ${time} ago`,
  sinceGain: (time: string): string => `The last gain came ${time} ago`,
  lively: "the hunt has not slowed down yet, so it is worth going on.",
  slow: "that is most of this hunt, so expect a long wait.",
};

const polish: typeof english = {
  solved: (score) => `Rozwiązane: ${score} to udowodnione optimum, więc dalsze szukanie nie da dłuższej gry.`,
  equals: "To wyrównanie rekordu, więc jeden ruch więcej byłby odkryciem.",
  beats: "To więcej niż każdy znany nam rekord.",
  sinceFamily: (score, time) => `Ostatnia nowa rodzina z wynikiem ${score} pojawiła się ${time} temu`,
  sinceGain: (time) => `Ostatnia poprawa była ${time} temu`,
  lively: "szukanie jeszcze nie zwolniło, więc warto je ciągnąć.",
  slow: "to większość czasu szukania, więc trzeba się liczyć z długim czekaniem.",
};

export function isSolved(hunt: HuntView): boolean {
  const { published } = knownRecords(hunt);
  return published?.optimal === true && hunt.score === published.score;
}

/** An exhaustive hunt has its claim and its time left instead. */
export function verdictOf(hunt: HuntView, language: Language): string | undefined {
  const { score, seconds, secondsSinceGain } = hunt;
  if (STRATEGY_TABLE[hunt.strategy].exhaustive || hunt.moves === 0) return undefined;
  const words = { en: english, pl: polish }[language];
  if (isSolved(hunt)) return words.solved(score);
  const record = bestKnownScore(hunt);
  const standing = record === 0 || score < record ? "" : `${score === record ? words.equals : words.beats} `;
  const sinceFamily = "secondsSinceFamily" in hunt ? hunt.secondsSinceFamily : undefined;
  const drought = Math.min(secondsSinceGain, sinceFamily ?? Infinity);
  const [unit, size] = UNITS.find(([, each]) => drought >= 2 * each) ?? ["s", 1];
  const time = `${Math.floor(drought / size)} ${unit}`;
  const news = sinceFamily === undefined ? words.sinceGain(time) : words.sinceFamily(score, time);
  const isSlow = drought >= Math.max(SHORTEST_DROUGHT_SECONDS, seconds / 2);
  return `${standing}${news}: ${isSlow ? words.slow : words.lively}`;
}
