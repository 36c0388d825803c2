// Between games, which here have lines and no dots, and shapes.
import {
  BASE_DOTS,
  Cell,
  cellAlong,
  copyTracks,
  TRACK_SET_BYTES,
  toggleBits,
  toggleDotIn,
  trackOffset,
} from "../../board";
import { clearGame, Game, lengthOf, MAX_MOVES, moveAt } from "../../game";
import { appendLine } from "../sequence";
import { gapsIn, has, lineFrom, shifted } from "../tracks";
import { beginCandidate, keepCandidate, noteRounds, orderCandidate } from "./candidate";
import { PACKED, SHAPE } from "./packing";
import { clearRounds, dotAt, listDot, roundAt, sizeOf } from "./rounds";
import { addUpFrom, lastBeforeDebt } from "./totals";

export function takeShapeOf(game: Game): void {
  copyTracks(SHAPE, BASE_DOTS);
  memory.fill(PACKED, 0, TRACK_SET_BYTES);
  const round = clearRounds(BASE_DOTS);
  for (let index: u32 = 0; index < lengthOf(game); index++) {
    const line = moveAt(game, index);
    toggleBits(PACKED + trackOffset(line), 1 << line);
    for (let gaps = gapsIn(SHAPE, line); gaps !== 0; gaps &= gaps - 1) {
      toggleDotIn(SHAPE, cellAlong(line, ctz(gaps)), 1);
      listDot(round, cellAlong(line, ctz(gaps)));
    }
  }
  addUpFrom(1);
  beginCandidate();
  noteRounds(1, 1);
  orderCandidate(Infinity);
  keepCandidate();
}

const PUT = memory.data(<i32>TRACK_SET_BYTES, 64);

/** The lines before the first debt, in the order in which they are completed. */
export function writePlayable(game: Game): void {
  clearGame(game);
  copyTracks(PUT, BASE_DOTS);
  for (let place: u32 = 1; place <= lastBeforeDebt(); place++) {
    for (let index: u32 = 0; index < sizeOf(roundAt(place)); index++) putAndWrite(game, dotAt(roundAt(place), index));
  }
}

function putAndWrite(game: Game, cell: Cell): void {
  toggleDotIn(PUT, cell, 1);
  for (let direction: u32 = 0; direction < 4; direction++) {
    for (let steps = 0; steps < LINE_LENGTH; steps++) {
      const line = shifted(lineFrom(cell, direction), -steps);
      if (has(PACKED, line) && gapsIn(PUT, line) === 0 && lengthOf(game) < MAX_MOVES) appendLine(game, line);
    }
  }
}
