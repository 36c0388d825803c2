import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileLabelOf, type Game, readGame, VARIANTS, type Variant, writeGame } from "@krechy/shared";
import { Database, explainStoreError } from "./database.ts";
import { replaceFile } from "./durable-files.ts";
import { FamilyTable } from "./families.ts";
import { GameTable, imported } from "./games.ts";
import { HuntTable } from "./hunts.ts";
import { JobTable } from "./jobs.ts";

/** A data directory: the SQLite file that holds the truth, and plain copies of the best games. */
export class Store {
  readonly hunts: HuntTable;
  readonly jobs: JobTable;
  readonly games: GameTable;
  readonly families: FamilyTable;
  private readonly db: Database;

  private constructor(db: Database) {
    this.db = db;
    this.hunts = new HuntTable(db);
    this.jobs = new JobTable(db);
    this.games = new GameTable(db);
    this.families = new FamilyTable(db);
  }

  static open(directory: string, role: "owner" | "reader"): Store {
    let store: Store | undefined;
    try {
      store = new Store(new Database(directory, role));
      if (role === "owner") store.reconcileTranscripts();
      return store;
    } catch (error) {
      store?.close();
      throw explainStoreError(directory, error);
    }
  }

  transaction<Value>(work: () => Value): Value {
    return this.db.transaction(work);
  }

  explain(error: unknown): unknown {
    return explainStoreError(this.db.directory, error);
  }

  get recordsFolder(): string {
    return join(this.db.directory, "records");
  }

  huntTranscriptPath(huntId: number): string {
    return join(this.db.directory, `hunt-${huntId}.txt`);
  }

  /** Makes a hunt's best game safe from a power cut, and readable without Krechy. */
  secureHunt(huntId: number): void {
    const game = this.hunts.bestGame(huntId);
    this.secureRecord(game.variant);
    saveTranscript(this.huntTranscriptPath(huntId), game);
  }

  secureRecord(variant: Variant): void {
    this.db.flushToDisk();
    const [record] = this.games.best({ variant }, 1);
    if (record) saveTranscript(this.recordPath(variant), record.game);
  }

  close(): void {
    this.db.close();
  }

  private recordPath(variant: Variant): string {
    return join(this.db.directory, recordFileOf(variant));
  }

  /** A crash may have come between store and file. A file that is ahead, as after a restore, is never overwritten. */
  private reconcileTranscripts(): void {
    for (const variant of VARIANTS) {
      const path = this.recordPath(variant);
      const reading = existsSync(path) ? readGame(readFileSync(path), { variant }) : undefined;
      const storedScore = this.games.best({ variant }, 1)[0]?.game.moves.length ?? 0;
      if (reading?.legal && reading.game.moves.length > storedScore) {
        this.games.keep(reading.game, imported({ source: recordFileOf(variant) }));
      }
      this.secureRecord(variant);
    }
    for (const { id } of this.hunts.running()) this.secureHunt(id);
  }
}

function recordFileOf(variant: Variant): string {
  return `best-${fileLabelOf(variant)}.txt`;
}

function saveTranscript(path: string, game: Game): void {
  const text = writeGame(game, "krechy");
  if (!existsSync(path) || readFileSync(path, "utf8") !== text) replaceFile(path, text);
}
