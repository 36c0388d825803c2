/**
 * A finished job says that no game of its part, outside its rest, beats its best. The referee cannot repeat that work.
 * It can walk the route, and hold the claim against the games that it knows. The rest is for audits.
 */
import type { JobOf, ResultOf } from "../../protocol/job.ts";
import { lineKey, type Move, sameMove } from "../../rules/geometry.ts";
import { replay } from "../../rules/referee.ts";
import { liesIn, playedIn, stepsOf } from "./part.ts";
import type { Rest } from "./strategy.ts";

export function disproveBound(
  job: JobOf<"prove">,
  { done, work, best, outgrown, rest, certificate }: ResultOf<"prove">,
  known: readonly (readonly Move[])[],
): string | undefined {
  if (!done) return undefined;
  if (Boolean(job.certify) !== Boolean(certificate)) return "its certificate is missing, or was not asked for";
  const flaw = rest && disproveRest(job, rest, work.moves);
  if (flaw) return flaw;
  const isCovered = (moves: readonly Move[]): boolean =>
    liesIn(job, moves) && !(rest && liesIn({ prefix: job.prefix, ...rest }, moves));
  if (best && best.score <= job.beat) return `its game does not beat ${job.beat}`;
  if (best && !isCovered(best.moves)) return "its game lies outside the part that it has searched";
  // The kernel leaves out what outgrows it, and the hunt then proves nothing.
  if (outgrown > 0) return undefined;

  const score = Math.max(best?.score ?? 0, job.beat, job.prefix.length);
  const tip = [...job.prefix, ...playedIn(stepsOf(job))];
  const games = [...known, playOn(job, tip), ...(best ? [playOn(job, best.moves)] : [])];
  const longer = games.find((moves) => moves.length > score && isCovered(moves));
  return longer && `it finds nothing above ${score}, but what it has searched holds a game of ${longer.length} moves`;
}

/** A search goes on from its route's end, or turns off it by leaving out a move that the route plays. */
function disproveRest(job: JobOf<"prove">, rest: Rest, nodes: number): string | undefined {
  const [before, after] = [stepsOf(job), stepsOf(rest)];
  const turning = before.findIndex(({ isPlayed }, index) => after[index]?.isPlayed !== isPlayed);
  const shared = turning < 0 ? before : before.slice(0, turning + 1);
  const keepsToRoute = shared.every(({ move }, index) => after[index] && sameMove(after[index].move, move));
  if (!keepsToRoute || before[turning]?.isPlayed === false) return "its rest does not follow from its route";
  if (turning < 0 && after.length === before.length) return "its rest is all that it was given";
  if (after.length - shared.length > nodes) return `its rest is further on than ${nodes} positions can take it`;
  if (rest.sizes.length !== playedIn(after).length + 1) return "its sizes do not go with its rest";

  const { position } = replay({ variant: job.variant, start: job.start, moves: job.prefix });
  const decided = new Set<string>();
  for (const [index, { move, isPlayed }] of after.entries()) {
    if (decided.has(lineKey(move)) || (isPlayed ? position.play(move) : position.check(move))) {
      return `step ${index + 1} of its rest is illegal, or was left out before`;
    }
    decided.add(lineKey(move));
  }
  return undefined;
}

/** Some game that goes on from these moves for as long as it can without one that the job leaves out. */
function playOn(job: JobOf<"prove">, moves: readonly Move[]): readonly Move[] {
  const { position } = replay({ variant: job.variant, start: job.start, moves });
  const leftOut = new Set(job.leftOut.map((step) => lineKey(job.route[step] as Move)));
  const open = position.legalMoves();
  for (const move of open) {
    if (!leftOut.has(lineKey(move)) && !position.play(move)) open.push(...position.legalMovesThrough(move.dot));
  }
  return position.game.moves;
}
