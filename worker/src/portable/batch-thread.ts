import type { Card } from "@krechy/kernel/gpu";
import { cutoffOfBatch, isBatch, messageOf, partsOf, resultOfBatch } from "@krechy/shared";
import type { OnProgress, Outcome, Thread, ThreadTask } from "./pool.ts";
import { checkGivenMoves } from "./run-job.ts";

const PROGRESS_INTERVAL_MS = 200;

/** A card's room for one batch. To a pool it is a thread. */
export class BatchThread implements Thread {
  private stopBatch?: () => void;

  /** A fault of the card is none of the job, which is handed back with what it has found. */
  constructor(
    private readonly card: Card,
    private readonly onFault: (reason: string) => void,
  ) {}

  async run({ job, cutoff }: ThreadTask, onProgress: OnProgress): Promise<Outcome> {
    try {
      if (!isBatch(job)) throw new Error("a card runs only batches of islands");
      const islands = partsOf(job);
      islands.forEach(checkGivenMoves);
      let postedAt = -Infinity;
      let postedScore = 0;
      const { results, ended, stop } = this.card.run(islands, cutoffOfBatch(job, cutoff), () => {
        if (performance.now() - postedAt < PROGRESS_INTERVAL_MS) return;
        const { work, best } = resultOfBatch(job, results);
        onProgress({ work, best: best && best.score > postedScore ? best : undefined });
        postedAt = performance.now();
        postedScore = best?.score ?? 0;
      });
      this.stopBatch = stop;
      const fault = await ended;
      if (fault) this.onFault(messageOf(fault));
      return { kind: "result", result: { ...resultOfBatch(job, results), ...(fault && { done: false }) } };
    } catch (error) {
      return { kind: "failure", reason: messageOf(error) };
    }
  }

  stop(): void {
    this.stopBatch?.();
  }

  close(): Promise<void> {
    return this.card.close();
  }
}
