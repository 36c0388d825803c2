/** No output destroys what cannot be made again, and one's own earlier output is replaced as ever. */
import {
  copyFileSync,
  linkSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { readGame, writeGame } from "@krechy/shared";
import { expect, test, vi } from "vitest";
import { saveFile } from "../cli/src/system/game-file.ts";
import { krechy, scratchFolder } from "./support/krechy.ts";
import { FOUR, TEN, TEN_PATH } from "./support/sample-games.ts";

const pathOf = (name) => fileURLToPath(new URL(name, import.meta.url));
const read = (...path) => readFileSync(join(...path), "latin1");
const STORE = pathOf("fixtures/stores/version-2.db");
const FOUND = read(pathOf("fixtures/found-172.txt"));
const PROOF = read(pathOf("../records/proofs/5T-178-family1.proof.json"));
const as = (format, text) => writeGame(readGame(text).game, format);
const reportFrom = (prefix) => JSON.stringify({ ...JSON.parse(PROOF), prefix });

function folderWithStore() {
  const cwd = scratchFolder();
  mkdirSync(join(cwd, "data", "records"), { recursive: true });
  for (const name of ["data/krechy.db", "backup"]) copyFileSync(STORE, join(cwd, name));
  return cwd;
}

test("a store's files are refused by any name that leads to them", async () => {
  const cwd = folderWithStore();
  symlinkSync("data", join(cwd, "folder"));
  symlinkSync("data/krechy.db", join(cwd, "soft"));
  symlinkSync("folder/krechy.db-wal", join(cwd, "dangling"));
  linkSync(join(cwd, "data/krechy.db"), join(cwd, "hard"));
  const own = [
    "krechy.db",
    "KRECHY.DB",
    "krechy.db-wal",
    "krechy.db-shm",
    "krechy.lock",
    "best-5T.txt",
    "hunt-1.txt",
    "records/a.txt",
  ];
  for (const name of [...own.map((each) => `folder/${each}`), "soft", "dangling", "hard", "backup", "backup-wal"])
    await expect(saveFile(join(cwd, name), TEN), name).rejects.toThrow("left alone");
  expect(readdirSync(join(cwd, "data"), { recursive: true }).sort()).toEqual(["krechy.db", "records"]);
  expect(read(cwd, "data/krechy.db")).toBe(read(STORE));
});

test.each([
  ["convert", TEN_PATH, "--to", "png", "--out"],
  ["compare", TEN_PATH, TEN_PATH, "--out"],
  ["hunt", "--out"],
  ["prove", "--report"],
  ["experiment", "--set", "default", "--csv"],
  ["experiment", "--set", "default", "--plot"],
])("%s leaves a store alone, and says so before any search", async (...args) => {
  const cwd = folderWithStore();
  const run = await krechy([...args, "data/krechy.db"], { cwd });
  expect([run.code, run.stderr]).toEqual([1, expect.stringContaining("left alone")]);
  expect(read(cwd, "data/krechy.db")).toBe(read(STORE));
});

test.each([
  ["a shorter game", FOUR, TEN, "replaced"],
  ["the same game", TEN, as("msr", TEN), "replaced"],
  ["a picture", as("text", TEN), as("text", FOUR), "replaced"],
  ["a table", "arm,seed,variant,score\n", "arm,seed,variant,score\na\n", "replaced"],
  ["nothing", "", TEN, "replaced"],
  ["a weaker proof", reportFrom(120), PROOF, "replaced"],
  ["a stronger proof", PROOF, reportFrom(120), "kept"],
  ["a longer game that was converted", as("svg", TEN), as("svg", FOUR), "kept"],
  ["a game of another variant", `# variant: 5D\n${FOUR}`, TEN, "kept"],
  ["a mistyped game", `${FOUND}1 2 3`, TEN, "kept"],
  ["a letter", "Dear Ola,", TEN, "kept"],
  ["a longer transcript", TEN, as("pentasol", FOUR), "refused"],
  ["a game, by a table", TEN, "arm,seed,variant,score\n", "refused"],
  ["a proof, by a game", PROOF, TEN, "refused"],
  ["a provenance", read(pathOf("../records/krechy-4D-35.provenance.json")), TEN, "refused"],
])("%s: a file is replaced, kept under another name, or refused (%#)", async (_, old, next, outcome) => {
  const folder = scratchFolder();
  vi.spyOn(console, "error").mockImplementation(() => {});
  writeFileSync(join(folder, "a.txt"), old);
  const error = await saveFile(join(folder, "a.txt"), next).catch(({ message }) => message);
  expect(error).toEqual(outcome === "refused" ? expect.stringContaining("left alone") : undefined);
  const files = readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), "utf8")]);
  expect(Object.fromEntries(files)).toEqual(
    { replaced: { "a.txt": next }, kept: { "a.txt": next, "a.kept-1.txt": old }, refused: { "a.txt": old } }[outcome],
  );
});

test("a link stays a link, a private file private, and a comparison is one's own output", async () => {
  const cwd = scratchFolder();
  writeFileSync(join(cwd, "a"), "", { mode: 0o600 });
  symlinkSync("a", join(cwd, "link"));
  for (const input of [TEN, FOUR]) await krechy(["compare", TEN_PATH, "-", "--out", "link"], { cwd, input });
  expect(readdirSync(cwd).sort()).toEqual(["a", "link"]);
  expect(read(cwd, "a")).toContain("score 4");
  expect([lstatSync(join(cwd, "link")).isSymbolicLink(), lstatSync(join(cwd, "a")).mode & 0o077]).toEqual([true, 0]);
});

test("hunt --out keeps a longer game", async () => {
  const cwd = scratchFolder();
  writeFileSync(join(cwd, "best.txt"), FOUND);
  const run = await krechy(["hunt", "--no-web", "--threads", 1, "--target", 30, "--out", "best.txt"], { cwd });
  expect(run).toMatchObject({ code: 0, stderr: expect.stringContaining("holds a 5T game of 172 moves") });
  expect([read(cwd, "best.txt"), run.stdout]).toEqual([FOUND, expect.stringContaining("hunt-1.txt")]);
});

test("a backup replaces only an earlier state of its own store", async () => {
  const cwd = scratchFolder();
  const run = async (...args) => (await krechy(args, { cwd, input: FOUR })).code;
  for (const data of ["a", "b"]) await run("import", TEN_PATH, "--data", data);
  await run("backup", "file", "--data", "a");
  await run("restore", "file", "--data", "old");
  await run("import", "-", "--data", "a");
  expect(await run("backup", "file", "--data", "a")).toBe(0);
  const before = read(cwd, "file");
  for (const data of ["b", "old"]) expect(await run("backup", "file", "--data", data)).toBe(1);
  expect(read(cwd, "file")).toBe(before);
});

test("a proof of the data directory's best game leaves that file alone, and goes on whatever it holds later", async () => {
  const cwd = scratchFolder();
  const json = async (...args) => JSON.parse((await krechy([...args, "--threads", 1, "--json"], { cwd })).stdout);
  const best = "krechy-data/best-5T.txt";
  await krechy(["import", "-"], { cwd, input: FOUND.split("\n").slice(0, 160).join("\n") });
  const given = read(cwd, best);
  for (let time = 0; time < 2; time++) {
    expect(await json("prove", best, "--prefix", 150)).toMatchObject({ hunt: 1, score: 172 });
    expect(read(cwd, best)).toBe(given);
  }
  await krechy(["import", TEN_PATH], { cwd });
  expect(readGame(read(cwd, best)).game.moves).toHaveLength(172);
  expect(await json("prove", best, "--prefix", 150)).toMatchObject({ hunt: 1 });
});

test("a hunt that is warmed by the data directory's best game goes on after it has improved that", async () => {
  const cwd = scratchFolder();
  await krechy(["import", TEN_PATH], { cwd });
  for (const target of [60, 70]) {
    const flags = ["--warm", "krechy-data/best-5T.txt", "--target", target, "--threads", 1, "--no-web", "--json"];
    expect(JSON.parse((await krechy(["hunt", ...flags], { cwd })).stdout).hunt).toBe(1);
  }
});
