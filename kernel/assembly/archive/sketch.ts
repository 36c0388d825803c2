// The game in hand as an island edits it and plays it to its end. The prefix is fixed on the board. The other lines are
// *movable*: kept by their starts, so that they can be rubbed out in any order. A new line must overlap neither kind.
import { auditDots, auditEmpty, auditFinished, auditTracks, REPLAYED_LINES } from "../audit";
import {
  BASE_OPEN,
  CELLS,
  Cell,
  CONFLICT_MASK,
  cellAlong,
  cellOf,
  columnOf,
  copyTracks,
  DOTS,
  emptyPoints,
  fallingOf,
  Line,
  lineOf,
  Move,
  moveOf,
  OPEN,
  restoreBase,
  risingOf,
  rowOf,
  TRACK_SET_BYTES,
  TRACKS,
  toggleBits,
  toggleDot,
  trackFrom,
  trackOffset,
  xOf,
  yOf,
} from "../board";
import { randomBelow } from "../chance";
import {
  clearGame,
  copyGame,
  GAME_BYTES,
  Game,
  keyOf,
  lengthOf,
  MAX_MOVES,
  moveAt,
  setKey,
  setLength,
  setMove,
  startDotAt,
  startDotsOf,
} from "../game";
import { LIST_BYTES } from "../lines";
import { CURRENT } from "../tally";
import { isRacing, keyOfDot, raceLines, roll } from "./race";
import { entryFor, isSymmetric, lineAt, movesPerEntry, standInsOf, twinCell, twinLine, writeOut } from "./twins";

export const NO_LINE: Line = 0xffff;

/** For each track, the starts of the movable lines. */
export const MOVABLE = memory.data(<i32>TRACK_SET_BYTES, 64);

/** For each track, the starts of its *reserves*: lines that have all their dots and overlap at most one movable line. */
export const RESERVES = memory.data(<i32>TRACK_SET_BYTES, 64);

const USERS = memory.data(<i32>CELLS, 64);

/** One bit for each track on which a line may have become legal. */
const TOUCHED = memory.data(16, 16);

/** The game that the island stands on, to which a refused mutation goes back. */
export const KEPT: Game = memory.data(<i32>GAME_BYTES, 64);
const KEPT_DOTS = memory.data(<i32>TRACK_SET_BYTES, 64);
const KEPT_MOVABLE = memory.data(<i32>TRACK_SET_BYTES, 64);
const KEPT_USERS = memory.data(<i32>CELLS, 64);
const KEPT_RESERVES = memory.data(<i32>TRACK_SET_BYTES, 64);

/** Lines that have been legal, and for each track their starts, so that none is in the bag twice. */
const BAG = memory.data(<i32>LIST_BYTES, 64);
const IN_BAG = memory.data(<i32>TRACK_SET_BYTES, 64);

export function keepSketch(): void {
  copyGame(KEPT, CURRENT);
  copyTracks(KEPT_DOTS, DOTS);
  copyTracks(KEPT_MOVABLE, MOVABLE);
  copyTracks(KEPT_RESERVES, RESERVES);
  copyTracks(KEPT_USERS, USERS);
  copyTracks(KEPT_USERS + 512, USERS + 512);
}

export function revertSketch(): void {
  copyGame(CURRENT, KEPT);
  copyTracks(DOTS, KEPT_DOTS);
  copyTracks(MOVABLE, KEPT_MOVABLE);
  copyTracks(RESERVES, KEPT_RESERVES);
  copyTracks(USERS, KEPT_USERS);
  copyTracks(USERS + 512, KEPT_USERS + 512);
  v128.store(TOUCHED, i32x4.splat(0));
  if (DEBUG) auditSketch();
}

/** Goes back to the base, with no move. */
export function clearSketch(): void {
  restoreBase();
  memory.fill(MOVABLE, 0, TRACK_SET_BYTES);
  memory.fill(USERS, 0, CELLS);
  clearGame(CURRENT);
  for (let track: u32 = 0; track < TRACKS; track++) touchTrack(track);
}

function touchTrack(track: u32): void {
  const at = TOUCHED + <usize>(track >> 5) * 4;
  store<u32>(at, load<u32>(at) | (1 << track));
  findReserves(track);
}

function findReserves(track: u32): void {
  store<u32>(<usize>track * 4, reservesOn(track), RESERVES);
}

function reservesOn(track: u32): u32 {
  const dots = trackFrom(DOTS, track, 0);
  const pairs = dots & rotr<u32>(dots, 1);
  const full = pairs & rotr<u32>(pairs, 2) & rotr<u32>(pairs, LINE_LENGTH - 2);

  // Movable lines do not overlap, so a line can have only one rival ahead and one behind.
  const movable = trackFrom(MOVABLE, track, 0);
  const near = movable | rotr<u32>(movable, 1);
  const withinReach = near | rotr<u32>(near, LINE_REACH - 2);
  const hasTwoRivals = rotr<u32>(withinReach, 1) & rotl<u32>(withinReach, LINE_REACH);
  return full & ~(movable | hasTwoRivals) & trackFrom(OPEN, track, 0);
}

/** Adds a dot or rubs it out, and likewise its twin. */
export function flipDot(cell: Cell): void {
  flipOneDot(cell);
  if (isSymmetric()) flipOneDot(twinCell(cell));
}

function flipOneDot(cell: Cell): void {
  const x = xOf(cell);
  const y = yOf(cell);
  toggleDot(cell);
  setKey(CURRENT, keyOf(CURRENT) ^ keyOfDot(cell));
  touchTrack(rowOf(y));
  touchTrack(columnOf(x));
  touchTrack(fallingOf(x, y));
  touchTrack(risingOf(x, y));
}

/** Draws a line or rubs it out, and likewise its twin. */
export function flipLine(line: Line): void {
  flipOneLine(line);
  if (isSymmetric()) flipOneLine(twinLine(line));
  const change = (trackFrom(MOVABLE, line >> 6, line) & 1) * 2 - 1;
  const dots = standInsOf(line);
  addUsers(load<u16>(dots), change);
  addUsers(load<u16>(dots, 2), change);
  addUsers(load<u16>(dots, 4), change);
  addUsers(load<u16>(dots, 6), change);
  if (LINE_LENGTH === 5) addUsers(load<u16>(dots, 8), change);
}

function addUsers(dot: Cell, change: u32): void {
  store<u8>(<usize>dot, usersOf(dot) + change, USERS);
}

function flipOneLine(line: Line): void {
  toggleBits(MOVABLE + trackOffset(line), 1 << line);
  touchTrack(line >> 6);
}

export function playMove(move: Move): void {
  flipLine(lineOf(move));
  flipDot(cellOf(move));
  setMove(CURRENT, lengthOf(CURRENT), entryFor(move));
  setLength(CURRENT, lengthOf(CURRENT) + 1);
}

export function hasDot(cell: Cell): bool {
  return (trackFrom(DOTS, rowOf(yOf(cell)), xOf(cell)) & 1) !== 0;
}

/** The length of the game in hand, twins included. */
export function movesInHand(): u32 {
  return lengthOf(CURRENT) * movesPerEntry;
}

/** How many movable lines hold a dot that stands for its pair. */
export function usersOf(dot: Cell): u32 {
  return load<u8>(<usize>dot, USERS);
}

/** For a line that overlaps at most one of the game's: that one, or `NO_LINE`. */
export function rivalOf(line: Line): Line {
  const first = line - LINE_REACH;
  const rivals = trackFrom(MOVABLE, line >> 6, first) & CONFLICT_MASK;
  if (DEBUG) assert(popcnt(rivals) <= 1, "an exit overlaps at most one line");
  return rivals === 0 ? NO_LINE : lineAt(line >> 6, first + ctz(rivals));
}

/** The starts on a track of the lines that overlap none, fixed or movable, and lack `missing` dots: 1 or 2. */
export function clearLinesLacking(track: u32, missing: u32): u32 {
  const holes = ~trackFrom(DOTS, track, 0);
  const movable = trackFrom(MOVABLE, track, 0);
  const pairs = movable | rotr<u32>(movable, 1);
  const ahead = LINE_REACH === 2 ? pairs | rotr<u32>(movable, 2) : pairs | rotr<u32>(pairs, 2);
  const blocked = ahead | rotl<u32>(ahead, LINE_REACH) | rotr<u32>(movable, LINE_REACH);

  // The holes of all 32 lines at once, added up in binary: the units, and the two carries that make twos.
  const second = rotr<u32>(holes, 1);
  const third = rotr<u32>(holes, 2);
  const fourth = rotr<u32>(holes, 3);
  const fifth = LINE_LENGTH === 5 ? rotr<u32>(holes, 4) : 0;
  const firstUnits = holes ^ second ^ third;
  const firstCarry = (holes & second) | (third & (holes ^ second));
  const units = firstUnits ^ fourth ^ fifth;
  const secondCarry = (firstUnits & fourth) | (fifth & (firstUnits ^ fourth));
  const lacking = missing === 1 ? units & ~(firstCarry | secondCarry) : ~units & (firstCarry ^ secondCarry);
  return lacking & ~blocked & trackFrom(OPEN, track, 0);
}

/** Plays on to the end. The first move is not `avoided`; if there is no other, this returns false. */
export function regrow(avoided: Line): bool {
  let barred = avoided;
  let end = bagTouchedLines(BAG);
  // One race for each move: a winner that is not legal only drops out of it.
  let race: u32 = isRacing ? roll() : 0;
  while (end > BAG) {
    const pick = isRacing ? raceLines(race, BAG, end) - BAG : <usize>randomBelow(<u32>(end - BAG)) & ~1;
    const line = <u32>load<u16>(pick, BAG);
    end -= 2;
    store<u16>(pick, load<u16>(end), BAG);
    store<u32>(<usize>(line >> 6) * 4, load<u32>(<usize>(line >> 6) * 4, IN_BAG) & ~(1 << line), IN_BAG);
    const isLegal = (clearLinesLacking(line >> 6, 1) >> line) & 1;
    if (!isLegal || line === barred || twinLine(line) === barred || movesInHand() === MAX_MOVES) continue;

    playMove(moveOf(line, cellAlong(line, ctz(emptyPoints(line)))));
    if (barred !== NO_LINE) touchTrack(barred >> 6);
    barred = NO_LINE;
    end = bagTouchedLines(end);
    if (isRacing) race = roll();
  }
  return barred === NO_LINE;
}

function bagTouchedLines(bagEnd: usize): usize {
  let end = bagEnd;
  for (let half: u32 = 0; half < 2; half++) {
    for (let tracks = load<u64>(<usize>half * 8, TOUCHED); tracks !== 0; tracks &= tracks - 1) {
      const track = half * 64 + <u32>ctz(tracks);
      const bagged = load<u32>(<usize>track * 4, IN_BAG);
      const fresh = clearLinesLacking(track, 1) & ~bagged;
      store<u32>(<usize>track * 4, bagged | fresh, IN_BAG);
      for (let starts = fresh; starts !== 0; starts &= starts - 1, end += 2)
        store<u16>(end, lineAt(track, ctz(starts)));
    }
  }
  v128.store(TOUCHED, i32x4.splat(0));
  return end;
}

const AUDITED: Game = DEBUG ? memory.data(<i32>GAME_BYTES, 64) : 0;

/** The game in hand is legal and finished, and the board, the movable lines and the key are what its moves give. */
export function auditSketch(): void {
  copyGame(AUDITED, CURRENT);
  writeOut(CURRENT, AUDITED);
  auditDots(lengthOf(CURRENT));
  auditTracks(OPEN, BASE_OPEN, "an island fixes no line");
  auditTracks(MOVABLE, REPLAYED_LINES, "the movable lines are those of the moves");
  auditFinished();
  auditEmpty(IN_BAG, TRACK_SET_BYTES, "the bag is empty between mutations");
  let key: u64 = 0;
  for (let index: u32 = 0; index < startDotsOf(CURRENT); index++) key ^= keyOfDot(startDotAt(CURRENT, index));
  for (let index: u32 = 0; index < lengthOf(CURRENT); index++) key ^= keyOfDot(cellOf(moveAt(CURRENT, index)));
  assert(key === keyOf(CURRENT), "the key is that of the dots");
  for (let track: u32 = 0; track < TRACKS; track++) {
    assert(trackFrom(RESERVES, track, 0) === reservesOn(track), "the reserves are those of the dots and lines");
  }
  copyGame(CURRENT, AUDITED);
}
