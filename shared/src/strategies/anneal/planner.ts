/** Annealing: cycles are independent, and the archive search polishes the best of their games. */
import { ENDLESS_BUDGET, lengthFactor } from "../../planning/job-length.ts";
import type { Planning } from "../../planning/planner.ts";
import { claimsOf, gameOfClaim } from "../../protocol/job.ts";
import { usualSettings } from "../../protocol/settings.ts";
import { cataloguesIn } from "../archive/catalogue.ts";
import { walksOf } from "../archive/planner.ts";
import { annealSettings, TUNED_DOTS } from "./strategy.ts";

/** The trials of a round that make a job last about a second. Quicker cycles are put together. */
const FEWEST_TRIALS = 10_000;

/** One job in this many polishes the best neighbourhood that has not had `POLISH_EFFORT` islands. */
const POLISH_EVERY = 5;
const POLISH_EFFORT = 2;

export const annealPlanning: Planning<"anneal"> = {
  specOf: () => ({ freeStart: true }),
  disprove({ trials, cycles, budget }, { done, work }) {
    const isShort = done && work.moves < Math.min(budget, trials * cycles);
    return isShort ? `it is done after ${work.moves} moves, too few for its cycles` : undefined;
  },
  longJobs: true,

  createPlanner(storage, { budget = ENDLESS_BUDGET }) {
    const catalogueOf = cataloguesIn(storage);
    return {
      nextJob(hunt, { threads, has, mostMoves }) {
        const { seed, jobsPlanned: stream } = hunt;
        const { settings, ...spec } = hunt.spec;
        const common = { ...spec, seed, stream, budget: Math.min(budget, mostMoves) };
        const island = { ...common, strategy: "archive" } as const;
        const family = (stream + 1) % POLISH_EVERY === 0 && has(island) && catalogueOf(hunt).visit(POLISH_EFFORT);
        if (family) {
          return { ...island, start: family.start, warm: family.moves, walk: walksOf(spec, threads).polish };
        }
        const { size, trials } = { ...usualSettings(annealSettings), ...settings };
        return { ...common, size, trials, cycles: Math.ceil((FEWEST_TRIALS * lengthFactor(threads)) / trials) };
      },
      takeResult(hunt, job, result) {
        for (const claim of claimsOf(result)) catalogueOf(hunt).add(gameOfClaim(job, claim));
        return [];
      },
      warnings: ({ spec }) =>
        spec.start.length === TUNED_DOTS || spec.settings?.size ? [] : [{ code: "size-untuned" }],
    };
  },
};
