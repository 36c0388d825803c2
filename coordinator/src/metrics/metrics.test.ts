import { readFileSync } from "node:fs";
import { bestKnownScore, huntRequestSchema, readGame, SEARCH_IDS } from "@krechy/shared";
import fc from "fast-check";
import { Histogram, Registry } from "prom-client";
import { expect, onTestFinished, test, vi } from "vitest";
import { scratchFolder } from "../../../test/support/krechy.ts";
import { promtool } from "../../../test/support/prometheus.ts";
import { FREE_GAME, playChoices } from "../../../test/support/sample-games.ts";
import { Coordinator } from "../coordinator.ts";
import { GONE_AFTER_MS, MAX_WORKERS } from "../fleet/fleet.ts";
import { planHunt } from "../hunts/plan.ts";
import { Store } from "../store/store.ts";
import { createMetrics } from "./index.ts";
import { ScoreHistogram } from "./instruments.ts";

const GAME_TEXT = readFileSync(new URL("../../../test/fixtures/found-172.txt", import.meta.url), "utf8");
const { game: GAME } = readGame(GAME_TEXT);

const senderOf = (name, instance = "one") => ({
  name,
  instance,
  searches: SEARCH_IDS,
});

/** A real coordinator and store, on a clock that the test moves. The test plays the workers. */
function openCoordinator(options = {}) {
  vi.useFakeTimers({ toFake: ["performance", "setInterval", "clearInterval"] });
  const orders = [];
  const broker = {
    lookahead: 0,
    connected: true,
    backlog: { orders: 0, reports: 0 },
    open: (inbox) => Object.assign(broker, { inbox }),
    submit: (order) => orders.push(order),
    recall: () => {},
    announce: () => {},
    close: async () => {},
  };
  const coordinator = new Coordinator(Store.open(scratchFolder(), "owner"), broker, {
    budgets: { archive: 900 },
    ...options,
  });
  onTestFinished(async () => {
    await coordinator.settle();
    coordinator.store.close();
    vi.useRealTimers();
  });
  const metrics = createMetrics(coordinator);
  const lines = async () => (await metrics.registry.metrics()).split("\n").filter((line) => line.startsWith("krechy_"));
  const beat = (sender, state = "active") => broker.inbox.heartbeat({ sender, state, threads: 1, running: [] });
  const start = (request) => coordinator.steering.start(planHunt(huntRequestSchema.parse(request)));
  /** Has the worker take an order and finish it with the first moves of the game. */
  const finishJob = async (sender, length, score = length) => {
    beat(sender);
    await new Promise(setImmediate);
    const best = { score, moves: GAME.moves.slice(0, length) };
    const result = { done: true, work: { games: 7, moves: 900, positions: 0 }, best, outgrown: 0 };
    broker.inbox.report({ kind: "result", orderId: orders.shift().id, sender, seconds: 40, result });
  };
  return { coordinator, broker, metrics, lines, beat, start, finishJob };
}

test("what the alerts watch exists before anything has happened", async () => {
  expect(await openCoordinator().lines()).toEqual(
    expect.arrayContaining([
      'krechy_best_score{variant="5T",origin="found"} 0',
      'krechy_best_score{variant="4D",origin="imported"} 0',
      'krechy_world_record_score{variant="5T"} 178',
      'krechy_best_score{variant="5T#",origin="found"} 0',
      'krechy_world_record_score{variant="5T#"} 190',
      'krechy_world_record_score{variant="5T+"} 216',
      `krechy_known_score{variant="5T#"} ${bestKnownScore({ variant: "5T#" })}`,
      'krechy_symmetric_best_score{variant="5T",origin="found"} 0',
      'krechy_symmetric_world_record_score{variant="5T"} 136',
      "krechy_audit_mismatches_total 0",
      "krechy_undelivered_notifications 0",
      'krechy_moves_total{strategy="backtrack"} 0',
      'krechy_jobs_total{outcome="set-aside"} 0',
      'krechy_refused_results_total{reason="illegal-game"} 0',
      'krechy_workers{state="gone"} 0',
      'krechy_threads{state="busy"} 0',
      'krechy_queue_depth{queue="reports"} 0',
      "krechy_running_hunts 0",
    ]),
  );
});

test("a finished job shows under its strategy, its worker and its hunt", async () => {
  const { lines, start, finishJob } = openCoordinator();
  start({});
  await finishJob(senderOf("attic"), 171);
  vi.advanceTimersByTime(3000);
  const text = await lines();
  expect(text).toEqual(
    expect.arrayContaining([
      'krechy_moves_total{strategy="archive"} 900',
      'krechy_games_total{strategy="archive"} 7',
      'krechy_worker_moves_total{worker="attic"} 900',
      'krechy_worker_games_total{worker="attic"} 7',
      'krechy_best_score{variant="5T",origin="found"} 171',
      'krechy_hunt_score{hunt="1",variant="5T",strategy="archive",origin="found"} 171',
      'krechy_game_score_bucket{variant="5T",strategy="archive",le="170"} 0',
      'krechy_game_score_bucket{variant="5T",strategy="archive",le="172"} 1',
      'krechy_jobs_total{outcome="done"} 1',
      'krechy_hunt_thread_seconds_total{hunt="1",variant="5T",strategy="archive"} 40',
      'krechy_job_duration_seconds_sum{strategy="archive"} 40',
    ]),
  );
  const sinceGain = text.find((line) => line.startsWith("krechy_hunt_since_gain_seconds"));
  expect(Number(sinceGain.split(" ")[1])).toBeCloseTo(3);
});

test("a refused result is counted by reason and by worker, and raises no score", async () => {
  const { lines, start, finishJob } = openCoordinator();
  start({});
  await finishJob(senderOf("attic"), 172, 179);
  expect(await lines()).toEqual(
    expect.arrayContaining([
      'krechy_refused_results_total{reason="illegal-game"} 1',
      'krechy_worker_refused_results_total{worker="attic"} 1',
      'krechy_best_score{variant="5T",origin="found"} 0',
    ]),
  );
});

test("neither an imported game nor one built on it is shown as a find", async () => {
  const { lines, start, finishJob } = openCoordinator();
  start({ from: GAME_TEXT, prefix: 150 });
  await finishJob(senderOf("attic"), 160);
  start({ warm: GAME_TEXT });
  start({ from: GAME_TEXT, prefix: 100 });
  expect((await lines()).filter((line) => /^krechy_(best|hunt)_score.*"5T"/.test(line))).toEqual([
    'krechy_best_score{variant="5T",origin="found"} 0',
    'krechy_best_score{variant="5T",origin="derived"} 160',
    'krechy_best_score{variant="5T",origin="imported"} 172',
    'krechy_hunt_score{hunt="1",variant="5T",strategy="archive",origin="derived"} 160',
    'krechy_hunt_score{hunt="2",variant="5T",strategy="archive",origin="imported"} 172',
    'krechy_hunt_score{hunt="3",variant="5T",strategy="archive",origin="imported"} 100',
  ]);
});

test("a find is a new record only above the best that we know of, or above the owner's mark", async () => {
  const newsAfter = async (options, ...lengths) => {
    const { lines, start, finishJob } = openCoordinator(options);
    start({});
    for (const length of lengths) await finishJob(senderOf("attic"), length);
    return (await lines()).filter((line) => line.startsWith("krechy_new_record_score"));
  };
  expect(await newsAfter({}, 172)).toEqual([]);
  expect(await newsAfter({ notifyAbove: 170 }, 170)).toEqual([]);
  expect(await newsAfter({ notifyAbove: 170 }, 171, 172)).toEqual([
    'krechy_new_record_score{variant="5T",symmetric="false",origin="found"} 172',
  ]);
});

test("a symmetric hunt's scores have a histogram of their own, and a mismatch outlives its hunt", async () => {
  const { coordinator, lines, start } = openCoordinator();
  const id = start({ symmetric: true, name: 'a"b' });
  coordinator.events.emit("scores", {
    category: { variant: "5T", symmetric: true },
    strategy: "archive",
    scores: [[120, 1]],
  });
  expect((await lines()).filter((line) => /game_score_sum|hunt_info/.test(line))).toEqual([
    'krechy_symmetric_game_score_sum{variant="5T",strategy="archive"} 120',
    'krechy_hunt_info{hunt="1",variant="5T",strategy="archive",name="a\\"b",symmetric="true"} 1',
  ]);
  coordinator.events.emit("mismatch", { huntId: id });
  coordinator.steering.delete(id);
  expect(await lines()).toContain("krechy_audit_mismatches_total 1");
});

test("families have series for a variant's five highest scores only, and a free variant has its own", async () => {
  const { coordinator, lines } = openCoordinator();
  const store = (length) => coordinator.importGame({ ...GAME, moves: GAME.moves.slice(0, length) }, {});
  const families = async () => (await lines()).filter((line) => line.startsWith("krechy_families"));
  store(12);
  coordinator.importGame(FREE_GAME, {});
  coordinator.importGame(playChoices("5T", Array(12).fill(0)), {});
  const free = 'krechy_families{variant="5T#",score="12"} 1';
  expect(await families()).toEqual(['krechy_families{variant="5T",score="12"} 2', free]);
  const scores = [172, 171, 170, 169, 168];
  for (const score of scores) store(score);
  expect(await families()).toEqual([
    ...scores.map((score) => `krechy_families{variant="5T",score="${score}"} 1`),
    free,
  ]);
  expect(await lines()).toContain('krechy_best_score{variant="5T#",origin="imported"} 12');
});

test("the series of a stopped worker and a stopped hunt end, and a silent worker's stay", async () => {
  const { coordinator, lines, beat, start, finishJob } = openCoordinator();
  const id = start({});
  await finishJob(senderOf("attic"), 100);
  beat(senderOf("attic"), "left");
  beat(senderOf("shed", "two"));
  coordinator.steering.stop(id);
  vi.advanceTimersByTime(2 * GONE_AFTER_MS);
  expect((await lines()).filter((line) => /attic|hunt="/.test(line))).toEqual([]);
  expect(await lines()).toContain('krechy_worker_state{worker="shed",state="gone"} 1');
  expect(await lines()).toContain('krechy_moves_total{strategy="archive"} 900');
  beat(senderOf("attic"));
  expect(await lines()).toContain('krechy_worker_moves_total{worker="attic"} 0');
});

test("ever new names leave a bounded number of series", async () => {
  const { coordinator, lines, beat } = openCoordinator();
  for (let index = 0; index < 3 * MAX_WORKERS; index++) {
    beat(senderOf(`beating-${index}`, `instance-${index}`));
    coordinator.events.emit("refused", { reason: "implausible", detail: "", worker: `unheard-${index}` });
    if (index % 500 === 499) vi.advanceTimersByTime(100);
  }
  const named = (await lines()).filter((line) => line.startsWith("krechy_worker_refused_results_total"));
  expect(named).toHaveLength(MAX_WORKERS);
});

test("promtool accepts the metrics, whatever the workers are called", async () => {
  const { metrics, lines, beat, start } = openCoordinator();
  start({});
  metrics.countRefusedRequest("not-found");
  const names = ['a"} 1\nkrechy_forged 1', "back\\", "Łódź 🎲", "__proto__", "x\ud800", "x\ud801", "x\u001b"];
  for (const [index, name] of names.entries()) beat(senderOf(name, `instance-${index}`));
  expect(await promtool(["check", "metrics"], await metrics.registry.metrics())).toEqual({ code: 0, output: "" });
  expect((await lines()).filter((line) => line.startsWith("krechy_worker_threads")).sort()).toEqual([
    'krechy_worker_threads{worker="__proto__"} 1',
    'krechy_worker_threads{worker="a\\"} 1 krechy_forged 1"} 1',
    'krechy_worker_threads{worker="back\\\\"} 1',
    'krechy_worker_threads{worker="x\uFFFD"} 3',
    'krechy_worker_threads{worker="Łódź 🎲"} 1',
  ]);
});

test("counted scores make the histogram that prom-client makes of them one by one", async () => {
  const scores = fc.array(fc.tuple(fc.nat(280), fc.nat(9)));
  const buckets = Array.from({ length: 121 }, (_, index) => 20 + 2 * index);
  const valuesOf = ({ values }) => values.map(({ metricName, labels, value }) => [metricName, labels.le, value]);
  const agrees = async (counted) => {
    const ours = new ScoreHistogram("scores", "Scores.");
    const plain = new Histogram({ name: ours.name, help: ours.help, buckets, registers: [new Registry()] });
    ours.add("5T", "random", counted);
    for (const [score, count] of counted) for (let index = 0; index < count; index++) plain.observe(score);
    expect(valuesOf(ours.get())).toEqual(valuesOf(await plain.get()));
  };
  await fc.assert(fc.asyncProperty(scores, agrees), { seed: 1 });
});
