import fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  anyGame,
  choices,
  FOUR,
  LITERAL_GAME,
  move,
  movesOf,
  playChoices,
  TEN,
} from "../../../test/support/sample-games.ts";
import { cross, dotsOf, isCross, newGame } from "./game.ts";
import { advance, boundsOf, DIRECTIONS, mapMove, samePoint } from "./geometry.ts";
import { Position } from "./position.ts";
import { replay } from "./referee.ts";
import { CROSS_VARIANTS, RULES } from "./variant.ts";

const sorted = (moves) => moves.map((each) => JSON.stringify(each)).sort();

function perft(position, depth) {
  const moves = position.legalMoves();
  if (depth === 1) return moves.length;
  let count = 0;
  for (const each of moves) {
    position.play(each);
    count += perft(position, depth - 1);
    position.undo();
  }
  return count;
}

/** The rules once more, from their wording: every line in reach, compared point by point with every line drawn. */
function movesByBruteForce(game) {
  const { length, touching } = RULES[game.variant];
  const name = ({ x, y }) => `${x},${y}`;
  const dots = new Set(dotsOf(game).map(name));
  const steps = [...Array(length).keys()];
  const drawn = game.moves.map(({ from, to }) => {
    const [dx, dy] = [Math.sign(to.x - from.x), Math.sign(to.y - from.y)];
    return { dx, dy, points: steps.map((step) => name({ x: from.x + step * dx, y: from.y + step * dy })) };
  });
  const { minX, minY, maxX, maxY } = boundsOf(dotsOf(game));
  const moves = [];
  for (let x = minX - 1; x <= maxX + 1; x++) {
    for (let y = minY - 1; y <= maxY + 1; y++) {
      for (const direction of DIRECTIONS) {
        const points = steps.map((step) => advance({ x, y }, direction, step));
        const empty = points.filter((point) => !dots.has(name(point)));
        if (empty.length !== 1) continue;
        const parallel = drawn.filter(({ dx, dy }) => dx * (points[1].y - y) === dy * (points[1].x - x));
        const shared = parallel.map((line) => points.filter((point) => line.points.includes(name(point))).length);
        if (shared.some((count) => count > (touching ? 1 : 0))) continue;
        moves.push({ dot: empty[0], from: points[0], to: points.at(-1) });
      }
    }
  }
  return moves;
}

describe("legal moves", () => {
  test.each([
    ["5T", [28, 748, 18_992]],
    ["5D", [28, 740, 18_416]],
    ["4T", [40, 1496, 52_352]],
    ["4D", [40, 1480, 50_648]],
  ])("%s has the known numbers of games of one to three moves", (variant, counts) => {
    expect([1, 2, 3].map((depth) => perft(new Position(variant, cross(variant)), depth))).toEqual(counts);
  });

  test("are those that the wording of the rules allows, from the cross and from any dots", () => {
    const dot = fc.record({ x: fc.integer({ min: -3, max: 3 }), y: fc.integer({ min: -3, max: 3 }) });
    const start = fc.uniqueArray(dot, { minLength: 15, maxLength: 35, comparator: samePoint });
    const custom = fc.tuple(fc.constantFrom(...CROSS_VARIANTS), choices(), start).map((args) => playChoices(...args));
    fc.assert(
      fc.property(fc.oneof(anyGame(), custom), fc.nat(40), (whole, count) => {
        const game = { ...whole, moves: whole.moves.slice(0, count) };
        expect(sorted(replay(game).position.legalMoves())).toEqual(sorted(movesByBruteForce(game)));
      }),
      { seed: 1, numRuns: 200 },
    );
  });

  test("through a dot are just those whose line covers it", () => {
    fc.assert(
      fc.property(anyGame(), fc.nat(30), (game, count) => {
        const { position } = replay({ ...game, moves: game.moves.slice(0, count) });
        const all = position.legalMoves();
        for (const dot of dotsOf(position.game)) {
          const covers = ({ from, to }) =>
            (dot.x - from.x) * (to.y - dot.y) === (dot.y - from.y) * (to.x - dot.x) &&
            (dot.x - from.x) * (to.x - dot.x) + (dot.y - from.y) * (to.y - dot.y) >= 0;
          expect(sorted(position.legalMovesThrough(dot))).toEqual(sorted(all.filter(covers)));
        }
      }),
      { seed: 2, numRuns: 40 },
    );
  });

  test("do not depend on where the dots lie", () => {
    const far = ({ x, y }) => ({ x: x + 1e14, y: y - 1e14 });
    const game = { variant: "5T", start: cross("5T").map(far), moves: movesOf(TEN).map((each) => mapMove(each, far)) };
    const { position, foul } = replay(game);
    expect([foul, position.legalMoves().length, isCross(game)]).toEqual([undefined, 14, false]);
  });
});

test("undo restores each earlier position, and leaves games handed out before alone", () => {
  fc.assert(
    fc.property(anyGame(), (game) => {
      const position = new Position(game.variant, game.start);
      const before = game.moves.map((each) => {
        const open = position.legalMoves();
        position.play(each);
        return open;
      });
      const whole = position.game;
      for (const each of game.moves.toReversed()) {
        expect(position.undo()).toBe(each);
        expect(position.legalMoves()).toEqual(before.pop());
      }
      expect([position.undo(), position.score, whole]).toEqual([undefined, 0, game]);
    }),
    { seed: 3, numRuns: 30 },
  );
});

describe("refusals", () => {
  const opening = move(4, 3, 0, 3, 4, 3);

  // Where it can, a move also has every later fault, which pins the order of the causes.
  test.each([
    ["a short line", move(3, 0, 1, 3, 4, 3), { code: "bad-line", length: 5 }],
    ["a long line", move(5, 3, 0, 3, 5, 3), { code: "bad-line", length: 5 }],
    ["a crooked line", move(0, 0, 0, 0, 4, 2), { code: "bad-line", length: 5 }],
    ["a line of one point", move(5, 5, 5, 5, 5, 5), { code: "bad-line", length: 5 }],
    ["a dot off its line", move(3, 0, 1, 3, 5, 3), { code: "dot-not-on-line", point: { x: 3, y: 0 } }],
    ["a dot just past its line", move(5, 3, 0, 3, 4, 3), { code: "dot-not-on-line", point: { x: 5, y: 3 } }],
    ["a dot on a dot", move(2, 3, 1, 3, 5, 3), { code: "dot-occupied", point: { x: 2, y: 3 } }],
    ["a line over a gap", move(-1, 3, -2, 3, 2, 3), { code: "missing-dot", point: { x: -2, y: 3 } }],
    ["two shared points", move(5, 3, 7, 3, 3, 3), { code: "overlap", otherMove: 1 }],
  ])("%s is refused and changes nothing", (_, wrong, refusal) => {
    const { position } = replay({ ...newGame("5T"), moves: [opening] });
    const open = position.legalMoves();
    expect(position.play(wrong)).toEqual(refusal);
    expect([position.score, position.legalMoves()]).toEqual([1, open]);
  });

  test.each([
    [opening, move(5, 3, 4, 3, 8, 3)],
    [move(5, 3, 5, 3, 9, 3), move(4, 3, 1, 3, 5, 3)],
  ])("a shared end is legal in 5T alone, on either side", (...moves) => {
    expect(replay({ ...newGame("5T"), moves }).foul).toBeUndefined();
    expect(replay({ ...newGame("5D"), moves }).foul).toEqual({ code: "overlap", otherMove: 1, move: 2 });
  });
});

describe("the olympiad's examples", () => {
  test("the ten moves are legal as 5T, and touch at move 6", () => {
    const { position, foul } = replay({ ...newGame("5T"), moves: movesOf(TEN) });
    expect([foul, position.score, position.legalMoves().length]).toEqual([undefined, 10, 14]);
    expect(replay({ ...newGame("5D"), moves: movesOf(TEN) }).foul).toMatchObject({ code: "overlap", move: 6 });
  });

  test("the four moves need the cross on -4..5", () => {
    const start = cross("5T").map(({ x, y }) => ({ x: x - 4, y: y - 4 }));
    const { position, foul } = replay({ variant: "5T", start, moves: movesOf(FOUR) });
    expect([foul, position.legalMoves().length]).toEqual([undefined, 22]);
    expect(replay({ ...newGame("5T"), moves: movesOf(FOUR) }).foul).toMatchObject({ code: "missing-dot", move: 1 });
  });
});

describe("5T+", () => {
  const game = { ...newGame("5T"), moves: movesOf(LITERAL_GAME) };

  test("allows a dot off its line, which 5T refuses", () => {
    expect(replay(game, "5T+").foul).toBeUndefined();
    expect(replay(game).foul).toMatchObject({ code: "dot-not-on-line", move: 9 });
  });

  test("still wants an empty point and five dots under the line", () => {
    const { position } = replay({ ...game, moves: game.moves.slice(0, 8) }, "5T+");
    expect(position.check(move(3, 0, 2, 3, 6, 7))).toMatchObject({ code: "dot-occupied" });
    expect(position.check(move(20, 20, 0, 2, 0, 6))).toEqual({ code: "missing-dot", point: { x: 0, y: 2 } });
    expect(position.legalMoves()).toContainEqual(game.moves[8]);
  });

  test("offers on each point exactly the moves that the referee accepts there", () => {
    const around = (count) =>
      Array.from({ length: count * count }, (_, cell) => [cell % count, Math.floor(cell / count)]);
    const lines = around(22).flatMap(([x, y]) =>
      [
        [4, 0],
        [0, 4],
        [4, 4],
        [4, -4],
      ].map(([dx, dy]) => ({ from: { x: x - 6, y: y - 6 }, to: { x: x - 6 + dx, y: y - 6 + dy } })),
    );
    const { position } = replay({ ...game, moves: game.moves.slice(0, 8) }, "5T+");
    const sorted = (moves) => moves.map((each) => JSON.stringify(each)).sort();
    expect(position.spareLines()).toContainEqual({ from: game.moves[8].from, to: game.moves[8].to });
    for (const dot of [...position.legalMoves().map((each) => each.dot), { x: 40, y: -7 }, { x: 3, y: 0 }]) {
      const accepted = lines.map((line) => ({ dot, ...line })).filter((each) => !position.check(each));
      expect(sorted(position.legalMovesAt(dot))).toEqual(sorted(accepted));
    }
    expect(replay(position.game, "5T").position.spareLines()).toEqual([]);
  });
});

test("a copy and its original go on apart, and each can take back every move", () => {
  fc.assert(
    fc.property(anyGame(), fc.nat(), (game, cut) => {
      const opening = { ...game, moves: game.moves.slice(0, cut % (game.moves.length + 1)) };
      const original = replay(opening).position;
      const copy = original.copy();
      const expectAt = (position, expected) => {
        expect(position.game).toEqual(expected);
        expect(sorted(position.legalMoves())).toEqual(sorted(replay(expected).position.legalMoves()));
      };
      for (const each of game.moves.slice(opening.moves.length)) expect(copy.play(each)).toBeUndefined();
      expectAt(original, opening);
      while (original.undo());
      expectAt(copy, game);
      while (copy.undo());
      expectAt(copy, { ...game, moves: [] });
    }),
    { seed: 1, numRuns: 20 },
  );
});
