/** Whose moves are these? A file cannot be believed about that, so the browser knows its player's games by their moves. */
import { type Game, moveKey, samePoints } from "@krechy/shared";
import { firstMoves, type Session } from "./session.ts";

export const MAX_OWN_GAMES = 200;

/** What the player made of a session's game, and of those that Undo leads to. */
export function ownPartsOf({ line, ownMoves, before }: Session): Game[] {
  return [firstMoves(line, ownMoves), ...(before ? ownPartsOf(before) : [])];
}

/** How many of a game's first moves all belong to one of the player's own games. A pack changes their order. */
export function countOwnMoves({ start, moves }: Game, ownGames: readonly Game[]): number {
  const keys = moves.map(moveKey);
  const counts = ownGames
    .filter((own) => samePoints(own.start, start))
    .map((own) => {
      const known = new Set(own.moves.map(moveKey));
      const foreign = keys.findIndex((key) => !known.has(key));
      return foreign < 0 ? keys.length : foreign;
    });
  return Math.max(0, ...counts);
}

/** Puts a game first, and leaves out those that are part of it. */
export function withOwnGame(ownGames: readonly Game[], game: Game): Game[] {
  const others = ownGames.filter((own) => countOwnMoves(own, [game]) < own.moves.length);
  return [game, ...others].slice(0, MAX_OWN_GAMES);
}
