/** A file's first wrong move on the board. */
import { boundsOf, dotsOf, type Game, type Point, stepsOutside } from "@krechy/shared";
import type { JSX } from "preact";
import { CrossOut, Ghost, Highlight, Ring } from "../board/marks.tsx";
import type { Replayed } from "./replayed.ts";

/** In squares from the game. To show a point any further out, a phone would have to shrink the game to a blot. */
const REACH = 60;

/** The game that the view makes room for: with the points of its wrong move, as far as they are within reach. */
export function frameOf({ game, error }: Replayed): Game {
  const near = pointsOfWrongMove(error).filter((point) => isWithinReach(game, point));
  return { ...game, start: [...game.start, ...near] };
}

export function isWrongMoveOutOfView({ game, error }: Replayed): boolean {
  return pointsOfWrongMove(error).some((point) => !isWithinReach(game, point));
}

/** Drawn over the board, after the last legal move. */
export function WrongMove({ source: { game, error } }: { source: Replayed }): JSX.Element | null {
  if (!error?.wrongMove) return null;
  const { refusal, wrongMove } = error;
  const overlapped = refusal?.code === "overlap" && game.moves[refusal.otherMove - 1];
  return (
    <>
      {overlapped && <Highlight class="attempt" line={overlapped} />}
      <Ghost class="wrong" move={wrongMove} />
      {refusal?.code === "missing-dot" && <Ring class="wrong" point={refusal.point} radius={7} />}
      <CrossOut point={wrongMove.dot} />
    </>
  );
}

function pointsOfWrongMove(error: Replayed["error"]): Point[] {
  const move = error?.wrongMove;
  return move ? [move.dot, move.from, move.to] : [];
}

function isWithinReach(game: Game, point: Point): boolean {
  return stepsOutside(boundsOf(dotsOf(game)), point) <= REACH;
}
