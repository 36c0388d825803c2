import { newGame, readGame, replay, writeGame } from "@krechy/shared";
import fc from "fast-check";
import { expect, test } from "vitest";
import { earlierGamesAfter, MAX_EARLIER_GAMES } from "./earlier-games.ts";
import { countOwnMoves, withOwnGame } from "./own-moves.ts";
import { beginsWith, firstMoves, sessionOf, shownGame, stepBy, withMove } from "./session.ts";

/** Plays the legal move of each number, or steps back by a negative one. */
function act(steps, from = { session: sessionOf(newGame("5T")), earlier: [] }) {
  return steps.reduce(({ session, earlier }, step) => {
    const moves = replay(shownGame(session)).position.legalMoves();
    const next = step < 0 ? stepBy(session, step) : withMove(session, moves[step % moves.length]);
    return { session: next, earlier: earlierGamesAfter(earlier, session, next.line, 1) };
  }, from);
}

const LONG = act(Array(18).fill(0));
const lengthsOf = ({ earlier }) => earlier.map(({ line }) => line.moves.length);

test("a displaced game is kept until it is back, and one corrected move is not", () => {
  expect(act([-99, 9, 5], LONG).earlier).toEqual([LONG.session]);
  expect(lengthsOf(act([-99, 9, -1], LONG))).toEqual([]);
  expect(lengthsOf(act([-1, 3], LONG))).toEqual([]);
  expect(lengthsOf(act([-2, 3], LONG))).toEqual([18]);
});

test("no number of short tries pushes the long game out", () => {
  const tries = Array.from({ length: 25 }, (_, index) => [-99, index + 1, 0, 0]).flat();
  const { earlier } = act(tries, LONG);
  expect(earlier).toHaveLength(MAX_EARLIER_GAMES);
  expect(earlier.at(-1)).toEqual(LONG.session);
});

test("no step takes more than one move of the game out of reach", () => {
  const steps = fc.array(fc.oneof(fc.nat(), fc.nat(), fc.integer({ min: -6, max: -1 })), {
    maxLength: 18,
    size: "max",
  });
  fc.assert(
    fc.property(steps, (all) => {
      let state = act([]);
      for (const step of all) {
        const { line } = state.session;
        state = act([step], state);
        const held = [state.session, ...state.earlier];
        expect(held.some((kept) => beginsWith(kept.line, firstMoves(line, line.moves.length - 1)))).toBe(true);
      }
    }),
    { seed: 3, numRuns: 40 },
  );
});

test("own moves are known again in every format, up to the first that is somebody else's", () => {
  const own = act([3, 17, 8, 21, 4, 11, 2, 9]).session.line;
  for (const format of ["krechy", "pentasol", "ms1", "pack", "svg"]) {
    expect([format, countOwnMoves(readGame(writeGame(own, format)).game, [own])]).toEqual([format, 8]);
  }
  expect(countOwnMoves(own, [firstMoves(own, 5)])).toBe(5);
  expect(countOwnMoves(own, [{ ...own, moves: own.moves.slice(1) }])).toBe(0);
  expect(countOwnMoves({ ...own, start: own.start.slice(1) }, [own])).toBe(0);
  expect(withOwnGame([firstMoves(own, 5), LONG.session.line], own)).toEqual([own, LONG.session.line]);
});
