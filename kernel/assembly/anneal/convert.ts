// From a shape without debt to a finished game.
import { auditBoard, auditFinished } from "../audit";
import {
  cellAlong,
  cellOf,
  copyTracks,
  DOTS,
  holeOf,
  lineOf,
  Move,
  moveOf,
  play,
  restoreBase,
  rowOf,
  TRACKS,
  toggleDot,
} from "../board";
import { randomBelow } from "../chance";
import { findLegalLines, legalLine } from "../common";
import { lengthOf, MAX_MOVES, setLength, setMove, setStartDot, setStartDots } from "../game";
import { randomBitOf, rimOf, SHAPE } from "../plus/shape/packing";
import { NO_LINE } from "../plus/tracks";
import { CURRENT } from "../tally";
import { allowedDots, shapeDots } from "./change";
import { beginCandidates, GIVEN_UP, packedLines, peel, peeledMove, SURPLUS, sizeOf } from "./peel";

/** Writes the game in hand, and leaves it on the board. */
export function writeGame(): void {
  beginCandidates(NO_LINE);
  peel(sizeOf(SURPLUS));
  const length = packedLines - sizeOf(GIVEN_UP);
  restoreBase();
  copyTracks(DOTS, SHAPE);
  for (let dots = shapeDots - length; dots < allowedDots; ) dots += i32(trySpareDot());
  for (let index = 0; index < length; index++) toggleDot(cellOf(peeledMove(index)));
  writeStart();

  setLength(CURRENT, 0);
  for (let index = length - 1; index >= 0; index--) append(peeledMove(index));
  while (lengthOf(CURRENT) < MAX_MOVES && findLegalLines() > 0) {
    const line = legalLine(0);
    append(moveOf(line, cellAlong(line, ctz(holeOf(line)))));
  }
  if (DEBUG) {
    auditBoard(lengthOf(CURRENT));
    auditFinished();
  }
}

function trySpareDot(): bool {
  const track = randomBelow(TRACKS);
  const dots = load<u32>(<usize>track * 4, DOTS);
  const beside = rimOf(dots) & ~dots;
  if (beside !== 0) toggleDot(cellAlong(track * 64 + randomBitOf(beside), 0));
  return beside !== 0;
}

function writeStart(): void {
  let count: u32 = 0;
  for (let y: u32 = 0; y < 32; y++) {
    for (let row = load<u32>(<usize>rowOf(y) * 4, DOTS); row !== 0; row &= row - 1) {
      setStartDot(CURRENT, count++, y * 32 + ctz(row));
    }
  }
  if (DEBUG) assert(count === <u32>allowedDots, "a game has all its starting dots");
  setStartDots(CURRENT, count);
}

function append(move: Move): void {
  play(lineOf(move), cellOf(move));
  setMove(CURRENT, lengthOf(CURRENT), move);
  setLength(CURRENT, lengthOf(CURRENT) + 1);
}
