// One mutation, as in `mutation.ts` and `free-start.ts` of `kernel/assembly/archive`, which explain these numbers.

const MAX_STEPS = 24u;
const START_MUTATION_ODDS = 4u;
const SPENDING_ODDS = 10u;
const CLOSING_WEIGHT = 30u;
const ADOPTION_COST = 400 * CLOSING_WEIGHT;
const MOST_USES = 255u;

const NO_EXIT = ALL;
const IS_WORN_OUT = 1u << 26;

fn usesOf(line: Line) -> u32 { return (walks[slot].uses[line >> 2] >> ((line & 3) * 8)) & 255; }

// Races the exits that have been offered, and counts the winner's use. With more than the list holds it has none.
fn chooseExit() -> u32 {
  storageBarrier();
  workgroupBarrier();
  let count = atomicLoad(&exitCount);
  let race = roll();
  var ticket = ALL;
  var chosen = NO_EXIT;
  for (var place = lane; place < count && count <= LIST_SIZE; place += LANES) {
    let exit = scratch[place];
    let name = exit & NAME_BITS;
    let uses = usesOf((exit >> 13) & 4095);
    let cost = select((1 + uses) * select(CLOSING_WEIGHT, 1u, exit >= IS_CLOSING), ADOPTION_COST, name >= ADOPTIONS);
    let other = costlyTicket(race, name, cost);
    if (other < ticket) {
      ticket = other;
      chosen = exit | select(0u, IS_WORN_OUT, uses == MOST_USES - 1);
    }
  }
  let winner = least(ticket);
  let exit = announce(chosen, ticket == winner && (winner != ALL || lane == 0));
  if ((exit & NAME_BITS) < ADOPTIONS) { countUse((exit >> 13) & 4095, (exit & IS_WORN_OUT) != 0); }
  return exit;
}

// When one count is full all are halved, so old uses fade.
fn countUse(line: Line, isWornOut: bool) {
  if (lane == (line >> 2) % LANES) { walks[slot].uses[line >> 2] += 1u << ((line & 3) * 8); }
  if (!isWornOut) { return; }
  for (var word = lane; word < 1024; word += LANES) {
    walks[slot].uses[word] = (walks[slot].uses[word] >> 1) & 0x7f7f7f7f;
  }
}

fn rivalOf(line: Line) -> Line {
  let rivals = shadowOf(line) & now.lines;
  let row = rivals.x | rivals.y | rivals.z | rivals.w;
  return least(select(ALL, (line & 0xc00) | (lane << 5) | lowestBit(row), row != 0));
}

// The move `first` has lost its line. It stays in the list, as the orphan's, until that is made again.
fn chase(first: Move) -> bool {
  var root = first;
  var length = agree(now.length);
  for (var step = 0u; holds(isAmong(usedDots(), dotOf(root))); step++) {
    if (step == MAX_STEPS) { return false; }
    effort += 4;
    markBlocked(root, length, step > 0);
    offerReserves(lineOf(root));
    let exit = chooseExit();
    if (exit == NO_EXIT) {
      unmark(root, length);
      return false;
    }

    let name = exit & NAME_BITS;
    var maker = moveOf(NO_LINE, name & 1023);
    var displaced = NO_LINE;
    if (name < LOSSES) {
      if ((exit & IS_CLOSING) == 0) { displaced = rivalOf(name); }
      maker = moveOf(name, treeDotOn(name, ALL));
      flipLine(name, DRAW);
    } else if (name < ADOPTIONS) {
      displaced = (exit >> 13) & 4095;
      flipDot(dotOf(maker));
    } else {
      joinStart(dotOf(maker));
    }
    unblock(maker, root, length);
    length -= u32(name >= LOSSES);
    now.length = length;
    if (name >= ADOPTIONS || (exit & IS_CLOSING) != 0) { return true; }
    flipLine(displaced, RUB_OUT);
    root = agree(findMove(displaced, LINE_BITS, 0, length));
  }
  flipDot(dotOf(root));
  removeMove(placeOf(root), length);
  return true;
}

// The dot becomes that of a first move with no line.
fn takeStartDot() -> Move {
  let dot = pickCell(now.start);
  now.start ^= rowOf(dot);
  now.startDots--;
  loadMoves(1);
  if (lane == 0) { moves[0] = moveOf(NO_LINE, dot); }
  now.length++;
  return moveOf(NO_LINE, dot);
}

// Puts each spare dot where it makes a line legal, and plays on.
fn spendSpareDots() {
  while (holds(hasSpareDot())) {
    let line = agree(pickLine(censusOf(~now.dots).two & clearLines()));
    if (line >= NO_LINE) { return; }
    addStartDot(pickCell(pointsOf(line) & ~now.dots));
    regrow(NO_LINE);
  }
}

// Turns the game in hand into another finished one, or returns false and leaves it in pieces.
fn mutate(isFree: bool, bestLength: u32) -> bool {
  var root: Move;
  var avoided = NO_LINE;
  if (isFree && holds(draw(START_MUTATION_ODDS) == 0)) {
    root = takeStartDot();
  } else {
    let place = draw(now.length);
    root = moves[place] | (place << 23);
    flipLine(lineOf(root), RUB_OUT);
    avoided = select(lineOf(root), NO_LINE, isAmong(usedDots(), dotOf(root)));
  }
  if (!chase(agree(root)) || !regrow(avoided)) { return false; }

  // Only a game with no spare dot can count as the best, and each is worth a move at least.
  let mayLead = now.length + freeDots - now.startDots > bestLength;
  if (isFree && holds(hasSpareDot() && (mayLead || draw(SPENDING_ODDS) == 0))) { spendSpareDots(); }
  return true;
}
