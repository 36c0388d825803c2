/** Guests and batch jobs as real processes. */
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { readLink, writeLink } from "@krechy/shared";
import { describe, expect, test } from "vitest";
import { LONG_ISLANDS, startCoordinator } from "./support/farm.ts";
import { openFarm } from "./support/guests.ts";
import { runOrder } from "./support/hand-broker.ts";
import { krechy, scratchFolder, startKrechy } from "./support/krechy.ts";
import { startRedis } from "./support/redis.ts";
import { freePort } from "./support/servers.ts";
import { startTlsProxy } from "./support/tls-proxy.ts";

const KEY = `guest_${"0123456789abcdef".repeat(3)}`;
const work = (...flags) => startKrechy(["worker", "--threads", 1, ...flags]);

test("a link holds its key after the #, and nothing else reads as one", () => {
  const invitation = { address: "https://example.org/a/b/", key: KEY };
  expect(writeLink(invitation)).toBe(`https://example.org/a/b/#lend/${KEY}`);
  for (const page of ["/a/b/", "/a/b", "/a/b/index.html?lang=pl"]) {
    expect(readLink(` https://example.org${page}#lend/${KEY}\n`)).toEqual(invitation);
  }
  const cutShort = writeLink(invitation).slice(0, -1);
  for (const text of ["", KEY, cutShort, `redis://example.org/#lend/${KEY}`, `http://a:b@example.org/#lend/${KEY}`]) {
    expect(readLink(text), text).toBeUndefined();
  }
});

test("a guest works through a TLS proxy with a prefix until it is revoked, and its key is written nowhere", async () => {
  const data = scratchFolder();
  const farm = await startCoordinator((await startRedis()).url, data, [
    "--token",
    "secret",
    "--start",
    ...LONG_ISLANDS,
  ]);
  const proxy = await startTlsProxy(farm.url);
  const steer = (...words) => krechy(["farm", "--url", farm.url, "--token", "secret", ...words]);
  const invited = JSON.parse((await steer("invite", "Zoë / 3b", "--address", proxy.address, "--json")).stdout);
  expect(invited).toEqual({ name: "Zoë / 3b", url: expect.stringContaining(`${proxy.address}/#lend/`) });

  const env = { KRECHY_JOIN: invited.url, NODE_EXTRA_CA_CERTS: proxy.certificate };
  const guest = startKrechy(["worker", "--threads", 1, "--name", "someone else"], { env });
  await expect.poll(async () => (await farm.get("/api/credits"))[0]?.finds).toBeGreaterThan(0);
  expect((await farm.get("/api/games?limit=1"))[0].worker).toBe("Zoë / 3b");
  expect((await steer("guests")).stdout).toMatch(/Zoë \/ 3b +1 +64 .* in 5T/);
  const metrics = await (await fetch(`${farm.url}/metrics`, { headers: { authorization: "Bearer secret" } })).text();
  expect(metrics).toContain("krechy_guest_threads 1\n");

  expect((await steer("revoke", "Zoë / 3b")).code).toBe(0);
  const { code, stderr } = await guest.ended;
  expect([code, stderr]).toEqual([1, expect.stringMatching(/\nerror: .*revoked.*\n$/)]);
  expect(proxy.log()).toContain("POST /krechy/api/guest/beat");
  const files = readdirSync(data).map((name) => readFileSync(join(data, name), "latin1"));
  const secret = readLink(invited.url).key.slice(-32);
  for (const text of [stderr, farm.output.stderr, metrics, proxy.log(), ...files]) expect(text).not.toContain(secret);
});

describe("a worker ends by itself", () => {
  test("with 0 when it is idle, having found as a guest what one machine finds", async () => {
    const farm = await openFarm();
    const orders = [];
    const submit = farm.broker.submit.bind(farm.broker);
    farm.broker.submit = (order, set) => orders.push(order) && submit(order, set);
    farm.start({ strategy: "random", seed: 4, maxMoves: 200_000 });
    const { code } = await work("--join", writeLink(await farm.invite("ada")), "--exit-when-idle", "3s").ended;
    const score = Math.max(...orders.map((order) => runOrder(order).best.score));
    expect([code, farm.hunt()]).toMatchObject([0, { stoppedBy: "moves", score }]);
    expect(farm.coordinator.credits.of("ada").moves).toBe(farm.hunt().moves);
  });

  test("with 0 when its time is up, and hands its job back", async () => {
    const farm = await openFarm({ budgets: { random: 1e13 } });
    farm.start({ strategy: "random" });
    const { code } = await work("--redis", farm.redis.url, "--name", "attic", "--time", "3s").ended;
    expect(code).toBe(0);
    await expect.poll(() => farm.heard.job).toContainEqual(expect.objectContaining({ outcome: "returned" }));
    expect(farm.coordinator.credits.list(9)).toMatchObject([{ name: "attic", guest: false, moves: farm.hunt().moves }]);
  });

  test("with 1 when it cannot reach its farm, and with 2 when its link is none", async () => {
    const redis = await startRedis({ args: ["--requirepass", "right"] });
    const link = writeLink({ address: `http://127.0.0.1:${await freePort()}/`, key: KEY });
    const ends = await Promise.all([
      work("--redis", redis.url.replace("//", "//:wrong@"), "--give-up-after", "2s").ended,
      work("--join", link, "--exit-when-idle", "2s").ended,
      work("--join", link.slice(0, -1)).ended,
    ]);
    expect(ends).toMatchObject([
      { code: 1, stderr: expect.stringMatching(/error: gave up after .*password is wrong/) },
      { code: 1, stderr: expect.stringMatching(/error: gave up after .*nothing answers there/) },
      { code: 2, stderr: expect.not.stringContaining(KEY.slice(0, -1)) },
    ]);
  });
});
