/** Dimitri Tishchenko's packs: one bit for each move that ever opens, six bits a character. They hold 5T games. */
import { cross, type Game } from "../rules/game.ts";
import { comparePoints, type Move, moveKey } from "../rules/geometry.ts";
import { Position } from "../rules/position.ts";
import { claimedScoreNotes, type Draft, FormatError, toIndexed } from "./draft.ts";
import { parseLabels, type Row, type Sheet } from "./rows.ts";

const ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
const BITS = 6;
const VARIANT = "5T";
const LENGTH = 5;
/** A pack's number for each direction in `STEPS`. */
const DIRECTION_RANKS = [2, 4, 3, 1] as const;
/** Digits alone are the start of a transcript, and an ordinary word would often decode to some short game. */
const WORD = /^(?!\d+$|[A-Z]?[a-z]+$)[A-Za-z0-9+/]+$/;
/** Below a title, a shorter word is more likely the end of a sentence than a pack. */
const MIN_LENGTH_BELOW_TITLE = 20;
/** Morpion-Julia prints the score before the pack. */
const SCORE = /^(\d{1,4})[\s,;:]+/;

export function isPack({ rows }: Sheet): boolean {
  const word = rows.at(-1)?.text.replace(SCORE, "") ?? "";
  if (!WORD.test(word)) return false;
  if (rows.length === 1) return true;
  return word.length >= MIN_LENGTH_BELOW_TITLE && !rows.some((row) => /^\W*\d+\W+\d+\W+\d+\W+\d/.test(row.text));
}

export function parsePack({ rows, comments }: Sheet): Draft {
  const titles = rows.slice(0, -1).map((row) => row.text);
  const { text, line } = rows.at(-1) as Row;
  const word = text.replace(SCORE, "");
  if (titles.some((title) => title.length >= MIN_LENGTH_BELOW_TITLE && WORD.test(title.replace(SCORE, "")))) {
    throw new FormatError({ kind: "pack-several" }, { line });
  }
  const bitAt = (index: number): boolean =>
    ((ALPHABET.indexOf(word[Math.floor(index / BITS)] ?? "A") >> (BITS - 1 - (index % BITS))) & 1) === 1;

  const position = new Position(VARIANT, cross(VARIANT));
  let read = 0;
  for (const move of offers(position)) {
    if (bitAt(read++) && position.play(move)) {
      throw new FormatError({ kind: "pack-closed-move", character: Math.ceil(read / BITS) }, { line });
    }
  }
  for (let index = read; index < word.length * BITS; index++) {
    if (bitAt(index)) throw new FormatError({ kind: "pack-tail" }, { line });
  }
  const notes = claimedScoreNotes(Number(SCORE.exec(text)?.[1]), position.score);
  if (position.legalMoves().length > 0) notes.push({ kind: "unfinished-pack" });
  return {
    moves: position.game.moves,
    ...parseLabels([...titles, ...comments]),
    variant: VARIANT,
    origin: { x: 0, y: 0 },
    notes,
  };
}

export function writePack(game: Game): string {
  const wanted = new Set(game.moves.map(moveKey));
  const position = new Position(VARIANT, cross(VARIANT));
  let bits = "";
  for (const move of offers(position, () => position.score < wanted.size)) {
    const played = wanted.has(moveKey(move));
    if (played) position.play(move);
    bits += played ? "1" : "0";
  }
  const groups = bits.match(/.{1,6}/g) ?? [];
  const word = groups.map((group) => ALPHABET[Number.parseInt(group.padEnd(BITS, "0"), 2)]).join("");
  // Zeros at the end change nothing, and keep the pack from being taken for a number or an ordinary word.
  return `${WORD.test(word) ? word : `${word}A`}\n`;
}

/**
 * The moves that take a bit each, while the caller plays those that it wants. A round settles all of its moves for
 * good, so the next one holds just those that its dots have opened.
 */
function* offers(position: Position, goOn: () => boolean = () => true): Generator<Move> {
  let round = position.legalMoves().sort(compareMoves);
  while (round.length > 0) {
    const before = position.score;
    yield* round;
    if (!goOn()) return;
    const opened = position.game.moves.slice(before).flatMap(({ dot }) => position.legalMovesThrough(dot));
    // Two new dots on one line open the same move.
    round = opened
      .sort(compareMoves)
      .filter((move, index) => index === 0 || compareMoves(opened[index - 1] as Move, move));
  }
}

function compareMoves(a: Move, b: Move): number {
  return comparePoints(a.dot, b.dot) || comparePoints(a.from, b.from) || rankOf(a) - rankOf(b);
}

function rankOf(move: Move): number {
  return DIRECTION_RANKS[toIndexed(move, LENGTH).direction];
}
