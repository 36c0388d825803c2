/** Marking a folder of pupils' files. */
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { rankSubmissions, readGame, toSpreadsheet, transformGame, writeGame } from "@krechy/shared";
import fc from "fast-check";
import { expect, test } from "vitest";
import { krechy, scratchFolder } from "./support/krechy.ts";
import { anyGame, FOUR, TEN } from "./support/sample-games.ts";

const LONG = readFileSync(new URL("fixtures/found-172.txt", import.meta.url), "utf8");
const moves = (count) => `${LONG.split("\n").slice(0, count).join("\n")}\n`;

function classOf(files) {
  const cwd = scratchFolder();
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, "3b", name)), { recursive: true });
    writeFileSync(join(cwd, "3b", name), text);
  }
  return cwd;
}

const FILES = {
  "a.txt": `Autor: Żaneta Kość\r\n${LONG}`,
  "Bartek/gra.psol": writeGame(transformGame(readGame(LONG).game, 5), "pentasol"),
  "c.txt": `${moves(30)}0 0 0 0 4 0\nAuthor: =1+1\n`,
  "007.txt": TEN,
  "e.txt": `Autor: Ewa; kl. 3b\n${moves(12)}1 2 trzy 4 5 6`,
  "free.txt": readFileSync(new URL("../records/krechy-5T-free-209.txt", import.meta.url)),
  "praca.docx": "PK\0\0",
  ".DS_Store": "\0",
};

test("verify ranks a folder, and one unreadable file spoils nothing", async () => {
  const { code, stdout } = await krechy(["verify", "3b", "--table", "--json"], { cwd: classOf(FILES) });
  const rows = stdout.trim().split("\n").map(JSON.parse);
  expect(code).toBe(1);
  expect(rows.map(({ rank, author, score, copyOf, error }) => [rank, author, score, copyOf, error?.code])).toEqual([
    [1, "Żaneta Kość", 172, null, undefined],
    [1, "Bartek/gra", 172, "a.txt", undefined],
    [3, "=1+1", 30, null, "missing-dot"],
    [4, "007", 10, null, undefined],
    [null, "free", 209, null, undefined],
    [null, "Ewa; kl. 3b", 0, null, "stray-word"],
    [null, "praca", 0, null, "not-text"],
  ]);
});

test("the spreadsheet follows the system's language, and is no pupil's file", async () => {
  const cwd = classOf({ ...FILES, "oceny.csv": "" });
  const { stdout } = await krechy(["verify", "3b", "--csv", "3b/oceny.csv"], {
    cwd,
    env: { LC_ALL: "pl_PL.UTF-8" },
    fresh: true,
  });
  expect(stdout).toContain("Legal: 4 of 7 files.");
  const rows = readFileSync(join(cwd, "3b/oceny.csv"), "utf8").split("\r\n");
  expect(rows[0]).toMatch(/^\uFEFFmiejsce;autor;wynik;/);
  expect(rows[1]).toBe("1;Żaneta Kość;172;5T;tak;tak;a.txt;Bartek/gra.psol;");
  expect(rows[3]).toMatch(/^3;'=1\+1;30;5T;nie;;c.txt;;"ruch 31, wiersz 31: w punkcie/);
  expect(rows[6]).toMatch(/^;"Ewa; kl. 3b";;;nie;;e.txt;;"zapis nieczytelny po ruchu 12; /);
});

test("a spreadsheet takes no name for a formula, a number or a date", () => {
  const names = ["=A1", " @x", "-2", "007", "3-4", "1e5", "Jan 2", "TRUE"];
  const plain = ["Jan Kos", "12 Kos", "01.txt", "uczen12", 12];
  const cells = toSpreadsheet([[...names, ...plain]], "en").trim();
  expect(cells).toBe([...names.map((name) => `'${name.trim()}`), ...plain].join());
});

test.each(["Autor: Ola K.", "# AUTOR : Ola K.", "Author:;Ola K.;;;;", '"Autor: Ola K.",,,,,', "autorka\tOla K."])(
  "%s signs a file, above or below its moves",
  (label) => {
    for (const text of [`${label}\n${FOUR}`, `${FOUR}\n${label}`]) {
      expect(readGame(text)).toMatchObject({ legal: true, metadata: { author: "Ola K." } });
    }
  },
);

test("a copy is known however it is turned, ordered or labelled, and a shorter game is none", () => {
  const property = fc.property(anyGame(["5T", "5D"], 2), fc.nat(7), (game, symmetry) => {
    const texts = {
      a: writeGame(game, "krechy"),
      b: writeGame(transformGame({ ...game, variant: "5T" }, symmetry), "pack"),
      c: writeGame({ ...game, moves: game.moves.slice(0, -1) }, "krechy"),
    };
    const marks = rankSubmissions(Object.entries(texts).map(([name, text]) => ({ name, reading: readGame(text) })));
    expect(
      marks
        .filter(({ sameAs }) => sameAs)
        .map(({ name }) => name)
        .sort(),
    ).toEqual(["a", "b"]);
  });
  fc.assert(property, { seed: 26, numRuns: 20 });
});

test("a hunt improves a folder's best games or a stored one, and knows backtracking as recursive", async () => {
  const cwd = classOf(FILES);
  const hunt = (...flags) =>
    krechy(["hunt", ...flags, "--max-moves", 1000, "--threads", 1, "--no-web", "--json"], { cwd });
  const fromFolder = await hunt("--warm", "3b");
  expect(fromFolder.stderr).toContain("took the best 2 distinct 5T games from 7 files");
  const { gameId, score } = JSON.parse(fromFolder.stdout);
  expect(score).toBe(172);
  expect(JSON.parse((await hunt("--warm", gameId)).stdout)).toMatchObject({ hunt: 2, score });
  expect((await hunt("--warm", 99)).stderr).toContain("there is no game 99");
  expect(JSON.parse((await hunt("--strategy", "recursive")).stdout).strategy).toBe("backtrack");
});
