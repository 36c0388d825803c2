/** A whole store as one SQLite file. Any version is copied as it is, so a backup can come before an upgrade. */
import { existsSync, mkdirSync, rmSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { KrechyError, messageOf, plainText } from "@krechy/shared";
import { flushFile, moveIntoPlace } from "./durable-files.ts";
import {
  APPLICATION_ID,
  type Connection,
  checkedVersion,
  connect,
  explainStoreError,
  hasStore,
  pragma,
  Reading,
  requireStore,
  STORE_FILE,
  selectValue,
} from "./sqlite-file.ts";
import { Store } from "./store.ts";

export interface Contents {
  readonly hunts: number;
  readonly games: number;
}

/** A hunt may be writing meanwhile. An earlier backup is replaced only once the new one is whole. */
export function backUp(directory: string, file: string): Contents {
  const source = explained(directory, () => requireStore(directory));
  if (basename(file).toLowerCase().startsWith(STORE_FILE)) {
    throw new KrechyError(`a backup cannot be called ${STORE_FILE}, like a store in use; choose another name`);
  }
  if (existsSync(file) && !isStore(file)) {
    throw new KrechyError(`${plainText(file)} exists and is no backup, so it was left alone; choose another name`);
  }
  explained(directory, () => reading(source, (sqlite) => checkedVersion(sqlite, directory)));
  if (existsSync(file) && !isEarlierState(file, source)) {
    throw new KrechyError(
      `${plainText(file)} is a backup that holds what this store lacks, so it was left alone; choose another name`,
    );
  }
  return copyStore(source, file);
}

/**
 * A store never drops a hunt's row or a permanent game, and never plans fewer jobs. So a backup with anything more is
 * of another store, or of a copy that has gone its own way. One that cannot be read may be either.
 */
function isEarlierState(backup: string, source: string): boolean {
  const marks = `SELECT 'hunt ' || id || ' ' || created_at AS name, jobs_planned AS progress FROM hunts
    UNION ALL SELECT 'game ' || id || ' ' || created_at, score FROM games WHERE permanent`;
  const progressOf = (sqlite: Connection): Record<string, number> =>
    JSON.parse(selectValue(sqlite, `(SELECT json_group_object(name, progress) FROM (${marks}))`) as string);
  try {
    const [before, now] = [reading(backup, progressOf), reading(source, progressOf)];
    return Object.entries(before).every(([name, progress]) => progress <= (now[name] ?? -1));
  } catch {
    return false;
  }
}

/** Opening the copy brings it up to date, and writes the best games out as text. */
export function restore(file: string, directory: string): Contents & { readonly formerGuests: string[] } {
  requireBackup(file);
  if (explained(directory, () => hasStore(directory))) {
    throw new KrechyError(`${plainText(directory)} holds a store already; restore into a new folder with --data`);
  }
  const formerGuests: string[] = [];
  const contents = copyStore(file, join(directory, STORE_FILE), directory, (draft) =>
    formerGuests.push(...dropLinks(draft)),
  );
  Store.open(directory, "owner").close();
  return { ...contents, formerGuests };
}

/** A backup cannot know which guests' links have been revoked since it was made. Gives their names. */
function dropLinks(file: string): string[] {
  const sqlite = connect(file, false);
  try {
    if (!selectValue(sqlite, "EXISTS (SELECT 1 FROM sqlite_schema WHERE name = 'guests')")) return [];
    const names = selectValue(sqlite, "(SELECT json_group_array(name ORDER BY name) FROM guests)") as string;
    sqlite.exec("PRAGMA journal_mode = MEMORY; DELETE FROM guests");
    return JSON.parse(names);
  } finally {
    sqlite.close();
  }
}

/** For reading, whichever format it has. The file stays as it is. */
export function openBackup(file: string): Store {
  requireBackup(file);
  try {
    return Store.open(dirname(file), "reader", { backup: basename(file) });
  } catch (error) {
    if (!(error instanceof KrechyError)) throw error;
    throw new KrechyError(`the backup ${plainText(file)} is damaged, or was written by a newer Krechy`);
  }
}

function requireBackup(file: string): void {
  if (!isStore(file))
    throw new KrechyError(`${plainText(file)} is no Krechy backup; name a file that krechy backup wrote`);
}

function copyStore(source: string, target: string, folderToMake?: string, change?: (draft: string) => void): Contents {
  const draft = resolve(`${target}.${process.pid}.draft`);
  try {
    if (folderToMake !== undefined) mkdirSync(folderToMake, { recursive: true });
    reading(source, (sqlite) => sqlite.prepare("VACUUM INTO ?").run(draft));
    const count = (sqlite: Connection, table: string): number =>
      Number(selectValue(sqlite, `(SELECT count(*) FROM ${table})`));
    const contents = reading(draft, (sqlite) => ({ hunts: count(sqlite, "hunts"), games: count(sqlite, "games") }));
    change?.(draft);
    flushFile(draft);
    moveIntoPlace(draft, target);
    return contents;
  } catch (error) {
    if (existsSync(draft)) rmSync(draft);
    const advice = "check that the first is whole, and that the second's folder exists and has room";
    throw new KrechyError(plainText(`cannot copy ${source} to ${target} (${messageOf(error)}); ${advice}`, 1000));
  }
}

function isStore(file: string): boolean {
  try {
    return reading(file, (sqlite) => pragma(sqlite, "application_id") === APPLICATION_ID);
  } catch {
    return false;
  }
}

function reading<Value>(file: string, read: (sqlite: Connection) => Value): Value {
  const opened = new Reading(file);
  try {
    return read(opened.sqlite);
  } finally {
    opened.close();
  }
}

function explained<Value>(directory: string, work: () => Value): Value {
  try {
    return work();
  } catch (error) {
    throw explainStoreError(directory, error);
  }
}
