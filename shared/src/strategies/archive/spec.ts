/** What an archive hunt makes of its warm games, and of symmetry. */

import { problemError } from "../../errors.ts";
import type { Task } from "../../planning/task.ts";
import type { Ground, OwnFields } from "../../protocol/strategies.ts";
import type { Game } from "../../rules/game.ts";
import { type Move, samePoint, samePoints } from "../../rules/geometry.ts";
import { firstAsymmetricMove, inPairOrder } from "../../rules/half-turn.ts";
import { replay } from "../../rules/referee.ts";

export function archiveSpecOf(task: Task, ground: Ground): OwnFields<"archive", "spec"> & Partial<Ground> {
  const { warm = [], freeStart, symmetric } = task;
  const fixed = { variant: ground.variant, start: ground.start, moves: ground.prefix };
  if (symmetric) checkSymmetric("from", fixed);
  for (const [index, game] of warm.entries()) {
    const number = warm.length > 1 ? index + 1 : undefined;
    if (symmetric) checkSymmetric("warm", game, number);
    checkGoesOn(freeStart ? { ...fixed, start: game.start } : fixed, game, number);
  }
  const arrange = (game: Game): readonly Move[] => (symmetric ? inPairOrder(game) : game).moves;
  const [first, ...others] = [...new Set(warm)]
    .sort((a, b) => b.moves.length - a.moves.length)
    .map((game) => ({
      start: freeStart ? game.start : fixed.start,
      moves: arrange(game).filter((move) => !hasDotOf(fixed, move)),
    }));
  return {
    start: first?.start ?? fixed.start,
    prefix: arrange(fixed),
    warm: first?.moves,
    freeStart: freeStart || undefined,
    moreWarm: others.length > 0 ? others : undefined,
    symmetric: symmetric || undefined,
  };
}

function checkSymmetric(field: "from" | "warm", game: Game, number?: number): void {
  const move = firstAsymmetricMove(game);
  if (move !== undefined) throw problemError({ reason: "not-symmetric", field, move, game: number });
}

/** A warm game may play the fixed moves in any order. */
function checkGoesOn(fixed: Game, warm: Game, number?: number): void {
  const mismatch = { reason: "warm-mismatch", game: number } as const;
  if (!samePoints(fixed.start, warm.start)) throw problemError(mismatch);
  const { position } = replay(fixed);
  const clash = warm.moves.findIndex((move) => !hasDotOf(fixed, move) && position.play(move));
  if (clash >= 0) throw problemError({ ...mismatch, field: "warm", move: clash + 1 });
  const lacking = fixed.moves.findIndex((move) => !hasDotOf(warm, move));
  if (lacking >= 0) throw problemError({ ...mismatch, field: "from", move: lacking + 1 });
}

function hasDotOf({ moves }: Game, { dot }: Move): boolean {
  return moves.some((move) => samePoint(move.dot, dot));
}
