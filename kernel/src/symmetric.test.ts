import { boundsOf, gameOfClaim, mapMove, replay, SEARCHES } from "@krechy/shared";
import { describe, expect, test } from "vitest";
import { debugKernels } from "../../test/support/debug-kernel.ts";
import { coldJob, loadKernel, runSamples } from "./node.ts";

const symmetricJob = (variant, seed, budget) => ({ ...coldJob(variant, "archive", seed, budget), symmetric: true });

function expectLegalPairs(job, claim) {
  expect(replay(gameOfClaim(job, claim)).foul).toBeUndefined();
  const { maxX, maxY, minX, minY } = boundsOf(job.start);
  const turn = ({ x, y }) => ({ x: minX + maxX - x, y: minY + maxY - y });
  const twinOf = ({ dot, from, to }) => mapMove({ dot, from: to, to: from }, turn);
  const firsts = claim.moves.filter((_, index) => index % 2 === 0);
  expect(claim.moves).toEqual(firsts.flatMap((move) => [move, twinOf(move)]));
}

describe.each(SEARCHES.filter(({ symmetric }) => symmetric))("a symmetric island in $variant", (search) => {
  const { variant } = search;
  const kernel = loadKernel(variant);

  test("finds legal games in pairs, from cold, a prefix and a warm game", () => {
    for (const { job, result } of runSamples(kernel, search)) {
      expectLegalPairs(job, result.best);
      if (result.peer) expectLegalPairs(job, result.peer);
      expect(result.best.moves.slice(0, job.prefix.length)).toEqual(job.prefix);
      expect(result.best.score).toBeGreaterThanOrEqual(job.prefix.length + (job.warm?.length ?? 0));
    }
  });

  test("pairs up a warm game that comes in another order", () => {
    const job = symmetricJob(variant, 2, 50_000);
    const { moves } = kernel.run(job).best;
    // One twin changes places with the next move, which does not need it.
    const delayed = moves.map((_, index) => moves.toSpliced(index, 2, moves[index + 1], moves[index])).slice(0, -1);
    const warm = delayed.find((order, index) => index % 2 === 1 && !replay(gameOfClaim(job, { moves: order })).foul);
    expect(kernel.run({ ...job, warm, budget: 1 }).best.moves).toEqual(moves);
  });

  test("ends with no game after a prefix that leaves no pair", () => {
    const job = symmetricJob(variant, 3, 50_000);
    const result = kernel.run({ ...job, prefix: kernel.run(job).best.moves });
    expect([result.done, result.best]).toEqual([true, undefined]);
  });
});

test.each(["5T", "4D"])("the symmetric island in %s passes the audit after every mutation", async (variant) => {
  const job = symmetricJob(variant, 4, 300_000);
  expect((await debugKernels([job]))[variant].run(job)).toEqual(loadKernel(variant).run(job));
});

test.each([
  ["5T", 136],
  ["5D", 68],
])(
  "a few cold islands reach the best published symmetric score of %s, %i",
  (variant, target) => {
    const kernel = loadKernel(variant);
    const reaches = (_, stream) =>
      kernel.run({ ...symmetricJob(variant, 1, 1e9), stream }, { target }).best.score >= target;
    expect(Array.from({ length: 20 }).some(reaches)).toBe(true);
  },
  60_000,
);
