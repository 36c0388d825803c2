import { cross, fileNameOf, newGame, readGame, replay, writeGame, writeTranscript } from "@krechy/shared";
import fc from "fast-check";
import { expect, test } from "vitest";
import { anyFreeGame, FOUR, FREE_GAME, movesOf, playChoices, SQUARE, shifted, TEN } from "./support/sample-games.ts";

const FREE = writeGame(FREE_GAME, "krechy");

test.each([
  [[...SQUARE.slice(1), SQUARE[1]], "has 36 dots on 35 points"],
  [[...SQUARE, SQUARE[1]], "has 37 dots on 36 points"],
])("a free variant takes only distinct dots (%#)", (start, cause) => {
  for (const variant of ["5T#", "5D#"]) {
    const game = { variant, start, moves: [] };
    expect(replay(game).foul).toMatchObject({ code: "bad-start", move: 0 });
    expect(() => writeGame(game, "krechy")).toThrow(cause);
    expect(readGame(`Mine\n${writeTranscript(game)}`, { variant }).error).toMatchObject({ code: "bad-start", line: 2 });
  }
  expect(replay({ variant: "5T", start, moves: [] }).foul).toBeUndefined();
});

test("a transcript keeps a free game and its coordinates", () => {
  const offset = fc.integer({ min: -9000, max: 9000 });
  fc.assert(
    fc.property(anyFreeGame(), offset, offset, (sample, x, y) => {
      const game = shifted(sample, { x, y });
      const reading = readGame(writeGame(game, "krechy"));
      expect(reading.game).toEqual(game);
    }),
    { seed: 1, numRuns: 40 },
  );
});

test("a free game from the cross still lists its start", () => {
  const { game } = readGame(TEN, { variant: "5T#" });
  expect(game).toEqual({ variant: "5T#", start: cross("5T"), moves: movesOf(TEN) });
  expect(writeGame(game, "krechy")).toMatch(/^# variant: 5T#\nstart:( \d){72}\n(.+\n){10}$/);
});

test.each([
  ["36 dots", FREE, undefined, ["5T#", "5D#"]],
  ["36 dots and no move", writeTranscript({ ...FREE_GAME, moves: [] }), undefined, ["5T#", "5D#"]],
  ["36 dots, asked as 5T", FREE, "5T", ["5T", "5D"]],
  ["36 dots, labelled 5T", `variant: 5T # mine\n${FREE}`, undefined, ["5T", "5D"]],
  ["36 dots and lines of four", writeTranscript(playChoices("4D", [0], SQUARE)), undefined, ["4T", "4D"]],
  ["35 dots", writeTranscript(playChoices("5D", [0], SQUARE.slice(1))), undefined, ["5T", "5D"]],
  ["the cross", FOUR, undefined, ["5T", "5D"]],
  ["a listed cross elsewhere", writeTranscript(shifted(newGame("5T"), { x: -7, y: 30 })), undefined, ["5T", "5D"]],
  ["the cross, asked as 5T#", FOUR, "5T#", ["5T#", "5D#"]],
])("the variants of %s", (_, text, variant, variants) => {
  expect(readGame(text, { variant })).toMatchObject({ legal: true, variant: variants[0], variants });
});

test.each([
  ["5D#", "5D#"],
  ["variant: 5d# # a comment", "5D#"],
  ["# variant: 5T#", "5T#"],
  ["Morpion Solitaire 5T#: 4 moves", "5T#"],
  ["A 5T game, taken from a 5T# hunt", "5T"],
  ["Mine # not yet 5T#", "5T"],
  ["# not yet 5T#", "5T"],
])("under the title %j the variant is %s", (title, variant) => {
  expect(readGame(`${title}\n${FOUR}`)).toMatchObject({ legal: true, variant });
});

test("a title goes on after 5T#", () => {
  expect(readGame(`5T# by Ola # at night\n${FREE}`).metadata).toEqual({ description: "5T# by Ola" });
});

test("errors point to the touching variant and to a lost start", () => {
  expect(readGame(TEN, { variant: "5D#" }).error.message).toContain("which 5T# allows and 5D# does not");
  expect(readGame(FREE.replace(/^start.*/, "5T#")).error.message).toContain('no "start:" line');
});

test.each(["pentasol", "msr", "ms1", "pack"])("%s holds no free game, even from the cross", (format) => {
  for (const game of [FREE_GAME, newGame("5T#")]) expect(() => writeGame(game, format)).toThrow("cannot hold a 5T#");
});

test("file names have no #", () => {
  expect(fileNameOf(FREE_GAME, "png", 7)).toBe("krechy-5T-free-12-game7.png");
});
