// An orphan's tree of handovers and its exits, as in `blockage.ts` and `exits.ts` of `kernel/assembly/archive`.

// Moves are marked a block at a time, one to a lane. While its block is open, a dot's state is the bit of its lane.
// Then it is 0 if the dot stands, or one of these. So the sum of the states on a line has the moves of the block that it
// needs in its low bits, and the weight of its earlier blocked dots in the high ones.
const BLOCK = 28u;
const IN_TREE = 1u << BLOCK;
const BLOCKED = 2u << BLOCK;
const EARLIER = 15u << BLOCK;

// An exit has its name in the low bits, and the line that it draws or gives up in bits 13-24. The name is a reserve's
// line, or one of these plus a dot.
const LOSSES = 4096u;
const ADOPTIONS = 5120u;
const IS_CLOSING = 1u << 25;

// All 0 between steps.
var<workgroup> states: array<u32, 1024>;
// The rows of the dots that are in the tree, and then of the other blocked ones.
var<workgroup> markedRows: array<atomic<u32>, 2 * LANES>;
// The rows of the dots that have one user.
var<workgroup> singleRows: array<u32, LANES>;
// The exits until one is chosen, and then the moves that are set aside.
var<workgroup> scratch: array<u32, LIST_SIZE>;
var<workgroup> exitCount: atomic<u32>;

fn offer(name: u32, line: Line, flags: u32) {
  let place = atomicAdd(&exitCount, 1);
  if (place < LIST_SIZE) { scratch[place] = name | (line << 13) | flags; }
}

fn isSingle(dot: Cell) -> bool { return ((singleRows[dot >> 5] >> (dot & 31)) & 1) != 0; }

// The moves of a block whose `needs` lead back to an earlier block.
fn closureOf(needs: u32) -> u32 {
  var reached = ballot((needs & EARLIER) != 0);
  for (var before = 0u; before != reached;) {
    before = ballot((needs & (reached | EARLIER)) != 0);
    reached = ballot((needs & (before | EARLIER)) != 0);
  }
  return reached;
}

// Finds the state of every dot, given that of `root` as the orphan, and offers the exits that lose or adopt a dot.
fn markBlocked(root: Move, length: u32, mayAdoptRoot: bool) {
  let orphan = dotOf(root);
  let own = 1u << lane;
  atomicStore(&markedRows[lane], rowOf(orphan));
  atomicStore(&markedRows[LANES + lane], 0);
  singleRows[lane] = now.users.x & ~(now.users.y | now.users.z | now.users.w);
  if (lane == 0) {
    states[orphan] = IN_TREE;
    atomicStore(&exitCount, 0);
    if (mayAdoptRoot && hasSpareDot()) { offer(ADOPTIONS + orphan, 0, 0); }
  }
  movesPlayed += length - placeOf(root) - 1;

  var hasBlocked = false;
  for (var first = placeOf(root) + 1; first < length; first += BLOCK) {
    let hasMove = lane < min(BLOCK, length - first);
    let entry = moves[min(first + lane, LIST_SIZE - 1)];
    let line = lineOf(entry);
    let dot = dotOf(entry);
    if (hasMove) { states[dot] = own; }
    workgroupBarrier();

    let sum = states[cellAlong(line, 0)] + states[cellAlong(line, 1)] + states[cellAlong(line, 2)] +
      states[cellAlong(line, 3)] + states[cellAlong(line, 4)] * (lineLength - 4);
    let needs = select(0u, sum - own, hasMove);
    let blocked = closureOf(needs);
    let tree = closureOf(select(0u, needs, (needs >> BLOCK) + countOneBits(needs & blocked) == 1));
    workgroupBarrier();

    let isBlocked = (blocked & own) != 0;
    let isInTree = (tree & own) != 0;
    if (hasMove) { states[dot] = select(select(0u, BLOCKED, isBlocked), IN_TREE, isInTree); }
    if (isBlocked) { atomicOr(&markedRows[select(LANES, 0u, isInTree) + (dot >> 5)], 1u << (dot & 31)); }
    if (isInTree) {
      if (isSingle(dot)) { offer(LOSSES + dot, line, 0); }
      if (hasSpareDot()) { offer(ADOPTIONS + dot, 0, 0); }
      // The first blocked move of all uses the orphan.
      if (!hasBlocked && (blocked & (own - 1)) == 0 && isSingle(orphan)) { offer(LOSSES + orphan, line, 0); }
    }
    hasBlocked |= blocked != 0;
    effort++;
  }
  workgroupBarrier();
}

// Lines that have all their dots, overlap at most one line, and need no blocked dot but one of the tree.
fn offerReserves(barred: Line) {
  let unusable = ~now.dots | atomicLoad(&markedRows[LANES + lane]);
  let makers = censusOf(unusable).none & censusOf(atomicLoad(&markedRows[lane])).one;
  for (var rest = makers & ~(now.lines | now.twoRivals | startOf(barred)); any(rest != vec4u());) {
    let before = rest;
    let line = takeLine(&rest);
    offer(line, line, select(IS_CLOSING, 0u, any(((before ^ rest) & now.oneRival) != vec4u())));
  }
}

fn treeDotOn(line: Line, but: Cell) -> Cell {
  let cell = cellAlong(line, lane);
  return least(select(ALL, cell, lane < lineLength && cell != but && states[cell] == IN_TREE));
}

// Puts the list in order once `maker` makes a dot of the tree: the standing moves, the maker, the handovers back to the
// root, and the other blocked moves. A maker with no line is left out.
fn unblock(maker: Move, root: Move, length: u32) {
  let afterRoot = placeOf(root) + 1;
  let hasMaker = u32(lineOf(maker) != NO_LINE);
  if (lane == 0) { scratch[0] = maker; }
  var setAside = hasMaker;

  // One bit for each pass below in which this lane's move is one that has been handed over.
  var replaced = 0u;
  var end = length;
  for (var dot = dotOf(maker); dot != dotOf(root) && setAside < MAX_MOVES; setAside++) {
    let node = findMove(moveOf(0, dot), DOT_BITS, afterRoot, end);
    end = placeOf(node);
    replaced |= u32((end - afterRoot) % LANES == lane) << ((end - afterRoot) >> 5);
    dot = treeDotOn(lineOf(node), dot);
    if (lane == 0) { scratch[setAside] = moveOf(lineOf(node), dot); }
  }

  var standing = placeOf(root);
  let lanesBefore = (1u << lane) - 1;
  for (var first = afterRoot; first < length; first += LANES) {
    let entry = moves[min(first + lane, LIST_SIZE - 1)];
    let hasMove = first + lane < length && (replaced & 1) == 0;
    let stands = hasMove && states[dotOf(entry)] == 0;
    let standers = ballot(stands);
    let others = ballot(hasMove) & ~standers;
    workgroupBarrier();
    if (stands) {
      moves[standing + countOneBits(standers & lanesBefore)] = entry;
    } else if (hasMove) {
      scratch[setAside + countOneBits(others & lanesBefore)] = entry;
    }
    standing += countOneBits(standers);
    setAside += countOneBits(others);
    replaced >>= 1;
  }
  workgroupBarrier();

  for (var place = lane; place < setAside; place += LANES) {
    let entry = scratch[place];
    moves[standing + place] = entry;
    states[dotOf(entry)] = 0;
  }
  if (lane == 0 && hasMaker == 0) { states[dotOf(maker)] = 0; }
  workgroupBarrier();
}

fn unmark(root: Move, length: u32) {
  for (var place = placeOf(root) + lane; place < length; place += LANES) { states[dotOf(moves[place])] = 0; }
}
