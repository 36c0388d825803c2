import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { Store } from "@krechy/coordinator";
import { expect, test, vi } from "vitest";
import { GuestTable } from "../coordinator/src/guests/table.ts";
import { krechy, scratchFolder, startKrechy } from "./support/krechy.ts";
import { openSqlite } from "./support/sqlite.ts";

const FIXTURE = fileURLToPath(new URL("fixtures/stores/version-2.db", import.meta.url));

const huntIn = (data, ...flags) => ["hunt", "--no-web", "--threads", 1, "--data", data, "--json", ...flags];
const resultOf = async (args) => JSON.parse((await krechy(args)).stdout);
const gamesIn = async (data) => (await krechy(["games", "--json", "--limit", 1000, "--data", data])).stdout;

test("a hunt that is backed up as it runs comes to the same end from the copy", async () => {
  const [data, elsewhere] = [scratchFolder(), join(scratchFolder(), "new folder")];
  const file = join(scratchFolder(), "it's a backup.db");
  const flags = ["--seed", 5, "--set", "patience=5000"];
  const running = startKrechy(huntIn(data, ...flags));
  await vi.waitFor(() => expect(existsSync(join(data, "best-5T.txt"))).toBe(true), { timeout: 30_000 });
  expect(await krechy(["backup", file, "--data", data])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("1 hunt"),
  });
  await running.kill("SIGINT");
  expect(readdirSync(join(file, ".."))).toEqual(["it's a backup.db"]);

  expect(await krechy(["restore", file, "--data", elsewhere])).toMatchObject({ code: 0 });
  expect(existsSync(join(elsewhere, "best-5T.txt"))).toBe(true);
  const limit = ["--max-moves", JSON.parse(running.output.stdout).moves + 20e6];
  const { hunt, transcript, moves, games } = await resultOf(huntIn(data, ...flags, ...limit));
  expect(await resultOf(huntIn(elsewhere, ...flags, ...limit))).toMatchObject({ hunt, transcript, moves, games });
});

test("a store of version 2 opens whole, and each of its hunts goes on", async () => {
  const data = scratchFolder();
  const fixture = openSqlite(FIXTURE, { readOnly: true });
  const games = fixture
    .prepare("SELECT id, variant, score, origin FROM games ORDER BY score DESC, origin <> 'found', id")
    .all();
  const hunts = fixture.prepare("SELECT id, score, moves FROM hunts ORDER BY id").all();
  fixture.close();
  expect((await krechy(["restore", FIXTURE, "--data", data])).code).toBe(0);
  expect(
    (await gamesIn(data))
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line)),
  ).toMatchObject(games);

  const commands = [
    ["--seed", 1, "--set", "patience=1000"],
    ["--seed", 1, "--variant", "5D#", "--set", "patience=1000"],
    ["--variant", "4D", "--strategy", "backtrack"],
  ];
  expect(hunts).toHaveLength(commands.length);
  for (const [index, { id, score, moves }] of hunts.entries()) {
    const resumed = await resultOf(huntIn(data, ...commands[index], "--max-moves", moves + 2e6));
    expect(resumed).toMatchObject({ hunt: id, stoppedBy: "moves", failedJobs: 0 });
    expect(resumed.score).toBeGreaterThanOrEqual(score);
    expect(resumed.moves).toBeGreaterThanOrEqual(moves + 2e6);
  }
});

test("a backup replaces an earlier backup and nothing else, and a restore replaces nothing", async () => {
  const data = scratchFolder();
  await krechy(["restore", FIXTURE, "--data", data]);
  const before = await gamesIn(data);
  const refused = (args, message) =>
    expect(krechy(args)).resolves.toMatchObject({ code: 1, stderr: expect.stringMatching(message) });
  const [file, cutShort] = ["copy.db", "cut.db"].map((name) => join(data, name));
  for (let time = 0; time < 2; time++) expect((await krechy(["backup", file, "--data", data])).code).toBe(0);
  writeFileSync(cutShort, readFileSync(file).subarray(0, 20_000));
  const empty = scratchFolder();

  await refused(["backup", join(data, "best-5T.txt"), "--data", data], /left alone/);
  await refused(["backup", join(data, "krechy.db"), "--data", data], /another name/);
  await refused(["backup", join(data, "nowhere", "copy.db"), "--data", data], /^error: cannot copy/);
  await refused(["backup", file, "--data", empty], /no store/);
  await refused(["restore", file, "--data", data], /already/);
  await refused(["restore", join(data, "best-5T.txt"), "--data", empty], /no Krechy backup/);
  await refused(["restore", cutShort, "--data", empty], /^error: /);
  expect(readdirSync(empty)).toEqual([]);
  expect(await gamesIn(data)).toBe(before);
});

test("a restored store has no guest's link, which might have been revoked since", async () => {
  const cwd = scratchFolder();
  const store = Store.open(join(cwd, "a"), "owner");
  new GuestTable(store.db).add("Ada", 1);
  store.close();
  await krechy(["backup", "file", "--data", "a"], { cwd });
  expect((await krechy(["restore", "file", "--data", "b"], { cwd })).stderr).toContain("Invite again: Ada");
  const restored = Store.open(join(cwd, "b"), "reader");
  expect(new GuestTable(restored.db).all()).toEqual([]);
  restored.close();
});
