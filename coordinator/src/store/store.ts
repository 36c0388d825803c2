import { randomBytes } from "node:crypto";
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Category, categoriesAround, categoryOfGame, categoryTag, readGame, writeGame } from "@krechy/shared";
import { AuditTable } from "./audits.ts";
import { Database, type Role } from "./database.ts";
import { Copies } from "./durable-files.ts";
import { GameTable, imported } from "./games.ts";
import { HuntTable } from "./hunts.ts";
import { JobTable } from "./jobs.ts";
import { explainStoreError, requireStore } from "./sqlite-file.ts";
import { WorkerTable } from "./workers.ts";

/** About what one commit adds to the log. */
const PROBE_BYTES = 64 * 1024;

export interface StoreOptions {
  /** For a reader: the name of a backup in the directory, to be read in place of a store. */
  readonly backup?: string;
  /** Hears of a copy of a game that could not be written, from the opening on. By default it goes to standard error. */
  readonly onWarning?: (message: string) => void;
  /** A file that is not to be rewritten, even if it is one of the store's copies. */
  readonly spare?: string;
}

/** A data directory: the SQLite file that holds the truth, and plain copies of the best games. */
export class Store {
  readonly hunts: HuntTable;
  readonly jobs: JobTable;
  readonly games: GameTable;
  readonly workers: WorkerTable;
  readonly audits: AuditTable;
  readonly copies: Copies;
  /** The records' transcripts that have been read, and so may be overwritten. */
  private readonly read = new Set<string>();

  private constructor(
    /** For the tables that a strategy keeps for itself. */
    readonly db: Database,
    { onWarning, spare }: StoreOptions,
  ) {
    this.copies = new Copies(onWarning, spare);
    this.hunts = new HuntTable(db);
    this.jobs = new JobTable(db);
    this.games = new GameTable(db);
    this.workers = new WorkerTable(db);
    this.audits = new AuditTable(db);
  }

  static open(directory: string, role: Role, options: StoreOptions = {}): Store {
    let store: Store | undefined;
    try {
      store = new Store(new Database(directory, role, options.backup), options);
      if (role === "owner") store.reconcileTranscripts();
      return store;
    } catch (error) {
      store?.close();
      throw explainStoreError(directory, error);
    }
  }

  get directory(): string {
    return this.db.directory;
  }

  transaction<Value>(work: () => Value): Value {
    return this.db.transaction(work);
  }

  explain(error: unknown): unknown {
    return explainStoreError(this.directory, error);
  }

  /**
   * Throws the reason if the store is gone or its disk takes no more, and passes again once that is mended.
   * SQLite is no witness here: it can reuse its log for a while on a full disk.
   */
  checkWritable(): void {
    const probe = join(this.directory, ".probe");
    try {
      requireStore(this.directory);
      try {
        writeFileSync(probe, randomBytes(PROBE_BYTES));
      } finally {
        rmSync(probe, { force: true });
      }
    } catch (error) {
      throw this.explain(error);
    }
  }

  get recordsFolder(): string {
    return join(this.directory, "records");
  }

  huntTranscriptPath(huntId: number): string {
    return join(this.directory, `hunt-${huntId}.txt`);
  }

  /** Makes a hunt's best game safe from a power cut, and readable without Krechy. */
  secureHunt(huntId: number): void {
    const game = this.hunts.bestGame(huntId);
    this.secureRecords(categoriesAround(categoryOfGame(game)));
    this.copies.write(this.huntTranscriptPath(huntId), () => writeGame(game, "krechy"));
    // SQLite would go on writing to a file that has been deleted.
    requireStore(this.directory);
  }

  secureRecords(categories: readonly Category[] = this.games.categories()): void {
    this.db.flushToDisk();
    for (const category of categories) {
      const name = `best-${categoryTag(category)}.txt`;
      this.copies.write(join(this.directory, name), () => {
        if (!this.read.has(name)) this.takeInIfAhead(category, name);
        const record = this.games.leader(category);
        return record && writeGame(record.game, "krechy");
      });
    }
  }

  close(): void {
    this.copies.close();
    this.db.close();
  }

  /** A crash may have come between store and file, or the last owner may have left a draft unplaced. */
  private reconcileTranscripts(): void {
    this.secureRecords();
    const drafted = readdirSync(this.directory).flatMap((name) => /(?<=^hunt-)\d+(?=\.txt\.draft$)/.exec(name) ?? []);
    const hunts = [...this.hunts.running(), ...drafted.flatMap((id) => this.hunts.find(Number(id)) ?? [])];
    for (const { id } of hunts) this.secureHunt(id);
  }

  /** A file that is ahead of the store, as after a restore, is never overwritten. */
  private takeInIfAhead(category: Category, name: string): void {
    const path = join(this.directory, name);
    const reading = existsSync(path) ? readGame(readFileSync(path), { variant: category.variant }) : undefined;
    if (reading?.legal && reading.game.moves.length > this.games.bestScore(category)) {
      this.games.keep(reading.game, imported({ source: name }));
      this.db.flushToDisk();
    }
    this.read.add(name);
  }
}
