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

/** The usual starting dots: a Greek cross on 0..9 for lines of five, on 0..6 for lines of four. */
export function cross(variant: Variant): Point[] {
  return dotsOfGrid(CROSSES[RULES[variant].length]);
}

export function dotsOfGrid(rows: readonly string[]): Point[] {
  return rows.flatMap((row, y) => [...row].flatMap((mark, x) => (mark === "#" ? [{ x, y }] : [])));
}

export function newGame(variant: Variant): Game {
  return { variant, start: cross(variant), moves: [] };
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
