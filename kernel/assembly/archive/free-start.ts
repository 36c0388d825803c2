// Starting dots that the search may move. One that is taken off the start is *spare* until it is spent again.
import { Cell, cellAlong, emptyPoints, TRACKS } from "../board";
import { randomBelow } from "../chance";
import { MAX_FREE_DOTS, setStartDot, setStartDots, startDotAt, startDotsOf } from "../game";
import { LIST_BYTES } from "../lines";
import { CURRENT } from "../tally";
import { draw, evenTicket, isRacing, NAME_BITS, NO_TICKET, raceLines, roll } from "./race";
import { clearLinesLacking, flipDot, hasDot, NO_LINE, regrow } from "./sketch";
import { lineAt } from "./twins";

/** A random start fills a box with sides of these lengths. */
const LEAST_LENGTH: u32 = 10;
const MOST_LENGTH: u32 = 18;
const LEAST_WIDTH: u32 = 4;
const MOST_WIDTH: u32 = 10;

if (LEAST_LENGTH * LEAST_WIDTH < MAX_FREE_DOTS) ERROR("every box must have room for MAX_FREE_DOTS dots");

const CANDIDATES = memory.data(<i32>LIST_BYTES, 64);

/** How many starting dots the search may place: 0 if the start is fixed. */
export let freeDots: u32 = 0;

export function setFreeDots(count: u32): void {
  freeDots = count;
}

export function hasSpareDot(): bool {
  return startDotsOf(CURRENT) < freeDots;
}

/** Makes a dot that is on the board a starting dot. */
export function joinStart(cell: Cell): void {
  setStartDot(CURRENT, startDotsOf(CURRENT), cell);
  setStartDots(CURRENT, startDotsOf(CURRENT) + 1);
}

/** Takes a random dot off the start, and leaves it on the board. */
export function leaveStart(): Cell {
  const index = isRacing ? raceStartDots() : randomBelow(startDotsOf(CURRENT));
  const cell = startDotAt(CURRENT, index);
  const last = startDotsOf(CURRENT) - 1;
  setStartDot(CURRENT, index, startDotAt(CURRENT, last));
  setStartDots(CURRENT, last);
  return cell;
}

function raceStartDots(): u32 {
  const race = roll();
  let winner: u32 = 0;
  for (let index: u32 = 0, least = NO_TICKET; index < startDotsOf(CURRENT); index++) {
    const ticket = evenTicket(race, startDotAt(CURRENT, index));
    if (ticket < least) winner = index;
    least = min(least, ticket);
  }
  return winner;
}

export function addStartDot(cell: Cell): void {
  flipDot(cell);
  joinStart(cell);
}

/** Spends the spare dots on an empty board. */
export function scatterStart(): void {
  const length = LEAST_LENGTH + draw(MOST_LENGTH - LEAST_LENGTH + 1);
  const width = LEAST_WIDTH + draw(MOST_WIDTH - LEAST_WIDTH + 1);
  while (hasSpareDot()) {
    const x = draw(length);
    const y = draw(width);
    if (!hasDot(x + y * 32)) addStartDot(x + y * 32);
  }
}

export function spendSpareDots(): void {
  while (hasSpareDot() && spendSpareDot());
}

/** Puts a spare dot where it makes a line legal, and plays on. Returns false if there is no such place. */
function spendSpareDot(): bool {
  let end = CANDIDATES;
  for (let track: u32 = 0; track < TRACKS; track++) {
    for (let starts = clearLinesLacking(track, 2); starts !== 0; starts &= starts - 1, end += 2) {
      store<u16>(end, lineAt(track, ctz(starts)));
    }
  }
  const race: u32 = isRacing ? roll() : 0;
  if (end === CANDIDATES) return false;
  const pick = isRacing ? raceLines(race, CANDIDATES, end) : CANDIDATES + (randomBelow(<u32>(end - CANDIDATES)) & ~1);
  const line = <u32>load<u16>(pick);
  const holes = emptyPoints(line);
  addStartDot(eitherOf(cellAlong(line, ctz(holes)), cellAlong(line, 31 - clz(holes))));
  return regrow(NO_LINE);
}

function eitherOf(first: Cell, last: Cell): Cell {
  if (!isRacing) return randomBelow(2) ? first : last;
  const race = roll();
  return min(evenTicket(race, first), evenTicket(race, last)) & NAME_BITS;
}
