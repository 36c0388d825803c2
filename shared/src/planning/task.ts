/** From what someone asks for to what a hunt searches: the prefix is cut, and contradictions are refused. */

import { problemError } from "../errors.ts";
import { choosesStart, givenGame, hasSearch } from "../protocol/job.ts";
import type { Settings } from "../protocol/settings.ts";
import { accepts, type HuntSpec, STRATEGY_TABLE, type Strategy } from "../protocol/strategies.ts";
import type { Setup } from "../rules/category.ts";
import { FREE_DOTS, type Game, isCross } from "../rules/game.ts";
import { replay } from "../rules/referee.ts";
import { isFreeVariant } from "../rules/variant.ts";
import { PLANNING } from "./planners.ts";

/** Its games are legal, and of one variant. */
export interface Task extends Omit<Setup, "variant" | "start"> {
  readonly strategy: Strategy;
  /** The start, and the game whose first moves are fixed. */
  readonly from: Game;
  /** How many are. By default all, but for a proof, which then goes backwards. */
  readonly prefix?: number;
  /** Games to improve. */
  readonly warm?: readonly Game[];
  readonly settings?: Settings;
  readonly depth?: number;
}

export function specOf(task: Task): HuntSpec {
  checkInputs(task);
  const { strategy, from, prefix = from.moves.length } = task;
  if (prefix > from.moves.length) throw problemError({ reason: "prefix-too-long", prefix, moves: from.moves.length });
  const ground = { variant: from.variant, start: from.start, prefix: from.moves.slice(0, prefix) };
  const settings = Object.keys(task.settings ?? {}).length > 0 ? task.settings : undefined;
  const own = PLANNING[strategy].specOf?.(task, ground);
  return { strategy, ...ground, ...(settings && { settings }), ...own } as HuntSpec;
}

function checkInputs({ strategy, from, warm = [], freeStart, symmetric, settings = {}, depth }: Task): void {
  const { variant } = from;
  if (warm.length > 0 && !accepts(strategy, "warm")) throw problemError({ reason: "warm-unsupported", strategy });
  const setting = Object.keys(settings).find((name) => !(name in STRATEGY_TABLE[strategy].settings));
  if (setting) throw problemError({ reason: "settings-unsupported", strategy, setting });
  if (depth !== undefined && !accepts(strategy, "depth")) throw problemError({ reason: "depth-unsupported", strategy });
  if (!hasSearch({ strategy, variant })) throw problemError({ reason: "search-unsupported", strategy, variant });
  if (freeStart && !accepts(strategy, "freeStart")) {
    throw problemError({ reason: "free-start-unsupported", strategy, variant });
  }
  if (!freeStart && STRATEGY_TABLE[strategy].needsFreeStart) {
    throw problemError({ reason: "fixed-start-unsupported", strategy });
  }
  const dots = from.start.length;
  if (freeStart && (dots < FREE_DOTS.least || dots > FREE_DOTS.most)) {
    throw problemError({ reason: "free-dots", dots, ...FREE_DOTS });
  }
  if (symmetric && !(hasSearch({ strategy, variant, symmetric }) && isCross(from))) {
    throw problemError({ reason: "symmetric-unsupported", strategy, variant });
  }
}

/** Whether the hunt was given no move, and no dot where it is to choose them. */
export function isCold(spec: HuntSpec): boolean {
  if (isFreeVariant(spec.variant)) return choosesStart(spec) && !("warm" in spec && spec.warm);
  return givenGame(spec).moves.length === 0;
}

/** Whether the fixed moves are a finished game, which needs no job. */
export function leavesNoMove(spec: HuntSpec): boolean {
  return !choosesStart(spec) && replay({ ...spec, moves: spec.prefix }).position.legalMoves().length === 0;
}
