/** A figure: starting dots with no moves, as people type them. It is a grid of marks or a list of points. */
import { countDistinct } from "../rules/game.ts";
import { boundsOf, type Point, relativeTo } from "../rules/geometry.ts";
import { START_LIMITS } from "./causes.ts";
import { endsInLine, MOVE_WIDTH, pointsIn } from "./move-table.ts";
import { LINE_BREAK, splitRows } from "./rows.ts";

/** No line can be drawn on fewer. */
const MIN_DOTS = 3;
/** The largest start that is allowed takes half of this, in the widest notation. */
const MAX_CHARACTERS = 100_000;

const DOT = /^[1oOxX#*@●•]$/;
const GRID_ROW = /^[1oOxX#*@●•0.·_\-\s,;"]*$/;
const DELIMITER = /[,;\t]/;
const LIST_ROW = /^[\d\s,;|()[\]{}"'.+-]*$/;
const BRACKETED_POINT = /[([{]\s*[+-]?\d+[\s,;]+[+-]?\d+\s*[)\]}]/g;
/** A game's start, and a point with one cell mistyped. */
const NO_TITLE = /^\W*start\s*:|^[^,;\t]*[,;\t]\s*[+-]?\d+$|^[+-]?\d+\s*[,;\t]/i;

/** Undefined if the text is neither. A grid's figure has the least corner of its box at (0,0). */
export function parseFigure(text: string): Point[] | undefined {
  if (text.length > MAX_CHARACTERS) return undefined;
  return [parseList, parseGrid].map((parse) => parse(text)).find((dots) => dots.length >= MIN_DOTS);
}

/** A point a row, or points in brackets. Unlike the points of a game's moves, none comes twice. */
function parseList(text: string): Point[] {
  const rows = belowTitle(
    splitRows(text).rows.map((row) => row.text),
    LIST_ROW,
  );
  const cells = rows.map((row) => row.match(/[+-]?\d+(?:\.\d*)?/g) ?? []).filter((row) => row.length > 0);
  const numbers = cells.flat().map((cell) => Number(cell) + 0);
  const isBracketed = 2 * (rows.join(" ").match(BRACKETED_POINT)?.length ?? 0) === numbers.length;
  if (!numbers.every(Number.isSafeInteger) || !(isBracketed || cells.every((row) => row.length === 2))) return [];
  const dots = pointsIn(numbers);
  const isMove = numbers.length === MOVE_WIDTH || (cells[0]?.length !== 2 && endsInLine(numbers.slice(0, MOVE_WIDTH)));
  return countDistinct(dots) === dots.length && !isMove ? dots : [];
}

/** A cell is a character, with or without a space after it, or what stands between a spreadsheet's delimiters. */
function parseGrid(text: string): Point[] {
  // `#` marks a dot here, so only a `#` with words after it is a comment.
  const written = text.split(LINE_BREAK).filter((row) => GRID_ROW.test(row) || !row.trimStart().startsWith("#"));
  const all = belowTitle(written, GRID_ROW).map((row) => row.replaceAll('"', ""));
  // Where empty points have a mark, a blank row is no row of the grid.
  const hasBlanks = !all.some((row) => /[0.·_-]/.test(row));
  const rows = hasBlanks ? all.map((row) => row.trimEnd()) : all.filter((row) => /[^\s,;]/.test(row));
  const isDelimited = rows.some((row) => DELIMITER.test(row.trim()));
  const isSpaced = rows.every((row) => !/\S\S/.test(row));
  const cellsOf = (row: string): string[] => {
    if (isDelimited) return row.split(DELIMITER).map((cell) => cell.trim());
    if (!hasBlanks) return [...row.replace(/\s/g, "")];
    return isSpaced ? (row.match(/..?/g) ?? []).map((cell) => cell.trim()) : [...row];
  };
  const grid = rows.map(cellsOf);
  if (grid.filter((cells) => cells.length > 0).length < 2 || grid.flat().some((cell) => cell.length > 1)) return [];
  const dots = grid.flatMap((cells, y) => cells.flatMap((cell, x) => (DOT.test(cell) ? [{ x, y }] : [])));
  if (dots.length === 0 || dots.length > START_LIMITS.dots) return dots;
  const { minX, minY } = boundsOf(dots);
  return dots.map((dot) => relativeTo(dot, { x: minX, y: minY }));
}

/** The rows after any titles, if they all fit. */
function belowTitle(rows: readonly string[], fitting: RegExp): string[] {
  const titles = rows.findLastIndex((row) => !fitting.test(row)) + 1;
  const isTitle = (row: string): boolean =>
    /^[\s,;]*$/.test(row) || (!fitting.test(row) && /\p{L}/u.test(row) && !NO_TITLE.test(row));
  return rows.slice(0, titles).every(isTitle) ? rows.slice(titles) : [];
}
