/** What the store works out about a game, to find it and its like again. */
import { createHash } from "node:crypto";
import { categoryOfGame, type FullCategory, familyKey, type Game, gameKey } from "@krechy/shared";

export interface GameKeys {
  readonly key: string;
  readonly family: string;
  readonly category: FullCategory;
}

export function keysOf(game: Game): GameKeys {
  return { key: storedGameKey(game), family: familyKey(game), category: categoryOfGame(game) };
}

export function storedGameKey(game: Game): string {
  return createHash("sha256").update(gameKey(game)).digest("base64url");
}
