/** A thread beside the coordinator's own, for work that can take long and cannot be cut into turns. */
import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { type ProblemOf, problemError } from "@krechy/shared";
import PQueue from "p-queue";
import { DIST } from "../dist.ts";
import { IllegalGameError } from "../hunts/plan.ts";
import type { Outcome, Tasks } from "./side-tasks.ts";

/** A thread that has drawn a large picture holds much memory, which only its end gives back. */
const IDLE_MS = 30_000;

export class SideThread {
  private worker?: Worker;
  private idleTimer?: NodeJS.Timeout;
  private readonly queue = new PQueue({ concurrency: 1 });

  /** `what` names the work in a refusal. */
  constructor(
    private readonly maxWaiting: number,
    private readonly what: ProblemOf<"busy">["what"],
  ) {}

  /** Tasks run in turn. `input` is asked for only then, so that a waiting task holds no game in memory. */
  async run<Name extends keyof Tasks>(
    name: Name,
    input: () => Parameters<Tasks[Name]>[0],
  ): Promise<Awaited<ReturnType<Tasks[Name]>>> {
    if (this.queue.size + this.queue.pending >= this.maxWaiting)
      throw problemError({ reason: "busy", what: this.what });
    const outcome = await this.queue.add(() => this.ask(name, input()));
    if ("reading" in outcome) throw new IllegalGameError(outcome.reading, outcome.field);
    if ("problem" in outcome) throw problemError(outcome.problem);
    return outcome.value as Awaited<ReturnType<Tasks[Name]>>;
  }

  /** A task that is cut short never ends, nor does any behind it. The next one otherwise starts a new thread. */
  async stop(): Promise<void> {
    clearTimeout(this.idleTimer);
    const { worker } = this;
    this.worker = undefined;
    await worker?.removeAllListeners("message").terminate();
  }

  private async ask(name: keyof Tasks, input: unknown): Promise<Outcome> {
    clearTimeout(this.idleTimer);
    try {
      this.worker ??= new Worker(new URL("bin/side-tasks.js", DIST));
      this.worker.postMessage({ name, input });
      const [outcome] = await once(this.worker, "message");
      this.idleTimer = setTimeout(() => void this.stop(), IDLE_MS);
      return outcome;
    } catch (cause) {
      await this.stop();
      throw new Error(`the task ${name} failed in its thread`, { cause });
    }
  }
}
