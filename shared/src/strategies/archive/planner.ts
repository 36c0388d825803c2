/** The archive search. Its jobs are islands, which start afresh or from the best families that the fleet has found. */

import { lengthFactor } from "../../planning/job-length.ts";
import type { Planned, Planner, PlannerOptions, Planning, Storage, Turn } from "../../planning/planner.ts";
import { type Claim, claimsOf, gameOfClaim, type Job, type JobOf, warmMovesOf } from "../../protocol/job.ts";
import type { HuntWarning } from "../../protocol/strategies.ts";
import { hasSearch } from "../../protocol/versions.ts";
import { setupOf } from "../../rules/category.ts";
import { type Batch, finderOf, partsOf } from "./batch.ts";
import { type Catalogue, cataloguesIn, type Family } from "./catalogue.ts";
import { canAnneal } from "./plus.ts";
import { MAX_PATIENCE, PLAIN_WALK, settingsOf } from "./settings.ts";
import { archiveSpecOf } from "./spec.ts";
import { BATCH_ISLANDS } from "./strategy.ts";
import { TopSample } from "./top-sample.ts";

type Hunt = Planned<"archive">;
type Walk = NonNullable<JobOf<"archive">["walk"]>;

/** An island ends when its patience does. This caps it at two or three minutes. */
const BUDGET = 10e9;

/** Until a hunt has measured its own. */
const USUAL_MOVES_PER_MUTATION = 300;
const MUTATIONS_TO_MEASURE = 1e6;

/** By default an island has at least this much patience for each thread, so that a fleet's results do not flood in. */
const PATIENCE_A_THREAD = 3000;

/** The last visit to a leading neighbourhood backtracks this many moves. Earlier ones are better spent on polishing. */
const ENDING_MOVES = 40;
const ENDING_BUDGET = 5e6;

/** A walk that gives up nothing until it is tired works through the games around a peak, and finds narrow ways up. */
const POLISH = { temperature: 0, fatigue: 0.01 };

/** Of the islands sent to a neighbourhood, one in this many roams away from it, and the others polish. */
const ROAM_EVERY = 3;

export const archivePlanning: Planning<"archive"> = {
  specOf: archiveSpecOf,
  disprove(job, { done, work, best, peer, others = [], histogram = [] }) {
    const islands = partsOf(job);
    const [{ budget, walk: { patience } = PLAIN_WALK }] = islands as [JobOf<"archive">];
    if (histogram.reduce((sum, count) => sum + count, 0) > islands.length) return "it has more scores than islands";
    if (others.some(({ score }) => score > (best?.score ?? 0))) return "its best game is not its longest";
    if (done && work.moves < budget && work.games < patience) {
      return `it is done after ${work.games} mutations, with a patience of ${patience}`;
    }
    return peer && peer.score !== best?.score ? "its second game is not as long as its best" : undefined;
  },
  longJobs: true,
  createPlanner,
};

function createPlanner(storage: Storage, { budget = BUDGET }: PlannerOptions): Planner<"archive"> {
  const sample = new TopSample(storage);
  const catalogueOf = cataloguesIn(storage);
  return {
    searches: ({ spec }) => [spec, { ...spec, gpu: true }].filter(hasSearch),
    nextJob: (hunt, turn) => (turn.has(hunt.spec) ? nextJob : nextBatch)(hunt, catalogueOf(hunt), turn, budget),
    takeResult(hunt, job: Job, result) {
      const claims = claimsOf(result);
      for (const claim of claims) {
        const game = gameOfClaim(job, claim);
        catalogueOf(hunt).add(game);
        sample.meet(hunt, game);
        const isFirst = claim === claims.find(({ island }) => island === claim.island);
        if (isFirst && result.done && isFresh(hunt, job, claim)) sample.add(hunt, game);
      }
      return [];
    },
    warnings: (hunt) => warningsOf(hunt, budget),
    status: (hunt) => ({ unseen: sample.unseen(hunt), secondsSinceFamily: sample.secondsSinceFamily(hunt) }),
  };
}

/** How many of a hunt's first jobs have the turn to go back to a family. */
function revisitsAmong({ spec }: Hunt, jobs: number): number {
  return Math.floor(jobs * settingsOf(spec).revisits);
}

function isRevisit(hunt: Hunt, stream: number): boolean {
  return revisitsAmong(hunt, stream + 1) > revisitsAmong(hunt, stream);
}

/** A fresh island owes nothing to any other. A revisit becomes one if no family is left to visit. */
function isFresh(hunt: Hunt, job: Job, claim: Claim): boolean {
  return job.strategy === "archive" && (!isRevisit(hunt, job.stream) || warmMovesOf(finderOf(job, claim)).length === 0);
}

/** Fresh islands take the hunt's warm games in turn. */
function freshStart(hunt: Hunt, island = 0): Pick<JobOf<"archive">, "start" | "warm"> {
  const { start, warm, moreWarm = [] } = hunt.spec;
  const turn = hunt.jobsPlanned - revisitsAmong(hunt, hunt.jobsPlanned) + island;
  const other = moreWarm[(turn % (1 + moreWarm.length)) - 1];
  return other ? { start: other.start, warm: other.moves } : { start, warm };
}

function nextJob(hunt: Hunt, catalogue: Catalogue, { threads, has, mostMoves }: Turn, islandBudget: number): Job {
  const { prefix } = hunt.spec;
  const { effort, anneal } = settingsOf(hunt.spec);
  const { seed, jobsPlanned: stream } = hunt;
  const budget = Math.min(islandBudget, mostMoves);
  const { walk, polish } = walksOf(hunt.spec, threads);
  const island = { strategy: "archive", ...setupOf(hunt.spec), prefix, seed, stream, budget } as const;
  const roaming = { walk, ...(canAnneal(hunt.spec) && { anneal: anneal === 1 }) };
  const polishing = { walk: polish, ...(canAnneal(hunt.spec) && { anneal: false }) };

  const family = isRevisit(hunt, stream) ? catalogue.visit(effort) : undefined;
  if (!family) return { ...island, ...roaming, ...freshStart(hunt) };
  const isLastVisit = family.effort > 0 && family.effort === effort - 1;
  if (isLastVisit && family.moves.length === hunt.score && canBacktrack(hunt, has))
    return endingJob(hunt, family, budget);
  const manner = isRoaming(family) ? roaming : polishing;
  return { ...island, ...manner, start: family.start, warm: family.moves.slice(prefix.length) };
}

/** A batch is all fresh islands or all revisits, as only its best report their games. */
function nextBatch(hunt: Hunt, catalogue: Catalogue, { threads, mostMoves }: Turn, islandBudget: number): Batch {
  const { prefix } = hunt.spec;
  const { seed, jobsPlanned: stream } = hunt;
  const { walk, polish } = walksOf(hunt.spec, threads);
  const batch = Array.from({ length: BATCH_ISLANDS }, (_, island) => {
    const family = isRevisit(hunt, stream) ? catalogue.visit(settingsOf(hunt.spec).effort) : undefined;
    if (!family) return hunt.spec.warm ? freshStart(hunt, island) : {};
    const manner = isRoaming(family) ? {} : { walk: polish };
    return { ...manner, start: family.start, warm: family.moves.slice(prefix.length) };
  });
  const budget = Math.min(BATCH_ISLANDS * islandBudget, mostMoves);
  return { strategy: "archive", gpu: true, ...setupOf(hunt.spec), prefix, seed, stream, budget, walk, batch };
}

/** The walk of fresh and roaming islands, and that of polishing ones. */
export function walksOf(spec: Parameters<typeof settingsOf>[0], threads: number): Record<"walk" | "polish", Walk> {
  const { temperature, fatigue, patience, polish } = settingsOf(spec);
  const stretched = (mutations: number): number => {
    const least = spec.settings?.patience ? 0 : PATIENCE_A_THREAD * threads;
    return Math.min(MAX_PATIENCE, Math.max(least, mutations * lengthFactor(threads)));
  };
  return {
    walk: { temperature, fatigue, patience: stretched(patience) },
    polish: { ...POLISH, patience: stretched(polish * patience) },
  };
}

function isRoaming({ effort }: Family): boolean {
  return effort % ROAM_EVERY === ROAM_EVERY - 1;
}

function canBacktrack({ spec }: Hunt, has: Turn["has"]): boolean {
  const search = { ...spec, strategy: "backtrack" } as const;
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
