/** The board's geometry, shared by the page and by pictures. Lengths are in SVG user units. */
import { dotsOf, type Game } from "../rules/game.ts";
import { boundsOf, formatPoint, isOffLine, type Line, type Point, stepsOutside, translate } from "../rules/geometry.ts";

/** The side of one square of the paper. */
export const CELL = 40;
export const START_DOT_RADIUS = 7.5;
export const NUMBERED_DOT_RADIUS = 11.5;

/** The gap between a dot and the two lines that touch in it. */
const TOUCH_GAP = 3.5;
const END_BAR_HALF_LENGTH = 3.5;
const STRAY_SQUARES = 10;

export interface Box {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

/** Tells whether a dot lies so far from these points, the start and the lines' ends, that pictures leave it out. */
export function strayTest(points: readonly Point[]): (dot: Point) => boolean {
  const bounds = boundsOf(points);
  return (dot) => stepsOutside(bounds, dot) > STRAY_SQUARES;
}

/** The numbers of the moves with such a dot. */
export function strayMoves({ start, moves }: Game): number[] {
  if (!moves.some(isOffLine)) return [];
  const isStray = strayTest([...start, ...moves.flatMap(({ from, to }) => [from, to])]);
  return moves.flatMap(({ dot }, index) => (isStray(dot) ? [index + 1] : []));
}

/** The box around a game's dots but the stray ones, with `margin` squares to spare on each side. */
export function boxAround(game: Game, margin: number): Box {
  const stray = new Set(strayMoves(game));
  const moves = game.moves.filter((_, index) => !stray.has(index + 1));
  return boxOfPoints(dotsOf({ ...game, moves }), margin);
}

export function boxOfPoints(points: readonly Point[], margin: number): Box {
  const { minX, minY, maxX, maxY } = boundsOf(points);
  return {
    x: (minX - margin) * CELL,
    y: (minY - margin) * CELL,
    width: (maxX - minX + 2 * margin) * CELL,
    height: (maxY - minY + 2 * margin) * CELL,
  };
}

export function centreOf({ x, y }: Point): Point {
  return { x: x * CELL, y: y * CELL };
}

/**
 * Path data for each move's line, among played dots of the given radius. Where two lines of one direction touch,
 * both stop short of the dot and close with a bar, so that they never pass for one.
 */
export function linePaths({ start, moves }: Game, playedRadius: number = NUMBERED_DOT_RADIUS): string[] {
  const endKey = (end: Point, { from, to }: Line): string =>
    `${formatPoint(end)} ${from.x === to.x ? "|" : (to.y - from.y) / (to.x - from.x)}`;
  const ends = new Map<string, number>();
  for (const key of moves.flatMap((move) => [endKey(move.from, move), endKey(move.to, move)])) {
    ends.set(key, (ends.get(key) ?? 0) + 1);
  }
  const startDots = new Set(start.map(formatPoint));
  const insetAt = (end: Point, line: Line): number => {
    if (ends.get(endKey(end, line)) === 1) return 0;
    return (startDots.has(formatPoint(end)) ? START_DOT_RADIUS : playedRadius) + TOUCH_GAP;
  };
  return moves.map((move) => linePath(move, insetAt(move.from, move), insetAt(move.to, move)));
}

/** Path data for one line. An end with an inset stops that far short of its dot's centre, with a bar. */
export function linePath(line: Line, fromInset = 0, toInset = 0): string {
  const [from, to] = [centreOf(line.from), centreOf(line.to)];
  const length = Math.hypot(to.x - from.x, to.y - from.y) || 1;
  const unit = { x: (to.x - from.x) / length, y: (to.y - from.y) / length };
  const at = (end: Point, along: number, across: number): string =>
    `${rounded(end.x + unit.x * along - unit.y * across)} ${rounded(end.y + unit.y * along + unit.x * across)}`;
  const bar = (end: Point, along: number): string =>
    along === 0 ? "" : `M${at(end, along, -END_BAR_HALF_LENGTH)}L${at(end, along, END_BAR_HALF_LENGTH)}`;
  return `M${at(from, fromInset, 0)}L${at(to, -toInset, 0)}${bar(from, fromInset)}${bar(to, -toInset)}`;
}

/** The line, moved sideways by so many squares. */
export function stepAside({ from, to }: Line, squares: number): Line {
  const share = squares / Math.hypot(to.x - from.x, to.y - from.y);
  const step = { x: (from.y - to.y) * share, y: (to.x - from.x) * share };
  return { from: translate(from, step), to: translate(to, step) };
}

/** Where a line bears the number of its move, because its dot lies elsewhere. */
export interface LineTag {
  /** Counted from 1. */
  readonly move: number;
  readonly centre: Point;
  /** Degrees clockwise. The number runs along its line, so it cannot pass for that of a line that crosses it. */
  readonly angle: number;
}

/** A tag fits between two neighbouring dots. */
export const LINE_TAG = { width: 17, height: 11, fontSize: 8.5, drop: 3 } as const;

/** A tag for each move whose dot is off its line: between two of the line's dots, away from crossings if possible. */
export function lineTags({ moves }: Game): LineTag[] {
  if (!moves.some(isOffLine)) return [];
  const gaps = moves.map(gapsOf);
  const crowds = new Map<string, number>();
  const crowdAt = (gap: Point): number => crowds.get(formatPoint(gap)) ?? 0;
  const occupy = (gap: Point): void => void crowds.set(formatPoint(gap), crowdAt(gap) + 1);
  gaps.flat().forEach(occupy);
  return moves.flatMap((move, index) => {
    if (!isOffLine(move)) return [];
    const gap = (gaps[index] as Point[]).reduce((best, next) => (crowdAt(next) < crowdAt(best) ? next : best));
    occupy(gap);
    const [across, down] = [move.to.x - move.from.x, move.to.y - move.from.y];
    return [{ move: index + 1, centre: centreOf(gap), angle: across === 0 ? -90 : 45 * (down / across) + 0 }];
  });
}

/** The points halfway between the line's neighbouring dots, the inner ones first. */
function gapsOf({ from, to }: Line): Point[] {
  const steps = Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y));
  const shares = Array.from({ length: steps }, (_, step) => (step + 0.5) / steps);
  return shares
    .sort((a, b) => Math.abs(a - 0.5) - Math.abs(b - 0.5))
    .map((share) => ({ x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share }));
}

/** The font size at which a move's number fits its dot, and how far below the centre its baseline lies. */
export function numberType(moveNumber: number): { size: number; drop: number } {
  const size = [13, 12.5, 10.5][String(moveNumber).length - 1] ?? 8;
  return { size, drop: rounded(size * 0.36) };
}

function rounded(value: number): number {
  return Math.round(value * 10) / 10;
}
