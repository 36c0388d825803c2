/** Proofs are held to backtracking, which visits every position. */
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { coldJob, loadKernel } from "@krechy/kernel/node";
import { CROSS_VARIANTS, flawOfReport, newGame, readGame, readProofReport, replay, writeGame } from "@krechy/shared";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { OUTDATED } from "../coordinator/src/store/audits.ts";
import { disproveBound } from "../shared/src/strategies/prove/check.ts";
import { splitRest } from "../shared/src/strategies/prove/part.ts";
import { honest, openFarm, spoiler } from "./support/audited-farm.ts";
import { FOUND_GAME, FOUND_TEXT, searchTree } from "./support/farm.ts";
import { openByHand, runOrder } from "./support/hand-broker.ts";
import { krechy, scratchFolder, startKrechy } from "./support/krechy.ts";

const kernelsOf = () => Object.fromEntries(CROSS_VARIANTS.map((variant) => [variant, loadKernel(variant)]));
const [kernels, provers] = [kernelsOf(), kernelsOf()];
const RECORD_4D = fileURLToPath(new URL("../records/krechy-4D-35.txt", import.meta.url));

/** Short islands give longer games, with richer endings, than random play. */
const endings = fc
  .record({
    variant: fc.constantFrom(...CROSS_VARIANTS),
    seed: fc.nat(),
    budget: fc.constantFrom(1, 10_000),
    freed: fc.integer({ min: 1, max: 24 }),
  })
  .map(({ variant, seed, budget, freed }) => {
    const { moves } = kernels[variant].run(coldJob(variant, budget > 1 ? "archive" : "random", seed, budget)).best;
    return { ...newGame(variant), moves: moves.slice(0, -freed) };
  });

const jobAfter = ({ variant, start, moves }, strategy, budget) => ({
  ...coldJob(variant, strategy, 0, budget),
  start,
  prefix: moves,
});

/** Undefined if that takes more than so many positions. */
function optimumOf(game, positions) {
  const { best, branches = [] } = kernels[game.variant].run(jobAfter(game, "backtrack", positions));
  return branches.length === 0 ? best.score : undefined;
}

/** Runs a job and all that it leaves, and has the judge look at each result. */
function proveInPieces(first, pieces) {
  const open = [first];
  let [score, jobs] = [first.beat, 0];
  for (; open.length > 0; jobs++) {
    const job = { ...open.pop(), beat: score };
    const result = provers[job.variant].run(job);
    if (result.work.moves === 0) score = Math.max(score, job.prefix.length);
    expect(disproveBound(job, result, [])).toBeUndefined();
    score = Math.max(score, result.best?.score ?? 0);
    if (result.rest) open.push(...splitRest(job, result.rest, pieces).map((part) => ({ ...job, ...part })));
  }
  return { score, jobs };
}

describe("the kernel", () => {
  test("finds backtracking's optimum after 500 random prefixes, and nothing above it", () => {
    let fewer = 0;
    const property = fc.property(endings, (game) => {
      const optimum = optimumOf(game, 100_000);
      fc.pre(optimum !== undefined);
      const job = { ...jobAfter(game, "prove", 1e9), cacheMegabytes: 1 };
      const { best, rest, work, covered } = provers[game.variant].run(job);
      expect([best.score, rest, replay({ ...game, moves: best.moves }).foul]).toEqual([optimum, undefined, undefined]);
      expect(provers[game.variant].run({ ...job, beat: optimum - 1 }).best.score).toBe(optimum);
      expect(provers[game.variant].run({ ...job, beat: optimum }).best).toBeUndefined();
      if (work.positions < covered / 2) fewer++;
    });
    fc.assert(property, { seed: 20261229, numRuns: 500 });
    expect(fewer).toBeGreaterThan(50);
  });

  test("finds it too after 250 prefixes whose search is cut into pieces", () => {
    let split = 0;
    const cuts = [fc.integer({ min: 8, max: 60 }), fc.integer({ min: 1, max: 4 })];
    const property = fc.property(endings, ...cuts, (game, budget, pieces) => {
      const optimum = optimumOf(game, 1500);
      fc.pre(optimum !== undefined);
      const { score, jobs } = proveInPieces({ ...jobAfter(game, "prove", budget), cacheMegabytes: 1 }, pieces);
      expect(score).toBe(optimum);
      if (jobs > 1) split++;
    });
    fc.assert(property, { seed: 20261230, numRuns: 250 });
    expect(split).toBeGreaterThan(40);
  });

  test("holds a large ending to backtracking with a cache that it overwrites many times", () => {
    const game = readGame(FOUND_TEXT).game;
    const job = { ...jobAfter({ ...game, moves: game.moves.slice(0, 111) }, "prove", 1e9), cacheMegabytes: 1 };
    expect(provers["5T"].run(job).best.score).toBe(searchTree(111).score);
  });
});

describe("the planner", () => {
  const SMALL = { budgets: { prove: 300 }, threads: 3 };

  test("uses the symmetry of the start and loses no game by it", async () => {
    const rim = [1, 2, 3].flatMap((along) => [0, 4].flatMap((edge) => [`${along} ${edge}`, `${edge} ${along}`]));
    const from = `start: ${rim.join(" ")}`;
    const { game } = readGame(from, { variant: "4T" });
    const farm = openByHand(SMALL);
    await farm.start({ strategy: "prove", variant: "4T", from, prefix: 0 });
    await farm.answerAll();
    expect(farm.hunt()).toMatchObject({ stoppedBy: "exhausted", score: optimumOf(game, 1e8), proof: { from: 0 } });
    expect(farm.heard.refused).toEqual([]);
  });

  test("finds a game that ends with its first move", async () => {
    const farm = openByHand();
    await farm.start({ strategy: "prove", variant: "5T", from: "start: 0 0 1 0 2 0 3 0", prefix: 0 });
    await farm.answerAll();
    expect(farm.hunt()).toMatchObject({ stoppedBy: "exhausted", score: 1 });
  });

  test("going backwards, stores a better game at once and says nothing that backtracking denies", async () => {
    const prefix = readGame(FOUND_TEXT).game.moves.slice(0, 150);
    const { moves } = kernels["5T"].run({ ...coldJob("5T", "random", 3, 1), prefix }).best;
    const game = { ...newGame("5T"), moves };
    const farm = openByHand(SMALL);
    await farm.start({ strategy: "prove", from: writeGame(game, "krechy") });
    const claims = new Map();
    while ((farm.hunt().proof.from ?? Infinity) > 140) {
      await farm.answer(farm.orders.shift());
      if (farm.hunt().proof.from !== null) claims.set(farm.hunt().proof.from, farm.hunt().score);
    }
    expect([claims.size > 2, farm.hunt().score > moves.length]).toEqual([true, true]);
    for (const [from, score] of claims) {
      expect(optimumOf({ ...game, moves: moves.slice(0, from) }, 1e9)).toBeLessThanOrEqual(score);
    }
  });

  test("replaces the results of the prover's earlier version, and blames no worker for them", async () => {
    const earlier = spoiler("earlier", (result) => ({ ...result, covered: 1 }));
    const workers = [earlier];
    const farm = openFarm(workers);
    await farm.start({ strategy: "prove", from: FOUND_TEXT, prefix: 130, audit: 0 });
    await farm.runUntil();
    farm.store.db.run("UPDATE results SET worker = @OUTDATED", { OUTDATED });
    workers.splice(0, 1, honest("upgraded"));
    farm.coordinator.steering.change(1, { audit: 1 });
    await farm.runUntil();
    expect(farm.arbitrated.length).toBeGreaterThan(0);
    expect(farm.hunt()).toMatchObject({ stoppedBy: "exhausted", confirmed: true, audits: { mismatches: 0 } });
  });

  test("refuses a result that leaves out a game which the referee can find", async () => {
    const { game } = readGame(FOUND_TEXT);
    const farm = openByHand();
    await farm.start({
      strategy: "prove",
      from: writeGame({ ...game, moves: game.moves.slice(0, 3) }, "krechy"),
      prefix: 3,
    });
    const order = farm.orders.shift();
    await farm.answer(order, { ...runOrder(order), best: undefined, rest: undefined });
    expect(farm.heard.refused).toHaveLength(1);
    expect(farm.hunt()).toMatchObject({ state: "running", proof: { from: null } });
  });
});

describe("krechy prove", () => {
  const words = (data, ...flags) => ["prove", "--data", data, "--threads", 2, "--json", ...flags];

  test("writes a report that is reproduced, and a false one is refuted", async () => {
    const data = scratchFolder();
    const result = JSON.parse((await krechy(words(data, FOUND_GAME, "--prefix", 120))).stdout);
    expect(result).toMatchObject({ proven: true, prefix: 120, stoppedBy: "exhausted", score: searchTree(120).score });
    expect(await krechy(["reproduce", result.report])).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/^Reproduced/),
    });

    const { game } = readGame(FOUND_TEXT);
    const transcript = writeGame({ ...game, moves: game.moves.slice(0, 150) }, "krechy");
    const report = JSON.parse(readFileSync(result.report, "utf8"));
    const lie = join(data, "lie.proof.json");
    const retold = JSON.stringify({ ...report, transcript: "", score: 150 }).replaceAll(/(than|That) 172/g, "$1 150");
    writeFileSync(lie, JSON.stringify({ ...JSON.parse(retold), transcript }));
    expect(await krechy(["reproduce", lie])).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/is wrong: this game of/),
    });
  });

  test.each([
    [{ claim: "No 4D game from these starting dots has more than 34 moves." }, /its claim is not what its facts say/],
    [{ restsOn: [] }, /"restsOn" is not what follows/],
    [{ confirmed: true }, /"confirmed" is not what follows/],
    [{ audits: { share: 1, audited: 16, mismatches: 0 } }, /"restsOn" is not what follows/],
    [{ audits: { share: 1, audited: 0, mismatches: 0 } }, /"audits" is not what follows/],
    [{ versions: { producer: "krechy/0.1.0", search: 99, signature: "0".repeat(16) } }, /as new/],
    [{ versions: { producer: "krechy/0.1.0", search: 3, signature: "0".repeat(16) } }, /has the signature/],
    [{ versions: { producer: "Coq 8", search: 1, signature: "0".repeat(16) } }, /no release of Krechy/],
    [{ refereed: "by a journal" }, /refereed/],
  ])("a report with %j put into it is refused", (edit, complaint) => {
    const report = JSON.parse(readFileSync(new URL("../records/proofs/4D.proof.json", import.meta.url), "utf8"));
    const check = (json) => {
      const flaw = flawOfReport(readProofReport(json), readGame(json.transcript).game);
      if (flaw) throw new Error(flaw);
    };
    expect(() => check(report)).not.toThrow();
    expect(() => check({ ...report, ...edit })).toThrow(complaint);
  });

  test("reproduce says when a proof's start is not the cross", async () => {
    const data = scratchFolder();
    const from = join(data, "row.txt");
    writeFileSync(from, "# variant: 5T\nstart: 0 0 1 0 2 0 3 0\n");
    const { report } = JSON.parse((await krechy(words(data, from, "--prefix", 0))).stdout);
    expect((await krechy(["reproduce", report])).stdout).toMatch(/4 starting dots are not the cross/);
  });

  test("proves nothing when a limit cuts it short, and goes on after a kill", async () => {
    const data = scratchFolder();
    const flags = words(data, RECORD_4D, "--prefix", 6);
    const cut = JSON.parse((await krechy([...flags, "--max-moves", 1000])).stdout);
    expect(cut).toMatchObject({ proven: false, report: null, stoppedBy: "moves" });
    const killed = startKrechy(flags);
    await expect.poll(() => killed.output.stderr).not.toBe("");
    await killed.kill();
    expect(JSON.parse((await krechy(flags)).stdout)).toMatchObject({ hunt: 1, proven: true, score: 35 });
  });

  test("says that all of 5T is hopeless", async () => {
    const run = startKrechy(words(scratchFolder()));
    await expect.poll(() => run.output.stderr).toMatch(/This is hopeless/);
  });

  test("without a prefix it reports as it goes", async () => {
    const run = startKrechy(words(scratchFolder(), FOUND_GAME));
    await expect.poll(() => run.output.stderr).toMatch(/Nothing beats 172 from move \d+/);
    const { stdout } = await run.kill("SIGINT");
    expect(JSON.parse(stdout)).toMatchObject({
      proven: true,
      stoppedBy: "signal",
      prefix: expect.toSatisfy((moves) => moves < 172),
    });
  });
});
