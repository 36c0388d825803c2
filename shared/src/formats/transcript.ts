/** The olympiad transcript: six integers a move, `x y x0 y0 x1 y1`, in whatever way a person has laid them out. */
import { countDistinct, type Game, isCross, MAX_GAME_MOVES } from "../rules/game.ts";
import type { Point } from "../rules/geometry.ts";
import { isFreeVariant } from "../rules/variant.ts";
import { START_LIMITS } from "./causes.ts";
import { checkMoveCount, checkStart, type Draft, excerpt, FormatError, parseUntilSlip, toCoordinate } from "./draft.ts";
import { likelyVariants } from "./judge.ts";
import type { Metadata } from "./metadata.ts";
import { COLUMN_NAMES, endsInLine, MOVE_WIDTH, type NumberRow, pointsIn, tableToMoves } from "./move-table.ts";
import { freeVariantInTitles, parseLabels, type Row, type Sheet, writeLabels } from "./rows.ts";

const SEPARATORS = /[\s,;|()[\]"']+/;
/** The dash between a line's ends in the rules' table: `(2,-5) - (2,-1)`. */
const DASH_BETWEEN_POINTS = /\)\s*-\s*\(/g;
/** A spreadsheet may write `3.0`, and a numbered list `3.` or `3:`. */
const INTEGER = /^[+-]?\d+(?:\.0*|:)?$/;
const NUMBER = /^[+-]?\d+(?:\.\d*|:)?$/;
/** How accountants write a negative number. */
const BRACKETED = /\((\d+(?:\.0*)?)\)/g;
const START_LABEL = /^["']?start\s*:/i;
const COLUMN_NAME = /^[xy]\d?$/i;

/** The moves, below their start unless that goes without saying. It names no variant: files take `writeGame`. */
export function writeTranscript(game: Game): string {
  const moves = game.moves.map(({ dot, from, to }) => `${writePoints([dot, from, to])}\n`);
  return (isCross(game) && !isFreeVariant(game.variant) ? "" : writeStart(game)) + moves.join("");
}

/** A transcript that reads back as its variant. It has labels only for that, or to keep `metadata`. */
export function writeTranscriptFile(game: Game, metadata?: Metadata): string {
  const bare = !metadata && likelyVariants(game)[0] === game.variant;
  const labels = bare ? [] : writeLabels(game.variant, metadata ?? {});
  // An empty file is no game, so one without moves shows its start.
  return [...labels, writeTranscript(game) || writeStart(game)].join("\n");
}

function writeStart(game: Game): string {
  return `start: ${writePoints(game.start)}\n`;
}

function writePoints(points: readonly Point[]): string {
  return points.map(({ x, y }) => `${x} ${y}`).join(" ");
}

export function parseTranscript({ rows, comments }: Sheet): Draft {
  const { titles, header, startRow, body: below } = splitHeading(rows);
  const folds = startRow ? countFolds(startRow, below) : 0;
  const start = startRow && parseStart([startRow, ...below.slice(0, folds)]);
  const written = below.slice(folds);
  if (written.length === 0 && !start) throw noMoves(rows[0]);
  const bracketMinus = hasBracketMinus(written);
  const body = bracketMinus
    ? written.map(({ line, text }) => ({ line, text: text.replace(BRACKETED, "-$1") }))
    : written;

  let count = 0;
  const { parsed, slip } = parseUntilSlip(body, (row) => {
    const numberRow = parseRow(row, header);
    count += numberRow.numbers.length;
    // Room for a number in front of each move; the exact count is checked with the table.
    if (count > (MOVE_WIDTH + 1) * MAX_GAME_MOVES + 1) checkMoveCount(Number.POSITIVE_INFINITY);
    return numberRow;
  });
  const slipped = body[parsed.length];
  if (slip?.cause.kind === "too-many-moves") throw new FormatError(slip.cause);
  if (slipped && !start && !header && isOtherNotation(body)) throw noMoves(slipped);
  // A row may hold many moves before its slip.
  const lead = slipped ? leadingNumbers(slipped) : undefined;
  const table = tableToMoves(lead && lead.numbers.length > MOVE_WIDTH ? [...parsed, lead] : parsed, !slip);
  if (table.endsOnly)
    checkNoLine(
      rows.findLast(({ line }) => line < (written[0]?.line ?? 0)),
      titles,
    );
  if (bracketMinus) table.notes.push({ kind: "bracket-minus" });
  if (start && folds > 0) table.notes.push({ kind: "folded-start", dots: start.length });
  const { variant = freeVariantInTitles(titles), ...labels } = parseLabels([...titles, ...comments]);
  return { ...table, slip: slip ?? table.slip, start, startLine: startRow?.line, variant, ...labels };
}

/** A row of four with one slip looks like a title, and the game would silently lose its first move. */
function checkNoLine(above: Row | undefined, titles: readonly string[]): void {
  const words = above && titles.includes(above.text) ? wordsOf(above.text) : [];
  if (above && words.length <= 5 && words.filter(isNumber).length >= 3) toNumbers(words, above.line);
}

function splitHeading(rows: readonly Row[]): { titles: string[]; header?: Header; startRow?: Row; body: Row[] } {
  const titles: string[] = [];
  let header: Header | undefined;
  let startRow: Row | undefined;
  const filled = rows.filter(({ text }) => text.replace(SEPARATORS, "") !== "");
  for (const [index, row] of filled.entries()) {
    const words = wordsOf(row.text);
    const underHeader = header && cellsOfMove(row.text, header)?.move.every(isNumber);
    if (!startRow && START_LABEL.test(row.text)) startRow = row;
    else if (!isTitle(words) || underHeader) return { titles, header, startRow, body: filled.slice(index) };
    else if (words.filter((word) => COLUMN_NAME.test(word)).length > 1) header = parseHeader(row.text);
    else titles.push(row.text);
  }
  return { titles, header, startRow, body: [] };
}

function wordsOf(text: string): string[] {
  const words = text.replace(DASH_BETWEEN_POINTS, " ").split(SEPARATORS).filter(Boolean);
  // Without brackets, only its place tells that dash from a minus that has strayed from its number.
  return words.length === MOVE_WIDTH + 1 && words[4] === "-" ? words.toSpliced(4, 1) : words;
}

/** A row of column names. */
interface Header {
  /** Splits a row into its cells. */
  readonly split: (text: string) => string[];
  readonly width: number;
  /** The place of each of `COLUMN_NAMES`, or -1; without the first two if it has no column for the dot. */
  readonly columns: readonly number[];
}

/** A spreadsheet's cells may be empty or hold spaces, so they are split at the header's own delimiter. */
function parseHeader(text: string): Header {
  const delimiter = /[()[\]]/.test(text) ? undefined : /[\t;,|]/.exec(text)?.[0];
  // Quoted text goes first, so that a delimiter inside it splits nothing.
  const unquote = (row: string): string =>
    row.replace(/"[^"]*"/g, (cell) => cell.slice(1, -1).replace(/[\t;,|]/g, " "));
  const split = delimiter
    ? (row: string) =>
        unquote(row)
          .split(delimiter)
          .map((cell) => cell.trim())
    : wordsOf;
  const names = split(text.toLowerCase());
  const hasDot = names.includes("x") || names.includes("y");
  const columns = COLUMN_NAMES.slice(hasDot ? 0 : 2).map((name) => names.indexOf(name));
  return { split, width: names.length, columns };
}

/** The move's six cells in the usual order, if the row fits the header. Other columns, such as remarks, are ignored. */
function cellsOfMove(text: string, { split, width, columns }: Header): { move: string[]; first?: string } | undefined {
  const cells = split(text);
  const endsInRemark = !columns.includes(width - 1);
  const move = columns.map((column) => cells[column] ?? "");
  if (move.includes("") || (cells.length > width && !endsInRemark)) return undefined;
  return { move, first: columns.includes(0) ? undefined : cells[0] };
}

function parseRow({ text, line }: Row, header?: Header): NumberRow {
  const cells = header && cellsOfMove(text, header);
  if (!cells) return { line, numbers: toNumbers(wordsOf(text), line) };
  const { move, first = "" } = cells;
  return { line, numbers: toNumbers(move, line), label: INTEGER.test(first) ? Number.parseInt(first, 10) : undefined };
}

function isNumber(word: string): boolean {
  return NUMBER.test(word);
}

/** A title may hold numbers, but a first move with a slip in it must not pass for one. */
function isTitle(words: readonly string[]): boolean {
  const numeric = words.map(isNumber);
  const numbers = numeric.filter(Boolean).length;
  if (numbers === words.length || (numeric[0] && numeric[1])) return false;
  if (numbers >= 4 && 2 * numbers >= words.length) return false;
  // Letters in place of digits, as in `O 2 O 2 O 6`.
  return !(numbers > 0 && words.length >= MOVE_WIDTH - 1 && words.every((word) => word.length <= 3));
}

/** Brackets are a minus in a table that has no other, unless they number the rows or stand around every number. */
function hasBracketMinus(body: readonly Row[]): boolean {
  const count = (text: string): number => text.match(BRACKETED)?.length ?? 0;
  if (!body.some(({ text }) => count(text) > 0) || body.some(({ text }) => /-\d/.test(text))) return false;
  const numbersRows = body.every(({ text }) => text.search(BRACKETED) === 0 && count(text) === 1);
  return !numbersRows && body.some(({ text }) => wordsOf(text).length > count(text));
}

/** Such as a list of `Move(0, 2, 0, 2, 4)`: its words are no slips, since every row opens with one. */
function isOtherNotation(body: readonly Row[]): boolean {
  const rows = body.map(({ text }) => wordsOf(text));
  return rows.every(([first = ""]) => !isNumber(first)) && rows.flat().filter((word) => !isNumber(word)).length > 1;
}

function noMoves(row?: Row): FormatError {
  if (!row) return new FormatError({ kind: "empty" });
  return new FormatError({ kind: "unknown-format", text: excerpt(row.text) }, { line: row.line });
}

function toNumbers(words: readonly string[], line: number): number[] {
  return words.map((word) => {
    if (INTEGER.test(word)) return toCoordinate(word, line);
    throw new FormatError({ kind: "stray-word", word: excerpt(word) }, { line });
  });
}

function leadingNumbers({ text, line }: Row): NumberRow {
  const words = wordsOf(text).slice(0, MOVE_WIDTH * MAX_GAME_MOVES);
  return { line, numbers: parseUntilSlip(words, (word) => toNumbers([word], line)).parsed.flat() };
}

/**
 * How many rows an editor or a mail program has folded off the `start:` line. They list new dots only, whereas the
 * first move's line ends on a starting dot.
 */
function countFolds(startRow: Row, below: readonly Row[]): number {
  const numbers = numbersOfStart(startRow);
  let folds = 0;
  for (const [index, row] of below.entries()) {
    const words = wordsOf(row.text);
    if (numbers.length + words.length > 2 * START_LIMITS.dots || !words.every((word) => INTEGER.test(word))) break;
    const more = words.map((word) => Number.parseInt(word, 10));
    numbers.push(...more);
    const dots = pointsIn(numbers);
    const isMove = more.length <= MOVE_WIDTH + 1 && endsInLine(more);
    if (countDistinct(dots) < dots.length || (isMove && index === 0)) break;
    if (numbers.length % 2 === 0) folds = index + 1;
  }
  return folds;
}

function numbersOfStart({ text, line }: Row): number[] {
  return toNumbers(wordsOf(text.replace(START_LABEL, "")), line);
}

function parseStart(rows: readonly [Row, ...Row[]]): Point[] {
  const [{ line }] = rows;
  const numbers = rows.flatMap(numbersOfStart);
  if (numbers.length === 0 || numbers.length % 2 !== 0) {
    throw new FormatError({ kind: "start-numbers", numbers: numbers.length }, { line });
  }
  const dots = pointsIn(numbers);
  checkStart(dots, { line });
  return dots;
}
