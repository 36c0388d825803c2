import fc from "fast-check";
import { expect, test } from "vitest";
import { LITERAL_GAME, movesOf } from "../../../test/support/sample-games.ts";
import { compareGames } from "../rules/compare.ts";
import { newGame } from "../rules/game.ts";
import { listOffLineMoves } from "../text/board.ts";
import { drawComparison } from "./comparison.ts";
import { linePaths, lineTags } from "./layout.ts";
import { drawSvg } from "./svg.ts";

const point = (x, y) => ({ x, y });
const game = {
  ...newGame("5T"),
  moves: [
    { dot: point(0, 2), from: point(0, 2), to: point(0, 6) },
    { dot: point(-1, 6), from: point(-1, 6), to: point(3, 6) },
  ],
};
const textsOf = (svg) => [...svg.matchAll(/<text [^>]*>([^<]*)</g)].map(([, text]) => text);

test("numbers each move's dot and leaves the start unnumbered", () => {
  const svg = drawSvg(game);
  expect(svg.match(/<circle/g)).toHaveLength(38);
  expect(svg).toMatch(/<text x="-40" y="244\.\d" [^>]*>2</);
  expect(textsOf(svg)).toEqual(["1", "2", "Morpion Solitaire 5T: 2 moves"]);
});

test("a dot off its line is square, and that line alone bears its number", () => {
  const literal = { ...newGame("5T+"), moves: movesOf(LITERAL_GAME) };
  const svg = drawSvg(literal);
  expect(svg.match(/<circle/g)).toHaveLength(36 + 8);
  expect(textsOf(svg).filter((text) => text === "9")).toHaveLength(2);
  // Move 9 runs from (2,3) to (6,7).
  const [{ move, centre, angle }, ...others] = lineTags(literal);
  expect([move, centre.y - centre.x, centre.x % 40, angle, others]).toEqual([9, 40, 20, 45, []]);
  expect(listOffLineMoves(literal).at(-1)).toBe("  9: dot (7,8), line from (2,3) to (6,7)");

  const far = drawSvg({ ...literal, moves: literal.moves.with(8, { ...literal.moves[8], dot: point(-900, 3) }) });
  expect(far.match(/viewBox="[^"]*"/)[0]).toMatch(/^viewBox="-60 -60 480 /);
  expect(textsOf(far).join(" ")).toContain("dot 9 at (-900,3)");
});

test("a Polish picture and text board have no English left", () => {
  const moves = movesOf(LITERAL_GAME);
  const far = { ...newGame("5T+"), moves: moves.with(8, { ...moves[8], dot: point(-900, 3) }) };
  const legendOf = (svg) =>
    textsOf(svg)
      .join(" ")
      .replace(/^[\d ]*/, "");
  expect(legendOf(drawSvg(far, { language: "pl" }))).toBe(
    "Morpion Solitaire 5T+: 9 ruchów Kwadratowa kropka leży poza swoją kreską, która nosi ten sam numer. " +
      "Poza obrazkiem: kropka 9 w punkcie (-900,3).",
  );
  expect(listOffLineMoves(far, "pl")).toEqual([
    "Ruchy, w których kropka leży poza swoją kreską:",
    "  9: kropka (-900,3), kreska od (2,3) do (6,7)",
  ]);
  const compared = drawComparison(compareGames(game, newGame("5T")), { a: "Ola", b: "Jan" }, "pl");
  expect(legendOf(compared)).toMatch(
    /^Różne rodziny: 2 kropki tylko w A i 0 tylko w B A, okrągłe.*: Ola B, .*z nich\.$/,
  );
});

test("lines reach their end dots, but two that touch stop short and close with a bar", () => {
  const line = (x0, y0, x1, y1) => ({ dot: point(x0, y0), from: point(x0, y0), to: point(x1, y1) });
  const moves = [line(0, 0, 4, 0), line(8, 0, 4, 0), line(4, 0, 4, 4)];
  expect(linePaths({ variant: "5T", start: [], moves })).toEqual([
    "M0 0L145 0M145 -3.5L145 3.5",
    "M320 0L175 0M175 3.5L175 -3.5",
    "M160 0L160 160",
  ]);
});

test("wraps a long caption and cuts off an endless one", () => {
  const rows = textsOf(drawSvg(game, { title: "", caption: `Żółć ${"x".repeat(70)} ${"word ".repeat(500)}` })).slice(2);
  expect(rows).toHaveLength(4);
  expect(rows.join("")).toContain(`Żółć${"x".repeat(70)} word`);
  expect(rows[3]).toMatch(/…$/);
});

test("users' text adds no markup and no character that XML forbids", () => {
  const piece = fc.oneof(
    fc.constantFrom("<script>", "</text>", "&amp;", '"', "\0", "\x1b[2J", "\ud800", "\uffff"),
    fc.string({ unit: "binary" }),
  );
  const text = fc.array(piece).map((pieces) => pieces.join(""));
  const tagsOf = (svg) => new Set(svg.match(/<[^\s>]*/g));
  fc.assert(
    fc.property(text, text, (title, caption) => {
      const svg = drawSvg(game, { title, caption });
      expect(tagsOf(svg)).toEqual(tagsOf(drawSvg(game)));
      expect(svg.replaceAll("\n", "")).not.toMatch(/&(?!#\d+;)|[\p{Cc}\p{Cs}\ufffe\uffff]/u);
    }),
    { seed: 1 },
  );
});

test("starting dots that lie far apart give a small file and a bounded picture", () => {
  const svg = drawSvg({ variant: "5T", start: [point(0, 0), point(1e9, 1e9)], moves: [] });
  expect(svg.length).toBeLessThan(2000);
  expect(Number(/width="(\d+)"/.exec(svg)[1])).toBeLessThanOrEqual(4001);
});
