/** One queue of orders for each set of searches. It is made for its first order, and deleted a while after its last. */
import { ORDERS_PREFIX, QUEUE_OPTIONS } from "@krechy/shared";
import { Queue } from "bullmq";
import type { Redis } from "ioredis";
import type { OrderBook } from "./order-book.ts";
import { OrderPicker } from "./order-picker.ts";

const UNUSED_MS = 60_000;

export interface OrderQueue {
  readonly queue: Queue;
  readonly picker: OrderPicker;
  usedAt: number;
}

export class OrderQueues {
  private readonly bySet = new Map<string, OrderQueue>();
  /** An earlier run may have left queues behind. */
  private hasLitter = true;

  constructor(
    private readonly redis: Redis,
    private readonly book: OrderBook,
  ) {}

  find(set: string): OrderQueue | undefined {
    return this.bySet.get(set);
  }

  use(set: string, now: number): OrderQueue {
    let open = this.bySet.get(set);
    if (!open) {
      // The broker's poll meets the same trouble, and tells of it.
      const options = { ...QUEUE_OPTIONS, prefix: ORDERS_PREFIX, connection: this.redis };
      const queue = new Queue(set, options).on("error", () => {});
      open = { queue, picker: new OrderPicker(this.redis, queue, this.book), usedAt: now };
      this.bySet.set(set, open);
    }
    open.usedAt = now;
    return open;
  }

  /** Returns the queues that are in use, and deletes all others from Redis. */
  async tidy(now: number): Promise<OrderQueue[]> {
    for (const set of this.book.sets()) this.use(set, now);
    for (const [set, { queue, usedAt }] of this.bySet) {
      if (now - usedAt < UNUSED_MS) continue;
      this.bySet.delete(set);
      this.hasLitter = true;
      await queue.close();
    }
    if (this.hasLitter) await this.sweep(now);
    return [...this.bySet.values()];
  }

  /** Keys are `krechy:orders:SET:NAME`, and an order's name is its id. A queue with an order that is still out stays. */
  private async sweep(now: number): Promise<void> {
    const keys: string[] = (await this.redis.scanStream({ match: `${ORDERS_PREFIX}:*`, count: 1000 }).toArray()).flat();
    const setOf = (key: string): string => key.split(":")[2] as string;
    for (const key of keys) this.book.locate(key.split(":")[3] ?? "", () => setOf(key));
    for (const set of this.book.sets()) this.use(set, now);
    const litter = keys.filter((key) => !this.bySet.has(setOf(key)));
    if (litter.length > 0) await this.redis.del(litter);
    this.hasLitter = false;
  }
}
