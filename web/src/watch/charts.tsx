import { type HuntDetail, type HuntView, knownRecords, STRATEGY_TABLE } from "@krechy/shared";
import type { JSX } from "preact";
import type { Farm } from "../farm/connection.ts";
import { words } from "../language/language.ts";
import { Chart } from "./chart.tsx";

/** Gains come ever more rarely, so their time axis is logarithmic. It begins here, in seconds. */
const FIRST_INSTANT = 0.5;
const ROUND_SECONDS = [1, 10, 60, 600, 3600, 21_600, 86_400, 604_800, 5_184_000];
const SPARE_SCORES = 6;
const WHOLE_STEPS = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12].flatMap((power) =>
  [1, 2, 5].map((step) => step * 10 ** power),
);

export function ScoreChart({ hunt, history = [] }: { hunt: HuntView; history?: HuntDetail["history"] }): JSX.Element {
  const { published, own, byHand } = knownRecords(hunt);
  const marks = [
    { value: own, label: words.watch.ownRecord },
    { value: published?.score, label: words.watch.worldRecord(hunt) },
    { value: byHand?.score, label: words.watch.byHand },
  ].flatMap(({ value, label }) => (value === undefined ? [] : { value, label: `${value}: ${label}` }));
  const record = marks[0]?.value;
  const gains = new Map(history.map(({ seconds, score }) => [Math.max(FIRST_INSTANT, seconds), score]));
  if (gains.size > 0) gains.set(Math.max(hunt.seconds, ...gains.keys()), hunt.score);
  return (
    <Chart
      key={hunt.variant}
      title={words.watch.scoreOverTime}
      summary={words.watch.scoreSummary(hunt.score, words.duration(hunt.seconds), published?.score)}
      points={[...gains]}
      shape="steps"
      marks={marks}
      x={{
        format: words.duration,
        scale: { distr: 3, range: (_, __, last) => [FIRST_INSTANT, Math.max(10, last * 1.1)] },
        ticks: {
          splits: (_, __, ___, last) => ROUND_SECONDS.filter((at) => at <= last),
          filter: (_, splits) => splits,
        },
      }}
      y={{
        format: words.whole,
        // Room for the marks' labels, whatever the scores are.
        scale: {
          range: (_, low, high) => [Math.min(low - 2, (record ?? high) * 0.75), Math.max(high, record ?? 0) * 1.04],
        },
        ticks: { incrs: WHOLE_STEPS },
      }}
    />
  );
}

export function ThroughputChart({ throughput }: Pick<Farm, "throughput">): JSX.Element {
  const [now, rate] = throughput.at(-1) ?? [0, 0];
  return (
    <Chart
      title={words.watch.throughput}
      summary={rate === null ? words.watch.noData : `${words.compact(rate)} ${words.watch.movesASecond}`}
      points={throughput.map(([at, movesPerSecond]) => [at - now, movesPerSecond])}
      shape="line"
      x={{
        format: (seconds) => (Math.round(seconds) === 0 ? words.watch.now : `−${words.duration(-seconds)}`),
        scale: { range: (_, first) => [Math.min(-30, first), 0] },
        ticks: { incrs: [10, 30, 60, 120, 300], space: 60 },
      }}
      y={{ format: words.compact, scale: { range: (_, __, high) => [0, Math.max(10, (high ?? 0) * 1.15)] } }}
    />
  );
}

export function SpreadChart({
  hunt,
  histogram = [],
}: {
  hunt: HuntView;
  histogram?: HuntDetail["histogram"];
}): JSX.Element {
  const counts = new Map(histogram.map(({ score, count }) => [score, count]));
  const [low, high] = [Math.min(...counts.keys()), Math.max(...counts.keys())];
  // Scores that never came up are put in, also on both sides, because the gaps between points set a bar's width.
  const first = Math.max(0, low - SPARE_SCORES);
  const scores = Array.from({ length: counts.size && high + SPARE_SCORES - first + 1 }, (_, index) => first + index);
  return (
    <Chart
      title={words.watch.spreads[STRATEGY_TABLE[hunt.strategy].spread ?? "jobs"]}
      summary={counts.size > 0 ? words.watch.spreadSummary(low, high) : words.watch.noSpread}
      whileEmpty={words.watch.noSpread}
      points={scores.map((score) => [score, counts.get(score) ?? 0])}
      shape="bars"
      x={{
        format: words.whole,
        ticks: { incrs: WHOLE_STEPS },
      }}
      y={{
        format: words.compact,
        scale: { range: (_, __, most) => [0, Math.max(2, most * 1.1)] },
        ticks: { incrs: WHOLE_STEPS },
      }}
    />
  );
}
