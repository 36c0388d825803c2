/**
 * Which moves a backward proof frees next. A game has many orders, and the trees that they leave differ a thousandfold.
 * Freeing the cheapest move each time does badly: it pays to cross a dear move that has many cheap ones behind it.
 * So whole orders are surveyed against each other, again and more finely as the proof grows.
 */
import type { Game } from "../../rules/game.ts";
import type { Move, Point } from "../../rules/geometry.ts";
import { replay } from "../../rules/referee.ts";

/** When the proof has done so much work, it surveys with so many samples. */
export const CHOICES = [
  { work: 30e3, samples: 24 },
  { work: 10e6, samples: 96 },
  { work: 200e6, samples: 256 },
] as const;

const SWEEPS: readonly Point[] = [-1, 0, 1].flatMap((x) => [-1, 0, 1].flatMap((y) => (x || y ? { x, y } : [])));

export const CANDIDATES = 1 + SWEEPS.length;

/** In positions of backtracking. A proof of a smaller tree is over at once, and one of a larger takes days. */
const TRIFLE = 1e8;
export const HORIZON = 1e13;

/** The first candidate is the order in hand. Each other always plays the move that lies furthest to one side. */
export function candidateOrder(game: Game, index: number): readonly Move[] {
  const sweep = SWEEPS[index - 1];
  if (!sweep) return game.moves;
  const reach = ({ dot }: Move): number => dot.x * sweep.x + dot.y * sweep.y;
  const left = game.moves.toSorted((a, b) => reach(a) - reach(b));
  const { position } = replay({ ...game, moves: [] });
  while (left.length > 0) {
    const next = left.findIndex((move) => !position.check(move));
    position.play(left.splice(next, 1)[0] as Move);
  }
  return position.game.moves;
}

/** The moves that an order frees, summed over all scales of work up to the horizon. `sizes` are of its branches. */
export function meritOf(sizes: readonly number[]): number {
  let size = TRIFLE;
  return sizes.reduce((merit, branch) => {
    size += branch;
    return merit + Math.max(0, Math.log(HORIZON / size));
  }, 0);
}
