/** Lets guests share the queue of a hunt's own threads, with no Redis. */
import {
  type Announcement,
  type Broker,
  type Hatch,
  type Inbox,
  noticeOf,
  type Order,
  orderSchema,
  type QueuedOrder,
} from "@krechy/shared";
import { GONE_AFTER_MS } from "../fleet/fleet.ts";
import { OrderBook, termsOf } from "../redis/order-book.ts";

const CHECK_EVERY_MS = 1000;

/** As on a farm. A guest is handed its next order in the answer to its report, so that must be waiting already. */
const GUESTS_LOOKAHEAD = 0.25;

type OwnBroker = Broker & {
  /** Returns whether the order was still waiting. */
  takeOut(orderId: string): boolean;
};

export class HostBroker implements Broker {
  readonly connected = true;
  /** The orders that no guest has taken, whether they wait or run. */
  private readonly unlent = new Map<string, { order: Order; set: string; terms: QueuedOrder }>();
  private readonly lent = new OrderBook();
  private readonly recalled = new Set<string>();
  private announcement: Announcement = { bestScores: {}, heldBack: {}, turnedAway: {} };
  private guestHeardAt = -Infinity;
  private inbox?: Inbox;
  private timer?: NodeJS.Timeout;

  readonly hatch: Hatch = {
    handedAhead: new Map(),
    notice: () => noticeOf(this.announcement),
    claim: async (set, count, fits) => {
      const taken: Order[] = [];
      for (const [id, { order, set: own, terms }] of this.unlent) {
        if (own !== set || taken.length === count || !fits(terms) || !this.own.takeOut(id)) continue;
        this.forget(id);
        this.lent.add(id, performance.now(), set);
        taken.push(order);
      }
      return taken.map((order) => orderSchema.encode(order));
    },
    isOut: (orderId) => this.lent.has(orderId),
    isRecalled: (orderId) => this.recalled.has(orderId),
    keep: (orderId) => this.lent.hearRunning(orderId, performance.now()),
    takeBack: (orderId) => {
      if (this.lent.has(orderId)) this.lose(orderId);
    },
    heartbeat: (heartbeat) => {
      this.guestHeardAt = performance.now();
      for (const { orderId } of heartbeat.running) this.hatch.keep(orderId);
      this.inbox?.heartbeat(heartbeat);
    },
    report: (report) => {
      const isTaken = this.inbox?.report(report) ?? false;
      if (isTaken) this.forget(report.orderId);
      return isTaken;
    },
    refuse: (objection, envelope) => {
      this.inbox?.refuse(objection, envelope);
      if (envelope) this.forget(envelope.orderId);
    },
  };

  constructor(private readonly own: OwnBroker) {}

  get lookahead(): number {
    return performance.now() - this.guestHeardAt < GONE_AFTER_MS ? GUESTS_LOOKAHEAD : this.own.lookahead;
  }

  get backlog(): Broker["backlog"] {
    return this.own.backlog;
  }

  open(inbox: Inbox, outstanding: readonly string[]): void {
    this.inbox = inbox;
    this.own.open({ ...inbox, report: this.hatch.report, lost: (orderId) => this.lose(orderId) }, outstanding);
    this.timer = setInterval(() => {
      for (const orderId of this.lent.silentSince(performance.now() - GONE_AFTER_MS)) this.lose(orderId);
    }, CHECK_EVERY_MS);
  }

  submit(order: Order, set: string): void {
    this.unlent.set(order.id, { order, set, terms: termsOf(order, performance.now()) });
    this.own.submit(order, set);
  }

  recall(orderId: string): void {
    if (this.lent.has(orderId)) this.recalled.add(orderId);
    else this.own.recall(orderId);
  }

  announce(announcement: Announcement): void {
    this.announcement = announcement;
    this.own.announce(announcement);
  }

  /** The guests' orders are lost at the next start. */
  close(): Promise<void> {
    clearInterval(this.timer);
    return this.own.close();
  }

  private lose(orderId: string): void {
    this.forget(orderId);
    this.inbox?.lost(orderId);
  }

  private forget(orderId: string): void {
    this.unlent.delete(orderId);
    this.lent.remove(orderId);
    this.recalled.delete(orderId);
  }
}
