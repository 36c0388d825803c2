/** NRPA: every job is the same, but for its random stream. */
import { ENDLESS_BUDGET, lengthFactor } from "../../planning/job-length.ts";
import type { Planning } from "../../planning/planner.ts";
import { usualSettings } from "../../protocol/settings.ts";
import { nrpaSettings } from "./strategy.ts";

/** About a second, in a small fleet. Smaller searches are put together, so that their results do not flood it. */
const FEWEST_PLAYOUTS = 100_000;

export const nrpaPlanning: Planning<"nrpa"> = {
  disprove({ level, iterations, searches, budget }, { done, work }) {
    const playouts = searches * iterations ** level;
    const isCut = !done || work.moves >= budget;
    if (isCut ? work.games <= playouts : work.games === playouts) return undefined;
    return `it has ${work.games} playouts, where its searches have ${playouts}`;
  },
  longJobs: true,

  createPlanner: (_, { budget = ENDLESS_BUDGET }) => ({
    nextJob({ spec: { settings, ...ground }, seed, jobsPlanned: stream }, { threads, mostMoves }) {
      const { level, iterations } = { ...usualSettings(nrpaSettings), ...settings };
      const searches = Math.ceil((FEWEST_PLAYOUTS * lengthFactor(threads)) / iterations ** level);
      return { ...ground, seed, stream, level, iterations, searches, budget: Math.min(budget, mostMoves) };
    },
    takeResult: () => [],
  }),
};
