/**
 * Which workers are held back for their faults, why, and for how long. A worker that restarts begins afresh, unless it
 * is a guest or was caught by an audit: those answer by name.
 */
import type { Sender } from "@krechy/shared";
import { LRUCache } from "lru-cache";

/** Refused reports in all, or failed jobs in a row, that get a worker held back. */
const STRIKES = 3;

/** The first hold. Each further one is twice as long, up to the longest. */
const FIRST_HOLD_MS = 30_000;
const LONGEST_HOLD_MS = 3600_000;

/** A result that an audit has shown to be wrong is no passing fault. */
const CONVICTION_MS = 24 * 3600_000;

/** Bounds memory. Past it, the records that were least lately used are dropped. */
const MAX_RECORDS = 4000;

type Named = Pick<Sender, "name" | "guest">;

interface Hold {
  heldUntil: number;
  reason: string;
}

interface WorkerRecord extends Hold {
  refusals: number;
  failuresInARow: number;
  /** Whether its latest report was a good one. */
  isProven: boolean;
  holds: number;
}

/** Workers are named by their instance. */
export class Penalties {
  private readonly records = new LRUCache<string, WorkerRecord>({ max: MAX_RECORDS });
  private readonly senders = new Map<string, Sender>();
  /** By name. */
  private readonly convictions = new LRUCache<string, Hold>({ max: MAX_RECORDS });

  /** Learns whose instance this is. */
  meet(sender: Sender): void {
    this.senders.set(sender.instance, sender);
  }

  /** Holds back every worker of this name for a day, also one that restarts. */
  convict(sender: Named, reason: string, now: number): void {
    this.convictions.set(nameKey(sender), { heldUntil: now + CONVICTION_MS, reason });
  }

  /** A guest with a new link begins afresh. */
  pardon(name: string): void {
    this.convictions.delete(guestAccount(name));
    this.records.delete(guestAccount(name));
  }

  succeed(instance: string): void {
    Object.assign(this.recordOf(instance), { failuresInARow: 0, isProven: true });
  }

  /** No sound worker ever has a report refused, so good reports do not make up for one. */
  refuse(instance: string, detail: string, now: number): void {
    const record = this.recordOf(instance);
    record.isProven = false;
    if (++record.refusals >= STRIKES) hold(record, `its reports were refused: ${detail}`, now);
  }

  /**
   * Returns whether the failure counts against the job. It does if the worker has just shown that it is sound, or if
   * there is no other worker to try. Otherwise it counts against the worker. A guest's word never sets a job aside.
   */
  fail(instance: string, reason: string, isAlone: boolean, now: number): boolean {
    const record = this.recordOf(instance);
    const isGuest = this.senders.get(instance)?.guest === true;
    const blamesJob = !isGuest && (isAlone || record.isProven);
    record.isProven = false;
    if ((isGuest || !isAlone) && ++record.failuresInARow >= STRIKES)
      hold(record, `its jobs keep failing: ${reason}`, now);
    return blamesJob;
  }

  /** Why the worker is held back, if it is. */
  holdOn(instance: string, now: number): string | undefined {
    const sender = this.senders.get(instance);
    const conviction = sender && this.convictions.get(nameKey(sender));
    return reasonOf(conviction, now) ?? reasonOf(this.records.get(this.accountOf(instance)), now);
  }

  /** The reason for each worker that must be told to hold back. A guest is simply handed nothing. */
  holds(now: number): Record<string, string> {
    const holds: Record<string, string> = {};
    const isAnyHeld = [...this.convictions.values(), ...this.records.values()].some((each) => now < each.heldUntil);
    for (const { instance, guest } of isAnyHeld ? this.senders.values() : []) {
      const reason = guest ? undefined : this.holdOn(instance, now);
      if (reason !== undefined) holds[instance] = reason;
    }
    return holds;
  }

  forget(instance: string): void {
    this.records.delete(instance);
    this.senders.delete(instance);
  }

  private accountOf(instance: string): string {
    const sender = this.senders.get(instance);
    return sender?.guest ? guestAccount(sender.name) : instance;
  }

  private recordOf(instance: string): WorkerRecord {
    const account = this.accountOf(instance);
    const known = this.records.get(account);
    if (known) return known;
    const record = { refusals: 0, failuresInARow: 0, isProven: false, holds: 0, heldUntil: -Infinity, reason: "" };
    this.records.set(account, record);
    return record;
  }
}

/** A guest's fault never falls on a worker that has its name. */
function nameKey({ name, guest }: Named): string {
  return guest ? guestAccount(name) : `worker:${name}`;
}

/** No instance has a colon. */
function guestAccount(name: string): string {
  return `guest:${name}`;
}

function reasonOf(hold: Hold | undefined, now: number): string | undefined {
  return hold && now < hold.heldUntil ? hold.reason : undefined;
}

/** The strikes stay, so that one more fault after the hold brings the next. */
function hold(record: WorkerRecord, reason: string, now: number): void {
  if (now < record.heldUntil) return;
  record.heldUntil = now + Math.min(LONGEST_HOLD_MS, FIRST_HOLD_MS * 2 ** record.holds++);
  record.reason = reason;
}
