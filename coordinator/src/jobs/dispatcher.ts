/** Keeps every thread fed with orders that it can run, and knows which are out. */
import {
  type Broker,
  canCarry,
  type Job,
  lengthFactor,
  type Order,
  PLANNING,
  type Planners,
  STRATEGY_TABLE,
  searchId,
  type Turn,
} from "@krechy/shared";
import type { SearchSet } from "../fleet/search-sets.ts";
import type { Hunt } from "../store/hunts.ts";
import type { Choice, OpenJob, Run } from "../store/jobs.ts";
import type { Store } from "../store/store.ts";
import type { Auditors, Audits } from "./audits.ts";
import { Shares } from "./shares.ts";

/** A job is too long for its turn when it is this many times longer. Speeds are only estimates. */
const TURN_SLACK = 4;

/** A large fleet is filled in steps, so that the coordinator answers in between. */
const MOST_ORDERS_A_FEED = 100;

/** More than the coordinator can take results for in a second. Further ones would only grow stale. */
const MOST_SPARE_ORDERS = 500;

/** An order that has waited this long goes to another set, if that is idle or its own is gone. Longer than any heartbeat. */
const LONGEST_WAIT_MS = 5000;
const RECLAIM_EVERY_MS = 1000;

/** An order from before a restart counts against every set, until the broker has found it. */
const UNKNOWN_SET = "";

const NO_AUDITORS: Auditors = { fit: [], unfit: [] };

export interface OrderOut {
  readonly huntId: number;
  /** The set of searches in whose queue it was put. */
  set: string;
  /** Unknown for an order from before a restart, until its first news. */
  job?: Job;
  /** When it was issued, or its progress last written, by `performance.now`. */
  writtenAt: number;
  /** The moves that its job may play. */
  readonly allowance: number;
  hasStarted?: boolean;
  isRecalled?: boolean;
}

/** A hunt that may take more orders from one set. */
interface Taker {
  readonly hunt: Hunt;
  readonly set: SearchSet;
  /** See `Choice`. Given where another set can do the audits that this one cannot. */
  readonly auditors?: readonly string[];
  /** A move limit is shared out in advance, so that the threads together stop on it. */
  unreservedMoves: number;
}

export class Dispatcher {
  /** By set. Unknown at first. */
  private auditors?: ReadonlyMap<string, Auditors>;
  private readonly shares = new Shares();
  /** By id, oldest first. */
  private readonly orders = new Map<string, OrderOut>();
  /** By the id of a hunt, and by that of a set. */
  private readonly orderCounts = new Map<number | string, number>();
  /** The set for which orders were last called back. It is fed first, or they would go where they came from. */
  private favoured?: string;
  private reclaimedAt = -Infinity;

  constructor(
    private readonly store: Store,
    private readonly broker: Broker,
    private readonly planners: Planners,
    private readonly audits: Audits,
  ) {
    for (const { orderId, ...order } of store.jobs.issuedOrders()) this.track(orderId, { ...order, set: UNKNOWN_SET });
  }

  get orderIds(): string[] {
    return [...this.orders.keys()];
  }

  get orderCount(): number {
    return this.orders.size;
  }

  /** Those that run, and the finished ones whose results are being confirmed. */
  servedHunts(): Hunt[] {
    return [...this.store.hunts.running(), ...this.audits.repeats.confirming];
  }

  /** The next job of any tree, for the coordinator's own threads. Orders that no worker will take are called back. */
  takeTreeJob(): OpenJob | undefined {
    for (const hunt of this.store.hunts.running().filter(({ spec }) => STRATEGY_TABLE[spec.strategy].exhaustive)) {
      for (const [orderId, { isRecalled }] of this.ordersOf(hunt.id)) if (!isRecalled) this.recall(orderId);
      const open = this.store.transaction(() =>
        this.nextJob(hunt, { threads: 1, mostMoves: Infinity, has: () => true }),
      );
      if (open) return open;
    }
    return undefined;
  }

  /** Issues orders towards one for every thread and some spare ones, as far as the hunts have any to give. */
  feed(sets: readonly SearchSet[], withSpares: boolean): void {
    const { lookahead, hatch } = this.broker;
    const isFavoured = ({ id }: SearchSet): number => Number(id === this.favoured);
    for (const set of sets.toSorted((a, b) => isFavoured(b) - isFavoured(a))) {
      const spares = withSpares ? Math.min(MOST_SPARE_ORDERS, Math.ceil(set.threads * lookahead)) : 0;
      const out = this.countOf(set.id) + this.countOf(UNKNOWN_SET);
      const wanted = set.threads + spares + (hatch?.handedAhead.get(set.id) ?? 0) - out;
      if (wanted > 0) this.feedSet(set, wanted, sets);
    }
    this.reclaim(sets, performance.now());
  }

  /** A hunt has joined. Recalls the jobs that would keep it waiting, or give another hunt an unfair lead. */
  makeRoom(sets: readonly SearchSet[]): void {
    const threads = threadsOf(sets);
    const running = this.store.hunts.running().filter((hunt) => threads === 0 || this.carriers(hunt, sets).length > 0);
    this.shares.update(running, threads);
    const share = Math.floor(threads / running.length);
    for (const hunt of running) {
      const { strategy } = hunt.spec;
      const isLengthened = lengthFactor(loadOf(sets)) > 1 && !STRATEGY_TABLE[strategy].exhaustive;
      const keepsAll = threads === 0 || !(isLengthened || PLANNING[strategy].longJobs);
      for (const [rank, [orderId, { allowance }]] of this.ordersOf(hunt.id).entries()) {
        if (this.isTooLong(hunt, allowance) || (rank >= share && !keepsAll)) this.recall(orderId);
      }
    }
  }

  /** With fewer than two left in a set, a second run may wait for one that is gone. Returns whether one has come. */
  reviewAuditors(sets: readonly SearchSet[]): boolean {
    const before = this.auditors;
    const after = this.audits.auditors(sets);
    this.auditors = after;
    const fitOf = (auditors: typeof before, set: string): readonly string[] => auditors?.get(set)?.fit ?? [];
    const hasLostOne = (set: string): boolean =>
      fitOf(after, set).length < 2 && fitOf(before, set).some((name) => !fitOf(after, set).includes(name));
    const mayWait = before ? [...before.keys()].some(hasLostOne) : sets.every(({ id }) => fitOf(after, id).length < 2);
    if (mayWait) for (const orderId of this.store.jobs.auditOrders()) this.recall(orderId);
    return sets.some(({ id }) => fitOf(after, id).length > fitOf(before, id).length);
  }

  recallHunt(huntId: number): void {
    for (const [orderId] of this.ordersOf(huntId)) this.recall(orderId);
  }

  recall(orderId: string): void {
    const order = this.orders.get(orderId);
    if (order) order.isRecalled = true;
    this.broker.recall(orderId);
  }

  /** The order, if it is out and nobody has asked for it back. */
  wanted(orderId: string): OrderOut | undefined {
    const order = this.orders.get(orderId);
    return order?.isRecalled ? undefined : order;
  }

  /** The order is over, in whatever way. */
  release(orderId: string): void {
    const order = this.orders.get(orderId);
    if (!order) return;
    this.orders.delete(orderId);
    this.count(order, -1);
  }

  private feedSet(set: SearchSet, wanted: number, sets: readonly SearchSet[]): void {
    const threads = threadsOf(sets);
    // A hunt that nobody can run would fall ever further behind, and have the others' turns cut short for nothing.
    const served = this.servedHunts().filter((hunt) => this.carriers(hunt, sets).length > 0);
    this.shares.update(served, threads);
    const project = this.shares.projection();
    const projected = ({ hunt }: Taker): number => project(hunt, this.countOf(hunt.id));
    const takers = served.flatMap((hunt): Taker[] => {
      const carriers = this.carriers(hunt, sets);
      if (!carriers.includes(set)) return [];
      const othersAudit = carriers.some((other) => other !== set && this.auditorsOf(other).fit.length > 0);
      const auditors = othersAudit ? this.auditorsOf(set).fit : undefined;
      return [{ hunt, set, auditors, unreservedMoves: this.unreservedMoves(hunt) }];
    });
    const issued: Order[] = [];
    this.store.transaction(() => {
      while (issued.length < Math.min(wanted, MOST_ORDERS_A_FEED) && takers.length > 0) {
        const taker = takers.reduce((least, other) => (projected(other) < projected(least) ? other : least));
        const order = this.issue(taker, loadOf(sets), Math.ceil((wanted - issued.length) / takers.length));
        if (order) issued.push(order);
        else takers.splice(takers.indexOf(taker), 1);
      }
    });
    for (const order of issued) this.broker.submit(order, set.id);
  }

  /** No worker takes from another set's queue, so an order that waits there could hold up its hunt for ever. */
  private reclaim(sets: readonly SearchSet[], now: number): void {
    if (now - this.reclaimedAt < RECLAIM_EVERY_MS) return;
    this.reclaimedAt = now;
    const idle = sets.filter(({ id, threads }) => this.countOf(id) < threads);
    for (const [orderId, order] of this.orders) {
      if (order.set === UNKNOWN_SET) {
        this.count(order, -1);
        order.set = this.broker.setOf?.(orderId) ?? UNKNOWN_SET;
        this.count(order, 1);
      }
      if (order.hasStarted || order.isRecalled || now - order.writtenAt < LONGEST_WAIT_MS) continue;
      const isOrphan = !sets.some(({ id }) => id === order.set);
      const job = order.job ?? this.store.jobs.findByOrder(orderId)?.job;
      const other = (isOrphan ? sets : idle).find((set) => set.id !== order.set && job && set.has(job));
      if (!other) continue;
      this.favoured = other.id;
      this.recall(orderId);
    }
  }

  private carriers(hunt: Hunt, sets: readonly SearchSet[]): SearchSet[] {
    return sets.filter((set) => canCarry(this.planners[hunt.spec.strategy], hunt, set));
  }

  private auditorsOf({ id }: SearchSet): Auditors {
    return this.auditors?.get(id) ?? NO_AUDITORS;
  }

  /** `ordersToCome` is about how many the hunt will get now, this one included. */
  private issue(taker: Taker, threads: number, ordersToCome: number): Order | undefined {
    const { hunt, set, auditors } = taker;
    const turn = { threads, mostMoves: this.shares.turnMoves(hunt), has: set.has };
    const next = (): OpenJob | undefined => {
      if (hunt.state !== "finished") return taker.unreservedMoves > 0 ? this.nextJob(hunt, turn, auditors) : undefined;
      return this.store.jobs.nextWaiting(hunt.id, { first: "oldest", onlyRepeats: true, auditors, fits: set.has });
    };
    let open = next();
    for (; open && open.runs.length > 0; open = next()) {
      const order = this.issueAgain(open, set);
      if (order) return order;
    }
    if (!open) return undefined;
    const { job, work } = open;
    // A tree's job can be cut anywhere, as its branches hold the rest. Any other gets its budget from its planner.
    const turnMoves = STRATEGY_TABLE[job.strategy].exhaustive ? turn.mostMoves : Infinity;
    const allowance = Math.min(job.budget, turnMoves, work.moves + Math.ceil(taker.unreservedMoves / ordersToCome));
    taker.unreservedMoves -= Math.max(0, allowance - work.moves);
    return { ...this.orderFor(open, set, allowance), cutoff: { target: hunt.limits.target, maxMoves: allowance } };
  }

  /** An order that repeats a run for an audit, unless no worker may. */
  private issueAgain(open: OpenJob, set: SearchSet): Order | undefined {
    const { runs } = open;
    const route = this.audits.route(open, this.auditorsOf(set));
    if (!route) {
      this.store.jobs.setRuns(open.id, runs, "disputed");
      return undefined;
    }
    const [{ maxMoves }] = runs as [Run];
    return { ...this.orderFor(open, set, maxMoves), cutoff: { maxMoves }, ...route };
  }

  private orderFor({ id: jobId, huntId, job }: OpenJob, set: SearchSet, allowance: number): Omit<Order, "cutoff"> {
    const id = this.store.jobs.issue(jobId, allowance);
    this.track(id, { huntId, set: set.id, job, allowance });
    return { id, huntId, search: searchId(job), job };
  }

  /** An unfinished job goes before a new one, so that an interruption does not change the order of the work. */
  private nextJob(hunt: Hunt, turn: Turn, auditors?: Choice["auditors"]): OpenJob | undefined {
    const { hunts, jobs } = this.store;
    const { id, spec } = hunt;
    // In a tree the deepest go first, which keeps their number bounded, and none may be dropped.
    const { exhaustive } = STRATEGY_TABLE[spec.strategy];
    const choice: Choice = { first: exhaustive ? "newest" : "oldest", onlyRepeats: false, auditors, fits: turn.has };
    const takeWaiting = (): OpenJob | undefined => jobs.nextWaiting(id, choice);
    for (let waiting = takeWaiting(); waiting; waiting = takeWaiting()) {
      if (exhaustive || !this.isTooLong(hunt, waiting.job.budget)) return waiting;
      jobs.remove(waiting.id);
    }
    const job = this.planners[spec.strategy].nextJob(hunts.get(id), turn);
    if (!job) return undefined;
    jobs.add(id, job);
    hunts.countPlannedJob(id);
    return takeWaiting();
  }

  private isTooLong(hunt: Hunt, moves: number): boolean {
    return this.shares.isYoung(hunt) && moves > TURN_SLACK * this.shares.turnMoves(hunt);
  }

  private unreservedMoves({ id, limits: { maxMoves }, work }: Hunt): number {
    return maxMoves === undefined ? Infinity : maxMoves - work.moves - this.store.jobs.reservedMoves(id);
  }

  private track(orderId: string, order: Omit<OrderOut, "writtenAt">): void {
    this.orders.set(orderId, { ...order, writtenAt: performance.now() });
    this.count(order, 1);
  }

  private count({ huntId, set }: Pick<OrderOut, "huntId" | "set">, change: number): void {
    for (const key of [huntId, set]) {
      this.orderCounts.set(key, this.countOf(key) + change);
      if (this.countOf(key) === 0) this.orderCounts.delete(key);
    }
  }

  private ordersOf(huntId: number): [string, OrderOut][] {
    return [...this.orders].filter(([, order]) => order.huntId === huntId);
  }

  private countOf(huntOrSet: number | string): number {
    return this.orderCounts.get(huntOrSet) ?? 0;
  }
}

function loadOf(sets: readonly SearchSet[]): number {
  return Math.ceil(sets.reduce((sum, { load }) => sum + load, 0));
}

function threadsOf(sets: readonly SearchSet[]): number {
  return sets.reduce((sum, { threads }) => sum + threads, 0);
}
