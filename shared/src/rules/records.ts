/** The scores to beat in each category. No search reads this. */
import { type Category, categoryLabel, categoryOfSearch, unusualFigure } from "./category.ts";
import type { Game } from "./game.ts";
import { OWN_RECORDS } from "./own-records.ts";
import { type PublishedRecord, VARIANT_TABLE } from "./variant.ts";

/** By label, for the categories that are more than a variant. */
const PUBLISHED: Readonly<Record<string, PublishedRecord>> = {
  "5T symmetric": { score: 136, holder: "Quist", year: 2008, optimal: false },
  "5D symmetric": { score: 68, holder: "Quist", year: 2008, optimal: true },
  "5T pipe": { score: 166, holder: "Gillioz", optimal: false },
  "5D pipe": { score: 68, holder: "Gillioz", optimal: false },
  "5T square": { score: 31, holder: "Galias", optimal: true },
};

export interface KnownRecords {
  /** The best published score that we know of. */
  readonly published?: PublishedRecord;
  /** The best game found without a computer, where that is known and is not the record. */
  readonly byHand?: PublishedRecord;
  /** The best score in Krechy's own records, where that is above any published one. */
  readonly own?: number;
}

export function knownRecords(category: Category): KnownRecords {
  const label = categoryLabel(category);
  const { record, recordByHand } = VARIANT_TABLE[category.variant];
  const isPlain = !category.symmetric && !unusualFigure(category);
  const published = isPlain ? record : PUBLISHED[label];
  const ours = OWN_RECORDS.filter(([each]) => each === label || each === `${label} symmetric`);
  const own = Math.max(0, ...ours.map(([, score]) => score));
  return {
    published,
    byHand: isPlain ? recordByHand : undefined,
    own: own > (published?.score ?? 0) ? own : undefined,
  };
}

/** Published or our own; 0 where we know of no game. */
export function bestKnownScore(category: Category): number {
  const { published, own } = knownRecords(category);
  return own ?? published?.score ?? 0;
}

/** For a game that the referee has passed. */
export function beatsPublishedRecord(game: Game): boolean {
  return game.moves.length > (knownRecords(categoryOfSearch(game)).published?.score ?? Infinity);
}

/** "Rosin, 2011". */
export function creditOf({ holder, year }: Pick<PublishedRecord, "holder" | "year">): string {
  return year ? `${holder}, ${year}` : holder;
}
