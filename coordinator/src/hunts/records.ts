/** Records: a find above the published one is saved as files, and one above all that we know of is announced. */
import { bestKnownScore, categoriesAround, categoryFilter, knownRecords, type NewRecord } from "@krechy/shared";
import type { Events } from "../events.ts";
import type { StoredGame } from "../store/games.ts";
import { saveRecordFiles } from "../store/record-files.ts";
import type { Store } from "../store/store.ts";

export class Records {
  /** Resolves once the files of every record so far are written. */
  saved = Promise.resolve();

  constructor(
    private readonly store: Store,
    events: Events,
    private readonly onFault: (error: unknown) => void,
    /** The owner also wants to hear of a best score above this. */
    readonly above?: number,
  ) {
    events.on("gain", ({ huntId, gameId }) => {
      const stored = store.games.find(gameId) as StoredGame;
      this.saveIfAbovePublished(stored);
      const record = asNewRecord(store, stored);
      if (record) events.emit("world-record", { ...record, huntId, folder: store.recordsFolder });
    });
    for (const stored of leadingFinds(store)) this.saveIfAbovePublished(stored);
  }

  /** The new records that this store's hunts hold. */
  standing(): NewRecord[] {
    return leadingFinds(this.store).flatMap((stored) => asNewRecord(this.store, stored) ?? []);
  }

  private saveIfAbovePublished(stored: StoredGame): void {
    const { recordsFolder, copies } = this.store;
    const isAbove = categoriesAround(stored.category).some(
      (category) => stored.game.moves.length > (knownRecords(category).published?.score ?? Infinity),
    );
    if (!isAbove || stored.huntId === null) return;
    this.saved = this.saved.then(() => saveRecordFiles(recordsFolder, stored, copies)).catch(this.onFault);
  }
}

/** The best game of each category, where a hunt of this store has found it. */
export function leadingFinds({ games }: Store): StoredGame[] {
  const ids = new Set(games.categories().flatMap((category) => games.ids("best", categoryFilter(category), 1)));
  return [...ids].flatMap((id) => games.find(id) ?? []).filter(({ huntId }) => huntId !== null);
}

/** A game is a new record if it is above the best that we know of, and no other store's or earlier game is as long. */
export function asNewRecord({ games }: Store, stored: StoredGame): NewRecord | undefined {
  const { id: gameId, game, huntId, createdAt: foundAt } = stored;
  const score = game.moves.length;
  for (const category of huntId === null ? [] : categoriesAround(stored.category)) {
    const known = bestKnownScore(category);
    // Where no score is known, there is none to beat.
    if (known === 0 || score <= known) continue;
    if (games.bestScore(category) > score || games.bestScore(category, { before: gameId }) === score) continue;
    return { gameId, ...stored.category, ...category, score, known, foundAt };
  }
  return undefined;
}
