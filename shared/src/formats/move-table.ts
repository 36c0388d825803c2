/** Groups the numbers of a transcript into moves, whatever their layout, and finds the place where one is missing. */
import { type Move, type Point, pointsOf, rayOf, relativeTo, samePoints } from "../rules/geometry.ts";
import { LINE_LENGTHS } from "../rules/variant.ts";
import type { Note, PlacedCause } from "./causes.ts";
import { checkMoveCount, type Draft, FormatError, parseUntilSlip } from "./draft.ts";

export const COLUMN_NAMES = ["x", "y", "x0", "y0", "x1", "y1"];
export const MOVE_WIDTH = COLUMN_NAMES.length;
const LINE_WIDTH = 4;

export interface NumberRow {
  readonly line: number;
  readonly numbers: readonly number[];
  /** A first cell that is no part of the move, and may be its number. */
  readonly label?: number;
}

type Table = Pick<Draft, "moves" | "lines" | "slip" | "endsOnly"> & { readonly notes: Note[] };

/** Rows that are not `whole` end at a slip, so nothing more can be told from their count. */
export function tableToMoves(written: readonly NumberRow[], whole: boolean): Table {
  const ends = inOrderOfLabels(withLabels(withoutCount(written, whole, LINE_WIDTH), LINE_WIDTH));
  if (2 * ends.filter(({ numbers }) => numbers.length === LINE_WIDTH && endsInLine(numbers)).length > ends.length) {
    return linesToMoves(ends);
  }
  const labelled = withLabels(withoutCount(written, whole));
  const rows = inOrderOfLabels(labelled);
  if (whole && rows.length > 0 && rows.every(listsWholeLine)) {
    throw new FormatError({ kind: "points-of-line" }, { line: rows[0]?.line });
  }
  const { moves: usual, lines } = group(rows);
  const dotLast = usual.map(({ dot, from, to }) => ({ dot: to, from: dot, to: from }));
  const soundAsUsual = usual.filter(isSound).length;
  const turned =
    soundAsUsual < usual.length && dotLast.filter(isSound).length > Math.max(soundAsUsual, usual.length / 2);
  const moves = turned ? dotLast : usual;
  const notes: Note[] = [];
  if (turned) notes.push({ kind: "dot-last" });
  if (rows.some((row, index) => row !== labelled[index])) notes.push({ kind: "numbered-order" });

  const slip = whole ? findLostNumber(rows, moves, lines) : undefined;
  if (slip) return { moves: moves.slice(0, (slip.move ?? 1) - 1), lines, notes, slip };
  // A slip spoils a move or two. Columns that mean something else spoil a large share of them.
  const misshapen = soundAsUsual === moves.length ? 0 : moves.filter(isMisshapen).length;
  if (whole && misshapen > Math.max(1, moves.length / 3)) {
    throw new FormatError({ kind: "no-lines", misshapen, moves: moves.length }, { line: lines[0] });
  }
  return { moves, lines, notes };
}

/** Rows that give only the two ends of each line. */
function linesToMoves(rows: readonly NumberRow[]): Table {
  checkMoveCount(rows.length);
  const { parsed: moves, slip } = parseUntilSlip(rows, ({ numbers, line }, index): Move => {
    if (numbers.length !== LINE_WIDTH)
      throw new FormatError({ kind: "ends-width", numbers: numbers.length }, { move: index + 1, line });
    const [from, to] = pointsIn(numbers) as [Point, Point];
    return { dot: from, from, to };
  });
  return { moves, slip, lines: rows.map(({ line }) => line), endsOnly: true, notes: [{ kind: "ends-only" }] };
}

/** Whether the last four numbers are the ends of a line. */
export function endsInLine(numbers: readonly number[]): boolean {
  const [from, to] = pointsIn(numbers.slice(-LINE_WIDTH));
  return from !== undefined && to !== undefined && !isMisshapen({ dot: from, from, to });
}

export function pointsIn(numbers: readonly number[]): Point[] {
  const points: Point[] = [];
  for (let at = 0; at + 1 < numbers.length; at += 2)
    points.push({ x: numbers[at] as number, y: numbers[at + 1] as number });
  return points;
}

/** Drops a first line that only says how many moves follow. */
function withoutCount(rows: readonly NumberRow[], whole: boolean, width = MOVE_WIDTH): readonly NumberRow[] {
  const [first, ...rest] = rows;
  if (first?.numbers.length !== 1 || rest.length === 0) return rows;
  if (!whole) return (rest[0] as NumberRow).numbers.length >= width ? rest : rows;
  const following = withLabels(rest, width).reduce((sum, row) => sum + row.numbers.length, 0);
  return following === width * (first.numbers[0] as number) ? rest : rows;
}

/** Sets apart a first column that numbers the moves. */
function withLabels(rows: readonly NumberRow[], width = MOVE_WIDTH): readonly NumberRow[] {
  if (2 * rows.filter(({ numbers }) => numbers.length === width + 1).length <= rows.length) return rows;
  const labelled = rows.map(({ line, numbers: [label, ...numbers] }) => ({ line, numbers, label }));
  return isNumbering(labelled) ? labelled : rows;
}

/** Whether the labels count from 0 or from 1 without a gap, in any order. */
function isNumbering(rows: readonly NumberRow[]): boolean {
  const labels = rows.map(({ label = -1 }) => label).sort((a, b) => a - b);
  const [first] = labels;
  return (first === 0 || first === 1) && labels.every((label, index) => label === first + index);
}

function inOrderOfLabels(rows: readonly NumberRow[]): readonly NumberRow[] {
  return isNumbering(rows) ? rows.toSorted((a, b) => (a.label as number) - (b.label as number)) : rows;
}

function listsWholeLine({ numbers }: NumberRow): boolean {
  if (!LINE_LENGTHS.some((length) => numbers.length === 2 * length)) return false;
  const points = pointsIn(numbers);
  const ray = rayOf({ from: points[0] as Point, to: points.at(-1) as Point }, points.length);
  return ray !== undefined && samePoints(pointsOf(ray, points.length), points);
}

/** `lines` has one entry more than `moves` if numbers are left over. */
function group(rows: readonly NumberRow[]): { moves: Move[]; lines: number[] } {
  const numbers: number[] = [];
  const lines: number[] = [];
  for (const row of rows) {
    for (const number of row.numbers) numbers.push(number);
    while (lines.length * MOVE_WIDTH < numbers.length) lines.push(row.line);
  }
  checkMoveCount(Math.floor(numbers.length / MOVE_WIDTH));
  const points = pointsIn(numbers);
  const moves: Move[] = [];
  for (let at = 0; at + 3 <= points.length; at += 3) {
    moves.push({ dot: points[at] as Point, from: points[at + 1] as Point, to: points[at + 2] as Point });
  }
  return { moves, lines };
}

function isMisshapen(move: Move): boolean {
  return !LINE_LENGTHS.some((length) => rayOf(move, length));
}

/** Whether the move has a proper line with its dot on it, wherever it is played. */
function isSound(move: Move): boolean {
  const [dot, end] = [relativeTo(move.dot, move.from), relativeTo(move.to, move.from)];
  const along = dot.x * end.x + dot.y * end.y;
  return dot.x * end.y === dot.y * end.x && along >= 0 && along <= end.x ** 2 + end.y ** 2 && !isMisshapen(move);
}

/**
 * Line breaks mean nothing, so one lost number shifts all that follow. The layout shows where it was lost when the
 * file has a move a line; otherwise the first move whose ends make no line does.
 */
function findLostNumber(
  rows: readonly NumberRow[],
  moves: readonly Move[],
  lines: readonly number[],
): PlacedCause | undefined {
  const uneven = rows.filter((row) => row.numbers.length % MOVE_WIDTH !== 0);
  const [suspect] = uneven;
  if (!suspect) return undefined;
  const leftOver = lines.length > moves.length;
  const width = suspect.numbers.length;
  const wrongColumns = width >= MOVE_WIDTH - 2 && rows.every(({ numbers }) => numbers.length === width);
  const moveALine = wrongColumns || uneven.length === 1 || 2 * uneven.length <= rows.length;
  if (moveALine && width < 2 * MOVE_WIDTH && (leftOver || moves.filter(isMisshapen).length > (wrongColumns ? 0 : 1))) {
    const { line } = suspect;
    return { cause: { kind: "row-width", numbers: width }, move: lines.indexOf(line) + 1, line };
  }
  if (!leftOver) return undefined;
  const misshapen = moves.findIndex(isMisshapen);
  const index = misshapen < 0 ? moves.length : misshapen;
  return { cause: { kind: "lost-number" }, move: index + 1, line: lines[index] };
}
