import { gameOfClaim, mean, PLANNING, replay } from "@krechy/shared";
import { expect, test } from "vitest";
import { debugKernels } from "../../test/support/debug-kernel.ts";
import { coldJob, loadKernel } from "./node.ts";

const jobOf = (variant, fields) => ({ ...coldJob(variant, "nrpa", 1, 1e15), searches: 1, ...fields });
const kernel = loadKernel("5T");
const audited = await debugKernels(["5T", "4D"].map((variant) => ({ strategy: "nrpa", variant })));

test.each(["5T", "5D", "4T", "4D"])("a job in %s has all its playouts, and its best game is finished", (variant) => {
  const job = jobOf(variant, { level: 3, iterations: 5, searches: 2 });
  const result = loadKernel(variant).run(job);
  expect(result).toMatchObject({ done: true, outgrown: 0, work: { games: 2 * 5 ** 3 } });
  const { position, foul } = replay(gameOfClaim(job, result.best));
  expect([foul, position.score, position.legalMoves()]).toEqual([undefined, result.best.score, []]);
  expect(PLANNING.nrpa.disprove(job, result)).toBeUndefined();
  expect(PLANNING.nrpa.disprove({ ...job, searches: 3 }, result)).toContain("250 playouts");
});

test.each(["5T", "4D"])("the invariants hold in %s, with a prefix and from another start", (variant) => {
  const job = jobOf(variant, { level: 2, iterations: 8 });
  const { moves } = loadKernel(variant).run(job).best;
  // This start lies across the seams of the kernel's torus.
  const start = [...job.start, ...moves.slice(0, 5).map(({ dot }) => dot)].map(({ x, y }) => ({ x: x - 4, y: y - 3 }));
  for (const each of [job, { ...job, prefix: moves.slice(0, 10) }, { ...job, start }]) {
    expect(audited[variant].run(each)).toEqual(loadKernel(variant).run(each));
  }
});

test("where a search pauses does not change its course", () => {
  const job = jobOf("5T", { level: 3, iterations: 6, searches: 2 });
  const whole = kernel.run(job);
  const search = kernel.start(job);
  while (!search.wasm.nrpaIsOver()) search.wasm.runNrpa(BigInt(search.work.moves + 1), 999);
  expect(search.finish()).toEqual(whole);
});

test("the first playout is uniform, and so has the mean length of random play", () => {
  const scores = Array.from({ length: 1000 }, (_, stream) => kernel.run(jobOf("5T", { stream, budget: 1 })).best.score);
  expect(Math.abs(mean(scores) - 53.6)).toBeLessThan(2);
});

test("it learns: 10,000 playouts get far beyond as many that start afresh", () => {
  const meanOf = (fields) => mean([1, 2, 3, 4].map((seed) => kernel.run(jobOf("5T", { seed, ...fields })).best.score));
  expect(meanOf({ level: 2, iterations: 100 })).toBeGreaterThan(
    meanOf({ level: 1, iterations: 2, searches: 5000 }) + 8,
  );
});

test("a game that outgrows the kernel teaches nothing, and the search goes on", () => {
  const cold = jobOf("5T", { level: 2, iterations: 6 });
  // With this dot the start spans 29 columns, so most games pass the 30th.
  const job = { ...cold, start: [...cold.start, { x: 28, y: 0 }] };
  const result = audited["5T"].run(job);
  expect(result).toMatchObject({ done: true, work: { games: 36 } });
  expect(result.outgrown).toBeGreaterThan(0);
  expect(replay(gameOfClaim(job, result.best)).foul).toBeUndefined();
});
