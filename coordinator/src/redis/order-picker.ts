/** Takes orders out of the queue for guests, who cannot reach Redis. */
import { decodeMessage, type EncodedOrder, orderSchema, type QueuedOrder } from "@krechy/shared";
import type { Queue } from "bullmq";
import type { Redis } from "ioredis";
import type { OrderBook } from "./order-book.ts";

/** Workers take from the same end of the queue, and may get there first. */
const TRIES = 3;

/** The head of the queue is looked at first, and the rest only if that holds too little for this guest. */
const HEAD_ORDERS = 32;

export class OrderPicker {
  /** Orders that are being taken for some guest. */
  private readonly picked = new Set<string>();

  constructor(
    private readonly redis: Redis,
    private readonly orders: Queue,
    private readonly book: OrderBook,
  ) {}

  /** The oldest orders that fit. Those that do not fit keep their places, which a BullMQ worker could not arrange. */
  async pick(count: number, fits: (order: QueuedOrder) => boolean): Promise<EncodedOrder[]> {
    const taken: EncodedOrder[] = [];
    let depth = count + this.picked.size + HEAD_ORDERS;
    for (let tries = 0; tries < TRIES && taken.length < count; tries++) {
      const queued = await this.orders.getRanges(["waiting"], 0, depth - 1, true);
      const wanted = count - taken.length;
      const chosen = queued.filter((id) => this.isCandidate(id, fits)).slice(0, wanted);
      for (const order of await Promise.all(chosen.map((id) => this.take(id)))) if (order) taken.push(order);
      if (chosen.length === wanted) continue;
      if (queued.length < depth) break;
      depth = this.book.size + HEAD_ORDERS;
    }
    return taken;
  }

  /** The terms of orders that an earlier run of the coordinator has queued are known only to Redis. */
  async learn(queued: readonly string[]): Promise<void> {
    const learnOne = async (id: string): Promise<void> => {
      const job = await this.orders.getJob(id);
      const decoded = decodeMessage(orderSchema, JSON.stringify(job?.data ?? null));
      if (!decoded.objection && decoded.message.id === id) this.book.describe(decoded.message, performance.now());
    };
    await Promise.all(queued.filter((id) => this.book.lacksTerms(id)).map(learnOne));
  }

  private isCandidate(id: string, fits: (order: QueuedOrder) => boolean): boolean {
    const terms = this.book.termsOf(id);
    return terms !== undefined && !this.picked.has(id) && fits(terms);
  }

  /** Whoever takes an id off the waiting list has the order. From then on only the book knows of it, and needs no lock. */
  private async take(id: string): Promise<EncodedOrder | undefined> {
    this.picked.add(id);
    try {
      const [removed, job] = await Promise.all([
        this.redis.lrem(this.orders.keys.wait as string, -1, id),
        this.orders.getJob(id),
      ]);
      if (removed === 0 || !job) return undefined;
      this.book.hearRunning(id, performance.now());
      await this.orders.remove(id);
      return this.book.has(id) ? { ...job.data, id } : undefined;
    } finally {
      this.picked.delete(id);
    }
  }
}
