/** The board in characters: starting dots as `o`, new dots by their move numbers, and coordinates on two sides. */
import { pictureWords } from "../drawing/words.ts";
import { dotsOf, type Game } from "../rules/game.ts";
import {
  type Bounds,
  boundsOf,
  formatPoint,
  isOffLine,
  type Line,
  type Move,
  type Point,
  pointsOf,
  rayOf,
  stepsOutside,
  translate,
} from "../rules/geometry.ts";
import type { Language } from "./language.ts";

export interface TextBoardOptions {
  /** Leaves the lines out, which halves the height. */
  readonly compact?: boolean;
  /** Added to the coordinates on the axes, to show those of a file. */
  readonly origin?: Point;
  /** A move that was refused: its line is drawn with `*`, its dot as `@`, and the dots that it lacks as `?`. */
  readonly wrongMove?: Move;
}

/** In the order of `STEPS`. */
const STROKES = ["─", "│", "╲", "╱"] as const;
const CROSSING = "╳";
const WRONG_STROKE = "*";
/** Points from the box around the start. Whatever lies beyond is cut off, so that a far dot costs no memory. */
const MAX_REACH = 60;
/** How far outside the dots a wrong move may lie and still be drawn. */
const WRONG_MOVE_REACH = 6;
const LINE_LENGTHS = [2, 3, 4, 5, 6, 7];

/** Each line of the result ends with a line break. */
export function drawTextBoard(game: Game, options: TextBoardOptions = {}): string {
  const { compact = false, origin = { x: 0, y: 0 }, wrongMove } = options;
  const bounds = frame(game, wrongMove);
  const labelWidth = Math.max(3, ...[bounds.minX + origin.x, bounds.maxX + origin.x, game.moves.length].map(widthOf));
  const canvas = new Canvas(bounds, labelWidth + 1, compact ? 1 : 2);

  if (!compact) for (const move of game.moves) canvas.stroke(move);
  if (wrongMove && !compact) canvas.stroke(wrongMove, WRONG_STROKE);
  for (const point of wrongMove ? pointsOn(wrongMove) : []) canvas.label(point, "?");
  for (const dot of game.start) canvas.label(dot, "o");
  for (const [index, { dot }] of game.moves.entries()) canvas.label(dot, String(index + 1));
  if (wrongMove) canvas.label(wrongMove.dot, "@");
  const isLeftOut = wrongMove && !within(wrongMove.dot, bounds);
  const note = isLeftOut ? `@ lies beyond this board, at ${formatPoint(translate(wrongMove.dot, origin))}.\n` : "";
  return canvas.print(origin) + note;
}

/** A compact board with a mark on each of some points, as far as they lie near `start`. */
export function drawMarks(start: readonly Point[], marks: readonly (readonly [Point, string])[]): string {
  const home = boundsOf(start);
  const bounds = boundsOf(marks.map(([point]) => point).filter((point) => within(point, home, MAX_REACH)));
  const canvas = new Canvas(bounds, Math.max(2, widthOf(bounds.minX), widthOf(bounds.maxX)) + 1, 1);
  for (const [point, mark] of marks) canvas.label(point, mark);
  return canvas.print({ x: 0, y: 0 });
}

/** Rows that name the line of each dot that lies off it, which the board cannot show. */
export function listOffLineMoves({ moves }: Game, language?: Language): string[] {
  const words = pictureWords(language);
  const rows = moves.flatMap((move, index) => {
    const text = words.offLineMove(formatPoint(move.dot), formatPoint(move.from), formatPoint(move.to));
    const number = String(index + 1).padStart(widthOf(moves.length));
    return isOffLine(move) ? [`  ${number}: ${text}`] : [];
  });
  return rows.length > 0 ? [words.offLineMoves, ...rows] : [];
}

function widthOf(value: number): number {
  return String(value).length;
}

function frame(game: Game, wrongMove?: Move): Bounds {
  const start = boundsOf(game.start);
  const dots = dotsOf(game).filter((dot) => within(dot, start, MAX_REACH));
  const played = boundsOf(dots);
  const extra = wrongMove ? [wrongMove.dot, wrongMove.from, wrongMove.to] : [];
  return boundsOf([...dots, ...extra.filter((point) => within(point, played, WRONG_MOVE_REACH))]);
}

function within(point: Point, bounds: Bounds, margin = 0): boolean {
  return stepsOutside(bounds, point) <= margin;
}

/** A line of the wrong length is still drawn; a crooked one has only its ends. */
function pointsOn(line: Line): Point[] {
  for (const length of LINE_LENGTHS) {
    const ray = rayOf(line, length);
    if (ray) return pointsOf(ray, length);
  }
  return [line.from, line.to];
}

class Canvas {
  private readonly bounds: Bounds;
  /** Characters from one point to the next, across and down. */
  private readonly pitch: Point;
  private readonly rows: string[][];

  constructor(bounds: Bounds, across: number, down: number) {
    this.bounds = bounds;
    this.pitch = { x: across, y: down };
    const width = (bounds.maxX - bounds.minX + 1) * across;
    this.rows = Array.from({ length: (bounds.maxY - bounds.minY) * down + 1 }, (_, row) =>
      Array.from({ length: width }, (_, column) => (row % down === 0 && column % across === across >> 1 ? "·" : " ")),
    );
  }

  label(point: Point, text: string): void {
    if (!within(point, this.bounds)) return;
    const { x, y } = this.locate(point);
    this.rows[y]?.splice(x - (text.length >> 1), text.length, ...text);
  }

  stroke(line: Line, mark?: string): void {
    const points = pointsOn(line);
    const ray = rayOf(line, points.length);
    if (!ray) return;
    const stroke = mark ?? STROKES[ray.direction];
    for (const [index, end] of points.slice(1).entries()) {
      const begin = points[index] as Point;
      if (!within(begin, this.bounds) || !within(end, this.bounds)) continue;
      const [a, b] = [this.locate(begin), this.locate(end)];
      const row = this.rows[(a.y + b.y) / 2] as string[];
      const middle = (a.x + b.x) >> 1;
      if (a.y === b.y) row.fill(stroke, a.x + 1, b.x);
      else row[middle] = mark ?? (row[middle] === " " ? stroke : CROSSING);
    }
  }

  print(origin: Point): string {
    const { minX, minY, maxX, maxY } = this.bounds;
    const margin = Math.max(widthOf(minY + origin.y), widthOf(maxY + origin.y));
    const columns = Array.from({ length: maxX - minX + 1 }, (_, index) => {
      const text = String(minX + origin.x + index);
      return (" ".repeat((this.pitch.x >> 1) - (text.length >> 1)) + text).padEnd(this.pitch.x);
    });
    const rows = this.rows.map((row, index) => {
      const label = index % this.pitch.y === 0 ? String(minY + origin.y + index / this.pitch.y) : "";
      return `${label.padStart(margin)} ${row.join("")}`;
    });
    return [`${" ".repeat(margin)} ${columns.join("")}`, ...rows].map((row) => `${row.trimEnd()}\n`).join("");
  }

  private locate({ x, y }: Point): Point {
    return { x: (x - this.bounds.minX) * this.pitch.x + (this.pitch.x >> 1), y: (y - this.bounds.minY) * this.pitch.y };
  }
}
