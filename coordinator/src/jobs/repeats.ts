/** Jobs that run a result again after it has counted: its hunt's share of audits was raised, or it is in doubt. */
import { createHash } from "node:crypto";
import { type Job, type Result, restOf, resultSchema, type Sender } from "@krechy/shared";
import type { Events } from "../events.ts";
import { toJson } from "../store/database.ts";
import type { Hunt } from "../store/hunts.ts";
import type { Run } from "../store/jobs.ts";
import type { Store } from "../store/store.ts";

export class Repeats {
  /** The hunts that may have some. Saves a look at every finished hunt for each result. */
  private readonly huntIds = new Set<number>();

  constructor(
    private readonly store: Store,
    private readonly events: Events,
  ) {}

  /** The finished hunts that still get threads, for their repeats alone. */
  get confirming(): Hunt[] {
    return [...this.huntIds].map((id) => this.store.hunts.get(id)).filter(({ state }) => state === "finished");
  }

  /** Goes on with the repeats that an earlier run has left, and makes up what a store of format 3 has left unaudited. */
  resumeAll(): void {
    for (const id of this.store.jobs.huntsWithRepeats()) this.huntIds.add(id);
    for (const { id } of this.store.hunts.running()) this.meetShare(id);
  }

  /** Brings the audits of a hunt's finished jobs to its share. */
  meetShare(huntId: number): void {
    const { store } = this;
    store.transaction(() => {
      store.jobs.dropSpareRepeats(huntId);
      const { jobs, unconfirmed } = store.audits.totals(huntId);
      const allowed = Math.floor((1 - store.hunts.get(huntId).audit) * jobs);
      const lacking = unconfirmed - store.jobs.countRepeats(huntId) - allowed;
      for (const id of store.audits.unconfirmed(huntId, Math.max(0, lacking))) this.add(id);
    });
    if (store.jobs.countRepeats(huntId) > 0) this.huntIds.add(huntId);
  }

  /** For a hunt whose results contradict each other. Returns whether any of them could still be wrong. */
  doubtUnconfirmed(huntId: number): boolean {
    const ids = this.store.audits.unconfirmed(huntId);
    this.store.transaction(() => this.doubt(ids));
    return ids.length > 0;
  }

  /** From now on the worker vouches for nothing, and nothing rests on what it has said. Needs a transaction. */
  suspect(name: string): void {
    this.doubt(this.store.audits.addSuspect(name));
  }

  /** A hunt that had come to the end of its tree has a part open again. */
  reopen(huntId: number): void {
    const { stoppedBy } = this.store.hunts.get(huntId);
    if (stoppedBy !== "exhausted" && stoppedBy !== "incomplete") return;
    this.store.hunts.setState(huntId, "running");
    this.events.emit("hunt", { huntId });
  }

  /** Returns the hunts whose last repeat has ended since the last call. */
  takeEnded(): number[] {
    return [...this.huntIds].filter((id) => !this.store.jobs.hasOpenRepeat(id) && this.huntIds.delete(id));
  }

  /** Until its repeat agrees, a result in doubt covers no part of its tree. */
  private doubt(ids: readonly number[]): void {
    const huntIds = new Set<number>();
    for (const id of ids) {
      const kept = this.store.audits.remove(id);
      this.store.audits.keep({ ...kept, witness: null, isAudited: false });
      if (!this.store.jobs.isRepeated(id)) this.add(id);
      this.store.jobs.putInDoubt(id);
      huntIds.add(kept.huntId);
    }
    for (const huntId of huntIds) this.reopen(huntId);
  }

  private add(id: number): void {
    const { huntId, parent, job, result, worker } = this.store.audits.get(id);
    this.store.jobs.add(huntId, job, { parent, repeats: id, runs: [runOf(job, result, { name: worker })] });
    this.huntIds.add(huntId);
  }
}

/** How runs are compared. One that was cut off is repeated to the same move, and one that claims to be whole to its budget. */
export function runOf(job: Job, result: Result, sender: Pick<Sender, "name" | "guest"> & { instance?: string }): Run {
  const digest = createHash("sha256").update(toJson(resultSchema, result)).digest("base64url");
  const maxMoves = restOf(job, result).length === 0 ? job.budget : result.work.moves;
  return { worker: sender.name, instance: sender.instance, guest: sender.guest, digest, maxMoves };
}
