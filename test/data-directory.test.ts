/** A data directory that is emptied, read-only, full, or has a file that cannot be replaced. */
import { execFileSync, spawnSync } from "node:child_process";
import { chmodSync, cpSync, mkdirSync, readdirSync, readFileSync, rmSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { readGame } from "@krechy/shared";
import { expect, onTestFinished, test } from "vitest";
import { backUp, restore, Store } from "../coordinator/src/index.ts";
import { imported } from "../coordinator/src/store/games.ts";
import { FOUND_GAME } from "./support/farm.ts";
import { BIN, krechy, scratchFolder } from "./support/krechy.ts";
import { needProgram } from "./support/missing.ts";
import { alterSqlite } from "./support/sqlite.ts";

const FIXTURE = fileURLToPath(new URL("fixtures/stores/version-2.db", import.meta.url));
const HUNT = ["hunt", "--no-web", "--threads", 1, "--json", "--strategy", "random", "--max-moves", 1000];

const filesIn = (folder) => readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), "base64")]);

/** As a killed owner leaves it: the longest game is only in the log. */
function crashedDirectory() {
  const [live, data] = [scratchFolder(), scratchFolder()];
  restore(FIXTURE, live);
  const store = Store.open(live, "owner");
  store.secureHunt(1);
  const { id } = store.games.keep(readGame(readFileSync(FOUND_GAME)).game, imported({}));
  cpSync(live, data, { recursive: true });
  store.close();
  return { data, file: join(data, "krechy.db"), id };
}

const removeLog = (file) => ["-wal", "-shm"].map((suffix) => rmSync(file + suffix));

test.each([
  ["cut to no byte", (file) => truncateSync(file, 0), /damaged/],
  ["cut to one byte", (file) => truncateSync(file, 1), /damaged/],
  ["cut to no byte, with no log", (file) => [removeLog(file), truncateSync(file, 0)], /damaged/],
  ["deleted", (file) => rmSync(file), /has lost its krechy.db/],
  ["deleted with its log", (file) => [removeLog(file), rmSync(file)], /holds hunt-1.txt but has lost/],
  ["without tables", (file) => [removeLog(file), rmSync(file), alterSqlite(file, "VACUUM")], /damaged/],
])("a store that is %s is refused by every command, and nothing changes", async (_name, spoil, message) => {
  const { data, file } = crashedDirectory();
  const backup = join(scratchFolder(), "good.db");
  backUp(data, backup);
  spoil(file);
  const before = [filesIn(data), readFileSync(backup, "base64")];
  const refusal = { code: 1, stderr: expect.stringMatching(message) };
  expect(await krechy([...HUNT, "--data", data])).toMatchObject(refusal);
  expect(() => Store.open(data, "reader")).toThrow(message);
  expect(() => backUp(data, backup)).toThrow(message);
  expect(() => restore(backup, data)).toThrow(/a new folder/);
  expect([filesIn(data), readFileSync(backup, "base64")]).toEqual(before);
});

/** Root writes anywhere, unless it gives up that capability. */
async function krechyWithoutPrivilege(...args) {
  const command = [process.execPath, BIN, ...args.map(String)];
  if (process.getuid() === 0) command.unshift((await needProgram("setpriv")).path, "--bounding-set=-dac_override");
  return spawnSync(command[0], command.slice(1), { encoding: "utf8" });
}

test.skipIf(process.platform === "win32").each([
  ["that was closed", (data) => Store.open(data, "owner").close()],
  ["whose owner was killed", () => {}],
  ["that was copied without the log's index", (data) => rmSync(join(data, "krechy.db-shm"))],
])("a read-only store %s is listed and backed up whole (POSIX only)", async (_name, prepare) => {
  const { data, id } = crashedDirectory();
  prepare(data);
  for (const name of readdirSync(data)) chmodSync(join(data, name), 0o444);
  chmodSync(data, 0o555);
  onTestFinished(() => chmodSync(data, 0o755));
  const before = filesIn(data);
  const [backup, restored] = [join(scratchFolder(), "copy.db"), scratchFolder()];

  const listing = await krechyWithoutPrivilege("games", "--json", "--limit", 1, "--data", data);
  expect(listing).toMatchObject({ status: 0, stderr: "" });
  expect(JSON.parse(listing.stdout).id).toBe(id);
  expect(await krechyWithoutPrivilege("backup", backup, "--data", data)).toMatchObject({ status: 0, stderr: "" });
  expect((await krechyWithoutPrivilege(...HUNT, "--data", data)).stderr).toMatch(/^error: .*cannot be written/);
  expect(filesIn(data)).toEqual(before);
  restore(backup, restored);
  expect(readGame(readFileSync(join(restored, "best-5T.txt"))).game).toEqual(readGame(readFileSync(FOUND_GAME)).game);
});

test("a hunt whose transcript cannot be replaced ends well, and the next start writes the file", async () => {
  const data = scratchFolder();
  Store.open(data, "owner").close();
  const file = join(data, "hunt-1.txt");
  mkdirSync(file);
  const { code, stdout, stderr } = await krechy([...HUNT, "--data", data]);
  expect(code, stderr).toBe(0);
  expect(stderr.match(/cannot write \S+hunt-1.txt/g)).toHaveLength(1);
  expect(stderr).toMatch(/hunt-1.txt is out of date/);
  rmSync(file, { recursive: true });
  Store.open(data, "owner").close();
  expect(readGame(readFileSync(file)).game.moves).toHaveLength(JSON.parse(stdout).score);
});

test("a full disk is noticed with no hunt, and so is the room that is made", async () => {
  const { path: prlimit } = await needProgram("prlimit");
  // A limit on the size of files makes writes fail as they do on a full disk. No other test runs in this process meanwhile.
  const limitFiles = (size) => execFileSync(prlimit, [`--pid=${process.pid}`, `--fsize=${size}:`]);
  const store = Store.open(scratchFolder(), "owner");
  const before = readdirSync(store.directory);
  store.checkWritable();
  // Node ignores the signal of that limit, but a library of the tests would end the process.
  process.removeAllListeners("SIGXFSZ").on("SIGXFSZ", () => {});
  limitFiles(1000);
  try {
    expect(() => store.checkWritable()).toThrow(/full disk/);
  } finally {
    limitFiles("unlimited");
  }
  store.checkWritable();
  expect(readdirSync(store.directory)).toEqual(before);
  store.close();
});
