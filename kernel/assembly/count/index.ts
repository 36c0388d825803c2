// What the module for counts exports. `docs/counting.md` explains the method.
import { Cell, Line, moveOf, startColumns, startRows } from "../board";
import { MAX_MOVES } from "../game";
import { countMoves, reserve, SCRATCH } from "../tally";
import { ASSIGNMENT_BYTES, MAX_ASSIGNMENTS } from "./assignments";
import { append, appendAll, MOST_LIST_BYTES } from "./lists";
import { clearSymmetries, countRoot, FRAME_BYTES } from "./symmetry";
import { ASYMMETRIC_BYTES, clearTotals } from "./totals";
import { columns, rows, setDepth, setExtent } from "./tree";
import { beginWalk, isOnTheWay, isPaused, MAX_HEIGHT, resumeWalk } from "./walk";

export * from "../common";
export { beginRound, siftedSize } from "../sieve";
export { addSymmetry } from "./symmetry";
export { asymmetric, INDEPENDENT_COUNTS, PAIR_COUNTS, symmetricClasses, symmetricPositions } from "./totals";
export { extendTo } from "./tree";
export { addStep, childAt, hasLaterAt, pathLength, setWeight } from "./walk";

const TOTALS = SCRATCH;
const ASSIGNMENTS = TOTALS + ASYMMETRIC_BYTES;
const ROOT_LIST = ASSIGNMENTS + <usize>((MAX_MOVES + 2) * MAX_ASSIGNMENTS) * ASSIGNMENT_BYTES;
const LISTS = ROOT_LIST + MOST_LIST_BYTES;

let rootEnd = ROOT_LIST;

/** Starts from the board as it is. Its symmetries, its legal moves and the steps of the path are to be added. */
export function beginCount(depth: u32, floor: u32): void {
  reserve(LISTS + <usize>(MAX_HEIGHT + 1) * (MOST_LIST_BYTES + FRAME_BYTES));
  rootEnd = ROOT_LIST;
  setExtent(startColumns, startRows);
  setDepth(depth);
  clearTotals(TOTALS, depth);
  clearSymmetries(ASSIGNMENTS);
  beginWalk(floor);
}

export function addRootMove(line: Line, cell: Cell): void {
  rootEnd = append(rootEnd, moveOf(line, cell));
}

/** Counts until so many nodes have been visited in all. Returns whether it finished its part of the tree first. */
export function runCount(untilNodes: u64): bool {
  const rootColumns = columns;
  const rootRows = rows;
  resumeWalk(untilNodes);
  if (!isOnTheWay(0)) countMoves(1);
  countRoot(LISTS, appendAll(LISTS, ROOT_LIST, rootEnd));
  setExtent(rootColumns, rootRows);
  return !isPaused;
}
