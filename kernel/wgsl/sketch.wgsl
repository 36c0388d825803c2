// The game in hand, as in `kernel/assembly/archive/sketch.ts`: the prefix is fixed, and the other lines are movable.

struct Sketch {
  // The starts of the movable lines.
  lines: vec4u,
  // For each start, how many lines overlap the one from there, in binary. Any fixed ones count as two.
  oneRival: vec4u,
  twoRivals: vec4u,
  // For each dot, how many movable lines hold it, as four binary digits.
  users: vec4u,
  dots: u32,
  // The starting dots that the search may move.
  start: u32,
  // These are the same in all lanes. The key is a hash of the dots.
  key: u32,
  length: u32,
  startDots: u32,
}

const LIST_SIZE = 320u;
const DRAW = 0u;
const RUB_OUT = ALL;

var<private> now: Sketch;
var<workgroup> moves: array<Move, LIST_SIZE>;

// How many starting dots the search may place: 0 if the start is fixed.
var<private> freeDots: u32;

// The moves played as a thread counts them, and a rougher measure that is closer to the time taken here.
var<private> movesPlayed: u32;
var<private> effort: u32;

fn hasSpareDot() -> bool { return now.startDots < freeDots; }
fn usedDots() -> u32 { return now.users.x | now.users.y | now.users.z | now.users.w; }
fn isAmong(row: u32, cell: Cell) -> bool { return ballot((row & rowOf(cell)) != 0) != 0; }
fn clearLines() -> vec4u { return ~(now.oneRival | now.twoRivals); }

fn flipDot(cell: Cell) {
  now.dots ^= rowOf(cell);
  now.key ^= stir(cell + 1);
}

fn joinStart(cell: Cell) {
  now.start |= rowOf(cell);
  now.startDots++;
}

fn addStartDot(cell: Cell) {
  flipDot(cell);
  joinStart(cell);
}

// Counting down is counting up with the digits inverted.
fn flipLine(line: Line, way: u32) {
  let shadow = shadowOf(line);
  now.lines ^= startOf(line);
  now.twoRivals ^= (now.oneRival ^ vec4u(way)) & shadow;
  now.oneRival ^= shadow;
  let digits = now.users ^ vec4u(way);
  now.users ^= vec4u(pointsOf(line)) & vec4u(ALL, digits.x, digits.x & digits.y, digits.x & digits.y & digits.z);
}

fn playMove(entry: Move) {
  flipLine(lineOf(entry), DRAW);
  flipDot(dotOf(entry));
  if (lane == 0) { moves[now.length] = entry; }
  now.length++;
  effort++;
}

// The move from `first` to before `end` whose `bits` are those of `wanted`, with its place.
fn findMove(wanted: Move, bits: u32, first: u32, end: u32) -> Move {
  var found = ALL;
  for (var place = first + lane; place < end; place += LANES) {
    let entry = moves[place];
    if ((entry & bits) == wanted) { found = entry | (place << 23); }
  }
  return least(found);
}

fn removeMove(place: u32, length: u32) {
  for (var first = place; first < length - 1; first += LANES) {
    let next = moves[min(first + lane + 1, LIST_SIZE - 1)];
    workgroupBarrier();
    if (first + lane < length - 1) { moves[first + lane] = next; }
  }
  now.length = length - 1;
}

// Plays on to the end. The first move is not `avoided`; if there is no other, this returns false.
fn regrow(avoided: Line) -> bool {
  var barred = avoided;
  loop {
    let picked = pickLine(censusOf(~now.dots).one & clearLines() & ~startOf(barred));
    let line = agree(select(picked, NO_LINE, now.length == MAX_MOVES));
    if (line >= NO_LINE) { break; }
    let hole = pointsOf(line) & ~now.dots;
    playMove(moveOf(line, least(select(ALL, (lane << 5) | lowestBit(hole), hole != 0))));
    barred = NO_LINE;
  }
  return holds(barred == NO_LINE);
}
