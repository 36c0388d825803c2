// The last three moves are counted without being played. Each legal move has a lane in a row of vectors, and the lane
// has a bit for each of up to 16 assignments, so counting the moves that go with others is counting bits.
// A move *enables* those that its dot makes legal.
import {
  Cell,
  cellAlong,
  cellOf,
  columnOf,
  copyTracks,
  DOTS,
  emptyPoints,
  fallingOf,
  LINE_CARRY,
  Line,
  lineOf,
  Move,
  OPEN,
  risingOf,
  rowOf,
  TRACK_SET_BYTES,
  trackFrom,
  xOf,
  yOf,
} from "../board";
import { appendLines, firstStart, LOOK_BACK, TWO_SHORT, tabulateLacking, WINDOWS } from "../lines";
import {
  ASSIGNMENT_BYTES,
  ASSIGNMENTS_AT_ONCE,
  AssignmentSet,
  assignmentsWithout,
  BLOCKED,
  blockersOf,
} from "./assignments";
import { INDEPENDENT, independentMoves } from "./independent";
import { drawLine, eraseLine, isOpen, lineAt, MOVE_BYTES, windowOf } from "./lists";
import { addPlain } from "./totals";

export const LAST_MOVES: u32 = 3;

/** A limit: a node with more legal moves plays them. */
export const MAX_LANES: u32 = 64;

const ROW_BYTES: usize = <usize>MAX_LANES * 2;
const VECTOR_BYTES: usize = 16;

/** At most 20 lines run through a dot. The rest is room for one vector's overhang. */
const THROUGH_BYTES = 20 * 2 + 16;

/** By lane: each move's line and dot, and the assignments in which it is legal, now and after the move in hand. */
const LINES = memory.data(<i32>ROW_BYTES + THROUGH_BYTES, 64);
const CELLS = memory.data(<i32>ROW_BYTES + THROUGH_BYTES, 64);
const LEGAL_IN = memory.data(<i32>(ROW_BYTES + VECTOR_BYTES), 64);
const AFTER_MOVE = memory.data(<i32>ROW_BYTES + THROUGH_BYTES, 64);

/** For each move, a row with the assignments in which each other move can be played as well. */
const PARTNERS = memory.data(<i32>(<usize>MAX_LANES * ROW_BYTES), 64);

/** The dots of the moves that have had their turn. */
const EARLIER_DOTS = memory.data(<i32>TRACK_SET_BYTES, 64);
const NO_DOTS = memory.data(<i32>TRACK_SET_BYTES, 64);

const ENABLED = memory.data(THROUGH_BYTES, 64);
const JOINTLY_ENABLED = memory.data(THROUGH_BYTES, 64);

const THREE_SHORT = memory.data(<i32>WINDOWS, 64);
const NEARLY_FULL = memory.data(<i32>WINDOWS, 64);
tabulateLacking(THREE_SHORT, 3, 3);
tabulateLacking(NEARLY_FULL, 0, 1);

/** The assignments in hand, and the bytes of a row that are in use. */
let assignments: usize = 0;
let allAssignments: AssignmentSet = 0;
let rowEnd: usize = 0;

/** The positions so far that lie one, two and three moves on. */
let ones: u32 = 0;
let twos: u32 = 0;
let threes: u32 = 0;

/** Counts a node and all that lies up to three moves beyond it. Some of its moves may have closed lines. */
export function countLastMoves(list: usize, end: usize, level: u32, firstAssignment: usize, count: u32): void {
  ones = 0;
  twos = 0;
  threes = 0;
  for (let done: u32 = 0; done < count; done += ASSIGNMENTS_AT_ONCE) {
    assignments = firstAssignment + <usize>done * ASSIGNMENT_BYTES;
    allAssignments = (1 << min(ASSIGNMENTS_AT_ONCE, count - done)) - 1;
    rowEnd = addLanes(addLanes(0, list, end), INDEPENDENT, INDEPENDENT + <usize>independentMoves * MOVE_BYTES);
    if (DEBUG) assert(rowEnd <= ROW_BYTES, "each legal move has a lane");
    v128.store(rowEnd, i32x4.splat(0), LEGAL_IN);
    copyTracks(EARLIER_DOTS, NO_DOTS);
    for (let lane: usize = 0; lane < rowEnd; lane += 2) countWithMove(lane);
  }
  addPlain(level, count);
  addPlain(level + 1, ones);
  addPlain(level + 2, twos);
  addPlain(level + 3, threes);
}

function addLanes(firstLane: usize, list: usize, end: usize): usize {
  let lane = firstLane;
  for (let at = list; at < end; at += MOVE_BYTES) {
    const move = load<Move>(at);
    const legalIn = openIn(lineOf(move)) & (0 - u32(isOpen(lineOf(move))));
    store<u16>(lane, lineOf(move), LINES);
    store<u16>(lane, cellOf(move), CELLS);
    store<u16>(lane, legalIn, LEGAL_IN);
    lane += usize(legalIn !== 0) * 2;
  }
  return lane;
}

/** The positions whose last move among the lanes is this one, and those that hold a move that it enables. */
function countWithMove(lane: usize): void {
  const line = <Line>load<u16>(lane, LINES);
  const cell = <Cell>load<u16>(lane, CELLS);
  const legalIn = <AssignmentSet>load<u16>(lane, LEGAL_IN);
  const row = PARTNERS + (lane / 2) * ROW_BYTES;
  ones += popcnt(legalIn);

  // Step 1. Its partners. Only the earlier ones stay in its row, so that each set of moves counts once.
  let pairs: u32 = 0;
  for (let at: usize = 0; at < rowEnd; at += VECTOR_BYTES) {
    const isEarlier = i16x8.lt_s(i16x8(0, 2, 4, 6, 8, 10, 12, 14), i16x8.splat(<i16>(lane - at)));
    const afterMove = v128.andnot(v128.load(at, LEGAL_IN), rivalsOf(line, cell, at));
    const partners = v128.and(v128.and(afterMove, isEarlier), i16x8.splat(<i16>legalIn));
    v128.store(at, afterMove, AFTER_MOVE);
    v128.store(row + at, partners);
    pairs += countBits(partners);
  }
  v128.store(rowEnd, i32x4.splat(0), AFTER_MOVE);
  twos += pairs;

  // Step 2. Three moves that are all legal now.
  let triples: u32 = 0;
  for (let at: usize = 0; at < lane; at += VECTOR_BYTES) {
    const partners = v128.load(row + at);
    for (let other = at + 2; other < lane; other += 2) {
      const shared = v128.and(partners, v128.load(PARTNERS + (other / 2) * ROW_BYTES + at));
      triples += countBits(v128.and(shared, v128.load16_splat(row + other)));
    }
  }
  threes += triples;

  // Step 3. The lines that its dot makes legal, alone or together with an earlier move's.
  const openBefore = drawLine(line);
  const enabledEnd = listTwoShort(ENABLED, cell) - ENABLED;
  for (let at: usize = 0; at < enabledEnd; at += 2) countWithEnabled(lineIn(ENABLED + at), rowEnd + at, cell, legalIn);
  const jointEnd = listThreeShort(JOINTLY_ENABLED, cell);
  for (let at = JOINTLY_ENABLED; at < jointEnd; at += 2) countJointlyEnabled(lineIn(at), row);
  eraseLine(line, openBefore);
}

/** The positions with the move in hand, whose line is drawn, and a line that it enables, in the next free lane. */
function countWithEnabled(enabled: Line, lane: usize, cell: Cell, legalIn: AssignmentSet): void {
  const dot = otherHoleOf(enabled, cell);
  const both = legalIn & openIn(enabled);
  twos += popcnt(both);

  // The third move is legal now, or is an earlier one that the same move enables.
  let found: u32 = 0;
  for (let at: usize = 0; at < lane; at += VECTOR_BYTES) {
    const partners = v128.andnot(v128.load(at, AFTER_MOVE), rivalsOf(enabled, dot, at));
    found += countBits(v128.and(partners, i16x8.splat(<i16>both)));
  }
  store<u16>(lane, enabled, LINES);
  store<u16>(lane, dot, CELLS);
  v128.store(lane, i16x8.replace_lane(i16x8.splat(0), 0, <i16>both), AFTER_MOVE);

  // Or the second move enables it.
  const openBefore = drawLine(enabled);
  const x = xOf(dot);
  const y = yOf(dot);
  found += countTwoShort(rowOf(y), firstStart(x), both) + countTwoShort(columnOf(x), firstStart(y), both);
  found += countTwoShort(fallingOf(x, y), firstStart(x), both) + countTwoShort(risingOf(x, y), firstStart(x), both);
  eraseLine(enabled, openBefore);
  threes += found;
}

/** The open lines of a track that lack this dot and one other, once for each wanted assignment that allows them. */
function countTwoShort(track: u32, first: u32, wanted: AssignmentSet): u32 {
  const starts = twoShortOn(track, first);
  let blocked = starts & trackFrom(BLOCKED, track, first);
  let found = popcnt(starts ^ blocked) * popcnt(wanted);
  for (; blocked !== 0; blocked &= blocked - 1) found += popcnt(wanted & openIn(lineAt(track, first + ctz(blocked))));
  return found;
}

/** The positions with a move, one of the earlier partners in its row, and a line that needs the dots of both. */
function countJointlyEnabled(enabled: Line, row: usize): void {
  const holes = emptyPoints(enabled);
  const first = i16x8.splat(<i16>cellAlong(enabled, ctz(holes)));
  const middle = i16x8.splat(<i16>cellAlong(enabled, ctz(holes & (holes - 1))));
  const last = i16x8.splat(<i16>cellAlong(enabled, 31 - clz(holes)));
  const open = i16x8.splat(<i16>openIn(enabled));
  for (let at: usize = 0; at < rowEnd; at += VECTOR_BYTES) {
    const cells = v128.load(at, CELLS);
    const isOnLine = v128.or(v128.or(i16x8.eq(cells, first), i16x8.eq(cells, middle)), i16x8.eq(cells, last));
    const helpers = v128.andnot(v128.and(v128.load(row + at), isOnLine), overlapping(enabled, at));
    threes += countBits(v128.and(helpers, open));
  }
}

/** Of the eight lanes from `at`, those that share this dot or a segment of this line. */
function rivalsOf(line: Line, cell: Cell, at: usize): v128 {
  return v128.or(overlapping(line, at), i16x8.eq(v128.load(at, CELLS), i16x8.splat(<i16>cell)));
}

function overlapping(line: Line, at: usize): v128 {
  const lines = v128.load(at, LINES);
  const own = i16x8.splat(<i16>line);
  const isOnTrack = i16x8.lt_s(v128.xor(lines, own), i16x8.splat(64));
  const distance = v128.and(i16x8.add(i16x8.sub(lines, own), i16x8.splat(<i16>LINE_REACH)), i16x8.splat(31));
  return v128.and(isOnTrack, i16x8.lt_s(distance, i16x8.splat(<i16>(2 * LINE_REACH + 1))));
}

function countBits(lanes: v128): u32 {
  return <u32>(popcnt(i64x2.extract_lane(lanes, 0)) + popcnt(i64x2.extract_lane(lanes, 1)));
}

function openIn(line: Line): AssignmentSet {
  return assignmentsWithout(blockersOf(line), assignments) & allAssignments;
}

function lineIn(at: usize): Line {
  return <Line>load<u16>(at) & ~LINE_CARRY;
}

function otherHoleOf(line: Line, hole: Cell): Cell {
  const holes = emptyPoints(line);
  return cellAlong(line, ctz(holes)) ^ cellAlong(line, 31 - clz(holes)) ^ hole;
}

/** Lists the open lines that lack this dot and one other. */
function listTwoShort(list: usize, cell: Cell): usize {
  const x = xOf(cell);
  const y = yOf(cell);
  const straight = appendTwoShort(appendTwoShort(list, rowOf(y), firstStart(x)), columnOf(x), firstStart(y));
  return appendTwoShort(appendTwoShort(straight, fallingOf(x, y), firstStart(x)), risingOf(x, y), firstStart(x));
}

function appendTwoShort(end: usize, track: u32, first: u32): usize {
  return appendLines(end, track, first, twoShortOn(track, first));
}

function twoShortOn(track: u32, first: u32): u32 {
  return <u32>load<u8>(windowOf(DOTS, track, first), TWO_SHORT) & trackFrom(OPEN, track, first);
}

/** Lists the open lines that lack this dot, an earlier move's and one other, and adds this dot to the earlier ones. */
function listThreeShort(list: usize, cell: Cell): usize {
  const x = xOf(cell);
  const y = yOf(cell);
  const straight = appendThreeShort(appendThreeShort(list, rowOf(y), x), columnOf(x), y);
  return appendThreeShort(appendThreeShort(straight, fallingOf(x, y), x), risingOf(x, y), x);
}

function appendThreeShort(end: usize, track: u32, position: u32): usize {
  const first = firstStart(position);
  const dots = windowOf(DOTS, track, first);
  const possible = dots | windowOf(EARLIER_DOTS, track, first) | (1 << LOOK_BACK);
  store<u32>(<usize>track * 4, load<u32>(<usize>track * 4, EARLIER_DOTS) | (1 << position), EARLIER_DOTS);
  const starts = <u32>load<u8>(dots, THREE_SHORT) & <u32>load<u8>(possible, NEARLY_FULL);
  return appendLines(end, track, first, starts & trackFrom(OPEN, track, first));
}
