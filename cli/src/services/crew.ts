/** The workers of one process: its threads, and its graphics card, which may come later. They end together. */
import type { Pool } from "@krechy/worker";
import type { FarmWorker } from "@krechy/worker/farm";

type Ending = "drain" | "handBack" | "abandon";

export class Crew {
  isEnding = false;
  private readonly members: { readonly worker: FarmWorker; readonly pool: Pool }[] = [];
  private readonly watchers: ((pool: Pool) => void)[] = [];

  get busy(): number {
    return this.members.reduce((sum, { pool }) => sum + pool.busy, 0);
  }

  add(worker: FarmWorker, pool: Pool): void {
    this.members.push({ worker, pool });
    for (const watch of this.watchers) watch(pool);
  }

  /** Also those to come. */
  eachPool(watch: (pool: Pool) => void): void {
    this.watchers.push(watch);
    for (const { pool } of this.members) watch(pool);
  }

  end(how: Ending): void {
    this.isEnding = true;
    for (const { worker } of this.members) worker[how]();
  }
}
