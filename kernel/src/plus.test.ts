import { gameOfClaim, halfTurnOf, isOffLine, isSymmetric, newGame, Position, replay } from "@krechy/shared";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { debugKernels, spoil } from "../../test/support/debug-kernel.ts";
import { coldJob, loadKernel, runSamples } from "./node.ts";

const kernel = loadKernel("5T+");
const cold = (seed, budget, symmetric = false) => ({ ...coldJob("5T+", "archive", seed, budget), symmetric });
const POLISH = { temperature: 0, fatigue: 0.01, patience: 1e6 };
const seeds = fc.integer({ min: 0, max: 1e9 });

function expectFinished(job, claim) {
  const game = gameOfClaim(job, claim);
  const { foul, position } = replay(game);
  expect(foul).toBeUndefined();
  // A line that overlaps its twin is of no use to a symmetric game.
  const canPair = (move) => !replay({ ...game, moves: [...game.moves, move, halfTurnOf(move, game)] }).foul;
  expect(position.legalMoves().filter((move) => !job.symmetric || canPair(move))).toEqual([]);
  expect(claim.score).toBe(game.moves.length);
  expect(game.moves.slice(0, job.prefix.length)).toEqual(job.prefix);
  if (job.symmetric) expect(isSymmetric(game)).toBe(true);
}

/** The referee plays by these numbers, and throws each spare dot some way off. */
function playBy(choices) {
  const position = new Position("5T+", newGame("5T+").start);
  for (const choice of choices) {
    const moves = position.legalMoves();
    const move = moves.find(isOffLine) ?? moves[choice % moves.length];
    if (!move) break;
    const far = { x: (choice % 23) - 6, y: (choice % 19) - 5 };
    position.play(isOffLine(move) && !position.hasDot(far) ? { ...move, dot: far } : move);
  }
  return position.game.moves;
}

describe.each([false, true])("an island in 5T+, symmetric: %s,", (symmetric) => {
  test("finds legal, finished games from cold, a prefix and a warm game", () => {
    for (const { job, result } of runSamples(kernel, { strategy: "archive", variant: "5T+", symmetric })) {
      expectFinished(job, result.best);
      if (result.peer) expectFinished(job, result.peer);
      expect(result.best.score).toBeGreaterThanOrEqual(job.prefix.length + (job.warm?.length ?? 0));
    }
  });

  test("does so for any seed and temperature, and puts dots off their lines", () => {
    let offLine = 0;
    const property = fc.property(seeds, fc.constantFrom(0, 0.7, 10), (seed, temperature) => {
      const job = { ...cold(seed, 200_000, symmetric), walk: { temperature, fatigue: 0.01, patience: 1e6 } };
      const { best } = kernel.run(job);
      expectFinished(job, best);
      offLine += best.moves.filter(isOffLine).length;
    });
    fc.assert(property, { seed: 1, numRuns: 12 });
    expect(offLine).toBeGreaterThan(12);
  });

  test("takes the same course wherever its slices end", () => {
    const job = cold(2, 600_000, symmetric);
    const search = kernel.start(job);
    for (let until = 1; until < job.budget; until += 9973) {
      search.run(until, 1000);
      expect(replay(gameOfClaim(job, { moves: search.current() })).foul).toBeUndefined();
    }
    while (search.step());
    expect(search.finish()).toEqual(kernel.run(job));
  });

  test("gives a warm game back unchanged when it has no budget", () => {
    const job = cold(3, 200_000, symmetric);
    const { moves } = kernel.run(job).best;
    expect(kernel.run({ ...job, warm: moves, budget: 1 }).best.moves).toEqual(moves);
  });

  test("ends with no game after a finished prefix", () => {
    const job = cold(4, 50_000, symmetric);
    const result = kernel.run({ ...job, prefix: kernel.run(job).best.moves });
    expect([result.done, result.best]).toEqual([true, undefined]);
  });
});

test("an island goes on from any game of the referee's, cut anywhere into a prefix and a warm game", () => {
  let scattered = 0;
  const choices = fc.array(fc.nat(9999), { minLength: 30, maxLength: 50 });
  const property = fc.property(seeds, choices, fc.nat(40), (seed, numbers, cut) => {
    const moves = playBy(numbers);
    const job = { ...cold(seed, 20_000), prefix: moves.slice(0, cut), warm: moves.slice(cut) };
    const { best } = kernel.run(job);
    const claim = best ?? { score: job.prefix.length, moves: job.prefix };
    expectFinished(job, claim);
    expect(claim.score).toBeGreaterThanOrEqual(moves.length);
    scattered += job.prefix.filter(isOffLine).length;
  });
  fc.assert(property, { seed: 2, numRuns: 25 });
  expect(scattered).toBeGreaterThan(5);
});

test("a game that would reach round the torus to a far dot of its prefix is counted as outgrown", () => {
  const results = [5, 6, 7].map((seed) => {
    const { moves } = kernel.run({ ...cold(seed, 100_000), walk: POLISH }).best;
    const cut = moves.findIndex(isOffLine);
    const opening = moves.slice(0, cut);
    const left = Math.min(...[...newGame("5T+").start, ...opening.map(({ dot }) => dot)].map(({ x }) => x));
    const job = { ...cold(seed, 500_000), prefix: [...opening, { ...moves[cut], dot: { x: left + 29, y: 4 } }] };
    const result = kernel.run(job);
    // After most openings every finished game is too wide.
    if (result.best) expectFinished(job, result.best);
    return result;
  });
  expect(results.some(({ best, outgrown }) => best && outgrown > 0)).toBe(true);
});

test("an island stops at its target", () => {
  const { best, done } = kernel.run(cold(1, 1e9), { target: 150 });
  expect([best.score >= 150, done]).toEqual([true, false]);
});

test("annealing passes the 202 of a plain walk, and ends of its patience", () => {
  const job = cold(2, 1e9);
  const { best } = kernel.run(job, { target: 203 });
  expectFinished(job, best);
  expect(best.score).toBeGreaterThan(202);

  const { done, work } = kernel.run({ ...job, walk: { temperature: 1, fatigue: 0, patience: 1000 } });
  expect([done, work.games > 40_000, work.moves < job.budget]).toEqual([true, true, true]);
});

describe("the debug build", () => {
  const build = async () => (await debugKernels([cold(1, 1)]))["5T+"];

  test("passes its audit of every kept game", async () => {
    const audited = await build();
    for (const symmetric of [false, true]) {
      for (const { job, result } of runSamples(kernel, { strategy: "archive", variant: "5T+", symmetric })) {
        expect(audited.run(job)).toEqual(result);
      }
    }
  });

  test("passes its audit of every shape, through whole cycles, from cold and from a warm game", async () => {
    const audited = await build();
    const warm = kernel.run({ ...cold(8, 1_000_000), walk: POLISH }).best.moves;
    for (const job of [cold(8, 250_000), { ...cold(9, 250_000), warm }]) {
      const search = audited.start(job);
      const stages = [];
      for (let until = 10_000; until <= job.budget; until += 10_000) {
        search.run(until, 1000);
        stages.push(search.wasm.cutStageShort());
      }
      expectFinished(job, search.finish().best);
      expect(stages).toEqual(stages.map((_, index) => index % 11));
    }
  });

  test.each([
    ["a snapshot of another board", { walk: POLISH }, "BASE_DOTS", "the dots are those of the base and the lines"],
    ["a dot that no round has put", {}, "SHAPE", "the rounds put the dots of the shape"],
  ])("catches %s", async (_, more, table, caught) => {
    const search = (await build()).start({ ...cold(7, 200_000), ...more });
    search.run(2000, 1000);
    spoil(search, table, 20, 1 << 20);
    expect(() => search.step()).toThrow(caught);
  });
});
