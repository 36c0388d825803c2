/** A kernel trusts its jobs. One that comes from outside must pass this first. */
import { describeCause } from "../formats/causes.ts";
import { checkStart, FormatError } from "../formats/draft.ts";
import { breachOf } from "../rules/category.ts";
import type { Game } from "../rules/game.ts";
import { rayOf } from "../rules/geometry.ts";
import { replay } from "../rules/referee.ts";
import { describeRefusal } from "../rules/refusal.ts";
import { RULES } from "../rules/variant.ts";
import { isBatch, partsOf } from "../strategies/archive/batch.ts";
import { givenGame, type Job } from "./job.ts";

/** Why a game cannot be searched from, if it cannot. */
export function faultOfGame(game: Game): string | undefined {
  if (game.start.length === 0) return "there are no starting dots";
  try {
    checkStart(game.start);
  } catch (error) {
    if (!(error instanceof FormatError)) throw error;
    return describeCause(error.placed);
  }
  const { foul } = replay(game);
  return foul && `${foul.move > 0 ? `at move ${foul.move}, ` : ""}${describeRefusal(foul)}`;
}

/** Why the start, the given moves or the excluded lines of a job are unfit for a kernel, if they are. */
export function faultOf(job: Job): string | undefined {
  if (isBatch(job)) return partsOf(job).map(faultOf).find(Boolean);
  const { variant, start, prefix } = job;
  const { moves } = givenGame(job);
  const fault = faultOfGame({ variant, start, moves });
  if (fault) return fault;
  if ("excluded" in job && !job.excluded.every((line) => rayOf(line, RULES[variant].length))) {
    return `an excluded line is none of ${variant}`;
  }
  return breachOf(job, { variant, start, moves: prefix }) ?? breachOf(job, { variant, start, moves });
}
