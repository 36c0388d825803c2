/** The coordinator's state in the shapes of the API. */
import { EventEmitter } from "node:events";
import {
  accepts,
  beatsPublishedRecord,
  canCarry,
  categoryOfSearch,
  certificateOf,
  createPlanners,
  type Game,
  gameOfProof,
  givenGame,
  type HuntDetail,
  type HuntView,
  type HuntWarning,
  isCold,
  knownFamily,
  type Metadata,
  mapLimits,
  type Planners,
  reportOfCount,
  reportOfProof,
  STRATEGY_TABLE,
  type Status,
  type StoredGameView,
  type TreeView,
  type Trouble,
  type WorkerView,
  writeTranscript,
} from "@krechy/shared";
import type { Events } from "../events.ts";
import { Fleet } from "../fleet/fleet.ts";
import { NO_RATES, RateMeter } from "../fleet/rate-meter.ts";
import type { SearchSet } from "../fleet/search-sets.ts";
import { KEPT_FAILURES } from "../jobs/ledger.ts";
import type { StoredGame } from "../store/games.ts";
import type { Hunt } from "../store/hunts.ts";
import { storageOf } from "../store/planning.ts";
import type { Store } from "../store/store.ts";

const HUNTS_IN_STATUS = 100;

export class Views {
  private readonly total = new RateMeter();
  private readonly meters = new Map<number, RateMeter>();

  constructor(
    private readonly store: Store,
    private readonly planners: Planners,
    private readonly fleet: Fleet,
    events: Events,
    /** What keeps the whole farm from searching, if anything does. */
    readonly trouble: () => Trouble | undefined,
  ) {
    events.on("work", ({ huntId, ...effort }) => {
      const meter = this.meters.get(huntId) ?? new RateMeter();
      this.meters.set(huntId, meter);
      for (const each of [meter, this.total]) each.add(effort, performance.now());
    });
    events.on("hunt", ({ huntId }) => this.meters.delete(huntId));
  }

  hunts(limit: number): HuntView[] {
    return this.store.hunts.list(limit).map(this.viewer());
  }

  hunt(id: number): HuntView {
    return this.viewer()(this.store.hunts.get(id));
  }

  huntDetail(id: number): HuntDetail {
    const { hunts, jobs } = this.store;
    const failures = jobs.failures(id, KEPT_FAILURES);
    const view = this.hunt(id);
    const given = (): Game => gameOfProof(storageOf(this.store), hunts.get(id));
    let report: HuntDetail["report"];
    if (view.strategy === "prove") report = reportOfProof(view, hunts.bestGame(id), given());
    if (view.strategy === "count" && view.counts.positions.length > 0)
      report = reportOfCount(view, givenGame(hunts.get(id).spec));
    return { ...view, history: hunts.history(id), histogram: hunts.histogram(id), failures, report };
  }

  /** The pieces of its file, if the hunt is a proof that has one. */
  certificate(id: number): Iterable<Uint8Array> | undefined {
    return certificateOf(storageOf(this.store), this.store.hunts.get(id));
  }

  workers(): WorkerView[] {
    return this.fleet.views(performance.now());
  }

  status(): Status {
    const now = performance.now();
    return {
      at: new Date().toISOString(),
      hunts: this.hunts(HUNTS_IN_STATUS),
      workers: this.workers(),
      trouble: this.trouble() ?? null,
      ...this.total.rates(now, this.fleet.capacity(now)),
    };
  }

  /** Asks the fleet once, for any number of hunts. */
  private viewer(): (hunt: Hunt) => HuntView {
    const now = performance.now();
    const busy = this.fleet.threadsByHunt(now);
    const capacity = this.fleet.capacity(now);
    const sets = this.fleet.sets(now);
    return (hunt) => {
      const { id, state, stoppedBy, spec, seed, limits, score, gameId, derivedFrom, work, seconds, outgrown } = hunt;
      const isRunning = state === "running";
      return {
        id,
        name: hunt.name,
        state,
        stoppedBy,
        ...categoryOfSearch(spec),
        strategy: spec.strategy,
        depth: null,
        seed,
        prefix: spec.prefix.length,
        warm: "warm" in spec && spec.warm !== undefined && !isCold(spec),
        settings: ("settings" in spec && spec.settings) || {},
        warnings: this.warningsOf(hunt, sets),
        derivedFrom,
        weight: hunt.weight,
        audit: hunt.audit,
        ...mapLimits((name) => limits[name] ?? null),
        score,
        gameId,
        ...work,
        seconds: roundSeconds(seconds),
        threadSeconds: roundSeconds(hunt.threadSeconds),
        secondsSinceGain: roundSeconds(seconds - hunt.lastGainSeconds),
        outgrown,
        failedJobs: hunt.jobsSetAside,
        threads: isRunning ? (busy.get(id) ?? 0) : 0,
        ...((isRunning && this.meters.get(id)?.rates(now, capacity)) || NO_RATES),
        ...this.planners[spec.strategy].status?.(hunt),
        ...(STRATEGY_TABLE[spec.strategy].exhaustive && this.auditsOf(id)),
        createdAt: hunt.createdAt,
      } as HuntView;
    };
  }

  private auditsOf(id: number): Pick<TreeView, "audits" | "confirmed"> {
    const audits = this.store.audits.totals(id);
    return { audits, confirmed: audits.unconfirmed === 0 };
  }

  private warningsOf(hunt: Hunt, sets: readonly SearchSet[]): HuntWarning[] {
    const { strategy } = hunt.spec;
    const planner = this.planners[strategy];
    const warnings: HuntWarning[] = [];
    const isWanted = hunt.state === "running" && sets.length > 0;
    if (isWanted && !sets.some((set) => canCarry(planner, hunt, set))) warnings.push({ code: "no-worker" });
    if (!hunt.seedDrawn && !accepts(strategy, "seed")) warnings.push({ code: "seed-unused" });
    return [...warnings, ...(planner.warnings?.(hunt) ?? [])];
  }
}

/** The views of a store that no coordinator serves here. They show no threads and no rates. */
export function viewsAtRest(store: Store): Views {
  const planners = createPlanners(storageOf(store));
  return new Views(store, planners, new Fleet(store.workers), new EventEmitter(), () => undefined);
}

export function viewOfGame({ game, job, category, ...stored }: StoredGame): StoredGameView {
  return {
    ...stored,
    ...category,
    score: game.moves.length,
    knownFamily: knownFamily(stored.family) ?? null,
    ...searchOf(job),
    beatsRecord: beatsPublishedRecord(game),
    transcript: writeTranscript(game),
  };
}

/** What an exported file says of a stored game: an import's own words, or where and how it was found. */
export function metadataOf(stored: StoredGame): Metadata {
  if (stored.origin === "imported") return stored.metadata;
  const { createdAt, huntId, jobId, worker, kernelVersion, origin, mergedFrom } = stored;
  const { strategy, seed } = searchOf(stored.job);
  return {
    description: origin === "found" ? "Found by Krechy" : "Found by Krechy, starting from a given game",
    saved_at: createdAt,
    solver: {
      tool: "krechy",
      method: strategy ?? undefined,
      seed: seed ?? undefined,
      hunt: huntId ?? mergedFrom?.huntId ?? undefined,
      job: jobId ?? undefined,
      worker: worker ?? undefined,
      kernel_version: kernelVersion ?? undefined,
      origin,
    },
  };
}

function searchOf(job: StoredGame["job"]): Pick<StoredGameView, "strategy" | "seed"> {
  return { strategy: job?.strategy ?? null, seed: job && "seed" in job ? job.seed : null };
}

function roundSeconds(seconds: number): number {
  return Math.round(seconds * 1000) / 1000;
}
