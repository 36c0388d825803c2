// The legal moves of a playout, each with its weight. They are kept four to a vector, so that dropping those that a
// move rules out takes no branch. A line never has its carry bit here.
import { cellAlong, emptyPoints, holeOf, LINE_CARRY, LINES, Line, lineOf, Move, moveOf } from "../board";
import { randomBelow } from "../chance";
import { LIST_BYTES, listLegalLines } from "../lines";
import { Policy, weightOf } from "./policy";

const VECTOR_BYTES: usize = 16;

/** With room for one vector's overhang. */
const MOVES = memory.data(<i32>LINES * 4 + <i32>VECTOR_BYTES, 64);
const WEIGHTS = memory.data(<i32>LINES * 4 + <i32>VECTOR_BYTES, 64);

/** For each set of a vector's four lanes, the swizzle that brings them to the front. */
const TO_FRONT = memory.data(16 * <i32>VECTOR_BYTES, 64);

for (let lanes: u32 = 0; lanes < 16; lanes++) {
  let at = TO_FRONT + <usize>lanes * VECTOR_BYTES;
  for (let rest = lanes; rest !== 0; rest &= rest - 1, at += 4) store<u32>(at, 0x03020100 + ctz(rest) * 0x04040404);
}

/** A float holds so many fractions of 1 exactly. */
const FRACTIONS: u32 = 1 << 24;

/** The bytes of each of the two lists that are in use. */
let usedBytes: usize = 0;
let totalWeight: f32 = 0;

export function clearLegal(): void {
  usedBytes = 0;
  totalWeight = 0;
}

export function hasLegal(): bool {
  return usedBytes !== 0;
}

/** Adds a list of lines that have become legal. */
export function addLegal(list: usize, listEnd: usize, policy: Policy): void {
  let end = usedBytes;
  let total = totalWeight;
  for (let at = list; at < listEnd; at += 2, end += 4) {
    const line = <Line>load<u16>(at) & ~LINE_CARRY;
    const weight = weightOf(policy, line);
    store<Move>(end, moveOf(line, cellAlong(line, ctz(emptyPoints(line)))), MOVES);
    store<f32>(end, weight, WEIGHTS);
    total += weight;
  }
  usedBytes = end;
  totalWeight = total;
}

/** A random move, by weight. The first takes whatever rounding leaves over. */
export function drawMove(): Move {
  if (DEBUG) auditLegal();
  let rest = totalWeight * (<f32>randomBelow(FRACTIONS) * (<f32>1 / <f32>FRACTIONS));
  let at = usedBytes - 4;
  for (; at > 0; at -= 4) {
    rest -= load<f32>(at, WEIGHTS);
    if (rest < 0) break;
  }
  return load<Move>(at, MOVES);
}

/** Keeps the moves that can follow the played one. */
export function takeMove(played: Move): void {
  const end = usedBytes;
  // Copies of the played move fill the last vector, and are dropped with it.
  v128.store(end, i32x4.splat(played), MOVES);
  const firstConflict = i32x4.splat((played & ~31) | ((played - LINE_REACH) & 31));
  let kept: usize = 0;
  let totals = f32x4.splat(0);
  for (let at: usize = 0; at < end; at += VECTOR_BYTES) {
    const moves = v128.load(at, MOVES);
    const weights = v128.load(at, WEIGHTS);
    const staysLegal = areCompatible(moves, firstConflict);
    const lanes = i32x4.bitmask(staysLegal);
    const toFront = v128.load(<usize>lanes * VECTOR_BYTES, TO_FRONT);
    v128.store(kept, v128.swizzle(moves, toFront), MOVES);
    v128.store(kept, v128.swizzle(weights, toFront), WEIGHTS);
    totals = f32x4.add(totals, v128.and(weights, staysLegal));
    kept += <usize>popcnt(lanes) * 4;
  }
  const halves = f32x4.add(totals, f32x4.shuffle(totals, totals, 2, 3, 0, 1));
  totalWeight = f32x4.extract_lane(halves, 0) + f32x4.extract_lane(halves, 1);
  usedBytes = kept;
}

/**
 * `firstConflict` has the played dot, and the first line that overlaps the played one. A move conflicts if its dot is 0
 * beyond that, or its line at most twice `LINE_REACH`. The carry bit takes the borrow when a start wraps.
 */
function areCompatible(moves: v128, firstConflict: v128): v128 {
  const carry = i32x4.splat(LINE_CARRY);
  const distances = v128.andnot(i16x8.sub(v128.or(moves, carry), firstConflict), carry);
  const conflicts = i16x8.le_u(distances, i32x4.splat(2 * LINE_REACH));
  return i32x4.eq(conflicts, i32x4.splat(0));
}

const SCANNED: usize = DEBUG ? memory.data(<i32>LIST_BYTES, 64) : 0;

function auditLegal(): void {
  assert((listLegalLines(SCANNED) - SCANNED) * 2 === usedBytes, "every legal move is listed");
  let total: f32 = 0;
  for (let at: usize = 0; at < usedBytes; at += 4) {
    assert(holeOf(lineOf(load<Move>(at, MOVES))) !== 0, "a listed move is legal");
    total += load<f32>(at, WEIGHTS);
  }
  assert(abs(total / totalWeight - 1) < 0.001, "the total is that of the weights");
}
