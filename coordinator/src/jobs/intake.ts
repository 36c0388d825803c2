/** Takes the workers' news: judges it, has the ledger write it, and then tells the world. */

import {
  type Claim,
  categoryOfSearch,
  claimsOf,
  type Envelope,
  type Heartbeat,
  type Job,
  messageOf,
  type Objection,
  type Progress,
  type Report,
  type Result,
  type Sender,
  STRATEGY_TABLE,
  type Work,
} from "@krechy/shared";
import type { Events } from "../events.ts";
import type { Fleet } from "../fleet/fleet.ts";
import type { Hunt } from "../store/hunts.ts";
import type { OpenJob } from "../store/jobs.ts";
import type { Store } from "../store/store.ts";
import type { Audits } from "./audits.ts";
import type { Dispatcher } from "./dispatcher.ts";
import { judgeProgress, judgeResult, judgeSender } from "./judge.ts";
import { isCurrent, type Ledger, scoresOf } from "./ledger.ts";

/** With more orders out than this, the progress of each is written less often than once a second, to keep this rate. */
const PROGRESS_WRITES_A_SECOND = 500;

/** Stands where a worker's name would, in a game's provenance and in a failure's reason. */
const ARBITER_NAME = "coordinator";

/** One message about an order whose job is open. */
interface News extends Envelope {
  readonly open: OpenJob;
  readonly seconds: number;
}

export class Intake {
  constructor(
    private readonly store: Store,
    private readonly ledger: Ledger,
    private readonly dispatcher: Dispatcher,
    private readonly fleet: Fleet,
    private readonly events: Events,
    private readonly audits: Audits,
  ) {}

  heartbeat(heartbeat: Heartbeat): void {
    const { sender, running } = heartbeat;
    this.fleet.hear(heartbeat, performance.now());
    const take = (progress: Progress): void => {
      if (!this.takeProgress(progress, sender)) this.dispatcher.recall(progress.orderId);
    };
    // A game gets a commit of its own before it is announced. Bare totals share one, as commits are what costs.
    running.filter(({ best }) => best).forEach(take);
    const totals = running.filter((progress) => !progress.best && !this.onlyNote(progress, sender));
    if (totals.length > 0) this.store.transaction(() => totals.forEach(take));
  }

  report(report: Report): void {
    const { orderId, sender, seconds } = report;
    if (report.kind === "failure" && report.refusal) {
      this.events.emit("refused", { reason: report.refusal, detail: report.reason, worker: sender.name });
    }
    const open = this.store.jobs.findByOrder(orderId);
    if (!open) {
      this.events.emit("job", { outcome: "duplicate", worker: sender.name });
      return;
    }
    const news = { open, orderId, sender, seconds };
    const wrongKernel = judgeSender(sender, open.job);
    if (wrongKernel) {
      this.events.emit("refused", { ...wrongKernel, worker: sender.name });
      this.lost(orderId);
    } else if (report.kind === "failure") {
      this.fail(news, "failed", report.reason);
    } else {
      const { exhaustive } = STRATEGY_TABLE[open.job.strategy];
      const known = exhaustive ? this.store.hunts.knownGames(open.huntId, open.job.start) : [];
      const objection = judgeResult(open.job, report.result, known);
      if (!objection) {
        this.takeResult(news, report.result);
        return;
      }
      if (!sender.guest && !this.audits.isOwn(sender))
        this.store.transaction(() => this.audits.repeats.suspect(sender.name));
      this.refuse(objection, news);
    }
  }

  /** The result of one of the coordinator's own threads. */
  takeTruth(open: OpenJob, truth: Result, seconds: number): void {
    const gameId = this.store.transaction(() => {
      this.withdraw(this.audits.settle(open, open.orderId, truth, open.bookedSeconds + seconds));
      return truth.best && this.ledger.recordClaim(open, truth.best, { name: ARBITER_NAME });
    });
    this.announce(open, gameId);
  }

  takeOwnFailure(open: OpenJob, error: unknown): void {
    this.store.transaction(() => this.ledger.failJob(open, `${ARBITER_NAME}: ${messageOf(error)}`));
  }

  lost(orderId: string): void {
    const open = this.store.jobs.findByOrder(orderId);
    if (!open || !this.putBack(open, orderId)) return;
    const wasWanted = this.store.hunts.standing(open.huntId).state === "running";
    this.events.emit("job", { outcome: wasWanted ? "lost" : "returned", strategy: open.job.strategy });
  }

  /** A refused message is the fault of its sender, and never of its job, which goes out again. */
  refuse(objection: Objection, envelope?: Envelope): void {
    this.events.emit("refused", { ...objection, worker: envelope?.sender.name });
    if (!envelope) return;
    const { orderId, sender } = envelope;
    this.fleet.penalties.refuse(sender.instance, objection.detail, performance.now());
    const open = this.store.jobs.findByOrder(orderId);
    if (!open || !this.putBack(open, orderId)) return;
    this.events.emit("job", { outcome: "failed", strategy: open.job.strategy, worker: sender.name });
  }

  /**
   * In a large fleet, unremarkable progress mostly goes only to the rates and credits. Nothing is lost to the store, as
   * each message holds all of its order's work so far. Returns whether it was such.
   */
  private onlyNote({ orderId, work, seconds }: Progress, sender: Sender): boolean {
    const pauseSeconds = this.dispatcher.orderCount / PROGRESS_WRITES_A_SECOND;
    const order = this.dispatcher.wanted(orderId);
    if (pauseSeconds <= 1 || !order?.job || performance.now() - order.writtenAt >= 1000 * pauseSeconds) return false;
    const isFaulty = judgeSender(sender, order.job) || judgeProgress(order.job, work, undefined);
    if (isFaulty || this.isHeld(sender) || this.fleet.isStuck(sender, orderId)) return false;
    order.hasStarted = true;
    this.credit(order.huntId, order.job, { orderId, sender, seconds }, work);
    return true;
  }

  /** Returns whether the order should go on. */
  private takeProgress({ orderId, work, seconds, best }: Progress, sender: Sender): boolean {
    const open = this.store.jobs.findByOrder(orderId);
    if (!open || judgeSender(sender, open.job)) return false;
    const news = { open, orderId, sender, seconds };
    const hunt = this.store.hunts.standing(open.huntId);
    const claim = best && best.score > hunt.score ? best : undefined;
    const objection = judgeProgress(open.job, work, claim);
    if (objection) {
      if (isCurrent(open, orderId)) this.refuse(objection, news);
      return false;
    }
    if (this.isHeld(sender)) {
      this.takeOnlyGame(news, claim);
      return false;
    }
    this.record(news, work, claim, () => this.ledger.recordWork(open, orderId, work, seconds));
    const order = this.dispatcher.wanted(orderId);
    if (order) Object.assign(order, { job: open.job, hasStarted: true, writtenAt: performance.now() });
    if (!this.fleet.isStuck(sender, orderId)) return isServed(hunt, open) && isCurrent(open, orderId);
    this.fail(news, "stuck", "the search made no progress");
    return false;
  }

  /** Any order's result will do, as they all come from the same job. */
  private takeResult(news: News, result: Result): void {
    const { open, orderId, sender, seconds } = news;
    const { strategy } = open.job;
    const { work, best } = result;
    const done = this.audits.accepts(open, orderId, result);
    if (this.isHeld(sender)) {
      this.takeOnlyGame(news, best);
      return;
    }
    this.record(news, work, best, () => {
      if (!done) this.ledger.recordWork(open, orderId, work, seconds);
      else if (this.audits.isOwn(sender)) this.withdraw(this.audits.settle(open, orderId, result, seconds));
      else this.audits.take(open, orderId, sender, result, seconds);
    });
    const further = claimsOf(result).filter((claim) => claim !== best);
    if (further.length > 0)
      this.store.transaction(() => further.map((claim) => this.ledger.recordClaim(open, claim, sender)));
    const isUnaskedFor = !done && work.moves === 0 && this.dispatcher.wanted(orderId);
    if (isUnaskedFor)
      this.fleet.penalties.fail(sender.instance, "it hands them back unbegun", false, performance.now());
    if (done) {
      this.fleet.penalties.succeed(sender.instance);
      this.dispatcher.release(open.orderId);
      if (open.state === "issued" && open.orderId !== orderId) this.dispatcher.recall(open.orderId);
      this.events.emit("scores", { category: categoryOfSearch(open.job), strategy, scores: scoresOf(result) });
    } else if (!this.putBack(open, orderId)) {
      return;
    }
    this.events.emit("job", { outcome: done ? "done" : "returned", strategy, worker: sender.name, seconds });
  }

  /** These orders have lost their jobs. */
  private withdraw(orderIds: readonly string[]): void {
    for (const orderId of orderIds) {
      this.dispatcher.recall(orderId);
      this.dispatcher.release(orderId);
    }
  }

  /** Of what a worker that is held back says, only a game can be trusted, since the referee has replayed it. */
  private takeOnlyGame({ open, orderId, sender }: News, claim: Claim | undefined): void {
    this.announce(open, claim && this.store.transaction(() => this.ledger.recordClaim(open, claim, sender)));
    if (!this.putBack(open, orderId)) return;
    this.events.emit("job", { outcome: "returned", strategy: open.job.strategy, worker: sender.name });
  }

  private record(news: News, work: Work, claim: Claim | undefined, write: () => void): void {
    const { open, sender } = news;
    const gameId = this.store.transaction(() => {
      write();
      return claim && this.ledger.recordClaim(open, claim, sender);
    });
    this.credit(open.huntId, open.job, news, work);
    this.announce(open, gameId);
  }

  private credit(
    huntId: number,
    { strategy }: Job,
    { orderId, sender, seconds }: Omit<News, "open">,
    work: Work,
  ): void {
    const fresh = this.fleet.credit(sender, orderId, work, seconds, performance.now());
    this.events.emit("work", { huntId, strategy, worker: sender.name, ...fresh });
  }

  private announce({ huntId }: OpenJob, gainedGameId: number | undefined): void {
    if (gainedGameId === undefined) return;
    this.store.secureHunt(huntId);
    this.events.emit("gain", { huntId, gameId: gainedGameId });
  }

  private fail({ open, orderId, sender }: News, outcome: "failed" | "stuck", reason: string): void {
    if (!isCurrent(open, orderId)) return;
    const now = performance.now();
    const isAlone = this.fleet.isAlone(sender, open.job, now);
    const blamesJob = !this.isHeld(sender) && this.fleet.penalties.fail(sender.instance, reason, isAlone, now);
    const setAside = blamesJob && this.store.transaction(() => this.ledger.failJob(open, `${sender.name}: ${reason}`));
    if (!blamesJob) this.store.jobs.putBack(open.id);
    this.dispatcher.release(orderId);
    const { strategy } = open.job;
    this.events.emit("job", { outcome: setAside ? "set-aside" : outcome, strategy, worker: sender.name, reason });
  }

  private putBack(open: OpenJob, orderId: string): boolean {
    if (!isCurrent(open, orderId)) return false;
    this.store.jobs.putBack(open.id);
    this.dispatcher.release(orderId);
    return true;
  }

  private isHeld({ instance }: Sender): boolean {
    return this.fleet.penalties.holdOn(instance, performance.now()) !== undefined;
  }
}

function isServed({ state }: Pick<Hunt, "state">, { repeats }: OpenJob): boolean {
  return state === "running" || (state === "finished" && repeats !== null);
}
