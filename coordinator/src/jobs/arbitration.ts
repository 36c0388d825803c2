/** Keeps the coordinator's own threads busy with audits, and first with those that no worker may do. */
import type { Cutoff, Job, Result } from "@krechy/shared";
import type { OpenJob } from "../store/jobs.ts";
import type { Store } from "../store/store.ts";
import type { Dispatcher } from "./dispatcher.ts";
import type { Intake } from "./intake.ts";

/** Threads of the coordinator's own process. Only a farm has them. */
export interface Arbiter {
  /** Whether a core and its memory are free for one more job. */
  readonly isFree: boolean;
  run(job: Job, cutoff: Cutoff): Promise<Result>;
  close(): Promise<void>;
}

export class Arbitration {
  /** By id. */
  private readonly inHand = new Set<number>();

  constructor(
    private readonly store: Store,
    private readonly arbiter: Arbiter,
    private readonly dispatcher: Dispatcher,
    private readonly intake: Intake,
  ) {}

  /** A worker that may audit has come, and can take from what has piled up here. */
  share(): void {
    this.store.jobs.releaseDisputed([...this.inHand]);
  }

  /**
   * With `standsIn`, the threads also take a tree's ordinary jobs: the farm's only workers are held back, and auditing
   * them would have cost as much. Results are taken through `guard`.
   */
  feed(standsIn: boolean, guard: (news: () => void) => void): void {
    while (this.arbiter.isFree) {
      const open = this.nextAudit() ?? (standsIn ? this.dispatcher.takeTreeJob() : undefined);
      if (!open) return;
      this.store.jobs.setRuns(open.id, open.runs, "disputed");
      this.run(open, guard);
    }
  }

  close(): Promise<void> {
    return this.arbiter.close();
  }

  private nextAudit(): OpenJob | undefined {
    for (const hunt of this.dispatcher.servedHunts()) {
      const open = this.store.jobs.nextAudit(hunt.id, hunt.state === "finished", [...this.inHand]);
      if (open) return open;
    }
    return undefined;
  }

  private run({ id, orderId, job, runs }: OpenJob, guard: (news: () => void) => void): void {
    const startedAt = performance.now();
    const take = (news: (open: OpenJob) => void): void =>
      guard(() => {
        this.inHand.delete(id);
        const open = this.store.jobs.findByOrder(orderId);
        // A late report may have finished the job meanwhile, or given it a first run with another cut-off.
        if (open?.state === "disputed" && open.runs[0]?.maxMoves === runs[0]?.maxMoves) news(open);
      });
    this.inHand.add(id);
    this.arbiter.run(job, { maxMoves: runs[0]?.maxMoves }).then(
      (truth) => take((open) => this.intake.takeTruth(open, truth, (performance.now() - startedAt) / 1000)),
      (error) => take((open) => this.intake.takeOwnFailure(open, error)),
    );
  }
}
