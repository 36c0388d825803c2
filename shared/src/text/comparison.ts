/** A comparison of two games in words, for a terminal. */

import { pictureWords } from "../drawing/words.ts";
import type { Comparison, Overlap } from "../rules/compare.ts";
import { formatPoint, type Line, type Point } from "../rules/geometry.ts";
import type { Symmetry } from "../rules/symmetry.ts";
import { drawMarks } from "./board.ts";
import type { Language } from "./language.ts";
import { type Fact, listFacts } from "./plain-text.ts";

const TURNS: Readonly<Record<Symmetry, string>> = {
  0: "as it is",
  1: "mirrored left to right",
  2: "mirrored top to bottom",
  3: "given a half turn",
  4: "mirrored in the falling diagonal",
  5: "given a quarter turn anticlockwise",
  6: "given a quarter turn clockwise",
  7: "mirrored in the rising diagonal",
};

const ROW_LETTERS = 100;

export function summariseComparison(comparison: Comparison, language?: Language): string {
  const { sameGame, sameFamily, dots, lines, start } = comparison;
  const words = pictureWords(language).comparison;
  if (sameGame) return words.sameGame;
  if (!isSame(dots)) return words.otherDots(dots.onlyA.length, dots.onlyB.length);
  const head = sameFamily ? words.sameFamily : words.sameDots;
  if (isSame(lines)) return isSame(start) ? head : `${head}, ${words.otherStart}`;
  return `${head}, ${words.otherLines(lines.onlyA.length, lines.onlyB.length)}`;
}

/** The verdict, then indented details and the dots on a board. `names` must be safe to print. */
export function explainComparison(comparison: Comparison, names: { readonly a: string; readonly b: string }): string {
  const { symmetry, shift, dots, lines, start } = comparison;
  const moved = shift.x !== 0 || shift.y !== 0 ? `, then shifted by ${formatPoint(shift)}` : "";
  const facts: Fact[] = [
    ["A", names.a],
    ["B", names.b],
    ["Best fit", `B ${TURNS[symmetry]}${moved}; coordinates are A's`],
    ...listOverlap("Dots", dots, formatPoint),
    ...(isSame(start) ? [] : listOverlap("Start", start, formatPoint)),
    ...listOverlap("Lines", lines, ({ from, to }: Line) => `${formatPoint(from)}-${formatPoint(to)}`),
  ];
  const marked = (points: readonly Point[], mark: string): [Point, string][] => points.map((point) => [point, mark]);
  const marks = [...marked(dots.both, "o"), ...marked(dots.onlyA, "A"), ...marked(dots.onlyB, "B")];
  const board = isSame(dots) ? "" : `\n${drawMarks([...start.both, ...start.onlyA], marks).replace(/^(?=.)/gm, "  ")}`;
  return `${summariseComparison(comparison)}\n${listFacts(facts)}${board}`;
}

function isSame({ onlyA, onlyB }: Overlap<unknown>): boolean {
  return onlyA.length + onlyB.length === 0;
}

function listOverlap<Item>(label: string, { both, onlyA, onlyB }: Overlap<Item>, word: (item: Item) => string): Fact[] {
  const rows = (side: string, items: readonly Item[]): Fact[] => {
    const text = items.map(word).join(" ");
    const wrapped = text.match(new RegExp(`\\S.{0,${ROW_LETTERS}}(?= |$)`, "g")) ?? [];
    return wrapped.map((row, index) => [index === 0 ? `  only ${side}` : "", row]);
  };
  const counts = `${both.length} in both, ${onlyA.length} only in A, ${onlyB.length} only in B`;
  return [[label, counts], ...rows("A", onlyA), ...rows("B", onlyB)];
}
