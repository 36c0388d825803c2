/** The owner of a store, while a reader such as a backup holds on to an old state of it. */
import fs, { statSync } from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { Database } from "../coordinator/src/store/database.ts";
import { scratchFolder } from "./support/krechy.ts";
import { openSqlite } from "./support/sqlite.ts";

const MB = 2 ** 20;

function openWithReader() {
  const data = scratchFolder();
  const db = new Database(data, "owner");
  db.run("CREATE TABLE filler (bytes BLOB)");
  const reader = openSqlite(join(data, "krechy.db"), { readOnly: true });
  reader.exec("BEGIN; SELECT * FROM filler");
  onTestFinished(() => {
    reader.close();
    db.close();
  });
  const write = (bytes) => db.run("INSERT INTO filler VALUES (zeroblob(@bytes))", { bytes });
  return { db, reader, write, logSize: () => statSync(join(data, "krechy.db-wal")).size };
}

test("syncs the log itself when the reader keeps a checkpoint from doing so", () => {
  const { db, reader, write } = openWithReader();
  write(1);
  const fsyncSync = vi.spyOn(fs, "fsyncSync");
  syncBuiltinESMExports();
  onTestFinished(() => {
    fsyncSync.mockRestore();
    syncBuiltinESMExports();
  });
  db.flushToDisk();
  expect(fsyncSync).toHaveBeenCalledOnce();
  reader.exec("COMMIT");
  db.flushToDisk();
  expect(fsyncSync).toHaveBeenCalledOnce();
});

test("gives the log's space back when the reader has left", () => {
  const { db, reader, write, logSize } = openWithReader();
  write(20 * MB);
  expect(logSize()).toBeGreaterThan(20 * MB);
  reader.exec("COMMIT");
  db.flushToDisk();
  write(1);
  expect(logSize()).toBeLessThanOrEqual(8 * MB);
});
