// One game, with each move drawn by a policy.
import { auditBoard, auditFinished } from "../audit";
import { cellOf, lineOf, play, restoreBase } from "../board";
import { MAX_MOVES, setLength, setMove } from "../game";
import { appendLinesThrough, LIST_BYTES, listLegalLines } from "../lines";
import { CURRENT } from "../tally";
import { addLegal, clearLegal, drawMove, hasLegal, takeMove } from "./legal";
import { Policy } from "./policy";
import { closeRollout, GROUPS_AT, LINES_AT, Rollout, setPlayed } from "./rollout";

/** The lines that are legal after the prefix. */
const OPENINGS = memory.data(<i32>LIST_BYTES, 64);
let openingBytes: usize = 0;

export function beginPlayouts(): void {
  openingBytes = listLegalLines(OPENINGS) - OPENINGS;
}

/** Plays the game in hand, and writes its rollout. */
export function playOut(policy: Policy, rollout: Rollout): void {
  restoreBase();
  clearLegal();
  let newLines = rollout + LINES_AT;
  for (let at: usize = 0; at < openingBytes; at += 16) v128.store(newLines + at, v128.load(at, OPENINGS));
  let linesEnd = newLines + openingBytes;
  let groupsEnd = rollout + GROUPS_AT;
  let step: u32 = 0;

  for (; step < MAX_MOVES; step++) {
    addLegal(newLines, linesEnd, policy);
    if (!hasLegal()) break;
    const move = drawMove();
    groupsEnd = takeMove(move, step, groupsEnd);
    play(lineOf(move), cellOf(move));
    newLines = linesEnd;
    linesEnd = appendLinesThrough(newLines, cellOf(move));
    setMove(CURRENT, step, move);
    setPlayed(rollout, step, lineOf(move));
    if (DEBUG) auditBoard(step + 1);
  }
  setLength(CURRENT, step);
  closeRollout(rollout, step, linesEnd, groupsEnd);
  if (DEBUG) auditFinished();
}
