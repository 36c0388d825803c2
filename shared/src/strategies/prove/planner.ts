/**
 * A proof: one job for each of its first parts, and then one for each piece of what a job leaves over. A job's cache
 * dies with it, so jobs are long and whole, except while threads lack work.
 */

import { estimateOf } from "../../planning/estimates.ts";
import type { Planned, Planner, PlannerOptions, Planning, Storage } from "../../planning/planner.ts";
import type { HuntViewOf } from "../../protocol/api.ts";
import type { JobOf, ResultOf } from "../../protocol/job.ts";
import { isCross } from "../../rules/game.ts";
import { disproveBound } from "./check.ts";
import { gameOfProof, keepsCertificate, provenFrom, recall } from "./claims.ts";
import { forecast } from "./forecast.ts";
import { firstPartsPlanned, fixedGame, latestFloor, memorySchema, orderedGame } from "./memory.ts";
import { holderOf, type Part, playedIn, splitRest, stepsOf } from "./part.ts";
import { classesOf, floorsOf, rootsOf, roundOf } from "./rounds.ts";
import { MAX_CACHE_MEGABYTES } from "./strategy.ts";
import { dueSurvey, withFinding } from "./surveys.ts";

type ProofJob = JobOf<"prove">;
type Hunt = Planned<"prove">;
type Status = Pick<HuntViewOf<"prove">, "proof" | "estimate">;

/** A first job is short, so that threads and the estimate soon have something to go on. */
const FIRST_BUDGET = 150e3;
const BUDGET_GROWTH = 8;

/** About half a minute. */
const LONGEST_BUDGET = 80e6;

/** While threads lack work, a job ends after about a second, to be split again. */
const SPLITTING_BUDGET = 2.4e6;
const MOST_PIECES = 8;

const NODES_A_MEGABYTE = 10_000;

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
  const { tree, certificates } = storage;
  const { write } = storage.memory(memorySchema);
  /** As of the last time that a thread asked for work, which is whenever one is idle. */
  let threads = 1;

  const bareJob = ({ spec: { variant, start }, score }: Hunt, part: Part, wantedBudget: number): ProofJob => {
    const budget = Math.min(longestBudget, wantedBudget);
    const cacheMegabytes = Math.min(megabytes, Math.ceil(budget / NODES_A_MEGABYTE));
    return { strategy: "prove", variant, start, ...part, beat: score, budget, cacheMegabytes };
  };

  const jobOf = (hunt: Hunt, part: Part, budget: number, generation = 0): ProofJob => {
    const { moves } = gameOfProof(storage, hunt);
    const holds = holderOf([...part.prefix, ...playedIn(stepsOf(part))]);
    const lacking = moves.findIndex((move) => !holds(move));
    const stage = hunt.spec.backwards && (lacking < 0 ? moves.length : lacking);
    return { ...bareJob(hunt, part, budget), stage, ...(keepsCertificate(hunt) && { certify: true, generation }) };
  };

  const hasMore = (hunt: Hunt): boolean => {
    const planned = firstPartsPlanned(hunt, recall(storage, hunt));
    if (!hunt.spec.backwards) return planned < Math.max(1, classesOf(fixedGame(hunt)).length);
    return planned < floorsOf(hunt.spec.warm?.length ?? 0).length && !tree.hasGap(hunt.id);
  };

  const followUpsOf = (hunt: Hunt, job: ProofJob, { rest }: ResultOf<"prove">, openJobs: number): ProofJob[] => {
    if (!rest) return [];
    const idle = threads - openJobs;
    const parts = splitRest(job, rest, Math.max(1, Math.min(idle, MOST_PIECES)));
    const budget = Math.min(job.budget * BUDGET_GROWTH, parts.length < idle ? SPLITTING_BUDGET : Infinity);
    return parts.map((part) => jobOf(hunt, part, budget, (job.generation ?? 0) + 1));
  };

  return {
    hasMore,

    nextJob(hunt, turn) {
      const { id, spec, work } = hunt;
      threads = turn.threads;
      if (!hasMore(hunt)) return undefined;
      const memory = recall(storage, hunt);
      const due = dueSurvey(hunt, memory, !tree.hasOpen(id));
      if (due) {
        write(id, due.memory);
        return { ...bareJob(hunt, due.part, 1), survey: due.survey };
      }
      const planned = firstPartsPlanned(hunt, memory);
      // All threads keep to one round, since the next says nothing until this one is done.
      if (spec.backwards && tree.hasOpen(id)) return undefined;
      if (!spec.backwards) {
        return jobOf(hunt, rootsOf(fixedGame(hunt), classesOf(fixedGame(hunt)))[planned] as Part, FIRST_BUDGET);
      }
      write(id, { ...memory, since: work.moves, nodes: 0, covered: 0, left: 0 });
      return jobOf(hunt, roundOf(orderedGame(hunt, memory), planned), FIRST_BUDGET);
    },

    takeResult(hunt, job, result) {
      const memory = recall(storage, hunt);
      if (job.survey) {
        write(hunt.id, withFinding(hunt, memory, job, result.branchSizes ?? []));
        return [];
      }
      // The steps of a search that has outgrown the kernel are not those of the plane.
      if (result.certificate && result.outgrown === 0) certificates?.keep(hunt.id, job, result.certificate);
      const backlog = tree.uncovered(hunt.id, "size");
      const followUps = followUpsOf(hunt, job, result, backlog.open);
      write(hunt.id, {
        ...memory,
        nodes: Math.max(0, hunt.work.moves - memory.since),
        covered: memory.covered + (result.covered ?? 0),
        left: followUps.reduce((sum, { size = 0 }) => sum + size, backlog.total),
      });
      return followUps;
    },

    takeBack(hunt, job, { covered = 0 }) {
      const memory = recall(storage, hunt);
      write(hunt.id, { ...memory, covered: Math.max(0, memory.covered - covered) });
      certificates?.drop(hunt.id, job);
    },

    status: (hunt) => statusOf(storage, hunt),
  };
}

function statusOf(storage: Storage, hunt: Hunt): Status {
  const { id, spec, stoppedBy, work } = hunt;
  const memory = recall(storage, hunt);
  const proof = {
    backwards: spec.backwards === true,
    from: provenFrom(storage, hunt, memory),
    next: null,
    reordered: memory.order !== undefined,
    certificateBytes: keepsCertificate(hunt) ? (storage.certificates?.size(id) ?? null) : null,
  };
  if (stoppedBy === "exhausted" || stoppedBy === "incomplete") return { proof };
  const [firstFloor = 0] = floorsOf(spec.warm?.length ?? 0);
  const next = spec.backwards ? (latestFloor(hunt, memory) ?? firstFloor) : spec.prefix.length;
  const done = Math.max(0, work.moves - memory.since);
  const left = memory.left > 0 && work.moves > 0 && forecast(memory, done);
  return { proof: { ...proof, next }, estimate: left ? estimateOf(hunt, done, left) : undefined };
}
