import type { WorkerView } from "@krechy/shared";
import type { Database } from "./database.ts";

export type KnownWorker = Pick<WorkerView, "name" | "kernelVersion" | "lastSeenAt">;

/** The workers that have not said goodbye, so that one that dies is still missed after a restart. */
export class WorkerTable {
  constructor(private readonly db: Database) {}

  /** The longest silent first. */
  all(): KnownWorker[] {
    return this.db.all(
      "SELECT name, kernel_version AS kernelVersion, seen_at AS lastSeenAt FROM workers ORDER BY seen_at",
    );
  }

  put(worker: KnownWorker): void {
    this.db.run("INSERT OR REPLACE INTO workers VALUES (@name, @kernelVersion, @lastSeenAt)", worker);
  }

  remove(name: string): void {
    this.db.run("DELETE FROM workers WHERE name = @name", { name });
  }
}
