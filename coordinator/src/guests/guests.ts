/** The guest list: who has a link, and whose key a request bears. */
import { type GuestView, MAX_GUESTS, problemError } from "@krechy/shared";
import type { Database } from "../store/database.ts";
import { Guest, type Surroundings } from "./guest.ts";
import { GuestTable, hashKey } from "./table.ts";

const TIDY_EVERY_MS = 250;

export class Guests {
  private readonly table: GuestTable;
  /** By the hash of the key. */
  private readonly guests = new Map<string, Guest>();
  private tidiedAt = -Infinity;

  constructor(
    db: Database,
    private readonly farm: Surroundings,
  ) {
    this.table = new GuestTable(db);
    for (const record of this.table.all()) this.guests.set(record.keyHash, new Guest(record, farm));
  }

  get count(): number {
    return this.guests.size;
  }

  /** A link that is replaced stops working. */
  invite(name: string, maxThreads: number, replace = false): { key: string; replaced: boolean } {
    if (!this.farm.hatch) throw problemError({ reason: "guests-unsupported" });
    const former = this.named(name);
    if (former && !replace) throw problemError({ reason: "guest-exists", name });
    if (!former && this.count >= MAX_GUESTS) throw problemError({ reason: "too-many-guests", limit: MAX_GUESTS });
    const { record, key } = this.table.add(name, maxThreads);
    if (former) this.turnOut(former);
    this.guests.set(record.keyHash, new Guest(record, this.farm));
    this.farm.penalties.pardon(this.farm.credits.nameOfGuest(name));
    return { key, replaced: former !== undefined };
  }

  /** The guest's orders go to others at once. Its credit and its games stay. */
  revoke(name: string): GuestView {
    const guest = this.named(name);
    if (!guest) throw problemError({ reason: "no-guest", name });
    this.table.remove(name);
    this.turnOut(guest);
    return guest.view();
  }

  withKey(key: string): Guest | undefined {
    return this.guests.get(hashKey(key));
  }

  views(): GuestView[] {
    return [...this.guests.values()].map((guest) => guest.view()).sort((a, b) => a.name.localeCompare(b.name));
  }

  total(field: "threads" | "orders"): number {
    return [...this.guests.values()].reduce((sum, guest) => sum + guest[field], 0);
  }

  tick(now: number): void {
    if (!this.farm.hatch || now - this.tidiedAt < TIDY_EVERY_MS) return;
    this.tidiedAt = now;
    for (const guest of this.guests.values()) guest.tidy(now);
    const spares = new Map<string, number>();
    for (const guest of this.guests.values()) guest.countSpareOrders(spares);
    this.farm.hatch.handedAhead = spares;
  }

  private named(name: string): Guest | undefined {
    return [...this.guests.values()].find(({ record }) => record.name === name);
  }

  private turnOut(guest: Guest): void {
    this.guests.delete(guest.record.keyHash);
    guest.revoke();
  }
}
