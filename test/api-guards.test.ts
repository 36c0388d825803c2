import { once } from "node:events";
import { json } from "node:stream/consumers";
import { HTTP_LIMITS } from "@krechy/coordinator/http";
import { KrechyError, UsageError } from "@krechy/shared";
import { Command } from "commander";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { addServerFlags, checkServerFlags, startServer } from "../cli/src/flags/server.ts";
import { openCoordinator, silentLog, startApi } from "./support/api-server.ts";
import { TEN } from "./support/sample-games.ts";

const WRITES = ["/api/games", "/api/hunts", "/api/hunts/1/pause", "/api/hunts/1/resume", "/api/hunts/1/stop"];

describe("who may write", () => {
  test("with a token, every write needs it, though the farm be public", async () => {
    const { call, post } = await startApi({ token: "s3cret", public: true });
    for (const path of WRITES) {
      for (const authorization of ["", "Bearer", "Bearer s3cre", "Bearer s3crets", "Basic s3cret", "s3cret"]) {
        const { status, json, headers } = await post(path, TEN, { authorization });
        expect([status, json.error.code]).toEqual([401, "unauthorized"]);
        expect(headers.get("www-authenticate")).toMatch(/^Bearer/);
      }
    }
    expect((await call("/api/games")).json).toEqual([]);
    const proxied = { authorization: "bearer s3cret", origin: "https://farm.example" };
    expect((await post("/api/games", TEN, proxied)).status).toBe(201);
  });

  test("without a token, only the server's own page and programs on this machine may", async () => {
    const { url, call, raw } = await startApi();
    const { port } = new URL(url);
    const statusOf = async (path, headers) =>
      (await raw(path, { method: "POST", headers }, (open) => open.end(TEN))).statusCode;
    for (const headers of [
      { origin: "https://other.example" },
      { origin: "null" },
      { origin: "http://127.0.0.1:1" },
      { origin: `http://rebound.example:${port}`, host: `rebound.example:${port}` },
      { host: `127.0.0.1.rebound.example:${port}` },
      { host: "rebound.example", "x-forwarded-host": "localhost" },
    ]) {
      for (const path of WRITES) expect(await statusOf(path, headers), JSON.stringify(headers)).toBe(403);
    }
    expect((await call("/api/games")).json).toEqual([]);
    expect(await statusOf("/api/games", {})).toBe(201);
    // The last is the near end of an SSH tunnel.
    for (const host of [`127.0.0.1:${port}`, `[::1]:${port}`, "localhost:8080"]) {
      expect(await statusOf("/api/games", { host, origin: `http://${host}` })).toBe(200);
    }
  });
});

describe("limits", () => {
  test("a body that is too large is refused before it has ended", async () => {
    const { raw, post } = await startApi();
    const tooLarge = Buffer.alloc(HTTP_LIMITS.bodyBytes + 1, " ");
    const headers = { connection: "keep-alive" };
    const declared = { method: "POST", headers: { ...headers, "content-length": 10 ** 10 } };
    for (const response of [
      await raw("/api/games", declared, (open) => open.flushHeaders()),
      await raw("/api/hunts", { method: "POST", headers }, (open) => open.write(tooLarge)),
    ]) {
      expect([response.statusCode, (await json(response)).error.code]).toEqual([413, "too-large"]);
    }
    expect((await post("/api/games", tooLarge)).status).toBe(413);
    expect((await post("/api/games", TEN)).status).toBe(201);
  });

  test("a request that never ends is cut off, but an event stream is not", async () => {
    const { raw } = await startApi({ limits: { requestSeconds: 1 } });
    const stream = (await raw("/api/events")).on("error", () => {}).resume();
    expect((await raw("/api/games", { method: "POST" }, (open) => open.write("2 9"))).statusCode).toBe(408);
    for (let count = 0; count < 2; count++) await once(stream, "data");
  });

  test("requests, writes and PNG pictures have rates of their own, and health checks have none", async () => {
    const { call, post } = await startApi({ limits: { requestsPerMinute: 6, writesPerMinute: 1, pngsPerMinute: 1 } });
    const answers = [
      await post("/api/games", TEN),
      await post("/api/games", TEN),
      await call("/api/record?format=png"),
      await call("/api/games/1?format=PNG"),
      await call("/api/record?format=svg"),
      await call("/api/hunts"),
      await call("/api/hunts"),
      await call("/healthz"),
    ];
    expect(answers.map(({ status }) => status)).toEqual([201, 429, 200, 429, 200, 200, 429, 200]);
    expect(answers[1].json.error).toEqual({
      code: "too-many-requests",
      message: expect.stringMatching(/again in \d+ s/),
      problem: { reason: "rate-limit", what: "writes", limit: 1, seconds: expect.any(Number) },
    });
    expect(Number(answers[1].headers.get("retry-after"))).toBeGreaterThan(0);
  });
});

test("every refusal is JSON, and is counted by its code", async () => {
  const { call, post } = await startApi();
  for (const path of ["/nothing", "/api/nothing", "/api", "/..%2f..%2fpackage.json"]) {
    expect(await call(path)).toMatchObject({ status: 404, json: { error: { code: "not-found" } } });
  }
  expect(await call("/api/games/%zz")).toMatchObject({ status: 400, json: { error: { code: "bad-request" } } });
  const wrongMethod = await call("/api/hunts/1/pause");
  expect([wrongMethod.status, wrongMethod.headers.get("allow")]).toEqual([405, "POST"]);
  await post("/api/games", "hello");

  const { text } = await call("/metrics");
  for (const [code, count] of Object.entries({ "not-found": 4, "bad-request": 1, "illegal-game": 1 })) {
    expect(text).toContain(`krechy_refused_requests_total{code="${code}"} ${count}\n`);
  }
});

describe("the server's flags", () => {
  const parse = (args, env = {}) => {
    for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
    onTestFinished(() => void vi.unstubAllEnvs());
    const command = addServerFlags(new Command().exitOverride().configureOutput({ writeErr() {} }));
    return command.parse(args, { from: "user" }).opts();
  };
  const start = async (flags, isPlainHunt = false) => {
    const server = await startServer(openCoordinator().coordinator, flags, silentLog, { isPlainHunt });
    onTestFinished(server.close);
    return server;
  };

  test("come from the command line, or else the environment", () => {
    const env = { KRECHY_PORT: "81", KRECHY_HOST: "::1", KRECHY_TOKEN: "t" };
    expect(parse(["--port", "0"], env)).toEqual({ port: 0, host: "::1", token: "t" });
    expect(parse([], env).port).toBe(81);
    for (const port of ["65536", "-1", "http", "1.5"]) expect(() => parse(["--port", port])).toThrow("0 to 65535");
  });

  test("any host but loopback needs a token", () => {
    for (const host of [undefined, "", "localhost", "127.0.0.2", "::1"]) checkServerFlags({ host });
    for (const host of ["0.0.0.0", "::", "0", "farm.example", "127.0.0.1.example"]) {
      for (const token of [undefined, "", " "]) expect(() => checkServerFlags({ host, token })).toThrow(UsageError);
      checkServerFlags({ host, token: "t\n" });
    }
    expect(() => checkServerFlags({ token: "żółw" })).toThrow("ASCII");
  });

  test("--public needs a token, and its variable may also say no", async () => {
    expect(() => checkServerFlags(parse(["--public"]))).toThrow("add --token");
    const statusOf = async (args, KRECHY_PUBLIC) => {
      const { url } = await start(parse(["--port", "0", "--token", "t", ...args], { KRECHY_PUBLIC }));
      return (await fetch(`${url}/api/status`)).status;
    };
    for (const no of ["", "false", "0"]) expect(await statusOf([], no)).toBe(401);
    expect([await statusOf([], "true"), await statusOf(["--public"], "")]).toEqual([200, 200]);
    await expect(statusOf([], "perhaps")).rejects.toThrow("true or false");
  });

  test("a port that was asked for and is taken is an error, never swapped for another", async () => {
    const { url } = await start({ port: 0 });
    expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/);
    const error = await start({ port: Number(new URL(url).port) }, true).catch((error) => error);
    expect(error).toBeInstanceOf(KrechyError);
    expect(error.message).toContain("the port is taken");
  });

  test("the usual port gives way to a free one where that is allowed", async () => {
    const servers = [await start({}, true), await start({ port: "" }, true)];
    expect(servers[0].url).not.toBe(servers[1].url);
    for (const { url } of servers) expect((await fetch(`${url}/healthz`)).status).toBe(200);
  });
});
