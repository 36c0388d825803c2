/** Games that left the board without a question, because the player went another way from one of their moves. */
import { type Game, isCross, sameMove, samePoints } from "@krechy/shared";
import { beginsWith, type Session } from "./session.ts";

export const MAX_EARLIER_GAMES = 12;

/**
 * The earlier games, newest first, once `next` has taken the place of `left`. A game joins them if more than `spared`
 * of its moves would go. Past the limit, the one goes that has fewest moves which no other game shares.
 */
export function earlierGamesAfter(earlier: readonly Session[], left: Session, next: Game, spared: number): Session[] {
  const games: Session[] = [];
  const isHeld = (line: Game): boolean =>
    [next, ...games.map((kept) => kept.line)].some((game) => beginsWith(game, line));
  for (let step: Session | undefined = left; step; step = step.before) {
    const { line, ownMoves } = step;
    if (lostWith(line, next) > spared && !isHeld(line)) games.push({ line, shown: line.moves.length, ownMoves });
  }
  for (const session of earlier) if (!isHeld(session.line)) games.push(session);
  while (games.length > MAX_EARLIER_GAMES) {
    const lines = games.map(({ line }) => line);
    const worths = lines.map((line) =>
      Math.min(...[next, ...lines].filter((other) => other !== line).map((other) => lostWith(line, other))),
    );
    // The newest always stays.
    games.splice(worths.lastIndexOf(Math.min(...worths.slice(1))), 1);
  }
  return games;
}

/** How many of a game's moves, and of its starting dots if they were chosen, the other game lacks. */
function lostWith(game: Game, other: Game): number {
  const { variant, start, moves } = game;
  if (variant !== other.variant || !samePoints(start, other.start))
    return moves.length + (isCross(game) ? 0 : start.length);
  const fork = moves.findIndex((move, index) => !other.moves[index] || !sameMove(move, other.moves[index]));
  return fork < 0 ? 0 : moves.length - fork;
}
