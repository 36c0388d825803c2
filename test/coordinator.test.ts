import { readFileSync } from "node:fs";
import { join } from "node:path";
import { newGame, readGame, transformGame, writeTranscript } from "@krechy/shared";
import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { FOUND_TEXT, searchTree } from "./support/farm.ts";
import { openByHand, planOf, runOrder, SENDER } from "./support/hand-broker.ts";
import { scratchFolder } from "./support/krechy.ts";

const RANDOM = { strategy: "random", seed: 1 };
const FREE_RECORD = readFileSync(new URL("../records/krechy-5T-free-209.txt", import.meta.url), "utf8");
const TREE = { strategy: "backtrack", from: FOUND_TEXT, prefix: 128 };

const progressOf = (order, maxMoves, seconds = 1) => {
  const { work, best } = runOrder({ ...order, cutoff: { maxMoves } });
  return { orderId: order.id, huntId: order.huntId, work, seconds, best };
};
const ordersOf = (farm, huntId) => farm.orders.filter((order) => order.huntId === huntId);

describe("a report", () => {
  test("counts once, however often it comes", async () => {
    const farm = openByHand();
    await farm.start(RANDOM);
    const order = farm.orders.shift();
    for (let time = 0; time < 3; time++) await farm.answer(order);
    const { work, best } = runOrder(order);
    expect(farm.hunt()).toMatchObject({ ...work, score: best.score });
    expect(farm.hunt().histogram.reduce((sum, { count }) => sum + count, 0)).toBe(work.games);
    expect(farm.heard.job.map(({ outcome }) => outcome)).toEqual(["done", "duplicate", "duplicate"]);
  });

  const swapped = (moves) => [moves.at(-1), ...moves.slice(0, -1)];
  test.each([
    ["an illegal move", ({ best }) => ({ best: { ...best, moves: swapped(best.moves) } }), "illegal-game", /at move 1/],
    ["a wrong score", ({ best }) => ({ best: { ...best, score: 179 } }), "illegal-game", /claims 179/],
    ["more work than its budget", ({ work }) => ({ work: { ...work, moves: 1e12 } }), "implausible", /budget/],
    ["a histogram of games never played", () => ({ histogram: [1e9] }), "implausible", /histogram/],
    ["branches", () => ({ branches: [{ prefix: [], excluded: [] }] }), "implausible", /branches/],
  ])("with %s is refused, and its job goes out again", async (_name, spoil, reason, detail) => {
    const farm = openByHand();
    await farm.start(RANDOM);
    const order = farm.orders.shift();
    const result = runOrder(order);
    await farm.answer(order, { ...result, ...spoil(result) });
    expect(farm.heard.refused).toEqual([{ reason, detail: expect.stringMatching(detail), worker: "mock" }]);
    expect(farm.hunt()).toMatchObject({ score: 0, moves: 0, histogram: [] });
    expect(farm.orders.map(({ job }) => job)).toEqual([order.job]);
  });

  test("with a legal game that drops the fixed moves is refused", async () => {
    const farm = openByHand();
    await farm.start({ ...RANDOM, from: FOUND_TEXT, prefix: 5 });
    const order = farm.orders.shift();
    await farm.answer(order, runOrder({ ...order, job: { ...order.job, prefix: [] } }));
    expect(farm.heard.refused[0].detail).toMatch(/fixed moves/);
    expect(farm.hunt().score).toBe(5);
  });

  test("from another kernel is refused, and is not held against the job", async () => {
    const farm = openByHand();
    await farm.start(RANDOM);
    for (let time = 0; time < 10; time++) {
      const order = farm.orders.shift();
      await farm.send(order, { kind: "result", result: runOrder(order), sender: { ...SENDER, searches: [] } });
    }
    expect(farm.heard.refused.map(({ reason }) => reason)).toEqual(Array(10).fill("wrong-kernel"));
    expect(farm.hunt()).toMatchObject({ moves: 0, failedJobs: 0 });
  });

  test("of a mirrored copy adds no game and no record", async () => {
    const farm = openByHand();
    await farm.start(RANDOM);
    const first = farm.orders.shift();
    const result = runOrder(first);
    await farm.answer(first, result);
    const { moves } = transformGame({ ...newGame("5T"), moves: result.best.moves }, 5);
    await farm.answer(farm.orders.shift(), { ...result, best: { ...result.best, moves } });
    expect(farm.heard.refused).toEqual([]);
    expect(farm.heard.gain).toHaveLength(1);
    expect(farm.store.games.best({}, 10)).toHaveLength(1);
  });
});

describe("progress", () => {
  test("makes a find safe at once, and a second run of the job adds nothing twice", async () => {
    const farm = openByHand();
    await farm.start({ seed: 1 });
    const first = farm.orders.shift();
    const furthest = progressOf(first, 60_000);
    await farm.beat([furthest]);
    const transcript = writeTranscript({ ...newGame("5T"), moves: furthest.best.moves });
    expect(readFileSync(join(farm.data, "best-5T.txt"), "utf8")).toBe(transcript);

    await farm.lose(first);
    const again = farm.orders.shift();
    expect(again.job).toEqual(first.job);
    await farm.beat([progressOf(again, 20_000)]);
    expect(farm.hunt()).toMatchObject({ ...furthest.work, score: furthest.best.score });
    await farm.answer(again);
    expect(farm.hunt()).toMatchObject(runOrder(again).work);
  });

  test("with an illegal game is refused, and the order is recalled", async () => {
    const farm = openByHand();
    await farm.start({ seed: 1 });
    const progress = progressOf(farm.orders[0], 10_000);
    await farm.beat([{ ...progress, best: { ...progress.best, moves: progress.best.moves.toReversed() } }]);
    expect(farm.hunt()).toMatchObject({ score: 0, moves: 0 });
    expect(farm.recalled).toEqual([progress.orderId]);
  });

  test("that stands still marks the worker as stuck, and the job moves to another thread", async () => {
    const farm = openByHand({ stuckAfterMs: 200 });
    await farm.start({ seed: 1 });
    const order = farm.orders.shift();
    const frozen = progressOf(order, 10_000);
    await expect.poll(() => farm.beat([frozen]).then(() => farm.recalled)).toContain(order.id);
    expect(farm.coordinator.views.workers()).toMatchObject([{ name: "mock", state: "stuck" }]);
    expect(farm.orders).toEqual([]);
    await farm.beat([], { sender: { ...SENDER, name: "other", instance: "other-1" } });
    expect(farm.orders.map(({ job }) => job)).toEqual([order.job]);
  });
});

describe("a backtracking hunt", () => {
  test("is exact whichever orders are lost, repeated or answered late", async () => {
    const { positions, score } = searchTree(TREE.prefix);
    const mishaps = fc.infiniteStream(
      fc.record({ pick: fc.nat(), fate: fc.constantFrom("fine", "fine", "lost", "late", "twice") }),
    );
    const property = fc.asyncProperty(fc.integer({ min: 1, max: 6 }), fc.noBias(mishaps), async (threads, stream) => {
      const farm = openByHand({ threads });
      await farm.start(TREE);
      while (farm.orders.length > 0) {
        const { pick, fate } = stream.next().value;
        const [order] = farm.orders.splice(pick % farm.orders.length, 1);
        await farm.beat([progressOf(order, 1 + (pick % 1000))]);
        if (fate === "lost" || fate === "late") await farm.lose(order);
        if (fate !== "lost") await farm.answer(order);
        if (fate === "twice") await farm.answer(order);
      }
      expect(farm.hunt()).toMatchObject({ stoppedBy: "exhausted", positions, score });
      await farm.close();
    });
    await fc.assert(property, { seed: 3, numRuns: 3, endOnFailure: true });
  });

  test("with a job that always fails is incomplete, until a resume gets that job done", async () => {
    const farm = openByHand();
    await farm.start(TREE);
    await farm.answer(farm.orders.shift());
    const cursed = JSON.stringify(farm.orders[0].job);
    while (farm.orders.length > 0) {
      const order = farm.orders.shift();
      if (JSON.stringify(order.job) === cursed) await farm.send(order, { kind: "failure", reason: "boom" });
      else await farm.answer(order);
    }
    expect(farm.hunt()).toMatchObject({ stoppedBy: "incomplete", failedJobs: 1, failures: [{ reason: "mock: boom" }] });

    farm.coordinator.steering.resume(1);
    await farm.beat();
    await farm.answerAll();
    expect(farm.hunt()).toMatchObject({ stoppedBy: "exhausted", failedJobs: 0, ...searchTree(TREE.prefix) });
  });

  test("survives any number of lost orders of one job", async () => {
    const farm = openByHand();
    await farm.start(TREE);
    for (let time = 0; time < 20; time++) await farm.lose(farm.orders.shift());
    await farm.answerAll();
    expect(farm.hunt().stoppedBy).toBe("exhausted");
  });
});

describe("a move limit", () => {
  test.each(["random", "archive", "backtrack"])("gives one %s game, in one go or in instalments", async (strategy) => {
    const request = { strategy, seed: 9 };
    const whole = openByHand();
    await whole.start({ ...request, maxMoves: 130_000 });
    await whole.answerAll();

    const data = scratchFolder();
    for (const maxMoves of [10_500, 110_000, 130_000]) {
      const part = openByHand({ data });
      await part.start({ ...request, maxMoves });
      await part.answerAll();
      await part.close();
    }
    const parts = openByHand({ data });
    expect(parts.store.hunts.bestGame(1)).toEqual(whole.store.hunts.bestGame(1));
    expect(parts.store.hunts.get(1)).toMatchObject({ work: whole.store.hunts.get(1).work, stoppedBy: "moves" });
  });

  test("is shared out, so that many threads stop on it", async () => {
    const farm = openByHand({ threads: 8 });
    await farm.start({ ...RANDOM, maxMoves: 50_000 });
    expect(farm.orders).toHaveLength(8);
    await farm.answerAll();
    expect(farm.hunt().stoppedBy).toBe("moves");
    expect(farm.hunt().moves).toBeLessThan(51_000);
  });
});

describe("the threads", () => {
  test("each get an order as the fleet grows, and one that answers does not wait for the others", async () => {
    const farm = openByHand();
    await farm.start(RANDOM);
    for (const threads of [1, 5, 64]) {
      await farm.beat([], { sender: { ...SENDER, instance: "big" }, threads: threads - 1 });
      expect(farm.orders).toHaveLength(threads);
    }
    for (let time = 0; time < 10; time++) await farm.answer(farm.orders.pop());
    expect(farm.orders).toHaveLength(64);
    expect(new Set(farm.orders.map(({ job }) => job.stream)).size).toBe(64);
  });

  test("of a refused worker get nothing", async () => {
    const farm = openByHand({ threads: 0 });
    await farm.start(RANDOM);
    await farm.beat([], { sender: { ...SENDER, name: "odd", instance: "odd", searches: ["x 5T 1 0"] }, threads: 4 });
    expect(farm.orders).toEqual([]);
    expect(farm.coordinator.views.workers()[1]).toMatchObject({
      state: "refused",
      reason: expect.stringMatching(/none of the coordinator's searches/),
    });
  });

  test("are shared equally, and a new hunt does not wait for long islands", async () => {
    const farm = openByHand({ threads: 6 });
    await farm.start({ seed: 1 });
    await farm.start({ seed: 2 });
    await farm.start(RANDOM);
    for (const id of new Set(farm.recalled)) {
      await farm.lose(
        ...farm.orders.splice(
          farm.orders.findIndex((order) => order.id === id),
          1,
        ),
      );
    }
    expect([1, 2, 3].map((id) => ordersOf(farm, id).length)).toEqual([2, 2, 2]);
  });
});

describe("steering", () => {
  test("a hunt whose start is cut off has its name and limits", () => {
    const { coordinator, store, hunt } = openByHand();
    vi.spyOn(store.hunts, "setState").mockImplementationOnce(() => expect.unreachable("cut off"));
    expect(() => coordinator.steering.start(planOf({ name: "arm", maxMoves: 1000 }))).toThrow("cut off");
    expect(hunt()).toMatchObject({ state: "paused", name: "arm", maxMoves: 1000 });
  });

  test("pause recalls the orders, and resume runs the same job again", async () => {
    const farm = openByHand();
    await farm.start({ seed: 1 });
    const order = farm.orders.shift();
    farm.coordinator.steering.pause(1);
    expect(farm.recalled).toEqual([order.id]);
    const partial = runOrder({ ...order, cutoff: { maxMoves: 30_000 } });
    await farm.answer(order, partial);
    expect(farm.orders).toEqual([]);
    expect(farm.hunt()).toMatchObject({ state: "paused", score: partial.best.score, ...partial.work });
    farm.coordinator.steering.resume(1);
    await farm.beat();
    expect(farm.orders.map(({ job }) => job)).toEqual([order.job]);
  });

  test("with little time left, a long island is not repeated", async () => {
    const farm = openByHand();
    await farm.start({ seed: 1 });
    await farm.beat([progressOf(farm.orders[0], 30_000, 50)]);
    await farm.close();
    for (const [time, stream] of [
      [1000, 0],
      [60, 1],
    ]) {
      const resumed = openByHand({ data: farm.data });
      await resumed.start({ seed: 1, time });
      expect(resumed.orders[0].job.stream).toBe(stream);
      await resumed.close();
    }
  });

  test("a hunt that was stopped by hand is not started again by ensure", () => {
    const { coordinator, hunt } = openByHand();
    coordinator.steering.stop(coordinator.steering.ensure(planOf({})));
    expect(coordinator.steering.ensure(planOf({}))).toBe(1);
    expect(hunt()).toMatchObject({ state: "finished", stoppedBy: "user" });
  });

  test("a restart applies only the limits that have changed in its command line", () => {
    const { coordinator, hunt, store } = openByHand();
    const restart = (request) => coordinator.steering.ensure(planOf(request));
    coordinator.steering.resume(restart({ time: "1h" }), { time: 604_800 });
    store.hunts.advanceClocks(7200);
    restart({ time: "1h" });
    expect(hunt()).toMatchObject({ state: "running", time: 604_800 });
    restart({ time: "1h", target: 179 });
    expect(hunt()).toMatchObject({ state: "running", time: 604_800, target: 179 });
    restart({ time: "90m" });
    expect(hunt()).toMatchObject({ stoppedBy: "time", time: 5400, target: null });
    restart({});
    expect(hunt()).toMatchObject({ state: "running", time: null });
  });

  test.each([
    [{ settings: { patience: 1e9 } }, [{ code: "patience-cut", mutations: 3e7 }]],
    [{ settings: { patience: 1e6, effort: 5 }, seed: 1 }, []],
    [{ settings: { revisits: 0, effort: 5 } }, [{ code: "effort-unused" }]],
    [{ strategy: "backtrack", seed: 1 }, [{ code: "seed-unused" }]],
    [{ strategy: "backtrack" }, []],
  ])("a hunt warns of what it ignores in %j", async (request, warnings) => {
    const farm = openByHand({ budgets: {} });
    await farm.start(request);
    expect(farm.hunt().warnings).toEqual(warnings);
  });
});

describe("provenance", () => {
  test("a warm game is an import, and what comes of it is never a find", async () => {
    const farm = openByHand();
    const warm = writeTranscript({ ...newGame("5T"), moves: readGame(FOUND_TEXT).game.moves.slice(0, 30) });
    await farm.start({ warm, seed: 1, maxMoves: 100_000 });
    await farm.answerAll();
    expect([...new Set(farm.store.games.best({}, 10).map(({ origin }) => origin))]).toEqual(["derived", "imported"]);
  });

  test.each([
    ["given starting dots", { from: FREE_RECORD, prefix: 0 }, "derived"],
    ["starting dots to improve", { warm: FREE_RECORD.split("\n")[0] }, "derived"],
    ["dots of the search's own choice", { variant: "5T#" }, "found"],
    ["the bare cross of a given game", { from: FOUND_TEXT, prefix: 0 }, "found"],
  ])("a game from %s", async (_name, request, origin) => {
    const farm = openByHand();
    await farm.start({ ...request, seed: 1, maxMoves: 100_000 });
    await farm.answerAll();
    expect(farm.store.games.find(farm.hunt().gameId).origin).toBe(origin);
  });

  test.each(["from", "warm"])("a hunt %s the farm's own game names that game, and imports nothing", async (field) => {
    const farm = openByHand();
    await farm.start({ ...RANDOM, maxMoves: 100 });
    await farm.answerAll();
    const { gameId } = farm.hunt();
    const given = {
      [field]: writeTranscript(farm.store.games.find(gameId).game),
      ...(field === "from" && { prefix: 3 }),
    };
    await farm.start({ ...given, seed: 2, maxMoves: 100_000 });
    await farm.answerAll();
    expect(farm.hunt(2).derivedFrom).toBe(gameId);
    expect(farm.store.games.find(farm.hunt(2).gameId)).toMatchObject({ origin: "derived", derivedFrom: gameId });
    expect(farm.store.games.best({ origin: "imported" }, 1)).toEqual([]);
  });

  test("a hunt that was interrupted as it reached its limit is finished by resuming it", async () => {
    const farm = openByHand();
    const id = await farm.start({ ...RANDOM, maxMoves: 1000 });
    farm.coordinator.steering.pause(id, "signal");
    await farm.answerAll();
    farm.coordinator.steering.resume(id);
    expect(farm.hunt()).toMatchObject({ state: "finished", stoppedBy: "moves" });
  });

  test("a game from other starting dots holds no record of its variant", async () => {
    const farm = openByHand();
    await farm.start({ ...RANDOM, from: "start: 0 0 1 0 2 0 3 0\n", maxMoves: 10 });
    await farm.answerAll();
    expect(farm.hunt().score).toBe(1);
    expect(farm.store.games.best({ variant: "5T", figure: "cross" }, 10)).toEqual([]);
  });
});
