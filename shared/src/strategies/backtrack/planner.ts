/** Backtracking: one job for the root of the tree, and then one for each branch that a job leaves over. */

import {
  estimateOf,
  isSurvey,
  NO_SURVEYS,
  surveyIfDue,
  surveysSchema,
  withSize,
  workLeft,
} from "../../planning/estimates.ts";
import type { Planned, Planner, PlannerOptions, Planning, Storage } from "../../planning/planner.ts";
import type { JobOf } from "../../protocol/job.ts";
import { disproveCoverage } from "./coverage.ts";

/** About two seconds. */
const BUDGET = 80e6;

/** The root is split early, so that every thread soon has a branch. */
const ROOT_BUDGET = 1e6;

export const backtrackPlanning: Planning<"backtrack"> = {
  disprove: disproveCoverage,
  restOf: ({ branches = [] }) => branches,
  createPlanner,
};

function createPlanner(storage: Storage, { budget = BUDGET }: PlannerOptions): Planner<"backtrack"> {
  const memory = storage.memory(surveysSchema);
  const rootOf = ({ spec: { variant, start, prefix } }: Planned): JobOf<"backtrack"> => {
    return { strategy: "backtrack", variant, start, prefix, excluded: [], budget: Math.min(ROOT_BUDGET, budget) };
  };

  return {
    nextJob: (hunt) => (hunt.jobsPlanned > 0 ? undefined : rootOf(hunt)),

    takeResult(hunt, job, { branches = [], treeSize }) {
      const before = memory.read(hunt.id) ?? NO_SURVEYS;
      if (isSurvey(job)) {
        memory.write(hunt.id, withSize(before, treeSize));
        return [];
      }
      if (branches.length === 0) return [];
      const { jobs, surveys } = surveyIfDue(hunt, before, rootOf(hunt));
      if (jobs.length > 0) memory.write(hunt.id, surveys);
      return [...branches.map((branch) => ({ ...rootOf(hunt), ...branch, budget })), ...jobs];
    },

    status(hunt) {
      const { id, stoppedBy, work } = hunt;
      const left = stoppedBy !== "exhausted" && workLeft(memory.read(id) ?? NO_SURVEYS, work.moves);
      return left && work.moves > 0 ? { estimate: estimateOf(hunt, work.moves, left) } : {};
    },
  };
}
