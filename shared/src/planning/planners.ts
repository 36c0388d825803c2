/** The table of the strategies' planners. */
import type { Job, Result } from "../protocol/job.ts";
import { STRATEGIES, STRATEGY_TABLE, type Strategy } from "../protocol/strategies.ts";
import { annealPlanning } from "../strategies/anneal/planner.ts";
import { archivePlanning } from "../strategies/archive/planner.ts";
import { backtrackPlanning } from "../strategies/backtrack/planner.ts";
import { countPlanning } from "../strategies/count/planner.ts";
import { nrpaPlanning } from "../strategies/nrpa/planner.ts";
import { provePlanning } from "../strategies/prove/planner.ts";
import { randomPlanning } from "../strategies/random/planner.ts";
import type { Planned, Planner, Planning, Storage, Tree } from "./planner.ts";

export * from "../strategies/archive/batch.ts";

const TABLE: { readonly [Name in Strategy]: Planning<Name> } = {
  archive: archivePlanning,
  anneal: annealPlanning,
  nrpa: nrpaPlanning,
  random: randomPlanning,
  backtrack: backtrackPlanning,
  prove: provePlanning,
  count: countPlanning,
};

/** Look a row up by the strategy of the very hunt or job that it is then given. */
export const PLANNING = TABLE as Readonly<Record<Strategy, Planning<Strategy>>>;

export type Planners = Readonly<Record<Strategy, Planner>>;

/** Budgets in moves, by strategy, in place of each planner's own. */
export type Budgets = Readonly<Partial<Record<Strategy, number>>>;

export function createPlanners(storage: Storage, budgets: Budgets = {}): Planners {
  const entries = STRATEGIES.map((name) => [name, PLANNING[name].createPlanner(storage, { budget: budgets[name] })]);
  return Object.fromEntries(entries);
}

/** The part of its tree that a job leaves to others, as a list that is empty if none. */
export function restOf({ strategy }: Job, result: Result): readonly unknown[] {
  return PLANNING[strategy].restOf?.(result) ?? [];
}

/** Why a hunt has no more to do, if it has not. A tree is exhausted only when a result covers every part of it. */
export function endOf(
  hunt: Planned & { readonly outgrown: number },
  planner: Planner,
  tree: Tree,
): "exhausted" | "incomplete" | undefined {
  const { id, spec, outgrown, work, jobsPlanned } = hunt;
  if (!STRATEGY_TABLE[spec.strategy].exhaustive) return outgrown > 0 && work.moves === 0 ? "incomplete" : undefined;
  if (tree.hasOpen(id) || (planner.hasMore?.(hunt) ?? jobsPlanned === 0)) return undefined;
  return tree.hasGap(id) || planner.isInDoubt?.(hunt) ? "incomplete" : "exhausted";
}
