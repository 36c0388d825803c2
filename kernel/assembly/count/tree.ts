// Counting below a position that has no symmetry. A node's children take the dots of its list in turn: each holds the
// positions that make its dot by one of the listed lines, and use no line that is listed for an earlier dot. Two legal
// moves either commute or exclude each other, so every position belongs to exactly one node.
import { Cell, cellOf, lineOf, MAX_SPAN, spanFits, toggleDot, xOf, yOf } from "../board";
import { countOutgrown } from "../tally";
import {
  ASSIGNMENT_BYTES,
  appendAssignments,
  blockersOf,
  isOpenSomewhere,
  MAX_ASSIGNMENTS,
  MAX_CHOICES,
  toggleChoice,
} from "./assignments";
import { auditNode, boardKey } from "./audit";
import {
  change,
  changes,
  hasIndependentAt,
  independentAt,
  independentMoves,
  putBackAround,
  putBackOver,
  trySetAside,
  undoChanges,
} from "./independent";
import { countLastMoves, LAST_MOVES, MAX_LANES } from "./last-moves";
import { append, appendMovesThrough, drawLine, eraseLine, isOpen, MOVE_BYTES } from "./lists";
import { addPlain, addWithIndependent } from "./totals";
import { enters, isOnTheWay, leaves, setWeight, weight } from "./walk";

export let depth: u32 = 0;

/** The columns and rows that hold a dot, or have held an independent move's, on the way to this node. */
export let columns: u32 = 0;
export let rows: u32 = 0;

/** The bits that lines have been given on the way to this node. */
let choices: u32 = 0;

export function setDepth(moves: u32): void {
  depth = moves;
}

export function setExtent(newColumns: u32, newRows: u32): void {
  columns = newColumns;
  rows = newRows;
}

function fitsWith(cell: Cell): bool {
  return spanFits(columns | (1 << xOf(cell)), rows | (1 << yOf(cell)));
}

export function extendTo(cell: Cell): void {
  setExtent(columns | (1 << xOf(cell)), rows | (1 << yOf(cell)));
}

/**
 * Counts a node and all below it. It may rearrange its list, and what follows that list and its assignments is free
 * memory. The caller undoes its changes to the independent moves and the extent.
 */
export function countNode(list: usize, listEnd: usize, level: u32, height: u32, assignments: usize, count: u32): void {
  if (DEBUG) assert(level <= depth && count > 0 && count <= MAX_ASSIGNMENTS, "a node is within the limits");
  if (level === depth) {
    addPlain(level, count);
    return;
  }
  const end = keepDependent(list, listEnd, depth - level, assignments, count);
  if (DEBUG) auditNode(list, end, depth - level, assignments, count);
  if (!isOnTheWay(height)) addWithIndependent(level, count);

  const ownWeight = weight;
  for (let first = list, child: u32 = 0; first < end; child++) {
    const rest = gatherChoices(first, end, count);
    if (enters(height, child, <u32>((end - rest) / MOVE_BYTES), level + 1))
      playDot(first, rest, end, level, height, assignments, count);
    setWeight(ownWeight);
    if (leaves(height)) return;
    first = rest;
  }
}

/** Drops the moves that are legal in no assignment and the independent ones, and returns the list's new end. */
function keepDependent(list: usize, end: usize, movesLeft: u32, assignments: usize, count: u32): usize {
  let kept = list;
  for (let at = list; at < end; at += MOVE_BYTES) {
    const move = load<u32>(at);
    if (!isOpen(lineOf(move)) || !isOpenSomewhere(lineOf(move), assignments, count)) continue;
    if (fitsWith(cellOf(move)) && trySetAside(move, movesLeft)) extendTo(cellOf(move));
    else kept = append(kept, move);
  }
  return kept;
}

/** Brings the moves with the first one's dot next to it, as far as the limits allow, and returns where they end. */
function gatherChoices(first: usize, end: usize, count: u32): usize {
  const cell = cellOf(load<u32>(first));
  let rest = first + MOVE_BYTES;
  for (let at = rest, lines: u32 = 2; at < end; at += MOVE_BYTES) {
    const move = load<u32>(at);
    if (cellOf(move) !== cell) continue;
    if (choices + lines > MAX_CHOICES || count * lines > MAX_ASSIGNMENTS) break;
    store<u32>(at, load<u32>(rest));
    rest = append(rest, move);
    lines++;
  }
  return rest;
}

/** Counts the child that plays one of the moves from `first` to `rest`, and may use those from there to `end`. */
function playDot(first: usize, rest: usize, end: usize, level: u32, height: u32, assignments: usize, count: u32): void {
  const cell = cellOf(load<u32>(first));
  if (!fitsWith(cell)) {
    countOutgrown();
    return;
  }
  const keyBefore = DEBUG ? boardKey() : 0;
  const columnsBefore = columns;
  const rowsBefore = rows;
  const changesBefore = changes;
  const choicesBefore = choices;
  const isOnlyLine = rest === first + MOVE_BYTES;
  const onlyLine = lineOf(load<u32>(first));

  // Step 1. The child's assignments, which are the node's own if the dot has one line and nothing blocks that.
  let childAssignments = assignments;
  let childCount = count;
  if (!isOnlyLine || blockersOf(onlyLine) !== 0) {
    childAssignments += <usize>count * ASSIGNMENT_BYTES;
    let assignmentsEnd = childAssignments;
    for (let at = first; at < rest; at += MOVE_BYTES) {
      const bit: u32 = isOnlyLine ? 0 : 1 << choices++;
      assignmentsEnd = appendAssignments(assignmentsEnd, assignments, count, blockersOf(lineOf(load<u32>(at))), bit);
    }
    childCount = <u32>((assignmentsEnd - childAssignments) / ASSIGNMENT_BYTES);
  }

  // Step 2. The board.
  let openBefore: u32 = 0;
  if (isOnlyLine) openBefore = drawLine(onlyLine);
  else toggleChoices(first, rest, choicesBefore);
  toggleDot(cell);
  extendTo(cell);

  // Step 3. The child's list: the later moves, those that the dot makes legal, and those that it makes dependent.
  if (hasIndependentAt(cell)) change(independentAt(cell));
  let childEnd = end;
  for (let at = rest; at < end; at += MOVE_BYTES) {
    const move = load<u32>(at);
    store<u32>(childEnd, move);
    childEnd += usize(cellOf(move) !== cell) * MOVE_BYTES;
  }
  childEnd = appendMovesThrough(childEnd, cell);
  if (canCountLastMoves(level + 1, childEnd - end)) {
    countLastMoves(end, childEnd, level + 1, childAssignments, childCount);
  } else {
    for (let at = first; at < rest; at += MOVE_BYTES) childEnd = putBackOver(childEnd, lineOf(load<u32>(at)));
    childEnd = putBackAround(childEnd, cell, depth - level - 1, childAssignments, childCount);
    countNode(end, childEnd, level + 1, height + 1, childAssignments, childCount);
  }

  undoChanges(changesBefore);
  setExtent(columnsBefore, rowsBefore);
  toggleDot(cell);
  if (isOnlyLine) eraseLine(onlyLine, openBefore);
  else toggleChoices(first, rest, choicesBefore);
  choices = choicesBefore;
  if (DEBUG) assert(boardKey() === keyBefore, "a child leaves the board as it found it");
}

/** Moves that are not played cannot be checked for outgrowing the board, so there must be room for them. */
function canCountLastMoves(level: u32, listBytes: usize): bool {
  const hasRoom = max(popcnt(columns), popcnt(rows)) + LAST_MOVES <= MAX_SPAN;
  return level + LAST_MOVES >= depth && <u32>(listBytes / MOVE_BYTES) + independentMoves <= MAX_LANES && hasRoom;
}

function toggleChoices(first: usize, rest: usize, firstChoice: u32): void {
  for (let at = first, bit: u32 = 1 << firstChoice; at < rest; at += MOVE_BYTES, bit <<= 1) {
    toggleChoice(lineOf(load<u32>(at)), bit);
  }
}
