/** Guests, webhooks and the farm commands behind proxies, and with bad certificates. */
import { createServer } from "node:http";
import { writeLink } from "@krechy/shared";
import { describe, expect, test } from "vitest";
import { openFarm } from "./support/guests.ts";
import { krechy, startKrechy } from "./support/krechy.ts";
import { FAR_HOST, listen, startForwardProxy, startTlsFront } from "./support/network.ts";
import { freePort } from "./support/servers.ts";
import { startWebhook } from "./support/webhook.ts";

const TOKEN = "a-token-that-no-guest-has";
/** The test's own variables count, and not those of the machine. */
const UNSET = { http_proxy: "", https_proxy: "", no_proxy: "", HTTP_PROXY: "", HTTPS_PROXY: "", NO_PROXY: "" };

const far = (url) => url.replace("127.0.0.1", FAR_HOST);
const run = (args, env) => krechy(args, { env: { ...UNSET, ...env } });
const join = (address, key, env) =>
  startKrechy(["worker", "--threads", 1, "--join", writeLink({ address, key })], { env: { ...UNSET, ...env } });

test("a guest and a farm command reach a farm with TLS through a proxy that wants a login", async () => {
  const farm = await openFarm({ token: TOKEN });
  const [front, proxy] = [await startTlsFront(farm.url), await startForwardProxy({ login: "ola:p@ss" })];
  const env = { HTTPS_PROXY: `http://ola:p%40ss@${proxy.host}`, NODE_EXTRA_CA_CERTS: front.certificate };
  const address = `https://${FAR_HOST}:${front.port}/`;
  farm.start({ strategy: "random", seed: 4, maxMoves: 200_000 });
  const worker = join(address, (await farm.invite("ada")).key, env);
  await expect.poll(() => farm.hunt().stoppedBy).toBe("moves");
  expect(await worker.kill("SIGTERM")).toMatchObject({ code: 0 });
  expect(await run(["farm", "credits", "--url", address, "--token", TOKEN], env)).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("ada"),
  });
  expect(new Set(proxy.asked)).toEqual(new Set([`CONNECT ${FAR_HOST}:${front.port}`]));
});

test("a proxy that drops Authorization is named, and the guest does not give up its link", async () => {
  const [farm, proxy] = [await openFarm({ token: TOKEN }), await startForwardProxy({ drop: "authorization" })];
  const worker = join(far(`${farm.url}/`), (await farm.invite("ada")).key, { HTTP_PROXY: proxy.host });
  await expect.poll(() => worker.output.stderr).toMatch(/proxy.*Authorization.*Trying again/);
  expect(worker.output.stderr).not.toMatch(/revoked/);
});

test("a webhook is posted through the proxy with no tunnel, but not one on this machine", async () => {
  const [hook, proxy] = [await startWebhook(), await startForwardProxy()];
  for (const url of [far(hook.url), hook.url]) await run(["notify", url], { http_proxy: proxy.host });
  expect([hook.taken.length, proxy.asked]).toEqual([2, [`POST ${far(hook.url)}`]]);
});

// A guest takes these words from the same table.
test.each([
  ["has expired", { days: -1 }],
  ["is for another name", { name: "other.test" }],
])("a webhook's trusted certificate that %s is called so", async (reason, certificate) => {
  const [front, proxy] = [await startTlsFront((await startWebhook()).url, certificate), await startForwardProxy()];
  const env = { HTTPS_PROXY: proxy.host, NODE_EXTRA_CA_CERTS: front.certificate };
  const { code, stderr } = await run(["notify", `https://${FAR_HOST}:${front.port}/`], env);
  expect([code, stderr]).toEqual([1, expect.stringContaining(`its certificate ${reason}`)]);
});

describe("a guest and a webhook give the true reason", () => {
  async function expectReason(address, env, reason) {
    const worker = join(address, `guest_${"0".repeat(48)}`, env);
    expect(await run(["notify", address], env)).toMatchObject({ code: 1, stderr: expect.stringContaining(reason) });
    await expect.poll(() => worker.output.stderr).toContain("Cannot use");
    expect(worker.output.stderr).toContain(reason);
    expect(worker.output.stderr).not.toContain("secret");
  }

  test("for a certificate that is not trusted", async () => {
    const [front, proxy] = [await startTlsFront((await startWebhook()).url), await startForwardProxy()];
    const reason = "its certificate is not trusted";
    await expectReason(`https://${FAR_HOST}:${front.port}/`, { HTTPS_PROXY: proxy.host }, reason);
  });

  test.each([
    ["https", 407, "wants a login (HTTP 407)"],
    ["http", 407, "wants a login (HTTP 407)"],
    ["https", 403, "the proxy refuses to connect to it (HTTP 403)"],
    ["https", 503, "the proxy cannot reach it (HTTP 503)"],
  ])("for a proxy that answers %s with %i", async (scheme, refusal, reason) => {
    const proxy = await startForwardProxy({ refusal });
    await expectReason(`${scheme}://${FAR_HOST}/`, { HTTP_PROXY: `ola:secret@${proxy.host}` }, reason);
  });

  test("for a 407 from a proxy that no variable names", async () => {
    const port = await listen(createServer((_, response) => response.writeHead(407).end()));
    await expectReason(`http://127.0.0.1:${port}/`, {}, "wants a login (HTTP 407)");
  });

  test("for a proxy that is down", async () => {
    const host = `127.0.0.1:${await freePort()}`;
    const reason = `the proxy ${host} cannot be reached; check HTTPS_PROXY`;
    await expectReason(`https://${FAR_HOST}/`, { HTTPS_PROXY: `http://ola:secret@${host}` }, reason);
  });
});
