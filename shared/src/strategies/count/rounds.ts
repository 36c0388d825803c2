/**
 * A depth-first count knows none of its depths before it ends. So it goes in rounds, each to a greater depth than the
 * one before, and an interrupted count has the last whole round to show.
 */

import * as z from "zod";
import { KERNEL_MOVES } from "../../rules/game.ts";
import { type Counts, countsSchema } from "./strategy.ts";

export const roundSchema = z.object({ depth: z.int(), nodes: z.number(), counts: countsSchema });

export type Round = z.infer<typeof roundSchema>;

/** Any position gets this far in a moment. */
const FIRST_DEPTH = 4;

/** Each round should take about this many times the work of the one before, so that the earlier ones cost little. */
const WORK_GROWTH = 8;

/** A tree that grows slowly at first may grow fast later, so a round goes at most this share further. */
const LONGEST_STEP = 0.2;

export function newRound(depth: number): Round {
  const zeros = Array.from({ length: depth }, () => "0");
  return { depth, nodes: 0, counts: { positions: zeros, upToSymmetry: zeros } };
}

/** `sign` is -1 to take a result back. */
export function addTo(
  { depth, nodes, counts }: Round,
  moreNodes: number,
  more: Counts | undefined,
  sign: 1 | -1,
): Round {
  const add = (name: keyof Counts): string[] =>
    counts[name].map((total, index) => String(BigInt(total) + BigInt(sign) * BigInt(more?.[name][index] ?? 0)));
  return {
    depth,
    nodes: nodes + sign * moreNodes,
    counts: { positions: add("positions"), upToSymmetry: add("upToSymmetry") },
  };
}

/** The depth of the round after these whole ones, if the count needs another. */
export function nextDepth(rounds: readonly Round[], wanted: number): number | undefined {
  const goal = Math.min(wanted, KERNEL_MOVES);
  const [last, before] = rounds.toReversed();
  if (!last) return Math.min(goal, FIRST_DEPTH);
  if (last.depth >= goal || hasRunOut(last)) return undefined;
  const growthOfAMove = before ? (last.nodes / before.nodes) ** (1 / (last.depth - before.depth)) : WORK_GROWTH;
  const affordable = growthOfAMove > 1 ? Math.log(WORK_GROWTH) / Math.log(growthOfAMove) : Infinity;
  const step = Math.max(2, Math.round(Math.min(affordable, last.depth * LONGEST_STEP)));
  // A round just short of the goal would cost nearly as much as the last one.
  if (goal - last.depth < 1.5 * step || (affordable > goal - last.depth && last.depth > goal / 2)) return goal;
  return Math.min(last.depth + step, goal - 2);
}

/** A whole round's counts. If the games ended before its depth, every further depth is known to be empty. */
export function countsOf(round: Round, wanted: number): Counts {
  const length = hasRunOut(round) ? wanted : round.depth;
  const padded = (totals: readonly string[]): string[] => Array.from({ length }, (_, index) => totals[index] ?? "0");
  return { positions: padded(round.counts.positions), upToSymmetry: padded(round.counts.upToSymmetry) };
}

/** The first depth on which two whole rounds differ. They split their trees differently, so this is a free audit. */
export function firstDispute(rounds: readonly Round[]): number | undefined {
  const last = rounds.at(-1)?.counts;
  const index = last?.positions.findIndex((all, index) =>
    rounds.some(
      ({ depth, counts }) =>
        index < depth && (counts.positions[index] !== all || counts.upToSymmetry[index] !== last.upToSymmetry[index]),
    ),
  );
  return index === undefined || index < 0 ? undefined : index + 1;
}

function hasRunOut({ counts }: Round): boolean {
  return counts.positions.at(-1) === "0";
}
