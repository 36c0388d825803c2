import { expect, test } from "vitest";
import { move } from "../../../test/support/sample-games.ts";
import { drawTextBoard } from "./board.ts";
import { describeStanding } from "./explain.ts";
import { plainText } from "./plain-text.ts";

const start = [0, 1, 2].flatMap((at) => [
  { x: at, y: at },
  { x: at, y: 3 - at },
]);
const game = { variant: "4T", start, moves: [move(3, 3, 0, 0, 3, 3), move(3, 0, 3, 0, 0, 3)] };
const picture = (...rows) => `${rows.join("\n")}\n`;

test("the board shows the start, the numbered dots and the lines, in a file's coordinates", () => {
  expect(drawTextBoard(game, { origin: { x: -1, y: 9 } })).toBe(
    picture(
      "    -1   0   1   2",
      " 9   o   ·   ·   2",
      "       ╲       ╱",
      "10   ·   o   o   ·",
      "           ╳",
      "11   ·   o   o   ·",
      "       ╱       ╲",
      "12   o   ·   ·   1",
    ),
  );
});

test("the board marks a wrong move and the dots that it lacks", () => {
  const wrongMove = move(1, 0, 0, 0, 3, 0);
  expect(drawTextBoard(game, { wrongMove })).toContain("0   o***@***?***2\n");
  expect(drawTextBoard(game, { wrongMove, compact: true }).split("\n")).toHaveLength(6);
});

test("far dots and far wrong moves leave the board small", () => {
  const far = { ...game, moves: [move(1e12, 1e12, 0, 0, 3, 3)] };
  expect(drawTextBoard(far, { wrongMove: move(-1e15, 0, 0, 0, 1e15, 0) }).length).toBeLessThan(250);
  const note = "\n@ lies beyond this board, at (41,2).\n";
  expect(drawTextBoard(game, { wrongMove: move(40, 0, 0, 0, 3, 0), origin: { x: 1, y: 2 } })).toContain(note);
});

test("plain text keeps letters, and loses what a terminal would obey", () => {
  expect(plainText("Żółć\r\n\u001b[2J\u009b\u202e🙂")).toBe("Żółć  �[2J��🙂");
  expect(plainText("abcdef", 4)).toBe("abc…");
});

test.each([
  ["5T", 100, "78 short of the 5T record of 178 (Rosin, 2011)"],
  ["5T", 172, "6 short of the 5T record of 178 (Rosin, 2011); beats the record by hand of 170 (Bruneau, 1976) by 2"],
  ["5T", 178, "equals the 5T record of 178 (Rosin, 2011)"],
  ["5D", 83, "beats the 5D record of 82 (Rosin, 2010) by 1"],
  ["5D#", 100, "2 short of the 5D# record of 102 (Bartsch, 2010)"],
  [
    "5T#",
    193,
    "beats the best published score that we know of, 190 in 5T# (Boyer, 2013), by 3; 16 short of Krechy's own record of 209",
  ],
  ["4D", 35, "equals the 4D optimum of 35 (Hyyrö and Poranen, 2007)"],
])("the standing of %s %i", (variant, score, standing) => {
  expect(describeStanding({ variant }, score)).toBe(standing);
});
