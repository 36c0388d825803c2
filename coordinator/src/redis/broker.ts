import { setTimeout as sleep } from "node:timers/promises";
import {
  type Announcement,
  type Broker,
  CONSUMER_OPTIONS,
  decodeMessage,
  envelopeSchema,
  type Hatch,
  HEARTBEATS_KEY,
  type Heartbeat,
  heartbeatSchema,
  type Inbox,
  LEASE_KEY,
  LeaseHeldError,
  type LinkMonitor,
  NOTICE_KEY,
  noticeOf,
  type Order,
  orderSchema,
  plainText,
  QUEUE_OPTIONS,
  RECALLED_KEY,
  REPORTS_QUEUE,
  type Report,
  reportSchema,
  setIdOf,
  type Trouble,
} from "@krechy/shared";
import { Queue, Worker } from "bullmq";
import type { Redis } from "ioredis";
import { GONE_AFTER_MS } from "../fleet/fleet.ts";
import { OrderBook } from "./order-book.ts";
import { OrderQueues } from "./order-queues.ts";

const POLL_MS = 250;
const LEASE_MS = 10_000;
const CLOSE_TIMEOUT_MS = 2000;

/** A poll that takes longer than this means that the link, or this process, stood still. */
const SLOW_POLL_MS = 3000;

/** The notice and the recalled set are renewed while they matter, and fade when the coordinator is gone. */
const FADE_SECONDS = 60;

const REPORTS_AT_ONCE = 32;

const SILENCE: Trouble = { cause: "redis-down", detail: "Redis does not answer; hunts go on when it is back" };

export interface RedisBrokerOptions {
  /** Names this coordinator in its lease. One that restarts under the same name need not wait for the lease to end. */
  readonly holder: string;
  readonly monitor: LinkMonitor;
  /** How long an order may go unheard of before it is given out again. */
  readonly lostAfterMs?: number;
}

interface Queues {
  readonly reports: Queue;
  readonly consumer: Worker;
}

/**
 * The farm's broker. Nothing in Redis has to last: whatever became of an order, silence about it ends in `lost`,
 * and the coordinator issues it again from the store.
 */
export class RedisBroker implements Broker {
  readonly lookahead = 0.25;
  backlog = { orders: 0, reports: 0 };
  private readonly book = new OrderBook();
  private readonly orders: OrderQueues;
  private readonly closing = new AbortController();
  private announcement: Announcement = { bestScores: {}, heldBack: {}, turnedAway: {} };
  private recalled = new Map<string, number>();
  /** By set. */
  private readonly outboxes = new Map<string, Order[]>();
  private polledAt = -Infinity;
  private inbox?: Inbox;
  private queues?: Queues;

  readonly hatch: Hatch = {
    handedAhead: new Map(),
    notice: () => noticeOf(this.announcement),
    claim: async (set, count, fits) => {
      const picker = this.orders.find(set)?.picker;
      if (!this.connected || !picker) return [];
      const picking = picker.pick(count, fits).catch(this.complain);
      // What is picked too late goes silent, and is issued again.
      return (await Promise.race([picking, sleep(SLOW_POLL_MS, undefined, { ref: false })])) ?? [];
    },
    isOut: (orderId) => this.book.has(orderId),
    isRecalled: (orderId) => this.recalled.has(orderId),
    keep: (orderId) => this.book.hearRunning(orderId, performance.now()),
    takeBack: (orderId) => this.declareLost(orderId),
    heartbeat: (heartbeat) => this.passHeartbeat(heartbeat),
    report: (report) => this.passReport(report),
    refuse: (objection, envelope) => {
      this.inbox?.refuse(objection, envelope);
      if (envelope) this.book.remove(envelope.orderId);
    },
  };

  constructor(
    private readonly redis: Redis,
    private readonly options: RedisBrokerOptions,
  ) {
    this.orders = new OrderQueues(redis, this.book);
  }

  get connected(): boolean {
    return this.redis.status === "ready" && performance.now() - this.polledAt < SLOW_POLL_MS;
  }

  get trouble(): Trouble | undefined {
    return this.connected ? undefined : (this.options.monitor.trouble ?? SILENCE);
  }

  open(inbox: Inbox, outstanding: readonly string[]): void {
    this.inbox = inbox;
    for (const orderId of outstanding) this.book.add(orderId, performance.now());
    void this.keepPolling(inbox);
  }

  submit(order: Order, set: string): void {
    const now = performance.now();
    this.book.add(order.id, now, set);
    this.book.describe(order, now);
    const outbox = this.outboxes.get(set) ?? [];
    this.outboxes.set(set, outbox);
    if (outbox.push(order) > 1) return;
    queueMicrotask(() => {
      this.outboxes.delete(set);
      const jobs = outbox.map((each) => ({ name: "order", data: orderSchema.encode(each), opts: { jobId: each.id } }));
      this.orders.use(set, now).queue.addBulk(jobs).catch(this.complain);
    });
  }

  setOf(orderId: string): string | undefined {
    return this.book.setOf(orderId);
  }

  recall(orderId: string): void {
    if (this.recalled.has(orderId)) return;
    this.recalled.set(orderId, performance.now());
    this.withdraw(orderId).catch(this.complain);
  }

  announce(announcement: Announcement): void {
    this.announcement = announcement;
  }

  /** Orders stay out: the workers go on, and their reports wait in Redis for the next start. */
  async close(): Promise<void> {
    const wasConnected = this.connected;
    this.closing.abort();
    const leave = async (): Promise<void> => {
      await this.queues?.consumer.close(!wasConnected);
      if (wasConnected) await this.redis.del(LEASE_KEY);
    };
    await Promise.race([leave().catch(this.complain), sleep(CLOSE_TIMEOUT_MS, undefined, { ref: false })]);
    this.redis.disconnect();
  }

  private async keepPolling(inbox: Inbox): Promise<void> {
    while (!this.closing.signal.aborted) {
      try {
        await this.poll(inbox);
        this.options.monitor.works();
      } catch (error) {
        this.polledAt = -Infinity;
        this.complain(error);
        // The reports may be another coordinator's. And if Redis refuses writes, BullMQ would ask it without a break.
        await this.queues?.consumer.pause(true);
      }
      await sleep(POLL_MS);
    }
  }

  private async poll(inbox: Inbox): Promise<void> {
    await this.renewLease();
    if (this.closing.signal.aborted) return;
    this.queues ??= this.openQueues(inbox);
    const { reports, consumer } = this.queues;
    const orders = await this.orders.tidy(performance.now());
    if (consumer.isPaused()) await consumer.resume();
    const [heartbeats, waiting, unreadReports] = await Promise.all([
      this.takeHeartbeats(),
      Promise.all(orders.map(({ queue }) => queue.getRanges(["waiting"], 0, -1))),
      reports.getJobCountByTypes("waiting", "active"),
      this.publish([...orders.map(({ queue }) => queue), reports]),
    ]);
    const now = performance.now();
    if (!this.connected) this.book.forgiveSilence(now);
    this.polledAt = now;
    const queued = waiting.flat();
    this.backlog = { orders: queued.length, reports: unreadReports };

    for (const orderId of queued) this.book.hearQueued(orderId, now);
    for (const json of heartbeats) this.deliverHeartbeat(inbox, json);
    // An unread report may be about any silent order.
    if (unreadReports === 0) this.findLost(now);
    await Promise.all(orders.map(({ picker }, index) => picker.learn(waiting[index] ?? [])));
  }

  /** Two coordinators on one Redis would take each other's reports. */
  private async renewLease(): Promise<void> {
    const { holder } = this.options;
    const [, current] = await Promise.all([
      this.redis.set(LEASE_KEY, holder, "PX", LEASE_MS, "NX"),
      this.redis.get(LEASE_KEY),
    ]);
    if (current === holder) {
      await this.redis.pexpire(LEASE_KEY, LEASE_MS);
      return;
    }
    throw new LeaseHeldError(
      `it serves another coordinator (${plainText(current ?? "", 200)}); stop that one, or put another database number in the URL`,
    );
  }

  private openQueues(inbox: Inbox): Queues {
    const connection = this.redis;
    const queues = {
      reports: new Queue(REPORTS_QUEUE, { ...QUEUE_OPTIONS, connection }),
      // A report stalls whenever the coordinator dies while reading it, and must still be read.
      consumer: new Worker(REPORTS_QUEUE, ({ data }) => this.deliverReport(inbox, data), {
        ...CONSUMER_OPTIONS,
        connection,
        concurrency: REPORTS_AT_ONCE,
        maxStalledCount: 100,
      }),
    };
    // The poll meets the same trouble, and tells of it.
    for (const each of Object.values(queues)) (each as NodeJS.EventEmitter).on("error", () => {});
    return queues;
  }

  private async takeHeartbeats(): Promise<string[]> {
    const [error, heartbeats] = (await this.redis.multi().hvals(HEARTBEATS_KEY).del(HEARTBEATS_KEY).exec())?.[0] ?? [];
    if (error) throw error;
    return (heartbeats ?? []) as string[];
  }

  /** All of this is written whole each time, so it mends itself after Redis has lost it. */
  private async publish(queues: readonly Queue[]): Promise<void> {
    // An order that outlives its entry shows in a heartbeat, and is recalled again.
    const since = performance.now() - GONE_AFTER_MS;
    this.recalled = new Map([...this.recalled].filter(([, recalledAt]) => recalledAt > since));
    const writes = this.redis
      .multi()
      .set(NOTICE_KEY, JSON.stringify(noticeOf(this.announcement)), "EX", FADE_SECONDS)
      .del(RECALLED_KEY);
    if (this.recalled.size > 0) writes.sadd(RECALLED_KEY, [...this.recalled.keys()]).expire(RECALLED_KEY, FADE_SECONDS);
    // BullMQ writes a queue's options only once, and without them keeps 10,000 events.
    for (const { keys, metaValues } of queues) writes.hset(keys.meta as string, metaValues);
    await writes.exec();
  }

  private deliverHeartbeat(inbox: Inbox, json: string): void {
    const decoded = decodeMessage(heartbeatSchema, json);
    if (decoded.objection) {
      inbox.refuse({ ...decoded.objection, detail: `a heartbeat: ${decoded.objection.detail}` });
      return;
    }
    this.passHeartbeat(fromRedis(decoded.message));
  }

  private passHeartbeat(heartbeat: Heartbeat): void {
    const now = performance.now();
    for (const { orderId } of heartbeat.running) {
      this.book.hearRunning(orderId, now);
      this.book.locate(orderId, () => setIdOf(heartbeat.sender.searches));
    }
    this.inbox?.heartbeat(heartbeat);
  }

  private passReport(report: Report): boolean {
    const isTaken = this.inbox?.report(report) ?? false;
    if (isTaken) this.book.remove(report.orderId);
    return isTaken;
  }

  /** BullMQ removes the report when this returns, which is after it is in the store. */
  private async deliverReport(inbox: Inbox, data: unknown): Promise<void> {
    const decoded = decodeMessage(reportSchema, JSON.stringify(data));
    if (decoded.objection) {
      const envelope = envelopeSchema.safeParse(data).data;
      inbox.refuse({ ...decoded.objection, detail: `a report: ${decoded.objection.detail}` }, envelope);
    } else if (!this.passReport(fromRedis(decoded.message))) {
      // The coordinator is on its way out. Left unanswered, the report stalls and goes to the next one.
      await new Promise(() => {});
    }
  }

  /** A queued order can be taken out. One that has started is stopped by its worker, which reads the recalled set. */
  private async withdraw(orderId: string): Promise<void> {
    const set = this.book.setOf(orderId) ?? "";
    // The order may still be in the outbox.
    await Promise.resolve();
    const removed = (await this.orders.find(set)?.queue.remove(orderId)) === 1;
    if (removed && !this.book.hasStarted(orderId)) this.declareLost(orderId);
  }

  /** Silence counts from the last time that an order was seen in the queue or named in a heartbeat. */
  private findLost(now: number): void {
    for (const orderId of this.book.silentSince(now - (this.options.lostAfterMs ?? GONE_AFTER_MS))) {
      this.recall(orderId);
      this.declareLost(orderId);
    }
  }

  private declareLost(orderId: string): void {
    if (this.book.remove(orderId)) this.inbox?.lost(orderId);
  }

  private readonly complain = (error: unknown): void => {
    if (!this.closing.signal.aborted) this.options.monitor.fails(error);
  };
}

/** Whoever can write to Redis is no guest, whatever it says. */
function fromRedis<Message extends Heartbeat | Report>(message: Message): Message {
  return { ...message, sender: { ...message.sender, guest: undefined } };
}
