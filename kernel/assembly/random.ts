// The random strategy: uniformly random games.
import { auditBoard, auditFinished } from "./audit";
import { cellAlong, holeOf, moveOf, play } from "./board";
import { randomBelow } from "./chance";
import { lengthOf, MAX_MOVES, setLength, setMove } from "./game";
import { appendLinesThrough, findOpenings, LIST_BYTES, openGame } from "./lines";
import { admitCurrent, BEST, CURRENT, countGame, keepIfBest, movesPlayed } from "./tally";

const CANDIDATES = memory.data(<i32>LIST_BYTES, 64);
const HISTOGRAM = memory.data(<i32>MAX_MOVES * 4, 64);

export function beginPlayouts(): void {
  findOpenings();
  memory.fill(HISTOGRAM, 0, MAX_MOVES * 4);
}

export function playoutsOfLength(length: u32): u32 {
  return load<u32>(<usize>length * 4, HISTOGRAM);
}

/** Plays games until the moves played reach `untilMoves`, or one game has `targetLength` moves. */
export function runPlayouts(untilMoves: u64, targetLength: u32): void {
  while (movesPlayed < untilMoves && lengthOf(BEST) < targetLength) {
    playOut();
    countGame();
    if (!admitCurrent()) continue;
    store<u32>(<usize>lengthOf(CURRENT) * 4, playoutsOfLength(lengthOf(CURRENT)) + 1, HISTOGRAM);
    keepIfBest();
  }
}

/** Dead lines stay on the list until they are picked. Discarding them then leaves the choice uniform. */
function playOut(): void {
  let end = openGame(CANDIDATES);
  let length: u32 = 0;

  while (end > CANDIDATES) {
    const pick = <usize>randomBelow(<u32>(end - CANDIDATES)) & ~1;
    const line = <u32>load<u16>(pick, CANDIDATES);
    end -= 2;
    store<u16>(pick, load<u16>(end), CANDIDATES);

    const hole = holeOf(line);
    if (hole === 0) continue;
    const cell = cellAlong(line, ctz(hole));
    play(line, cell);
    end = appendLinesThrough(end, cell);
    setMove(CURRENT, length++, moveOf(line, cell));
    if (DEBUG) auditBoard(length);
    if (length === MAX_MOVES) break;
  }
  setLength(CURRENT, length);
  if (DEBUG) auditFinished();
}
