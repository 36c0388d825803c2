/** A store's file as SQLite sees it: connecting, telling whether it is whole, and putting its faults into words. */
import { chmodSync, copyFileSync, existsSync, mkdtempSync, readdirSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { KrechyError, plainText } from "@krechy/shared";
import { DatabaseSync, type DatabaseSyncInstance } from "@photostructure/sqlite";

export type Connection = DatabaseSyncInstance;

export const STORE_FILE = "krechy.db";

/** "KRCH", which marks the file as ours. */
export const APPLICATION_ID = 0x4b524348;

/** How long a statement waits for another connection to let go. */
const BUSY_TIMEOUT_MS = 5000;

/** SQLite's default, which every store has. */
const PAGE_BYTES = 4096;

/** Files that only a store leaves behind, and that a new store would overwrite or misread. */
const TRACES = /^(hunt-\d+\.txt|krechy\.db-wal)$/;
const TRANSCRIPTS = /^(hunt|best)-.+\.txt$/;

export function connect(file: string, readOnly: boolean): Connection {
  // A relative path that starts with "file:" would be taken for a URL.
  const sqlite = new DatabaseSync(resolve(file), {
    readOnly,
    timeout: BUSY_TIMEOUT_MS,
    allowUnknownNamedParameters: true,
  });
  const close = sqlite.close.bind(sqlite);
  return Object.defineProperty(sqlite, "close", {
    value: (): void => {
      if (sqlite.isTransaction) sqlite.exec("ROLLBACK");
      if (!readOnly) putLogAway(sqlite);
      close();
    },
  });
}

/**
 * The last binding for Node 20 cannot finalize a statement, so a connection that has prepared one stays open until that
 * is collected. This does at once what a real close would: all is in the store's one file, and no lock is held.
 */
function putLogAway(sqlite: Connection): void {
  try {
    if (selectValue(sqlite, "total_changes()") === 0 || pragma(sqlite, "journal_mode") !== "wal") return;
    sqlite.exec("PRAGMA busy_timeout = 0; PRAGMA wal_checkpoint(TRUNCATE)");
    // A new log is opened only by the next read.
    sqlite.exec("PRAGMA journal_mode = DELETE; PRAGMA journal_mode = WAL");
  } catch {
    // A reader still needs the log, or the disk is full. The log stays, and nothing is lost.
  }
}

/** The value of an SQL expression. It prepares no statement, which would keep the file open after `close`. */
export function selectValue(sqlite: Connection, expression: string): unknown {
  let value: unknown;
  sqlite.function("hand_over", (result: unknown) => {
    value = result;
    return null;
  });
  sqlite.exec(`SELECT hand_over(${expression})`);
  return value;
}

export function pragma(sqlite: Connection, name: string): unknown {
  return selectValue(sqlite, `(SELECT * FROM pragma_${name})`);
}

/**
 * Whether the directory has a store; one that it has lost is refused. This comes before SQLite is asked, which would
 * take a stump of a file for a new store, and delete the log beside it.
 */
export function hasStore(directory: string): boolean {
  const size = statSync(join(directory, STORE_FILE), { throwIfNoEntry: false })?.size;
  if (size !== undefined && size < PAGE_BYTES) throw storeFault(directory, DAMAGED);
  const trace = size === undefined && existsSync(directory) && readdirSync(directory).find((name) => TRACES.test(name));
  if (trace) {
    const advice = "put it back, restore a backup into a new folder, or choose another --data";
    throw storeFault(directory, `holds ${trace} but has lost its ${STORE_FILE}, and was left as it is; ${advice}`);
  }
  return size !== undefined;
}

export function requireStore(directory: string): string {
  if (hasStore(directory)) return join(directory, STORE_FILE);
  throw new KrechyError(`there is no store in ${plainText(directory)}; run krechy hunt first, or name one with --data`);
}

/** The version of the file's format, once the file is known to be ours and whole. */
export function checkedVersion(sqlite: Connection, directory: string): number {
  if (!selectValue(sqlite, "EXISTS (SELECT 1 FROM sqlite_schema)")) {
    // Release 0.1 could crash before it had made the tables, but then it had written no game either.
    if (readdirSync(directory).some((name) => TRANSCRIPTS.test(name))) throw storeFault(directory, DAMAGED);
    return 0;
  }
  if (pragma(sqlite, "application_id") !== APPLICATION_ID) {
    throw storeFault(directory, "belongs to another program; choose another --data");
  }
  if (pragma(sqlite, "quick_check") !== "ok") throw storeFault(directory, DAMAGED);
  return pragma(sqlite, "user_version") as number;
}

/** Reads a file without changing it, be it in use, in a read-only folder, or both. */
export class Reading {
  sqlite: Connection;
  private folder?: string;

  constructor(file: string) {
    this.sqlite = connect(file, true);
    try {
      this.startOrCopy(file);
    } catch (error) {
      this.close();
      throw error;
    }
  }

  /** Goes on with a private copy of the present state, to which `change` has been applied. */
  divert(change: (copy: Connection) => void): void {
    const copy = this.privateFile("changed.db");
    this.sqlite.prepare("VACUUM INTO ?").run(copy);
    this.switchTo(copy);
    change(this.sqlite);
    this.sqlite.exec("PRAGMA query_only = ON");
  }

  close(): void {
    if (this.sqlite.isOpen) this.sqlite.close();
    try {
      if (this.folder) rmSync(this.folder, { recursive: true, force: true });
    } catch {
      // Windows deletes no file that a statement keeps open. The copy stays among its temporary files.
    }
  }

  /** To read a log, SQLite must find or make an index beside it. Where it cannot, no writer is at work. */
  private startOrCopy(file: string): void {
    try {
      pragma(this.sqlite, "schema_version");
    } catch (error) {
      if (!/^SQLITE_(CANTOPEN|READONLY)/.test(codeOf(error))) throw error;
      const copy = this.privateFile(STORE_FILE);
      for (const suffix of ["", "-wal", "-journal"].filter((each) => existsSync(file + each))) {
        copyFileSync(file + suffix, copy + suffix);
        chmodSync(copy + suffix, 0o600);
      }
      this.switchTo(copy);
    }
  }

  private switchTo(copy: string): void {
    this.sqlite.close();
    this.sqlite = connect(copy, false);
  }

  private privateFile(name: string): string {
    this.folder ??= mkdtempSync(join(tmpdir(), "krechy-reading-"));
    return join(this.folder, name);
  }
}

const DAMAGED =
  "is damaged, and was left as it is; restore a backup into a new folder, or choose another --data. " +
  "The best games are also in the .txt files there";
const UNWRITABLE = "cannot be written; make it a folder that you may write to, or choose another --data";

const FAULTS: readonly [code: RegExp, problem: string][] = [
  [/^(SQLITE_FULL|ENOSPC|EDQUOT|EFBIG)/, "is on a full disk; free some space and run the same command again"],
  [/^(SQLITE_IOERR|EIO)/, "is on a disk that is full or failing; check it and run the same command again"],
  [/^(SQLITE_(CORRUPT|NOTADB)|DAMAGED_VALUE)/, DAMAGED],
  [/^(SQLITE_(READONLY|CANTOPEN|PERM)|EACCES|EPERM|EROFS|EEXIST|ENOTDIR|ENOENT|EISDIR)/, UNWRITABLE],
  [/^SQLITE_(BUSY|LOCKED)/, "is locked by another program; close that and run the same command again"],
];

/** Turns what SQLite or the file system says into advice. Any other error is a bug, and stays as it is. */
export function explainStoreError(directory: string, error: unknown): unknown {
  const problem = FAULTS.find(([code]) => code.test(codeOf(error)))?.[1];
  return problem ? storeFault(directory, problem) : error;
}

export function storeFault(directory: string, problem: string): KrechyError {
  return new KrechyError(`the data directory ${plainText(directory)} ${problem}`);
}

export class StoreInUseError extends KrechyError {
  constructor(directory: string, advice = "stop that one, or choose another --data") {
    super(storeFault(directory, `is in use by another krechy process; ${advice}`).message);
  }
}

export function codeOf(error: unknown): string {
  const { sqliteCodeName, code } = error as { sqliteCodeName?: string; code?: string };
  return String(sqliteCodeName ?? code);
}
