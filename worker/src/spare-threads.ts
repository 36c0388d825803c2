import { freemem } from "node:os";
import type { Cutoff, Job, Result } from "@krechy/shared";
import { SearchThread } from "./search-thread.ts";

/** The most that a job takes, which is a proof's. */
const THREAD_BYTES = 300 * 2 ** 20;

/** A thread that has had no job for this long gives its memory back. */
const IDLE_MS = 10_000;

/** Threads for a process whose main work is another. They exist only while there are jobs for them. */
export class SpareThreads {
  private readonly most: number;
  private readonly busy = new Set<SearchThread>();
  /** With the timer that ends each. */
  private readonly idle = new Map<SearchThread, NodeJS.Timeout>();

  constructor(cores: number) {
    // Half of the memory is left to the process itself.
    const memory = Math.min(freemem(), process.constrainedMemory() || Infinity);
    this.most = Math.max(1, Math.min(cores, Math.floor(memory / 2 / THREAD_BYTES)));
  }

  get isFree(): boolean {
    return this.busy.size < this.most;
  }

  async run(job: Job, cutoff: Cutoff): Promise<Result> {
    const [thread = new SearchThread()] = this.idle.keys();
    clearTimeout(this.idle.get(thread));
    this.idle.delete(thread);
    this.busy.add(thread);
    const outcome = await thread.run({ job, cutoff }, () => {});
    this.busy.delete(thread);
    this.idle.set(thread, setTimeout(() => this.idle.delete(thread) && void thread.close(), IDLE_MS).unref());
    if (outcome.kind === "failure") throw new Error(outcome.reason);
    return outcome.result;
  }

  async close(): Promise<void> {
    await Promise.all([...this.busy, ...this.idle.keys()].map((thread) => thread.close()));
  }
}
