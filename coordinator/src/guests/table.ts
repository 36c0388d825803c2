import { createHash, randomBytes } from "node:crypto";
import { GUEST_KEY_PREFIX } from "@krechy/shared";
import type { Database } from "../store/database.ts";

export interface GuestRecord {
  readonly name: string;
  readonly keyHash: string;
  /** The secret that signs the guest's orders. It never leaves the coordinator. */
  readonly seal: string;
  readonly maxThreads: number;
  readonly invitedAt: string;
}

/** A key is 192 random bits, so a plain hash cannot be searched backwards. */
export function hashKey(key: string): string {
  return createHash("sha256").update(key).digest("hex");
}

/** Each change is flushed to disk: a power cut must not bring a revoked link back. */
export class GuestTable {
  constructor(private readonly db: Database) {}

  all(): GuestRecord[] {
    return this.db.all(
      "SELECT name, key_hash AS keyHash, seal, max_threads AS maxThreads, invited_at AS invitedAt FROM guests",
    );
  }

  /** Replaces any guest of that name. The key is returned, and kept nowhere. */
  add(name: string, maxThreads: number): { record: GuestRecord; key: string } {
    const key = GUEST_KEY_PREFIX + randomBytes(24).toString("hex");
    const seal = randomBytes(24).toString("hex");
    const record = { name, keyHash: hashKey(key), seal, maxThreads, invitedAt: new Date().toISOString() };
    this.db.run("INSERT OR REPLACE INTO guests VALUES (@name, @keyHash, @seal, @maxThreads, @invitedAt)", record);
    this.db.flushToDisk();
    return { record, key };
  }

  remove(name: string): void {
    this.db.run("DELETE FROM guests WHERE name = @name", { name });
    this.db.flushToDisk();
  }
}
