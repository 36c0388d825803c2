// Moves that commute give the same game in any order, so a policy is taught none. It learns a game by *layers*, each of
// which is all the game's moves that are legal after the layers before.
import { cellAlong, holeOf, LINE_CARRY, Line, lineOf, play, TRACKS } from "../board";
import { Game, lengthOf, MAX_MOVES, moveAt } from "../game";
import { appendLinesThrough, keepLegal, LIST_BYTES, openGame } from "../lines";

/** The address of a layer: its number of moves, the address of the next, and then the lines that were legal before it. */
export type Layer = usize;

const NEXT_AT: usize = 4;
export const LEGAL_AT: usize = 8;

/** No game comes near filling this, and pages cost nothing until they are written. */
export const LAYERS_BYTES: usize = <usize>(MAX_MOVES + 1) * LIST_BYTES;

/** For each line, whether the game has yet to play it; and the lines of the layer in hand. */
const IS_WAITING = memory.data(TRACKS * 64, 64);
const PLAYABLE = memory.data(<i32>LIST_BYTES, 64);

/** Zero after a game's last layer. */
export function movesIn(layer: Layer): u32 {
  return load<u32>(layer);
}

export function layerAfter(layer: Layer): Layer {
  return load<Layer>(layer, NEXT_AT);
}

export function lineAt(at: usize): Line {
  return <Line>load<u16>(at) & ~LINE_CARRY;
}

export function writeLayers(first: Layer, game: Game): void {
  for (let index: u32 = 0; index < lengthOf(game); index++) setWaiting(lineOf(moveAt(game, index)), true);
  let layer = first;
  let next = openGame(layer + LEGAL_AT);
  while (true) {
    const playableEnd = listPlayable(layer + LEGAL_AT, next);
    store<u32>(layer, <u32>(playableEnd - PLAYABLE) / 2);
    store<Layer>(layer, next, NEXT_AT);
    if (playableEnd === PLAYABLE) return;

    let openedEnd = next + LEGAL_AT;
    for (let at = PLAYABLE; at < playableEnd; at += 2) {
      const line = lineAt(at);
      const cell = cellAlong(line, ctz(holeOf(line)));
      setWaiting(line, false);
      play(line, cell);
      openedEnd = appendLinesThrough(openedEnd, cell);
    }
    const end = keepLegal(layer + LEGAL_AT, next, keepLegal(next + LEGAL_AT, openedEnd, next + LEGAL_AT));
    layer = next;
    next = end;
  }
}

function listPlayable(legal: usize, legalEnd: usize): usize {
  let end = PLAYABLE;
  for (let at = legal; at < legalEnd; at += 2) {
    store<u16>(end, lineAt(at));
    end += <usize>load<u8>(<usize>lineAt(at), IS_WAITING) * 2;
  }
  return end;
}

function setWaiting(line: Line, isWaiting: bool): void {
  store<bool>(<usize>line, isWaiting, IS_WAITING);
}
