/** A worker's way to the farm through Redis. */
import { setTimeout as sleep } from "node:timers/promises";
import {
  CONSUMER_OPTIONS,
  HEARTBEATS_KEY,
  type Heartbeat,
  heartbeatSchema,
  MAX_MESSAGE_BYTES,
  NOTICE_KEY,
  ORDERS_PREFIX,
  QUEUE_OPTIONS,
  RECALLED_KEY,
  REPORTS_QUEUE,
  type Report,
  reportSchema,
} from "@krechy/shared";
import { type Job, Queue, Worker } from "bullmq";
import type { Redis } from "ioredis";
import type { Answer, CarryOut, FarmLink } from "../portable/link.ts";

const RETRY_MS = 1000;

/** When the queue holds only orders for others, it is left alone for a while: longer if they are many. */
const REST_MS = { least: 300, anOrder: 20, most: 3000 };

export class RedisLink implements FarmLink {
  readonly maxMessageBytes = MAX_MESSAGE_BYTES;
  private reports?: Queue;
  private orders?: Queue;
  private consumer?: OrderConsumer;
  private isTaking = false;
  /** The orders that were passed on since the last one that was run, or the last rest. */
  private readonly passed = new Set<string | undefined>();

  constructor(
    private readonly redis: Redis,
    private readonly lockMs: number = CONSUMER_OPTIONS.lockDuration,
  ) {}

  get isOpen(): boolean {
    return this.redis.status === "ready";
  }

  get fault(): unknown {
    return this.consumer?.refusal;
  }

  async beat(heartbeat: Heartbeat): Promise<Answer> {
    const orderIds = heartbeat.running.map(({ orderId }) => orderId);
    const [notice, isRecalled] = await Promise.all([
      this.redis.get(NOTICE_KEY),
      orderIds.length > 0 ? this.redis.smismember(RECALLED_KEY, orderIds) : [],
      this.redis.hset(HEARTBEATS_KEY, heartbeat.sender.instance, JSON.stringify(heartbeatSchema.encode(heartbeat))),
    ]);
    return { notice, recalled: orderIds.filter((_, index) => isRecalled[index]) };
  }

  async take(atOnce: number, carryOut: CarryOut, set: string): Promise<void> {
    this.isTaking = true;
    if (this.consumer?.isPaused()) await this.consumer.resume();
    // An order that stalls is dropped, not run again: only the coordinator knows whether someone is still on it.
    this.consumer ??= new OrderConsumer(set, (job) => this.process(job, carryOut), {
      ...CONSUMER_OPTIONS,
      prefix: ORDERS_PREFIX,
      lockDuration: this.lockMs,
      connection: this.redis,
      concurrency: atOnce,
      maxStalledCount: 0,
    })
      .on("error", ignore)
      .on("completed", (job, outcome) => outcome === "passed" && this.requeue(job));
  }

  async pause(): Promise<void> {
    this.isTaking = false;
    await this.consumer?.pause(true);
  }

  async send(report: Report): Promise<void> {
    this.reports ??= new Queue(REPORTS_QUEUE, { ...QUEUE_OPTIONS, connection: this.redis }).on("error", ignore);
    await this.reports.add("report", reportSchema.encode(report));
  }

  async drain(): Promise<void> {
    this.isTaking = false;
    await this.consumer?.close();
  }

  close(): void {
    this.redis.disconnect();
  }

  private async process({ id, data }: Job, carryOut: CarryOut): Promise<string> {
    const outcome = await carryOut(id, JSON.stringify(data));
    if (outcome === "reported") this.passed.clear();
    else if (this.passed.has(id)) await this.rest();
    else this.passed.add(id);
    return outcome;
  }

  /** To the end of the queue: BullMQ's own way back leads to its head. If this fails, the order is lost like any other. */
  private requeue({ id, name, data, queueName }: Job): void {
    const options = { ...QUEUE_OPTIONS, prefix: ORDERS_PREFIX, connection: this.redis };
    this.orders ??= new Queue(queueName, options).on("error", ignore);
    this.orders.add(name, data, { jobId: id }).catch(ignore);
  }

  private async rest(): Promise<void> {
    const ms = Math.min(REST_MS.most, REST_MS.least + this.passed.size * REST_MS.anOrder);
    this.passed.clear();
    await this.consumer?.pause(true);
    setTimeout(() => this.isTaking && this.consumer?.resume(), ms).unref();
  }
}

/** Sending and beating tell of any trouble. A lost lock is none: the report travels apart. */
function ignore(): void {}

/** When Redis refuses to hand over a job, as when it is full or the user lacks a right, BullMQ asks again at once. */
class OrderConsumer extends Worker {
  /** Why the latest attempt to take an order failed, if it did. */
  refusal?: unknown;

  protected override async moveToActive(token: string, name?: string): Promise<Job> {
    try {
      const job = await super.moveToActive(token, name);
      this.refusal = undefined;
      return job;
    } catch (error) {
      this.refusal = error;
      await sleep(RETRY_MS);
      throw error;
    }
  }
}
