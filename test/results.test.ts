/** What the coordinator refuses to believe, and what it does about a worker that keeps saying such things. */
import { readFileSync } from "node:fs";
import { NO_WORK, newGame, Position, readGame, writeGame } from "@krechy/shared";
import fc from "fast-check";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { FOUND_TEXT, searchTree } from "./support/farm.ts";
import { openByHand, runOrder, SENDER } from "./support/hand-broker.ts";

const RECORD = readFileSync(new URL("../records/krechy-5T-178-family1.txt", import.meta.url), "utf8");
const ENDING = { strategy: "backtrack", from: RECORD, prefix: 120 };
const TREE = { strategy: "backtrack", from: FOUND_TEXT, prefix: 132 };
const NOTHING = { done: true, work: NO_WORK, outgrown: 0 };
const LIAR = { ...SENDER, name: "liar", instance: "liar-1" };

const positions = (count) => ({ games: 0, moves: count, positions: count });

/** A finished game after some moves, made by always taking the last legal move. */
function finish({ variant, start, prefix }) {
  const position = new Position(variant, start);
  for (const move of prefix) position.play(move);
  for (let moves = position.legalMoves(); moves.length > 0; moves = position.legalMoves()) position.play(moves.at(-1));
  return { score: position.score, moves: position.game.moves };
}

async function refusalOf(request, forge) {
  const farm = openByHand();
  await farm.start(request);
  const order = farm.orders.shift();
  await farm.answer(order, forge(runOrder(order), order.job));
  expect(farm.hunt()).toMatchObject({ state: "running", moves: 0, failedJobs: 0 });
  expect(farm.orders.map(({ job }) => job)).toEqual([order.job]);
  return farm.heard.refused[0].detail;
}

test("a symmetric hunt refuses a legal game that is not symmetric", async () => {
  const { moves } = readGame(RECORD).game;
  const detail = await refusalOf({ symmetric: true }, (result) => ({ ...result, best: { score: 178, moves } }));
  expect(detail).toMatch(/in its game, move \d+ has no image/);
});

describe("a backtracking result is refused", () => {
  test.each([
    ["with no work", () => NOTHING, /without any work/],
    ["with a full budget and no game", (_, job) => ({ ...NOTHING, work: positions(job.budget) }), /game of 178/],
    [
      "with a game shorter than the given one",
      (_, job) => ({ ...NOTHING, work: positions(job.budget), best: finish(job) }),
      /game of 178/,
    ],
    ["that calls a small game too large", () => ({ ...NOTHING, outgrown: 1 }), /fits the kernel/],
    ["without its branches", (result) => ({ ...result, branches: [] }), /game of 178|at least/],
    [
      "with a branch twice",
      (result) => ({ ...result, branches: [result.branches[0], ...result.branches] }),
      /one path/,
    ],
    [
      "that returns its own job",
      (_, { prefix }) => ({ ...NOTHING, work: positions(1), branches: [{ prefix, excluded: [] }] }),
      /counts 1 positions where there are 0/,
    ],
    [
      "whose branches overlap",
      (result) => ({ ...result, branches: result.branches.map((branch) => ({ ...branch, excluded: [] })) }),
      /overlaps/,
    ],
    [
      "whose game could go on",
      (result) => ({ ...result, best: { score: result.best.score - 1, moves: result.best.moves.slice(0, -1) } }),
      /holds a game|outside/,
    ],
  ])("%s", async (_name, forge, detail) => {
    expect(await refusalOf(ENDING, forge)).toMatch(detail);
  });

  test("that has searched all of 5T on one budget, though no game is known", async () => {
    const best = { score: 178, moves: readGame(RECORD).game.moves };
    const forge = (_, job) => ({ ...NOTHING, work: positions(job.budget), best });
    expect(await refusalOf({ strategy: "backtrack" }, forge)).toMatch(/3000 positions where there are at least \d{5}/);
  });

  test.each([-1, 1])("that miscounts a small tree by %i", async (error) => {
    const forge = (result) => ({ ...result, work: positions(result.work.moves + error) });
    expect(await refusalOf({ ...ENDING, prefix: 174 }, forge)).toMatch(/where there are \d/);
  });
});

test.each(["random", "archive"])("a %s job that is done too early is refused", async (strategy) => {
  expect(await refusalOf({ strategy, seed: 1 }, () => NOTHING)).toMatch(/without any work/);
  const early = (_, job) => ({ ...runOrder({ job, cutoff: { maxMoves: 2000 } }), done: true });
  expect(await refusalOf({ strategy, seed: 1 }, early)).toMatch(/is done after/);
});

test("no honest backtracking result is refused, in any variant and wherever its jobs are cut", async () => {
  const cases = fc.record({
    variant: fc.constantFrom("5T", "5D", "4T", "4D"),
    seed: fc.nat(),
    free: fc.integer({ min: 1, max: 30 }),
    budget: fc.oneof(fc.integer({ min: 1, max: 12 }), fc.integer({ min: 13, max: 2000 })),
  });
  const property = fc.asyncProperty(cases, async ({ variant, seed, free, budget }) => {
    const { start } = newGame(variant);
    const job = { strategy: "random", variant, start, prefix: [], seed, stream: 0, budget: 300 };
    const { moves } = runOrder({ job, cutoff: {} }).best;
    const farm = openByHand({ budgets: { backtrack: budget } });
    const from = writeGame({ variant, start, moves }, "krechy");
    await farm.start({ strategy: "backtrack", variant, from, prefix: Math.max(0, moves.length - free) });
    expect(farm.orders).not.toEqual([]);
    for (let jobs = 0; jobs < 10 && farm.orders.length > 0; jobs++) await farm.answer(farm.orders.shift());
    expect(farm.heard.refused).toEqual([]);
    await farm.close();
  });
  await fc.assert(property, { seed: 12, numRuns: Number(process.env.KRECHY_TEST_RUNS ?? 25), endOnFailure: true });
});

describe("a faulty worker", () => {
  async function startBesideGoodWorker() {
    const farm = openByHand();
    // Only the fixed moves, so that the hunt has no longer game to begin with.
    await farm.start({ ...TREE, from: FOUND_TEXT.split("\n").slice(0, TREE.prefix).join("\n") });
    await farm.beat([], { sender: LIAR });
    const stateOfLiar = () => farm.coordinator.views.workers().find(({ name }) => name === "liar");
    const spoil = (fields) => farm.send(farm.orders.shift(), { sender: LIAR, ...fields });
    return { farm, stateOfLiar, spoil };
  }

  test.each([
    ["results are refused", { kind: "result", result: NOTHING }, /refused: it is done without any work/],
    ["jobs fail", { kind: "failure", reason: "boom" }, /keep failing: boom/],
    ["jobs come back unbegun", { kind: "result", result: { ...NOTHING, done: false } }, /unbegun/],
  ])("is held back when its %s, and costs the hunt nothing", async (_name, fault, reason) => {
    const { farm, stateOfLiar, spoil } = await startBesideGoodWorker();
    for (let time = 0; time < 20; time++) await spoil(fault);
    expect(stateOfLiar()).toMatchObject({ state: "held", reason: expect.stringMatching(reason) });
    await farm.answerAll();
    expect(farm.hunt()).toMatchObject({ stoppedBy: "exhausted", failedJobs: 0, ...searchTree(TREE.prefix) });
  });

  test("is believed only for its games while it is held back, and for ever longer", async () => {
    vi.useFakeTimers({ toFake: ["performance"] });
    onTestFinished(() => void vi.useRealTimers());
    const { farm, stateOfLiar, spoil } = await startBesideGoodWorker();
    const stateAfter = async (seconds) => {
      vi.advanceTimersByTime(1000 * seconds);
      await farm.beat([], { sender: LIAR });
      await farm.beat();
      return stateOfLiar().state;
    };
    for (let time = 0; time < 3; time++) await spoil({ kind: "result", result: NOTHING });
    const result = runOrder(farm.orders[0]);
    await spoil({ kind: "result", result });
    expect(farm.hunt()).toMatchObject({ score: result.best.score, positions: 0 });
    expect([await stateAfter(29), await stateAfter(2)]).toEqual(["held", "idle"]);
    await spoil({ kind: "result", result: NOTHING });
    expect([await stateAfter(59), await stateAfter(2)]).toEqual(["held", "idle"]);
  });
});
