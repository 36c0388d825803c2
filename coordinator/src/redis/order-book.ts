import { type Order, type QueuedOrder, STRATEGY_TABLE } from "@krechy/shared";

interface Entry {
  /** Unknown at first for an order of an earlier run. */
  set?: string;
  heardAt: number;
  hasStarted: boolean;
  /** Known until it starts. */
  terms?: QueuedOrder;
}

export function termsOf({ job, cutoff, avoid, trusted }: Order, queuedAt: number): QueuedOrder {
  const isAwaited = STRATEGY_TABLE[job.strategy].exhaustive || (cutoff.maxMoves ?? Infinity) < job.budget;
  return { avoid, trusted, isAwaited, queuedAt };
}

/** The orders that are somewhere in the farm, and when each was last heard of. */
export class OrderBook {
  private readonly orders = new Map<string, Entry>();

  get size(): number {
    return this.orders.size;
  }

  add(orderId: string, now: number, set?: string): void {
    this.orders.set(orderId, { set, heardAt: now, hasStarted: false });
  }

  /** The order has shown up with a set. */
  locate(orderId: string, setOf: () => string): void {
    const entry = this.orders.get(orderId);
    if (entry) entry.set ??= setOf();
  }

  setOf(orderId: string): string | undefined {
    return this.orders.get(orderId)?.set;
  }

  sets(): Set<string> {
    return new Set([...this.orders.values()].flatMap(({ set }) => set ?? []));
  }

  has(orderId: string): boolean {
    return this.orders.has(orderId);
  }

  describe(order: Order, now: number): void {
    const entry = this.orders.get(order.id);
    if (entry && !entry.hasStarted) entry.terms = termsOf(order, now);
  }

  termsOf(orderId: string): QueuedOrder | undefined {
    return this.orders.get(orderId)?.terms;
  }

  lacksTerms(orderId: string): boolean {
    const entry = this.orders.get(orderId);
    return entry !== undefined && !entry.hasStarted && !entry.terms;
  }

  /** Returns whether the order was in the book. */
  remove(orderId: string): boolean {
    return this.orders.delete(orderId);
  }

  /** A heartbeat has named the order. */
  hearRunning(orderId: string, now: number): void {
    const entry = this.orders.get(orderId);
    if (entry) this.orders.set(orderId, { set: entry.set, heardAt: now, hasStarted: true });
  }

  /** The order was seen in its queue. One that has started is there only because its worker let it stall. */
  hearQueued(orderId: string, now: number): void {
    const order = this.orders.get(orderId);
    if (order && !order.hasStarted) order.heardAt = now;
  }

  /** Silence proves nothing about a time when nobody could be heard. */
  forgiveSilence(now: number): void {
    for (const order of this.orders.values()) order.heardAt = now;
  }

  hasStarted(orderId: string): boolean {
    return this.orders.get(orderId)?.hasStarted ?? false;
  }

  silentSince(time: number): string[] {
    return [...this.orders].filter(([, { heardAt }]) => heardAt < time).map(([orderId]) => orderId);
  }
}
