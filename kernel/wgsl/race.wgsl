// Chance. Every choice is a *race*: each candidate draws a ticket from its own name, and the least wins. So it does not
// matter which lane holds a candidate, nor in what order. `kernel/assembly/archive/race.ts` draws the same tickets.

// A ticket is a time in its high bits, and the candidate's name in these.
const NAME_BITS = 0x1fffu;

var<private> counter: u32;
var<private> salt: u32;

fn stir(value: u32) -> u32 {
  var mixed = (value ^ (value >> 16)) * 0x21f0aaadu;
  mixed = (mixed ^ (mixed >> 15)) * 0x735a2d97u;
  return mixed ^ (mixed >> 15);
}

fn roll() -> u32 {
  counter += 0x9e3779b9u;
  return stir(counter ^ salt);
}

fn draw(bound: u32) -> u32 { return ((roll() >> 16) * bound) >> 16; }

// Exponential, with a mean of 768 / ln 2: a count of halvings, and a parabola in between.
fn waitOf(bits: u32) -> u32 {
  let fraction = bits >> 24;
  return 768 * lowestBit(bits | 0x8000) + 2 * fraction + ((fraction * fraction) >> 8);
}

fn evenTicket(race: u32, name: u32) -> u32 { return ((stir(race + name) >> 1) & ~NAME_BITS) | name; }

// Its chance to win is inversely as its cost.
fn costlyTicket(race: u32, name: u32, cost: u32) -> u32 {
  return (min((waitOf(stir(race + name)) * cost) >> 5, 0x7ffffu) << 13) | name;
}

// `LINE_BITS` if there is none.
fn pickLine(starts: vec4u) -> Line {
  let race = roll();
  var ticket = ALL;
  for (var rest = starts; any(rest != vec4u());) { ticket = min(ticket, evenTicket(race, takeLine(&rest))); }
  return least(ticket) & NAME_BITS;
}

fn pickCell(row: u32) -> Cell { return pickLine(vec4u(row, 0, 0, 0)); }
