/** Decides what is worth telling: a record, a finished hunt, and a farm that has stood idle. */
import { type Category, categoriesAround, categoryLabel } from "@krechy/shared";
import type { Coordinator } from "../coordinator.ts";
import { asNewRecord, leadingFinds } from "../hunts/records.ts";
import type { StoredGame } from "../store/games.ts";
import { finishedMessage, idleMessage, recordMessage } from "./messages.ts";
import { Outbox } from "./outbox.ts";

export interface NotifierOptions {
  readonly url: string;
  readonly idleSeconds: number;
}

/** The longest delay of a timer, some 24 days. */
const MAX_TIMER_MS = 2 ** 31 - 1;

export class Notifier {
  private readonly outbox: Outbox;
  /** Work winds it up again, also once it has rung, so each spell of idleness is told of once. */
  private readonly idleTimer: NodeJS.Timeout;

  constructor(
    private readonly coordinator: Coordinator,
    { url, idleSeconds }: NotifierOptions,
  ) {
    const { store, events, views } = coordinator;
    const warn = (message: string): void => void events.emit("warning", { message });
    this.outbox = new Outbox(store.db, url, warn);
    const tellOfIdleness = (): void => {
      try {
        this.outbox.add(idleMessage(views.status(), idleSeconds));
      } catch {
        warn("the farm stands idle, and the store cannot take the notification of it");
      }
    };
    this.idleTimer = setTimeout(tellOfIdleness, Math.min(MAX_TIMER_MS, idleSeconds * 1000)).unref();
    events.on("work", ({ work }) => work.moves > 0 && this.idleTimer.refresh());
    events.on("gain", ({ gameId }) => this.tellIfRecord(store.games.find(gameId) as StoredGame));
    events.on("hunt", ({ huntId }) => {
      if (store.hunts.standing(huntId).state === "finished") this.outbox.add(finishedMessage(views.hunt(huntId)));
    });
    // A crash may have come between a game and its message.
    for (const stored of leadingFinds(store)) this.tellIfRecord(stored);
  }

  /** To be called once the coordinator has settled, and before its store is closed. */
  async close(): Promise<void> {
    clearTimeout(this.idleTimer);
    await this.outbox.close();
  }

  private tellIfRecord(stored: StoredGame): void {
    const { store, records } = this.coordinator;
    const score = stored.game.moves.length;
    const record = asNewRecord(store, stored);
    if (stored.huntId === null || (!record && score <= (records.above ?? Infinity))) return;
    const untold = categoriesAround(stored.category).filter(
      (category) =>
        score > Math.max(this.toldScore(category), store.games.bestScore(category, { before: stored.id })) &&
        score === store.games.bestScore(category),
    );
    if (untold.length === 0) return;
    store.transaction(() => {
      const sql = "INSERT OR REPLACE INTO told_scores VALUES (@label, @score)";
      for (const category of untold) store.db.run(sql, { label: categoryLabel(category), score });
      this.outbox.add(recordMessage(stored, record));
    });
  }

  private toldScore(category: Category): number {
    const sql = "SELECT score FROM told_scores WHERE category = @label";
    return this.coordinator.store.db.value(sql, { label: categoryLabel(category) }) ?? 0;
  }
}
