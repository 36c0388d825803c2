/** A grid point. `x` grows to the right and `y` downwards. */
export interface Point {
  readonly x: number;
  readonly y: number;
}

/** A line, by its two ends in either order. */
export interface Line {
  readonly from: Point;
  readonly to: Point;
}

/** A new dot and the line drawn through it. */
export interface Move extends Line {
  readonly dot: Point;
}

/** Index into `STEPS`: horizontal, vertical, falling, rising. */
export type Direction = 0 | 1 | 2 | 3;

export const DIRECTIONS: readonly Direction[] = [0, 1, 2, 3];

export const STEPS: readonly [Point, Point, Point, Point] = [
  { x: 1, y: 0 },
  { x: 0, y: 1 },
  { x: 1, y: 1 },
  { x: 1, y: -1 },
];

/** A line in normal form: it runs from `origin` along `STEPS[direction]`. */
export interface Ray {
  readonly origin: Point;
  readonly direction: Direction;
}

export interface Bounds {
  readonly minX: number;
  readonly minY: number;
  readonly maxX: number;
  readonly maxY: number;
}

export function samePoint(a: Point, b: Point): boolean {
  return a.x === b.x && a.y === b.y;
}

/** Whether two lists of distinct points hold the same ones, in any order. */
export function samePoints(a: readonly Point[], b: readonly Point[]): boolean {
  return a.length === b.length && a.every((point) => b.some((other) => samePoint(point, other)));
}

export function sameMove(a: Move, b: Move): boolean {
  return samePoint(a.dot, b.dot) && samePoints([a.from, a.to], [b.from, b.to]);
}

/** Whether the move's dot is none of its line's points, as 5T+ allows. The line must run in one of the four directions. */
export function isOffLine({ dot, from, to }: Move): boolean {
  const [a, b] = [relativeTo(from, dot), relativeTo(to, dot)];
  return a.x * b.x > 0 || a.y * b.y > 0 || a.x * b.y !== a.y * b.x;
}

/** Names a line, whichever way round its ends come. */
export function lineKey({ from, to }: Line): string {
  return comparePoints(from, to) <= 0 ? formatPoint(from) + formatPoint(to) : formatPoint(to) + formatPoint(from);
}

export function moveKey(move: Move): string {
  return formatPoint(move.dot) + lineKey(move);
}

export function startsWith(moves: readonly Move[], opening: readonly Move[]): boolean {
  return moves.length >= opening.length && opening.every((move, index) => sameMove(move, moves[index] as Move));
}

export function comparePoints(a: Point, b: Point): number {
  return a.x - b.x || a.y - b.y;
}

export function formatPoint({ x, y }: Point): string {
  return `(${x},${y})`;
}

export function translate(point: Point, by: Point): Point {
  return { x: point.x + by.x, y: point.y + by.y };
}

/** Where `point` lies as seen from `origin`: the inverse of `translate`. */
export function relativeTo(point: Point, origin: Point): Point {
  return { x: point.x - origin.x, y: point.y - origin.y };
}

export function advance(point: Point, direction: Direction, steps: number): Point {
  const step = STEPS[direction];
  return { x: along(point.x, step.x, steps), y: along(point.y, step.y, steps) };
}

/** A product could be -0, which makes JavaScript engines hold every point as slower floating-point numbers. */
function along(coordinate: number, unit: number, steps: number): number {
  if (unit === 0 || steps === 0) return coordinate;
  return coordinate + unit * steps;
}

/** The normal form of a line, or undefined unless it covers exactly `length` points in one of the four directions. */
export function rayOf({ from, to }: Line, length: number): Ray | undefined {
  const [origin, end] = comparePoints(from, to) <= 0 ? [from, to] : [to, from];
  const direction = DIRECTIONS.find((candidate) => samePoint(advance(origin, candidate, length - 1), end));
  return direction === undefined ? undefined : { origin, direction };
}

export function pointsOf({ origin, direction }: Ray, length: number): Point[] {
  const points: Point[] = [];
  for (let index = 0; index < length; index++) points.push(advance(origin, direction, index));
  return points;
}

/** The least box around some points, of which there must be at least one. */
export function boundsOf(points: readonly Point[]): Bounds {
  const xs = points.map((point) => point.x);
  const ys = points.map((point) => point.y);
  return { minX: Math.min(...xs), minY: Math.min(...ys), maxX: Math.max(...xs), maxY: Math.max(...ys) };
}

/** How many steps a point lies outside a box, along either axis. Inside it, that is 0 or less. */
export function stepsOutside({ minX, minY, maxX, maxY }: Bounds, { x, y }: Point): number {
  return Math.max(minX - x, x - maxX, minY - y, y - maxY);
}

/** The points across or down that these cover, whichever are more. */
export function spanOf(points: readonly Point[]): number {
  const { minX, minY, maxX, maxY } = boundsOf(points);
  return 1 + Math.max(maxX - minX, maxY - minY);
}

export function mapMove(move: Move, transform: (point: Point) => Point): Move {
  return { dot: transform(move.dot), from: transform(move.from), to: transform(move.to) };
}
