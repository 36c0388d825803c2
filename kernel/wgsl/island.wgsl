// The walk of `kernel/assembly/archive/island.ts`, a turn at a time. Where a turn ends never changes its course.
// `kernel/src/gpu/layout.ts` packs and unpacks these structures.

const RANK_PER_MOVE = 1u << 16;
const FATIGUE_ENTRIES = 1u << 16;
const BEST = 0u;
const PEER = 1u;

struct Job {
  // The board after the prefix: the starts that its lines close, and its dots.
  closed: array<vec4u, LANES>,
  dots: array<u32, LANES>,
  lineLength: u32,
  lineReach: u32,
  freeDots: u32,
  // A bit for each column and row that the fixed starting dots span.
  columns: u32,
  rows: u32,
  counter: u32,
  salt: u32,
  // In rank, for each unit of `waitOf` and for each mutation.
  heat: u32,
  fatigue: u32,
  patience: u32,
  targetLength: u32,
  // The game to start from. Free starting dots come first, as moves with no line.
  warmLength: u32,
  warm: array<Move, MAX_FREE_DOTS + MAX_MOVES>,
}

struct Game { length: u32, start: array<u32, LANES>, moves: array<Move, LIST_SIZE> }

// All 0 for a new island.
struct Walk {
  // The first of the longest games, and the latest that is as long and has other dots, or an empty one.
  games: array<Game, 2>,
  bestKey: u32,
  sinceGain: u32,
  // How far the counter of chance has come.
  counted: u32,
  // The game that the island stands on. Lanes lie side by side, and each reads only what it has written.
  @align(128) keptMoves: array<Move, LIST_SIZE>,
  keptSketch: array<array<vec4u, LANES>, 5>,
  // A byte for each line: how often it has lately been an exit.
  uses: array<u32, 1024>,
}

// The host says which island may play how many moves, and the island answers with the rest.
struct Turn { slot: u32, allowance: u32, moves: u32, games: u32, outgrown: u32, bestLength: u32, isSpent: u32 }

// The islands share one budget of effort, and all stop when it is spent. So a dispatch ends on time and with every
// processor busy, however many islands the card runs at once. Those that it has not begun by then lose their turn.
// None spends more than its share, or the last one left would take thousands of times as long.
struct Turns { budget: u32, share: u32, spent: atomic<u32>, each: array<Turn> }

@group(0) @binding(0) var<storage, read> jobs: array<Job>;
@group(0) @binding(1) var<storage, read_write> walks: array<Walk>;
@group(0) @binding(2) var<storage, read_write> fatigues: array<array<u32, FATIGUE_ENTRIES>>;
@group(0) @binding(3) var<storage, read_write> turns: Turns;

var<private> slot: u32;

// A spare dot is worth a move.
fn worthInHand() -> u32 { return (now.length - now.startDots) * RANK_PER_MOVE; }

fn loadMoves(shift: u32) {
  for (var place = lane; place < now.length; place += LANES) { moves[place + shift] = walks[slot].keptMoves[place]; }
}

fn revertSketch() {
  let kept = &walks[slot].keptSketch;
  let rest = (*kept)[4][lane];
  now = Sketch(
    (*kept)[0][lane], (*kept)[1][lane], (*kept)[2][lane], (*kept)[3][lane],
    rest.x, rest.y, rest.z, rest.w & 0xffff, rest.w >> 16);
  loadMoves(0);
}

fn keepSketch() {
  let kept = &walks[slot].keptSketch;
  (*kept)[0][lane] = now.lines;
  (*kept)[1][lane] = now.oneRival;
  (*kept)[2][lane] = now.twoRivals;
  (*kept)[3][lane] = now.users;
  (*kept)[4][lane] = vec4u(now.dots, now.start, now.key, now.length | (now.startDots << 16));
  for (var place = lane; place < now.length; place += LANES) { walks[slot].keptMoves[place] = moves[place]; }
}

// Plays the warm game and finishes it at random.
fn settle() {
  now = Sketch();
  now.dots = jobs[slot].dots[lane];
  now.twoRivals = jobs[slot].closed[lane];
  for (var place = 0u; place < jobs[slot].warmLength; place++) {
    let entry = jobs[slot].warm[place];
    if (lineOf(entry) == NO_LINE) { addStartDot(dotOf(entry)); } else { playMove(entry); }
  }
  if (holds(hasSpareDot())) {
    let boxLength = 10 + draw(9);
    let boxWidth = 4 + draw(7);
    while (holds(hasSpareDot())) {
      let x = draw(boxLength);
      let cell = x + 32 * draw(boxWidth);
      if (!isAmong(now.dots, cell)) { addStartDot(cell); }
    }
  }
  regrow(NO_LINE);
  movesPlayed += max(now.length, 1);
}

// Tires the walk of where it stands, and says whether it takes the step. Only lane 0 reads fatigues, and knows.
fn isWelcome(isWhole: bool, bestLength: u32, keptKey: u32, keptWorth: u32) -> bool {
  var tolerance = 0u;
  if (isWhole) { tolerance = jobs[slot].heat * waitOf(roll()); }
  if (lane != 0) { return false; }
  let keptFatigue = fatigues[slot][keptKey % FATIGUE_ENTRIES] + jobs[slot].fatigue;
  fatigues[slot][keptKey % FATIGUE_ENTRIES] = keptFatigue;
  if (!isWhole || now.length == 0) { return false; }
  let loss = (keptWorth - keptFatigue) - (worthInHand() - fatigues[slot][now.key % FATIGUE_ENTRIES]);
  return now.length > bestLength || i32(loss) <= i32(tolerance);
}

fn fitsKernel() -> bool {
  let columns = unite(now.dots) | jobs[slot].columns;
  let rows = ballot(now.dots != 0) | jobs[slot].rows;
  return now.length < MAX_MOVES && max(countOneBits(columns), countOneBits(rows)) <= MAX_SPAN;
}

fn writeOut(which: u32) {
  let game = &walks[slot].games[which];
  (*game).start[lane] = now.start;
  for (var place = lane; place < now.length; place += LANES) { (*game).moves[place] = moves[place]; }
  if (lane == 0) { (*game).length = now.length; }
}

@compute @workgroup_size(LANES)
fn takeTurn(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) index: u32) {
  lane = index;
  if (!holds(lanesAreSound() && atomicLoad(&turns.spent) < turns.budget)) { return; }
  var turn = turns.each[group.x];
  slot = turn.slot;
  lineLength = jobs[slot].lineLength;
  lineReach = jobs[slot].lineReach;
  freeDots = jobs[slot].freeDots;
  counter = jobs[slot].counter + walks[slot].counted;
  salt = jobs[slot].salt;
  let isFree = holds(freeDots > 0);
  var sinceGain = walks[slot].sinceGain;
  var bestKey = walks[slot].bestKey;
  var bestLength = agree(walks[slot].games[BEST].length);
  var ownEffort = 0u;
  revertSketch();

  loop {
    turn.isSpent = u32(sinceGain >= jobs[slot].patience);
    let wantsMore = turn.isSpent == 0 && movesPlayed < turn.allowance && bestLength < jobs[slot].targetLength;
    ownEffort += effort;
    let hasTime = lane == 0 && atomicAdd(&turns.spent, effort) < turns.budget && ownEffort < turns.share;
    if (!holds(hasTime && wantsMore)) { break; }
    effort = 2;
    turn.games++;
    sinceGain++;

    var isTaken = true;
    if (bestLength == 0) {
      settle();
    } else {
      let keptKey = now.key;
      let keptWorth = worthInHand();
      movesPlayed++;
      isTaken = holds(isWelcome(mutate(isFree, bestLength), bestLength, keptKey, keptWorth));
    }
    if (isTaken && !holds(fitsKernel())) {
      turn.outgrown++;
      isTaken = false;
    }
    if (!isTaken) {
      revertSketch();
      continue;
    }

    keepSketch();
    let length = agree(select(now.length, 0u, hasSpareDot()));
    if (length > bestLength) {
      writeOut(BEST);
      bestLength = length;
      bestKey = now.key;
      sinceGain = 0;
      if (lane == 0) { walks[slot].games[PEER].length = 0; }
    } else if (length == bestLength && length > 0 && now.key != bestKey) {
      writeOut(PEER);
    }
  }

  storageBarrier();
  if (lane != 0) { return; }
  walks[slot].counted = counter - jobs[slot].counter;
  walks[slot].sinceGain = sinceGain;
  walks[slot].bestKey = bestKey;
  turn.moves = movesPlayed;
  turn.bestLength = bestLength;
  turns.each[group.x] = turn;
}
