import {
  boundsOf,
  comparePoints,
  dotsOf,
  type Game,
  KERNEL_MOVES,
  KERNEL_SPAN,
  type Line,
  type Move,
  type Point,
  RULES,
  STEPS,
  spanOf,
} from "@krechy/shared";

export interface Global<Value> {
  readonly value: Value;
}

export type Flag = 0 | 1;

/**
 * The exports of the WebAssembly module that every strategy uses; each lists its own in its home. Cells, lines and
 * moves are packed as `kernel/assembly/board.ts` says.
 */
export interface KernelExports {
  readonly MAX_SPAN: Global<number>;
  readonly MAX_MOVES: Global<number>;
  readonly CURRENT: Global<number>;
  readonly BEST: Global<number>;
  readonly gamesPlayed: Global<bigint>;
  readonly movesPlayed: Global<bigint>;
  readonly gamesOutgrown: Global<bigint>;

  reset(columns: number, rows: number): void;
  toggleDot(cell: number): void;
  play(line: number, cell: number): void;
  saveBase(): void;
  seedChance(seed: bigint, stream: bigint): void;
  cellAlong(line: number, steps: number): number;
  findLegalLines(): number;
  legalLine(index: number): number;
  moveOf(line: number, cell: number): number;
  lengthOf(game: number): number;
  moveAt(game: number, index: number): number;
  startDotAt(game: number, index: number): number;
}

const SIDE = 32;

export const wrap = (value: number): number => value & (SIDE - 1);

export function packCell({ x, y }: Point): number {
  return wrap(x) + wrap(y) * SIDE;
}

export function unpackCell(cell: number): Point {
  return { x: cell % SIDE, y: Math.floor(cell / SIDE) };
}

export function packLine({ from, to }: Line): number {
  const { x, y } = (from.x - to.x || from.y - to.y) < 0 ? from : to;
  const onTrack = (kind: number, track: number, start: number): number =>
    (kind * SIDE + wrap(track)) * 64 + wrap(start);
  if (from.y === to.y) return onTrack(0, y, x);
  if (from.x === to.x) return onTrack(1, x, y);
  return to.x - from.x === to.y - from.y ? onTrack(2, x - y, x) : onTrack(3, x + y, x);
}

/** Whether a game, with these further moves, stays within the kernel's board and move buffer. */
export function fitsKernel(base: Game, moves: readonly Move[] = []): boolean {
  return spanOf([...dotsOf(base), ...moves.map(({ dot }) => dot)]) <= KERNEL_SPAN && moves.length < KERNEL_MOVES;
}

/** The kernel's board under one game, and the way back from its torus to the plane. */
export class Torus {
  readonly wasm: KernelExports;
  readonly base: Game;

  constructor(wasm: KernelExports, base: Game) {
    this.wasm = wasm;
    this.base = base;
  }

  /** Forgets the last search, and puts the starting dots on the board. */
  layStart(): void {
    const { minX, minY, maxX, maxY } = boundsOf(this.base.start);
    this.wasm.reset(bitsBetween(minX, maxX), bitsBetween(minY, maxY));
    for (const dot of this.base.start) this.wasm.toggleDot(packCell(dot));
  }

  /** Puts the whole base game on the board, as the position that every game starts from. */
  layBase(): void {
    this.layStart();
    for (const move of this.base.moves) this.wasm.play(packLine(move), packCell(move.dot));
    this.wasm.saveBase();
  }

  /** A game in the kernel's memory, after the moves of the base. */
  readMoves(address: number): Move[] {
    return [...this.base.moves, ...this.placeMoves(address, this.dotsByCell(this.base.moves))];
  }

  /** A game with starting dots of its own. It may lie anywhere, so the torus is cut open where it is emptiest. */
  readFreeGame(address: number, startDots: number): Pick<Game, "start" | "moves"> {
    const { wasm } = this;
    const startCells = Array.from({ length: startDots }, (_, index) => wasm.startDotAt(address, index));
    const played = Array.from({ length: wasm.lengthOf(address) }, (_, index) => wasm.moveAt(address, index) >>> 16);
    const cells = [...startCells, ...played].map(unpackCell);
    const left = afterWidestGap(cells.map(({ x }) => x));
    const top = afterWidestGap(cells.map(({ y }) => y));
    const start = cells.slice(0, startDots).map(({ x, y }) => ({ x: wrap(x - left), y: wrap(y - top) }));
    const placed = new Map(startCells.map((cell, index) => [cell, start[index] as Point]));
    return { start: start.sort(comparePoints), moves: this.placeMoves(address, placed) };
  }

  /** The legal moves on the board, which holds `played`. */
  legalMoves(played: readonly Move[]): Move[] {
    const dots = this.dotsByCell(played);
    return Array.from({ length: this.wasm.findLegalLines() }, (_, index) =>
      this.unwrap(this.wasm.legalLine(index), dots),
    );
  }

  /** A line that is legal once these moves are played. */
  placeLine(line: number, played: readonly Move[]): Move {
    return this.unwrap(line, this.dotsByCell(played));
  }

  /** Each move is placed by a dot that is already there. */
  private placeMoves(address: number, dots: Map<number, Point>): Move[] {
    return Array.from({ length: this.wasm.lengthOf(address) }, (_, index) => {
      const packed = this.wasm.moveAt(address, index);
      const move = this.unwrap(packed & 0xffff, dots);
      dots.set(packed >>> 16, move.dot);
      return move;
    });
  }

  private dotsByCell(moves: readonly Move[]): Map<number, Point> {
    return new Map(dotsOf({ ...this.base, moves }).map((dot) => [packCell(dot), dot]));
  }

  private unwrap(line: number, dots: ReadonlyMap<number, Point>): Move {
    const { length } = RULES[this.base.variant];
    const points = Array.from({ length }, (_, steps) => dots.get(this.wasm.cellAlong(line, steps)));
    const anchorIndex = points[0] ? 0 : 1;
    const anchor = points[anchorIndex] as Point;
    // The kernel's tracks run in the order of the directions.
    const step = STEPS[Math.floor(line / 64 / SIDE)] as Point;
    const pointAt = (index: number): Point => ({
      x: anchor.x + step.x * (index - anchorIndex),
      y: anchor.y + step.y * (index - anchorIndex),
    });
    return { dot: pointAt(points.indexOf(undefined)), from: pointAt(0), to: pointAt(length - 1) };
  }
}

export function bitsBetween(first: number, last: number): number {
  let bits = 0;
  for (let value = first; value <= last; value++) bits |= 1 << wrap(value);
  return bits;
}

/** Of these positions around the torus, the one that follows the longest run of others. */
export function afterWidestGap(positions: readonly number[]): number {
  const taken = [...new Set(positions)].sort((a, b) => a - b);
  const gaps = taken.map((position, index) => wrap(position - (taken.at(index - 1) as number)));
  return taken[gaps.indexOf(Math.max(...gaps))] as number;
}
