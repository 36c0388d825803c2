/**
 * A figure is a set of starting dots, up to translation and symmetry. It goes by its name or else by an id like a
 * family's. Where the player chooses the dots, all starts of one size count as one figure, such as "36-dots".
 */
import { familyId } from "./family.ts";
import { cross, dotsOfStart, FIGURE_NAMES, type Game, isCross } from "./game.ts";
import type { Point } from "./geometry.ts";
import { DEFAULT_VARIANT, isFreeVariant, type Variant } from "./variant.ts";

export function figureOf({ variant, start }: Pick<Game, "variant" | "start">): string {
  if (isFreeVariant(variant)) return `${start.length}-dots`;
  if (isCross({ variant, start })) return "cross";
  const idOf = (dots: readonly Point[]): string => familyId({ variant: DEFAULT_VARIANT, start: dots, moves: [] });
  const id = idOf(start);
  const matches = (dots: readonly Point[]): boolean => dots.length === start.length && idOf(dots) === id;
  return FIGURE_NAMES.find((name) => matches(dotsOfStart(name, variant))) ?? id;
}

/** The cross, or as many free dots as it has. */
export function usualFigure(variant: Variant): string {
  return isFreeVariant(variant) ? figureOf({ variant, start: cross(variant) }) : "cross";
}
