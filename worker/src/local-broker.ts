import { type Announcement, type BestScores, type Broker, type Inbox, type Order, setIdOf } from "@krechy/shared";
import type { Pool } from "./portable/pool.ts";

const HEARTBEAT_INTERVAL_MS = 200;

/** Hands orders straight to this process's pools, each of which is a worker with its own searches. */
export class LocalBroker implements Broker {
  readonly lookahead = 0;
  readonly connected = true;
  /** Each with the id of its set of searches. */
  private readonly pools: Map<Pool, string>;
  /** Each order's way to its report, with the pool that runs it. */
  private readonly running = new Map<Promise<void>, Pool>();
  /** By id, oldest first. */
  private readonly queue = new Map<string, { order: Order; set: string }>();
  private bestScores: BestScores = {};
  private inbox?: Inbox;
  private timer?: NodeJS.Timeout;
  private isClosed = false;

  constructor(...pools: readonly Pool[]) {
    this.pools = new Map(pools.map((pool) => [pool, setIdOf(pool.sender.searches)]));
  }

  get backlog(): Broker["backlog"] {
    return { orders: this.queue.size, reports: 0 };
  }

  open(inbox: Inbox, outstanding: readonly string[]): void {
    this.inbox = inbox;
    // The threads of an earlier run died with it.
    for (const orderId of outstanding) inbox.lost(orderId);
    this.timer = setInterval(() => this.beat(), HEARTBEAT_INTERVAL_MS);
    this.beat();
  }

  /** Returns false if it is too late. */
  add(pool: Pool): boolean {
    if (this.isClosed) return false;
    this.pools.set(pool, setIdOf(pool.sender.searches));
    this.beat();
    return true;
  }

  /** Its running jobs are stopped, and their reports delivered, first. */
  async remove(pool: Pool): Promise<void> {
    if (!this.pools.delete(pool)) return;
    this.inbox?.heartbeat(pool.heartbeat("draining", this.bestScores));
    pool.stopAll();
    await Promise.all([...this.running].flatMap(([delivery, owner]) => (owner === pool ? [delivery] : [])));
    this.inbox?.heartbeat(pool.heartbeat("left", this.bestScores));
    await pool.close();
  }

  submit(order: Order, set: string): void {
    this.queue.set(order.id, { order, set });
    this.startQueued();
  }

  recall(orderId: string): void {
    for (const pool of this.pools.keys()) pool.stop(orderId);
    if (this.queue.delete(orderId)) queueMicrotask(() => this.inbox?.lost(orderId));
  }

  /** For a guest. Returns whether the order was still waiting. */
  takeOut(orderId: string): boolean {
    return this.queue.delete(orderId);
  }

  announce({ bestScores }: Announcement): void {
    this.bestScores = bestScores;
  }

  async close(): Promise<void> {
    this.isClosed = true;
    clearInterval(this.timer);
    this.queue.clear();
    await Promise.all([...this.running.keys(), ...[...this.pools.keys()].map((pool) => this.remove(pool))]);
  }

  private beat(): void {
    for (const pool of this.pools.keys()) this.inbox?.heartbeat(pool.heartbeat("active", this.bestScores));
  }

  private startQueued(): void {
    for (const { order, set } of this.queue.values()) {
      const [pool] = [...this.pools].find(([each, own]) => own === set && each.busy < each.size) ?? [];
      if (!pool) continue;
      this.queue.delete(order.id);
      const delivery = pool.run(order).then((report) => {
        this.running.delete(delivery);
        this.startQueued();
        this.inbox?.report(report);
      });
      this.running.set(delivery, pool);
    }
  }
}
