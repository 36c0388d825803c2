import {
  type Bounds,
  boundsOf,
  type Claim,
  type Cutoff,
  canAnneal,
  DEFAULT_SETTINGS,
  dotsOf,
  formatPoint,
  type Game,
  halfTurnOf,
  type JobOf,
  type Move,
  type Point,
  type Result,
  RULES,
} from "@krechy/shared";
import { KernelSearch, type StrategyHome } from "../search.ts";
import { type Flag, type Global, packCell, packLine, type Torus } from "../torus.ts";
import { archive, symmetric } from "./archive.ts";

const start: StrategyHome<"archive">["start"] = (torus, job, cutoff) => new PlusIsland(torus, job, cutoff);

export const plusHomes = {
  plus: { ...archive, start },
  "symmetric-plus": { ...symmetric, start },
} satisfies Record<string, StrategyHome<"archive">>;

interface PlusExports {
  readonly PEER: Global<number>;

  beginIsland(temperature: number, fatigue: number, patience: number): void;
  /** The arguments are the sums of a point's coordinates and its twin's. */
  setHalfTurn(xSum: number, ySum: number): void;
  chooseAnnealing(): void;
  addWarmLine(line: number): void;
  runIsland(untilMoves: bigint, targetLength: number): void;
  islandIsSpent(): Flag;
  gameInHand(): number;
}

const SIDE = 32;

const wrap = (value: number): number => value & (SIDE - 1);

/** One job of the archive strategy where a dot may go anywhere. The kernel finds the lines, and this gives them dots. */
class PlusIsland extends KernelSearch<PlusExports> {
  private readonly isSymmetric: boolean;
  /** Around the dots of the start, the prefix and the warm game. */
  private readonly given: Bounds;

  constructor(torus: Torus, job: JobOf<"archive">, cutoff: Cutoff) {
    super(torus, job, cutoff);
    const { wasm } = this;
    const warm = job.warm ?? [];
    this.isSymmetric = job.symmetric === true;
    this.given = boundsOf([...dotsOf(torus.base), ...warm.map(({ dot }) => dot)]);

    // A given dot may lie apart from all others, and the empty points between them must count towards the game's span.
    wasm.reset(bitsBetween(this.given.minX, this.given.maxX), bitsBetween(this.given.minY, this.given.maxY));
    for (const dot of job.start) wasm.toggleDot(packCell(dot));
    for (const move of job.prefix) wasm.play(packLine(move), packCell(move.dot));
    wasm.saveBase();

    const { temperature, fatigue, patience } = job.walk ?? DEFAULT_SETTINGS;
    wasm.seedChance(BigInt(job.seed), BigInt(job.stream));
    wasm.beginIsland(temperature, fatigue, patience);
    if (this.isSymmetric) {
      const { minX, minY, maxX, maxY } = boundsOf(job.start);
      wasm.setHalfTurn(minX + maxX, minY + maxY);
    } else if (canAnneal(job) && (job.anneal ?? temperature > 0)) wasm.chooseAnnealing();
    for (const move of warm) wasm.addWarmLine(packLine(move));
  }

  override current(): Move[] {
    return [...this.read(this.wasm.gameInHand()).moves];
  }

  protected run(untilMoves: number, targetLength: number): void {
    this.wasm.runIsland(BigInt(untilMoves), targetLength);
  }

  protected isDone(): boolean {
    return this.moves >= this.budget || this.wasm.islandIsSpent() === 1;
  }

  protected override read(address: number): Omit<Claim, "score"> {
    const { base } = this.torus;
    return { moves: [...base.moves, ...giveDots(base, this.readLines(address), this.isSymmetric)] };
  }

  /** Only a finished island has a peer: where a cut-off falls must not decide which game that is. */
  override finish(): Result {
    const result = super.finish();
    const address = this.wasm.PEER.value;
    if (!result.done || this.wasm.lengthOf(address) === 0) return result;
    return { ...result, peer: { score: this.bestScore, ...this.read(address) } };
  }

  /** The points of each line. The torus is cut open at the first empty column and row before the given dots. */
  private readLines(address: number): Point[][] {
    const { wasm } = this;
    const { length } = RULES[this.torus.base.variant];
    const lines = Array.from({ length: wasm.lengthOf(address) }, (_, index) =>
      Array.from({ length }, (_, steps) => wasm.cellAlong(wasm.moveAt(address, index), steps)),
    );
    const columns = new Set(lines.flat().map(wrap));
    const rows = new Set(lines.flat().map((cell) => Math.floor(cell / SIDE)));
    let { minX, minY } = this.given;
    while (columns.has(wrap(minX - 1))) minX--;
    while (rows.has(wrap(minY - 1))) minY--;
    return lines.map((cells) =>
      cells.map((cell) => ({ x: minX + wrap(cell - minX), y: minY + wrap(Math.floor(cell / SIDE) - minY) })),
    );
  }
}

function bitsBetween(first: number, last: number): number {
  let bits = 0;
  for (let value = first; value <= last; value++) bits |= 1 << wrap(value);
  return bits;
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
