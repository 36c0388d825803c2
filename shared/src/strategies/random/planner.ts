/** Random playouts: every job is the same, but for its random stream. */
import { lengthFactor } from "../../planning/job-length.ts";
import type { Planning } from "../../planning/planner.ts";

/** About two seconds, in a small fleet. */
const BUDGET = 50e6;

export const randomPlanning: Planning<"random"> = {
  disprove: (job, { done, work }) =>
    done && work.moves < job.budget ? `it is done after ${work.moves} of its ${job.budget} moves` : undefined,

  createPlanner: (_, { budget = BUDGET }) => ({
    nextJob: ({ spec, seed, jobsPlanned: stream }, { threads, mostMoves }) => {
      return { ...spec, seed, stream, budget: Math.min(budget * lengthFactor(threads), mostMoves) };
    },
    takeResult: () => [],
  }),
};
