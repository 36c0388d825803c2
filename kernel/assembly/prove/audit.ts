// The debug build's audit of a proof: what the search keeps up to date step by step is worked out afresh.
import { auditBoard } from "../audit";
import { BASE_DOTS, CELLS, Cell, DOTS, holeOf, OPEN, TRACKS, xOf, yOf } from "../board";
import { lengthOf } from "../game";
import { CURRENT } from "../tally";
import { dotOf, ITEM_BYTES, keyOfAgenda, lineAt } from "./agenda";
import {
  BORN,
  BROKEN,
  brokenFactOf,
  closedFactAt,
  emptyFactOf,
  Fact,
  hasFact,
  NO_FACT,
  NUMBERED,
  setBytes,
} from "./facts";
import { ageOf, factsOf, Lemma } from "./lemma";

/** A node is about to be opened. */
export function auditNode(begin: usize, end: usize, key: u32, youngest: Fact): void {
  auditBoard(lengthOf(CURRENT));
  for (let item = begin; item < end; item += ITEM_BYTES)
    assert(holeOf(lineAt(item)) !== 0, "an agenda's lines are legal");
  assert(key === keyOfAgenda(begin, end), "a node's key is that of its agenda");
  assert(youngest === auditPoints(), "a node knows its youngest dot");
  for (let track: u32 = 0; track < TRACKS; track++) {
    for (let starts = load<u32>(NUMBERED + <usize>track * 4); starts !== 0; starts &= starts - 1) {
      const isOpen = ((load<u32>(OPEN + <usize>track * 4) >> ctz(starts)) & 1) !== 0;
      assert(hasFact(BROKEN, closedFactAt(track, ctz(starts))) === isOpen, "the broken facts are the false ones");
    }
  }
}

/** A node has its lemma, and its position is on the board. */
export function auditLemma(lemma: Lemma, begin: usize, end: usize, youngest: Fact): void {
  assert(
    brokenFactOf(factsOf(lemma), setBytes) === NO_FACT && youngest < ageOf(lemma),
    "a lemma holds at its own node",
  );
  for (let item = begin; item < end; item += ITEM_BYTES) {
    assert(
      hasFact(factsOf(lemma), emptyFactOf(dotOf(lineAt(item)))),
      "a lemma says where each line of its agenda lacks a dot",
    );
  }
}

/** Returns the highest fact of a dot. */
function auditPoints(): Fact {
  let youngest = NO_FACT;
  for (let cell: Cell = 0; cell < CELLS; cell++) {
    const fact = emptyFactOf(cell);
    const hasDot = hasCell(DOTS, cell);
    const isFixed = hasCell(BASE_DOTS, cell);
    assert(hasCell(BORN, cell) === (isFixed || fact !== NO_FACT), "the points that have facts are born");
    if (fact === NO_FACT) assert(hasDot === isFixed, "an unborn point is empty");
    else
      assert(
        hasFact(BROKEN, fact) === hasDot && hasFact(BROKEN, fact + 1) !== hasDot,
        "the broken facts are the false ones",
      );
    if (hasDot) youngest = max(youngest, fact);
  }
  return youngest;
}

function hasCell(tracks: usize, cell: Cell): bool {
  return ((load<u32>(tracks + <usize>yOf(cell) * 4) >> xOf(cell)) & 1) !== 0;
}
