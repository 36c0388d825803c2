/** The archive search. Its jobs are islands, which start afresh or from the best families that the fleet has found. */

import { lengthFactor } from "../../planning/job-length.ts";
import type { Planned, Planner, PlannerOptions, Planning, Storage, Turn } from "../../planning/planner.ts";
import { gameOfClaim, type Job, type JobOf } from "../../protocol/job.ts";
import type { HuntWarning } from "../../protocol/strategies.ts";
import { hasSearch } from "../../protocol/versions.ts";
import { Catalogue, type Family } from "./catalogue.ts";
import { canAnneal } from "./plus.ts";
import { DEFAULT_SETTINGS, MAX_PATIENCE } from "./settings.ts";
import { archiveSpecOf } from "./spec.ts";
import { TopSample } from "./top-sample.ts";

type Hunt = Planned<"archive">;

/** An island ends when its patience does. This caps it at two or three minutes. */
const BUDGET = 10e9;

/** Until a hunt has measured its own. */
const USUAL_MOVES_PER_MUTATION = 300;
const MUTATIONS_TO_MEASURE = 1e6;

/** A leading family that has withstood one island has this many of its last moves backtracked, once. */
const ENDING_MOVES = 40;
const ENDING_BUDGET = 5e6;

/** A walk that gives up nothing until it is tired works through the games around a peak, and finds narrow ways up. */
const POLISH = { temperature: 0, fatigue: 0.01 };

/** Of the islands sent to a neighbourhood, one in this many roams away from it, and the others polish. */
const ROAM_EVERY = 3;

/** As many hunts as may run at once. A catalogue that is dropped is loaded again. */
const CATALOGUES_IN_MEMORY = 64;

export const archivePlanning: Planning<"archive"> = {
  specOf: archiveSpecOf,
  disprove(job, { done, work, best, peer }) {
    const { patience } = job.walk ?? DEFAULT_SETTINGS;
    if (done && work.moves < job.budget && work.games < patience) {
      return `it is done after ${work.games} mutations, with a patience of ${patience}`;
    }
    return peer && peer.score !== best?.score ? "its second game is not as long as its best" : undefined;
  },
  longJobs: true,
  createPlanner,
};

function createPlanner(storage: Storage, { budget = BUDGET }: PlannerOptions): Planner<"archive"> {
  const sample = new TopSample(storage);
  const catalogues = new Map<number, Catalogue>();
  const catalogueOf = ({ id }: Hunt): Catalogue => {
    if (!catalogues.has(id) && catalogues.size >= CATALOGUES_IN_MEMORY) catalogues.clear();
    const catalogue = catalogues.get(id) ?? new Catalogue(storage.families(id));
    catalogues.set(id, catalogue);
    return catalogue;
  };
  return {
    nextJob: (hunt, turn) => nextJob(hunt, catalogueOf(hunt), turn, Math.min(budget, turn.mostMoves)),
    takeResult(hunt, job: Job, { done, best, peer }) {
      for (const claim of [best, peer]) if (claim) catalogueOf(hunt).add(gameOfClaim(job, claim));
      if (best && done && isFresh(hunt, job)) sample.add(hunt, gameOfClaim(job, best));
      return [];
    },
    warnings: (hunt) => warningsOf(hunt, budget),
    status: (hunt) => ({ unseen: sample.unseen(hunt) }),
  };
}

/** How many of a hunt's first jobs have the turn to go back to a family. */
function revisitsAmong({ spec }: Hunt, jobs: number): number {
  return Math.floor(jobs * (spec.settings?.revisits ?? DEFAULT_SETTINGS.revisits));
}

function isRevisit(hunt: Hunt, stream: number): boolean {
  return revisitsAmong(hunt, stream + 1) > revisitsAmong(hunt, stream);
}

/** A fresh island owes nothing to any other. A revisit becomes one if no family is left to visit. */
function isFresh(hunt: Hunt, job: Job): boolean {
  return job.strategy === "archive" && (job.warm === undefined || !isRevisit(hunt, job.stream));
}

/** Fresh islands take the hunt's warm games in turn. */
function freshStart(hunt: Hunt): Pick<JobOf<"archive">, "start" | "warm"> {
  const { start, warm, moreWarm = [] } = hunt.spec;
  const turn = hunt.jobsPlanned - revisitsAmong(hunt, hunt.jobsPlanned);
  const other = moreWarm[(turn % (1 + moreWarm.length)) - 1];
  return other ? { start: other.start, warm: other.moves } : { start, warm };
}

function nextJob(hunt: Hunt, catalogue: Catalogue, { threads, has }: Turn, budget: number): Job {
  const { variant, prefix, freeStart, symmetric, settings } = hunt.spec;
  const { temperature, fatigue, patience, effort, anneal } = { ...DEFAULT_SETTINGS, ...settings };
  const { seed, jobsPlanned: stream } = hunt;
  const walk = { temperature, fatigue, patience: Math.min(MAX_PATIENCE, patience * lengthFactor(threads)) };
  const island = { strategy: "archive", variant, prefix, freeStart, symmetric, seed, stream, budget } as const;
  const roaming = { walk, ...(canAnneal(hunt.spec) && { anneal: anneal === 1 }) };
  const polishing = { walk: { ...walk, ...POLISH }, ...(canAnneal(hunt.spec) && { anneal: false }) };

  const family = isRevisit(hunt, stream) ? catalogue.visit(effort) : undefined;
  if (!family) return { ...island, ...roaming, ...freshStart(hunt) };
  if (family.visits === 1 && family.moves.length === hunt.score && canBacktrack(hunt, has))
    return endingJob(hunt, family, budget);
  const manner = family.effort % ROAM_EVERY === ROAM_EVERY - 1 ? roaming : polishing;
  return { ...island, ...manner, start: family.start, warm: family.moves.slice(prefix.length) };
}

function canBacktrack({ spec: { variant, symmetric } }: Hunt, has: Turn["has"]): boolean {
  const search = { strategy: "backtrack", variant, symmetric } as const;
  return hasSearch(search) && has(search);
}

function endingJob({ spec: { variant, prefix } }: Hunt, { start, moves }: Family, budget: number): Job {
  const fixed = moves.slice(0, Math.max(prefix.length, moves.length - ENDING_MOVES));
  const ending = { variant, start, prefix: fixed, excluded: [], budget: Math.min(budget, ENDING_BUDGET) };
  return { strategy: "backtrack", ...ending };
}

function warningsOf({ spec, work }: Hunt, budget: number): HuntWarning[] {
  const { settings = {} } = spec;
  const cost = work.games >= MUTATIONS_TO_MEASURE ? work.moves / work.games : USUAL_MOVES_PER_MUTATION;
  const mutations = Math.round(Number((budget / Math.max(1, cost)).toPrecision(1)));
  const warnings: HuntWarning[] = [];
  if ((settings.patience ?? 0) > mutations) warnings.push({ code: "patience-cut", mutations });
  if (settings.revisits === 0 && settings.effort !== undefined) warnings.push({ code: "effort-unused" });
  if (settings.anneal === 1 && !canAnneal(spec)) warnings.push({ code: "anneal-unused" });
  return warnings;
}
