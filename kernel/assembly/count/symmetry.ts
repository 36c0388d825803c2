// Counting below a position that has symmetries. Its first listed move and that move's images are an *orbit*, and its
// children are the sets of these that can be played together, one set for each class. A child keeps the symmetries that
// map its set to itself, and uses no other move of the orbit. So one position of each class is counted, and the number
// of symmetries that it keeps says how large the class is.
import { CELLS, Cell, cellAlong, cellOf, emptyPoints, lineOf, Move, spanFits, toggleDot, xOf, yOf } from "../board";
import { countOutgrown } from "../tally";
import { auditList, boardKey } from "./audit";
import { undoChanges } from "./independent";
import { append, appendMovesThrough, drawLine, eraseLine, isOpen, MOVE_BYTES, overlap } from "./lists";
import { addSymmetric } from "./totals";
import { columns, countNode, depth, extendTo, rows, setExtent } from "./tree";
import { enters, isOnTheWay, leaves, MAX_HEIGHT, setWeight, weight } from "./walk";

const MAX_SYMMETRIES: u32 = 8;

/** A set of the root's symmetries, one bit each. The first is the identity. */
type Group = u32;
const IDENTITY: Group = 1;

let symmetries: u32 = 0;

/** For each symmetry, the image of each cell. */
const IMAGES = memory.data(<i32>(MAX_SYMMETRIES * CELLS * 2), 64);

// What a node keeps on the stack of lists: its orbit, each symmetry's permutation of that, and what its lines closed.
const ORBIT: usize = 0;
const PERMUTATIONS: usize = <usize>MAX_SYMMETRIES * MOVE_BYTES;
const OPEN_BEFORE: usize = PERMUTATIONS + MAX_SYMMETRIES * MAX_SYMMETRIES;
export const FRAME_BYTES: usize = OPEN_BEFORE + MAX_SYMMETRIES * 4;

/** Where the one assignment of a position without choices is kept, with room for its descendants' after it. */
let firstAssignment: usize = 0;

export function clearSymmetries(assignments: usize): void {
  symmetries = 0;
  firstAssignment = assignments;
  store<u32>(firstAssignment, 0);
}

/** Adds the symmetry that takes (x, y) to (xx * x + xy * y + dx, yx * x + yy * y + dy). */
export function addSymmetry(xx: i32, xy: i32, dx: i32, yx: i32, yy: i32, dy: i32): void {
  for (let cell: Cell = 0; cell < CELLS; cell++) {
    const x = (xx * xOf(cell) + xy * yOf(cell) + dx) & 31;
    const y = (yx * xOf(cell) + yy * yOf(cell) + dy) & 31;
    store<u16>(<usize>(symmetries * CELLS + cell) * 2, x | (y << 5), IMAGES);
  }
  symmetries++;
}

export function countRoot(list: usize, end: usize): void {
  countBelow(list, end, 0, 0, (1 << symmetries) - 1);
}

function countBelow(list: usize, end: usize, level: u32, height: u32, group: Group): void {
  if (DEBUG) auditList(list, end);
  if (DEBUG) assert((group & IDENTITY) !== 0 && symmetries % popcnt(group) === 0, "the symmetries form a group");
  if (group === IDENTITY) {
    countNode(list, end, level, height, firstAssignment, 1);
    undoChanges(0);
  } else if (level < depth && list < end) {
    if (height + depth - level >= MAX_HEIGHT) countOutgrown();
    else countOrbit(list, end, level, height, group);
  }
}

function countOrbit(list: usize, end: usize, level: u32, height: u32, group: Group): void {
  const frame = end;
  const size = findOrbit(frame, list, end, group);
  const ownWeight = weight;
  // The empty set comes last, since it holds the most symmetric positions, which are the slowest to count.
  for (let set = (1 << size) - 1, child: u32 = 0; set >= 0; set--) {
    const kept = symmetriesOf(set, frame, group);
    if (kept === 0 || level + popcnt(set) > depth || hasRivals(set, frame)) continue;
    if (enters(height, child++, u32(set > 0), level + popcnt(set)))
      playSet(set, size, list, frame, level, height, kept);
    setWeight(ownWeight);
    if (leaves(height)) return;
  }
}

/** Fills a frame with the orbit of the list's first move, and returns the orbit's size. */
function findOrbit(frame: usize, list: usize, end: usize, group: Group): u32 {
  let orbitEnd = frame;
  for (let at = list; at < end; at += MOVE_BYTES) {
    let isInOrbit = false;
    for (let rest = group; rest !== 0; rest &= rest - 1) {
      if (maps(ctz(rest), load<u32>(list), load<u32>(at))) isInOrbit = true;
    }
    if (isInOrbit) orbitEnd = append(orbitEnd, load<u32>(at));
  }
  const size = <u32>((orbitEnd - frame) / MOVE_BYTES);
  for (let rest = group; rest !== 0; rest &= rest - 1) {
    for (let from: u32 = 0; from < size; from++) {
      let to: u32 = 0;
      while (to < size && !maps(ctz(rest), memberOf(frame, from), memberOf(frame, to))) to++;
      if (DEBUG) assert(to < size, "a symmetric position has a symmetric list");
      store<u8>(frame + <usize>(ctz(rest) * MAX_SYMMETRIES + from), to, PERMUTATIONS);
    }
  }
  return size;
}

function memberOf(frame: usize, index: u32): Move {
  return load<u32>(frame + <usize>index * MOVE_BYTES, ORBIT);
}

function imageOf(symmetry: u32, cell: Cell): Cell {
  return load<u16>(<usize>(symmetry * CELLS + cell) * 2, IMAGES);
}

function maps(symmetry: u32, move: Move, image: Move): bool {
  if (imageOf(symmetry, cellOf(move)) !== cellOf(image)) return false;
  const head = imageOf(symmetry, cellAlong(lineOf(move), 0));
  const tail = imageOf(symmetry, cellAlong(lineOf(move), LINE_LENGTH - 1));
  const from = cellAlong(lineOf(image), 0);
  const to = cellAlong(lineOf(image), LINE_LENGTH - 1);
  return (head === from && tail === to) || (head === to && tail === from);
}

/** The symmetries that map a set of the orbit to itself, or 0 if it is not the least of its class. */
function symmetriesOf(set: u32, frame: usize, group: Group): Group {
  let kept: Group = 0;
  for (let rest = group; rest !== 0; rest &= rest - 1) {
    let image: u32 = 0;
    for (let members = set; members !== 0; members &= members - 1) {
      image |= 1 << (<u32>load<u8>(frame + <usize>(ctz(rest) * MAX_SYMMETRIES + ctz(members)), PERMUTATIONS));
    }
    if (image < set) return 0;
    if (image === set) kept |= 1 << ctz(rest);
  }
  return kept;
}

function hasRivals(set: u32, frame: usize): bool {
  for (let members = set; members !== 0; members &= members - 1) {
    const move = memberOf(frame, ctz(members));
    for (let others = members & (members - 1); others !== 0; others &= others - 1) {
      const other = memberOf(frame, ctz(others));
      if (cellOf(move) === cellOf(other) || overlap(lineOf(move), lineOf(other))) return true;
    }
  }
  return false;
}

function playSet(set: u32, size: u32, list: usize, frame: usize, level: u32, height: u32, kept: Group): void {
  const keyBefore = DEBUG ? boardKey() : 0;
  const columnsBefore = columns;
  const rowsBefore = rows;
  const childList = frame + FRAME_BYTES;
  let end = childList;
  for (let members = set; members !== 0; members &= members - 1) {
    const move = memberOf(frame, ctz(members));
    store<u32>(frame + <usize>ctz(members) * 4, drawLine(lineOf(move)), OPEN_BEFORE);
    toggleDot(cellOf(move));
    extendTo(cellOf(move));
    end = appendMovesThrough(end, cellOf(move));
  }
  // The orbit is in the order of the list.
  for (let at = list, member: u32 = 0; at < frame; at += MOVE_BYTES) {
    if (member < size && load<u32>(at) === memberOf(frame, member)) member++;
    else end = append(end, load<u32>(at));
  }

  if (spanFits(columns, rows)) {
    const childLevel = level + popcnt(set);
    const isNew = set !== 0 && !isOnTheWay(height + 1);
    if (isNew && kept !== IDENTITY) addSymmetric(childLevel, symmetries / popcnt(kept));
    countBelow(childList, keepLegal(childList, end), childLevel, height + 1, kept);
  } else countOutgrown();

  for (let members = set; members !== 0; members ^= 1 << (31 - clz(members))) {
    const last = 31 - clz(members);
    toggleDot(cellOf(memberOf(frame, last)));
    eraseLine(lineOf(memberOf(frame, last)), load<u32>(frame + <usize>last * 4, OPEN_BEFORE));
  }
  setExtent(columnsBefore, rowsBefore);
  if (DEBUG) assert(boardKey() === keyBefore, "a child leaves the board as it found it");
}

function keepLegal(list: usize, end: usize): usize {
  let kept = list;
  for (let at = list; at < end; at += MOVE_BYTES) {
    const move = load<u32>(at);
    if (isOpen(lineOf(move)) && emptyPoints(lineOf(move)) !== 0) kept = append(kept, move);
  }
  return kept;
}
