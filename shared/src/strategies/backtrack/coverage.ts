/**
 * A finished job says that it has visited every position of its tree but those of the branches that it returns. The
 * referee cannot repeat that work. It can walk the path on which the search stopped, and look into the subtrees that
 * are called finished.
 */

import type { JobOf, ResultOf } from "../../protocol/job.ts";
import { type Line, lineKey, type Move, startsWith } from "../../rules/geometry.ts";
import type { Position } from "../../rules/position.ts";
import { replay } from "../../rules/referee.ts";
import type { Branch } from "./strategy.ts";

/** Positions that the referee visits itself, in a few milliseconds. A smaller claim is checked exactly. */
const SAMPLED_POSITIONS = 150;

/** What the referee has seen of the part of the tree that is called searched. */
interface Sample {
  positions: number;
  longest: number;
  /** Whether that was all of it. */
  isWhole: boolean;
  /** A lower bound on its size, from the moves that can be played in any combination. */
  combinations: number;
}

export function disproveCoverage(
  job: JobOf<"backtrack">,
  { done, work, best, outgrown, branches = [] }: ResultOf<"backtrack">,
  known: readonly (readonly Move[])[],
): string | undefined {
  if (!done) return undefined;
  const score = best?.score ?? job.prefix.length;
  const sample = walkPath(job, branches);
  if (typeof sample === "string") return sample;
  if (work.positions === 0 && branches.length > 0) return "it returns branches without having backtracked";
  if (best && !isCovered(job, branches, best.moves)) return "its game lies outside the part that it has searched";
  // The kernel leaves out what outgrows it, and the hunt then proves nothing.
  if (outgrown > 0) return undefined;

  const longer = [...known, ...(best ? continuations(job, best.moves) : [])].filter(
    (moves) => moves.length > score && isCovered(job, branches, moves),
  );
  const longest = Math.max(sample.longest, ...longer.map(({ length }) => length));
  if (longest > score) return `its best is ${score}, but what it has searched holds a game of ${longest} moves`;
  const least = Math.max(sample.positions, sample.combinations, score - job.prefix.length);
  if (work.positions < least || (sample.isWhole && work.positions > least)) {
    return `it counts ${work.positions} positions where there are ${sample.isWhole ? "" : "at least "}${least}`;
  }
  return undefined;
}

/**
 * The branches of a depth-first search hang from one path, at most one from each position. Each leaves out the lines
 * that are left out above it, the path's own next move, and the moves whose subtrees are finished.
 */
function walkPath(job: JobOf<"backtrack">, branches: readonly Branch[]): Sample | string {
  const path = branches.at(-1)?.prefix ?? job.prefix;
  const depths = branches.map(({ prefix }) => prefix.length);
  const hangFromPath = branches.every(
    ({ prefix }, index) => startsWith(path, prefix) && prefix.length > (depths[index - 1] ?? job.prefix.length - 1),
  );
  if (!hangFromPath || !startsWith(path, job.prefix)) return "its branches do not hang from one path";

  const { position } = replay({ variant: job.variant, start: job.start, moves: job.prefix });
  const steps = path.length - job.prefix.length;
  const sample = { positions: steps, longest: path.length, isWhole: true, combinations: steps };
  const leftOut = keysOf(job.excluded);
  let legal = position.legalMoves();
  let open = legal.filter((move) => !leftOut.has(lineKey(move)));
  for (let depth = job.prefix.length; ; depth++) {
    const next = path[depth];
    const siblings = open.filter((move) => !next || lineKey(move) !== lineKey(next));
    if (next && siblings.length === open.length) return `move ${depth + 1} of its branches is illegal or left out`;
    const branch = branches[depths.indexOf(depth)];
    const excluded = keysOf(branch?.excluded ?? siblings);
    const finished = siblings.filter((move) => excluded.has(lineKey(move)));
    const untried = siblings.filter((move) => !excluded.has(lineKey(move)));
    if (branch && !leavesOpen(legal, excluded, untried)) {
      return `its branch after move ${depth} is empty, or overlaps another part of the tree`;
    }
    sampleSubtrees(position, finished, next ? [next, ...untried] : untried, sample);
    if (!next) return sample;
    position.play(next);
    legal = openAfter(position, next, legal);
    open = openAfter(position, next, untried);
  }
}

/** Whether a branch leaves exactly these moves to try, and at least one. */
function leavesOpen(legal: readonly Move[], leftOut: ReadonlySet<string>, untried: readonly Move[]): boolean {
  const open = legal.filter((move) => !leftOut.has(lineKey(move)));
  return untried.length > 0 && open.length === untried.length && legal.length === open.length + leftOut.size;
}

/** Takes in the positions that hold one of the `finished` moves, with or without the `others`. */
function sampleSubtrees(position: Position, finished: readonly Move[], others: readonly Move[], sample: Sample): void {
  const visit = (moves: readonly Move[], firstMoves = moves.length): void => {
    for (const [index, move] of moves.slice(0, firstMoves).entries()) {
      sample.isWhole &&= sample.positions < SAMPLED_POSITIONS;
      if (!sample.isWhole) return;
      position.play(move);
      sample.positions++;
      sample.longest = Math.max(sample.longest, position.score);
      visit(openAfter(position, move, moves.slice(index + 1)));
      position.undo();
    }
  };
  visit([...finished, ...others], finished.length);

  // Moves that are legal now and fit together give a position in every combination.
  const [fitting, fittingOthers] = [finished, others].map(
    (moves) => moves.filter((move) => !position.play(move)).length,
  ) as [number, number];
  for (let count = 0; count < fitting + fittingOthers; count++) position.undo();
  sample.combinations += (2 ** fitting - 1) * 2 ** fittingOthers;
}

/** The moves to try after one has been played: the untried ones that are still legal, and those that it opened. */
function openAfter(position: Position, played: Move, untried: readonly Move[]): Move[] {
  return [...untried.filter((move) => !position.check(move)), ...position.legalMovesThrough(played.dot)];
}

function continuations({ variant, start }: JobOf<"backtrack">, moves: readonly Move[]): Move[][] {
  return replay({ variant, start, moves })
    .position.legalMoves()
    .map((move) => [...moves, move]);
}

/** Whether a game from the job's start lies in the job's tree, and in none of the branches. */
function isCovered(job: Branch, branches: readonly Branch[], moves: readonly Move[]): boolean {
  const lines = keysOf(moves);
  const liesIn = ({ prefix, excluded }: Branch, checkedMoves = 0): boolean =>
    moves.length > prefix.length &&
    !excluded.some((line) => lines.has(lineKey(line))) &&
    prefix.slice(checkedMoves).every((move) => lines.has(lineKey(move)));
  return liesIn(job) && !branches.some((branch) => liesIn(branch, job.prefix.length));
}

function keysOf(lines: readonly Line[]): Set<string> {
  return new Set(lines.map(lineKey));
}
