/** An open store: its lock, its upgrade, statements and transactions. */
import { mkdirSync, rmSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { categoryOfGame, figureOf, type Game, movesCodec, pointsCodec, type Variant } from "@krechy/shared";
import type { StatementSyncInstance } from "@photostructure/sqlite";
import * as z from "zod";
import { flushFile, moveIntoPlace } from "./durable-files.ts";
import { FIRST_FORMAT, FORMAT, MIGRATIONS } from "./migrations.ts";
import {
  APPLICATION_ID,
  type Connection,
  checkedVersion,
  codeOf,
  connect,
  hasStore,
  pragma,
  Reading,
  requireStore,
  STORE_FILE,
  StoreInUseError,
  storeFault,
} from "./sqlite-file.ts";

const LOCK_FILE = "krechy.lock";

/** The log grows for as long as a reader holds on, and SQLite never shrinks it unless told. Its usual size is 4 MB. */
const MAX_IDLE_LOG_BYTES = 8 * 1024 * 1024;

/** The owner creates, upgrades and writes the store. Any number of readers, in any thread or process, may look on. */
export type Role = "owner" | "reader";

/** Text is cut at its first NUL character, so free text belongs in JSON. */
export type Parameters = Record<string, string | number | Uint8Array | null>;

export class Database {
  private readonly sqlite: Connection;
  /** What `close` lets go of, from the last to the first. */
  private readonly held: { close(): void }[] = [];
  private readonly statements = new Map<string, StatementSyncInstance>();

  constructor(
    readonly directory: string,
    role: Role,
    backup?: string,
  ) {
    try {
      this.sqlite = role === "owner" ? this.openAsOwner() : this.openAsReader(backup);
    } catch (error) {
      this.close();
      throw error;
    }
  }

  run(sql: string, parameters: Parameters = {}): { changes: number; lastInsertRowid: number } {
    const { changes, lastInsertRowid } = this.prepared(sql).run(parameters);
    return { changes: Number(changes), lastInsertRowid: Number(lastInsertRowid) };
  }

  get<Row>(sql: string, parameters: Parameters = {}): Row | undefined {
    // A write must run to its end, or a failure of its commit would go unseen.
    if (sql.includes("RETURNING")) return this.all<Row>(sql, parameters)[0];
    const row = this.prepared(sql).get(parameters);
    return row && { ...row };
  }

  all<Row>(sql: string, parameters: Parameters = {}): Row[] {
    // SQLite's own rows have no prototype.
    return this.prepared(sql)
      .all(parameters)
      .map((row) => ({ ...row }));
  }

  /** The first column of the first row. */
  value<Value>(sql: string, parameters: Parameters = {}): Value | undefined {
    return Object.values(this.get<Record<string, Value>>(sql, parameters) ?? {})[0];
  }

  /** The first column of every row. */
  column<Value>(sql: string, parameters: Parameters = {}): Value[] {
    return this.all<Record<string, Value>>(sql, parameters).map((row) => Object.values(row)[0] as Value);
  }

  has(sql: string, parameters: Parameters = {}): boolean {
    return this.get(sql, parameters) !== undefined;
  }

  /** Transactions may nest: an inner one that throws undoes only its own work. */
  transaction<Value>(work: () => Value): Value {
    this.run("SAVEPOINT work");
    try {
      const value = work();
      this.run("RELEASE work");
      return value;
    } catch (error) {
      // After some faults, such as a full disk, SQLite has already undone everything.
      if (this.sqlite.isTransaction) this.sqlite.exec("ROLLBACK TO work; RELEASE work");
      throw error;
    }
  }

  /** A commit survives the death of the process by itself. After this it also survives a power cut. */
  flushToDisk(): void {
    const frames = this.get("PRAGMA wal_checkpoint(PASSIVE)") as { log: number; checkpointed: number };
    if (frames.checkpointed === frames.log) return;
    // A checkpoint that a reader holds back, as a backup does, may sync nothing. SQLite keeps no locks on this file.
    flushFile(join(this.directory, `${STORE_FILE}-wal`));
  }

  close(): void {
    for (const each of this.held.splice(0).reverse()) each.close();
  }

  private prepared(sql: string): StatementSyncInstance {
    const statement = this.statements.get(sql) ?? this.sqlite.prepare(sql);
    this.statements.set(sql, statement);
    return statement;
  }

  /** Nothing is written before the file is known to be ours, whole, and not from a later release. */
  private openAsOwner(): Connection {
    const file = join(this.directory, STORE_FILE);
    if (!hasStore(this.directory)) mkdirSync(this.directory, { recursive: true });
    this.hold(takeLock(this.directory));
    // Asked again, because another owner may have come and gone before the lock was ours.
    if (!hasStore(this.directory)) create(file);
    const sqlite = this.hold(connect(file, false));
    const version = this.knownVersion(sqlite);
    sqlite.exec(
      `PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA journal_size_limit = ${MAX_IDLE_LOG_BYTES}`,
    );
    // On macOS a plain sync leaves the data in the drive's cache.
    sqlite.exec("PRAGMA checkpoint_fullfsync = ON");
    // The log is opened by the first read, and a checkpoint fails before that.
    pragma(sqlite, "user_version");
    if (version < FORMAT) migrate(sqlite, version);
    return sqlite;
  }

  /** An older store is left as it is, so that the release that wrote it can go on with it. */
  private openAsReader(backup?: string): Connection {
    const reading = this.hold(
      new Reading(backup === undefined ? requireStore(this.directory) : join(this.directory, backup)),
    );
    const version = this.knownVersion(reading.sqlite);
    if (version < FORMAT) reading.divert((copy) => migrate(copy, version));
    return reading.sqlite;
  }

  private knownVersion(sqlite: Connection): number {
    const version = checkedVersion(sqlite, this.directory);
    if (version > 0 && version < FIRST_FORMAT) throw storeFault(this.directory, "was written by no release of Krechy");
    if (version <= FORMAT) return version;
    throw storeFault(this.directory, "was written by a newer Krechy; upgrade to open it");
  }

  private hold<Held extends { close(): void }>(held: Held): Held {
    this.held.push(held);
    return held;
  }
}

/** SQLite's file lock, which the system releases however the process ends. */
function takeLock(directory: string, mayClear = true): Connection {
  const file = join(directory, LOCK_FILE);
  const lock = connect(file, false);
  try {
    lock.exec("PRAGMA busy_timeout = 0; PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE");
    return lock;
  } catch (error) {
    lock.close();
    if (codeOf(error) === "SQLITE_BUSY") throw new StoreInUseError(directory);
    if (!mayClear) throw error;
    // Nobody holds the lock, and what its file contains means nothing.
    truncateSync(file);
    return takeLock(directory, false);
  }
}

/** A crash leaves either a whole store or a draft, which the next start replaces. */
function create(file: string): void {
  const draft = `${file}.draft`;
  rmSync(draft, { force: true });
  const sqlite = connect(draft, false);
  try {
    sqlite.exec("PRAGMA journal_mode = MEMORY; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON");
    migrate(sqlite, 0);
  } finally {
    sqlite.close();
  }
  moveIntoPlace(draft, file);
}

/** If a step fails, closing the connection undoes them all. */
function migrate(sqlite: Connection, version: number): void {
  const define = (name: string, of: (game: Game) => string | number): void =>
    sqlite.function(name, (variant: Variant, start: string, moves: string) =>
      of({ variant, start: fromJson(pointsCodec, start), moves: fromJson(movesCodec, moves) }),
    );
  define("is_symmetric", (game) => Number(categoryOfGame(game).symmetric));
  define("figure_of", figureOf);
  sqlite.exec("BEGIN");
  for (const step of MIGRATIONS.slice(Math.max(0, version + 1 - FIRST_FORMAT))) sqlite.exec(step);
  sqlite.exec(`PRAGMA application_id = ${APPLICATION_ID}; PRAGMA user_version = ${FORMAT}; COMMIT`);
}

export function toJson<Value>(schema: z.ZodType<Value>, value: Value): string {
  return JSON.stringify(z.encode(schema, value));
}

export function fromJson<Value>(schema: z.ZodType<Value>, text: string): Value {
  try {
    return schema.parse(JSON.parse(text));
  } catch (cause) {
    throw Object.assign(new Error("a stored value cannot be read", { cause }), { code: "DAMAGED_VALUE" });
  }
}
