import {
  type BestScores,
  type Claim,
  type Cutoff,
  type Heartbeat,
  type Job,
  MAX_REASON_LENGTH,
  NO_WORK,
  type Order,
  type Progress,
  type Report,
  type Result,
  SEARCH_IDS,
  type Sender,
  type Strategy,
  subtractWork,
  type Work,
} from "@krechy/shared";

export interface ThreadTask {
  readonly job: Job;
  readonly cutoff: Cutoff;
}

export type Outcome =
  { readonly kind: "result"; readonly result: Result } | { readonly kind: "failure"; readonly reason: string };

/** `best` may be left out while it has not changed. */
export type OnProgress = (progress: { readonly work: Work; readonly best?: Claim }) => void;

/** Runs one job at a time. */
export interface Thread {
  run(task: ThreadTask, onProgress: OnProgress): Promise<Outcome>;
  /** Has the running job end soon, with what it has. */
  stop(): void;
  close(): Promise<void>;
}

/** An order that a thread is working on. */
export interface Run {
  readonly order: Order;
  readonly thread: Thread;
  readonly startedAt: number;
  work: Work;
  best?: Claim;
}

interface Listeners {
  /** Work done since the last such event of the same job. */
  work(strategy: Strategy, work: Work): void;
  report(strategy: Strategy, report: Report): void;
}

export interface PoolOptions {
  readonly name: string;
  readonly threads: readonly Thread[];
  /** The ids of the searches that its threads can run. Without it, all of this release's. */
  readonly searches?: readonly string[];
  /** The graphics card whose batches its threads are. */
  readonly card?: string;
}

/** A worker's threads. It runs orders and describes them; how the news travels is a broker's business. */
export class Pool {
  readonly sender: Sender;
  private readonly threads: readonly Thread[];
  private readonly idle: Thread[];
  private readonly runs = new Set<Run>();
  private readonly listeners: { [Event in keyof Listeners]: Listeners[Event][] } = { work: [], report: [] };

  constructor({ name, threads, searches = SEARCH_IDS, card }: PoolOptions) {
    // A page that is served without TLS has no `randomUUID`.
    const instance = crypto.getRandomValues(new Uint32Array(3)).join("-");
    this.sender = { name, instance, searches, ...(card && { card }) };
    this.threads = threads;
    this.idle = [...threads];
  }

  on<Event extends keyof Listeners>(event: Event, listener: Listeners[Event]): void {
    this.listeners[event].push(listener);
  }

  get running(): readonly Readonly<Run>[] {
    return [...this.runs];
  }

  get size(): number {
    return this.threads.length;
  }

  get busy(): number {
    return this.runs.size;
  }

  /** The caller must not run more orders at once than there are threads. */
  async run(order: Order): Promise<Report> {
    const thread = this.idle.pop();
    if (!thread) throw new Error("every thread is busy");
    const run: Run = { order, thread, startedAt: performance.now(), work: NO_WORK };
    this.runs.add(run);
    const outcome = await thread.run({ job: order.job, cutoff: order.cutoff }, ({ work, best }) => {
      this.advance(run, work);
      run.best = best ?? run.best;
    });
    this.runs.delete(run);
    this.idle.push(thread);

    const fields = { orderId: order.id, sender: this.sender, seconds: secondsOf(run) };
    if (outcome.kind === "result") this.advance(run, outcome.result.work);
    const report: Report =
      outcome.kind === "result"
        ? { ...fields, ...outcome }
        : { ...fields, kind: "failure", reason: outcome.reason.slice(0, MAX_REASON_LENGTH) };
    for (const listener of this.listeners.report) listener(order.job.strategy, report);
    return report;
  }

  /** Has the order's thread report what it has. */
  stop(orderId: string): void {
    for (const { order, thread } of this.runs) if (order.id === orderId) thread.stop();
  }

  stopAll(): void {
    for (const { thread } of this.runs) thread.stop();
  }

  heartbeat(state: Heartbeat["state"], bestScores: BestScores): Heartbeat {
    const toBeat = { ...bestScores };
    const running = [...this.runs].map((run): Progress => {
      const { id: orderId, huntId } = run.order;
      const score = run.best?.score ?? 0;
      const isNews = score > (toBeat[huntId] ?? 0);
      if (isNews) toBeat[huntId] = score;
      return { orderId, huntId, work: run.work, seconds: secondsOf(run), best: isNews ? run.best : undefined };
    });
    return { sender: this.sender, state, threads: this.size, running };
  }

  async close(): Promise<void> {
    await Promise.all(this.threads.map((thread) => thread.close()));
  }

  private advance(run: Run, work: Work): void {
    const fresh = subtractWork(work, run.work);
    run.work = work;
    for (const listener of this.listeners.work) listener(run.order.job.strategy, fresh);
  }
}

function secondsOf(run: Run): number {
  return Math.round(performance.now() - run.startedAt) / 1000;
}
