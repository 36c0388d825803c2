import { describe, expect, test } from "vitest";
import { debugKernels } from "../../test/support/debug-kernel.ts";
import { coldJob, loadKernel } from "./node.ts";
import { packCell } from "./torus.ts";

const VARIANTS = ["5T", "4D"];
const kernels = await debugKernels(VARIANTS.map((variant) => ({ strategy: "count", variant })));
const jobOf = (variant, depth) => ({ ...coldJob(variant, "count", 0, 2500), depth });

describe.each(VARIANTS)("the counter's invariants hold in %s", (variant) => {
  const release = loadKernel(variant);
  const expectSameResult = (job) => expect(kernels[variant].run(job)).toEqual(release.run(job));

  test("in a whole count, symmetric positions included", () => expectSameResult(jobOf(variant, 5)));

  test("deep in the tree, and in the jobs that take over", () => {
    const first = jobOf(variant, 12);
    const { stretches } = release.run(first);
    expect(stretches.length).toBeGreaterThan(1);
    for (const job of [first, ...stretches.slice(0, 3).map((stretch) => ({ ...first, stretch }))])
      expectSameResult(job);
  });

  test("after a prefix", () => {
    const { moves } = release.run(coldJob(variant, "archive", 1, 100_000)).best;
    expectSameResult({ ...jobOf(variant, 12), prefix: moves.slice(0, moves.length / 2) });
  });
});

test("the audit notices a listed move whose dot is already there", () => {
  const job = jobOf("5T", 5);
  const [{ dot }] = loadKernel("5T").legalMoves({ ...job, moves: [] });
  const search = kernels["5T"].start(job);
  search.wasm.toggleDot(packCell(dot));
  expect(() => search.step()).toThrow("it should hold that a listed line lacks just its dot");
});
