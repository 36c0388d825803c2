// One mutation: rub out a line, and chase the orphan that it leaves through the game until every dot is made again.
// The rest of the game stays as it is, so a change to the opening does not cost the ending.

import { cellOf, Line, lineOf, moveOf } from "../board";
import { randomBelow } from "../chance";
import { lengthOf, MOVES_AT, moveAt, setLength, setMove, startDotsOf } from "../game";
import { BEST, CURRENT, countMutation } from "../tally";
import { dotOfNode, markBlocked, nodeCount, treeDotOn, unblock } from "./blockage";
import {
  ADOPTIONS,
  chooseExit,
  countUse,
  Exit,
  findExits,
  LOSSES,
  NO_EXIT,
  onlyUserOf,
  raceExits,
  totalWeight,
  UNUSED_RARITY,
} from "./exits";
import { freeDots, hasSpareDot, joinStart, leaveStart, spendSpareDots } from "./free-start";
import { draw, isRacing } from "./race";
import { flipDot, flipLine, NO_LINE, regrow, rivalOf, usersOf } from "./sketch";
import { twinLine } from "./twins";

/** Exits taken before a mutation is given up. */
const MAX_STEPS: u32 = 24;

/** Of the mutations of a free start, one in this many moves a starting dot. */
const START_MUTATION_ODDS: u32 = 4;

/** A spare dot waits about this many mutations for an orphan that needs it. Then it goes to the rim. */
const SPENDING_ODDS: u32 = 10;

/** The weight, beside those of the exits, of spending the spare dot on the orphan. */
const ADOPTION_WEIGHT: u32 = UNUSED_RARITY / 100;

/** Turns the game in hand into another finished one, or returns false and leaves it in pieces. */
export function mutate(): bool {
  countMutation();
  if (freeDots === 0) return replaceLine();
  const isWhole = draw(START_MUTATION_ODDS) === 0 ? moveStartDot() : replaceLine();
  if (!isWhole) return false;

  // Only a game with no spare dot can count as the best, and each is worth a move at least.
  const mayLead = lengthOf(CURRENT) + freeDots - startDotsOf(CURRENT) > lengthOf(BEST);
  if (hasSpareDot() && (mayLead || draw(SPENDING_ODDS) === 0)) spendSpareDots();
  return true;
}

function replaceLine(): bool {
  const index = draw(lengthOf(CURRENT));
  const move = moveAt(CURRENT, index);
  flipLine(lineOf(move));
  const avoided = usersOf(cellOf(move)) > 0 ? NO_LINE : lineOf(move);
  return chase(index) && regrow(avoided);
}

/** The dot becomes that of a first move with no line. */
function moveStartDot(): bool {
  const moves = CURRENT + MOVES_AT;
  memory.copy(moves + 4, moves, <usize>lengthOf(CURRENT) * 4);
  setLength(CURRENT, lengthOf(CURRENT) + 1);
  setMove(CURRENT, 0, moveOf(NO_LINE, leaveStart()));
  return chase(0) && regrow(NO_LINE);
}

/** The move at `firstIndex` has lost its line. It stays in the list, as the orphan's, until that is made again. */
function chase(firstIndex: u32): bool {
  let index = firstIndex;
  for (let step: u32 = 0; usersOf(cellOf(moveAt(CURRENT, index))) > 0; step++) {
    if (step === MAX_STEPS) return false;
    markBlocked(index);
    const barred = lineOf(moveAt(CURRENT, index));
    findExits(barred);
    // A spare dot may adopt any of the tree, but not the first orphan, which may have just left the start.
    const firstAdoptable = hasSpareDot() ? u32(step === 0) : nodeCount;
    const exit = isRacing ? raceExits(barred, firstAdoptable) : weighExits(firstAdoptable);
    if (exit === NO_EXIT) return false;
    if (exit >= ADOPTIONS) {
      adopt(exit - ADOPTIONS);
      return true;
    }
    countUse(exit);
    const displaced = exit < LOSSES ? drawReserve(exit) : loseDot(exit - LOSSES);
    if (displaced === NO_LINE) return true;
    flipLine(displaced);
    index = indexOf(displaced);
  }
  flipDot(cellOf(moveAt(CURRENT, index)));
  removeMove(index);
  return true;
}

/** The line makes its dot of the tree. Returns the line that it overlaps, which must go, or `NO_LINE`. */
function drawReserve(line: Line): Line {
  const rival = rivalOf(line);
  flipLine(line);
  unblock(moveOf(line, treeDotOn(line)));
  return rival;
}

/** The dot goes, and so must its only user, which this returns: one move is lost. */
function loseDot(dot: u32): Line {
  flipDot(dot);
  removeMove(unblock(moveOf(0, dot)));
  return onlyUserOf(dot);
}

function weighExits(firstAdoptable: u32): Exit {
  if (firstAdoptable < nodeCount && randomBelow(totalWeight + ADOPTION_WEIGHT) >= totalWeight) {
    return ADOPTIONS + dotOfNode(firstAdoptable + randomBelow(nodeCount - firstAdoptable));
  }
  return totalWeight === 0 ? NO_EXIT : chooseExit();
}

/** Makes a dot of the tree a starting dot. */
function adopt(dot: u32): void {
  joinStart(dot);
  removeMove(unblock(moveOf(0, dot)));
}

function removeMove(index: u32): void {
  const length = lengthOf(CURRENT) - 1;
  const end = CURRENT + <usize>length * 4;
  for (let at = CURRENT + <usize>index * 4; at < end; at += 16) v128.store(at, v128.load(at, MOVES_AT + 4), MOVES_AT);
  setLength(CURRENT, length);
}

/** The place in the list of a line or of its twin. */
function indexOf(line: Line): u32 {
  const wanted = i16x8.splat(<i16>line);
  const twin = i16x8.splat(<i16>twinLine(line));
  let first: u32 = 0;
  let found: u32 = 0;
  for (; found === 0; first += 8) {
    if (DEBUG) assert(first < lengthOf(CURRENT), "the line to look for is in the game");
    const at = CURRENT + <usize>first * 4;
    const lines = i16x8.narrow_i32x4_u(linesOf(v128.load(at, MOVES_AT)), linesOf(v128.load(at, MOVES_AT + 16)));
    found = i16x8.bitmask(v128.or(i16x8.eq(lines, wanted), i16x8.eq(lines, twin)));
  }
  return first - 8 + ctz(found);
}

function linesOf(moves: v128): v128 {
  return v128.and(moves, i32x4.splat(0xffff));
}
