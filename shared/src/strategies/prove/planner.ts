/**
 * A proof: one job for each of its first parts, and then one for each piece of what a job leaves over. A job's cache
 * dies with it, so jobs are long and whole, except while threads lack work.
 */

import * as z from "zod";
import { estimateOf } from "../../planning/estimates.ts";
import type { Planned, Planner, PlannerOptions, Planning, Storage } from "../../planning/planner.ts";
import type { HuntViewOf } from "../../protocol/api.ts";
import type { JobOf, ResultOf } from "../../protocol/job.ts";
import { isCross } from "../../rules/game.ts";
import { disproveBound } from "./check.ts";
import { forecast, LONGEST_BUDGET } from "./forecast.ts";
import { holderOf, type Part, playedIn, splitRest, stepsOf } from "./part.ts";
import { floorsOf, rootsOf, roundOf } from "./rounds.ts";
import { MAX_CACHE_MEGABYTES } from "./strategy.ts";

type ProofJob = JobOf<"prove">;
type Hunt = Planned<"prove">;
type Status = Pick<HuntViewOf<"prove">, "proof" | "estimate">;

/** A first job is short, so that threads and the estimate soon have something to go on. */
const FIRST_BUDGET = 300e3;
const BUDGET_GROWTH = 8;

/** While threads lack work, a job ends after about a second, to be split again. */
const SPLITTING_BUDGET = 2.4e6;
const MOST_PIECES = 8;

const NODES_A_MEGABYTE = 10_000;

const progressSchema = z.object({
  /** The hunt's work when the round in hand began. All that follows is of that round, or else of the whole hunt. */
  since: z.number(),
  nodes: z.number(),
  covered: z.number(),
  left: z.number(),
});

type Progress = z.infer<typeof progressSchema>;

const NO_PROGRESS: Progress = { since: 0, nodes: 0, covered: 0, left: 0 };

export const provePlanning: Planning<"prove"> = {
  /** It has the whole of the given game to beat, however much of that is fixed. */
  specOf({ from, prefix }) {
    const { moves } = from;
    if (moves.length === 0) return isCross(from) ? {} : { warm: [] };
    return prefix === undefined ? { prefix: [], warm: moves, backwards: true } : { warm: moves.slice(prefix) };
  },
  disprove: disproveBound,
  restOf: ({ rest }) => (rest ? [rest.route, rest.leftOut] : []),
  stopsAnywhere: true,
  longJobs: true,
  createPlanner,
};

function createPlanner(storage: Storage, options: PlannerOptions): Planner<"prove"> {
  const { budget: longestBudget = LONGEST_BUDGET, megabytes = MAX_CACHE_MEGABYTES } = options;
  const { tree } = storage;
  const memory = storage.memory(progressSchema);
  const progressOf = ({ id }: Hunt): Progress => memory.read(id) ?? NO_PROGRESS;
  /** As of the last time that a thread asked for work, which is whenever one is idle. */
  let threads = 1;

  const jobOf = ({ spec, score }: Hunt, part: Part, wantedBudget: number): ProofJob => {
    const budget = Math.min(longestBudget, wantedBudget);
    const cacheMegabytes = Math.min(megabytes, Math.ceil(budget / NODES_A_MEGABYTE));
    const holds = holderOf([...part.prefix, ...playedIn(stepsOf(part))]);
    const lacking = spec.warm?.findIndex((move) => !holds(move)) ?? -1;
    const stage = spec.backwards && (lacking < 0 ? spec.warm?.length : lacking);
    return {
      strategy: "prove",
      variant: spec.variant,
      start: spec.start,
      ...part,
      beat: score,
      budget,
      cacheMegabytes,
      stage,
    };
  };

  /** For a backward proof: the fewest fixed moves that leave no game in any part that is not covered. */
  const provenFrom = ({ id, spec, jobsPlanned }: Hunt): number | null => {
    const length = spec.warm?.length ?? 0;
    const floor = floorsOf(length)[jobsPlanned - 1];
    if (!spec.backwards || floor === undefined) return null;
    const from = Math.max(floor, (tree.uncovered(id, "stage").most ?? -1) + 1);
    return from <= length ? from : null;
  };

  const hasMore = ({ id, spec, jobsPlanned }: Hunt): boolean => {
    if (!spec.backwards) return jobsPlanned < rootsOf(spec).length;
    return jobsPlanned < floorsOf(spec.warm?.length ?? 0).length && !tree.hasGap(id);
  };

  const followUpsOf = (hunt: Hunt, job: ProofJob, { rest }: ResultOf<"prove">, openJobs: number): ProofJob[] => {
    if (!rest) return [];
    const idle = threads - openJobs;
    const parts = splitRest(job, rest, Math.max(1, Math.min(idle, MOST_PIECES)));
    const budget = Math.min(job.budget * BUDGET_GROWTH, parts.length < idle ? SPLITTING_BUDGET : Infinity);
    return parts.map((part) => jobOf(hunt, part, budget));
  };

  return {
    hasMore,

    nextJob(hunt, turn) {
      const { id, spec, jobsPlanned, work } = hunt;
      threads = turn.threads;
      // All threads keep to one round, since the next says nothing until this one is done.
      if ((spec.backwards && tree.hasOpen(id)) || !hasMore(hunt)) return undefined;
      if (!spec.backwards) return jobOf(hunt, rootsOf(spec)[jobsPlanned] as Part, FIRST_BUDGET);
      memory.write(id, { ...NO_PROGRESS, since: work.moves });
      return jobOf(hunt, roundOf(spec, jobsPlanned), FIRST_BUDGET);
    },

    takeResult(hunt, job, result) {
      const backlog = tree.uncovered(hunt.id, "size");
      const followUps = followUpsOf(hunt, job, result, backlog.open);
      const progress = progressOf(hunt);
      memory.write(hunt.id, {
        since: progress.since,
        nodes: Math.max(0, hunt.work.moves - progress.since),
        covered: progress.covered + (result.covered ?? 0),
        left: followUps.reduce((sum, { size = 0 }) => sum + size, backlog.total),
      });
      return followUps;
    },

    takeBack(hunt, _job, { covered = 0 }) {
      const progress = progressOf(hunt);
      memory.write(hunt.id, { ...progress, covered: Math.max(0, progress.covered - covered) });
    },

    status: (hunt) => statusOf(hunt, progressOf(hunt), provenFrom(hunt)),
  };
}

function statusOf(hunt: Hunt, progress: Progress, from: number | null): Status {
  const { spec, stoppedBy, work, jobsPlanned } = hunt;
  const backwards = spec.backwards === true;
  if (stoppedBy === "exhausted") return { proof: { backwards, from: spec.prefix.length, next: null } };
  const length = spec.warm?.length ?? 0;
  if (stoppedBy === "incomplete") return { proof: { backwards, from, next: null } };
  const next = backwards ? (floorsOf(length)[Math.max(0, jobsPlanned - 1)] as number) : spec.prefix.length;
  const done = Math.max(0, work.moves - progress.since);
  const left = progress.left > 0 && work.moves > 0 && forecast(progress, done);
  return { proof: { backwards, from, next }, estimate: left ? estimateOf(hunt, done, left) : undefined };
}
