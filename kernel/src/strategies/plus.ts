import {
  type Bounds,
  boundsOf,
  type Claim,
  type Cutoff,
  canAnneal,
  dotsOf,
  formatPoint,
  type Game,
  halfTurnOf,
  type JobOf,
  type Move,
  PLAIN_WALK,
  type Point,
  RULES,
} from "@krechy/shared";
import { bitsBetween, packCell, packLine, type Torus, unpackCell, wrap } from "../torus.ts";
import { Island } from "./island.ts";

interface PlusExports {
  beginIsland(temperature: number, fatigue: number, patience: number): void;
  chooseAnnealing(): void;
  addWarmLine(line: number): void;
}

/** One job of the archive strategy where a dot may go anywhere. The kernel finds the lines, and this gives them dots. */
export class PlusIsland extends Island<PlusExports> {
  /** Around the dots of the start, the prefix and the warm game. */
  private readonly given: Bounds;

  constructor(torus: Torus, job: JobOf<"archive">, cutoff: Cutoff) {
    super(torus, job, cutoff);
    const { wasm } = this;
    const warm = job.warm ?? [];
    this.given = boundsOf([...dotsOf(torus.base), ...warm.map(({ dot }) => dot)]);

    // A given dot may lie apart from all others, and the empty points between them must count towards the game's span.
    wasm.reset(bitsBetween(this.given.minX, this.given.maxX), bitsBetween(this.given.minY, this.given.maxY));
    for (const dot of job.start) wasm.toggleDot(packCell(dot));
    for (const move of job.prefix) wasm.play(packLine(move), packCell(move.dot));
    wasm.saveBase();

    const { temperature, fatigue, patience } = job.walk ?? PLAIN_WALK;
    wasm.beginIsland(temperature, fatigue, patience);
    if (this.isSymmetric) this.pairMoves();
    else if (canAnneal(job) && (job.anneal ?? temperature > 0)) wasm.chooseAnnealing();
    for (const move of warm) wasm.addWarmLine(packLine(move));
  }

  protected override read(address: number): Omit<Claim, "score"> {
    const { base } = this.torus;
    return { moves: [...base.moves, ...giveDots(base, this.readLines(address), this.isSymmetric)] };
  }

  /** The points of each line. The torus is cut open at the first empty column and row before the given dots. */
  private readLines(address: number): Point[][] {
    const { wasm } = this;
    const { length } = RULES[this.torus.base.variant];
    const lines = Array.from({ length: wasm.lengthOf(address) }, (_, index) =>
      Array.from({ length }, (_, steps) => unpackCell(wasm.cellAlong(wasm.moveAt(address, index), steps))),
    );
    const columns = new Set(lines.flat().map(({ x }) => x));
    const rows = new Set(lines.flat().map(({ y }) => y));
    let { minX, minY } = this.given;
    while (columns.has(wrap(minX - 1))) minX--;
    while (rows.has(wrap(minY - 1))) minY--;
    return lines.map((cells) => cells.map(({ x, y }) => ({ x: minX + wrap(x - minX), y: minY + wrap(y - minY) })));
  }
}

/**
 * Makes moves of lines whose credit is never negative. A line that lacks dots puts the first of them. Its others are
 * put, oldest first, by the lines that lack none. In a symmetric game every second line is the twin of the one before.
 */
function giveDots(base: Game, lines: readonly Point[][], isSymmetric: boolean): Move[] {
  const taken = new Set(dotsOf(base).map(formatPoint));
  const isEmpty = (point: Point): boolean => !taken.has(formatPoint(point));
  const movesOf = (points: readonly Point[], dot: Point): Move[] => {
    const move = { dot, from: points[0] as Point, to: points.at(-1) as Point };
    return isSymmetric ? [move, halfTurnOf({ dot, from: move.to, to: move.from }, base)] : [move];
  };
  const take = (points: readonly Point[], dot: Point): Point => {
    for (const move of movesOf(points, dot)) taken.add(formatPoint(move.dot));
    return dot;
  };
  const leading = lines.filter((_, index) => !isSymmetric || index % 2 === 0);
  const gaps = leading.map((points) => points.filter(isEmpty).map((dot) => take(points, dot)));
  const owed = gaps.flatMap((dots) => dots.slice(1));

  return leading.flatMap((points, index) => {
    const dot = gaps[index]?.[0] ?? owed.shift() ?? take(points, emptyBeside(points.at(-1) as Point, isEmpty));
    return movesOf(points, dot);
  });
}

/** For credit that no line needs. */
function emptyBeside({ x, y }: Point, isEmpty: (point: Point) => boolean): Point {
  let right = x;
  while (!isEmpty({ x: right, y })) right++;
  return { x: right, y };
}
