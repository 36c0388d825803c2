// One game, with each move drawn by a policy.
import { auditBoard, auditFinished } from "../audit";
import { cellOf, lineOf, play } from "../board";
import { scramble } from "../chance";
import { MAX_MOVES, setKey, setLength, setMove } from "../game";
import { appendLinesThrough, LIST_BYTES, openGame } from "../lines";
import { CURRENT } from "../tally";
import { addLegal, clearLegal, drawMove, hasLegal, takeMove } from "./legal";
import { Policy } from "./policy";

/** The lines that the latest move has made legal. */
const OPENED = memory.data(<i32>LIST_BYTES, 64);

/** Plays the game in hand. Its key is a hash of its moves that ignores their order. */
export function playOut(policy: Policy): void {
  let length: u32 = 0;
  let key: u64 = 0;
  clearLegal();
  addLegal(OPENED, openGame(OPENED), policy);
  while (length < MAX_MOVES && hasLegal()) {
    const move = drawMove();
    takeMove(move);
    play(lineOf(move), cellOf(move));
    addLegal(OPENED, appendLinesThrough(OPENED, cellOf(move)), policy);
    setMove(CURRENT, length++, move);
    key ^= scramble(move);
    if (DEBUG) auditBoard(length);
  }
  setLength(CURRENT, length);
  setKey(CURRENT, key);
  if (DEBUG) auditFinished();
}
