/** Thread time, on a simulated clock: a job lasts as long as its moves would take. */
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { openByHand, planOf, runOrder, SENDER } from "./support/hand-broker.ts";
import { scratchFolder } from "./support/krechy.ts";

const STEP_SECONDS = 0.1;

/** Moves a second, by the hunt's seed, so that equal work would not be equal time. */
const speedOf = ({ seed }) => [15e6, 60e6, 30e6][seed % 3];

function useSimulatedClock() {
  vi.useFakeTimers({ toFake: ["setInterval", "clearInterval", "performance"] });
  onTestFinished(() => void vi.useRealTimers());
}

/** Threads that take orders in turn from one queue, as a farm's do. An island ends with its patience or its budget. */
function simulate(threads) {
  useSimulatedClock();
  const farm = openByHand({ threads, budgets: {}, lookahead: 0.25 });
  let running = [];
  const workOf = ({ order, seconds }) => {
    const moves = Math.min(order.job.budget, Math.ceil(seconds * speedOf(order.job)));
    return { moves, games: Math.floor(moves / 300), positions: 0 };
  };
  const isDone = (run) =>
    workOf(run).moves >= run.order.job.budget || workOf(run).games >= (run.order.job.walk?.patience ?? Infinity);
  const progress = () =>
    running.map((run) => ({
      orderId: run.order.id,
      huntId: run.order.huntId,
      work: workOf(run),
      seconds: run.seconds,
    }));
  const step = async () => {
    for (const order of farm.orders.filter(({ id }) => farm.recalled.includes(id))) {
      farm.inbox().lost(farm.orders.splice(farm.orders.indexOf(order), 1)[0].id);
    }
    running.push(...farm.orders.splice(0, threads - running.length).map((order) => ({ order, seconds: 0 })));
    vi.advanceTimersByTime(1000 * STEP_SECONDS);
    for (const run of running) run.seconds += STEP_SECONDS;
    const ended = running.filter((run) => isDone(run) || farm.recalled.includes(run.order.id));
    running = running.filter((run) => !ended.includes(run));
    for (const run of ended) {
      const result = { done: isDone(run), work: workOf(run), outgrown: 0 };
      farm.inbox().report({ kind: "result", orderId: run.order.id, sender: SENDER, seconds: run.seconds, result });
    }
    await farm.beat(progress());
  };
  const pass = async (seconds) => {
    for (let count = 0; count < seconds / STEP_SECONDS; count++) await step();
  };
  const start = (request) => farm.coordinator.steering.start(planOf(request));
  const times = () => farm.coordinator.views.hunts(100).map(({ threadSeconds }) => threadSeconds);
  return { farm, pass, start, times };
}

const MIXED = [{ settings: { patience: 2e7 } }, { strategy: "random" }, {}];

describe("hunts that start together", () => {
  test("share the threads by their weights, and a new weight counts from then on", async () => {
    const { farm, pass, start, times } = simulate(2);
    const ids = [3, 1].map((weight, seed) => start({ strategy: "random", seed, weight }));
    await pass(40);
    const [light, heavy] = times();
    expect(heavy / light).toBeCloseTo(3, 0);
    farm.coordinator.steering.change(ids[0], { weight: 1 });
    await pass(40);
    expect((times()[1] - heavy) / (times()[0] - light)).toBeCloseTo(1, 0);
  });

  test.each([
    [6, 1],
    [6, 2],
    [2, 2],
    [3, 7],
    [20, 1],
  ])("get equal thread time: %i hunts on %i threads", async (hunts, threads) => {
    const { farm, pass, start, times } = simulate(threads);
    for (let seed = 0; seed < hunts; seed++) {
      start({ ...MIXED[seed % MIXED.length], seed });
      await pass(3 / hunts);
    }
    await pass(37);
    expect(farm.heard.refused).toEqual([]);
    expect(Math.min(...times()) / Math.max(...times())).toBeGreaterThan(0.85);
    expect(times().reduce((sum, time) => sum + time)).toBeGreaterThan(0.9 * 40 * threads);
  });
});

test("a newcomer neither waits for a long island nor starves an old hunt", async () => {
  const { pass, start, times } = simulate(2);
  start({ seed: 0, settings: { patience: 1e9 } });
  await pass(30);
  start({ seed: 1 });
  await pass(3);
  expect(times()[0]).toBeGreaterThan(2.5);
  await pass(27);
  expect(times()[0]).toBeLessThan(42);
  expect(times()[1]).toBeGreaterThan(78);
});

test("a hunt that runs alone gets jobs of the full budget", async () => {
  const farm = openByHand({ budgets: {} });
  await farm.start({ seed: 1 });
  expect(farm.orders[0].job.budget).toBe(10e9);
});

describe("a fleet of 1,000 threads", () => {
  async function fill(request) {
    useSimulatedClock();
    const farm = openByHand({ threads: 1000, budgets: {} });
    await farm.start(request);
    expect(farm.orders).toHaveLength(100);
    while (farm.orders.length < 1000) await farm.beat();
    const progress = (moves, seconds) =>
      farm.orders.map(({ id }) => ({ orderId: id, huntId: 1, work: { moves, games: 1, positions: 0 }, seconds }));
    return { farm, progress };
  }

  test("is filled in steps with longer jobs, and gives half of them up for a newcomer", async () => {
    const { farm } = await fill({ strategy: "random", seed: 1 });
    expect(farm.orders[0].job.budget).toBe(10 * 50e6);
    await farm.start({ strategy: "random", seed: 2 });
    expect(farm.recalled).toHaveLength(500);
  });

  test("has its progress credited and judged at once, and written every two seconds", async () => {
    const { farm, progress } = await fill({ strategy: "random", seed: 1 });
    const totals = () => [farm.coordinator.credits.of("mock").moves, farm.hunt().moves];
    await farm.beat(progress(70, 1));
    expect(totals()).toEqual([70_000, 0]);
    vi.advanceTimersByTime(2000);
    await farm.beat(progress(90, 3));
    expect(totals()).toEqual([90_000, 90_000]);
    await farm.beat(progress(1e12, 4).slice(0, 1));
    expect([farm.heard.refused.length, farm.recalled, totals()]).toEqual([1, [farm.orders[0].id], [90_000, 90_000]]);
  });
});

test("a limit on thread time stands still while no thread works, and counts each second once", async () => {
  useSimulatedClock();
  const data = scratchFolder();
  const farm = openByHand({ data, threads: 0 });
  await farm.start({ seed: 1, threadTime: "10s" });
  vi.advanceTimersByTime(60_000);
  await farm.beat([], { threads: 1 });
  expect(farm.hunt()).toMatchObject({ state: "running", threadSeconds: 0, threadTime: 10 });
  const [order] = farm.orders;
  const progress = { orderId: order.id, huntId: 1, work: runOrder({ ...order, cutoff: { maxMoves: 900 } }).work };
  for (const seconds of [3, 3, 2, 6]) await farm.beat([{ ...progress, seconds }], { threads: 1 });
  expect(farm.hunt()).toMatchObject({ state: "running", threadSeconds: 6 });
  await farm.close();

  const again = openByHand({ data });
  await again.send(order, { kind: "result", result: runOrder(order), seconds: 10.5 });
  expect(again.hunt()).toMatchObject({ stoppedBy: "thread-time", threadSeconds: 10.5 });
});

test("reports that come in a burst after an outage do not raise the speed", async () => {
  useSimulatedClock();
  const farm = openByHand();
  await farm.start({ strategy: "random", seed: 1 });
  for (let count = 0; count < 20; count++) {
    vi.advanceTimersByTime(25);
    await farm.answer(farm.orders.shift());
  }
  const { movesPerSecond, workers, hunts } = farm.coordinator.views.status();
  // Each job of 20,000 moves took its one thread a second.
  for (const speed of [movesPerSecond, workers[0].movesPerSecond, hunts[0].movesPerSecond]) {
    expect(speed / 20_000).toBeCloseTo(1, 1);
  }
});

test("a worker that died is still missed after a restart, and one that said goodbye is not", async () => {
  useSimulatedClock();
  const farm = openByHand();
  for (const name of ["dead", "polite"]) await farm.beat([], { sender: { ...SENDER, name, instance: name } });
  await farm.beat([], { sender: { ...SENDER, name: "polite", instance: "polite" }, state: "left" });
  await farm.close();
  const { views } = openByHand({ data: farm.data }).coordinator;
  expect(views.workers()).toMatchObject([{ name: "dead", state: "unknown", threads: 0 }]);
  vi.advanceTimersByTime(11_000);
  expect(views.workers()).toMatchObject([{ name: "dead", state: "gone" }]);
});
