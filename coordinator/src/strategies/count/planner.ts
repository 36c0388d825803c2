/** A count: one job for the root of each round, and then one for each stretch that a job leaves over. */
import { type JobOf, MAX_COUNTED_DEPTH, type Result, type Stretch, WHOLE_TREE } from "@krechy/shared";
import * as z from "zod";
import type { Hunt } from "../../hunts/hunt.ts";
import type { Database } from "../../store/database.ts";
import { JobTable, UNCOVERED } from "../../store/jobs.ts";
import { estimateOf, isSurvey, NO_SURVEYS, surveyIfDue, surveysSchema, withSize, workLeft } from "../estimates.ts";
import { Memory } from "../memory.ts";
import type { Planner } from "../planner.ts";
import { stretchFor } from "../stretch.ts";
import { disproveCount } from "./check.ts";
import { addTo, countsOf, firstDispute, newRound, nextDepth, type Round, roundSchema } from "./rounds.ts";

type CountJob = JobOf<"count">;

/** About two seconds. */
const BUDGET = 2.5e6;

/** A round's root is split early, so that every thread soon has a stretch. */
const ROOT_BUDGET = 200e3;

const progressSchema = z.object({ rounds: z.array(roundSchema), surveys: surveysSchema });

type Progress = z.infer<typeof progressSchema>;

export function countPlanner(db: Database, budget = BUDGET): Planner {
  const jobs = new JobTable(db);
  const memory = new Memory(db, progressSchema);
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
    const sql = `SELECT min(job ->> 'depth') AS depth FROM jobs
      WHERE hunt_id = @id AND ${UNCOVERED} AND job ->> 'survey' IS NULL`;
    const { depth: open } = db.get(sql, { id: hunt.id }) as { depth: number | null };
    return progressOf(hunt).rounds.filter(({ depth }) => depth < (open ?? Infinity));
  };

  const depthToCome = (hunt: Hunt): number | undefined => {
    const { rounds } = progressOf(hunt);
    const isSound = !jobs.hasGap(hunt.id) && firstDispute(rounds) === undefined;
    return isSound ? nextDepth(rounds, wantedDepth(hunt)) : undefined;
  };

  const add = (hunt: Hunt, { depth }: CountJob, { work, counted }: Result, sign: 1 | -1): Progress => {
    const { rounds, surveys } = progressOf(hunt);
    return {
      surveys,
      rounds: rounds.map((round) => (round.depth === depth ? addTo(round, work.moves, counted, sign) : round)),
    };
  };

  return {
    longJobs: false,
    isAside: isSurvey,
    hasMore: (hunt) => depthToCome(hunt) !== undefined,
    isInDoubt: (hunt) => firstDispute(progressOf(hunt).rounds) !== undefined,
    disprove: disproveCount,

    nextJob(hunt, turn) {
      threads = turn.threads;
      const depth = jobs.hasOpen(hunt.id) ? undefined : depthToCome(hunt);
      if (depth === undefined) return undefined;
      const progress = progressOf(hunt);
      memory.write(hunt.id, { ...progress, rounds: [...progress.rounds, newRound(depth)] });
      return jobOf(hunt, depth, WHOLE_TREE, Math.min(ROOT_BUDGET, budget));
    },

    takeResult(hunt, job: CountJob, result) {
      if (isSurvey(job)) {
        const progress = progressOf(hunt);
        memory.write(hunt.id, { ...progress, surveys: withSize(progress.surveys, result.treeSize) });
        return [];
      }
      const { rounds, surveys: before } = add(hunt, job, result, 1);
      const lastRoot = jobOf(hunt, Math.min(wantedDepth(hunt), MAX_COUNTED_DEPTH), WHOLE_TREE, budget);
      const { jobs: due, surveys } = surveyIfDue(hunt, before, lastRoot);
      memory.write(hunt.id, { rounds, surveys });
      const rest = (result.stretches ?? []).map((part) => jobOf(hunt, job.depth, part, budget * stretchFor(threads)));
      return [...rest, ...due];
    },

    takeBack: (hunt, job: CountJob, result) => memory.write(hunt.id, add(hunt, job, result, -1)),

    warnings(hunt) {
      const depth = firstDispute(wholeRounds(hunt));
      return depth === undefined ? [] : [{ code: "counts-differ", depth }];
    },

    status(hunt) {
      const { stoppedBy, work } = hunt;
      const wanted = wantedDepth(hunt);
      const { rounds, surveys } = progressOf(hunt);
      // A finished game needs no job.
      if (stoppedBy === "exhausted") return { counts: countsOf(rounds.at(-1) ?? newRound(1), wanted) };
      const whole = wholeRounds(hunt);
      const last = firstDispute(whole) === undefined ? whole.at(-1) : undefined;
      const counts = last ? countsOf(last, wanted) : { positions: [], upToSymmetry: [] };
      // The surveys are of the last round. Those that are still to come before it are small beside it.
      const inLast = rounds.find(({ depth }) => depth === wanted)?.nodes ?? 0;
      const left = stoppedBy !== "incomplete" && work.moves > 0 && workLeft(surveys, inLast);
      return { counts, estimate: left ? estimateOf(hunt, work.moves, left) : undefined };
    },
  };
}

function wantedDepth({ spec }: Hunt): number {
  return spec.depth as number;
}
