import { SEARCHES, searchSignature } from "@krechy/shared";
import { describe, expect, test } from "vitest";
import { loadKernel, measureSearch, runSamples } from "./node.ts";

const samples = {};

function samplesOf(strategy) {
  const searches = SEARCHES.filter((search) => search.strategy === strategy);
  samples[strategy] ??= searches.flatMap((search) => runSamples(loadKernel(search.variant), search));
  return samples[strategy];
}

describe.each(SEARCHES)("the $strategy search in $variant", (search) => {
  test("has its recorded signature; if it was meant to change, raise its version", () => {
    expect(measureSearch(loadKernel(search.variant), search)).toBe(searchSignature(search));
  });
});

describe("the self-test", () => {
  test.each(["archive", "random", "backtrack"])(
    "of the %s search has cold jobs and prefixes, and finds a game in each",
    (strategy) => {
      expect(new Set(samplesOf(strategy).map(({ job }) => job.prefix.length > 0))).toEqual(new Set([true, false]));
      expect(samplesOf(strategy).filter(({ result }) => !result.best)).toEqual([]);
    },
  );

  test.each([
    ["backtrack", "excluded lines", ({ job }) => job.excluded.length > 0],
    ["backtrack", "branches", ({ result }) => result.branches.length > 0],
    ["backtrack", "an exhausted tree", ({ result }) => result.branches.length === 0],
    ["archive", "a warm game after a prefix", ({ job }) => job.warm && job.prefix.length > 0],
    ["archive", "a cold free start", ({ job, result }) => !job.warm && result.best.start],
    ["archive", "a warm free start", ({ job, result }) => job.warm && result.best.start],
    ["archive", "a polishing walk", ({ job }) => job.walk?.temperature === 0],
    ["archive", "an island out of patience", ({ job, result }) => result.work.moves < job.budget],
    ["archive", "a peer", ({ result }) => result.peer],
  ])("of the %s search covers %s", (strategy, _, shows) => {
    expect(samplesOf(strategy).some(shows)).toBe(true);
  });

  test("is unmoved by a counter that only another strategy uses, and by the order of a result's fields", () => {
    const search = { strategy: "random", variant: "4D" };
    const kernel = loadKernel("4D");
    const counting = (rollouts) => ({
      run(job) {
        const { work, ...rest } = kernel.run(job);
        return { ...rest, work: { rollouts, ...work } };
      },
    });
    expect(measureSearch(counting(0), search)).toBe(searchSignature(search));
    expect(measureSearch(counting(1), search)).not.toBe(searchSignature(search));
  });
});
