/** The life of a hunt: started, paused, resumed and finished. */

import { randomInt } from "node:crypto";
import {
  changeTerms,
  endOf,
  isCold,
  LIMIT_TABLE,
  leavesNoMove,
  limitReached,
  limitsOf,
  type Planners,
  problemError,
  STRATEGY_TABLE,
  type StopReason,
  TERM_NAMES,
  type TermChanges,
  type Terms,
} from "@krechy/shared";
import type { Events } from "../events.ts";
import type { Fleet } from "../fleet/fleet.ts";
import type { Dispatcher } from "../jobs/dispatcher.ts";
import type { Repeats } from "../jobs/repeats.ts";
import { imported } from "../store/games.ts";
import type { Hunt } from "../store/hunts.ts";
import type { Store } from "../store/store.ts";
import type { HuntPlan } from "./plan.ts";

const MAX_RUNNING_HUNTS = 64;

/** Drawn seeds are short enough to type again. */
const SEED_RANGE = 2 ** 32;

export class Steering {
  constructor(
    private readonly store: Store,
    private readonly planners: Planners,
    private readonly dispatcher: Dispatcher,
    private readonly fleet: Fleet,
    private readonly events: Events,
    private readonly repeats: Repeats,
  ) {}

  /** Starts a new hunt, even if there is one like it, and returns its id. */
  start(plan: HuntPlan): number {
    const { spec, seed, terms, warm, from } = plan;
    const { games, hunts } = this.store;
    this.checkRoom();
    const { id, kept } = this.store.transaction(() => {
      const kept = warm.map(({ game, metadata }) => games.keep(game, imported(metadata)));
      const gameId = kept[0]?.id ?? null;
      const derivedFrom = (!isCold(spec) && (gameId ?? (from && games.pin(from)))) || null;
      const drawing = { seed: seed ?? randomInt(SEED_RANGE), seedDrawn: seed === undefined };
      const id = hunts.add({ spec, ...drawing, gameId, derivedFrom }, from?.moves);
      hunts.setStartingTerms(id, terms);
      // A kill before it runs must not leave a hunt without its name and limits.
      hunts.setTerms(id, terms);
      return { id, kept };
    });
    this.takeGameToBeat(id, plan);
    for (const game of kept) if (game.isNew) this.events.emit("import", { gameId: game.id });
    this.run(id, terms);
    return id;
  }

  /**
   * Goes on with the hunt that has the same search flags, under the new limits, or starts it. `givenBest` says that
   * its game comes from a file that the store keeps, and that the hunt's own gains may therefore have changed.
   */
  startOrContinue(plan: HuntPlan, givenBest = false): number {
    const { hunts } = this.store;
    const hunt = hunts.findSame(plan.spec, plan.seed) ?? (givenBest && hunts.findImprover(plan.spec, plan.seed));
    if (!hunt) return this.start(plan);
    this.takeGameToBeat(hunt.id, plan);
    const { name, weight, audit } = this.store.hunts.terms(hunt.id);
    this.store.hunts.setStartingTerms(hunt.id, plan.terms);
    this.run(hunt.id, changeTerms({ name, weight, audit }, plan.terms));
    return hunt.id;
  }

  /**
   * For a service, whose command line comes again at each restart. It undoes nothing that someone has done since: a
   * paused or stopped hunt stays so, and only a term that has changed in the command line itself is applied.
   */
  ensure(plan: HuntPlan): number {
    const { hunts } = this.store;
    const hunt = hunts.findSame(plan.spec, plan.seed);
    if (!hunt) return this.start(plan);
    this.takeGameToBeat(hunt.id, plan);
    const terms = withChanges(hunts.terms(hunt.id), hunts.startingTerms(hunt.id), plan.terms);
    this.store.transaction(() => {
      hunts.setTerms(hunt.id, terms);
      hunts.setStartingTerms(hunt.id, plan.terms);
    });
    const isHeld = hunt.stoppedBy === "user" || (hunt.state === "paused" && hunt.stoppedBy === null);
    if (!isHeld) this.run(hunt.id, terms);
    return hunt.id;
  }

  pause(id: number, stoppedBy: "signal" | null = null): void {
    const hunt = this.store.hunts.get(id);
    if (hunt.state === "finished")
      throw problemError({ reason: "hunt-finished", id, stoppedBy: String(hunt.stoppedBy) });
    this.halt(id, "paused", stoppedBy);
  }

  /** Terms that are given replace the old ones; the others stay. */
  resume(id: number, changes: TermChanges = {}): void {
    const hunt = this.store.hunts.get(id);
    const terms = changeTerms(this.store.hunts.terms(id), changes);
    const limit = stopAtLimit({ ...hunt, limits: limitsOf(terms) });
    const isAtEnd = hunt.stoppedBy === "exhausted" || (limit && hunt.state === "finished");
    // Its results can still be confirmed.
    if (isAtEnd && changes.audit !== undefined) {
      this.change(id, changes);
      return;
    }
    if (hunt.stoppedBy === "exhausted") throw problemError({ reason: "hunt-exhausted", id });
    // Its last reports may have come after it was interrupted. It has only to be finished then.
    const isOverdue = hunt.stoppedBy === "signal" && stopAtLimit(hunt) !== undefined;
    if (limit && hunt.state !== "running" && !isOverdue) {
      throw problemError({ reason: "limit-reached", id, limit });
    }
    if (hunt.state !== "running") this.checkRoom();
    this.run(id, terms);
  }

  /** Wakes no hunt, though one that runs ends if it is past a new limit, and a finished one gets its further audits. */
  change(id: number, changes: TermChanges): void {
    const { hunts } = this.store;
    const { state, limits } = hunts.get(id);
    const terms = changeTerms(hunts.terms(id), changes);
    hunts.setTerms(id, terms);
    this.repeats.meetShare(id);
    this.finishEnded();
    // Its orders carry the old target and a share of the old limit on moves, and may be too generous now.
    const isTighter = (["target", "maxMoves"] as const).some(
      (name) => (terms[name] ?? Infinity) < (limits[name] ?? Infinity),
    );
    if (state === "running" && isTighter) this.dispatcher.recallHunt(id);
  }

  stop(id: number): void {
    if (this.store.hunts.get(id).state !== "finished") this.halt(id, "finished", "user");
  }

  /** Stops the hunt, and forgets all of it but its games. */
  delete(id: number): void {
    this.stop(id);
    // Their reports will find no job, and so would never free their threads.
    for (const { orderId } of this.store.jobs.issuedOrders().filter(({ huntId }) => huntId === id)) {
      this.dispatcher.release(orderId);
    }
    this.store.hunts.remove(id);
  }

  /** Finishes the hunts that have reached a limit or run out of work. */
  finishEnded(): void {
    for (const hunt of this.store.hunts.running()) {
      const reason = this.outOfWork(hunt) ?? stopAtLimit(hunt);
      if (reason) this.halt(hunt.id, "finished", reason);
    }
    for (const hunt of this.repeats.takeEnded().map((id) => this.store.hunts.find(id))) {
      if (hunt?.state !== "finished") continue;
      // A limit may have ended it while nothing but a doubt was open.
      if (this.outOfWork(hunt) === "exhausted") this.store.hunts.setState(hunt.id, "finished", "exhausted");
      this.events.emit("audited", { huntId: hunt.id });
    }
  }

  /** The whole game that a tree's fixed moves come from is a leaf of that tree, so its hunt never reports less. */
  private takeGameToBeat(id: number, { toBeat }: HuntPlan): void {
    const { games, hunts } = this.store;
    if (!toBeat || toBeat.game.moves.length <= hunts.standing(id).score) return;
    const kept = this.store.transaction(() => {
      const kept = games.keep(toBeat.game, imported(toBeat.metadata));
      hunts.setGivenBest(id, toBeat.game, kept.id);
      return kept;
    });
    if (kept.isNew) this.events.emit("import", { gameId: kept.id });
  }

  private run(id: number, terms: Terms): void {
    const { store, dispatcher, fleet, events } = this;
    const before = store.hunts.get(id);
    const wasRunning = before.state === "running";
    // Woken only to end as it had ended, the hunt would be announced as finished once more.
    const sameEnds = ["exhausted", stopAtLimit({ ...before, limits: limitsOf(terms) })];
    if (before.state === "finished" && sameEnds.some((end) => end === before.stoppedBy)) {
      store.hunts.setTerms(id, terms);
      this.repeats.meetShare(id);
      store.secureHunt(id);
      return;
    }
    store.transaction(() => {
      store.hunts.setTerms(id, terms);
      store.hunts.setState(id, "running");
      store.hunts.countSetAside(id, -store.jobs.retrySetAside(id));
      this.repeats.meetShare(id);
      // An interrupted job must repeat its work before it gets anywhere. When time is the only budget, and half of
      // what is left would go on that, a new job is the better use of it.
      const { spec, limits, seconds, threadSeconds } = store.hunts.get(id);
      const timeLeft = Math.min((limits.time ?? Infinity) - seconds, (limits.threadTime ?? Infinity) - threadSeconds);
      if (!STRATEGY_TABLE[spec.strategy].exhaustive && limits.maxMoves === undefined && timeLeft > 0) {
        store.jobs.dropSlowToRepeat(id, timeLeft / 2);
      }
    });
    store.secureHunt(id);
    events.emit("hunt", { huntId: id });

    if (leavesNoMove(before.spec)) this.halt(id, "finished", "exhausted");
    this.finishEnded();
    const isNewcomer = !wasRunning && store.hunts.get(id).state === "running";
    if (isNewcomer) dispatcher.makeRoom(fleet.sets(performance.now()));
  }

  /** Results that contradict each other end no hunt while one of them can still be audited. */
  private outOfWork(hunt: Hunt): StopReason | undefined {
    const planner = this.planners[hunt.spec.strategy];
    const end = endOf(hunt, planner, this.store.jobs);
    return end && planner.isInDoubt?.(hunt) && this.repeats.doubtUnconfirmed(hunt.id) ? undefined : end;
  }

  private halt(id: number, state: "paused" | "finished", stoppedBy: StopReason | null): void {
    this.store.hunts.setState(id, state, stoppedBy);
    this.dispatcher.recallHunt(id);
    this.events.emit("hunt", { huntId: id });
  }

  private checkRoom(): void {
    if (this.store.hunts.running().length < MAX_RUNNING_HUNTS) return;
    throw problemError({ reason: "too-many-hunts", limit: MAX_RUNNING_HUNTS });
  }
}

function stopAtLimit(hunt: Hunt): StopReason | undefined {
  const name = limitReached(hunt.limits, { ...hunt, ...hunt.work });
  return name && LIMIT_TABLE[name].stop;
}

/** Where the earlier command line is not known, a limit that is higher than the present one's is taken to be meant. */
function withChanges(terms: Terms, before: Terms | undefined, now: Terms): Terms {
  const changed = TERM_NAMES.filter((name) =>
    before ? before[name] !== now[name] : terms[name] === undefined || Number(now[name]) > Number(terms[name]),
  );
  return changeTerms(terms, Object.fromEntries(changed.map((name) => [name, now[name] ?? null])));
}
