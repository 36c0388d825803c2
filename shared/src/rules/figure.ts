/**
 * A figure is a set of starting dots, up to translation and symmetry. It goes by its name or else by an id like a
 * family's. Where the player chooses the dots, all starts of one size count as one figure, such as "36-dots".
 */
import { familyId } from "./family.ts";
import { cross, dotsOfGrid, type Game, isCross } from "./game.ts";
import type { Point } from "./geometry.ts";
import { DEFAULT_VARIANT, isFreeVariant, type Variant } from "./variant.ts";

export const FIGURE_NAMES = ["cross", "pipe", "square"] as const;

export type FigureName = (typeof FIGURE_NAMES)[number];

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

export function isFigureName(text: string): text is FigureName {
  return FIGURE_NAMES.includes(text as FigureName);
}

export function dotsOfFigure(name: FigureName, variant: Variant): Point[] {
  return name === "cross" ? cross(variant) : dotsOfGrid(GRIDS[name]);
}

export function figureOf({ variant, start }: Pick<Game, "variant" | "start">): string {
  if (isFreeVariant(variant)) return `${start.length}-dots`;
  if (isCross({ variant, start })) return "cross";
  const idOf = (dots: readonly Point[]): string => familyId({ variant: DEFAULT_VARIANT, start: dots, moves: [] });
  const id = idOf(start);
  const matches = (dots: readonly Point[]): boolean => dots.length === start.length && idOf(dots) === id;
  return FIGURE_NAMES.find((name) => matches(dotsOfFigure(name, variant))) ?? id;
}

/** The cross, or as many free dots as it has. */
export function usualFigure(variant: Variant): string {
  return isFreeVariant(variant) ? figureOf({ variant, start: cross(variant) }) : "cross";
}
