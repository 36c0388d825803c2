/** The kinds of metric that the coordinator needs, made in one registry. */

import type { Strategy, Variant } from "@krechy/shared";
import { Counter, Gauge, type Registry } from "prom-client";

export type Labels = Record<string, string | number>;
export type Sample = readonly [labels: Labels, value: number];

/** Makes the metrics of one registry. */
export class Instruments {
  constructor(readonly registry: Registry) {}

  /** Each series starts at 0, because Prometheus cannot see the step from no series to 1. */
  counter(name: string, help: string, series: readonly Labels[]): Counter {
    const counter = new Counter({ name, help, labelNames: Object.keys(series[0] ?? {}), registers: [this.registry] });
    for (const labels of series) counter.inc(labels, 0);
    return counter;
  }

  /** One figure, read at each scrape. */
  gauge(name: string, help: string, read: () => number): void {
    this.sampled(name, help, [], () => [[{}, read()]]);
  }

  /** Read afresh at each scrape, so a series ends with its subject. Samples with equal labels are added up. */
  sampled(name: string, help: string, labelNames: readonly string[], read: () => readonly Sample[]): void {
    const collect = (): void => {
      metric.reset();
      for (const [labels, value] of read()) metric.inc(labels, value);
    };
    const settings = { name, help, labelNames, collect, registers: [this.registry] };
    const metric: Counter | Gauge = name.endsWith("_total") ? new Counter(settings) : new Gauge(settings);
  }
}

/** For what several metrics read. A registry collects all of them in one turn of the event loop. */
export function oncePerScrape<Value extends object>(read: () => Value): () => Value {
  let kept: Value | undefined;
  return () => {
    if (kept) return kept;
    queueMicrotask(() => {
      kept = undefined;
    });
    kept = read();
    return kept;
  };
}

/** Every way to give each label one of its values. */
export function combinations(values: Record<string, readonly string[]>): Labels[] {
  return Object.entries(values).reduce<Labels[]>(
    (series, [label, choices]) => series.flatMap((labels) => choices.map((choice) => ({ ...labels, [label]: choice }))),
    [{}],
  );
}

/** Every second score from 20 to 260. The first bucket also holds all below, and +Inf all above. */
const BOUNDS = [...Array.from({ length: 121 }, (_, index) => 20 + 2 * index), Infinity];

interface Series {
  readonly labels: Labels;
  readonly counts: number[];
  sum: number;
}

/** prom-client's histogram takes one observation a call, and a single job brings a million playouts. */
export class ScoreHistogram {
  readonly type = "histogram";
  private readonly series = new Map<string, Series>();

  constructor(
    readonly name: string,
    readonly help: string,
  ) {}

  /** With no scores, this makes the series exist. */
  add(variant: Variant, strategy: Strategy, scores: readonly (readonly [score: number, count: number])[]): void {
    const key = `${variant} ${strategy}`;
    const series = this.series.get(key) ?? { labels: { variant, strategy }, counts: BOUNDS.map(() => 0), sum: 0 };
    this.series.set(key, series);
    for (const [score, count] of scores) {
      const bucket = BOUNDS.findIndex((bound) => score <= bound);
      series.counts[bucket] = (series.counts[bucket] as number) + count;
      series.sum += score * count;
    }
  }

  /** What a prom-client registry asks of a metric. */
  get(): { name: string; help: string; type: string; values: object[] } {
    const { name, help, type } = this;
    const values = [...this.series.values()].flatMap(({ labels, counts, sum }) => {
      let total = 0;
      const buckets = BOUNDS.map((bound, index) => {
        total += counts[index] as number;
        const le = bound === Infinity ? "+Inf" : bound;
        return { metricName: `${name}_bucket`, labels: { ...labels, le }, value: total };
      });
      return [
        ...buckets,
        { metricName: `${name}_sum`, labels, value: sum },
        { metricName: `${name}_count`, labels, value: total },
      ];
    });
    return { name, help, type, values };
  }
}
