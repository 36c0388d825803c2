/** How the search is going: work done, and the scores that it brings. */
import { type Category, categoryOfSearch, STRATEGIES, type Strategy, unusualFigure } from "@krechy/shared";
import type { Metric } from "prom-client";
import type { Coordinator } from "../coordinator.ts";
import type { Hunt } from "../store/hunts.ts";
import { combinations, type Instruments, ScoreHistogram } from "./instruments.ts";

export function measureSearch(instruments: Instruments, coordinator: Coordinator): void {
  measureWork(instruments, coordinator);
  measureScores(instruments, coordinator);
}

function measureWork(instruments: Instruments, { events }: Coordinator): void {
  const series = combinations({ strategy: STRATEGIES });
  const moves = instruments.counter("krechy_moves_total", "Moves put on a board, repeats included.", series);
  const games = instruments.counter("krechy_games_total", "Finished playouts and mutations, repeats included.", series);
  events.on("work", ({ strategy, work }) => {
    moves.inc({ strategy }, work.moves);
    games.inc({ strategy }, Math.max(0, work.games));
  });
}

function measureScores({ registry }: Instruments, { events, store }: Coordinator): void {
  const histograms = [
    new ScoreHistogram("krechy_game_score", "Scores of all playouts (random), or of each finished job's best game."),
    new ScoreHistogram("krechy_symmetric_game_score", "Scores of each finished job's best game in symmetric hunts."),
  ];
  for (const histogram of histograms) registry.registerMetric(histogram as unknown as Metric);
  // Scores from other figures would blur those from the cross.
  const add = (category: Category, strategy: Strategy, scores: [number, number][]): void => {
    if (!unusualFigure(category)) histograms[category.symmetric ? 1 : 0]?.add(category.variant, strategy, scores);
  };
  const openSeries = ({ spec }: Hunt): void => add(categoryOfSearch(spec), spec.strategy, []);
  store.hunts.running().forEach(openSeries);
  events.on("hunt", ({ huntId }) => openSeries(store.hunts.get(huntId)));
  events.on("scores", ({ category, strategy, scores }) => add(category, strategy, scores));
}
