/**
 * Checks a certificate that no game of Morpion Solitaire beats a bound: `node checker.mjs FILE`. It needs only Node,
 * knows the rules and four inferences, and searches for nothing. Krechy's docs/certificates.md has the format.
 *
 * A *case* is a position with an *agenda*, which is some of its legal lines. Its games are those that go on from the
 * position and never play another of the lines that are legal there. Throughout, this holds: if no game of an open case
 * beats the bound, then no game with the fixed moves does. At the end, no case may be open.
 */
import { createReadStream, existsSync, realpathSync } from "node:fs";
import { pipeline } from "node:stream";
import { fileURLToPath } from "node:url";
import { createGunzip } from "node:zlib";

/** @import { Claim, Head, Part, Step } from "./checker.d.mts" */

export class Rejection extends Error {}

/** @type {(condition: unknown, complaint: string) => asserts condition} */
function demand(condition, complaint) {
  if (!condition) throw new Rejection(complaint);
}

// A cell is x + SIDE * y, on a square that no game may leave. A line is 4 * its first cell + its direction.
const [SIDE, MARGIN] = [128, 10];
const STRIDES = [1, SIDE, 1 + SIDE, 1 - SIDE];
// A fact is EMPTY + a cell, DOT + a cell, or CLOSED + a line, which then overlaps one that has been played.
const [EMPTY, DOT, CLOSED, FACTS] = [0, 1, 2, 6].map((count) => count * SIDE * SIDE);
// An agenda is a sorted list of moves. A move is a line, and above it its rank, which ends in 7 less its dot's place.
const lineOf = (/** @type {number} */ move) => move & 0xffff;
const strideOf = (/** @type {number} */ line) => STRIDES[line & 3];
const dotOf = (/** @type {number} */ move) => (lineOf(move) >> 2) + (~(move >> 16) & 7) * strideOf(move);
const xOf = (/** @type {number} */ cell) => cell % SIDE;
const yOf = (/** @type {number} */ cell) => (cell / SIDE) | 0;
const sorted = (/** @type {number[]} */ numbers) => [...new Set(numbers)].sort((a, b) => a - b);

/** The rules. */
class Position {
  /** Above zero for each fact that holds. */
  truth = new Uint8Array(FACTS).fill(1, EMPTY, DOT);
  moves = /** @type {number[]} */ ([]);

  constructor(/** @type {Head} */ { variant, start }) {
    this.length = Number(variant[0]);
    /** Two lines in a row overlap if they begin at most this far apart. In a T game they may share an end. */
    this.reach = this.length - (variant[1] === "T" ? 2 : 1);
    /** 4 * a cell + each of these gives the lines through it. */
    this.through = STRIDES.flatMap((stride, way) =>
      Array.from({ length: this.length }, (_, at) => way - 4 * at * stride),
    );
    this.left = start[0][0] - SIDE / 2;
    this.top = start[0][1] - SIDE / 2;
    this.start = start.map(([x, y]) => this.cellAt(x, y));
    for (const cell of this.start) this.setDot(cell, 1);
    this.firstAgenda = sorted(this.start.flatMap((cell) => this.addMovesThrough(cell, [])));
  }

  cellAt(/** @type {number} */ x, /** @type {number} */ y) {
    const [across, down] = [x - this.left, y - this.top];
    demand(Math.min(across, down) >= 0 && Math.max(across, down) < SIDE, "a point lies too far from the start");
    return across + SIDE * down;
  }

  lineBetween(/** @type {number} */ one, /** @type {number} */ other) {
    const way = STRIDES.findIndex((stride) => Math.abs(stride) * (this.length - 1) === Math.abs(one - other));
    demand(way >= 0, "two ends make no line");
    return 4 * (one + STRIDES[way] * (this.length - 1) === other ? one : other) + way;
  }

  moveAmong(/** @type {number[]} */ [x1, y1, x2, y2], /** @type {number[]} */ agenda) {
    const line = this.lineBetween(this.cellAt(x1, y1), this.cellAt(x2, y2));
    const move = agenda.find((each) => lineOf(each) === line);
    demand(move !== undefined, `the line from ${x1},${y1} to ${x2},${y2} is illegal, or was left out before`);
    return move;
  }

  setDot(/** @type {number} */ cell, /** @type {number} */ dots) {
    const edge = Math.min(xOf(cell), yOf(cell), SIDE - xOf(cell), SIDE - yOf(cell));
    demand(edge >= MARGIN, "a dot lies too far from the start");
    this.truth[DOT + cell] = dots;
    this.truth[EMPTY + cell] = 1 - dots;
  }

  closeAround(/** @type {number} */ line, /** @type {number} */ change) {
    for (let by = -this.reach; by <= this.reach; by++) this.truth[CLOSED + line + 4 * by * strideOf(line)] += change;
  }

  /** A line is legal if it lacks exactly one dot and is not closed. */
  addMovesThrough(/** @type {number} */ cell, /** @type {number[]} */ agenda) {
    const { truth, length } = this;
    for (const offset of this.through) {
      const line = 4 * cell + offset;
      if (truth[CLOSED + line]) continue;
      const stride = strideOf(line);
      let holes = 0;
      for (let place = 0; place < length; place++) holes |= truth[EMPTY + (line >> 2) + place * stride] << place;
      if (holes === 0 || holes & (holes - 1)) continue;
      const place = 31 - Math.clz32(holes);
      const dot = (line >> 2) + place * stride;
      const rank = ((xOf(dot) + this.left + 12) & 31) * 32 + ((yOf(dot) + this.top + 12) & 31);
      const move = ((rank * 32 + (line & 3) * 8 + 7 - place) << 16) | line;
      let at = agenda.length;
      for (; at > 0 && agenda[at - 1] > move; at--) agenda[at] = agenda[at - 1];
      agenda[at] = move;
    }
    return agenda;
  }

  /** Returns the next agenda: what is still legal, and what is newly so. */
  play(/** @type {number} */ move, /** @type {number[]} */ agenda) {
    this.moves.push(move);
    this.setDot(dotOf(move), 1);
    this.closeAround(lineOf(move), 1);
    const next = agenda.filter((each) => this.truth[EMPTY + dotOf(each)] && !this.truth[CLOSED + lineOf(each)]);
    return this.addMovesThrough(dotOf(move), next);
  }

  undo() {
    const move = /** @type {number} */ (this.moves.pop());
    this.setDot(dotOf(move), 0);
    this.closeAround(lineOf(move), -1);
  }

  /** Takes back all moves, plays these, and returns the legal ones. */
  restart(/** @type {number[][]} */ lines) {
    while (this.moves.length > 0) this.undo();
    return lines.reduce((agenda, ends) => this.play(this.moveAmong(ends, agenda), agenda), this.firstAgenda);
  }

  /** The images of a line under the rotations and reflections that keep the dots, the played lines and the agenda. */
  imagesOf(/** @type {number} */ line, /** @type {number[]} */ agenda) {
    const dots = [...this.start, ...this.moves.map(dotOf)];
    const [xs, ys] = [dots.map(xOf), dots.map(yOf)];
    const [minX, maxX, minY, maxY] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
    return (maxX - minX === maxY - minY ? [0, 1, 2, 3, 4, 5, 6, 7] : [0, 1, 2, 3]).flatMap((symmetry) => {
      const turn = (/** @type {number} */ cell) => {
        const x = symmetry & 1 ? maxX - xOf(cell) : xOf(cell) - minX;
        const y = symmetry & 2 ? maxY - yOf(cell) : yOf(cell) - minY;
        return minX + SIDE * minY + (symmetry & 4 ? y + SIDE * x : x + SIDE * y);
      };
      const turnLine = (/** @type {number} */ each) =>
        this.lineBetween(turn(each >> 2), turn((each >> 2) + (this.length - 1) * strideOf(each)));
      const keeps = (/** @type {number[]} */ lines) => lines.every((each) => lines.includes(turnLine(each)));
      const keepsDots = dots.every((cell) => this.truth[DOT + turn(cell)]);
      return keepsDots && keeps(this.moves.map(lineOf)) && keeps(agenda.map(lineOf)) ? [turnLine(line)] : [];
    });
  }
}

/** What is still to be shown. */
class Cases {
  open = /** @type {Set<string>} */ (new Set());

  /**
   * Inference 1, the split: a game of a case holds a given line of the agenda, and could play it now, or never plays it.
   * Inference 2, symmetry: a game that holds an image of that line is the image of a game that holds the line.
   */
  constructor(/** @type {Head} */ head) {
    const position = new Position(head);
    this.position = position;
    this.bound = head.bound;
    let agenda = position.restart(head.moves);
    for (const { line, played, images = [] } of head.outline) {
      const move = position.moveAmong(line, agenda);
      const dropped = images.map((ends) => position.moveAmong(ends, agenda));
      const isImage = (/** @type {number} */ each) => position.imagesOf(lineOf(move), agenda).includes(lineOf(each));
      demand(dropped.every(isImage), "it relies on a symmetry that the position does not have");
      const without = agenda.filter((each) => each !== move && !dropped.includes(each));
      if (played) this.leaveOpen(without);
      agenda = position.play(move, agenda);
      if (played) continue;
      this.leaveOpen(agenda);
      position.undo();
      agenda = without;
    }
    this.leaveOpen(agenda);
  }

  /** The lines of a position settle its dots, in whatever order they came. */
  nameOf(/** @type {number[]} */ agenda) {
    return `${sorted(this.position.moves.map(lineOf))}/${agenda}`;
  }

  /** No game of the case in hand goes on for more than `more` moves. */
  close(/** @type {number} */ more) {
    const most = this.position.moves.length + more;
    if (most > this.bound) throw new Rejection(`it allows a game of ${most} moves, above its bound of ${this.bound}`);
  }

  /** Inference 3: a case with an empty agenda has no move. */
  leaveOpen(/** @type {number[]} */ agenda) {
    if (agenda.length === 0) this.close(0);
    else this.open.add(this.nameOf(agenda));
  }
}

const [SHELF_LEMMAS, PAGE_LEMMAS] = [1 << 20, 1 << 10];
const SHELF_PAGES = SHELF_LEMMAS / PAGE_LEMMAS + 1;

/** The latest lemmas of one size of proof, in pages that are used again in turn. A page begins with their places. */
class Shelf {
  pages = /** @type {Int32Array[]} */ ([]);
  count = 0;

  /** @type {(bound: number, agenda: number[], facts: Int32Array, words: number) => void} */
  add(bound, agenda, facts, words) {
    const index = Math.floor(this.count / PAGE_LEMMAS) % SHELF_PAGES;
    const slot = this.count++ % PAGE_LEMMAS;
    let page = this.pages[index] ?? Int32Array.of(PAGE_LEMMAS + 1);
    let at = page[slot];
    const end = at + 2 + agenda.length + words;
    if (end > page.length) {
      const larger = new Int32Array(end + (PAGE_LEMMAS - slot) * (end - at));
      larger.set(page);
      page = this.pages[index] = larger;
    }
    page[at++] = bound;
    page[at++] = agenda.length;
    for (const move of agenda) page[at++] = move;
    for (let word = 0; word < words; word++) page[at++] = facts[word];
    page[slot + 1] = end;
  }

  /** Copies the facts of the lemma after which so many have been added, and returns its bound. */
  fetch(/** @type {number} */ later, /** @type {number[]} */ agenda, /** @type {Int32Array} */ facts) {
    demand(later < this.count && later < SHELF_LEMMAS, "it cites a lemma that there is not");
    const slot = (this.count - 1 - later) % PAGE_LEMMAS;
    const page = this.pages[Math.floor((this.count - 1 - later) / PAGE_LEMMAS) % SHELF_PAGES];
    let at = page[slot] + 1;
    const isSame = page[at++] === agenda.length && agenda.every((move) => page[at++] === move);
    demand(isSame, "it cites a lemma of another agenda");
    for (let word = 0; at < page[slot + 1]; word++) facts[word] = page[at++];
    return page[page[slot]];
  }
}

const [OPEN_STEP, SPLIT_STEP, COVERED_STEP, FIRST_LEMMA_STEP] = [0, 1, 2, 3];
const MAX_WORDS = 512;

/**
 * One part of a certificate. Its lemmas speak of the positions that hold the part's own fixed moves. Each says: where
 * these facts hold, no game of a case with this agenda, or with fewer of its lines, goes on for more than so many moves.
 */
class PartCheck {
  shelves = [new Shelf(), new Shelf(), new Shelf()];
  /** A set of facts has a bit for each that has been needed so far, in so many `words`. */
  sets = /** @type {Int32Array[]} */ ([]);
  bitOf = new Int16Array(FACTS).fill(-1);
  factOf = /** @type {number[]} */ ([]);
  words = 0;
  /** Cells count up to zero as they are first filled. That only chooses among reasons that are all sound. */
  births = new Int32Array(SIDE * SIDE);
  nextBirth = -SIDE * SIDE;
  at = 0;
  splits = 0;
  leftOpen = 0;
  /** Whether the tree in hand is that of an open case. Any other only lends its lemmas. */
  isWanted = false;

  constructor(/** @type {Cases} */ cases, /** @type {Part} */ part, /** @type {Uint8Array} */ bytes) {
    this.cases = cases;
    this.position = cases.position;
    this.bytes = bytes;
    this.firstAgenda = this.position.restart(part.moves);
    this.fixed = this.position.truth.slice();
  }

  followRoute(/** @type {Step[]} */ [step, ...route], /** @type {number[]} */ agenda) {
    if (step) {
      const move = this.position.moveAmong(step.line, agenda);
      const without = agenda.filter((each) => each !== move);
      this.followRoute(route, step.played ? this.play(move, agenda) : without);
      if (!step.played) return;
      this.position.undo();
      agenda = without;
    }
    this.isWanted = this.cases.open.delete(this.cases.nameOf(agenda));
    this.checkTree(agenda, 0);
  }

  play(/** @type {number} */ move, /** @type {number[]} */ agenda) {
    this.births[dotOf(move)] ||= this.nextBirth++;
    return this.position.play(move, agenda);
  }

  readStep() {
    for (let step = 0, shift = 0; ; shift += 7) {
      demand(this.at < this.bytes.length && shift < 28, "a step is missing, or too large");
      step |= (this.bytes[this.at] & 127) << shift;
      if (this.bytes[this.at++] < 128) return step;
    }
  }

  /** Returns the case's bound, and leaves its facts in `sets[level]`. @returns {number} */
  checkTree(/** @type {number[]} */ agenda, /** @type {number} */ level, isCovered = () => false) {
    this.sets[level] ??= new Int32Array(MAX_WORDS);
    const facts = this.sets[level];
    const step = agenda.length > 0 ? this.readStep() : OPEN_STEP;
    if (step === SPLIT_STEP) return this.split(agenda, level);
    for (let word = 0; word < this.words; word++) facts[word] = 0;
    if (step >= FIRST_LEMMA_STEP) return this.cite(step - FIRST_LEMMA_STEP, agenda, facts);
    if (step === COVERED_STEP) demand(isCovered(), "it drops a branch that the one before does not cover");
    else if (this.isWanted) this.cases.leaveOpen(agenda);
    if (step === OPEN_STEP && agenda.length > 0) this.leftOpen++;
    return 0;
  }

  /** Inference 4: a lemma bounds any case that has its agenda, and in which its facts hold. */
  cite(/** @type {number} */ name, /** @type {number[]} */ agenda, /** @type {Int32Array} */ facts) {
    const bound = this.shelves[name % 3].fetch(Math.floor(name / 3), agenda, facts);
    for (let word = 0; word < this.words; word++) {
      for (let bits = facts[word]; bits !== 0; bits &= bits - 1) {
        const fact = this.factOf[32 * word + 31 - Math.clz32(bits & -bits)];
        demand(this.position.truth[fact] > 0, "it cites a lemma with a fact that does not hold");
      }
    }
    if (this.isWanted) this.cases.close(bound);
    return bound;
  }

  /** Inference 1, on the agenda's first line. Unless it leaves a case open, it gives a lemma. */
  split(/** @type {number[]} */ agenda, /** @type {number} */ level) {
    const { leftOpen } = this;
    const splitsBefore = this.splits++;
    const [next, without] = [this.play(agenda[0], agenda), agenda.slice(1)];
    const withLine = 1 + this.checkTree(next, level);
    const facts = this.sets[level];
    const restsOnMove = this.explain(agenda[0], facts);
    this.position.undo();
    // Inference 4 again: facts that hold without the move, and an agenda with all the other lines, cover the second branch.
    const covers = () => !restsOnMove && this.leftOpen === leftOpen && without.every((move) => next.includes(move));
    const bound = Math.max(withLine, this.checkTree(without, level + 1, covers));
    for (let word = 0; word < this.words; word++) facts[word] |= this.sets[level + 1][word];
    const splits = this.splits - splitsBefore;
    const shelf = this.shelves[splits < 4 ? 0 : splits < 64 ? 1 : 2];
    if (this.leftOpen === leftOpen) shelf.add(bound, agenda, facts, this.words);
    return bound;
  }

  /**
   * Turns the facts after a move into facts before it. Wherever these hold, the move has the same dot, and makes no line
   * legal that it has not made legal here: for each other line through its dot, they give a reason.
   * Returns whether they rested on what the move itself makes true, which need not be true before it.
   */
  explain(/** @type {number} */ move, /** @type {Int32Array} */ facts) {
    const { truth, length, reach, through } = this.position;
    const { births, fixed } = this;
    const played = lineOf(move);
    let rested = this.drop(facts, DOT + dotOf(move));
    for (let by = -reach; by <= reach; by++) rested |= this.drop(facts, CLOSED + played + 4 * by * strideOf(played));
    for (const offset of through) {
      const line = 4 * dotOf(move) + offset;
      const stride = strideOf(line);
      const overlapsMove = (line & 3) === (played & 3) && Math.abs(line - played) <= 4 * reach * Math.abs(stride);
      if (overlapsMove || fixed[CLOSED + line]) continue;
      const end = (line >> 2) + length * stride;
      let youngest = -1;
      let second = -1;
      for (let cell = line >> 2; cell !== end; cell += stride) {
        if (!truth[EMPTY + cell]) continue;
        if (youngest < 0 || births[cell] > births[youngest]) {
          second = youngest;
          youngest = cell;
        } else if (second < 0 || births[cell] > births[second]) second = cell;
      }
      if (second >= 0) {
        this.add(facts, EMPTY + youngest);
        this.add(facts, EMPTY + second);
      } else if (youngest < 0) {
        for (let cell = line >> 2; cell !== end; cell += stride) {
          if (fixed[DOT + cell] || cell === dotOf(move) || this.has(facts, DOT + cell)) continue;
          this.add(facts, truth[CLOSED + line] ? CLOSED + line : DOT + cell);
        }
      } else if (truth[CLOSED + line]) this.add(facts, CLOSED + line);
    }
    this.add(facts, EMPTY + dotOf(move));
    return rested !== 0;
  }

  add(/** @type {Int32Array} */ facts, /** @type {number} */ fact) {
    if (this.bitOf[fact] < 0) {
      this.bitOf[fact] = this.factOf.push(fact) - 1;
      this.words = Math.ceil(this.factOf.length / 32);
      demand(this.words <= MAX_WORDS, "it needs too many facts");
    }
    facts[this.bitOf[fact] >> 5] |= 1 << (this.bitOf[fact] & 31);
  }

  has(/** @type {Int32Array} */ facts, /** @type {number} */ fact) {
    return this.bitOf[fact] < 0 ? 0 : facts[this.bitOf[fact] >> 5] & (1 << (this.bitOf[fact] & 31));
  }

  drop(/** @type {Int32Array} */ facts, /** @type {number} */ fact) {
    const bit = this.has(facts, fact);
    if (bit) facts[this.bitOf[fact] >> 5] ^= bit;
    return bit;
  }
}

const [MAX_LINE_BYTES, MAX_PART_BYTES] = [1 << 20, 1 << 29];

class Reader {
  rest = Buffer.alloc(0);

  constructor(/** @type {AsyncIterable<Uint8Array>} */ source) {
    this.chunks = pipeline(source, createGunzip({ chunkSize: 1 << 18 }), () => {})[Symbol.asyncIterator]();
  }

  /** Reads on until so many bytes are at hand, and returns whether they are. */
  async fill(/** @type {number} */ wanted) {
    const chunks = [this.rest];
    for (let size = this.rest.length; size < wanted; size += chunks[chunks.length - 1].length) {
      const { done, value } = await this.chunks.next();
      if (done) break;
      chunks.push(value);
    }
    if (chunks.length > 1) this.rest = Buffer.concat(chunks);
    return this.rest.length >= wanted;
  }

  async take(/** @type {number} */ count) {
    demand(await this.fill(count), "the file is cut short");
    const taken = this.rest.subarray(0, count);
    this.rest = this.rest.subarray(count);
    return taken;
  }

  async takeJson() {
    while (!this.rest.includes(10)) {
      demand(this.rest.length < MAX_LINE_BYTES && (await this.fill(this.rest.length + 1)), "a line does not end");
    }
    return JSON.parse(String(await this.take(this.rest.indexOf(10) + 1))) ?? {};
  }
}

const isTable = (/** @type {unknown} */ list, /** @type {number} */ width) =>
  Array.isArray(list) && list.every((row) => row?.length === width && row.every?.(Number.isSafeInteger));
const areSteps = (/** @type {unknown} */ steps) =>
  Array.isArray(steps) &&
  steps.every((step) => typeof step?.played === "boolean" && isTable([step.line], 4) && isTable(step.images ?? [], 4));

/** Whether the start is the usual cross, with its least x and y at 0. */
function isCross(/** @type {Head} */ { variant, start }) {
  const arm = Number(variant[0]) - 2;
  const isOnStroke = (/** @type {number} */ x, /** @type {number} */ y) =>
    x % arm === 0 && (x % (3 * arm) === 0 ? y >= arm && y <= 2 * arm : y <= arm || y >= 2 * arm);
  const fits = start.every(([x, y]) => isOnStroke(x, y) || isOnStroke(y, x));
  return fits && start.flat().every((at) => at >= 0 && at <= 3 * arm) && new Set(start.map(String)).size === 12 * arm;
}

/** Returns what a certificate establishes, or throws a `Rejection` at the first step that does not follow. */
export async function checkCertificate(/** @type {AsyncIterable<Uint8Array>} */ source) {
  const reader = new Reader(source);
  let where = () => "its head";
  try {
    const head = await reader.takeJson();
    const { format, variant, start, moves, bound, outline } = head;
    demand(format === "krechy-certificate-2", "it is no certificate of format 2");
    demand(["5T", "5D", "4T", "4D", "5T#", "5D#"].includes(variant), "it names no variant that this checker knows");
    const isWhole = isTable(start, 2) && start.length > 0 && isTable(moves, 4) && Number.isSafeInteger(bound);
    demand(isWhole && areSteps(outline), "a field is missing or malformed");
    const cases = new Cases(head);
    for (let number = 1; await reader.fill(1); number++) {
      where = () => `part ${number}`;
      const part = await reader.takeJson();
      const hasSize = Number.isInteger(part.bytes) && part.bytes >= 0 && part.bytes <= MAX_PART_BYTES;
      demand(hasSize && isTable(part.moves, 4) && areSteps(part.route), "a field is missing or malformed");
      const check = new PartCheck(cases, part, await reader.take(part.bytes));
      where = () => `byte ${check.at} of part ${number}`;
      check.followRoute(part.route, check.firstAgenda);
      demand(check.at === part.bytes, "more steps follow than its trees need");
    }
    where = () => "its end";
    demand(cases.open.size === 0, `no part settles ${cases.open.size} of its cases`);
    return { variant, prefix: moves.length, bound, fromCross: isCross(head), start, moves };
  } catch (error) {
    const { message, code = "" } = /** @type {NodeJS.ErrnoException} */ (error);
    if (error instanceof Rejection || error instanceof RangeError) throw new Rejection(`at ${where()}, ${message}`);
    if (!(error instanceof SyntaxError || code.startsWith("Z_"))) throw error;
    throw new Rejection(`at ${where()}, the file is damaged, cut short, or no certificate`);
  }
}

export function describeClaim(/** @type {Claim} */ { variant, prefix, bound, fromCross, start, moves }) {
  const games = `No ${variant} game from ${fromCross ? "the cross" : `the dots ${start.join(" ")}`}`;
  if (prefix === 0) return `${games} has more than ${bound} moves.`;
  const lines = moves.map(([x1, y1, x2, y2]) => `${x1},${y1}:${x2},${y2}`).join(" ");
  return `${games} has more than ${bound} moves if it begins with these ${prefix} lines:\n${lines}`;
}

if (existsSync(process.argv[1]) && realpathSync(process.argv[1]) === fileURLToPath(import.meta.url)) {
  try {
    demand(process.argv.length === 3, "name one file: node checker.mjs FILE");
    console.log(describeClaim(await checkCertificate(createReadStream(process.argv[2]))));
  } catch (error) {
    console.error(`Nothing is established: ${/** @type {Error} */ (error).message}`);
    process.exitCode = 1;
  }
}
