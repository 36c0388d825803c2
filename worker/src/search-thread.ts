import { Worker } from "node:worker_threads";
import { type Claim, messageOf, type Work } from "@krechy/shared";
import type { OnProgress, Outcome, Thread, ThreadTask } from "./portable/pool.ts";

/** The path holds both from this source file and from the bundle in `dist/bin`. */
const THREAD_SCRIPT = new URL("../../dist/bin/thread.js", import.meta.url);

/** A thread that has not obeyed a stop after this long is taken to be frozen. */
const STOP_TIMEOUT_MS = 5000;

/** A search allocates almost nothing, and the default young generation would cost 30 MB a thread. */
const YOUNG_GENERATION_MB = 4;

/** One thread, seen from the main one. If it crashes or freezes, its job fails and the next job gets a new thread. */
export class SearchThread implements Thread {
  private readonly stopFlag = new Int32Array(new SharedArrayBuffer(4));
  private worker?: Worker;
  private task?: { onProgress: OnProgress; settle: (outcome: Outcome) => void };
  private stopTimer?: NodeJS.Timeout;

  constructor(private readonly script = THREAD_SCRIPT) {
    this.worker = this.spawn();
  }

  run(task: ThreadTask, onProgress: OnProgress): Promise<Outcome> {
    Atomics.store(this.stopFlag, 0, 0);
    this.worker ??= this.spawn();
    this.worker.postMessage({ ...task, stopFlag: this.stopFlag } satisfies StoppableTask);
    return new Promise((settle) => {
      this.task = { onProgress, settle };
    });
  }

  stop(): void {
    if (!this.task) return;
    Atomics.store(this.stopFlag, 0, 1);
    this.stopTimer ??= setTimeout(() => void this.discard("the search thread froze"), STOP_TIMEOUT_MS);
  }

  close(): Promise<void> {
    return this.discard("the worker shut down");
  }

  private spawn(): Worker {
    const worker = new Worker(this.script, { resourceLimits: { maxYoungGenerationSizeMb: YOUNG_GENERATION_MB } });
    worker.on("message", (message: ThreadMessage) => {
      if (worker !== this.worker) return;
      if (message.kind === "progress") this.task?.onProgress(message);
      else this.settle(message);
    });
    worker.on("error", (error) => {
      if (worker === this.worker) void this.discard(`the search thread crashed: ${messageOf(error)}`);
    });
    return worker;
  }

  private async discard(reason: string): Promise<void> {
    const worker = this.worker;
    this.worker = undefined;
    this.settle({ kind: "failure", reason });
    await worker?.terminate();
  }

  private settle(outcome: Outcome): void {
    clearTimeout(this.stopTimer);
    this.stopTimer = undefined;
    this.task?.settle(outcome);
    this.task = undefined;
  }
}

/** `best` is left out of a progress message while it has not changed. */
export type ThreadMessage = Outcome | { readonly kind: "progress"; readonly work: Work; readonly best?: Claim };

export interface StoppableTask extends ThreadTask {
  /** Set to 1 to stop the running job. A searching thread reads no messages, so this is shared memory. */
  readonly stopFlag: Int32Array;
}
