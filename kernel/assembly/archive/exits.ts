// The ways to be rid of an orphan: at any dot of its tree, a reserve that makes the dot from standing ones, or the loss of
// the dot with its only user.
import {
  CELLS,
  Cell,
  CONFLICT_MASK,
  columnOf,
  fallingOf,
  LINE_CARRY,
  LINE_MASK,
  Line,
  risingOf,
  rowOf,
  TRACKS,
  trackFrom,
  xOf,
  yOf,
} from "../board";
import { randomBelow } from "../chance";
import { MAX_MOVES } from "../game";
import { firstStart } from "../lines";
import { dotOfNode, IN_TREE, INDEXES, nodeCount, sumOfStates } from "./blockage";
import { costlyTicket, NO_TICKET, nameOfLine, roll } from "./race";
import { MOVABLE, RESERVES, usersOf } from "./sketch";
import { isSymmetric, lineAt, twinLine } from "./twins";

/** A reserve's line, `LOSSES` plus the dot that is lost, or in a race `ADOPTIONS` plus a dot that joins the start. */
export type Exit = u32;

export const LOSSES: u32 = TRACKS * 64;
export const ADOPTIONS: u32 = LOSSES + CELLS;
export const NO_EXIT: Exit = 0xffffffff;

/** How much likelier a reserve that overlaps nothing, and so ends the mutation, is than any other exit. */
const CLOSING_WEIGHT: u32 = 30;

/** A dot has at most 20 reserves and one loss. The rest is room for one vector's overhang. */
const MAX_EXITS: usize = MAX_MOVES * 21 + 8;

/** The reserves through the tree's dots. */
const CANDIDATES = memory.data(<i32>MAX_EXITS * 2, 64);

/** Each exit, and the sum of the weights up to it. */
const EXITS = memory.data(<i32>MAX_EXITS * 4, 64);
const WEIGHTS_SO_FAR = memory.data(<i32>MAX_EXITS * 4, 64);

export let totalWeight: u32 = 0;
let exitsEnd: usize = 0;

/** Lists the exits of the tree that has been marked, but for the line that has just been rubbed out. */
export function findExits(barred: Line): void {
  const nodes = nodeCount;
  let total: u32 = 0;
  let exitBytes: usize = 0;
  let end = CANDIDATES;

  for (let node: u32 = 0; node < nodes; node++) {
    const dot = dotOfNode(node);
    const x = xOf(dot);
    const y = yOf(dot);
    const first = firstStart(x);
    end = appendReserves(end, rowOf(y), first);
    end = appendReserves(end, columnOf(x), firstStart(y));
    end = appendReserves(end, fallingOf(x, y), first);
    end = appendReserves(end, risingOf(x, y), first);
    if (usersOf(dot) !== 1) continue;
    total += rarityOf(lineOfExit(LOSSES + dot));
    writeExit(exitBytes, LOSSES + dot, total);
    exitBytes += 4;
  }

  const makersEnd = keepMakers(end);
  for (let at = CANDIDATES; at < makersEnd; at += 2, exitBytes += 4) {
    const line = <Line>load<u16>(at);
    total += rarityOf(line) * (1 + (CLOSING_WEIGHT - 1) * u32(isClosing(line))) * u32(line !== barred);
    writeExit(exitBytes, line, total);
  }
  totalWeight = total;
  exitsEnd = EXITS + exitBytes;
}

function isClosing(line: Line): bool {
  return (trackFrom(MOVABLE, line >> 6, line - LINE_REACH) & CONFLICT_MASK) === 0;
}

/** Keeps the candidates that need no blocked dot but their own, and returns the list's new end. */
function keepMakers(candidatesEnd: usize): usize {
  let end = CANDIDATES;
  for (let at = CANDIDATES; at < candidatesEnd; at += 2) {
    const line = <Line>load<u16>(at) & ~LINE_CARRY;
    store<u16>(end, line);
    end += <usize>u32(sumOfStates(line) === IN_TREE) * 2;
  }
  return end;
}

function appendReserves(end: usize, track: u32, first: u32): usize {
  const reserves = trackFrom(RESERVES, track, first) & LINE_MASK;
  v128.store(end, i16x8.add(v128.load(<usize>reserves * 16, INDEXES), i16x8.splat(<i16>(track * 64 + first))));
  return end + <usize>popcnt(reserves) * 2;
}

function writeExit(offset: usize, exit: Exit, weightSoFar: u32): void {
  store<Exit>(offset, exit, EXITS);
  store<u32>(offset, weightSoFar, WEIGHTS_SO_FAR);
}

/** The movable lines through a dot: a byte for each direction, with a bit for each start. */
function raysOfUsers(dot: Cell): u32 {
  const x = xOf(dot);
  const y = yOf(dot);
  const straight = usersOn(rowOf(y), x) | (usersOn(columnOf(x), y) << 8);
  return straight | (usersOn(fallingOf(x, y), x) << 16) | (usersOn(risingOf(x, y), x) << 24);
}

function usersOn(track: u32, position: u32): u32 {
  return trackFrom(MOVABLE, track, firstStart(position)) & LINE_MASK;
}

export function onlyUserOf(dot: Cell): Line {
  const x = xOf(dot);
  const y = yOf(dot);
  const user = ctz(raysOfUsers(dot));
  const tracks = rowOf(y) | (columnOf(x) << 8) | (fallingOf(x, y) << 16) | (risingOf(x, y) << 24);
  return lineAt((tracks >> (user & 24)) & 0xff, firstStart(user >> 3 === 1 ? y : x) + (user & 7));
}

export function chooseExit(): Exit {
  const ticket = i32x4.splat(randomBelow(totalWeight));
  let at: usize = 0;
  let passed: u32 = 0;
  for (; passed === 0; at += 16) passed = i32x4.bitmask(i32x4.gt_s(v128.load(at, WEIGHTS_SO_FAR), ticket));
  return load<Exit>(at - 16 + <usize>ctz(passed) * 4, EXITS);
}

/** A card names a dot's exit after its 4,096 lines, and gives up a mutation that has more exits than its list holds. */
const NAMED_LINES: u32 = 4096;
const MOST_RACERS: u32 = 320;

/** An unused exit that ends the mutation costs 1. */
const ADOPTION_COST: u32 = 400 * CLOSING_WEIGHT;

/** Races the exits that have been found, and the adoption of each node from `firstAdoptable` on. */
export function raceExits(barred: Line, firstAdoptable: u32): Exit {
  const race = roll();
  let winner = NO_EXIT;
  let least = NO_TICKET;
  let racers = nodeCount - firstAdoptable;
  for (let at = EXITS; at < exitsEnd; at += 4) {
    const exit = load<Exit>(at);
    if (exit === barred) continue;
    const isReserve = exit < LOSSES;
    const cost = (1 + usesOf(lineOfExit(exit))) * (isReserve && isClosing(exit) ? 1 : CLOSING_WEIGHT);
    const ticket = costlyTicket(race, isReserve ? nameOfLine(exit) : exit - LOSSES + NAMED_LINES, cost);
    if (ticket < least) winner = exit;
    least = min(least, ticket);
    racers++;
  }
  for (let node = firstAdoptable; node < nodeCount; node++) {
    const exit = ADOPTIONS + dotOfNode(node);
    const ticket = costlyTicket(race, exit - LOSSES + NAMED_LINES, ADOPTION_COST);
    if (ticket < least) winner = exit;
    least = min(least, ticket);
  }
  return racers > MOST_RACERS ? NO_EXIT : winner;
}

/** The line that an exit draws or gives up. */
function lineOfExit(exit: Exit): Line {
  return exit < LOSSES ? exit : onlyUserOf(exit - LOSSES) & ~LINE_CARRY;
}

// How often each line has lately been an exit. Favouring the rare ones keeps a mutation off beaten paths.
const USES_BYTES: usize = TRACKS * 64;
const MOST_USES: u32 = 255;

export const UNUSED_RARITY: u32 = 1 << 12;

const USES = memory.data(<i32>USES_BYTES, 64);
const RARITIES = memory.data(<i32>(MOST_USES + 1) * 2, 64);

for (let uses: u32 = 0; uses <= MOST_USES; uses++) store<u16>(<usize>uses * 2, UNUSED_RARITY / (1 + uses), RARITIES);

export function forgetUses(): void {
  memory.fill(USES, 0, USES_BYTES);
}

function usesOf(line: Line): u32 {
  return load<u8>(<usize>line, USES);
}

function rarityOf(line: Line): u32 {
  return load<u16>(<usize>usesOf(line) * 2, RARITIES);
}

/** When one count is full all are halved, so old uses fade. */
export function countUse(exit: Exit): void {
  const line = lineOfExit(exit);
  const uses = usesOf(line) + 1;
  store<u8>(<usize>line, uses, USES);
  if (isSymmetric()) store<u8>(<usize>twinLine(line), uses, USES);
  if (uses < MOST_USES) return;
  for (let at: usize = 0; at < USES_BYTES; at += 16) v128.store(at, i8x16.shr_u(v128.load(at, USES), 1), USES);
}
