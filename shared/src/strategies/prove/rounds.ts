/** The parts with which a proof begins. Together they hold every game after its prefix, or an image of it. */

import type { SpecOf } from "../../protocol/strategies.ts";
import type { Game } from "../../rules/game.ts";
import { type Move, samePoints } from "../../rules/geometry.ts";
import { replay } from "../../rules/referee.ts";
import { SYMMETRIES, type Symmetry, transformGame } from "../../rules/symmetry.ts";
import { holderOf, type Part, routeOf } from "./part.ts";

/** Moves that a round frees. Its cost grows about twofold, and its stages share one cache. */
const ROUND_MOVES = 4;

/** The moves that stay fixed in each round of a backward proof. The last has the start's symmetry to itself. */
export function floorsOf(length: number): number[] {
  const count = Math.ceil((length - 1) / ROUND_MOVES);
  return [...Array.from({ length: count }, (_, round) => Math.max(1, length - (round + 1) * ROUND_MOVES)), 0];
}

/**
 * The games with the given moves up to this round's floor. One that also holds all those up to the floor before can
 * play them first, and so belongs to an earlier round: the last of them is left out.
 */
export function roundOf({ variant, start, warm = [] }: SpecOf<"prove">, round: number): Part {
  const floors = floorsOf(warm.length);
  const floor = floors[round] as number;
  const top = floors[round - 1] ?? warm.length;
  if (floor === 0 && round > 0)
    return { prefix: [], ...leaveOut(imagesOf({ variant, start, moves: [] }, warm[0] as Move)) };
  return { prefix: warm.slice(0, floor), route: warm.slice(floor, top), leftOut: round > 0 ? [top - floor - 1] : [] };
}

/**
 * A game that holds an image of a first move is the image of a game that holds that move. So each class of first moves
 * has one part, which plays one of them and leaves out all the classes before it.
 */
export function rootsOf({ variant, start, prefix }: SpecOf<"prove">): Part[] {
  const game = { variant, start, moves: prefix };
  if (symmetriesOf(game).length === 1) return [{ prefix, route: [], leftOut: [] }];
  const { position } = replay(game);
  const done: Move[] = [];
  const roots: Part[] = [];
  for (const move of position.legalMoves()) {
    if (holderOf(done)(move)) continue;
    position.play(move);
    roots.push({ prefix: [...prefix, move], ...leaveOut(done.filter((other) => !position.check(other))) });
    position.undo();
    done.push(...imagesOf(game, move));
  }
  return roots;
}

function leaveOut(moves: readonly Move[]): Pick<Part, "route" | "leftOut"> {
  return routeOf(moves.map((move) => ({ move, isPlayed: false })));
}

/** The symmetries that map the position onto itself, the identity among them. */
export function symmetriesOf(game: Game): Symmetry[] {
  const holds = holderOf(game.moves);
  return SYMMETRIES.filter((symmetry) => {
    const image = transformGame(game, symmetry);
    return samePoints(image.start, game.start) && image.moves.every(holds);
  });
}

/** Each once, and the move itself among them. */
function imagesOf(game: Game, move: Move): Move[] {
  const images = symmetriesOf(game).flatMap((symmetry) => transformGame({ ...game, moves: [move] }, symmetry).moves);
  return images.filter((image, index) => !holderOf(images.slice(0, index))(image));
}
