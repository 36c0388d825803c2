/**
 * No referee can replay "there is nothing here". So an exhaustive job that ran outside the coordinator's process runs
 * again elsewhere, and counts only when both runs agree. Where they differ, the coordinator's own run decides: a third
 * worker could be the faulty one again.
 */

import { isDeepStrictEqual } from "node:util";
import {
  isSurvey,
  type Job,
  MAX_AVOIDED,
  type Order,
  PLANNING,
  type Result,
  restOf,
  type Sender,
  STRATEGY_TABLE,
} from "@krechy/shared";
import type { Events } from "../events.ts";
import type { Fleet } from "../fleet/fleet.ts";
import type { SearchSet } from "../fleet/search-sets.ts";
import { type Backing, OUTDATED, OWN } from "../store/audits.ts";
import type { OpenJob, Run } from "../store/jobs.ts";
import type { Store } from "../store/store.ts";
import { isCurrent, type Ledger } from "./ledger.ts";
import { Repeats, runOf } from "./repeats.ts";

/** Who may run an order. */
export type Route = Pick<Order, "avoid" | "trusted">;

/** The names of the workers at hand whose second run can confirm a job, and of those whose run cannot. */
export interface Auditors {
  readonly fit: readonly string[];
  readonly unfit: readonly string[];
}

export class Audits {
  readonly repeats: Repeats;
  /** The names of which the coordinator has itself confirmed a run. Workers that share a fault would confirm each other. */
  private readonly vetted = new Set<string>();

  constructor(
    private readonly store: Store,
    private readonly ledger: Ledger,
    private readonly fleet: Fleet,
    private readonly events: Events,
    /** Without a farm, every worker but a guest is the coordinator's own process. */
    private readonly isFarm: boolean,
  ) {
    this.repeats = new Repeats(store, events);
    if (isFarm) this.repeats.resumeAll();
    else store.jobs.releaseDisputed();
  }

  /** Of each set, by its id. */
  auditors(sets: readonly SearchSet[]): Map<string, Auditors> {
    const suspects = this.store.audits.suspects();
    const namesOf = ({ trustedNames }: SearchSet, areSuspect: boolean): string[] =>
      [...trustedNames].filter((name) => suspects.has(name) === areSuspect);
    return new Map(sets.map((set) => [set.id, { fit: namesOf(set, false), unfit: namesOf(set, true) }]));
  }

  /** Who should repeat a job. Undefined leaves it to the arbiter. */
  route({ runs }: OpenJob, { fit, unfit }: Auditors): Route | undefined {
    if (!this.isFarm) return { trusted: true };
    const [{ worker }] = runs as [Run];
    const avoid = [...new Set([worker, ...unfit])];
    const isForWorker = runs.length === 1 && worker !== OUTDATED && fit.some((name) => name !== worker);
    return isForWorker && avoid.length <= MAX_AVOIDED ? { avoid, trusted: true } : undefined;
  }

  isOwn({ guest }: Sender): boolean {
    return !this.isFarm && !guest;
  }

  /** Whether a result can take its job further. A second run must be the one that was ordered, to its end. */
  accepts(open: OpenJob, orderId: string, result: Result): boolean {
    const [first] = open.runs;
    const isWhole = restOf(open.job, result).length === 0;
    if (!result.done) return false;
    if (!first) return isWhole || result.work.moves > 0;
    const wasStopped = PLANNING[open.job.strategy].stopsAnywhere && !isWhole && result.work.moves < first.maxMoves;
    return isCurrent(open, orderId) && !wasStopped;
  }

  /** Finishes the job with a worker's result that `accepts` has passed, or keeps it open. Needs a transaction. */
  take(open: OpenJob, orderId: string, sender: Sender, result: Result, seconds: number): void {
    const [first] = open.runs;
    if (!first && !this.isChosen(open, sender, result)) {
      this.complete(open, orderId, result, seconds, { worker: sender.name, witness: null, isAudited: false });
      return;
    }
    const run = runOf(open.job, result, sender);
    if (first?.digest === run.digest && this.mayVouch(sender, first)) {
      const backing = { worker: sender.name, witness: first.guest ? null : first.worker, isAudited: true };
      this.complete(open, orderId, result, seconds, backing);
      return;
    }
    this.ledger.recordWork(open, orderId, result.work, seconds);
    this.store.jobs.setRuns(open.id, [...open.runs, run], first ? "disputed" : "waiting");
  }

  /** The coordinator's own result is the truth. Returns the orders that rested on a wrong one. Needs a transaction. */
  settle(open: OpenJob, orderId: string, truth: Result, seconds: number): string[] {
    const { id, huntId, job, runs, repeats } = open;
    const digest = runs.length > 0 && runOf(job, truth, { name: OWN }).digest;
    const wrong = runs.filter((run) => run.digest !== digest);
    const backing = { worker: OWN, witness: null, isAudited: runs.length > 0 };
    let moot: string[] = [];
    if (repeats !== null && wrong[0] === runs[0]) moot = this.correct(open, repeats, truth, seconds);
    else this.complete(open, orderId, truth, seconds, backing);
    for (const run of runs) if (run.digest === digest && !run.guest) this.vetted.add(run.worker);
    for (const { worker, guest } of wrong.filter((run) => run.worker !== OUTDATED)) {
      const reason = `an audit showed its result for job ${id} of hunt ${huntId} to be wrong`;
      this.fleet.penalties.convict({ name: worker, guest }, reason, performance.now());
      this.store.audits.countMismatch(huntId);
      // Nothing rests on a guest's word.
      if (!guest) this.repeats.suspect(worker);
      this.events.emit("mismatch", { huntId });
      this.events.emit("warning", { message: `Worker ${worker} is held back: ${reason}` });
    }
    return moot;
  }

  private complete(open: OpenJob, orderId: string, result: Result, seconds: number, backing: Backing): void {
    const { id, huntId, parent, job, repeats } = open;
    if (repeats !== null) {
      this.ledger.recordWork(open, orderId, result.work, seconds);
      this.ledger.dropJob(open);
      this.store.audits.keep({ ...this.store.audits.remove(repeats), ...backing });
      return;
    }
    if (this.isInTree(open)) {
      // Even the coordinator's own result falls with a wrong one that it followed from.
      const mayFall = this.isFarm || backing.worker !== OWN || this.store.audits.keepsAny(huntId);
      if (mayFall) this.store.audits.keep({ id, huntId, parent, job, result, ...backing });
      else this.store.audits.count(huntId, backing);
    }
    this.ledger.completeJob(open, orderId, result, seconds);
  }

  /**
   * Puts the truth in the place of a wrong result that has counted. What followed from that result stays if both leave
   * the same rest. Returns the orders that were out for what does not.
   */
  private correct(repeat: OpenJob, resultId: number, truth: Result, seconds: number): string[] {
    const { store, ledger } = this;
    const table = store.audits;
    const { huntId, job, orderId } = repeat;
    const backing = { worker: OWN, witness: null, isAudited: true };
    const wrong = table.get(resultId);
    this.repeats.reopen(huntId);
    if (leavesSame(job, wrong.result, truth)) {
      this.complete(repeat, orderId, truth, seconds, backing);
      table.keep({ ...table.remove(resultId), result: truth });
      ledger.replaceResult(huntId, job, wrong.result, truth);
      return [];
    }
    const line = table.lineOf(resultId);
    const followers = store.jobs.following(huntId, line).filter(({ id }) => id !== repeat.id);
    for (const follower of followers) ledger.dropJob(follower);
    for (const fallen of line.map((id) => table.remove(id))) ledger.takeBack(huntId, fallen.job, fallen.result);
    this.complete({ ...repeat, repeats: null }, orderId, truth, seconds, backing);
    return followers.filter(({ state }) => state === "issued").map((follower) => follower.orderId);
  }

  /** Whatever an order says about who may run it, any worker can take it from the queue. */
  private mayVouch({ name, instance, guest }: Sender, first: Run): boolean {
    const isOther =
      !guest && name !== first.worker && instance !== first.instance && !this.store.audits.isSuspect(name);
    return isOther && [name, first.worker].some((each) => this.vetted.has(each) && !this.store.audits.isSuspect(each));
  }

  /**
   * Drawn only when the result is in, so that no worker can know which of its jobs will be checked. A game that has
   * outgrown the kernel leaves a gap in a tree, and ends any hunt that cannot begin, so no one's word is taken for it.
   */
  private isChosen(open: OpenJob, { name, guest }: Sender, { outgrown, work }: Result): boolean {
    if (!this.isInTree(open)) return outgrown > 0 && work.moves === 0;
    const { audit } = this.store.hunts.get(open.huntId);
    return guest || outgrown > 0 || this.store.audits.isSuspect(name) || Math.random() < audit;
  }

  private isInTree({ huntId, job }: OpenJob): boolean {
    return STRATEGY_TABLE[this.store.hunts.specOf(huntId).strategy].exhaustive && !isSurvey(job);
  }
}

function leavesSame(job: Job, one: Result, other: Result): boolean {
  return isDeepStrictEqual(restOf(job, one), restOf(job, other)) && one.outgrown === other.outgrown;
}
