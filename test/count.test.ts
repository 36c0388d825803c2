/** Counts are held to Quist's tables, to backtracking, and to the referee. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { coldJob, loadKernel } from "@krechy/kernel/node";
import { CROSS_VARIANTS, lineKey, newGame, readGame, replay } from "@krechy/shared";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { disproveCount } from "../shared/src/strategies/count/check.ts";
import { FOUND_GAME, FOUND_TEXT, searchTree } from "./support/farm.ts";
import { openByHand, runOrder } from "./support/hand-broker.ts";
import { krechy, scratchFolder, startKrechy } from "./support/krechy.ts";

const kernelsOf = () => Object.fromEntries(CROSS_VARIANTS.map((variant) => [variant, loadKernel(variant)]));
const [kernels, counters] = [kernelsOf(), kernelsOf()];
const sum = (numbers) => numbers.reduce((total, number) => total + Number(number), 0);

function countInPieces({ variant, start, moves: prefix }, depth, budget) {
  const totals = { positions: Array(depth).fill(0n), upToSymmetry: Array(depth).fill(0n), jobs: 0 };
  const open = [{ ...coldJob(variant, "count", 0, budget), start, prefix, depth }];
  for (; open.length > 0; totals.jobs++) {
    const job = open.pop();
    const result = counters[variant].run(job);
    expect([disproveCount(job, result), result.outgrown]).toEqual([undefined, 0]);
    open.push(...result.stretches.map((stretch) => ({ ...job, stretch })));
    for (const [name, terms] of Object.entries(result.counted)) {
      totals[name] = totals[name].map((total, index) => total + BigInt(terms[index]));
    }
  }
  return totals;
}

/** Every order of moves on the referee's board, with a table of the positions seen. */
function countNaively(game, depth) {
  const { position } = replay(game);
  const seen = Array.from({ length: depth }, () => new Set());
  const visit = (lines) => {
    for (const move of lines.length < depth ? position.legalMoves() : []) {
      const more = [...lines, lineKey(move)].sort();
      if (seen[lines.length].has(more.join())) continue;
      seen[lines.length].add(more.join());
      position.play(move);
      visit(more);
      position.undo();
    }
  };
  visit([]);
  return seen.map(({ size }) => BigInt(size));
}

describe("the kernel", () => {
  test("gives the beginning of the count in records/, which goes on as Quist's does", () => {
    const kept = JSON.parse(readFileSync(new URL("../records/counts/5T.json", import.meta.url), "utf8"));
    const counts = countInPieces(newGame("5T"), 13, 1e6);
    expect(counts.positions.map(Number)).toEqual(kept.positions.slice(0, 13));
    expect(counts.upToSymmetry.map(Number)).toEqual(kept.upToSymmetry.slice(0, 13));
    expect(kept.upToSymmetry.slice(19, 22)).toEqual([22_663_033_612, 114_269_420_056, 586_835_167_740]);
  });

  test.each([
    ["5T", [28, 382, 3368, 21497, 105596], [4, 56, 428, 2741, 13247, 52059, 167502, 453377], 6_369_041],
    ["5D", [28, 374, 3176, 19281], [4, 55, 404, 2462, 11196, 41135, 122897, 307319], 2_885_188],
    ["4T", [40, 772, 9696, 89802], [5, 107, 1212, 11307, 82008, 492459], 1_123_737_371],
    ["4D", [40, 764, 9392, 84226], [5, 106, 1174, 10608, 73709, 419916], 528_129_333],
  ])("counts the published positions of %s", (variant, positions, upToSymmetry, atTwelve) => {
    const counts = countInPieces(newGame(variant), 12, 100_000);
    expect(counts.positions.slice(0, positions.length).map(Number)).toEqual(positions);
    expect(counts.upToSymmetry.slice(0, upToSymmetry.length).map(Number)).toEqual(upToSymmetry);
    expect(Number(counts.upToSymmetry[11])).toBe(atTwelve);
  });

  const endings = (mostFreed) =>
    fc
      .tuple(fc.constantFrom(...CROSS_VARIANTS), fc.nat(), fc.integer({ min: 1, max: mostFreed }))
      .map(([variant, seed, freed]) => {
        const { moves } = kernels[variant].run(coldJob(variant, "archive", seed, 20_000)).best;
        return { ...newGame(variant), moves: moves.slice(0, -freed) };
      });

  test("counts what backtracking visits, whole or in pieces", () => {
    let split = 0;
    const property = fc.property(endings(20), fc.integer({ min: 20, max: 500 }), (game, budget) => {
      const job = { ...coldJob(game.variant, "backtrack", 0, 50_000), prefix: game.moves };
      const { work, best, branches = [] } = kernels[game.variant].run(job);
      fc.pre(branches.length === 0);
      const depth = best.score - game.moves.length + 1;
      const [whole, pieces] = [1e9, budget].map((each) => countInPieces(game, depth, each));
      expect([sum(whole.positions), whole.positions.at(-1), whole.positions.at(-2) > 0]).toEqual([
        work.positions,
        0n,
        true,
      ]);
      expect(pieces.positions).toEqual(whole.positions);
      if (pieces.jobs > 1) split++;
    });
    fc.assert(property, { seed: 20261229, numRuns: 80 });
    expect(split).toBeGreaterThan(8);
  });

  test("agrees with the referee at each depth of a game's middle", () => {
    const property = fc.property(endings(18), fc.integer({ min: 1, max: 5 }), (game, depth) => {
      fc.pre(replay(game).position.legalMoves().length <= 14);
      expect(countInPieces(game, depth, 1e9).positions).toEqual(countNaively(game, depth));
    });
    fc.assert(property, { seed: 20261229, numRuns: 30 });
  });
});

describe("the planner", () => {
  test("keeps totals past 2^53 exact", async () => {
    const farm = openByHand({ budgets: { count: 50 } });
    await farm.start({ strategy: "count", depth: 4 });
    const huge = 2n ** 60n + 1n;
    let jobs = 0n;
    for (; farm.orders.length > 0; jobs++) {
      const order = farm.orders.shift();
      const result = runOrder(order);
      for (const terms of Object.values(result.counted)) terms[3] = String(BigInt(terms[3]) + huge);
      await farm.answer(order, result);
    }
    expect([jobs > 1n, farm.hunt().counts.positions[3]]).toEqual([true, String(21497n + jobs * huge)]);
  });

  test("finishes no count whose rounds disagree", async () => {
    const farm = openByHand();
    await farm.start({ strategy: "count", depth: 8 });
    const order = farm.orders.shift();
    const result = runOrder(order);
    result.counted.positions[2] = "3367";
    await farm.answer(order, result);
    await farm.answerAll();
    expect(farm.hunt()).toMatchObject({
      stoppedBy: "incomplete",
      counts: { positions: [] },
      warnings: [{ code: "counts-differ", depth: 3 }],
    });
  });
});

test("backtracking knows its share within a factor of three at a tenth of the way, and that all of 5T is hopeless", async () => {
  const { positions } = searchTree(111);
  const farm = openByHand({ budgets: { backtrack: Math.round(positions / 100) } });
  await farm.start({ strategy: "backtrack", from: FOUND_TEXT, prefix: 111 });
  while (farm.hunt().positions < positions / 10 || !farm.hunt().estimate) await farm.answer(farm.orders.shift());
  const { estimate, positions: done } = farm.hunt();
  expect(Math.abs(Math.log(estimate.share / (done / positions)))).toBeLessThan(Math.log(3));
  expect(estimate.hopeless).toBe(false);

  const all = openByHand({ budgets: { backtrack: 400_000 } });
  await all.start({ strategy: "backtrack" });
  while (!all.hunt().estimate) await all.answer(all.orders.shift());
  expect(all.hunt().estimate.hopeless).toBe(true);
});

describe("krechy count", () => {
  test("keeps the published table in a report and a b-file, and reproduce checks every digit", async () => {
    const cwd = scratchFolder();
    const { stdout } = await krechy(["count", "--depth", 6, "--threads", 1, "--b-file", "b.txt", "--json"], { cwd });
    const standing = { variant: "5T", depth: 6, finished: true, confirmed: true, countedTwice: 4 };
    expect(JSON.parse(stdout)).toMatchObject({ ...standing, positions: [28, 382, 3368, 21497, 105596, 414798] });
    expect(readFileSync(join(cwd, "b.txt"), "utf8")).toBe("0 1\n1 4\n2 56\n3 428\n4 2741\n5 13247\n6 52059\n");
    expect(readFileSync(join(cwd, "krechy-data/hunt-1.count.json"), "utf8")).toBe(stdout);
    const reproduce = (input, ...flags) => krechy(["reproduce", "-", "--threads", 1, ...flags], { input });
    expect((await reproduce(stdout)).stdout).toContain("all 6 depths");
    const forged = await reproduce(stdout.replace("3368", "9007199254740993"));
    expect(forged).toMatchObject({ code: 1, stderr: expect.stringContaining("depth 3: it has 9007199254740993 and") });
    const record = readFileSync(new URL("../records/counts/5T.json", import.meta.url));
    expect((await reproduce(record, "--depth", 5)).stdout).toContain("the first 5 of its 23 depths");
  });

  test("counts after a prefix, to beyond the end of every game", async () => {
    const { stdout } = await krechy([
      "count",
      "--data",
      scratchFolder(),
      "--from",
      FOUND_GAME,
      "--prefix",
      134,
      "--depth",
      60,
      "--threads",
      2,
      "--json",
    ]);
    const { positions } = JSON.parse(stdout);
    expect([positions.length, sum(positions)]).toEqual([60, searchTree(134).positions]);
    expect(positions[0]).toBe(
      replay({ ...newGame("5T"), moves: readGame(FOUND_TEXT).game.moves.slice(0, 134) }).position.legalMoves().length,
    );
  });

  test("prints the finished depths when it is interrupted", async () => {
    const run = startKrechy(["count", "--data", scratchFolder(), "--depth", 40, "--threads", 1, "--json"]);
    await expect.poll(() => run.output.stderr).toMatch(/Depth \d+:/);
    const { code, stdout, stderr } = await run.kill("SIGINT");
    expect([code, JSON.parse(stdout).upToSymmetry.slice(0, 4)]).toEqual([0, [4, 56, 428, 2741]]);
    expect(JSON.parse(stdout)).toMatchObject({ depth: 40, finished: false, stoppedBy: "signal" });
    expect(stderr).toMatch(/\d+ of 40 depths are finished/);
  });

  test("goes on after a limit and a kill, and counts nothing twice", async () => {
    const flags = ["count", "--depth", 12, "--threads", 2, "--data", scratchFolder(), "--json"];
    expect(JSON.parse((await krechy([...flags, "--max-moves", 2000])).stdout).positions.length).toBeLessThan(12);
    const killed = startKrechy(flags);
    await expect.poll(() => killed.output.stderr).not.toBe("");
    await killed.kill();
    expect(JSON.parse((await krechy(flags)).stdout).upToSymmetry[11]).toBe(6_369_041);
  });
});
