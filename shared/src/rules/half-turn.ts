/** Symmetric games: those that a half turn about the centre of the cross maps to themselves, move by move. */
import { type Game, isCross } from "./game.ts";
import { boundsOf, type Move, mapMove, moveKey } from "./geometry.ts";

/** The move's image under a half turn about the centre of the start. */
export function halfTurnOf(move: Move, { start }: Pick<Game, "start">): Move {
  const { minX, minY, maxX, maxY } = boundsOf(start);
  return mapMove(move, ({ x, y }) => ({ x: minX + maxX - x, y: minY + maxY - y }));
}

/** The number, from 1, of the first move whose image the game lacks. An image has both the dot and the line. */
export function firstAsymmetricMove(game: Game): number | undefined {
  const played = new Set(game.moves.map(moveKey));
  return game.moves.findIndex((move) => !played.has(moveKey(halfTurnOf(move, game)))) + 1 || undefined;
}

/** The bare cross is symmetric. A game from other dots never is. */
export function isSymmetric(game: Game): boolean {
  return isCross(game) && firstAsymmetricMove(game) === undefined;
}

/**
 * A legal symmetric game with each move followed by its image. That order is legal too: what a move needs came before
 * it, and so did the images of those moves.
 */
export function inPairOrder(game: Game): Game {
  const waiting = new Map(game.moves.map((move) => [moveKey(move), move]));
  const moves: Move[] = [];
  // A map's iterator skips what is deleted ahead of it.
  for (const move of waiting.values()) {
    const key = moveKey(halfTurnOf(move, game));
    const image = waiting.get(key);
    waiting.delete(key);
    moves.push(move, ...(image ? [image] : []));
  }
  return { ...game, moves };
}
