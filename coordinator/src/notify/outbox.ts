/** Messages wait in the store until the receiver has taken them. They go out in order, at least once each. */
import { setTimeout as sleep } from "node:timers/promises";
import type { Database } from "../store/database.ts";
import { type Delivery, post } from "./webhook.ts";

/** Past this the oldest are dropped. */
export const MAX_WAITING_MESSAGES = 1000;

const FIRST_RETRY_SECONDS = 1;
const LONGEST_RETRY_SECONDS = 300;
/** For a wait that the receiver asks for. */
const LONGEST_ASKED_SECONDS = 3600;

/** How long a process that is ending goes on trying. */
const FAREWELL_MS = 3000;

interface Waiting {
  readonly id: number;
  readonly message: string;
}

export class Outbox {
  private readonly closing = new AbortController();
  private readonly closed = new AbortController();
  private sending?: Promise<void>;
  /** The newest message that the receiver has taken. */
  private takenId = 0;
  private isDead = false;

  constructor(
    private readonly db: Database,
    private readonly url: string,
    private readonly warn: (message: string) => void,
  ) {
    this.send();
  }

  add(message: object): void {
    const json = JSON.stringify(message);
    const { lastInsertRowid } = this.db.run("INSERT INTO outbox (message) VALUES (@json)", { json });
    this.db.run("DELETE FROM outbox WHERE id <= @id", { id: lastInsertRowid - MAX_WAITING_MESSAGES });
    this.send();
  }

  /** Tries once more, briefly. What is left goes out after the next start. */
  async close(): Promise<void> {
    this.closing.abort();
    const timer = setTimeout(() => this.closed.abort(), FAREWELL_MS);
    await this.sending;
    clearTimeout(timer);
  }

  private send(): void {
    if (this.isDead) return;
    // The wait lets the caller's transaction end first.
    this.sending ??= sleep(0)
      .then(() => this.drain())
      // A store that fails stops the coordinator, which then says why.
      .catch(() => this.warn("the notifications cannot be read from the store"))
      .finally(() => {
        this.sending = undefined;
      });
  }

  private async drain(): Promise<void> {
    let failures = 0;
    for (let next = this.first("ASC"); next; next = this.first("ASC")) {
      const isLastTry = this.closing.signal.aborted;
      let delivery = await this.deliver(next);
      if (delivery.outcome === "rejected") {
        // The fault is the message's only if the receiver takes a later one.
        if (next.id < this.takenId) {
          this.warn(`a notification was refused (${delivery.reason}) though a later one was taken, and is dropped`);
          this.remove(next);
          continue;
        }
        const newest = this.first("DESC");
        if (newest && newest.id > next.id) delivery = await this.deliver(newest);
      }
      if (delivery.outcome === "delivered") {
        failures = 0;
        continue;
      }
      const fault = `cannot post to the --notify address (${delivery.reason})`;
      this.isDead = delivery.outcome === "dead";
      if (isLastTry || this.isDead) {
        return this.warn(`${fault}; the messages wait in the store for the next run with --notify`);
      }
      if (failures === 0) this.warn(`${fault}; the messages wait, and it will be tried again`);
      const seconds = Math.max(
        Math.min(FIRST_RETRY_SECONDS * 2 ** failures++, LONGEST_RETRY_SECONDS),
        Math.min(delivery.retryAfterSeconds ?? 0, LONGEST_ASKED_SECONDS),
      );
      await sleep(1000 * seconds, undefined, { signal: this.closing.signal }).catch(() => {});
    }
  }

  private async deliver(waiting: Waiting): Promise<Delivery> {
    const delivery = await post(this.url, waiting.message, this.closed.signal);
    if (delivery.outcome === "delivered") {
      this.takenId = waiting.id;
      this.remove(waiting);
    }
    return delivery;
  }

  private first(order: "ASC" | "DESC"): Waiting | undefined {
    return this.db.get(`SELECT id, message FROM outbox ORDER BY id ${order} LIMIT 1`);
  }

  private remove({ id }: Waiting): void {
    this.db.run("DELETE FROM outbox WHERE id = @id", { id });
  }
}

export function waitingMessages(db: Database): number {
  return db.value("SELECT count(*) FROM outbox") ?? 0;
}
