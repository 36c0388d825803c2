/** The WGSL kernel against its twin and the referee, on the software adapter. `gpu.test.ts` has it with small subgroups. */
import { fork } from "node:child_process";
import { once } from "node:events";
import { coldJob, loadKernel } from "@krechy/kernel/node";
import { cross, crossVariantOf, gameOfClaim, replay } from "@krechy/shared";
import { afterAll, describe, expect, test } from "vitest";
import { needAdapter } from "./support/adapter.ts";

let child = null;
afterAll(() => child?.kill());

async function ask(request) {
  if (!child) {
    const env = { ...process.env, ...(await needAdapter()) };
    const script = new URL("support/on-adapter.ts", import.meta.url);
    child = fork(script, { env, execArgv: ["--import", "tsx"], serialization: "advanced" });
    await once(child, "message");
  }
  child.send(request);
  return (await once(child, "message"))[0];
}

const twin = (job, cutoff = {}) => loadKernel(job.variant).run(job, cutoff);
const island = (variant, budget, more = {}) => ({ ...coldJob(variant, "archive", 7, budget), gpu: true, ...more });
const found = (variant) => twin(island(variant, 1e6)).best;
const grid = (count, width, place = (x, y) => ({ x, y })) =>
  Array.from({ length: count }, (_, index) => place(index % width, Math.floor(index / width)));
const walk = (temperature, fatigue, patience) => ({ walk: { temperature, fatigue, patience } });

const long = found("5T").moves;
const free = found("5T#");

/** The adapter makes a few hundred mutations a second, so each of these is there for something. */
const ISLANDS = {
  "5T": island("5T", 4000),
  "5D": island("5D", 2000, walk(3, 0.5, 1000)),
  "4T": island("4T", 1500),
  "4D, with a peer": island("4D", 600),
  "5T#": island("5T#", 5000),
  "5D#, from 40 dots": island("5D#", 3000, { start: grid(40, 8) }),
  "a warm free start": island("5T#", 8000, { start: free.start, warm: free.moves }),
  "a long warm game after a prefix": island("5T", 9000, { prefix: long.slice(0, 9), warm: long.slice(9) }),
  "an ending, out of patience": island("5T", 1e6, { prefix: long.slice(0, -12), ...walk(0, 0.01, 40) }),
  "a far cross": island("5T", 500, { start: cross("5T").map(({ x, y }) => ({ x: x - 1003, y: y + 27 })) }),
  "a start that games outgrow": island("4T", 1000, { start: [...cross("4T"), { x: 27, y: 27 }] }),
  "a start too wide": island("4T", 1000, { start: [...cross("4T"), { x: 40, y: 0 }] }),
  "a finished game": island("5T", 1000, { prefix: long }),
};

describe.each(["no subgroups", "one subgroup an island"])("with %s", (program) => {
  test("passes the checks of a browser", async () => {
    expect(await ask({ act: "check", program })).toEqual([]);
  });

  test("gives its twin's results, job for job, and the referee passes its games", async () => {
    const islands = Object.values(ISLANDS);
    const { results, fault } = await ask({ act: "run", program, batches: [{ islands }] });
    const named = Object.fromEntries(Object.keys(ISLANDS).map((name, index) => [name, results[0][index]]));
    expect(fault).toBeUndefined();
    for (const [name, job] of Object.entries(ISLANDS)) {
      expect(named[name], name).toEqual(twin(job));
      for (const claim of [named[name].best, named[name].peer].filter(Boolean)) {
        const { foul, position } = replay({ ...gameOfClaim(job, claim), variant: crossVariantOf(job.variant) });
        expect([foul, position.legalMoves()], name).toEqual([undefined, []]);
      }
    }
    expect(named["4D, with a peer"].peer).toBeDefined();
    expect(named["a start that games outgrow"]).toMatchObject({ best: {}, outgrown: expect.toSatisfy((n) => n > 0) });
  });
});

describe("a card", () => {
  const run = (batches, more = {}) => ask({ act: "run", program: "no subgroups", batches, ...more });
  const endless = [island("4D", 1e9)];

  test("cuts each batch off where its twin would be", async () => {
    const cutoffs = [{ target: 29 }, { maxMoves: 300 }];
    const { results } = await run(cutoffs.map((cutoff) => ({ islands: endless, cutoff })));
    expect(results).toEqual(cutoffs.map((cutoff) => [twin(endless[0], cutoff)]));
  });

  test("lets no island spend the budget that the others have left", async () => {
    await run([]);
    const [{ games }] = await ask({ act: "share", program: "no subgroups", islands: endless, share: 200 });
    // A mutation costs at least 2.
    expect([games > 1, games <= 100]).toEqual([true, true]);
  });

  test("says so when it cannot have its memory", async () => {
    expect((await run([], { size: 1e6 })).fault).toMatch(/exceeds|too little free memory/);
  });

  test.each([
    ["wrong", /^it gave a wrong result: at move 2/],
    ["lost", /^the device was lost/],
  ])("that goes %s stops, and keeps the game that it had", async (kind, message) => {
    const { results, fault } = await run([{ islands: endless }], { fault: kind });
    const [[{ best, done }]] = results;
    expect([fault, done]).toEqual([expect.stringMatching(message), false]);
    expect(best).toEqual(twin(endless[0], { target: best.score }).best);
  });
});
