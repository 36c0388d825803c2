/** Games for the tests of the referee and the formats. */
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import {
  accepts,
  CROSS_VARIANTS,
  cross,
  FREE_VARIANTS,
  mapMove,
  Position,
  strategiesOf,
  translate,
} from "@krechy/shared";
import fc from "fast-check";

const fixture = (name) => fileURLToPath(new URL(`../fixtures/olympiad/${name}`, import.meta.url));

export const TEN_PATH = fixture("rules-example-10.txt");
export const FOUR_PATH = fixture("rules-figure-4.txt");
export const TEN = readFileSync(TEN_PATH, "utf8");
export const FOUR = readFileSync(FOUR_PATH, "utf8");

/** The numbers of a transcript that has one move a line. */
export const rowsOf = (text) =>
  text
    .trim()
    .split("\n")
    .map((line) => line.trim().split(/ +/).map(Number));

export const move = (x, y, x0, y0, x1, y1) => ({ dot: { x, y }, from: { x: x0, y: y0 }, to: { x: x1, y: y1 } });

export const movesOf = (text) => rowsOf(text).map((row) => move(...row));

/** Legal as 5T+ alone: move 9 draws a line over five old dots, and puts its own dot beyond it. */
export const LITERAL_GAME = `2 9 2 9 6 9
2 7 0 5 4 9
6 5 6 5 6 9
4 3 0 3 4 3
5 4 3 2 7 6
5 6 5 6 9 6
3 4 3 0 3 4
4 5 2 7 6 3
7 8 2 3 6 7
`;

/** Each choice picks one of the legal moves, until either runs out. */
export function playChoices(variant, choices, start = cross(variant)) {
  const position = new Position(variant, start);
  for (const choice of choices) {
    const moves = position.legalMoves();
    if (moves.length === 0) break;
    position.play(moves[choice % moves.length]);
  }
  return position.game;
}

export const choices = (minLength = 0) => fc.array(fc.nat(999), { minLength, maxLength: 120, size: "max" });

/** Random games from the cross, finished and unfinished. */
export const anyGame = (variants = CROSS_VARIANTS, minLength = 0) =>
  fc.tuple(fc.constantFrom(...variants), choices(minLength)).map(([variant, picks]) => playChoices(variant, picks));

/** 36 distinct dots in a box of 8 by 8 points, dense enough to play from. */
const freeStart = fc
  .shuffledSubarray([...Array(64).keys()], { minLength: 36, maxLength: 36 })
  .map((cells) => cells.map((cell) => ({ x: cell % 8, y: cell >> 3 })));

export const anyFreeGame = (variants = FREE_VARIANTS, minLength = 0) =>
  fc.tuple(fc.constantFrom(...variants), choices(minLength), freeStart).map((args) => playChoices(...args));

export function shifted(game, by) {
  const shift = (point) => translate(point, by);
  return { ...game, start: game.start.map(shift), moves: game.moves.map((each) => mapMove(each, shift)) };
}

/** A square of 6 by 6 dots around the origin. */
export const SQUARE = Array.from({ length: 36 }, (_, cell) => ({ x: (cell % 6) - 3, y: Math.floor(cell / 6) - 3 }));

/** Twelve moves from the square, which are legal in both free variants. */
export const FREE_GAME = { ...playChoices("5D#", Array(12).fill(0), SQUARE), variant: "5T#" };

/** The strategies that find games, as a count does not. */
export const GAME_STRATEGIES = strategiesOf("5T").filter((strategy) => !accepts(strategy, "depth"));
