/**
 * A proof: one job for each of its first parts, and then one for each piece of what a job leaves over. A job's cache
 * dies with it, so jobs are long and whole, except while threads lack work.
 */
import { type JobOf, MAX_CACHE_MEGABYTES, type Result, type StrategyStatus } from "@krechy/shared";
import * as z from "zod";
import type { Hunt } from "../../hunts/hunt.ts";
import type { Database } from "../../store/database.ts";
import { JobTable, UNCOVERED } from "../../store/jobs.ts";
import { estimateOf } from "../estimates.ts";
import { Memory } from "../memory.ts";
import type { Planner } from "../planner.ts";
import { disproveBound } from "./check.ts";
import { forecast, LONGEST_BUDGET } from "./forecast.ts";
import { holderOf, type Part, playedIn, splitRest, stepsOf } from "./part.ts";
import { floorsOf, rootsOf, roundOf } from "./rounds.ts";

type ProofJob = JobOf<"prove">;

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

interface Backlog {
  readonly jobs: number;
  readonly size: number;
}

export function provePlanner(db: Database, longestBudget = LONGEST_BUDGET): Planner {
  const jobs = new JobTable(db);
  const memory = new Memory(db, progressSchema);
  const progressOf = ({ id }: Hunt): Progress => memory.read(id) ?? NO_PROGRESS;
  /** As of the last time that a thread asked for work, which is whenever one is idle. */
  let threads = 1;

  const jobOf = ({ spec, score }: Hunt, part: Part, wantedBudget: number): ProofJob => {
    const budget = Math.min(longestBudget, wantedBudget);
    const cacheMegabytes = Math.min(MAX_CACHE_MEGABYTES, Math.ceil(budget / NODES_A_MEGABYTE));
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

  const backlogOf = ({ id }: Hunt): Backlog => {
    const sql = `SELECT count(*) AS jobs, total(job ->> 'size') AS size
      FROM jobs WHERE hunt_id = @id AND repeats IS NULL AND state <> 'outgrown'`;
    return db.get(sql, { id }) as Backlog;
  };

  /** For a backward proof: the fewest fixed moves that leave no game in any part that is not covered. */
  const provenFrom = ({ id, spec, jobsPlanned }: Hunt): number | null => {
    const length = spec.warm?.length ?? 0;
    const floor = floorsOf(length)[jobsPlanned - 1];
    if (!spec.backwards || floor === undefined) return null;
    const sql = `SELECT max(job ->> 'stage') AS stage FROM jobs WHERE hunt_id = @id AND ${UNCOVERED}`;
    const from = Math.max(floor, ((db.get(sql, { id }) as { stage: number | null }).stage ?? -1) + 1);
    return from <= length ? from : null;
  };

  const hasMore = ({ id, spec, jobsPlanned }: Hunt): boolean => {
    if (!spec.backwards) return jobsPlanned < rootsOf(spec).length;
    return jobsPlanned < floorsOf(spec.warm?.length ?? 0).length && !jobs.hasGap(id);
  };

  const followUpsOf = (hunt: Hunt, job: ProofJob, { rest }: Result, openJobs: number): ProofJob[] => {
    if (!rest) return [];
    const idle = threads - openJobs;
    const parts = splitRest(job, rest, Math.max(1, Math.min(idle, MOST_PIECES)));
    const budget = Math.min(job.budget * BUDGET_GROWTH, parts.length < idle ? SPLITTING_BUDGET : Infinity);
    return parts.map((part) => jobOf(hunt, part, budget));
  };

  return {
    longJobs: true,
    hasMore,
    disprove: disproveBound,

    nextJob(hunt, turn) {
      const { id, spec, jobsPlanned, work } = hunt;
      threads = turn.threads;
      // All threads keep to one round, since the next says nothing until this one is done.
      if ((spec.backwards && jobs.hasOpen(id)) || !hasMore(hunt)) return undefined;
      if (!spec.backwards) return jobOf(hunt, rootsOf(spec)[jobsPlanned] as Part, FIRST_BUDGET);
      memory.write(id, { ...NO_PROGRESS, since: work.moves });
      return jobOf(hunt, roundOf(spec, jobsPlanned), FIRST_BUDGET);
    },

    takeResult(hunt, job: ProofJob, result) {
      const backlog = backlogOf(hunt);
      const followUps = followUpsOf(hunt, job, result, backlog.jobs);
      const progress = progressOf(hunt);
      memory.write(hunt.id, {
        since: progress.since,
        nodes: Math.max(0, hunt.work.moves - progress.since),
        covered: progress.covered + (result.covered ?? 0),
        left: followUps.reduce((sum, { size = 0 }) => sum + size, backlog.size),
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

function statusOf(hunt: Hunt, progress: Progress, from: number | null): StrategyStatus {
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
