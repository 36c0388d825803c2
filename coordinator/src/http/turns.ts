/** The API shares its thread with the farm's own loop, so its work is cut into short steps that take turns. */
import { setImmediate, setTimeout as sleep } from "node:timers/promises";
import { problemError } from "@krechy/shared";
import PQueue from "p-queue";

/** After this much work the API rests for as long, which leaves the farm at least half of the thread. */
const STINT_MS = 4;
/** A longer step means that the process was held up, and calls for no longer rest. */
const MAX_REST_MS = 100;

export class Turns {
  private readonly queue = new PQueue({ concurrency: 1 });
  private spentMs = 0;

  constructor(private readonly maxWaiting: number) {}

  /** The first turn of a request, which is refused at once if too many wait. */
  admit(): Promise<void> {
    if (this.queue.size >= this.maxWaiting) throw problemError({ reason: "busy", what: "requests" });
    return this.take();
  }

  /** The turn lasts until the caller next waits for input or output. Between two turns the event loop goes round. */
  take(): Promise<void> {
    return new Promise((begin) => void this.queue.add(() => this.give(begin)));
  }

  /** No more turns are given, so no request touches a store that is being closed. */
  close(): void {
    this.queue.pause();
  }

  private async give(begin: () => void): Promise<void> {
    const start = performance.now();
    begin();
    await setImmediate();
    this.spentMs += performance.now() - start;
    if (this.spentMs < STINT_MS) return;
    await sleep(Math.min(this.spentMs, MAX_REST_MS));
    this.spentMs = 0;
  }
}
