import { formatPoint, type Move, type Point, samePoints } from "./geometry.ts";
import { RULES, type Rules, type Variant } from "./variant.ts";

export interface Game {
  readonly variant: Variant;
  readonly start: readonly Point[];
  readonly moves: readonly Move[];
}

/** The longest game that any reader, job or request may hold. */
export const MAX_GAME_MOVES = 5000;

const CROSSES: Readonly<Record<Rules["length"], readonly string[]>> = {
  5: [
    "...####...",
    "...#..#...",
    "...#..#...",
    "####..####",
    "#........#",
    "#........#",
    "####..####",
    "...#..#...",
    "...#..#...",
    "...####...",
  ],
  4: ["..###..", "..#.#..", "###.###", "#.....#", "###.###", "..#.#..", "..###.."],
};

export const FIGURE_NAMES = ["cross", "pipe", "square"] as const;

export type FigureName = (typeof FIGURE_NAMES)[number];

/** A named figure, any dots, or the number of dots to be chosen in a variant with a free start. */
export type Start = FigureName | readonly Point[] | number;

/** How many starting dots a search can choose: enough for a line, and what the kernel has room for. */
export const FREE_DOTS = { least: 4, most: 40 } as const;

/** The kernel gives up a game that spans more points than this, or has more moves after its prefix. */
export const KERNEL_SPAN = 30;
export const KERNEL_MOVES = 316;

const GRIDS: Readonly<Record<Exclude<FigureName, "cross">, readonly string[]>> = {
  pipe: [
    "...####...",
    "..#....#..",
    ".#......#.",
    "#..####..#",
    "#..#..#..#",
    "#..#..#..#",
    "#..####..#",
    ".#......#.",
    "..#....#..",
    "...####...",
  ],
  square: ["####", "####", "####", "####"],
};

/** The usual starting dots: a Greek cross on 0..9 for lines of five, on 0..6 for lines of four. */
export function cross(variant: Variant): Point[] {
  return dotsOfGrid(CROSSES[RULES[variant].length]);
}

function dotsOfGrid(rows: readonly string[]): Point[] {
  return rows.flatMap((row, y) => [...row].flatMap((mark, x) => (mark === "#" ? [{ x, y }] : [])));
}

export function isFigureName(text: string): text is FigureName {
  return FIGURE_NAMES.includes(text as FigureName);
}

/** Dots that are still to be chosen stand as the cross if they are as many, and otherwise in rows of six. */
export function dotsOfStart(start: Start, variant: Variant): readonly Point[] {
  if (typeof start === "object") return start;
  if (start === "cross" || start === cross(variant).length) return cross(variant);
  if (typeof start === "number")
    return Array.from({ length: start }, (_, at) => ({ x: at % 6, y: Math.floor(at / 6) }));
  if (!isFigureName(start)) throw new RangeError(`the figures with a name are: ${FIGURE_NAMES.join(", ")}`);
  return dotsOfGrid(GRIDS[start]);
}

export function newGame(variant: Variant, start: Start = "cross"): Game {
  return { variant, start: dotsOfStart(start, variant), moves: [] };
}

/** Whether the game starts from its variant's cross, in the common frame. */
export function isCross({ variant, start }: Pick<Game, "variant" | "start">): boolean {
  return samePoints(cross(variant), start);
}

export function countDistinct(points: readonly Point[]): number {
  return new Set(points.map(formatPoint)).size;
}

export function dotsOf(game: Game): Point[] {
  return [...game.start, ...game.moves.map((move) => move.dot)];
}
