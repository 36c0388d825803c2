// The board is the 32 x 32 torus of `kernel/assembly/board.ts`. One workgroup walks one island, and its lane y holds
// row y of every bitboard in a register. A `vec4u` holds a row of line starts for each direction.
//
// What makes this quick on a card:
// - Working memory is plain words between barriers, which cost next to nothing in a workgroup of one subgroup.
//   Atomics, which serialise the lanes, are only where lanes really write one word.
// - An island has under 7 kB of workgroup memory, and keeps the game to go back to in storage, not in registers.
//   Those two decide how many islands share a processor, and hide each other's waits.
// - No `firstTrailingBit`, which Dawn expands into two dozen instructions.

const LANES = 32u;
const ALL = 0xffffffffu;

// A point: x in bits 0-4 and y in bits 5-9.
alias Cell = u32;
// Its first point, and its direction in bits 10-11: right, down, down and right, down and left.
alias Line = u32;
// A line in bits 0-12 and its dot in bits 13-22. Once found in the list, it has its place there in bits 23-31.
alias Move = u32;

const NO_LINE = 0x1000u;
const LINE_BITS = 0x1fffu;
const DOT_BITS = 0x3ffu << 13;

const MAX_SPAN = 30u;
const MAX_MOVES = 316u;
const MAX_FREE_DOTS = 40u;

var<private> lane: u32;

// The rules are data, so that one dispatch serves islands of every variant.
var<private> lineLength: u32;
// Two lines on one track conflict when their starts are at most this far apart.
var<private> lineReach: u32;

var<workgroup> agreed: u32;

// A barrier that hands one lane's value to all. WGSL allows barriers only under conditions that it can prove the same
// in all lanes, and it cannot for a private variable or a ballot. So each such condition goes through here.
fn announce(value: u32, isSpeaker: bool) -> u32 {
  if (isSpeaker) { agreed = value; }
  return workgroupUniformLoad(&agreed);
}

fn agree(value: u32) -> u32 { return announce(value, lane == 0); }
fn holds(condition: bool) -> bool { return agree(u32(condition)) != 0; }

fn moveOf(line: Line, dot: Cell) -> Move { return line | (dot << 13); }
fn lineOf(entry: Move) -> Line { return entry & LINE_BITS; }
fn dotOf(entry: Move) -> Cell { return (entry >> 13) & 1023; }
fn placeOf(entry: Move) -> u32 { return entry >> 23; }

// 32 for no bit.
fn lowestBit(bits: u32) -> u32 { return countOneBits(~bits & (bits - 1)); }
fn rotr(bits: u32, steps: u32) -> u32 { return (bits >> steps) | (bits << (32 - steps)); }
fn rotl(bits: u32, steps: u32) -> u32 { return (bits << steps) | (bits >> (32 - steps)); }

// This lane's row of a board with one point.
fn rowOf(cell: Cell) -> u32 { return select(0u, 1u << (cell & 31), lane == cell >> 5); }

// Modulo 32.
fn xStepOf(line: Line) -> u32 { return (0x1f010001u >> ((line >> 7) & 24)) & 31; }

fn cellAlong(line: Line, steps: u32) -> Cell {
  return ((line + steps * xStepOf(line)) & 31) | ((line + steps * select(32u, 0u, line < 1024)) & 0x3e0);
}

fn inDirectionOf(line: Line, starts: u32) -> vec4u {
  return select(vec4u(), vec4u(starts), vec4u(line >> 10) == vec4u(0, 1, 2, 3));
}

fn startOf(line: Line) -> vec4u { return inDirectionOf(line, rowOf(line & 1023)); }

// This lane's row of `count` points of a line's track, from `before` points before its start.
fn stretchOf(line: Line, before: u32, count: u32) -> u32 {
  let steps = (lane - (line >> 5) + before) & 31;
  if (line < 1024) { return select(0u, rotl((1u << count) - 1, (line - before) & 31), steps == before); }
  return select(0u, 1u << ((line + (steps - before) * xStepOf(line)) & 31), steps < count);
}

fn pointsOf(line: Line) -> u32 { return stretchOf(line, 0, lineLength); }

// The starts of the lines that overlap this one.
fn shadowOf(line: Line) -> vec4u { return inDirectionOf(line, stretchOf(line, lineReach, 2 * lineReach + 1)); }

// Takes one of this lane's lines out of a set that has some.
fn takeLine(starts: ptr<function, vec4u>) -> Line {
  let has = *starts != vec4u();
  let direction = select(select(3u, 2u, has.z), select(1u, 0u, has.x), has.x || has.y);
  let row = select(select((*starts).w, (*starts).z, has.z), select((*starts).y, (*starts).x, has.x), has.x || has.y);
  let line = (direction << 10) | (lane << 5) | lowestBit(row);
  *starts ^= inDirectionOf(line, row & ~(row - 1));
  return line;
}

// The starts in this lane's row of the lines that have so many points of a board.
struct Census { none: vec4u, one: vec4u, two: vec4u }

// Adds up the points of all 128 lines at once, in binary: the units, and the two carries that make twos.
fn censusOf(row: u32) -> Census {
  let below = nextFourRows(row);
  let first = vec4u(row);
  let second = pointsAt(1, row, below.x);
  let third = pointsAt(2, row, below.y);
  let fourth = pointsAt(3, row, below.z);
  let fifth = pointsAt(4, row, below.w) & vec4u(select(0u, ALL, lineLength == 5));
  let firstUnits = first ^ second ^ third;
  let firstCarry = (first & second) | (third & (first ^ second));
  let units = firstUnits ^ fourth ^ fifth;
  let secondCarry = (firstUnits & fourth) | (fifth & (firstUnits ^ fourth));
  let noCarry = ~(firstCarry | secondCarry);
  return Census(~units & noCarry, units & noCarry, ~units & (firstCarry ^ secondCarry));
}

fn pointsAt(steps: u32, row: u32, rowBelow: u32) -> vec4u {
  return vec4u(rotr(row, steps), rowBelow, rotr(rowBelow, steps), rotl(rowBelow, steps));
}
