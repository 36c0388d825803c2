import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { readGame } from "@krechy/shared";
import { describe, expect, onTestFinished, test } from "vitest";
import { MAX_WAITING_MESSAGES, Outbox, waitingMessages } from "../coordinator/src/notify/outbox.ts";
import { OWN_RECORDS } from "../shared/src/rules/own-records.ts";
import { FOUND_TEXT, startCoordinator } from "./support/farm.ts";
import { openByHand, runOrder } from "./support/hand-broker.ts";
import { krechy, scratchFolder, startKrechy } from "./support/krechy.ts";
import { startRedis } from "./support/redis.ts";
import { startWebhook } from "./support/webhook.ts";

const FREE_RECORD = readGame(readFileSync(new URL("../records/krechy-5T-free-209.txt", import.meta.url))).game;
const FOUND = readGame(FOUND_TEXT).game;
const DISCORD = "/api/webhooks/123/secret";
const RANDOM = { strategy: "random", seed: 1 };

function openTelling({ url }, { idleSeconds = 3600, ...options } = {}) {
  const farm = openByHand({ webhook: { url, idleSeconds }, ...options });
  const [warnings, records] = [[], []];
  farm.coordinator.events.on("warning", ({ message }) => warnings.push(message));
  farm.coordinator.events.on("world-record", (record) => records.push(record));
  /** Reports a game's first moves as the best of the latest order. */
  const find = ({ variant, start, moves }, score) => {
    const { id: orderId, huntId } = farm.orders.at(-1);
    const best = { score, moves: moves.slice(0, score), ...(variant === "5T#" && { start }) };
    return farm.beat([{ orderId, huntId, work: { games: 1, moves: score, positions: 0 }, seconds: 1, best }]);
  };
  /** Closing waits for the receiver only a moment, which a busy machine can miss. */
  const close = () =>
    expect
      .poll(() => waitingMessages(farm.store.db))
      .toBe(0)
      .then(farm.close);
  return { ...farm, warnings, records, find, close };
}

/** As in a release whose own best in 5T# is 200. */
function lowerOwnRecords() {
  const rows = OWN_RECORDS as unknown[];
  const real = rows.splice(0, Infinity, ["5T#", 200, "000000000000"]);
  onTestFinished(() => void rows.splice(0, Infinity, ...real));
}

const summaryOf = (hook) => hook.taken.map(({ event, score }) => `${event} ${score}`);

describe("a new record", () => {
  test("is not a game above the published one that our own records equal", async () => {
    const hook = await startWebhook();
    const farm = openTelling(hook);
    await farm.start({ variant: "5T#" });
    for (const score of [191, 209]) await farm.find(FREE_RECORD, score);
    expect(farm.hunt().score).toBe(209);
    expect(farm.coordinator.records.standing()).toEqual([]);
    await farm.close();
    expect([hook.requests, farm.records]).toEqual([[], []]);
    expect(existsSync(join(farm.data, "records", "krechy-5T-free-191-game1.txt"))).toBe(true);
  });

  test("is told once, with the game, in a form that a chat takes", async () => {
    lowerOwnRecords();
    const hook = await startWebhook();
    const farm = openTelling(hook);
    await farm.start({ variant: "5T#" });
    for (const score of [200, 201, 203]) await farm.find(FREE_RECORD, score);
    expect(farm.records).toMatchObject([201, 203].map((score) => ({ score, known: 200, huntId: 1 })));
    expect(farm.coordinator.records.standing()).toMatchObject([{ variant: "5T#", score: 203 }]);
    await farm.close();
    await openTelling(hook, { data: farm.data }).close();

    expect(summaryOf(hook)).toEqual(["record 201", "record 203"]);
    const { message, headers } = hook.requests[1];
    expect(headers["content-type"]).toBe("application/json");
    expect(message).toMatchObject({ newRecord: true, variant: "5T#", worker: "mock", content: message.text });
    expect(message.text).toContain("NEW RECORD: 203 in 5T#, where the best that we knew of was 200");
    expect(readGame(message.transcript, { variant: "5T#" }).game.moves).toHaveLength(203);
  });

  test("is not an import, nor a find that an import has beaten", async () => {
    lowerOwnRecords();
    const hook = await startWebhook();
    const farm = openTelling(hook);
    farm.coordinator.importGame(FREE_RECORD, {});
    await farm.start({ variant: "5T#" });
    await farm.find(FREE_RECORD, 205);
    await farm.close();
    expect([farm.heard.gain.length, hook.requests, farm.records]).toEqual([1, [], []]);
  });

  test("that was found while nobody was to be told is told at the next start", async () => {
    lowerOwnRecords();
    const hook = await startWebhook();
    const farm = openTelling(hook, { webhook: undefined });
    await farm.start({ variant: "5T#" });
    await farm.find(FREE_RECORD, 202);
    await farm.close();
    await openTelling(hook, { data: farm.data }).close();
    expect(summaryOf(hook)).toEqual(["record 202"]);
  });
});

test("above a given score each best is told, and not again when another hunt passes it", async () => {
  const hook = await startWebhook();
  const farm = openTelling(hook, { notifyAbove: 150 });
  const name = "<!channel> & ` @channel [a](b)";
  await farm.start({ seed: 1, name });
  for (const score of [150, 151, 160]) await farm.find(FOUND, score);
  farm.coordinator.steering.stop(1);
  await farm.lose(farm.orders.pop());
  await farm.start({ seed: 2 });
  for (const score of [155, 161]) await farm.find(FOUND, score);
  await farm.close();
  expect(summaryOf(hook)).toEqual(["record 151", "record 160", "finished 160", "record 161"]);
  expect(hook.taken[0]).toMatchObject({ newRecord: false, text: expect.stringContaining("found by `mock` in") });
  expect(hook.taken[2]).toMatchObject({
    stoppedBy: "user",
    text: expect.stringContaining("(`‹!channel› ＆ ' @channel [a](b)`)"),
    message: expect.stringContaining(`(${name})`),
    name,
    allowed_mentions: { parse: [] },
  });
});

test.each(["imported", "found"])("a new best is above the store's best game, which was %s", async (how) => {
  const hook = await startWebhook();
  const earlier = openTelling(hook, { webhook: undefined });
  await earlier.start({ seed: 1 });
  if (how === "imported") earlier.coordinator.importGame({ ...FOUND, moves: FOUND.moves.slice(0, 160) }, {});
  else await earlier.find(FOUND, 160);
  await earlier.close();
  const farm = openTelling(hook, { data: earlier.data, notifyAbove: 150 });
  await farm.start({ seed: 2 });
  for (const score of [155, 160, 161]) await farm.find(FOUND, score);
  await farm.close();
  expect(summaryOf(hook)).toEqual(how === "imported" ? ["record 161"] : ["record 160", "record 161"]);
});

test("each spell of idleness is told once, with its cause", async () => {
  const hook = await startWebhook();
  const farm = openTelling(hook, { idleSeconds: 0.05 });
  await expect.poll(() => hook.taken).toMatchObject([{ event: "idle", cause: "no-hunt" }]);
  await farm.start(RANDOM);
  const order = farm.orders.shift();
  await farm.answer(order, runOrder(order));
  await expect.poll(() => hook.taken[1]).toMatchObject({ event: "idle", cause: "no-progress" });
  await new Promise((resolve) => setTimeout(resolve, 200));
  expect(hook.taken).toHaveLength(2);
});

describe("a receiver", () => {
  test.each([500, 302, 404])(
    "that answers %i gets the same message again, and no redirect is followed",
    async (status) => {
      const hook = await startWebhook(status);
      const farm = openTelling(hook);
      farm.coordinator.steering.stop(await farm.start(RANDOM));
      await expect.poll(() => farm.warnings).toEqual([expect.stringContaining(`HTTP ${status}`)]);
      hook.status = 200;
      await expect.poll(() => hook.taken).toEqual([hook.requests[0].message]);
      expect(new Set(hook.requests.map(({ path }) => path))).toEqual(new Set(["/hooks/secret"]));
    },
  );

  function openOutbox(url, count) {
    const [{ db }, warnings] = [openByHand().store, []];
    const outbox = new Outbox(db, url, (warning) => warnings.push(warning));
    for (let number = 0; number < count; number++) outbox.add({ number });
    return { db, outbox, warnings };
  }

  test("that objects to one message still gets the others", async () => {
    const hook = await startWebhook(({ number }) => (number === 0 ? 413 : 200));
    const { db, outbox, warnings } = openOutbox(hook.url, 3);
    await outbox.close();
    expect(hook.taken).toEqual([{ number: 2 }, { number: 1 }]);
    expect([waitingMessages(db), warnings]).toEqual([0, [expect.stringContaining("dropped")]]);
  });

  test("that answers 400 to everything, as Mattermost does for an unknown hook, loses nothing", async () => {
    const hook = await startWebhook(400);
    const { db, outbox } = openOutbox(hook.url, 3);
    await outbox.close();
    hook.status = 200;
    await new Outbox(db, hook.url, () => {}).close();
    expect(hook.taken).toEqual([0, 1, 2].map((number) => ({ number })));
  });

  test.each([
    [DISCORD, 404],
    ["/services/T0/B0/secret", 410],
  ])("at %s that answers %i is not called again, and its messages wait", async (path, status) => {
    const hook = await startWebhook(status);
    const { db, outbox, warnings } = openOutbox(new URL(path, hook.url).href, 1);
    await expect.poll(() => warnings).toEqual([expect.stringContaining("deleted")]);
    outbox.add({ number: 1 });
    await outbox.close();
    expect([hook.requests.length, waitingMessages(db)]).toEqual([1, 2]);
  });

  test("that stays away leaves only the newest messages waiting", async () => {
    const hook = await startWebhook(503);
    const { db } = openByHand().store;
    const outbox = new Outbox(db, hook.url, () => {});
    db.transaction(() => {
      for (let number = 0; number < MAX_WAITING_MESSAGES + 5; number++) outbox.add({ number });
    });
    await outbox.close();
    expect([waitingMessages(db), hook.requests[0].message]).toEqual([MAX_WAITING_MESSAGES, { number: 5 }]);
  });
});

describe("krechy notify", () => {
  const at = (hook, path) => new URL(path, hook.url).href;

  test("has Discord confirm the post, and ntfy show the sentence unless its address has a template", async () => {
    const hook = await startWebhook();
    const ends = [
      await krechy(["notify", at(hook, `${DISCORD}?thread_id=7&wait=false`)]),
      await krechy(["notify"], { env: { KRECHY_NOTIFY: at(hook, "/topic") } }),
      await krechy(["notify", at(hook, "/topic?tpl=yes&m={{.event}}")]),
    ];
    expect(ends).toMatchObject(Array(3).fill({ code: 0, stdout: "The webhook has taken the test notice.\n" }));
    expect(hook.requests.map(({ path, headers }) => [path, headers["x-template"], headers["x-message"]])).toEqual([
      [`${DISCORD}?thread_id=7&wait=true`, undefined, undefined],
      ["/topic", "yes", "{{or .message .content}}"],
      ["/topic?tpl=yes&m={{.event}}", undefined, undefined],
    ]);
    expect(hook.taken[1]).toMatchObject({ event: "test", message: expect.stringMatching(/^Krechy: This is a test/) });
  });

  test("fails with the reason, and without the address", async () => {
    const hook = await startWebhook(404);
    expect(await krechy(["notify", at(hook, DISCORD)])).toMatchObject({
      code: 1,
      stderr: "error: the test notice was not taken: HTTP 404: the webhook is deleted, closed or mistyped\n",
    });
    expect(await krechy(["notify"], { env: { KRECHY_NOTIFY: "" } })).toMatchObject({ code: 2 });
  });
});

describe("krechy hunt", () => {
  const hunt = (data, url, ...more) => [
    ...["hunt", "--data", data, "--threads", 1, "--no-web", "--json", "--strategy", "random", "--seed", 1],
    ...["--notify", url, "--notify-above", 50, ...more],
  ];

  test("ends though the receiver never answers, and tells all after a kill and a restart", async () => {
    const [hook, data] = [await startWebhook(0), scratchFolder()];
    const url = hook.url.replace("//", "//ola:pass%40word@");
    const killed = startKrechy(hunt(data, url));
    await expect.poll(() => hook.requests).not.toEqual([]);
    await killed.kill();
    const unheard = await krechy(hunt(data, url, "--target", 70));
    expect(unheard).toMatchObject({ code: 0, stderr: expect.stringContaining("the messages wait in the store") });
    expect(unheard.stderr).not.toMatch(/secret|pass/);

    hook.status = 200;
    await krechy(hunt(data, url, "--target", 70));
    const { score } = JSON.parse(unheard.stdout);
    expect(hook.taken[0]).toEqual(hook.requests[0].message);
    expect(summaryOf(hook).filter((each) => each.endsWith(` ${score}`))).toEqual([
      `record ${score}`,
      `finished ${score}`,
    ]);
    expect(hook.requests[0].headers.authorization).toBe(`Basic ${btoa("ola:pass@word")}`);
  });

  test("refuses what is no web address, without repeating it", async () => {
    const { code, stderr } = await krechy(hunt(scratchFolder(), "hooks/secret"));
    expect([code, stderr]).toEqual([2, expect.stringContaining("https://")]);
    expect(stderr).not.toContain("secret");
  });
});

test("krechy coordinator tells of a hunt that no worker serves", async () => {
  const [hook, redis] = [await startWebhook(), await startRedis()];
  const farm = await startCoordinator(redis.url, scratchFolder(), [
    "--start",
    "--notify",
    hook.url,
    "--notify-idle",
    1,
  ]);
  await expect.poll(() => hook.taken).toMatchObject([{ event: "idle" }]);
  await farm.post("/api/hunts/1/stop");
  await expect.poll(() => hook.taken[1]).toMatchObject({ event: "finished", huntId: 1 });
});
