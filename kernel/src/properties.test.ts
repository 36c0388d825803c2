/** What must hold for any job. These run on the debug build, which audits the board after every move and mutation. */
import {
  boundsOf,
  CROSS_VARIANTS,
  cross,
  dotsOf,
  FREE_VARIANTS,
  gameOfClaim,
  isCross,
  loopOf,
  mapMove,
  newGame,
  Position,
  replay,
  SEARCHES,
} from "@krechy/shared";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { debugKernels } from "../../test/support/debug-kernel.ts";
import { coldJob, coldJobOf, loadKernel } from "./node.ts";

const kernels = await debugKernels();
/** Proofs, counts and 5T+ have modules, and tests, of their own. */
const MAIN_SEARCHES = SEARCHES.filter((search) => !loopOf(search).folder);
const STRATEGIES = [...new Set(MAIN_SEARCHES.map(({ strategy }) => strategy))];
const VARIANTS = [...new Set(MAIN_SEARCHES.map(({ variant }) => variant))];
const anyVariant = fc.constantFrom(...CROSS_VARIANTS);
const anySeed = fc.nat();
const check = (numRuns, ...rest) => fc.assert(fc.property(...rest), { seed: 20261225, numRuns });

const lineName = ({ from, to }) => [`${from.x},${from.y}`, `${to.x},${to.y}`].sort().join(" ");
const names = (moves) => moves.map((move) => `${move.dot.x},${move.dot.y} ${lineName(move)}`).sort();
const randomGame = (variant, seed) => ({
  ...newGame(variant),
  moves: kernels[variant].run(coldJob(variant, "random", seed, 1)).best.moves,
});
const jobFrom = (game, strategy, budget) => ({
  ...coldJob(game.variant, strategy, 1, budget),
  start: game.start,
  prefix: game.moves,
});
const island = (variant, seed, budget, more = {}) => ({ ...coldJob(variant, "archive", seed, budget), ...more });
const run = (job, cutoff) => kernels[job.variant].run(job, cutoff);

function expectFinished(game) {
  const { position, foul } = replay(game);
  expect(foul).toBeUndefined();
  expect(position.legalMoves()).toEqual([]);
}

/** Runs a backtracking job and every branch that comes of it, deepest first, as a one-thread hunt does. */
function exhaust(game, budget) {
  const total = { positions: 0, outgrown: 0, jobs: 0, best: undefined };
  const frontier = [{ prefix: game.moves, excluded: [] }];
  while (frontier.length > 0) {
    const result = kernels[game.variant].run({ ...jobFrom(game, "backtrack", budget), ...frontier.pop() });
    expect(result.done).toBe(true);
    frontier.push(...(result.branches ?? []));
    total.positions += result.work.positions;
    total.outgrown += result.outgrown;
    total.jobs++;
    if (result.best && result.best.score > (total.best?.score ?? 0)) total.best = result.best;
  }
  return total;
}

/** Every order of moves on the referee's board, with a table of the positions seen. */
function searchNaively(game) {
  const { position } = replay(game);
  const seen = new Set();
  let best = 0;
  const visit = (lines) => {
    for (const move of position.legalMoves()) {
      const more = [...lines, lineName(move)].sort();
      if (seen.has(more.join())) continue;
      seen.add(more.join());
      position.play(move);
      best = Math.max(best, position.score);
      visit(more);
      position.undo();
    }
  };
  visit([]);
  return { positions: seen.size, best };
}

test("kernel and referee agree on the legal moves at every step, wherever the start lies", () => {
  const shift = fc.integer({ min: -1000, max: 1000 });
  check(40, anyVariant, anySeed, shift, shift, (variant, seed, right, down) => {
    const slide = ({ x, y }) => ({ x: x + right, y: y + down });
    const start = cross(variant).map(slide);
    const { moves } = kernels[variant].run({ ...coldJob(variant, "random", seed, 1), start }).best;
    const position = new Position(variant, start);
    for (const move of moves) {
      expect(names(kernels[variant].legalMoves(position.game))).toEqual(names(position.legalMoves()));
      expect(position.play(move)).toBeUndefined();
    }
    expect(position.legalMoves()).toEqual([]);
    expect(kernels[variant].legalMoves(position.game)).toEqual([]);
  });
});

test.each(MAIN_SEARCHES)(
  "the debug and release builds give one result for the $strategy search in $variant, symmetric: $symmetric",
  (search) => {
    const job = coldJobOf(search, 1, 10_000);
    expect(run(job)).toEqual(loadKernel(search.variant).run(job));
  },
);

describe.each(STRATEGIES)("the %s search", (strategy) => {
  test("keeps its prefix and gives a legal, finished game", () => {
    check(12, anyVariant, anySeed, fc.nat(15), (variant, seed, fixed) => {
      const prefix = randomGame(variant, seed).moves.slice(0, fixed);
      const { best } = kernels[variant].run({ ...coldJob(variant, strategy, seed, 30_000), prefix });
      const { position, foul } = replay({ ...newGame(variant), moves: best.moves });
      expect(foul).toBeUndefined();
      expect(position.score).toBe(best.score);
      expect(position.legalMoves()).toEqual([]);
      expect(best.moves.slice(0, fixed)).toEqual(prefix);
    });
  });
});

describe("backtracking", () => {
  test("split equals unsplit, and equals a naive search", () => {
    let splitRuns = 0;
    check(40, anyVariant, anySeed, fc.integer({ min: 1, max: 60 }), (variant, seed, budget) => {
      const finished = randomGame(variant, seed);
      const game = { ...finished, moves: finished.moves.slice(0, -7) };
      fc.pre(kernels[variant].run(jobFrom(game, "backtrack", 5000)).work.positions < 1500);
      const whole = exhaust(game, 1e9);
      const split = exhaust(game, budget);
      expect(whole.jobs).toBe(1);
      expect({ ...split, jobs: 1 }).toEqual(whole);
      expect({ positions: whole.positions, best: whole.best.score }).toEqual(searchNaively(game));
      if (split.jobs > 1) splitRuns++;
    });
    expect(splitRuns).toBeGreaterThan(20);
  });
});

describe("an island", () => {
  test("stands on a legal, finished game that keeps its prefix wherever it is stopped", () => {
    const settings = fc.record({ temperature: fc.constantFrom(0, 1, 10), fatigue: fc.constantFrom(0, 0.02, 1) });
    check(24, fc.constantFrom(...VARIANTS), fc.nat(), fc.nat(20), settings, (variant, seed, fixed, walk) => {
      const prefix = run(coldJob(variant, "random", seed, 1))
        .best.moves.slice(0, fixed)
        .slice(0, -1);
      const job = island(variant, seed, 600_000, { prefix, freeStart: false, walk: { ...walk, patience: 1e6 } });
      const search = kernels[variant].start(job);
      for (let more = true; more; ) {
        more = search.step();
        expectFinished({ variant, start: job.start, moves: search.current() });
        expect(search.current().slice(0, prefix.length)).toEqual(prefix);
      }
    });
  });

  test("reports a game of over 250 moves exactly", () => {
    const field = Array.from({ length: 14 * 14 }, (_, index) => ({ x: index % 14, y: Math.floor(index / 14) }));
    const job = island("5T", 1, 5_000_000, { start: field.filter(({ x, y }) => (x + 2 * y) % 5 !== 0) });
    const { best } = run(job);
    expect(best.score).toBeGreaterThan(250);
    expectFinished(gameOfClaim(job, best));
  });
});

describe.each(FREE_VARIANTS)("a free start in %s", (variant) => {
  test("gives a legal, finished game from 36 dots of its own choosing", () => {
    check(15, fc.nat(), fc.integer({ min: 20_000, max: 1_500_000 }), (seed, budget) => {
      const job = island(variant, seed, budget);
      const game = gameOfClaim(job, run(job).best);
      expect([game.start.length, isCross(game)]).toEqual([36, false]);
      expectFinished(game);
    });
  });

  test("gives a warm game back whole, wherever it lies across the seam", () => {
    const job = island(variant, 1, 3_000_000);
    const game = gameOfClaim(job, run(job).best);
    check(40, fc.integer({ min: -40, max: 40 }), fc.integer({ min: -40, max: 40 }), (right, down) => {
      const slide = ({ x, y }) => ({ x: x + right, y: y + down });
      const slid = { start: game.start.map(slide), warm: game.moves.map((move) => mapMove(move, slide)) };
      const back = gameOfClaim(job, run(island(variant, 1, 1, slid)).best);
      expect(back).toEqual(game);
      expect(boundsOf(dotsOf(back))).toMatchObject({ minX: 0, minY: 0 });
    });
  });
});

describe("the number of starting dots that a search chooses", () => {
  const jobWith = (dots) =>
    island("5T#", 1, 300_000, { start: Array.from({ length: dots }, (_, x) => ({ x: x % 8, y: x >> 3 })) });

  test("may be 40", () => {
    const game = gameOfClaim(jobWith(40), run(jobWith(40)).best);
    expect(new Set(dotsOf(game).map(JSON.stringify)).size).toBe(40 + game.moves.length);
  });

  test("may not be 41", () => {
    expect(() => run(jobWith(41))).toThrow("can choose at most 40 starting dots, and this job has 41");
  });
});

describe("a game that outgrows the kernel", () => {
  const row = (from, to) => Array.from({ length: to - from + 1 }, (_, index) => ({ x: from + index, y: 0 }));
  const gameOn = (start) => ({ variant: "5T", start, moves: [] });

  test.each(STRATEGIES)("is counted by the %s search and never wrapped", (strategy) => {
    // Thirty columns wide, with a move off each end: on a bare torus those two would meet.
    const game = gameOn([...row(0, 3), ...row(26, 29)]);
    const { outgrown, best } = kernels["5T"].run(jobFrom(game, strategy, 2000));
    expect(outgrown).toBeGreaterThan(0);
    expect(replay({ ...game, moves: best.moves }).foul).toBeUndefined();
    const { minX, maxX } = boundsOf(dotsOf({ ...game, moves: best.moves }));
    expect(maxX - minX).toBeLessThan(30);
  });

  test.each(STRATEGIES)("is refused by the %s search when the start alone is too wide", (strategy) => {
    const result = kernels["5T"].run(jobFrom(gameOn([...row(0, 3), ...row(40, 43)]), strategy, 2000));
    expect(result).toMatchObject({ done: true, outgrown: 1, work: { moves: 0 } });
    expect(result.best).toBeUndefined();
  });

  test.each(STRATEGIES)("is counted by the %s search when it fills the move buffer", (strategy) => {
    // A field with 40% of its points empty offers more moves than the buffer holds.
    const field = Array.from({ length: 26 * 26 }, (_, index) => ({ x: index % 26, y: Math.floor(index / 26) }));
    const start = field.filter(({ x, y }) => (x + 2 * y) % 5 !== 0 && (x + 2 * y) % 5 !== 2);
    const game = { variant: "4T", start, moves: [] };
    const { outgrown, best } = kernels["4T"].run(jobFrom(game, strategy, 20_000));
    expect(outgrown).toBeGreaterThan(0);
    expect(replay({ ...game, moves: best?.moves ?? [] }).foul).toBeUndefined();
  });

  test("is not one that merely crosses the seam", () => {
    const slide = ({ x, y }) => ({ x: x + 27, y: y - 5 });
    const game = randomGame("5T", 4);
    const prefix = { ...game, moves: game.moves.slice(0, -6) };
    const slid = { ...game, start: game.start.map(slide), moves: prefix.moves.map((move) => mapMove(move, slide)) };
    expect(exhaust(slid, 1e9)).toMatchObject({ outgrown: 0, positions: exhaust(prefix, 1e9).positions });
  });
});
