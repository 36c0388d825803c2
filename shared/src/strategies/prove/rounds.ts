/** The parts with which a proof begins. Together they hold every game after its prefix, or an image of it. */

import type { Game } from "../../rules/game.ts";
import { type Move, samePoints } from "../../rules/geometry.ts";
import { replay } from "../../rules/referee.ts";
import { SYMMETRIES, type Symmetry, transformGame } from "../../rules/symmetry.ts";
import type { OutlineStep } from "./certificate.ts";
import { holderOf, type Part, routeOf } from "./part.ts";

/** Moves that a round frees. Its cost grows about twofold, and its stages share one cache. */
const ROUND_MOVES = 4;

/** A legal move, and all its images under the position's symmetries, itself among them. */
export interface MoveClass {
  readonly move: Move;
  readonly images: readonly Move[];
}

/** The moves that stay fixed in each round of a backward proof. The last has the start's symmetry to itself. */
export function floorsOf(length: number): number[] {
  const count = Math.ceil((length - 1) / ROUND_MOVES);
  return [...Array.from({ length: count }, (_, round) => Math.max(1, length - (round + 1) * ROUND_MOVES)), 0];
}

/**
 * The games with the given moves up to this round's floor. One that also holds all those up to the floor before can
 * play them first, and so belongs to an earlier round: the last of them is left out.
 */
export function roundOf(given: Game, round: number): Part {
  const { moves } = given;
  const floors = floorsOf(moves.length);
  const floor = floors[round] as number;
  const top = floors[round - 1] ?? moves.length;
  if (floor === 0 && round > 0) return { prefix: [], ...leaveOut(imagesOf({ ...given, moves: [] }, moves[0] as Move)) };
  const leftOut = round > 0 ? [top - floor - 1] : [];
  return { prefix: moves.slice(0, floor), route: moves.slice(floor, top), leftOut };
}

/** How the rounds divide the games that hold the first `from` moves. */
export function outlineOfRounds(given: Game, from: number): OutlineStep[] {
  return given.moves.slice(from).map((move, index) => {
    const usesSymmetry = from + index === 0 && given.moves.length > 1;
    return { move, isPlayed: true, images: usesSymmetry ? imagesOf({ ...given, moves: [] }, move) : undefined };
  });
}

/** None unless the position has a symmetry. */
export function classesOf(game: Game): MoveClass[] {
  if (symmetriesOf(game).length === 1) return [];
  const classes: MoveClass[] = [];
  for (const move of replay(game).position.legalMoves()) {
    if (!classes.some(({ images }) => holderOf(images)(move))) classes.push({ move, images: imagesOf(game, move) });
  }
  return classes;
}

/**
 * A game that holds an image of a first move is the image of a game that holds that move. So each class of first moves
 * has one part, which plays one of them and leaves out all the classes before it.
 */
export function rootsOf(game: Game, classes: readonly MoveClass[]): Part[] {
  const { moves: prefix } = game;
  if (classes.length === 0) return [{ prefix, route: [], leftOut: [] }];
  return classes.map(({ move }, index) => {
    const { position } = replay({ ...game, moves: [...prefix, move] });
    const before = classes.slice(0, index).flatMap(({ images }) => images);
    const stillLegal = before.filter((other) => !position.check(other));
    if (position.legalMoves().length > stillLegal.length) return { prefix: [...prefix, move], ...leaveOut(stillLegal) };
    // A job reports no game that is only its prefix, so a move with nothing after it is left for the job to play.
    const others = classes.flatMap(({ images }) => images).filter((other) => !holderOf([move])(other));
    return { prefix, ...leaveOut(others) };
  });
}

export function outlineOfRoots(classes: readonly MoveClass[]): OutlineStep[] {
  return classes.map((each) => ({ ...each, isPlayed: false }));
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
