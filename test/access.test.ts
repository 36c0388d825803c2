/** Who may read a farm: directly, through nginx, and as Prometheus. */
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { request } from "node:https";
import { json } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { HTTP_LIMITS } from "@krechy/coordinator/http";
import { describe, expect, test, vi } from "vitest";
import { startApi } from "./support/api-server.ts";
import { openFarm } from "./support/guests.ts";
import { scratchFolder } from "./support/krechy.ts";
import { startPrometheus } from "./support/prometheus.ts";
import { TEN } from "./support/sample-games.ts";
import { startTlsProxy } from "./support/tls-proxy.ts";

const token = "s3cret";
const OWNER = { authorization: `Bearer ${token}` };
const OPEN = ["/healthz", "/readyz", "/api/access"];

/** The API, with a game in it, and a function that gives each of its reads' status. */
async function startWithGame(options) {
  const api = await startApi(options);
  await api.post("/api/games", TEN, OWNER);
  const { paths } = (await api.call("/api/openapi.json", { headers: OWNER })).json;
  const reads = Object.keys(paths).filter((path) => paths[path].get && path !== "/api/guest");
  expect(reads).toEqual(expect.arrayContaining(["/api/events", "/api/record", "/metrics", ...OPEN]));
  const admitted = async (headers = {}, method = "GET") => {
    const ask = (path) => api.raw(path.replace(/{\w+}/, "1"), { headers, method });
    const answers = await Promise.all(reads.map(ask));
    return reads.filter((_, index) => ![401, 403].includes(answers[index].statusCode));
  };
  return { ...api, reads, admitted };
}

test("with a token every read needs it, but for the health checks and the page's files", async () => {
  const { reads, admitted, call } = await startWithGame({ token });
  for (const headers of [{}, { authorization: "Bearer guess" }, { cookie: `krechy=${token}` }]) {
    expect(await admitted(headers)).toEqual(OPEN);
  }
  expect(await admitted({}, "HEAD")).toEqual(OPEN);
  expect(await admitted(OWNER)).toEqual(reads);
  for (const path of ["/API/record/", "/api/games/1?format=png"]) expect((await call(path)).status).toBe(401);
  expect((await call("/api/access")).json).toEqual({ refusal: { reason: "token-needed" } });
});

test("a public farm is read by anyone, and one with no token only on its own machine", async () => {
  const open = await startWithGame({ token, public: true });
  expect(await open.admitted()).toEqual(open.reads);
  const { admitted, reads } = await startWithGame();
  expect(await admitted()).toEqual(reads);
  for (const headers of [{ host: "rebound.example" }, { "x-forwarded-for": "192.0.2.1" }, { via: "1.1 proxy" }]) {
    expect(await admitted(headers)).toEqual(OPEN);
  }
});

test("the cookie that the token earns reads this farm, and does nothing else", async () => {
  const { post, reads, admitted } = await startWithGame({ token });
  expect((await post("/api/access")).headers.get("set-cookie")).toBeNull();
  const given = (await post("/api/access", {}, { ...OWNER, origin: "https://farm.example" })).headers.get("set-cookie");
  const [cookie, ...attributes] = given.split("; ");
  expect(attributes).toEqual(["HttpOnly", "SameSite=Strict", "Secure"]);
  expect(await admitted({ cookie: `other=1; ${cookie}` })).toEqual(reads);
  expect((await post("/api/games", TEN, { cookie })).status).toBe(401);
  expect((await (await startApi({ token: "another" })).call("/api/status", { headers: { cookie } })).status).toBe(401);
});

test("a health check tells a stranger the cause of trouble, and only the owner its details", async () => {
  const { call, coordinator } = await startApi({ token });
  vi.spyOn(coordinator.views, "trouble").mockReturnValue({ cause: "lease-held", detail: "attic:/srv/data has it" });
  expect(await call("/readyz")).toMatchObject({ status: 503, json: { error: { message: "lease-held" } } });
  expect((await call("/readyz", { headers: OWNER })).text).toContain("attic");
});

test("a client behind a proxy uses up only its own rate, and never the owner's", async () => {
  const { call } = await startApi({ token, public: true, limits: { requestsPerMinute: 1 } });
  const statusOf = async (address, headers = {}) =>
    (await call("/api/hunts", { headers: { "x-forwarded-for": address, ...headers } })).status;
  expect([await statusOf("192.0.2.1"), await statusOf("192.0.2.9, 192.0.2.1")]).toEqual([200, 429]);
  expect([await statusOf("192.0.2.2"), await statusOf("192.0.2.1", OWNER)]).toEqual([200, 200]);
});

describe("behind nginx", () => {
  const through = ({ address, certificate }, path, body = undefined, headers = {}) =>
    new Promise((resolve, reject) => {
      const options = { method: body ? "POST" : "GET", headers, ca: readFileSync(certificate), agent: false };
      request(address + path, options, async (answer) =>
        resolve({ status: answer.statusCode, ...(await json(answer)) }),
      )
        .on("error", reject)
        .end(body);
    });

  test.each([
    ["the manual's recipe", undefined],
    ["a bare proxy_pass", "location /krechy/ { proxy_pass http://127.0.0.1:4178/; }"],
  ])("with %s, a farm with no token is neither read nor written", async (_name, recipe) => {
    const { url, call } = await startApi();
    const proxy = await startTlsProxy(url, recipe);
    for (const body of [TEN, undefined]) {
      const { status, error } = await through(proxy, "/api/games", body);
      expect([status, error.message]).toEqual([403, expect.stringContaining("--token")]);
    }
    expect((await call("/api/games")).json).toEqual([]);
    expect(await through(proxy, "/healthz")).toEqual({ status: "ok" });
  });

  test("the manual's recipe passes on the token, the host and the largest body", async () => {
    const proxy = await startTlsProxy((await openFarm({ token })).url);
    expect(await through(proxy, "/api/status")).toMatchObject({ status: 401 });
    const largest = "{}".padEnd(HTTP_LIMITS.bodyBytes);
    expect(await through(proxy, "/api/hunts", largest, OWNER)).toMatchObject({ status: 201, id: 1 });
    const { url } = await through(proxy, "/api/guests", '{"name":"Ada"}', OWNER);
    expect(new URL(url).host).toBe(new URL(proxy.address).host);
  });
});

test("Prometheus, as Compose sets it up, scrapes a farm that has the drawn token", async () => {
  const folder = scratchFolder();
  const fileOf = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));
  execFileSync(process.execPath, [fileOf("docker/make-secrets.js"), folder], { env: {} });
  const { url } = await startApi({ token: readFileSync(`${folder}/coordinator/token`, "utf8").trim() });
  const settings = readFileSync(fileOf("dashboards/prometheus/compose.yml"), "utf8").replace("/secrets", folder);
  const { query } = await startPrometheus(url, settings);
  await expect.poll(() => query("up")).toMatchObject([{ value: 1 }]);
});
