import { dotsOf, type Game } from "./game.ts";
import {
  advance,
  DIRECTIONS,
  type Direction,
  isOffLine,
  type Line,
  type Move,
  type Point,
  pointsOf,
  type Ray,
  rayOf,
  samePoint,
} from "./geometry.ts";
import type { Refusal } from "./refusal.ts";
import { RULES, type Rules, type Variant } from "./variant.ts";

/** For each direction, the number of the move whose line claims a dot, or 0. */
type Claims = [number, number, number, number];

/**
 * A game in progress on an unbounded grid: the referee's board. It is written to be plainly right, and shares
 * nothing with the kernel that it checks.
 */
export class Position {
  readonly variant: Variant;
  readonly start: readonly Point[];
  private readonly rules: Rules;
  private readonly columns = new Map<number, Map<number, Claims>>();
  private readonly played: { move: Move; ray: Ray }[] = [];

  constructor(variant: Variant, start: readonly Point[]) {
    this.variant = variant;
    this.start = start;
    this.rules = RULES[this.variant];
    for (const point of start) this.addDot(point);
  }

  get score(): number {
    return this.played.length;
  }

  /** The game so far. Later play and undo do not change it. */
  get game(): Game {
    return { variant: this.variant, start: this.start, moves: this.played.map(({ move }) => move) };
  }

  /** A position that goes on apart from this one. No move is checked again, so it costs far less than a replay. */
  copy(): Position {
    const copy = new Position(this.variant, this.start);
    for (const [x, column] of this.columns) {
      const copied = new Map<number, Claims>();
      for (const [y, claims] of column) copied.set(y, [...claims]);
      copy.columns.set(x, copied);
    }
    for (const each of this.played) copy.played.push(each);
    return copy;
  }

  hasDot(point: Point): boolean {
    return this.claimsAt(point) !== undefined;
  }

  /** Why the move cannot be played now, or undefined if it can. */
  check(move: Move): Refusal | undefined {
    const ray = rayOf(move, this.rules.length);
    return ray ? this.checkAlong(ray, move.dot) : { code: "bad-line", length: this.rules.length };
  }

  /** Plays the move, or leaves the position as it was and says why not. */
  play(move: Move): Refusal | undefined {
    const refusal = this.check(move);
    if (refusal) return refusal;
    const ray = rayOf(move, this.rules.length) as Ray;
    this.addDot(move.dot);
    this.played.push({ move, ray });
    this.claim(ray, this.score);
    return undefined;
  }

  /** Takes back the last move and returns it. */
  undo(): Move | undefined {
    const last = this.played.pop();
    if (!last) return undefined;
    this.claim(last.ray, 0);
    this.columns.get(last.move.dot.x)?.delete(last.move.dot.y);
    return last.move;
  }

  /**
   * Every legal move, each once, with its line running along its direction. Under 5T+ a line that lacks no dot
   * allows any empty point; it is listed once, with the first empty point beyond its end.
   */
  legalMoves(): Move[] {
    const moves: Move[] = [];
    for (const dot of dotsOf(this.game)) {
      const claims = this.claimsAt(dot) as Claims;
      for (const direction of DIRECTIONS) {
        // A legal line lacks one dot, so its first dot is its first or its second point. Either way it claims that dot.
        if (claims[direction]) continue;
        const before = advance(dot, direction, -1);
        for (const origin of this.hasDot(before) ? [dot] : [dot, before]) {
          const move = this.moveAlong(origin, direction);
          if (move) moves.push(move);
        }
      }
    }
    return moves;
  }

  /** The lines that can be drawn over old dots alone, each with a dot on any empty point. Only 5T+ has them. */
  spareLines(): Line[] {
    return this.legalMoves()
      .filter(isOffLine)
      .map(({ from, to }) => ({ from, to }));
  }

  /** Every legal move that puts its dot on this point: first those whose line runs through it. */
  legalMovesAt(dot: Point): Move[] {
    if (this.hasDot(dot)) return [];
    const spare = this.rules.dotAnywhere ? this.spareLines() : [];
    return [...this.legalMovesThrough(dot), ...spare.map((line) => ({ dot, ...line }))];
  }

  /** The legal moves whose line covers a given point. A new dot opens no moves but these. */
  legalMovesThrough(dot: Point): Move[] {
    const moves: Move[] = [];
    const last = this.rules.length - 1;
    for (const direction of DIRECTIONS) {
      // Walks along the direction once, and tries only the lines that hold at most one empty point.
      let gap = -last - 1;
      let gapBefore = gap;
      for (let end = -last; end <= last; end++) {
        if (!this.hasDot(advance(dot, direction, end))) {
          gapBefore = gap;
          gap = end;
        }
        const move = end - last > gapBefore && this.moveAlong(advance(dot, direction, end - last), direction);
        if (move) moves.push(move);
      }
    }
    return moves;
  }

  private moveAlong(origin: Point, direction: Direction): Move | undefined {
    let dot: Point | undefined;
    for (let index = 0; index < this.rules.length; index++) {
      const point = advance(origin, direction, index);
      if (this.hasDot(point)) continue;
      if (dot) return undefined;
      dot = point;
    }
    if ((!dot && !this.rules.dotAnywhere) || this.overlappedMove({ origin, direction })) return undefined;
    const to = advance(origin, direction, this.rules.length - 1);
    return { dot: dot ?? this.emptyPointBeyond(to, direction), from: origin, to };
  }

  private emptyPointBeyond(end: Point, direction: Direction): Point {
    let point = end;
    while (this.hasDot(point)) point = advance(point, direction, 1);
    return point;
  }

  private checkAlong(ray: Ray, dot: Point): Refusal | undefined {
    const points = pointsOf(ray, this.rules.length);
    const placed = this.rules.dotAnywhere || points.some((point) => samePoint(point, dot));
    if (!placed) return { code: "dot-not-on-line", point: dot };
    if (this.hasDot(dot)) return { code: "dot-occupied", point: dot };
    const missing = points.find((point) => !samePoint(point, dot) && !this.hasDot(point));
    if (missing) return { code: "missing-dot", point: missing };
    const otherMove = this.overlappedMove(ray);
    return otherMove ? { code: "overlap", otherMove } : undefined;
  }

  /** Two lines of one direction conflict when they claim the same dot. A touching line leaves its last dot free. */
  private claimedPoints(ray: Ray): Point[] {
    return pointsOf(ray, this.rules.length - (this.rules.touching ? 1 : 0));
  }

  private overlappedMove(ray: Ray): number | undefined {
    for (const point of this.claimedPoints(ray)) {
      const claimant = this.claimsAt(point)?.[ray.direction];
      if (claimant) return claimant;
    }
    return undefined;
  }

  private claim(ray: Ray, moveNumber: number): void {
    for (const point of this.claimedPoints(ray)) (this.claimsAt(point) as Claims)[ray.direction] = moveNumber;
  }

  private claimsAt({ x, y }: Point): Claims | undefined {
    return this.columns.get(x)?.get(y);
  }

  private addDot({ x, y }: Point): void {
    const column = this.columns.get(x) ?? new Map<number, Claims>();
    this.columns.set(x, column.set(y, [0, 0, 0, 0]));
  }
}
