import { countDistinct, type Game } from "./game.ts";
import { Position } from "./position.ts";
import type { BadStart, Refusal } from "./refusal.ts";
import { isFreeVariant, VARIANTS, type Variant, variantLike } from "./variant.ts";

/** A refusal and the number of the refused move, counted from 1. A bad start is move 0. */
export type Foul = (Refusal | BadStart) & { readonly move: number };

export interface Replay {
  /** The position after the last legal move. */
  readonly position: Position;
  /** The wrong start or the first wrong move, if there is one. */
  readonly foul?: Foul;
}

export function replay(game: Game, variant: Variant = game.variant): Replay {
  const { start } = game;
  const position = new Position(variant, start);
  if (isFreeVariant(variant) && countDistinct(start) < Math.max(1, start.length)) {
    return {
      position,
      foul: { code: "bad-start", variant, dots: start.length, distinct: countDistinct(start), move: 0 },
    };
  }
  for (const move of game.moves) {
    const refusal = position.play(move);
    if (refusal) return { position, foul: { ...refusal, move: position.score + 1 } };
  }
  return { position };
}

/** A legal game's own variant, and those with its start and length of line that allow it with every dot on its line. */
export function legalVariants(game: Game): Variant[] {
  const siblings = [true, false].map((touching) => variantLike(game.variant, { touching, dotAnywhere: false }));
  return VARIANTS.filter(
    (variant) => variant === game.variant || (siblings.includes(variant) && !replay(game, variant).foul),
  );
}
