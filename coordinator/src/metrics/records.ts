/** The best stored games against the best that we know of. Symmetric games also have metrics of their own. */
import {
  bestKnownScore,
  type Category,
  COUNTED_SCORES,
  knownRecords,
  metricLabels,
  ORIGINS,
  USUAL_CATEGORIES,
  unusualFigure,
} from "@krechy/shared";
import type { Coordinator } from "../coordinator.ts";
import { asNewRecord, leadingFinds } from "../hunts/records.ts";
import { waitingMessages } from "../notify/outbox.ts";
import type { GameTable, StoredGame } from "../store/games.ts";
import { type Instruments, type Labels, oncePerScrape, type Sample } from "./instruments.ts";

export function measureRecords(instruments: Instruments, coordinator: Coordinator): void {
  measureBestGames(instruments, coordinator, false);
  measureBestGames(instruments, coordinator, true);
  measureFigures(instruments, coordinator);
  measureFamilies(instruments, coordinator);
  measureNews(instruments, coordinator);
}

function measureBestGames(instruments: Instruments, { store: { games } }: Coordinator, symmetric: boolean): void {
  const [prefix, game] = symmetric ? ["krechy_symmetric", "symmetric game"] : ["krechy", "game"];
  const categories = USUAL_CATEGORIES.filter((category) => category.symmetric === symmetric);
  const whereKnown = (name: string, help: string, read: (category: Category) => number | undefined): void =>
    instruments.sampled(`${prefix}_${name}`, help, ["variant"], () =>
      categories.map((each) => [{ variant: each.variant }, read(each) ?? 0] as const).filter(([, score]) => score > 0),
    );
  instruments.sampled(
    `${prefix}_best_score`,
    `The longest stored ${game} from its variant's usual start: found unaided, derived from a given game, or imported.`,
    ["variant", "origin"],
    () => categories.flatMap((each) => byOrigin(games, each)),
  );
  whereKnown(
    "world_record_score",
    `The best published score of a ${game} that Krechy knows of.`,
    (category) => knownRecords(category).published?.score,
  );
  whereKnown("known_score", `The best score of a ${game} that Krechy knows of, its own included.`, bestKnownScore);
}

function measureFigures(instruments: Instruments, { store: { games } }: Coordinator): void {
  instruments.sampled(
    "krechy_figure_best_score",
    "The longest stored game from another start than the usual one: a named figure, or one that was hunted.",
    ["variant", "figure", "origin"],
    () =>
      games
        .categories()
        .filter(unusualFigure)
        .flatMap((each) => byOrigin(games, each, { figure: each.figure ?? "" })),
  );
}

function byOrigin(games: GameTable, category: Category, labels?: Labels): Sample[] {
  const { variant } = category;
  return ORIGINS.map((origin) => [{ variant, ...labels, origin }, games.bestScore(category, { origin })]);
}

function measureFamilies(instruments: Instruments, { store: { games } }: Coordinator): void {
  instruments.sampled(
    "krechy_families",
    `Distinct sets of final dots among the stored games, at each of a variant's ${COUNTED_SCORES} highest scores.`,
    ["variant", "score"],
    () => games.familyCounts().map(({ variant, score, families }) => [{ variant, score }, families]),
  );
}

/** At most one series for each category. */
function measureNews(instruments: Instruments, { store, records }: Coordinator): void {
  const isNews = (stored: StoredGame): boolean =>
    stored.game.moves.length > (records.above ?? Infinity) || asNewRecord(store, stored) !== undefined;
  const news = oncePerScrape(() => leadingFinds(store).filter(isNews));
  const labelNames = ["variant", "figure", "symmetric", "origin"];
  const labelsOf = ({ category, origin }: StoredGame): Labels => ({ ...metricLabels(category), origin });
  instruments.sampled(
    "krechy_new_record_score",
    "The farm's own best game, if it is above the best that Krechy knows of, or above --notify-above.",
    labelNames,
    () => news().map((stored) => [labelsOf(stored), stored.game.moves.length]),
  );
  instruments.sampled("krechy_new_record_timestamp_seconds", "When that game was stored.", labelNames, () =>
    news().map((stored) => [labelsOf(stored), Date.parse(stored.createdAt) / 1000]),
  );
  instruments.gauge("krechy_undelivered_notifications", "Messages that wait for the --notify address.", () =>
    waitingMessages(store.db),
  );
}
