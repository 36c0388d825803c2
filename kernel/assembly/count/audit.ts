// The debug build's audit: what the tree keeps up to date is worked out afresh, a line and a point at a time.
import {
  Cell,
  cellAlong,
  cellOf,
  DOTS,
  emptyPoints,
  LINE_CARRY,
  Line,
  lineOf,
  Move,
  OPEN,
  TRACK_SET_BYTES,
  TRACKS,
} from "../board";
import { ASSIGNMENT_BYTES, BLOCKED, blockersOf, CHOSEN } from "./assignments";
import { INDEPENDENT, independentAt, independentMoves, independentPairs } from "./independent";
import { isOpen, lineAt, MOVE_BYTES, overlap } from "./lists";

/** A hash of the dots, the open starts and the starts that a choice blocks. */
export function boardKey(): u64 {
  let key: u64 = 0;
  for (let at: usize = 0; at < TRACK_SET_BYTES; at += 8) {
    key = rotl<u64>(key, 29) * 3 + load<u64>(at, DOTS) * 5 + load<u64>(at, OPEN) * 7 + load<u64>(at, BLOCKED) * 11;
  }
  return key;
}

export function auditList(list: usize, end: usize): void {
  for (let at = list; at < end; at += MOVE_BYTES) {
    const line = lineOf(load<Move>(at));
    assert((line & LINE_CARRY) === 0 && isOpen(line), "a listed line is open");
    assert(popcnt(emptyPoints(line)) === 1 && lacks(line, cellOf(load<Move>(at))), "a listed line lacks just its dot");
    for (let other = list; other < at; other += MOVE_BYTES) {
      assert(lineOf(load<Move>(other)) !== line, "no line is listed twice");
    }
  }
}

/** A node whose independent moves have been set aside. */
export function auditNode(list: usize, end: usize, movesLeft: u32, assignments: usize, count: u32): void {
  auditList(list, end);
  auditAssignments(assignments, count);
  auditIndependent();
  for (let track: u32 = 0; track < TRACKS; track++) {
    for (let start: u32 = 0; load<u32>(<usize>track * 4, DOTS) !== 0 && start < 32; start++) {
      const line = lineAt(track, start);
      const missing = popcnt(emptyPoints(line));
      if (missing < 2 || missing > movesLeft || missing - helpersOf(line) > 1) continue;
      assert(!isOpenIn(line, assignments, count), "no set of independent moves makes a further line legal");
    }
  }
}

function auditAssignments(assignments: usize, count: u32): void {
  for (let at = assignments; at < assignments + <usize>count * ASSIGNMENT_BYTES; at += ASSIGNMENT_BYTES) {
    const assignment = load<u32>(at);
    assert(popcnt(assignment) === popcnt(load<u32>(assignments)), "every assignment has a line for each dot");
    for (let rest = assignment; rest !== 0; rest &= rest - 1) {
      const line = load<Line>(CHOSEN + <usize>ctz(rest) * 4);
      assert(isOpen(line) && (blockersOf(line) & assignment) === 1 << ctz(rest), "no lines of an assignment overlap");
    }
  }
}

function auditIndependent(): void {
  const end = INDEPENDENT + <usize>independentMoves * MOVE_BYTES;
  auditList(INDEPENDENT, end);
  let paired: u32 = 0;
  for (let at = INDEPENDENT; at < end; at += MOVE_BYTES) {
    const move = load<Move>(at);
    assert(blockersOf(lineOf(move)) === 0, "no choice overlaps an independent move");
    assert(independentAt(cellOf(move)) === move, "an independent move has its dot to itself");
    let overlapped: u32 = 0;
    for (let other = INDEPENDENT; other < end; other += MOVE_BYTES) {
      overlapped += u32(other !== at && overlap(lineOf(move), lineOf(load<Move>(other))));
    }
    assert(overlapped <= 1, "an independent move overlaps at most one other");
    paired += overlapped;
  }
  assert(paired === 2 * independentPairs, "the pairs of independent moves are counted");
}

/** The independent moves that can be played before a line, and make one of its dots. */
function helpersOf(line: Line): u32 {
  let helpers: u32 = 0;
  for (let index: u32 = 0; index < independentMoves; index++) {
    const move = load<Move>(INDEPENDENT + <usize>index * MOVE_BYTES);
    helpers += u32(lacks(line, cellOf(move)) && !overlap(line, lineOf(move)));
  }
  return helpers;
}

function lacks(line: Line, cell: Cell): bool {
  for (let holes = emptyPoints(line); holes !== 0; holes &= holes - 1) {
    if (cellAlong(line, ctz(holes)) === cell) return true;
  }
  return false;
}

function isOpenIn(line: Line, assignments: usize, count: u32): bool {
  for (let index: u32 = 0; index < count; index++) {
    if ((load<u32>(assignments + <usize>index * ASSIGNMENT_BYTES) & blockersOf(line)) === 0) return isOpen(line);
  }
  return false;
}
