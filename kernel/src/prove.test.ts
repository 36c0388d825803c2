import { expect, test } from "vitest";
import { debugKernels } from "../../test/support/debug-kernel.ts";
import { coldJob, loadKernel } from "./node.ts";

const VARIANTS = ["5T", "4D"];
const jobOf = (variant, budget) => ({ ...coldJob(variant, "prove", 0, budget), cacheMegabytes: 1 });

const kernels = await debugKernels(VARIANTS.map((variant) => ({ strategy: "prove", variant })));

test.each(VARIANTS)("the prover's invariants hold in %s, from the start and along a route", (variant) => {
  const first = jobOf(variant, 4000);
  const { route, leftOut } = loadKernel(variant).run(first).rest;
  for (const job of [first, { ...first, route, leftOut }]) {
    expect(kernels[variant].run(job)).toEqual(loadKernel(variant).run(job));
  }
});

test("the audit notices a fact that is wrongly taken to hold", () => {
  const search = kernels["4D"].start(jobOf("4D", 4000), { maxMoves: 100 });
  search.step();
  const { wasm } = search;
  new Uint8Array(wasm.memory.buffer, wasm.BROKEN.value, 1).fill(0);
  expect(() => wasm.runProof(200n, 100)).toThrow("it should hold that the broken facts are the false ones");
});
