// Several lines can often make the same dot. The tree branches on the dot alone, and a node stands for all the
// *assignments* of lines to its dots. Each line that was such a choice has a bit, and an assignment is the set of its
// choices. A line that is the only one for its dot is drawn on the board as usual, and needs no bit.
import { Line, TRACK_SET_BYTES, TRACKS, trackOffset } from "../board";

export const ASSIGNMENT_BYTES: usize = 4;

/** A bit for each of `ASSIGNMENTS_AT_ONCE` assignments. */
export type AssignmentSet = u32;
export const ASSIGNMENTS_AT_ONCE: u32 = 16;

/** Limits: a dot whose choices would pass either has a branch for each of its lines. */
export const MAX_CHOICES: u32 = 32;
export const MAX_ASSIGNMENTS: u32 = 4096;

/** For each line, the choices that overlap it. It is open in the assignments that have none of them. */
const BLOCKERS = memory.data(<i32>(TRACKS * 64 * 4), 64);

/** For each track, the starts of the lines that have a blocker. */
export const BLOCKED = memory.data(<i32>TRACK_SET_BYTES, 64);

/** For the audit: the line of each choice. */
export const CHOSEN: usize = DEBUG ? memory.data(<i32>MAX_CHOICES * 4, 64) : 0;

export function blockersOf(line: Line): u32 {
  return load<u32>(<usize>line * 4, BLOCKERS);
}

/** Gives a line this choice's bit, or takes it away again. */
export function toggleChoice(line: Line, bit: u32): void {
  if (DEBUG) store<Line>(CHOSEN + <usize>ctz(bit) * 4, line);
  let blocked = load<u32>(trackOffset(line), BLOCKED);
  for (let offset: i32 = -LINE_REACH; offset <= LINE_REACH; offset++) {
    const other = (line & ~31) | ((line + offset) & 31);
    const blockers = blockersOf(other) ^ bit;
    store<u32>(<usize>other * 4, blockers, BLOCKERS);
    blocked = (blocked & ~(1 << other)) | (u32(blockers !== 0) << other);
  }
  store<u32>(trackOffset(line), blocked, BLOCKED);
}

/** Appends the assignments that have none of these blockers, each with `bit` added, and returns the new end. */
export function appendAssignments(end: usize, assignments: usize, count: u32, blockers: u32, bit: u32): usize {
  let last = end;
  for (let at = assignments; at < assignments + <usize>count * ASSIGNMENT_BYTES; at += ASSIGNMENT_BYTES) {
    const assignment = load<u32>(at);
    store<u32>(last, assignment | bit);
    last += usize((assignment & blockers) === 0) * ASSIGNMENT_BYTES;
  }
  return last;
}

/** Of `ASSIGNMENTS_AT_ONCE` assignments, whether they are there or not, those that have none of these blockers. */
export function assignmentsWithout(blockers: u32, assignments: usize): AssignmentSet {
  const wanted = i32x4.splat(blockers);
  const low = i16x8.narrow_i32x4_s(
    v128.and(v128.load(assignments), wanted),
    v128.and(v128.load(assignments, 16), wanted),
  );
  const high = i16x8.narrow_i32x4_s(
    v128.and(v128.load(assignments, 32), wanted),
    v128.and(v128.load(assignments, 48), wanted),
  );
  // Narrowing saturates, so only a zero stays zero.
  return i8x16.bitmask(i8x16.eq(i8x16.narrow_i16x8_s(low, high), i32x4.splat(0)));
}

export function isOpenSomewhere(line: Line, assignments: usize, count: u32): bool {
  for (let done: u32 = 0; done < count; done += ASSIGNMENTS_AT_ONCE) {
    const found = assignmentsWithout(blockersOf(line), assignments + <usize>done * ASSIGNMENT_BYTES);
    if (ctz(found) < min(ASSIGNMENTS_AT_ONCE, count - done)) return true;
  }
  return false;
}
