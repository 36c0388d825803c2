// The chance of an island that is meant for a graphics card. There the candidates of a choice lie in 32 lanes, in no
// order, so each draws a *ticket* from its own name and the least wins. With these tickets, which are those of
// `kernel/wgsl/race.wgsl`, the same mutation and walk play the same games on a thread: it is the card's *twin*.
import { Cell, cellAlong, Line } from "../board";
import { randomBelow } from "../chance";
import { keyOfCell } from "../game";

/** A ticket is a time in its high bits, and the candidate's name in these. */
export const NAME_BITS: u32 = 0x1fff;
export const NO_TICKET: u32 = 0xffffffff;

/** Whether the island is one of these. */
export let isRacing: bool = false;

let counter: u32 = 0;
let salt: u32 = 0;
let heat: u32 = 0;

export function dropRaces(): void {
  isRacing = false;
}

/** For an island that has been begun. `rankPerWait` takes the place of its temperature. */
export function setRaces(firstCounter: u32, ownSalt: u32, rankPerWait: u32): void {
  isRacing = true;
  counter = firstCounter;
  salt = ownSalt;
  heat = rankPerWait;
}

function stir(value: u32): u32 {
  let mixed = (value ^ (value >> 16)) * 0x21f0aaad;
  mixed = (mixed ^ (mixed >> 15)) * 0x735a2d97;
  return mixed ^ (mixed >> 15);
}

export function roll(): u32 {
  counter += 0x9e3779b9;
  return stir(counter ^ salt);
}

/** Uniform in 0 to `bound` - 1, for either kind of island. */
export function draw(bound: u32): u32 {
  return isRacing ? ((roll() >> 16) * bound) >> 16 : randomBelow(bound);
}

/** A card has no 64-bit numbers. */
export function keyOfDot(cell: Cell): u64 {
  return isRacing ? <u64>stir(cell + 1) : keyOfCell(cell);
}

/** Exponential, with a mean of 768 / ln 2: a count of halvings, and a parabola in between. */
function waitOf(bits: u32): u32 {
  const fraction = bits >> 24;
  return 768 * ctz(bits | 0x8000) + 2 * fraction + ((fraction * fraction) >> 8);
}

export function rollTolerance(): i32 {
  return <i32>(heat * waitOf(roll()));
}

export function evenTicket(race: u32, name: u32): u32 {
  return ((stir(race + name) >> 1) & ~NAME_BITS) | name;
}

/** Its chance to win is inversely as its cost. */
export function costlyTicket(race: u32, name: u32, cost: u32): u32 {
  return (min<u32>((waitOf(stir(race + name)) * cost) >> 5, 0x7ffff) << 13) | name;
}

/** The line as the card packs it: its direction, and its top point, which on a rising track is its last. */
export function nameOfLine(line: Line): u32 {
  const direction = line >> 11;
  return (direction << 10) | cellAlong(line, direction === 3 ? LINE_LENGTH - 1 : 0);
}

/** Races a list of 16-bit lines that is not empty, and returns the winner's address. */
export function raceLines(race: u32, list: usize, end: usize): usize {
  let winner = list;
  for (let at = list, least = NO_TICKET; at < end; at += 2) {
    const ticket = evenTicket(race, nameOfLine(load<u16>(at)));
    if (ticket < least) winner = at;
    least = min(least, ticket);
  }
  return winner;
}
