/** Workers are admitted search by search. */
import { Coordinator, Store } from "@krechy/coordinator";
import { GUEST_PATHS, KERNEL_SIGNATURE, ORDERS_PREFIX, SEARCH_IDS, setIdOf } from "@krechy/shared";
import { LocalBroker } from "@krechy/worker";
import { FarmWorker, GuestLink, RedisLink } from "@krechy/worker/farm";
import { Pool } from "@krechy/worker/portable";
import { Redis } from "ioredis";
import { expect, onTestFinished, test, vi } from "vitest";
import { honest, openFarm as openAudited, senderOf } from "./support/audited-farm.ts";
import { withRedis } from "./support/farm.ts";
import { openFarm, QUIET } from "./support/guests.ts";
import { openByHand, planOf, runOrder, SMALL_JOBS } from "./support/hand-broker.ts";
import { scratchFolder } from "./support/krechy.ts";

const only = (...names) => SEARCH_IDS.filter((id) => names.some((name) => id.startsWith(`${name} `)));
/** A release in which one search has another version. */
const changing = (name) => SEARCH_IDS.map((id) => (id.startsWith(`${name} `) ? `${name} 99 0123456789abcdef` : id));

function poolOf(name, searches) {
  const ran = new Set();
  const run = async (task) => {
    ran.add(`${task.job.strategy} ${task.job.variant}`);
    await new Promise(setImmediate);
    return { kind: "result", result: runOrder(task) };
  };
  return { ran, pool: new Pool({ name, searches, threads: [{ run, stop() {}, async close() {} }] }) };
}

function join(link, name, searches) {
  const { pool, ran } = poolOf(name, searches);
  const worker = new FarmWorker(link, pool, { monitor: QUIET });
  const ended = worker.run();
  onTestFinished(async () => {
    worker.abandon();
    await ended.catch(() => {});
  });
  return { ran, ended };
}

const LINKS = {
  Redis: async (farm) => new RedisLink(new Redis(farm.redis.url, { maxRetriesPerRequest: null }).on("error", () => {})),
  "a guest's link": async (farm, name) => new GuestLink(await farm.invite(name)),
};

test.each(Object.keys(LINKS))("over %s, a changed search turns nobody away from the others", async (way) => {
  const farm = await openFarm();
  for (const variant of ["5T", "5D"]) farm.start({ strategy: "random", variant, maxMoves: 60_000 });
  const old = join(await LINKS[way](farm, "old"), "old", changing("random 5T"));
  const alien = join(await LINKS[way](farm, "alien"), "alien", ["random 5T 99 0123456789abcdef"]);
  await expect(alien.ended).rejects.toThrow(/turned away: it has none of the coordinator's searches/);
  await expect.poll(() => farm.hunt(2).stoppedBy).toBe("moves");
  expect(farm.hunt(1)).toMatchObject({ state: "running", moves: 0, warnings: [{ code: "no-worker" }] });
  expect(farm.coordinator.views.workers()).toMatchObject([{ state: "refused" }, { lacks: ["random 5T"] }]);
  expect(await (await fetch(`${farm.url}/metrics`)).text()).toMatch(/krechy_hunt_unserved\{hunt="1".*\} 1/);

  join(await LINKS[way](farm, "new"), "new", SEARCH_IDS);
  await expect.poll(() => farm.hunt(1).stoppedBy).toBe("moves");
  expect([[...old.ran], farm.heard.refused]).toEqual([["random 5D"], []]);
});

test("a worker that names no searches is listed as refused, and the notice shows it another kernel", async () => {
  const farm = await openFarm();
  const sender = { name: "old", instance: "old", kernelVersion: 3, signature: "0123456789abcdef" };
  const heartbeat = { sender, state: "active", threads: 1, running: [] };
  const { json } = await farm.call(GUEST_PATHS.beat, { heartbeat, waiting: [], room: 1 }, (await farm.invite("a")).key);
  expect(json).toMatchObject({
    orders: [],
    notice: { kernelVersion: expect.any(Number), signature: KERNEL_SIGNATURE },
  });
  expect(farm.coordinator.views.workers()).toMatchObject([
    { state: "refused", reason: expect.stringMatching(/same release/) },
  ]);
});

test("a restart keeps the orders that wait in a queue, and deletes the queues that have none", async () => {
  const first = await openFarm();
  first.start({ strategy: "random", maxMoves: 1000 });
  const heartbeat = { sender: senderOf("away"), state: "active", threads: 1, running: [] };
  first.broker.hatch.heartbeat(heartbeat);
  await expect.poll(() => first.broker.backlog.orders).toBeGreaterThan(0);
  const litter = `${ORDERS_PREFIX}:gone:meta`;
  await withRedis(first.redis.url, (redis) => redis.hset(litter, "a", 1));
  const farm = await first.restart();
  expect(await withRedis(farm.redis.url, (redis) => redis.exists(litter))).toBe(0);
  join(await LINKS.Redis(farm), "one", SEARCH_IDS);
  await expect.poll(() => farm.hunt().stoppedBy).toBe("moves");
  expect(farm.heard.job.filter(({ outcome }) => outcome === "lost")).toEqual([]);
});

test("an order that its set leaves waiting goes to a set that is idle", async () => {
  const farm = openByHand();
  const lazy = () => farm.beat([], { sender: senderOf("lazy", { searches: only("backtrack") }), threads: 8 });
  await lazy();
  await farm.start({ strategy: "backtrack" });
  const [order] = farm.orders;
  expect([farm.sets.get(order.id), farm.recalled]).toEqual([setIdOf(only("backtrack")), []]);
  const clock = vi.spyOn(performance, "now").mockReturnValue(performance.now() + 6000);
  onTestFinished(() => clock.mockRestore());
  await lazy();
  expect(farm.recalled).toEqual([order.id]);
  await farm.lose(order);
  expect(farm.orders.map(({ id }) => farm.sets.get(id))).toEqual([setIdOf(only("backtrack")), KERNEL_SIGNATURE]);
});

test("a result counts only from a worker that has its search", async () => {
  const farm = openByHand();
  await farm.start({ strategy: "random" });
  const [order] = farm.orders;
  const sender = senderOf("old", { searches: changing("random 5T") });
  await farm.send(order, { kind: "result", result: runOrder(order), sender });
  expect([farm.hunt().moves, farm.heard.refused]).toMatchObject([0, [{ reason: "wrong-kernel" }]]);
});

test("an audit is ordered from a set that has the search and another worker", async () => {
  const workers = [honest("a"), honest("b", { searches: only("count") }), honest("c", { searches: only("random") })];
  const farm = openAudited(workers, { pace: 20 });
  await farm.start({ strategy: "count", variant: "4D", depth: 5 });
  await farm.runUntil();
  expect(farm.hunt()).toMatchObject({ stoppedBy: "exhausted", confirmed: true });
  const auditors = farm.ran.filter(({ order }) => order.avoid).map(({ name }) => name);
  expect(auditors).not.toEqual([]);
  expect(new Set(farm.ran.map(({ name }) => name))).toEqual(new Set(["a", "b"]));
});

test("each pool of a local hunt gets its own searches, and an archive hunt backtracks only where it can", async () => {
  const [islands, playouts] = [poolOf("here", only("archive")), poolOf("here", only("random"))];
  const store = Store.open(scratchFolder(), "owner");
  const coordinator = new Coordinator(store, new LocalBroker(islands.pool, playouts.pool), { budgets: SMALL_JOBS });
  onTestFinished(() => coordinator.settle().finally(() => store.close()));
  coordinator.steering.start(planOf({ variant: "4D", seed: 1, maxMoves: 3e6 }));
  coordinator.steering.start(planOf({ strategy: "random", maxMoves: 60_000 }));
  await expect.poll(() => store.hunts.running()).toEqual([]);
  expect([[...islands.ran], [...playouts.ran]]).toEqual([["archive 4D"], ["random 5T"]]);
  expect(store.db.all("SELECT 1 FROM jobs WHERE job ->> 'strategy' = 'backtrack'")).toEqual([]);
});
