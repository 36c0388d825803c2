/** How long the rest of a tree will take, and the surveys that guess a tree's size. */

import * as z from "zod";
import type { Job, JobOf } from "../protocol/job.ts";
import { type Estimate, HOPELESS_THREAD_SECONDS } from "../strategies/tree.ts";
import type { Planned } from "./planner.ts";

/** Work that is still to do, in moves. */
export interface WorkLeft {
  readonly least: number;
  readonly likely: number;
  readonly most: number;
}

/** `done` is the work so far on the same goal. The hunt must have done some, which gives its pace. */
export function estimateOf({ work, seconds, threadSeconds }: Planned, done: number, left: WorkLeft): Estimate {
  const secondsFor = (moves: number): number => (moves * seconds) / work.moves;
  return {
    share: done > 0 ? done / (done + left.likely) : 0,
    secondsLeft: secondsFor(left.likely),
    low: secondsFor(left.least),
    high: secondsFor(left.most),
    hopeless: (left.least * threadSeconds) / work.moves > HOPELESS_THREAD_SECONDS,
  };
}

export const surveysSchema = z.object({
  sent: z.number(),
  /** The hunt's work at which the next one is sent. */
  dueAt: z.number(),
  /** What the latest ones found, oldest first. */
  sizes: z.array(z.number()),
});

export type Surveys = z.infer<typeof surveysSchema>;

/** In moves. A tree that is smaller than the first is over before anyone could read its estimate. */
const FIRST_DUE_AT = 300e3;
const LEAST_BUDGET = 300e3;
/** A survey cannot pause. */
const MOST_BUDGET = 2e6;

/** A survey is sent each time that the hunt's work has grown by this factor, and gets this share of that work. */
const WORK_GROWTH = 1.5;
const WORK_SHARE = 0.01;

const KEPT_SIZES = 7;

/** The bounds lie at least this factor from the likely size, and this one while there are too few surveys to compare. */
const LEAST_DOUBT = 1.25;
const LONE_DOUBT = 3;
const FEWEST_TO_COMPARE = 3;

export const NO_SURVEYS: Surveys = { sent: 0, dueAt: FIRST_DUE_AT, sizes: [] };

/** A survey does no work that counts, and no result rests on it. */
export function isSurvey(job: Job): boolean {
  return "survey" in job && job.survey !== undefined;
}

/** The survey of the tree below `root`, if one is due, and what to remember then. */
export function surveyIfDue(
  { work }: Planned,
  surveys: Surveys,
  root: JobOf<"backtrack" | "count">,
): { jobs: Job[]; surveys: Surveys } {
  if (work.moves < surveys.dueAt) return { jobs: [], surveys };
  const budget = Math.round(Math.min(MOST_BUDGET, Math.max(LEAST_BUDGET, work.moves * WORK_SHARE)));
  return {
    jobs: [{ ...root, budget, survey: { seed: 0, stream: surveys.sent } }],
    surveys: { ...surveys, sent: surveys.sent + 1, dueAt: work.moves * WORK_GROWTH },
  };
}

export function withSize(surveys: Surveys, size: number | undefined): Surveys {
  return size === undefined ? surveys : { ...surveys, sizes: [...surveys.sizes, size].slice(-KEPT_SIZES) };
}

/** Surveys are not audited, so their median counts: one that is made up moves it little. */
export function workLeft({ sizes }: Surveys, done: number): WorkLeft | undefined {
  const sorted = sizes.toSorted((a, b) => a - b);
  const size = sorted[sorted.length >> 1];
  if (size === undefined) return undefined;
  const doubt = sizes.length < FEWEST_TO_COMPARE ? LONE_DOUBT : LEAST_DOUBT;
  // A tree that has outlasted its surveys has a little left still.
  const likely = Math.max(size - done, (done * (LEAST_DOUBT - 1)) / 10);
  // A narrow survey can miss most of a tree, so the very lowest says little.
  const lowQuartile = sorted[sorted.length >> 2] as number;
  return {
    least: Math.max(0, Math.min(lowQuartile, size / doubt) - done),
    likely,
    most: Math.max(sorted.at(-1) as number, Math.max(size, done) * doubt) - done,
  };
}
