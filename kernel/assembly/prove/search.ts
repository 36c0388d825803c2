// The search of a proof. Each node decides on the first line of its agenda: the games with it, and then those without.
// It keeps its own stack, so that it can pause after any node.
import {
  boardFits,
  Cell,
  columnOf,
  DOTS,
  LINES,
  Line,
  moveOf,
  rowOf,
  spanFits,
  startColumns,
  startRows,
  xOf,
  yOf,
} from "../board";
import { lengthOf, MAX_MOVES, setLength, setMove } from "../game";
import { BEST, CURRENT, countMoves, countOutgrown, keepIfBest, movesPlayed, reserve, SCRATCH } from "../tally";
import {
  areAllLegal,
  bringForward,
  dotOf,
  ITEM_BYTES,
  keyOfAgenda,
  keyOfLine,
  lineAt,
  writeFirstAgenda,
  writeNextAgenda,
} from "./agenda";
import { auditLemma, auditNode } from "./audit";
import { beginCache, findLemma, foundName, keepLemma, NO_LEMMA } from "./cache";
import { clearSteps, hasRoomForSteps, writeCovered, writeLemma, writeOpen, writeSplit } from "./certificate";
import { bear, emptyFactOf, Fact, forgetFacts, NO_FACT } from "./facts";
import { clearLemma, LEMMA_BYTES, Lemma, sizeOf, storedSetBytes, widenLemma } from "./lemma";
import { makeMove, takeBack } from "./step";
import { beginSurvey, survey } from "./survey";

/** One node on the way from the root. Its lemma follows it in memory. */
@unmanaged
class Node {
  agenda: usize = 0;
  agendaEnd: usize = 0;
  key: u32 = 0;
  /** The highest fact of a dot on the board. */
  youngest: Fact = 0;
  /** The count of splits before its own. */
  splitsBefore: u32 = 0;
  /** The dot of its line, and that line's track before it. */
  cell: Cell = 0;
  openBefore: u32 = 0;
  /** Whether the games with its line are being searched, and not yet those without. */
  isPlaying: bool = false;
}

const NODE_HEAD_BYTES: usize = 32;
const NODE_BYTES: usize = NODE_HEAD_BYTES + LEMMA_BYTES;

/** A line is decided at most once on any path. */
const NODES: usize = SCRATCH;
const AGENDAS: usize = NODES + <usize>(LINES + 2) * NODE_BYTES;
const CACHE: usize = (AGENDAS + <usize>((MAX_MOVES + 2) * LINES) * ITEM_BYTES + 127) & ~127;

/** The node that is to be opened next. */
let tip = changetype<Node>(NODES);

/** The nodes before this one were laid by the job's route. Part of their games is another job's, so they get no lemma. */
let firstWhole: usize = NODES;

/** The furthest that any search has written to the stack. */
let deepest: usize = NODES;

/** Moves after the prefix that a game must exceed to be of interest. */
let lengthToBeat: i32 = 0;

/** The columns and rows of all dots so far. While even these fit the torus, no position needs a check. */
let bornColumns: u32 = 0;
let bornRows: u32 = 0;

/** It may wrap, since only differences count. */
let splits: u32 = 0;

export let isExhausted = false;

function lemmaOf(node: Node): Lemma {
  return changetype<usize>(node) + NODE_HEAD_BYTES;
}

function after(node: Node): Node {
  return changetype<Node>(changetype<usize>(node) + NODE_BYTES);
}

function before(node: Node): Node {
  return changetype<Node>(changetype<usize>(node) - NODE_BYTES);
}

/** The prefix is on the board. */
export function beginProof(toBeat: i32, cacheBytes: usize): void {
  reserve(CACHE);
  // Sets of facts grow, and must find zeros where they do.
  memory.fill(NODES, 0, deepest + NODE_BYTES - NODES);
  beginCache(CACHE, cacheBytes);
  forgetFacts();
  bornColumns = startColumns;
  bornRows = startRows;
  for (let index: u32 = 0; index < 32; index++) {
    bornColumns |= load<u32>(<usize>rowOf(index) * 4, DOTS);
    bornRows |= load<u32>(<usize>columnOf(index) * 4, DOTS);
  }
  lengthToBeat = toBeat;
  isExhausted = false;
  firstWhole = NODES;
  deepest = NODES;
  tip = changetype<Node>(NODES);
  tip.agenda = AGENDAS;
  tip.agendaEnd = writeFirstAgenda(AGENDAS);
  tip.key = keyOfAgenda(tip.agenda, tip.agendaEnd);
}

/** Takes one step of the job's route. Returns whether the line is on the agenda; if not, nothing has changed. */
export function followRoute(line: Line, isPlayed: bool): bool {
  if (!bringForward(tip.agenda, tip.agendaEnd, line)) return false;
  if (isPlayed) playFirst(tip);
  else leaveOutFirst(tip);
  tip = after(tip);
  firstWhole = changetype<usize>(tip);
  deepest = firstWhole;
  return true;
}

/** Opens nodes until `untilNodes` are counted, a game of `targetLength` is found, or it must pause. */
export function runProof(untilNodes: u64, targetLength: u32): void {
  let node = tip;
  clearSteps();
  while (movesPlayed < untilNodes && lengthOf(BEST) < targetLength && hasRoomForSteps()) {
    countMoves(1);
    if (DEBUG) auditNode(node.agenda, node.agendaEnd, node.key, node.youngest);
    if (!settle(node)) {
      node.splitsBefore = splits++;
      writeSplit();
      playFirst(node);
    } else {
      deepest = max(deepest, changetype<usize>(node));
      node = climb(node);
      if (isExhausted) break;
    }
    node = after(node);
  }
  tip = node;
  deepest = max(deepest, changetype<usize>(node));
}

/** Gives a node its lemma, if that takes no search. */
function settle(node: Node): bool {
  const length = <i32>lengthOf(CURRENT);
  let known = NO_LEMMA;
  if (<u32>length >= MAX_MOVES || !(spanFits(bornColumns, bornRows) || boardFits())) {
    countOutgrown();
  } else if (node.agenda !== node.agendaEnd) {
    known = findLemma(node.key, node.agenda, node.agendaEnd, node.youngest, lengthToBeat - length);
    if (known === NO_LEMMA) return false;
    writeLemma(foundName);
  } else if (length > lengthToBeat) {
    lengthToBeat = length;
    keepIfBest();
  }
  clearLemma(lemmaOf(node));
  if (known !== NO_LEMMA) widenLemma(lemmaOf(node), known, storedSetBytes(known));
  return true;
}

/** Hands a finished node's lemma upwards, until a node still has the games without its line to search. Returns that. */
function climb(finished: Node): Node {
  for (let child = finished; changetype<usize>(child) !== NODES; child = before(child)) {
    const node = before(child);
    if (node.isPlaying) clearLemma(lemmaOf(node));
    widenLemma(lemmaOf(node), lemmaOf(child));
    if (node.isPlaying) {
      const others = node.agenda + ITEM_BYTES;
      const keepsOthers = areAllLegal(others, node.agendaEnd);
      const restsOnMove = takeBackFirst(node);
      if (others !== node.agendaEnd) {
        if (restsOnMove || !keepsOthers || changetype<usize>(node) < firstWhole) {
          leaveOutFirst(node);
          firstWhole = min(firstWhole, changetype<usize>(child));
          return node;
        }
        // The child's lemma holds without the move, and has all the other lines, so it covers the second branch too.
        writeCovered();
      }
    }
    if (changetype<usize>(node) < firstWhole) continue;
    if (DEBUG) auditLemma(lemmaOf(node), node.agenda, node.agendaEnd, node.youngest);
    keepLemma(node.key, node.agenda, node.agendaEnd, lemmaOf(node), splits - node.splitsBefore);
  }
  isExhausted = true;
  return changetype<Node>(NODES);
}

function playFirst(node: Node): void {
  const line = lineAt(node.agenda);
  const cell = dotOf(line);
  let fact = emptyFactOf(cell);
  if (fact === NO_FACT) {
    fact = bear(cell);
    bornColumns |= 1 << xOf(cell);
    bornRows |= 1 << yOf(cell);
  }
  node.isPlaying = true;
  node.cell = cell;
  node.openBefore = makeMove(line, cell);
  setMove(CURRENT, lengthOf(CURRENT), moveOf(line, cell));
  setLength(CURRENT, lengthOf(CURRENT) + 1);

  const child = after(node);
  child.agenda = node.agendaEnd;
  child.agendaEnd = writeNextAgenda(node.agenda + ITEM_BYTES, node.agendaEnd, cell);
  child.key = keyOfAgenda(child.agenda, child.agendaEnd);
  child.youngest = max(node.youngest, fact);
}

function takeBackFirst(node: Node): bool {
  setLength(CURRENT, lengthOf(CURRENT) - 1);
  node.isPlaying = false;
  return takeBack(lineAt(node.agenda), node.cell, node.openBefore, lemmaOf(node));
}

function leaveOutFirst(node: Node): void {
  const child = after(node);
  child.agenda = node.agenda + ITEM_BYTES;
  child.agendaEnd = node.agendaEnd;
  child.key = node.key ^ keyOfLine(lineAt(node.agenda));
  child.youngest = node.youngest;
}

/** The steps from the root to where the search stands. */
export function routeLength(): u32 {
  return <u32>((changetype<usize>(tip) - NODES) / NODE_BYTES);
}

export function routeLine(step: u32): Line {
  return lineAt(changetype<Node>(NODES + <usize>step * NODE_BYTES).agenda);
}

export function routeIsPlayed(step: u32): bool {
  return changetype<Node>(NODES + <usize>step * NODE_BYTES).isPlaying;
}

/** Writes a step for each branch that the search has yet to enter. One with an empty agenda needs none. */
export function leaveOpen(): void {
  clearSteps();
  if (isExhausted) return;
  if (tip.agenda !== tip.agendaEnd) writeOpen();
  for (let node = changetype<Node>(NODES); node !== tip; node = after(node)) {
    if (node.isPlaying && node.agenda + ITEM_BYTES !== node.agendaEnd) writeOpen();
  }
}

/** About how many positions backtracking would have visited so far. */
export function coveredSize(): f64 {
  let node = changetype<Node>(NODES);
  if (isExhausted) return sizeOf(lemmaOf(node));
  let size: f64 = 0;
  for (; node !== tip; node = after(node)) size += node.isPlaying ? 0 : sizeOf(lemmaOf(node));
  return size;
}

/** Ends the search, and estimates the positions after the whole route. */
export function surveyTip(samples: u32): f64 {
  beginSurvey(samples, movesPlayed);
  return survey(tip.agenda, tip.agendaEnd, lengthOf(CURRENT), 1);
}

/** Takes back the route's last move, and estimates the positions without it. */
export function surveyLastAlternative(): f64 {
  do tip = before(tip);
  while (!tip.isPlaying);
  takeBackFirst(tip);
  return survey(tip.agenda + ITEM_BYTES, tip.agendaEnd, lengthOf(CURRENT), 1);
}
