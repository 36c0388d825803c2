/** What a game competes in. Each category has its own best game, families and record. */
import { figureOf, usualFigure } from "./figure.ts";
import { type Game, isCross, isFigureName } from "./game.ts";
import { firstAsymmetricMove, isSymmetric } from "./half-turn.ts";
import { isFreeVariant, VARIANT_TABLE, VARIANTS, type Variant } from "./variant.ts";

export interface Category {
  readonly variant: Variant;
  /** By default the variant's usual one. */
  readonly figure?: string;
  /** Only games from the cross that a half turn maps to themselves. Otherwise it holds all games, those too. */
  readonly symmetric?: boolean;
  /** A game or a job is no category, though it has a variant. */
  readonly start?: never;
}

export type FullCategory = Required<Omit<Category, "start">>;

/** What a search plays by. Tasks, hunts and jobs have these fields, and hand them on as one value. */
export interface Setup extends Pick<Game, "variant" | "start"> {
  /** Whether the search chooses the starting dots. Of `start`, only their number is then fixed. */
  readonly freeStart?: boolean;
  /** Whether a half turn must map each game to itself. */
  readonly symmetric?: boolean;
}

export function setupOf({ variant, start, freeStart, symmetric }: Setup): Setup {
  return { variant, start, freeStart, symmetric };
}

/** Why a legal game lacks the symmetry that a search asks for, if it does. */
export function breachOf({ symmetric }: Setup, game: Game): string | undefined {
  if (!symmetric) return undefined;
  if (!isCross(game)) return "a symmetric game starts from the cross";
  const lone = firstAsymmetricMove(game);
  return lone === undefined ? undefined : `move ${lone} has no image under a half turn`;
}

/** The category alone, out of a view that has its fields. */
export function categoryIn({ variant, figure, symmetric }: FullCategory): FullCategory {
  return { variant, figure, symmetric };
}

/** Each variant from its usual figure, and its symmetric games where that is the cross. */
export const USUAL_CATEGORIES: readonly Category[] = VARIANTS.flatMap((variant) =>
  categoriesAround({ variant, symmetric: !isFreeVariant(variant) }),
);

/** The narrowest that a game is in. */
export function categoryOfGame(game: Game): FullCategory {
  const symmetric = game.moves.length % 2 === 0 && !isFreeVariant(game.variant) && isSymmetric(game);
  return categoryOfSearch({ ...game, symmetric });
}

/** Where a hunt or a job looks for games. Given a game, it is the widest that the game is in. */
export function categoryOfSearch(search: Setup): FullCategory {
  return { variant: search.variant, figure: figureOf(search), symmetric: search.symmetric === true };
}

/** All that a game of this category competes in, the widest first. */
export function categoriesAround(category: Category): Category[] {
  return category.symmetric ? [{ ...category, symmetric: false }, category] : [category];
}

/** Its figure, unless that is the variant's usual one and so goes without saying. */
export function unusualFigure({ variant, figure }: Category): string | undefined {
  return figure === usualFigure(variant) ? undefined : figure;
}

/** How many starting dots the player chooses, in a variant with a free start. */
export function freeDotsOf({ variant, figure = usualFigure(variant) }: Category): number {
  return Number.parseInt(figure, 10);
}

/** For tables and keys: "5T", "5T symmetric", "5T pipe", "5T# 30-dots". */
export function categoryLabel(category: Category): string {
  return [category.variant, unusualFigure(category), category.symmetric && "symmetric"].filter(Boolean).join(" ");
}

/** For file names: "5T-symmetric", "5T-pipe", "5T-free-30-dots". */
export function categoryTag(category: Category): string {
  const { variant } = category;
  return categoryLabel(category).replace(variant, VARIANT_TABLE[variant].fileTag).replaceAll(" ", "-");
}

/** For sentences: "symmetric 5T", "5T from the pipe", "5T# with 30 dots". */
export function describeCategory(category: Category): string {
  const { variant, symmetric } = category;
  const figure = unusualFigure(category);
  if (!figure) return symmetric ? `symmetric ${variant}` : variant;
  if (isFreeVariant(variant)) return `${variant} with ${freeDotsOf(category)} dots`;
  return `${variant} from ${isFigureName(figure) ? "the" : "figure"} ${figure}`;
}

/** What selects its games, in the store and in the API. There, a `symmetric` of false would leave those games out. */
export function categoryFilter({ variant, figure = usualFigure(variant), symmetric }: Category): {
  variant: Variant;
  figure: string;
  symmetric?: true;
} {
  return { variant, figure, ...(symmetric && { symmetric }) };
}

/** For metrics. A usual figure has no label. */
export function metricLabels(category: Category): Record<string, string> {
  const figure = unusualFigure(category);
  return { variant: category.variant, ...(figure && { figure }), symmetric: String(category.symmetric === true) };
}

export function categoryQuery(category: Category): string {
  return String(new URLSearchParams(Object.entries(categoryFilter(category)).map((pair) => pair.map(String))));
}
