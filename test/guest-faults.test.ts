/** Guests that lie, flood, hoard and vanish, against a real coordinator, store and Redis. */

import { coldJob } from "@krechy/kernel/node";
import { KERNEL_SIGNATURE, MAX_GUEST_MESSAGE_BYTES, NO_WORK, orderSchema, searchId } from "@krechy/shared";
import { FarmWorker, RedisLink } from "@krechy/worker/farm";
import { Pool } from "@krechy/worker/portable";
import { Redis } from "ioredis";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { FOUND_TEXT, withRedis } from "./support/farm.ts";
import { handGuest, openFarm, QUIET } from "./support/guests.ts";
import { runOrder } from "./support/hand-broker.ts";

const RANDOM = { strategy: "random", seed: 1 };
const progressOf = ({ id, huntId }, moves, more = {}) => ({
  orderId: id,
  huntId,
  work: { ...NO_WORK, moves },
  seconds: 0.01,
  ...more,
});
const outcomesOf = (farm) => farm.heard.job.map(({ outcome }) => outcome);

async function farmWithGuest(options = {}, fields = {}, visitor = {}) {
  const farm = await openFarm(options);
  const link = await farm.invite("ada", fields);
  farm.start(RANDOM);
  return { farm, link, guest: handGuest(farm, link, visitor) };
}

/** Moves this process's clock on, in steps between which the farm and `meanwhile` get a turn. */
async function letPass(seconds, meanwhile) {
  const now = performance.now.bind(performance);
  let skipped = 0;
  const clock = vi.spyOn(performance, "now").mockImplementation(() => now() + skipped);
  onTestFinished(() => clock.mockRestore());
  while (skipped < 1000 * seconds) {
    skipped += 2000;
    await meanwhile(skipped / 1000);
  }
}

describe("a key", () => {
  test("lets its holder search and nothing else, with a token and without", async () => {
    for (const [token, reason] of [
      ["secret", "token-wrong"],
      [undefined, "proxied"],
    ]) {
      const farm = await openFarm({ token });
      const { key } = await farm.invite("ada");
      const { paths } = (await farm.call("api/openapi.json")).json;
      const writes = Object.keys(paths).filter((path) => paths[path].post && !path.startsWith("/api/guest/"));
      expect(writes).toEqual(expect.arrayContaining(["/api/hunts", "/api/guests", "/api/guests/revoke"]));
      for (const path of writes) {
        expect(await farm.call(path.slice(1).replace(/{\w+}/, "1"), {}, key), path).toMatchObject({ reason });
      }
      expect(await farm.call("api/guest", undefined, key)).toMatchObject({ status: 200, json: { name: "ada" } });
      expect(await farm.call("api/guest/beat", {}, token)).toMatchObject({
        status: 401,
        reason: token ? "guest-key" : "guest-no-key",
      });
      expect(await farm.call("api/status", undefined, key)).toMatchObject({ reason });
    }
  });

  test.each([
    ["revoked", "api/guests/revoke", {}],
    ["replaced", "api/guests", { replace: true }],
  ])("that is %s stops at once and for good, and its job goes to another", async (_name, path, fields) => {
    const { farm, guest } = await farmWithGuest();
    const [order] = await guest.take();
    await farm.call(path, { name: "ada", ...fields });
    expect(outcomesOf(farm)).toEqual(["lost"]);
    expect(await guest.answer(order)).toMatchObject({ status: 401, reason: "guest-key" });
    const orders = await handGuest(farm, await farm.invite("bob"), { threads: 3 }).take(3);
    expect(orders.map(({ job }) => job)).toContainEqual(order.job);
    await farm.restart();
    expect((await guest.beat()).status).toBe(401);
  });
});

describe("a guest", () => {
  test("has the name of its key, and its credit and its orders outlive a restart", async () => {
    const { farm, guest } = await farmWithGuest({}, {}, { threads: 2 });
    const [first, second] = await guest.take(2);
    const { work, best } = runOrder(first);
    // A report is sent again when its answer is lost.
    for (const _ of [1, 2]) await guest.answer(first);
    const credit = { name: "ada", guest: true, ...work, jobs: 1, finds: 1, best: { variant: "5T", score: best.score } };
    const again = await farm.restart();
    expect((await again.call("api/credits")).json).toMatchObject([credit]);
    expect((await guest.beat({ running: [progressOf(second, 1)] })).json.recalled).toEqual([]);
    await guest.answer(second);
    expect(outcomesOf(again)).toEqual(["done"]);
    expect((await again.call("api/workers")).json).toMatchObject([{ name: "ada" }]);
    // The spare order in the queue is from before the restart.
    const [third] = await guest.take();
    expect(third.job.stream).toBe(2);
  });

  test("cannot report on an order that it was not handed", async () => {
    const { farm, guest } = await farmWithGuest();
    const [order] = await guest.take();
    const thief = handGuest(farm, await farm.invite("eve"));
    for (const id of [order.id, order.id.split("_")[0]]) {
      expect((await thief.beat({ running: [progressOf({ ...order, id }, 1000)] })).json.recalled).toEqual([id]);
      await thief.answer({ ...order, id });
    }
    expect(farm.heard.refused).toMatchObject([{ worker: "eve" }, { worker: "eve" }]);
    expect([farm.hunt().moves, farm.heard.job]).toEqual([0, []]);
  });

  test("that forges games is held back under any instance, and the others are not", async () => {
    const { farm, link, guest } = await farmWithGuest({}, {}, { threads: 3 });
    for (const order of await guest.take(3)) {
      const result = runOrder(order);
      const moves = [...result.best.moves, result.best.moves[0]];
      await guest.answer(order, { ...result, best: { score: moves.length, moves } });
    }
    expect(farm.heard.refused.map(({ reason }) => reason)).toEqual(Array(3).fill("illegal-game"));
    expect(farm.hunt()).toMatchObject({ score: 0, moves: 0, failedJobs: 0 });
    const { json } = await handGuest(farm, link, { instance: "two" }).beat({ room: 1 });
    expect(json).toMatchObject({ orders: [], notice: { heldBack: { two: expect.stringContaining("refused") } } });
    await handGuest(farm, await farm.invite("bob")).take();
  });

  test("cannot claim more work or time than fits since it got the order", async () => {
    const farm = await openFarm({ budgets: { random: 1e13 } });
    const guest = handGuest(farm, await farm.invite("ada"));
    farm.start(RANDOM);
    const [order] = await guest.take();
    const startedAt = performance.now();
    for (const seconds of [1e6, 0, 1e6]) await guest.beat({ running: [progressOf(order, 1e7, { seconds })] });
    const { threadSeconds } = farm.coordinator.credits.of("ada");
    expect(threadSeconds).toBeLessThan((performance.now() - startedAt) / 1000 + 30);
    expect((await guest.beat({ running: [progressOf(order, 1e12)] })).json.recalled).toEqual([order.id]);
    expect(farm.heard.refused).toMatchObject([{ reason: "implausible", detail: expect.stringMatching(/moves in/) }]);
    expect(farm.hunt().moves).toBe(1e7);
  });

  test("whose jobs fail gets none set aside, even when it is alone", async () => {
    const farm = await openFarm();
    const guest = handGuest(farm, await farm.invite("ada"), { threads: 6 });
    farm.start(RANDOM);
    for (const order of await guest.take(6)) await guest.send(order, { kind: "failure", reason: "no" });
    expect(farm.coordinator.store.db.get("SELECT total(failures) AS failures FROM jobs")).toEqual({ failures: 0 });
    expect((await farm.call("api/workers")).json).toMatchObject([{ state: "held" }]);
  });

  test("gets no more threads, orders or processes than its link allows", async () => {
    const { farm, link, guest } = await farmWithGuest({}, { maxThreads: 2 }, { threads: 1000 });
    const waiting = (await guest.take(3)).map(({ id }) => id);
    await expect.poll(() => farm.broker.backlog.orders).toBeGreaterThan(0);
    expect((await guest.beat({ room: 1000, waiting })).json).toMatchObject({ threads: 2, orders: [] });
    const answers = [];
    for (let n = 0; n < 10; n++) answers.push(await handGuest(farm, link, { instance: `tab${n}` }).beat({ room: 1 }));
    expect(answers.at(0).json).toMatchObject({ threads: 0, orders: [] });
    expect(answers.at(-1)).toMatchObject({ status: 429, reason: "guest-busy" });
  });

  test("that floods is refused, and no one else is", async () => {
    const { farm, link } = await farmWithGuest({}, { maxThreads: 1 });
    const post = (body) => farm.call("api/guest/report", body, link.key);
    expect((await post(" ".repeat(MAX_GUEST_MESSAGE_BYTES + 1))).status).toBe(413);
    await expect.poll(async () => (await post(" ".repeat(MAX_GUEST_MESSAGE_BYTES))).status, { interval: 1 }).toBe(429);
    expect(farm.heard.refused[0]).toMatchObject({ reason: "malformed" });
    await handGuest(farm, await farm.invite("bob")).take();
  });

  test("that says goodbye gives its orders back at once, with its find", async () => {
    const { farm, guest } = await farmWithGuest();
    const [order] = await guest.take(2);
    const { best } = runOrder(order);
    await guest.beat({ state: "left", running: [progressOf(order, 100, { best })] });
    expect([outcomesOf(farm), farm.hunt().score]).toEqual([["lost", "lost"], best.score]);
    expect((await guest.beat({ room: 1 })).json.orders).toEqual([]);
  });

  test("that vanishes loses its order, and then has the last pick of a tree's jobs", async () => {
    const farm = await openFarm({ lostAfterMs: 300 });
    const [ada, bob] = [handGuest(farm, await farm.invite("ada")), handGuest(farm, await farm.invite("bob"))];
    farm.start({ strategy: "backtrack", from: FOUND_TEXT, prefix: 150 });
    const [order] = await ada.take();
    await expect.poll(() => farm.coordinator.guests.total("orders"), { interval: 10 }).toBe(0);
    await expect.poll(() => farm.broker.backlog.orders, { interval: 10 }).toBe(1);
    const frozen = vi.spyOn(performance, "now").mockReturnValue(performance.now() - 1000);
    onTestFinished(() => frozen.mockRestore());
    expect((await ada.beat({ room: 1 })).json.orders).toEqual([]);
    expect((await bob.take())[0].job).toEqual(order.job);
  });

  test("that crawls is asked for its order, and loses it if it keeps on", async () => {
    const { farm, guest } = await farmWithGuest();
    const [order] = await guest.take();
    const askedAt = [];
    await letPass(76, async (seconds) => {
      const { json } = await guest.beat({ running: [progressOf(order, seconds)] });
      if (json.recalled.length > 0) askedAt.push(seconds);
    });
    expect(askedAt.length).toBeGreaterThan(5);
    expect(askedAt[0]).toBeGreaterThan(10);
    expect(outcomesOf(farm)).toEqual(["lost"]);
  });
});

describe("an order that avoids a worker, or is for trusted ones", () => {
  const submit = (farm, id, terms) => {
    const job = coldJob("5T", "random", 1, 100);
    farm.broker.submit(
      orderSchema.parse(orderSchema.encode({ id, huntId: 1, search: searchId(job), job, cutoff: {}, ...terms })),
      KERNEL_SIGNATURE,
    );
  };

  function joinByRedis(farm, name) {
    const ran = [];
    const thread = { run: async (task) => ({ kind: "result", result: runOrder(task) }), stop() {}, async close() {} };
    const pool = new Pool({ name, threads: [thread] });
    pool.on("report", (_strategy, { orderId }) => ran.push(orderId));
    const connection = new Redis(farm.redis.url, { maxRetriesPerRequest: null }).on("error", () => {});
    const worker = new FarmWorker(new RedisLink(connection), pool, { monitor: QUIET });
    const ended = worker.run();
    onTestFinished(() => {
      worker.handBack();
      return ended;
    });
    return ran;
  }

  test("is passed over by a guest, however many there are", async () => {
    const farm = await openFarm();
    for (let n = 0; n < 50; n++) submit(farm, `trusted-${n}`, { trusted: true });
    submit(farm, "not-ada", { avoid: ["ada"] });
    submit(farm, "not-bob", { avoid: ["bob"] });
    const guest = handGuest(farm, await farm.invite("ada"), { threads: 4 });
    const [{ id }] = await guest.take();
    expect(id).toMatch(/^not-bob_/);
    expect((await guest.beat({ room: 4, waiting: [id] })).json.orders).toEqual([]);
  });

  test("waits for another worker, without a report and without spinning", async () => {
    const farm = await openFarm();
    for (const id of ["audit-1", "audit-2"]) submit(farm, id, { avoid: ["one"], trusted: true });
    submit(farm, "plain", {});
    const one = joinByRedis(farm, "one");
    await expect.poll(() => one).toEqual(["plain"]);
    // BullMQ counts every order that is put into the queue.
    const queuings = () =>
      withRedis(farm.redis.url, async (client) => Number(await client.get(`krechy:orders:${KERNEL_SIGNATURE}:id`)));
    const [startedAt, before] = [performance.now(), await queuings()];
    await expect.poll(queuings).toBeGreaterThan(before + 8);
    expect(((await queuings()) - before) / ((performance.now() - startedAt) / 1000)).toBeLessThan(30);
    const two = joinByRedis(farm, "two");
    await expect.poll(() => two.toSorted()).toEqual(["audit-1", "audit-2"]);
    expect(one).toEqual(["plain"]);
  });
});
