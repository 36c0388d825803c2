/** Runs the job that is said to have found a game. Nothing else can show that it did. */
import {
  type Game,
  gameOfClaim,
  type Job,
  type Result,
  samePoints,
  startsWith,
  type Work,
  warmMovesOf,
} from "@krechy/shared";

export interface Sought {
  readonly job: Job;
  readonly score: number;
  /** Without it, any game of that score will do. */
  readonly game?: Game;
}

export interface Rerun {
  /** The game that was sought, if the job gave it. */
  readonly found?: Game;
  readonly bestScore: number;
  readonly work: Work;
}

export async function findAgain({ job, score, game }: Sought, maxMoves?: number): Promise<Rerun> {
  const { loadKernel } = await import("@krechy/kernel/node");
  const kernel = loadKernel(job.variant);
  const soughtIn = ({ best, peer }: Result): Game | undefined =>
    [best, peer]
      .flatMap((claim) => (claim?.score === score ? [gameOfClaim(job, claim)] : []))
      .find((each) => !game || isSameGame(each, game));
  const first = kernel.run(job, { target: score, maxMoves });
  // An island also reports the last of its longest games, which only its whole run gives.
  const result = soughtIn(first) || first.done || maxMoves ? first : kernel.run(job);
  return { found: soughtIn(result), bestScore: result.best?.score ?? 0, work: result.work };
}

export function givenMovesOf(job: Job): number {
  return job.prefix.length + warmMovesOf(job).length;
}

function isSameGame(a: Game, b: Game): boolean {
  return samePoints(a.start, b.start) && a.moves.length === b.moves.length && startsWith(a.moves, b.moves);
}
