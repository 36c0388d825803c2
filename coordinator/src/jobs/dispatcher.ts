/** Keeps every thread fed with orders, and knows which are out. */
import {
  type Broker,
  type Job,
  lengthFactor,
  type Order,
  PLANNING,
  type Planners,
  STRATEGY_TABLE,
  searchVersion,
  type Turn,
} from "@krechy/shared";
import type { Hunt } from "../hunts/hunt.ts";
import type { OpenJob, Run } from "../store/jobs.ts";
import type { Store } from "../store/store.ts";
import type { Audits } from "./audits.ts";
import { Shares } from "./shares.ts";

/** A job is too long for its turn when it is this many times longer. Speeds are only estimates. */
const TURN_SLACK = 4;

/** A large fleet is filled in steps, so that the coordinator answers in between. */
const MOST_ORDERS_A_FEED = 100;

/** More than the coordinator can take results for in a second. Further ones would only grow stale. */
const MOST_SPARE_ORDERS = 500;

export interface OrderOut {
  readonly huntId: number;
  /** Unknown for an order from before a restart, until its first news. */
  job?: Job;
  /** When it was issued, or its progress last written, by `performance.now`. */
  writtenAt: number;
  /** The moves that its job may play. */
  readonly allowance: number;
  isRecalled?: boolean;
}

/** A hunt that may take more orders. */
interface Taker {
  readonly hunt: Hunt;
  /** A move limit is shared out in advance, so that the threads together stop on it. */
  unreservedMoves: number;
}

export class Dispatcher {
  private readonly store: Store;
  private readonly broker: Broker;
  private readonly planners: Planners;
  private readonly audits: Audits;
  /** Unknown at first. */
  private auditors?: ReturnType<Audits["auditors"]>;
  private readonly shares = new Shares();
  /** By id, oldest first. */
  private readonly orders = new Map<string, OrderOut>();
  private readonly orderCounts = new Map<number, number>();

  constructor(store: Store, broker: Broker, planners: Planners, audits: Audits) {
    this.store = store;
    this.broker = broker;
    this.planners = planners;
    this.audits = audits;
    for (const { orderId, ...order } of store.jobs.issuedOrders()) this.track(orderId, order);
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
      const open = this.store.transaction(() => this.nextJob(hunt, { threads: 1, mostMoves: Infinity }));
      if (open) return open;
    }
    return undefined;
  }

  /** Issues orders towards one for every thread and some spare ones, as far as the hunts have any to give. */
  feed(threads: number, withSpares: boolean): void {
    const { lookahead, handedAhead = 0 } = this.broker;
    const spares = withSpares ? Math.min(MOST_SPARE_ORDERS, Math.ceil(threads * lookahead)) : 0;
    const wanted = threads + spares + handedAhead - this.orders.size;
    if (wanted <= 0) return;
    const running = this.servedHunts();
    this.shares.update(running, threads);
    const project = this.shares.projection();
    const projected = ({ hunt }: Taker): number => project(hunt, this.countOf(hunt.id));
    const takers = running.map((hunt) => ({ hunt, unreservedMoves: this.unreservedMoves(hunt) }));
    const issued: Order[] = [];
    this.store.transaction(() => {
      while (issued.length < Math.min(wanted, MOST_ORDERS_A_FEED) && takers.length > 0) {
        const taker = takers.reduce((least, other) => (projected(other) < projected(least) ? other : least));
        const order = this.issue(taker, threads, Math.ceil((wanted - issued.length) / takers.length));
        if (order) issued.push(order);
        else takers.splice(takers.indexOf(taker), 1);
      }
    });
    for (const order of issued) this.broker.submit(order);
  }

  /** A hunt has joined. Recalls the jobs that would keep it waiting, or give another hunt an unfair lead. */
  makeRoom(threads: number): void {
    const running = this.store.hunts.running();
    this.shares.update(running, threads);
    const share = Math.floor(threads / running.length);
    for (const hunt of running) {
      const { strategy } = hunt.spec;
      const isLengthened = lengthFactor(threads) > 1 && !STRATEGY_TABLE[strategy].exhaustive;
      const keepsAll = threads === 0 || !(isLengthened || PLANNING[strategy].longJobs);
      for (const [rank, [orderId, { allowance }]] of this.ordersOf(hunt.id).entries()) {
        if (this.isTooLong(hunt, allowance) || (rank >= share && !keepsAll)) this.recall(orderId);
      }
    }
  }

  /** With fewer than two left, an order for a second run may wait for one that is gone. Returns whether one has come. */
  reviewAuditors(now: number): boolean {
    const before = this.auditors?.fit;
    this.auditors = this.audits.auditors(now);
    const { fit } = this.auditors;
    const hasLostOne = fit.length < 2 && (before?.some((name) => !fit.includes(name)) ?? true);
    if (hasLostOne) for (const orderId of this.store.jobs.auditOrders()) this.recall(orderId);
    return fit.length > (before?.length ?? 0);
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
    this.orderCounts.set(order.huntId, this.countOf(order.huntId) - 1);
  }

  /** `ordersToCome` is about how many the hunt will get now, this one included. */
  private issue(taker: Taker, threads: number, ordersToCome: number): Order | undefined {
    const { hunt } = taker;
    const turn = { threads, mostMoves: this.shares.turnMoves(hunt) };
    const next = (): OpenJob | undefined => {
      if (hunt.state === "finished") return this.store.jobs.nextWaitingRepeat(hunt.id);
      return taker.unreservedMoves > 0 ? this.nextJob(hunt, turn) : undefined;
    };
    let open = next();
    for (; open && open.runs.length > 0; open = next()) {
      const order = this.issueAgain(open);
      if (order) return order;
    }
    if (!open) return undefined;
    const { job, work } = open;
    // A tree's job can be cut anywhere, as its branches hold the rest. Any other gets its budget from its planner.
    const turnMoves = STRATEGY_TABLE[job.strategy].exhaustive ? turn.mostMoves : Infinity;
    const allowance = Math.min(job.budget, turnMoves, work.moves + Math.ceil(taker.unreservedMoves / ordersToCome));
    taker.unreservedMoves -= Math.max(0, allowance - work.moves);
    const id = this.store.jobs.issue(open.id, allowance);
    this.track(id, { huntId: hunt.id, job, allowance });
    const cutoff = { target: hunt.limits.target, maxMoves: allowance };
    return { id, huntId: hunt.id, kernelVersion: searchVersion(job), job, cutoff };
  }

  /** An order that repeats a run for an audit, unless no worker may. */
  private issueAgain(open: OpenJob): Order | undefined {
    const { job, huntId, runs } = open;
    const route = this.audits.route(open, this.auditors ?? { fit: [], unfit: [] });
    if (!route) {
      this.store.jobs.setRuns(open.id, runs, "disputed");
      return undefined;
    }
    const [{ maxMoves }] = runs as [Run];
    const id = this.store.jobs.issue(open.id, maxMoves);
    this.track(id, { huntId, job, allowance: maxMoves });
    return { id, huntId, kernelVersion: searchVersion(job), job, cutoff: { maxMoves }, ...route };
  }

  /** An unfinished job goes before a new one, so that an interruption does not change the order of the work. */
  private nextJob(hunt: Hunt, turn: Turn): OpenJob | undefined {
    const { hunts, jobs } = this.store;
    const { id, spec } = hunt;
    // In a tree the deepest go first, which keeps their number bounded, and none may be dropped.
    const { exhaustive } = STRATEGY_TABLE[spec.strategy];
    const takeWaiting = (): OpenJob | undefined => jobs.nextWaiting(id, exhaustive ? "newest" : "oldest");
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
    this.orderCounts.set(order.huntId, this.countOf(order.huntId) + 1);
  }

  private ordersOf(huntId: number): [string, OrderOut][] {
    return [...this.orders].filter(([, order]) => order.huntId === huntId);
  }

  private countOf(huntId: number): number {
    return this.orderCounts.get(huntId) ?? 0;
  }
}
