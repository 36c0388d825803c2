/** A count: one job for the root of each round, and then one for each stretch that a job leaves over. */

import * as z from "zod";
import { problemError } from "../../errors.ts";
import {
  estimateOf,
  isSurvey,
  NO_SURVEYS,
  surveyIfDue,
  surveysSchema,
  withSize,
  workLeft,
} from "../../planning/estimates.ts";
import { lengthFactor } from "../../planning/job-length.ts";
import type { Planned, Planner, PlannerOptions, Planning, Storage } from "../../planning/planner.ts";
import type { JobOf, ResultOf } from "../../protocol/job.ts";
import { KERNEL_MOVES } from "../../rules/game.ts";
import { disproveCount } from "./check.ts";
import { addTo, countsOf, firstDispute, newRound, nextDepth, type Round, roundSchema } from "./rounds.ts";
import { type Stretch, WHOLE_TREE } from "./strategy.ts";

type CountJob = JobOf<"count">;
type Hunt = Planned<"count">;

/** About two seconds. */
const BUDGET = 2.5e6;

/** A round's root is split early, so that every thread soon has a stretch. */
const ROOT_BUDGET = 200e3;

const progressSchema = z.object({ rounds: z.array(roundSchema), surveys: surveysSchema });

type Progress = z.infer<typeof progressSchema>;

export const countPlanning: Planning<"count"> = {
  specOf({ depth }) {
    if (depth === undefined) throw problemError({ reason: "depth-needed" });
    return { depth };
  },
  disprove: disproveCount,
  restOf: ({ stretches = [] }) => stretches,
  createPlanner,
};

function createPlanner(storage: Storage, { budget = BUDGET }: PlannerOptions): Planner<"count"> {
  const { tree } = storage;
  const memory = storage.memory(progressSchema);
  const progressOf = ({ id }: Hunt): Progress => memory.read(id) ?? { rounds: [], surveys: NO_SURVEYS };
  /** As of the last time that a thread asked for work. */
  let threads = 1;

  const jobOf = (
    { spec: { variant, start, prefix } }: Hunt,
    depth: number,
    stretch: Stretch,
    moves: number,
  ): CountJob => {
    return { strategy: "count", variant, start, prefix, depth, stretch, budget: moves };
  };

  /** A round is whole while all of its tree is covered, and that of every round before it. */
  const wholeRounds = (hunt: Hunt): Round[] => {
    const open = tree.uncovered(hunt.id, "depth").least;
    return progressOf(hunt).rounds.filter(({ depth }) => depth < (open ?? Infinity));
  };

  const depthToCome = (hunt: Hunt): number | undefined => {
    const { rounds } = progressOf(hunt);
    const isSound = !tree.hasGap(hunt.id) && firstDispute(rounds) === undefined;
    return isSound ? nextDepth(rounds, hunt.spec.depth) : undefined;
  };

  const add = (hunt: Hunt, { depth }: CountJob, { work, counted }: ResultOf<"count">, sign: 1 | -1): Progress => {
    const { rounds, surveys } = progressOf(hunt);
    return {
      surveys,
      rounds: rounds.map((round) => (round.depth === depth ? addTo(round, work.moves, counted, sign) : round)),
    };
  };

  return {
    hasMore: (hunt) => depthToCome(hunt) !== undefined,
    isInDoubt: (hunt) => firstDispute(progressOf(hunt).rounds) !== undefined,

    nextJob(hunt, turn) {
      threads = turn.threads;
      const depth = tree.hasOpen(hunt.id) ? undefined : depthToCome(hunt);
      if (depth === undefined) return undefined;
      const progress = progressOf(hunt);
      memory.write(hunt.id, { ...progress, rounds: [...progress.rounds, newRound(depth)] });
      return jobOf(hunt, depth, WHOLE_TREE, Math.min(ROOT_BUDGET, budget));
    },

    takeResult(hunt, job, result) {
      if (isSurvey(job)) {
        const progress = progressOf(hunt);
        memory.write(hunt.id, { ...progress, surveys: withSize(progress.surveys, result.treeSize) });
        return [];
      }
      const { rounds, surveys: before } = add(hunt, job, result, 1);
      const lastRoot = jobOf(hunt, Math.min(hunt.spec.depth, KERNEL_MOVES), WHOLE_TREE, budget);
      const { jobs: due, surveys } = surveyIfDue(hunt, before, lastRoot);
      memory.write(hunt.id, { rounds, surveys });
      const rest = (result.stretches ?? []).map((part) => jobOf(hunt, job.depth, part, budget * lengthFactor(threads)));
      return [...rest, ...due];
    },

    takeBack: (hunt, job, result) => memory.write(hunt.id, add(hunt, job, result, -1)),

    warnings(hunt) {
      const depth = firstDispute(wholeRounds(hunt));
      return depth === undefined ? [] : [{ code: "counts-differ", depth }];
    },

    status(hunt) {
      const { stoppedBy, work } = hunt;
      const wanted = hunt.spec.depth;
      const { rounds, surveys } = progressOf(hunt);
      // A finished game needs no job.
      const whole = stoppedBy === "exhausted" ? rounds : wholeRounds(hunt);
      const agreed = firstDispute(whole) === undefined ? whole : [];
      const countedTwice = agreed.at(-2)?.depth ?? 0;
      if (stoppedBy === "exhausted")
        return { depth: wanted, counts: countsOf(rounds.at(-1) ?? newRound(1), wanted), countedTwice };
      const last = agreed.at(-1);
      const counts = last ? countsOf(last, wanted) : { positions: [], upToSymmetry: [] };
      // The surveys are of the last round. Those that are still to come before it are small beside it.
      const inLast = rounds.find(({ depth }) => depth === wanted)?.nodes ?? 0;
      const left = stoppedBy !== "incomplete" && work.moves > 0 && workLeft(surveys, inLast);
      return { depth: wanted, counts, countedTwice, estimate: left ? estimateOf(hunt, work.moves, left) : undefined };
    },
  };
}
