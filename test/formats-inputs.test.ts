/** Labels, folded lines, bare line ends, broken JSON and figures, as people bring them. */
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { cross, gameKey, readFigure, readGame, readJson, searchVersion, toVerdict, writeGame } from "@krechy/shared";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { krechy, scratchFolder } from "./support/krechy.ts";
import { anyFreeGame, anyGame, FOUR, FREE_GAME, shifted, TEN } from "./support/sample-games.ts";

const pathOf = (name) => fileURLToPath(new URL(`fixtures/inputs/${name}`, import.meta.url));
const textOf = (name) => readFileSync(pathOf(name), "utf8");
const verdictOf = (text, options = {}) => toVerdict(readGame(text, options));
const SEEDED = { seed: 1, numRuns: 40 };

test.each([
  ["label-unknown.txt", { error: { code: "unknown-variant", message: expect.stringMatching(/"5D\+".*5T, 5D, 4T/) } }],
  ["label-spelling.txt", { legal: true, variant: "5T+", score: 26 }],
  ["start-wrapped.txt", { legal: true, score: 2, noteDetails: [{ kind: "folded-start", dots: 16 }] }],
  ["ends-only.txt", { legal: true, variant: "5T", score: 6, noteDetails: [{ kind: "ends-only" }] }],
  ["trailing-comma.json", { error: { line: 1, cause: { kind: "json-syntax", column: 78, found: "]" } } }],
  ["figure-digits.txt", { error: { code: "figure", cause: { dots: 36 } } }],
  ["figure-pipe.txt", { error: { code: "figure", cause: { dots: 36 } } }],
])("%s", (name, verdict) => expect(verdictOf(textOf(name))).toMatchObject(verdict));

test("a provenance in UTF-16 is reproduced, verified and imported", async () => {
  const [old, cwd] = [pathOf("utf16.provenance.json"), scratchFolder()];
  expect((await krechy(["reproduce", old])).stderr).toMatch(/needs version 2 of the archive search .*commit 9e94991/);
  const file = join(cwd, "present.provenance.json");
  const version = `"kernelVersion":${searchVersion({ strategy: "archive", variant: "4D" })}`;
  writeFileSync(file, readFileSync(old, "utf16le").replace('"kernelVersion":2', version), "utf16le");
  expect((await krechy(["reproduce", file])).stdout).toContain("a game of 35 moves");
  expect((await krechy(["verify", file])).stdout).toContain("legal 4D game, score 35");
  expect((await krechy(["import", file], { cwd })).stdout).toContain("Imported 1 new game");
});

test("Krechy's own JSON gives its game", () => {
  const json = JSON.stringify({ variant: "5D", score: 9, transcript: FOUR, job: null });
  expect(verdictOf(json)).toMatchObject({ variant: "5D", score: 4, noteDetails: [{ kind: "claimed-score" }] });
});

describe("a variant's label", () => {
  const game = readGame(FOUR).game;

  test.each(["# variant: 5d", "Variant = 5D", "wariant: D5", '"variant: 5D",,,', "variant;5D;;", "Rules: 5D (Rosin)"])(
    "%s is followed",
    (label) => expect(verdictOf(`${label}\n${FOUR}`)).toMatchObject({ legal: true, variant: "5D" }),
  );

  test.each([
    ["Variant: 4T#", FOUR, "4T#"],
    ["# 5T++", FOUR, "5T++"],
    ["# variant: hexagonal", FOUR, "hexagonal"],
    ["# variant: 6T", writeGame(game, "pack"), "6T"],
    ["# variant: 5D+", writeGame(game, "pentasol"), "5D+"],
  ])("%s is refused, unless the caller names a variant", (label, body, found) => {
    expect(verdictOf(`${label}\n${body}`).error.cause).toEqual({ kind: "unknown-variant", found });
    expect(verdictOf(`${label}\n${body}`, { variant: "5T" }).legal).toBe(true);
  });
});

test("verify --variant holds a game to that variant's start", async () => {
  const verify = (input, variant) => krechy(["verify", "-", "--variant", variant], { input });
  const free = writeGame(FREE_GAME, "krechy");
  expect(await verify(free, "5T")).toMatchObject({
    code: 1,
    stdout: expect.stringContaining("not a legal 5T game: line 1: 5T starts from the cross"),
  });
  expect((await verify(free, "5T#")).code).toBe(0);
  const movedCross = shifted({ ...readGame(TEN).game, variant: "5T#" }, { x: 7, y: -2 });
  expect((await verify(writeGame(movedCross, "krechy"), "5T")).code).toBe(0);
});

test("a start that is folded at any width is the same start", () => {
  fc.assert(
    fc.property(anyFreeGame(["5T#"]), fc.integer({ min: 20, max: 100 }), (game, width) => {
      const text = writeGame(game, "krechy").replace(new RegExp(`(.{${width},}?) `, "g"), "$1\n");
      expect(readGame(text).game).toEqual(game);
    }),
    SEEDED,
  );
});

test("a wrong first move is not taken for more starting dots", () => {
  for (const move of ["7 9 5 9 9 9", "4 0 0 0 4 1", "4 0 0 0 4"])
    expect(verdictOf(`start: 0 0 1 0 2 0 3 0\n${move}`).error.move).toBe(1);
});

test("the ends of the lines give the whole game, wherever its cross lies", () => {
  const offset = fc.record({ x: fc.integer({ min: -30, max: 30 }), y: fc.integer({ min: -30, max: 30 }) });
  fc.assert(
    fc.property(anyGame(["5T", "4T"], 12), offset, fc.boolean(), (game, by, isNumbered) => {
      const rows = shifted(game, by).moves.map(({ from, to }, index) =>
        [...(isNumbered ? [index + 1] : []), to.x, to.y, from.x, from.y].join(" "),
      );
      expect(gameKey(readGame(rows.join("\n")).game)).toBe(gameKey(game));
    }),
    SEEDED,
  );
  const faultOf = (row) => verdictOf(textOf("ends-only.txt") + row).error;
  expect(["0 2 0 6", "0 0 4 4", "1 2 3"].map(faultOf)).toMatchObject([
    { move: 7, code: "dot-occupied" },
    { move: 7, code: "missing-dot" },
    { move: 7, code: "incomplete-move" },
  ]);
});

test("broken JSON is placed at its damage, and never before the token that holds it", () => {
  fc.assert(
    fc.property(fc.jsonValue(), fc.nat(), (value, pick) => {
      const text = JSON.stringify({ value }).replace(/[\u2028\u2029]/g, "");
      expect(readJson(`${text}]`).fault).toContain(`column ${text.length + 1}, where "]"`);
      const cut = text.slice(0, 1 + (pick % (text.length - 1)));
      expect(readJson(cut).fault).toContain("this JSON is broken");
    }),
    SEEDED,
  );
  expect(readJson(`{"a": "${"x".repeat(900_000)}`).fault).toContain("column 7");
});

describe("a figure", () => {
  const digits = textOf("figure-digits.txt");
  const points = (form, between) =>
    cross("5T")
      .map(({ x, y }) => form.replace("x", x).replace("y", y))
      .join(between);

  test.each([
    ["digits", digits],
    ["hashes under a comment", `# the cross\n${digits.replaceAll("1", "#").replaceAll("0", ".")}`],
    ["marks among spaces", digits.replaceAll("1", "X").replaceAll("0", " ")],
    ["spaced marks", digits.replaceAll("1", "o ").replaceAll("0", "  ")],
    ["spaced digits with empty rows", digits.replace(/\d/g, "$& ").replaceAll("\n", "\r\n\r\n")],
    ["a spreadsheet", `Cross;;;\n${digits.replaceAll("1", "x;").replaceAll("0", ";")}`],
    ["a point a row", `x,y\n${points("x,y", "\n")}`],
    ["a JSON list", `[${points("[x, y]", ", ")}]`],
    ["brackets", points("(x,y)", " ")],
    ["a start line", `start: ${points("x y", " ")}`],
    ["a game", TEN],
  ])("is read from %s", (_, text) => expect(readFigure(text)).toEqual({ dots: cross("5T") }));

  test.each([
    ["too wide", `o${".".repeat(100)}o\noo`, "bad-start"],
    ["too large", `${"o".repeat(40)}\n`.repeat(40), "bad-start"],
    ["an illegal game with a point a row", (TEN + TEN).replace(/(\S+ +\S+) +/g, "$1\n"), "dot-occupied"],
  ])("is refused if it is %s", (_, text, code) => expect(readFigure(text)).toMatchObject({ error: { code } }));
});

test("a mistyped first row is no title, and a column of remarks is no move", () => {
  const rows = textOf("ends-only.txt").trim().replaceAll(" ", ",").split("\n");
  expect(verdictOf(rows.join("\n").replace("0", "NaN")).error).toMatchObject({ code: "stray-word", line: 1 });
  expect(verdictOf(["x0,y0,x1,y1,note", ...rows.map((row) => `${row},good`)].join("\n")).score).toBe(6);
  expect(readFigure("x,y\nNaN,0\n1,0\n2,0\n3,0\n4,0")).toHaveProperty("error");
});
