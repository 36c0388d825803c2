import { EventEmitter, once } from "node:events";
import {
  type Broker,
  type Budgets,
  createPlanners,
  type Game,
  type Inbox,
  type Metadata,
  messageOf,
  type Sender,
  type Trouble,
} from "@krechy/shared";
import type { Events } from "./events.ts";
import { Credits } from "./fleet/credits.ts";
import { Fleet } from "./fleet/fleet.ts";
import { Guests } from "./guests/guests.ts";
import { Records } from "./hunts/records.ts";
import { Steering } from "./hunts/steering.ts";
import { Views } from "./hunts/views.ts";
import { type Arbiter, Arbitration } from "./jobs/arbitration.ts";
import { Audits } from "./jobs/audits.ts";
import { Dispatcher } from "./jobs/dispatcher.ts";
import { Intake } from "./jobs/intake.ts";
import { Ledger } from "./jobs/ledger.ts";
import { Notifier, type NotifierOptions } from "./notify/notifier.ts";
import { imported } from "./store/games.ts";
import { storageOf } from "./store/planning.ts";
import type { Store } from "./store/store.ts";

const TICK_MS = 100;

/** A longer gap between ticks means that the machine slept, which is no hunting time. */
const MAX_TICK_SECONDS = 5;

/** With no hunt nothing is written, so a full disk would go unnoticed. */
const PROBE_EVERY_MS = 3000;

export interface CoordinatorOptions {
  readonly budgets?: Budgets;
  readonly stuckAfterMs?: number;
  /** A best score above this is worth telling of, though it be no new record. */
  readonly notifyAbove?: number;
  readonly webhook?: NotifierOptions;
  /** Makes it a farm. Without it, the broker's own threads are the coordinator's, and their word is taken. */
  readonly arbiter?: Arbiter;
}

/** Joins a store and a broker into the loop of plan, search, judge and store. */
export class Coordinator {
  readonly events: Events = new EventEmitter();
  readonly steering: Steering;
  readonly views: Views;
  readonly records: Records;
  readonly credits: Credits;
  readonly guests: Guests;
  private readonly dispatcher: Dispatcher;
  private readonly intake: Intake;
  private readonly arbitration?: Arbitration;
  private readonly fleet: Fleet;
  private readonly notifier?: Notifier;
  private state: "open" | "closing" | "closed" = "open";
  /** Aborted, with the cause, when the store fails. */
  private readonly soundness = new AbortController();
  /** Resolves if the store fails. No more reports are taken then, and `settle` throws the cause. */
  readonly broken: Promise<unknown> = once(this.soundness.signal, "abort");
  private readonly timer: NodeJS.Timeout;
  private tickedAt = performance.now();
  private probedAt = -Infinity;
  private storeTrouble?: Trouble;
  private reviewIsDue = false;

  constructor(
    readonly store: Store,
    readonly broker: Broker,
    options: CoordinatorOptions = {},
  ) {
    const { budgets, stuckAfterMs, arbiter, notifyAbove, webhook } = options;
    const planners = createPlanners(storageOf(store), budgets);
    this.fleet = new Fleet(store.workers, stuckAfterMs);
    const ledger = new Ledger(store, planners);
    const audits = new Audits(store, ledger, this.fleet, this.events, arbiter !== undefined);
    this.dispatcher = new Dispatcher(store, broker, planners, audits);
    this.steering = new Steering(store, planners, this.dispatcher, this.fleet, this.events, audits.repeats);
    this.views = new Views(store, planners, this.fleet, this.events, () => this.storeTrouble ?? broker.trouble);
    this.credits = new Credits(store, this.events);
    this.guests = new Guests(store.db, { hatch: broker.hatch, penalties: this.fleet.penalties, credits: this.credits });
    this.events.on("hunt", () => this.reviewSoon());
    this.records = new Records(store, this.events, (error) => this.soundness.abort(store.explain(error)), notifyAbove);
    this.notifier = webhook && new Notifier(this, webhook);
    this.timer = setInterval(() => this.guarded(() => this.tick()), TICK_MS);
    this.intake = new Intake(store, ledger, this.dispatcher, this.fleet, this.events, audits);
    this.arbitration = arbiter && new Arbitration(store, arbiter, this.dispatcher, this.intake);
    broker.open(this.inboxFor(this.intake), this.dispatcher.orderIds);
  }

  /** Whether the store can be written. */
  get isSound(): boolean {
    return !this.soundness.signal.aborted;
  }

  /** Stores a game that the caller has had the referee replay. */
  importGame(game: Game, metadata: Metadata): { id: number; isNew: boolean } {
    const stored = this.store.transaction(() => this.store.games.keep(game, imported(metadata)));
    this.store.secureRecords();
    if (stored.isNew) this.events.emit("import", { gameId: stored.id });
    return stored;
  }

  /** Stops handing out work, and takes the last reports that the broker delivers. The store stays open. */
  async settle(): Promise<void> {
    this.state = "closing";
    clearInterval(this.timer);
    await this.broker.close();
    this.guarded(() => this.credits.save());
    this.state = "closed";
    await Promise.all([this.records.saved, this.notifier?.close(), this.arbitration?.close()]);
    this.soundness.signal.throwIfAborted();
  }

  private inboxFor(intake: Intake): Inbox {
    const take = (news: () => void, sender?: Sender): boolean => {
      this.reviewSoon();
      return this.guarded(() => {
        if (sender) this.credits.meet(sender);
        news();
      });
    };
    return {
      heartbeat: (heartbeat) => void take(() => intake.heartbeat(heartbeat), heartbeat.sender),
      report: (report) => take(() => intake.report(report), report.sender),
      lost: (orderId) => void take(() => intake.lost(orderId)),
      refuse: (objection, envelope) => void take(() => intake.refuse(objection, envelope)),
    };
  }

  private tick(): void {
    const { store, broker, fleet } = this;
    const now = performance.now();
    const seconds = Math.min((now - this.tickedAt) / 1000, MAX_TICK_SECONDS);
    this.tickedAt = now;
    store.hunts.advanceClocks(seconds);
    if (now - this.probedAt >= PROBE_EVERY_MS) this.probeStore(now);
    this.credits.tick(now);
    this.guests.tick(now);
    if (!broker.connected) fleet.noteDeafness(now);
    for (const worker of fleet.forget(now)) this.events.emit("forgotten", { worker });
    this.reviewSoon();
  }

  private probeStore(now: number): void {
    this.probedAt = now;
    try {
      this.store.checkWritable();
      this.storeTrouble = undefined;
    } catch (error) {
      if (!this.storeTrouble) this.events.emit("warning", { message: messageOf(error) });
      this.storeTrouble = { cause: "store-unwritable", detail: messageOf(error) };
    }
  }

  /** News comes in bursts, and one look at the hunts serves a whole burst. */
  private reviewSoon(): void {
    if (this.reviewIsDue) return;
    this.reviewIsDue = true;
    setImmediate(() => {
      this.reviewIsDue = false;
      if (this.state === "open") this.guarded(() => this.review());
    });
  }

  private review(): void {
    const { store, broker, dispatcher, fleet } = this;
    this.steering.finishEnded();
    const now = performance.now();
    const heldBack = fleet.penalties.holds(now);
    broker.announce({
      bestScores: Object.fromEntries(store.hunts.running().map(({ id, score }) => [id, score])),
      heldBack,
      turnedAway: fleet.turnedAway(now),
      beatMs: fleet.beatMs(now),
    });
    const sets = fleet.sets(now);
    if (dispatcher.reviewAuditors(sets)) this.arbitration?.share();
    this.arbitration?.feed(fleet.isAllHeld(now), (news) => {
      this.guarded(news);
      this.reviewSoon();
    });
    // A worker that defies its hold would empty the queue over and over. It can do little with no spare orders there.
    if (broker.connected) dispatcher.feed(sets, Object.keys(heldBack).length === 0);
  }

  /** After one failed write nothing more is tried: memory may be ahead of the store, and a restart mends that. */
  private guarded(work: () => void): boolean {
    if (!this.isSound || this.state === "closed") return false;
    try {
      work();
      return true;
    } catch (error) {
      this.soundness.abort(this.store.explain(error));
      return false;
    }
  }
}
