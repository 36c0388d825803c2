/** The running hunts. Only they have series, and there is a limit on them. */
import {
  type HuntView,
  type HuntViewOf,
  isTree,
  isUnserved,
  metricLabels,
  type Origin,
  type Strategy,
  type TreeView,
} from "@krechy/shared";
import type { Coordinator } from "../coordinator.ts";
import { type Instruments, type Labels, oncePerScrape, type Sample } from "./instruments.ts";

const HUNT_LABELS = ["hunt", "variant", "strategy"];

interface HuntMetric {
  readonly help: string;
  /** Beyond those that every hunt's series has. */
  readonly labels?: readonly string[];
  /** Undefined for a hunt that has no such figure. */
  readonly read: (hunt: HuntView, origin: () => Origin) => Reading;
}

type Reading = number | readonly Sample[] | undefined;

function only<Name extends Strategy>(strategy: Name, read: (hunt: HuntViewOf<Name>) => Reading): HuntMetric["read"] {
  return (hunt) => (hunt.strategy === strategy ? read(hunt as HuntViewOf<Name>) : undefined);
}

function ofTrees(read: (hunt: TreeView) => Reading): HuntMetric["read"] {
  return (hunt) => (isTree(hunt) ? read(hunt) : undefined);
}

const METRICS: Readonly<Record<string, HuntMetric>> = {
  krechy_hunt_info: {
    help: "1 for a running hunt, with its name, its figure unless that is the usual one, and whether it hunts symmetric games only.",
    labels: ["name", "figure", "symmetric"],
    read: (hunt) => [[{ name: hunt.name ?? "", ...metricLabels(hunt) }, 1]],
  },
  krechy_hunt_score: {
    help: "A running hunt's best score.",
    labels: ["origin"],
    read: ({ score }, origin) => [[{ origin: origin() }, score]],
  },
  krechy_hunt_weight: { help: "A hunt's share of the threads, against the others'.", read: ({ weight }) => weight },
  krechy_hunt_thread_seconds_total: {
    help: "Time that threads have spent on a hunt.",
    read: ({ threadSeconds }) => threadSeconds,
  },
  krechy_hunt_since_gain_seconds: {
    help: "Hunting time since a hunt's last gain.",
    read: ({ secondsSinceGain }) => secondsSinceGain,
  },
  krechy_hunt_top_islands: {
    help: "A hunt's fresh islands that ended near its best score. The estimates of the unseen rest on these.",
    read: only("archive", ({ unseen }) => unseen?.islands),
  },
  krechy_hunt_top_families: {
    help: "The families that those islands ended on, and about the fewest that they have yet to reach.",
    labels: ["state"],
    read: only("archive", ({ unseen }) => unseen && split("state", { seen: unseen.families, unseen: unseen.more })),
  },
  krechy_hunt_novelty_ratio: {
    help: "The chance that the next such island ends on another family.",
    read: only("archive", ({ unseen }) => unseen?.chance),
  },
  krechy_hunt_positions: {
    help: "Positions that an exhaustive hunt has visited.",
    read: ofTrees(({ positions }) => positions),
  },
  krechy_hunt_proven_from_moves: {
    help: "The fewest fixed moves from which a backward proof has shown that nothing beats its score.",
    read: only("prove", ({ proof }) => proof.from ?? undefined),
  },
  krechy_hunt_certificate_bytes: {
    help: "The size of a proof's certificate so far.",
    read: only("prove", ({ proof }) => proof.certificateBytes ?? undefined),
  },
  krechy_hunt_counted_depth: {
    help: "The greatest depth that a count has finished.",
    read: only("count", ({ counts }) => counts.positions.length),
  },
  krechy_hunt_done_ratio: {
    help: "The estimated part of an exhaustive hunt's work that is done.",
    read: ofTrees(({ estimate }) => estimate?.share),
  },
  krechy_hunt_left_seconds: {
    help: "The estimated time that an exhaustive hunt still needs, and its bounds.",
    labels: ["estimate"],
    read: ofTrees(
      ({ estimate }) =>
        estimate && split("estimate", { low: estimate.low, likely: estimate.secondsLeft, high: estimate.high }),
    ),
  },
  krechy_hunt_unserved: {
    help: "1 if workers are at hand, but none has a hunt's search in the coordinator's version.",
    read: (hunt) => Number(isUnserved(hunt)),
  },
  krechy_hunt_hopeless: {
    help: "1 if the rest of a hunt would take a thousand threads more than a year.",
    read: ofTrees(({ estimate }) => estimate && Number(estimate.hopeless)),
  },
  krechy_hunt_audits: {
    help: "A hunt's jobs that a second run has confirmed, that rest on one worker's word, that wait for an audit, and whose result was wrong.",
    labels: ["state"],
    read: ofTrees(({ audits }) =>
      split("state", {
        confirmed: audits.audited,
        unconfirmed: audits.unconfirmed,
        pending: audits.pending,
        wrong: audits.mismatches,
      }),
    ),
  },
  krechy_hunt_audited_ratio: {
    help: "The part of an exhaustive hunt's finished jobs that a second run has confirmed.",
    read: ofTrees(({ audits }) => audits.audited / Math.max(1, audits.jobs)),
  },
};

function split(label: string, values: Record<string, number>): Sample[] {
  return Object.entries(values).map(([name, value]) => [{ [label]: name }, value]);
}

export function measureHunts(instruments: Instruments, { store, views, events }: Coordinator): void {
  const running = oncePerScrape(() => views.hunts(store.hunts.running().length).reverse());
  const originOf = ({ gameId, score }: HuntView): Origin => {
    // Until its first gain, a hunt's score is that of the moves that it was given.
    if (gameId === null) return score > 0 ? "imported" : "found";
    return store.games.find(gameId)?.origin ?? "imported";
  };
  const samplesOf = (hunt: HuntView, { read }: HuntMetric): Sample[] => {
    const common: Labels = { hunt: hunt.id, variant: hunt.variant, strategy: hunt.strategy };
    const reading = read(hunt, () => originOf(hunt)) ?? [];
    if (typeof reading === "number") return [[common, reading]];
    return reading.map(([labels, value]) => [{ ...common, ...labels }, value]);
  };

  instruments.gauge("krechy_running_hunts", "Hunts that are running.", () => running().length);
  for (const [name, metric] of Object.entries(METRICS)) {
    instruments.sampled(name, metric.help, [...HUNT_LABELS, ...(metric.labels ?? [])], () =>
      running().flatMap((hunt) => samplesOf(hunt, metric)),
    );
  }

  // A hunt's own series may have ended before any scrape has seen the mismatch.
  const mismatches = instruments.counter("krechy_audit_mismatches_total", "Results that an audit showed to be wrong.", [
    {},
  ]);
  events.on("mismatch", () => mismatches.inc());
}
