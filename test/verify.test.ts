import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { readGame, writeGame } from "@krechy/shared";
import { expect, test } from "vitest";
import { krechy, scratchFolder } from "./support/krechy.ts";
import { FOUR, FOUR_PATH, FREE_GAME, LITERAL_GAME, TEN, TEN_PATH } from "./support/sample-games.ts";

const objectsOf = (stdout) =>
  stdout
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));

test("a legal game gets its score, open moves, standing and the place of its cross", async () => {
  const { code, stdout, stderr } = await krechy(["verify", FOUR_PATH]);
  expect([code, stderr]).toEqual([0, ""]);
  expect(stdout).toContain("legal 5T game, score 4, 22 moves still open");
  expect(stdout).toContain("174 short of the 5T record of 178");
  expect(stdout).toContain("78 short of the 5D record of 82");
  expect(stdout).toContain("with the cross on -4..5");
});

test("a wrong move gets its number, its line in the file, its cause and the board", async () => {
  const { code, stdout } = await krechy(["verify", "-", "--variant", "5d"], { input: `My game\n\n${TEN}` });
  expect(code).toBe(1);
  expect(stdout).toContain(
    "standard input: not a legal 5D game: move 6 (line 8): the line overlaps the line of move 5",
  );
  expect(stdout).toContain("  5   ·   o   ·   ·   @   ·");
});

test("--json gives one line for each file, and a bad file does not stop the rest", async () => {
  const cwd = scratchFolder();
  writeFileSync(join(cwd, "twice.txt"), TEN + TEN);
  writeFileSync(join(cwd, "huge.txt"), TEN.repeat(20_000));
  const files = ["twice.txt", "absent.txt", "huge.txt", "-", TEN_PATH];
  const { code, stdout } = await krechy(["verify", "--json", ...files], { cwd, input: "JAgAA" });
  expect(code).toBe(1);
  const message = "move 11 (line 11): there is already a dot at (-1,6)";
  expect(objectsOf(stdout)).toMatchObject([
    { file: "twice.txt", legal: false, score: 10, error: { code: "dot-occupied", move: 11, line: 11, message } },
    { file: "absent.txt", legal: false, score: 0, error: { code: "unreadable" } },
    { file: "huge.txt", legal: false, error: { code: "too-large" } },
    { file: "-", legal: true, score: 3, format: "pack" },
    { file: TEN_PATH, legal: true, score: 10, variant: "5T", format: "krechy", available: 14, start: "cross" },
  ]);
});

test("too much on standard input is refused", async () => {
  const { code, stdout } = await krechy(["verify", "-"], { input: " ".repeat(5_000_000) });
  expect([code, stdout]).toEqual([1, expect.stringContaining("larger than 1 MB")]);
});

test("neither a 5T+ game nor a custom start is compared with the 5T record", async () => {
  const literal = await krechy(["verify", "-", "--variant", "5t+"], { input: LITERAL_GAME });
  const custom = await krechy(["verify", "-"], { input: "start: 0 0 1 0 2 0 3 0\n4 0 0 0 4 0" });
  expect(literal).toMatchObject({ code: 0, stdout: expect.stringContaining("do not count as 5T records") });
  expect(custom).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("we know of no published score for 5T from figure"),
  });
  expect(literal.stdout + custom.stdout).not.toContain("178");
});

test("names a game's family, whose it is, and its symmetry", async () => {
  const record = fileURLToPath(new URL("../records/krechy-5T-178-family2.txt", import.meta.url));
  const input = "4 3 0 3 4 3\n5 6 5 6 9 6";
  const { stdout } = await krechy(["verify", record, "-"], { input });
  expect(stdout.match(/^ {2}(Family|Symmetric).*/gm)).toEqual([
    "  Family    320e9d0bebd2, that of the 178 by Rosin (2011)",
    expect.stringContaining("none of the record families"),
    expect.stringContaining("134 short of the symmetric 5T record of 136"),
  ]);
  const { family, symmetric } = JSON.parse((await krechy(["verify", "-", "--json"], { input })).stdout);
  expect([stdout.includes(`Family    ${family},`), symmetric]).toEqual([true, true]);
});

test("a game from 36 dots of its own is compared with the records of 5T# and 5D#", async () => {
  const { code, stdout } = await krechy(["verify", "-"], { input: writeGame(FREE_GAME, "krechy") });
  expect(code).toBe(0);
  expect(stdout).toContain("legal 5T# game, score 12");
  expect(stdout).toContain("178 short of the 5T# record of 190 (Boyer, 2013)");
  expect(stdout).toMatch(/Also 5D# .* 90 short of the 5D# record of 102/);
});

test("metadata reaches the terminal as text, and JSON whole", async () => {
  const author = "\u001b[2JOla\u009b\u202e\nforged";
  const input = writeGame(readGame(FOUR).game, "msr", { author });
  expect((await krechy(["verify", "-"], { input })).stdout).toContain("Author    �[2JOla�� forged\n");
  const { stdout } = await krechy(["verify", "-", "--json"], { input });
  expect(stdout).toMatch(/^[ -~]+\n$/);
  expect(JSON.parse(stdout).metadata.author).toBe(author);
});

test.each([
  [[], "missing required argument"],
  [["-", "-"], "give - once"],
  [[TEN_PATH, "--variant", "6T"], "Use one of 5T, 5D, 4T, 4D, 5T#, 5D#, 5T+"],
])("wrong usage exits 2 with the fix (%#)", async (args, fix) => {
  expect(await krechy(["verify", ...args])).toMatchObject({
    code: 2,
    stdout: "",
    stderr: expect.stringContaining(fix),
  });
});
