/** What the release build is known to find and count. */
import {
  DEFAULT_SETTINGS,
  dotsOf,
  FREE_VARIANTS,
  gameOfClaim,
  KERNEL_MOVES,
  KERNEL_SPAN,
  replay,
  STRATEGY_TABLE,
  strategiesOf,
  VARIANTS,
} from "@krechy/shared";
import { describe, expect, test } from "vitest";
import { GAME_STRATEGIES } from "../../test/support/sample-games.ts";
import { coldJob, loadKernel } from "./node.ts";

const kernels = Object.fromEntries(VARIANTS.map((variant) => [variant, loadKernel(variant)]));
const island = (variant, seed, budget, more = {}) => ({ ...coldJob(variant, "archive", seed, budget), ...more });
/** A job of the strategy that takes about as long as so many random moves. */
const asLongAs = (moves, strategy, seed) => coldJob("5T", strategy, seed, moves / STRATEGY_TABLE[strategy].moveCost);
const run = (job, cutoff) => kernels[job.variant].run(job, cutoff);

describe.each(strategiesOf("5T"))("the %s search", (strategy) => {
  test("gives the same result on a used kernel as on a new one", () => {
    const job = asLongAs(200_000, strategy, 7);
    kernels["5T"].run(coldJob("5T", "archive", 8, 300_000));
    kernels["5T"].run(asLongAs(50_000, strategy, 9));
    expect(kernels["5T"].run(job)).toEqual(loadKernel("5T").run(job));
  });

  test("has nothing to do after a finished game", () => {
    const prefix = run(coldJob("5T", "random", 1, 1)).best.moves;
    const result = run({ ...coldJob("5T", strategy, 1, 1000), prefix });
    expect(result).toEqual({ done: true, work: { games: 0, moves: 0, positions: 0 }, outgrown: 0 });
  });
});

test.each(GAME_STRATEGIES)("the %s search finds the same game again when its score is the target", (strategy) => {
  const job = asLongAs(2_000_000, strategy, 3);
  const { best } = kernels["5T"].run(job, { maxMoves: Math.floor(job.budget / 3) + 1 });
  expect(kernels["5T"].run(job, { target: best.score }).best).toEqual(best);
});

describe("random playouts", () => {
  // Gillioz's means and standard deviations over a million games.
  test.each([
    ["5T", 53.619, 17.749],
    ["5D", 42.905, 13.573],
    ["4T", 37.192, 4.466],
    ["4D", 24.055, 1.763],
  ])("of %s average %f", (variant, mean, deviation) => {
    const { histogram, work } = kernels[variant].run(coldJob(variant, "random", 5, 15_000_000));
    expect(histogram.reduce((sum, count) => sum + count)).toBe(work.games);
    expect(histogram.reduce((sum, count, score) => sum + count * score, 0)).toBe(work.moves);
    const standardError = deviation * Math.sqrt(1 / work.games + 1e-6);
    expect(Math.abs(work.moves / work.games - mean)).toBeLessThan(4 * standardError);
  });

  test("differ from stream to stream of one seed", () => {
    const games = [0, 1, 2, 3].map((stream) => kernels["5T"].run({ ...coldJob("5T", "random", 1, 1), stream }));
    expect(new Set(games.map(({ best }) => best.moves.map(JSON.stringify).sort().join())).size).toBe(4);
  });
});

describe("an island", () => {
  test("far outdoes random play on the same budget", () => {
    const bestOf = (strategy) => run(coldJob("5T", strategy, 11, 20_000_000)).best.score;
    expect(bestOf("archive")).toBeGreaterThan(bestOf("random") + 40);
  });

  test.each([
    ["4T", 62],
    ["4D", 35],
  ])("reaches the proven optimum of %s, and never passes it", (variant, optimum) => {
    expect(run(island(variant, 1, 30_000_000)).best.score).toBe(optimum);
  });

  test("starts from a warm game, and may change its opening", () => {
    const warm = run(island("5T", 2, 300_000)).best.moves;
    expect(run(island("5T", 3, 1, { warm })).best.moves).toEqual(warm);
    const improved = run(island("5T", 3, 20_000_000, { warm })).best.moves;
    expect(improved.length).toBeGreaterThan(warm.length);
    expect(improved).not.toEqual(expect.arrayContaining(warm.slice(0, 20)));
  });

  test("ends when its patience runs out, and then names a second family of its best score", () => {
    const job = island("4T", 1, 1e9, { walk: { ...DEFAULT_SETTINGS, patience: 100_000 } });
    const { done, work, best, peer } = run(job);
    expect(done).toBe(true);
    expect(work.games - run(job, { target: best.score }).work.games).toBe(100_000);
    expect(peer.moves).toHaveLength(best.score);
    const { position, foul } = replay(gameOfClaim(job, peer));
    expect([foul, position.legalMoves()]).toEqual([undefined, []]);
    expect(new Set(dotsOf(gameOfClaim(job, peer)).map(JSON.stringify))).not.toEqual(
      new Set(dotsOf(gameOfClaim(job, best)).map(JSON.stringify)),
    );
    expect(run(job, { maxMoves: work.moves - 1000 }).peer).toBeUndefined();
  });
});

test("the kernel's limits are those that the loader checks", () => {
  const { wasm } = kernels["5T"].start(coldJob("5T", "random", 1, 1));
  expect([wasm.MAX_SPAN.value, wasm.MAX_MOVES.value]).toEqual([KERNEL_SPAN, KERNEL_MOVES]);
});

describe.each(FREE_VARIANTS)("a free start in %s", (variant) => {
  test("moves the dots of a warm start, and so outdoes the same start kept fixed", () => {
    const warm = run(coldJob(variant, "random", 1, 1)).best.moves;
    // One island can be unlucky, so the best of a few counts.
    const [free, fixed] = [true, false].map((freeStart) =>
      [1, 2, 3, 4]
        .map((seed) => run(island(variant, seed, 20_000_000, { warm, freeStart })).best)
        .reduce((best, other) => (other.score > best.score ? other : best)),
    );
    expect(fixed.start).toBeUndefined();
    expect(free.score).toBeGreaterThan(fixed.score);
  });
});
