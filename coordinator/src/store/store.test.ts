import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { newGame, Position, writeTranscript } from "@krechy/shared";
import { expect, onTestFinished, test, vi } from "vitest";
import { scratchFolder } from "../../../test/support/krechy.ts";
import { alterSqlite, openSqlite } from "../../../test/support/sqlite.ts";
import { Database } from "./database.ts";
import { imported, KEPT_GAMES } from "./games.ts";
import { FORMAT } from "./migrations.ts";
import { saveRecordFiles } from "./record-files.ts";
import { Store } from "./store.ts";

function gameOf(...choices) {
  const position = new Position("5T", newGame("5T").start);
  for (const choice of choices) position.play(position.legalMoves().at(choice % 15));
  return position.game;
}

function storeWithGame() {
  const data = scratchFolder();
  const store = Store.open(data, "owner");
  store.games.keep(gameOf(1, 2, 3), imported({ author: "Krechy" }));
  store.secureRecords();
  store.close();
  return { data, file: join(data, "krechy.db") };
}

test("a store carries its version, and opens again whole", () => {
  const { data, file } = storeWithGame();
  const sqlite = openSqlite(file);
  expect(sqlite.pragma("user_version", { simple: true })).toBe(FORMAT);
  sqlite.close();
  const store = Store.open(data, "reader");
  expect(store.games.best({}, 5)).toMatchObject([{ game: gameOf(1, 2, 3), metadata: { author: "Krechy" } }]);
  store.close();
});

test.each([
  ["from a newer release", (file) => alterSqlite(file, "PRAGMA user_version = 999"), /newer Krechy/],
  ["of another program", (file) => alterSqlite(file, "PRAGMA application_id = 0"), /another program/],
  ["that is no database", (file) => writeFileSync(file, "garbage ".repeat(1000)), /damaged/],
  ["cut short", (file) => writeFileSync(file, readFileSync(file).subarray(0, 10_000)), /damaged/],
  ["with a ruined page", (file) => writeFileSync(file, readFileSync(file).fill(0xff, 8192, 12_288)), /damaged/],
  ["with a ruined game", (file) => alterSqlite(file, "UPDATE games SET moves = '[1,2'"), /damaged/],
])("a store %s is refused, and its games are left alone", (_name, spoil, message) => {
  const { data, file } = storeWithGame();
  spoil(file);
  const before = readFileSync(file);
  expect(() => Store.open(data, "owner")).toThrow(message);
  expect(readFileSync(file).equals(before)).toBe(true);
  expect(readFileSync(join(data, "best-5T.txt"), "utf8")).toBe(writeTranscript(gameOf(1, 2, 3)));
});

test("a store whose first start crashed is made again", () => {
  const [data, released] = [scratchFolder(), scratchFolder()];
  writeFileSync(join(data, "krechy.db.draft"), readFileSync(storeWithGame().file).subarray(0, 6000));
  alterSqlite(join(released, "krechy.db"), "PRAGMA journal_mode = WAL");
  for (const folder of [data, released]) {
    const store = Store.open(folder, "owner");
    expect(store.games.keep(gameOf(1), imported({})).id).toBe(1);
    store.close();
    expect(readdirSync(folder)).toEqual(["krechy.db", "krechy.lock"]);
  }
});

test.each([
  ["text", () => "garbage ".repeat(1000)],
  ["one byte", () => "x"],
  ["the stump of a database", (file) => readFileSync(file).subarray(0, 5000)],
])("%s in the lock file does no harm, and the lock still keeps out a second owner", (_name, garbage) => {
  const { data, file } = storeWithGame();
  writeFileSync(join(data, "krechy.lock"), garbage(file));
  const store = Store.open(data, "owner");
  expect(store.games.best({}, 5)).toHaveLength(1);
  expect(() => Store.open(data, "owner")).toThrow(/in use/);
  store.close();
});

test("an inner transaction that fails undoes only its own work, and an outer one all of it", () => {
  const db = new Database(scratchFolder(), "owner");
  db.run("CREATE TABLE notes (text TEXT)");
  const note = (text) => db.run("INSERT INTO notes VALUES (@text)", { text, unused: 1 });
  const failing = (work) => expect(() => db.transaction(() => [work(), note(undefined.text)])).toThrow(TypeError);
  db.transaction(() => {
    note("kept");
    failing(() => note("inner"));
  });
  failing(() => db.transaction(() => note("outer")));
  expect(db.all("SELECT text FROM notes")).toStrictEqual([{ text: "kept" }]);
  db.close();
});

test("a reader sees later commits, and cannot write", () => {
  const { data } = storeWithGame();
  const [owner, reader] = [Store.open(data, "owner"), Store.open(data, "reader")];
  owner.games.keep(gameOf(4), imported({}));
  expect(reader.games.best({}, 5)).toHaveLength(2);
  expect(() => reader.games.keep(gameOf(5), imported({}))).toThrow(/readonly/);
  reader.close();
  owner.close();
});

test.each([
  [2, (file, fixture) => cpSync(fixture("version-2.db"), file)],
  [3, (file, fixture) => cpSync(fixture("version-3.db"), file)],
])("a reader sees a store of version %i as its owner would, and leaves it as it is", (_version, make) => {
  const data = scratchFolder();
  const file = join(data, "krechy.db");
  make(file, (name) => new URL(`../../../test/fixtures/stores/${name}`, import.meta.url));
  const contentsFor = (role) => {
    const store = Store.open(data, role);
    const contents = [store.games.best({}, 1000), store.games.familyCounts(), store.hunts.find(1)];
    store.close();
    return contents;
  };
  const before = readFileSync(file);
  const read = contentsFor("reader");
  expect(readFileSync(file).equals(before)).toBe(true);
  expect(read[0].length).toBeGreaterThan(1);
  expect(read).toEqual(contentsFor("owner"));
});

test("a store that is deleted under its owner is noticed", () => {
  const { data } = storeWithGame();
  const store = Store.open(data, "owner");
  store.checkWritable();
  rmSync(join(data, "krechy.db"));
  expect(() => store.checkWritable()).toThrow(/has lost its krechy.db/);
  store.close();
});

/** A folder in a file's place makes every attempt on that file fail, even for root. */
function obstruct(path) {
  rmSync(path, { force: true });
  mkdirSync(path, { recursive: true });
  return () => rmSync(path, { recursive: true });
}

function openWithFakeClock(data) {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => vi.useRealTimers());
  const warnings = [];
  const store = Store.open(data, "owner", { onWarning: (message) => warnings.push(message) });
  onTestFinished(() => store.close());
  return { store, warnings };
}

test("a transcript that cannot be replaced is warned of once, and later gets the newest game", () => {
  const { data } = storeWithGame();
  const clear = obstruct(join(data, "best-5T.txt"));
  const { store, warnings } = openWithFakeClock(data);
  for (const game of [gameOf(1, 2, 3, 4), gameOf(1, 2, 3, 4, 5)]) {
    store.games.keep(game, imported({}));
    store.secureRecords();
    vi.advanceTimersByTime(3000);
  }
  clear();
  vi.advanceTimersByTime(1000);
  expect(readFileSync(join(data, "best-5T.txt"), "utf8")).toBe(writeTranscript(gameOf(1, 2, 3, 4, 5)));
  store.close();
  expect(warnings).toEqual([expect.stringMatching(/best-5T.txt .*safe in the store/)]);
});

test("a transcript that could not be read at the start is still taken in, not overwritten", () => {
  const { data } = storeWithGame();
  const clear = obstruct(join(data, "best-5T.txt"));
  const { store } = openWithFakeClock(data);
  clear();
  writeFileSync(join(data, "best-5T.txt"), writeTranscript(gameOf(1, 2, 3, 4)));
  vi.advanceTimersByTime(1000);
  expect(store.games.best({}, 1)).toMatchObject([{ game: gameOf(1, 2, 3, 4) }]);
});

test("a file of a record that cannot be written holds up no other, and comes later", async () => {
  const { data } = storeWithGame();
  const { store, warnings } = openWithFakeClock(data);
  const [stored] = store.games.best({}, 1);
  await saveRecordFiles(store.recordsFolder, stored, store.copies);
  const names = readdirSync(store.recordsFolder);
  rmSync(store.recordsFolder, { recursive: true });

  const clear = obstruct(join(store.recordsFolder, `${names[0]}.draft`));
  await saveRecordFiles(store.recordsFolder, stored, store.copies);
  expect(warnings).toEqual([expect.stringContaining(names[0])]);
  expect(readdirSync(store.recordsFolder)).toEqual(expect.arrayContaining(names.slice(1)));
  clear();
  vi.advanceTimersByTime(1000);
  expect(readdirSync(store.recordsFolder)).toEqual(names);
});

test("a transcript that outlives its store is taken in, not overwritten", () => {
  const { data, file } = storeWithGame();
  rmSync(file);
  const store = Store.open(data, "owner");
  expect(store.games.best({}, 5)).toMatchObject([{ game: gameOf(1, 2, 3), origin: "imported" }]);
  store.close();
});

test("a missing transcript is written again", () => {
  const { data } = storeWithGame();
  rmSync(join(data, "best-5T.txt"));
  Store.open(data, "owner").close();
  expect(readFileSync(join(data, "best-5T.txt"), "utf8")).toBe(writeTranscript(gameOf(1, 2, 3)));
});

test("the shelf of games is bounded, loses its shortest first, and never a permanent one", () => {
  const store = Store.open(scratchFolder(), "owner");
  const permanent = store.games.keep(gameOf(0), imported({}));
  store.games.offer(gameOf(0, 0), imported({}));
  store.transaction(() => {
    for (let n = 0; n < 3 * KEPT_GAMES; n++) {
      store.games.offer(gameOf(n, Math.floor(n / 15), Math.floor(n / 225), n % 13, n % 7), imported({}));
    }
  });
  const games = store.games.best({}, 10_000);
  expect(games).toHaveLength(KEPT_GAMES + 1);
  expect(games.filter(({ game }) => game.moves.length < 5).map(({ id }) => id)).toEqual([permanent.id]);
  store.close();
});
