/** Who is working, and how fast. Heartbeats rebuild this within a second; the store only remembers the names. */
import {
  CARD_SEARCH_IDS,
  FASTEST_BEAT_MS,
  type Heartbeat,
  type Job,
  KERNEL_SIGNATURE,
  kernelVersionOf,
  NO_WORK,
  SEARCH_IDS,
  type Sender,
  SLOWEST_BEAT_MS,
  searchesLacking,
  setIdOf,
  subtractWork,
  type Work,
  type WorkerState,
  type WorkerView,
} from "@krechy/shared";
import { judgeSender } from "../jobs/judge.ts";
import type { KnownWorker, WorkerTable } from "../store/workers.ts";
import { Penalties } from "./penalties.ts";
import { type Effort, NO_RATES, RateMeter } from "./rate-meter.ts";
import { MAX_SETS, SearchSet } from "./search-sets.ts";

/** A worker that has been silent this long is gone. It stays on the list for a day. */
export const GONE_AFTER_MS = 10_000;
const FORGET_AFTER_MS = 24 * 3600_000;

/** Bounds memory and metric labels. Past it, the workers that have been silent longest are forgotten. */
export const MAX_WORKERS = 2000;

/** An order is stuck when its work stands still this long while its worker's heartbeats go on. */
const STUCK_AFTER_MS = 15_000;

/** A longer pause between heartbeats means that the whole worker stood still, which is no fault of one thread. */
const MAX_BEAT_MS = 2000;

/** How often the store is told that a worker is still there. */
const REMEMBER_EVERY_MS = 30_000;

/** Heartbeats slow down as the fleet grows, so that hearing them takes a bounded part of the coordinator. */
const BEAT_MS = { aThread: 0.75, aProcess: 8 };

/** A card's batch takes at least this many times as long as a thread's island. */
const BATCH_SLOWNESS = 16;

interface Process {
  readonly heartbeat: Heartbeat;
  /** What follows from the searches that it first named, as a process never gains or loses one. */
  readonly kernel: { set: string; searches: readonly string[]; version: number; lacks: string[]; refusal?: string };
  readonly seenAt: number;
  readonly rememberedAt: number;
  /** How many of its running orders stand still. */
  readonly stuck: number;
  readonly orders: Map<string, { work: Work; seconds: number; stillMs: number }>;
}

export class Fleet {
  readonly penalties = new Penalties();
  /** By instance, in the order of last news. */
  private readonly processes = new Map<string, Process>();
  /** Those that an earlier run knew, and that have not been heard since. */
  private readonly missing: Map<string, KnownWorker>;
  private readonly meters = new Map<string, RateMeter>();
  /** The last moment at which no heartbeat could get through. */
  private deafAt = performance.now();

  constructor(
    private readonly table: WorkerTable,
    private readonly stuckAfterMs = STUCK_AFTER_MS,
  ) {
    this.missing = new Map(table.all().map((worker) => [worker.name, worker]));
  }

  hear(heartbeat: Heartbeat, now: number): void {
    const { instance, name } = heartbeat.sender;
    this.penalties.meet(heartbeat.sender);
    const process = this.processes.get(instance) ?? newProcess(heartbeat, now);
    const running = new Map(heartbeat.running.map(({ orderId, work }) => [orderId, work]));
    for (const [orderId, order] of process.orders) {
      const standsStill = running.get(orderId)?.moves === order.work.moves || !running.has(orderId);
      order.stillMs = standsStill ? order.stillMs + Math.min(now - process.seenAt, MAX_BEAT_MS) : 0;
      // An order that has ended is remembered for a while, as its report may still be on its way.
      if (!running.has(orderId) && order.stillMs > GONE_AFTER_MS) process.orders.delete(orderId);
    }
    this.processes.delete(instance);
    this.processes.set(instance, {
      ...process,
      heartbeat,
      seenAt: now,
      rememberedAt: this.remember(process, heartbeat, now),
      stuck: heartbeat.running.filter(({ orderId }) => this.isStuckIn(process, orderId)).length,
    });
    this.missing.delete(name);
    if (!this.meters.has(name)) this.meters.set(name, new RateMeter());
  }

  /** Nobody can be heard at the moment, so silence says nothing of a worker. */
  noteDeafness(now: number): void {
    this.deafAt = now;
  }

  /** What a worker has really done on an order since it last spoke of it. */
  credit({ instance, name }: Sender, orderId: string, work: Work, seconds: number, now: number): Effort {
    const orders = this.processes.get(instance)?.orders;
    const order = orders?.get(orderId) ?? { work: NO_WORK, seconds: 0, stillMs: 0 };
    if (!orders || work.moves < order.work.moves) return { work: NO_WORK, threadSeconds: 0 };
    orders.set(orderId, { ...order, work, seconds: Math.max(seconds, order.seconds) });
    const fresh = { work: subtractWork(work, order.work), threadSeconds: Math.max(0, seconds - order.seconds) };
    this.meters.get(name)?.add(fresh, now);
    return fresh;
  }

  isStuck({ instance }: Sender, orderId: string): boolean {
    return this.isStuckIn(this.processes.get(instance), orderId);
  }

  /** Whether no other worker could take a job from this one. */
  isAlone({ instance }: Sender, job: Job, now: number): boolean {
    return this.usable(now).every(({ heartbeat: { sender, threads } }) => {
      return sender.instance === instance || threads === 0 || judgeSender(sender, job);
    });
  }

  /** Those with threads at hand. Where they are too many, guests and small ones go without. */
  sets(now: number): SearchSet[] {
    const sets = new Map<string, SearchSet>();
    for (const process of this.usable(now)) {
      const { heartbeat, kernel } = process;
      const set = sets.get(kernel.set) ?? new SearchSet(kernel.set, kernel.searches);
      sets.set(set.id, set);
      set.threads += threadsOf(process);
      const { sender, state, threads } = heartbeat;
      set.load += threadsOf(process) / (sender.card ? BATCH_SLOWNESS : 1);
      if (state === "active" && threads > 0 && !sender.guest) set.trustedNames.add(sender.name);
    }
    const rank = ({ id, trustedNames }: SearchSet): number => Number(trustedNames.size > 0 || id === KERNEL_SIGNATURE);
    return [...sets.values()]
      .filter(({ threads }) => threads > 0)
      .sort((a, b) => rank(b) - rank(a) || b.threads - a.threads)
      .slice(0, MAX_SETS);
  }

  /** The processes that should give up, by their instance, each with the reason. */
  turnedAway(now: number): Record<string, string> {
    const refusals: [string, string][] = [];
    for (const [instance, process] of this.processes) {
      if (process.kernel.refusal && isPresent(process, now)) refusals.push([instance, process.kernel.refusal]);
    }
    return Object.fromEntries(refusals);
  }

  /** Whether workers are there, and all of them are held back. */
  isAllHeld(now: number): boolean {
    const isHeld = (process: Process): boolean => this.stateOf(process, now).state === "held";
    return this.capacity(now) === 0 && [...this.processes.values()].some(isHeld);
  }

  /** Threads that hold an order or can take one. */
  capacity(now: number): number {
    return this.usable(now).reduce((threads, process) => threads + threadsOf(process), 0);
  }

  /** How long workers should pause between heartbeats. */
  beatMs(now: number): number {
    const cost = ({ heartbeat }: Process): number => BEAT_MS.aProcess + BEAT_MS.aThread * heartbeat.threads;
    const ms = this.usable(now).reduce((sum, process) => sum + cost(process), 0);
    return Math.min(SLOWEST_BEAT_MS, Math.max(FASTEST_BEAT_MS, Math.round(ms)));
  }

  /** The busy threads of each hunt, as of the latest heartbeats. */
  threadsByHunt(now: number): Map<number, number> {
    const threads = new Map<number, number>();
    for (const { heartbeat } of this.usable(now)) {
      for (const { huntId } of heartbeat.running) threads.set(huntId, (threads.get(huntId) ?? 0) + 1);
    }
    return threads;
  }

  /** Drops those that said goodbye, were replaced under their name, or are long gone. Returns names no longer used. */
  forget(now: number): string[] {
    const latest = new Map([...this.processes.values()].map((process) => [process.heartbeat.sender.name, process]));
    const isCrowded = (): boolean => this.processes.size + this.missing.size > MAX_WORKERS;
    const unused: string[] = [];
    for (const [name, { lastSeenAt }] of this.missing) {
      if (!isCrowded() && Date.now() - Date.parse(lastSeenAt) <= FORGET_AFTER_MS) break;
      this.missing.delete(name);
      unused.push(name);
    }
    for (const [instance, process] of this.processes) {
      const { sender, state } = process.heartbeat;
      const isLatest = latest.get(sender.name) === process;
      const saidGoodbye = state === "left" && !process.kernel.refusal && now - process.seenAt > GONE_AFTER_MS;
      const replaced = !isPresent(process, now) && !isLatest;
      if (!saidGoodbye && !replaced && !isCrowded() && now - process.seenAt <= FORGET_AFTER_MS) continue;
      this.processes.delete(instance);
      this.penalties.forget(instance);
      if (isLatest) unused.push(sender.name);
    }
    for (const name of unused) {
      this.meters.delete(name);
      this.table.remove(name);
    }
    return unused;
  }

  /** One entry for each name. Processes that share a name are added up, and the one heard last gives the state. */
  views(now: number): WorkerView[] {
    const views = new Map<string, WorkerView>();
    for (const [name, worker] of this.missing) {
      const state = this.stateOfSilent(now);
      views.set(name, { ...worker, state, reason: null, threads: 0, busy: 0, card: null, lacks: [], ...NO_RATES });
    }
    for (const process of this.processes.values()) {
      const { sender, threads: ownThreads, running } = process.heartbeat;
      const namesake = views.get(sender.name);
      const present = isPresent(process, now);
      if (namesake && !present && namesake.threads > 0) continue;
      const threads = (namesake?.threads ?? 0) + (present ? ownThreads : 0);
      const { version, lacks } = process.kernel;
      views.set(sender.name, {
        name: sender.name,
        ...this.stateOf(process, now),
        threads,
        busy: (namesake?.busy ?? 0) + (present ? running.length : 0),
        ...(this.meters.get(sender.name)?.rates(now, threads) ?? NO_RATES),
        kernelVersion: version,
        card: sender.card ?? (namesake?.threads ? namesake.card : null),
        lacks: namesake?.threads ? lacks.filter((name) => namesake.lacks.includes(name)) : lacks,
        lastSeenAt: new Date(Date.now() - (now - process.seenAt)).toISOString(),
      });
    }
    return [...views.values()].sort((a, b) => a.name.localeCompare(b.name));
  }

  /** Only a worker that leaves without a word is missed after a restart. Returns when the store was last told. */
  private remember({ rememberedAt, kernel }: Process, { sender, state }: Heartbeat, now: number): number {
    if (state === "left") this.table.remove(sender.name);
    if (state === "left" || now - rememberedAt < REMEMBER_EVERY_MS) return rememberedAt;
    this.table.put({ name: sender.name, kernelVersion: kernel.version, lastSeenAt: new Date().toISOString() });
    return now;
  }

  private usable(now: number): Process[] {
    return [...this.processes.values()].filter((process) => {
      const { sender } = process.heartbeat;
      return isPresent(process, now) && !process.kernel.refusal && !this.penalties.holdOn(sender.instance, now);
    });
  }

  private stateOf(process: Process, now: number): { state: WorkerState; reason: string | null } {
    const { sender, state, running } = process.heartbeat;
    if (process.kernel.refusal) return { state: "refused", reason: process.kernel.refusal };
    if (state === "left") return { state: "gone", reason: "it was stopped" };
    const isUnheard = process.seenAt < this.deafAt;
    if (isUnheard || !isPresent(process, now)) return { state: this.stateOfSilent(now), reason: null };
    const hold = this.penalties.holdOn(sender.instance, now);
    if (hold) return { state: "held", reason: hold };
    if (process.stuck > 0) return { state: "stuck", reason: `no progress on ${process.stuck} of its threads` };
    if (state === "draining") return { state, reason: null };
    return { state: running.length > 0 ? "working" : "idle", reason: null };
  }

  private stateOfSilent(now: number): WorkerState {
    return now - this.deafAt < GONE_AFTER_MS ? "unknown" : "gone";
  }

  private isStuckIn(process: Process | undefined, orderId: string): boolean {
    return (process?.orders.get(orderId)?.stillMs ?? 0) >= this.stuckAfterMs;
  }
}

/** What a worker did long before it was first heard, as when the coordinator restarts, is no part of any rate. */
function newProcess(heartbeat: Heartbeat, now: number): Process {
  const earlier = heartbeat.running.filter(({ seconds }) => seconds * 1000 > MAX_BEAT_MS);
  const orders = new Map(earlier.map(({ orderId, work, seconds }) => [orderId, { work, seconds, stillMs: 0 }]));
  const { searches } = heartbeat.sender;
  const kernel = {
    set: setIdOf(searches),
    searches,
    version: kernelVersionOf(searches),
    lacks: searchesLacking(searches, heartbeat.sender.card ? CARD_SEARCH_IDS : SEARCH_IDS),
    refusal: judgeSender(heartbeat.sender)?.detail,
  };
  return { heartbeat, kernel, seenAt: now, rememberedAt: -Infinity, stuck: 0, orders };
}

function threadsOf({ heartbeat, stuck }: Process): number {
  return (heartbeat.state === "active" ? heartbeat.threads : heartbeat.running.length) - stuck;
}

function isPresent({ heartbeat, seenAt }: Process, now: number): boolean {
  return heartbeat.state !== "left" && now - seenAt < GONE_AFTER_MS;
}
