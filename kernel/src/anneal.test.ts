import { gameOfClaim, PLANNING, replay } from "@krechy/shared";
import { expect, test } from "vitest";
import { debugKernels, spoil } from "../../test/support/debug-kernel.ts";
import { coldJob, loadKernel } from "./node.ts";

const COLD = coldJob("5T#", "anneal", 1, 1e15);
const jobOf = (dots, fields) => ({
  ...COLD,
  start: Array.from({ length: dots }, (_, index) => ({ x: index % 8, y: index >> 3 })),
  size: 30,
  trials: 100,
  cycles: 1,
  ...fields,
});
const kernel = loadKernel("5T#");
const audited = (await debugKernels([COLD]))["5T#"];

test.each([12, 40])("with %i dots the invariants hold, and the best game is finished", (dots) => {
  const job = jobOf(dots, { size: dots });
  const result = audited.run(job);
  expect(result).toEqual(kernel.run(job));
  const { position, foul } = replay(gameOfClaim(job, result.best));
  expect([foul, position.score, position.legalMoves()]).toEqual([undefined, result.best.score, []]);
  expect([result.done, result.best.start.length]).toEqual([true, dots]);
  expect(PLANNING.anneal.disprove(job, result)).toBeUndefined();
  expect(PLANNING.anneal.disprove({ ...job, trials: 1e6, cycles: 100 }, result)).toContain("too few");
});

test("four dots make their one move, though the size is far out of reach", () => {
  expect(kernel.run(jobOf(4, { size: 250 }))).toMatchObject({ done: true, best: { score: 1 } });
});

test("neither an earlier job nor a pause changes a search's course", () => {
  const job = jobOf(16, { size: 16, cycles: 2 });
  kernel.run(jobOf(36, { size: 200, budget: 300_000 }));
  const search = kernel.start(job);
  while (!search.wasm.annealingIsOver()) search.wasm.runAnnealing(BigInt(search.work.moves + 997), 999);
  expect(search.finish()).toEqual(loadKernel("5T#").run(job));
});

test.each([
  ["TAG_SUMS", "a cell's sum is that of its lines"],
  ["SHAPE", "the counts are those of the shape"],
])("the audit notices a fault in %s", (table, caught) => {
  const search = audited.start(jobOf(36));
  spoil(search, table, 20, 1 << 20);
  expect(() => search.step()).toThrow(caught);
});

test("a job with fixed moves is refused", () => {
  const prefix = kernel.run(coldJob("5T#", "random", 1, 1)).best.moves.slice(0, 1);
  expect(() => kernel.run({ ...COLD, prefix })).toThrow("no fixed moves");
});
