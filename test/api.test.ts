import { once } from "node:events";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { huntDetailSchema, huntSchema, statusSchema, storedGameSchema, workerSchema } from "@krechy/shared";
import { Validator } from "@seriousme/openapi-schema-validator";
import pino from "pino";
import { describe, expect, test } from "vitest";
import { startApi } from "./support/api-server.ts";
import { playChoices, TEN, TEN_PATH } from "./support/sample-games.ts";

/** The events so far, as `[name, data]`; the list grows. */
function collectEvents(response) {
  const events = [];
  let rest = "";
  response.setEncoding("utf8").on("error", () => {});
  response.on("data", (text) => {
    const blocks = (rest + text).split("\n\n");
    rest = blocks.pop();
    for (const block of blocks) {
      const [, name, data] = /^event: (\w+)\ndata: ([^\n]*)$/.exec(block);
      events.push([name, JSON.parse(data)]);
    }
  });
  return events;
}

const named = (events, wanted) => events.filter(([name]) => name === wanted).map(([, data]) => data);

describe("hunts", () => {
  test("a hunt runs to its target, and its best game is the record, with its provenance", async () => {
    const { call, post } = await startApi();
    const started = await post("/api/hunts", { variant: "5d", strategy: "random", seed: 7, target: 45 });
    expect(started.status).toBe(201);
    expect(started.headers.get("location")).toBe("hunts/1");
    expect(huntSchema.parse(started.json)).toEqual(started.json);
    expect(started.json).toMatchObject({ id: 1, variant: "5D", seed: 7, target: 45 });

    await expect.poll(async () => (await call("/api/hunts/1")).json.stoppedBy).toBe("target");
    const hunt = (await call("/api/hunts/1")).json;
    expect(huntDetailSchema.parse(hunt)).toEqual(hunt);
    expect(hunt.history.at(-1).score).toBe(hunt.score);
    expect((await call("/api/hunts")).json).toMatchObject([{ id: 1, state: "finished" }]);

    const record = await call("/api/record?variant=5D&format=msr&origin=found");
    expect(record.json.moves.length).toBeGreaterThanOrEqual(45);
    expect(record.json.solver).toMatchObject({ tool: "krechy", method: "random", hunt: 1, worker: "tester" });
    expect((await call("/api/games?huntId=1")).json.map(({ id }) => id)).toContain(hunt.gameId);
    expect((await call("/api/games?huntId=2")).json).toEqual([]);
  });

  test("pause, resume and stop answer with the hunt, and refuse what its state forbids", async () => {
    const { post } = await startApi();
    await post("/api/hunts", { strategy: "random", time: "1h" });
    expect((await post("/api/hunts/1/pause")).json).toMatchObject({ state: "paused", stoppedBy: null });
    expect((await post("/api/hunts/1/resume")).json).toMatchObject({ state: "running", time: 3600 });
    expect((await post("/api/hunts/1/resume", { target: 170 })).json).toMatchObject({ time: 3600, target: 170 });
    expect((await post("/api/hunts/1/stop")).json).toMatchObject({ state: "finished", stoppedBy: "user" });
    expect((await post("/api/hunts/1/stop")).status).toBe(200);
    expect(await post("/api/hunts/1/pause")).toMatchObject({ status: 409, json: { error: { code: "conflict" } } });
    expect((await post("/api/hunts/1/resume", { seed: 1 })).status).toBe(400);
    for (const action of ["pause", "resume", "stop"]) expect((await post(`/api/hunts/2/${action}`)).status).toBe(404);
  });

  test("`from` fixes moves, and an illegal game is refused as verify refuses it", async () => {
    const { call, post } = await startApi();
    for (const field of ["from", "warm"]) {
      const { status, json } = await post("/api/hunts", { [field]: `${TEN}${TEN}` });
      expect(status).toBe(422);
      expect(json).toMatchObject({ legal: false, score: 10, field, error: { move: 11, line: 11 } });
    }
    expect((await call("/api/hunts")).json).toEqual([]);
    expect((await post("/api/hunts", { from: TEN, prefix: 4 })).json).toMatchObject({ prefix: 4, score: 4 });
  });

  test("a wrong request is told its field and the remedy", async () => {
    const { call, post } = await startApi();
    for (const [body, message] of [
      [{ variant: "6T" }, /^variant: use one of 5T, /],
      [{ time: "soon", target: 0 }, /^target: use a whole number .*; time: use a time above zero/],
      [{ "max-moves": 5 }, /^max-moves: no such field; use .*maxMoves/],
      [{ settings: { heat: 2 } }, /^settings.heat: no such field; use temperature, /],
      [{ prefix: 3 }, /counts the moves of a game/],
      ['{"seed":', /^the body is not JSON/],
      ["[]", /^the body must be a JSON object/],
      ["[".repeat(500_000) + "]".repeat(500_000), /^the body must be a JSON object/],
    ]) {
      const answer = await post("/api/hunts", body);
      expect(answer.status).toBe(400);
      expect(answer.json).toMatchObject({ error: { code: "bad-request", message: expect.stringMatching(message) } });
    }
    expect((await call("/api/hunts")).json).toEqual([]);
  });
});

describe("events", () => {
  test("statuses keep coming, and each import and gain is a record event", async () => {
    const { raw, post, call } = await startApi();
    const response = await raw("/api/events");
    expect(response.headers["content-type"]).toMatch(/^text\/event-stream/);
    const events = collectEvents(response);
    await post("/api/games", TEN);
    await post("/api/games", TEN);
    await post("/api/hunts", { strategy: "random", target: 60 });
    await expect.poll(() => named(events, "status").at(-1)?.hunts[0]?.state).toBe("finished");

    expect(events[0]).toMatchObject(["status", { hunts: [] }]);
    statusSchema.strict().parse(named(events, "status").at(-1));
    const [imported, ...gains] = storedGameSchema.strict().array().parse(named(events, "record"));
    expect(imported).toMatchObject({ origin: "imported", score: 10 });
    const { history } = (await call("/api/hunts/1")).json;
    expect(gains.map(({ score }) => score)).toEqual(history.map(({ score }) => score));
  });

  test("a warm game is announced as an import", async () => {
    const { raw, post } = await startApi();
    const events = collectEvents(await raw("/api/events"));
    await post("/api/hunts", { warm: TEN, target: 10 });
    await expect.poll(() => named(events, "record")).toMatchObject([{ origin: "imported", score: 10 }]);
  });

  test("clients are limited in number, and one that leaves frees its place", async () => {
    const { raw } = await startApi({ limits: { eventClients: 1 } });
    expect((await raw("/api/events", { method: "HEAD" })).statusCode).toBe(200);
    const first = await raw("/api/events");
    expect(first.statusCode).toBe(200);
    expect((await raw("/api/events")).statusCode).toBe(503);
    first.destroy();
    await expect.poll(async () => (await raw("/api/events")).statusCode).toBe(200);
  });

  test("a client that does not read is cut off, and one that reads misses nothing", async () => {
    const { raw, coordinator } = await startApi();
    const { id } = coordinator.importGame(playChoices("5T", [1]), { description: "x".repeat(100_000) });
    const stalled = await raw("/api/events");
    const events = collectEvents(await raw("/api/events"));
    // 30 MB, which is well past what the system's own buffers take.
    const count = 300;
    for (let sent = 1; sent <= count; sent++) {
      coordinator.events.emit("import", { gameId: id });
      while (named(events, "record").length < sent) await setImmediate();
    }
    const received = collectEvents(stalled);
    await expect(once(stalled, "end")).rejects.toThrow("aborted");
    expect(named(received, "record").length).toBeLessThan(count);
  });

  test("closing the server ends streams and half-sent requests", async () => {
    const { raw, close, coordinator } = await startApi();
    const listeners = coordinator.events.listenerCount("import");
    const halfSent = raw("/api/games", { method: "POST" }, (open) => open.write("2 9")).catch((error) => error.code);
    const stream = (await raw("/api/events")).on("error", () => {}).resume();
    await Promise.all([close(), new Promise((resolve) => stream.on("close", resolve))]);
    expect(await halfSent).toBe("ECONNRESET");
    expect(coordinator.events.listenerCount("import")).toBe(listeners - 1);
  });
});

describe("health", () => {
  test("workers and status are listed", async () => {
    const { call } = await startApi();
    const workers = workerSchema
      .strict()
      .array()
      .parse((await call("/api/workers")).json);
    expect(workers).toMatchObject([{ name: "tester", state: "idle", threads: 1 }]);
    expect((await call("/api/status")).json).toMatchObject({ hunts: [], workers: [{ name: "tester" }] });
  });

  test("readiness follows the broker and the store; health follows neither", async () => {
    const { call, post, coordinator } = await startApi();
    expect(await call("/readyz")).toMatchObject({ status: 200, json: { status: "ok" } });
    coordinator.broker.trouble = { cause: "redis-down", detail: "Redis cannot be reached" };
    expect(await call("/readyz")).toMatchObject({ status: 503, text: expect.stringContaining("Redis") });
    coordinator.broker.trouble = undefined;
    coordinator.store.close();
    await coordinator.broken;
    expect((await call("/readyz")).status).toBe(503);
    expect((await post("/api/hunts")).status).toBe(503);
    expect((await call("/healthz")).status).toBe(200);
  });

  test("a write that the data directory refuses gets 503 and advice", async () => {
    const { post, coordinator } = await startApi();
    coordinator.store.games.keep = () => mkdirSync(join(TEN_PATH, "below-a-file"));
    const { status, json } = await post("/api/games", TEN);
    expect(status).toBe(503);
    expect(json.error).toMatchObject({ code: "unavailable", message: expect.stringContaining("cannot be written") });
  });

  test("a bug goes to the log with its stack, and the client learns nothing of it", async () => {
    const lines = [];
    const { call, coordinator } = await startApi({ log: pino({}, { write: (line) => lines.push(JSON.parse(line)) }) });
    coordinator.views.hunts = () => {
      throw new TypeError("a secret");
    };
    const { status, json, text } = await call("/api/hunts");
    expect([status, json.error.code]).toEqual([500, "internal"]);
    expect(text).not.toContain("secret");
    expect(lines).toMatchObject([{ path: "/api/hunts", err: { stack: expect.stringContaining("a secret") } }]);
  });
});

test("the OpenAPI document is valid, and each route in it answers with a status that it lists", async () => {
  const { call, post } = await startApi();
  const document = (await call("/api/openapi.json")).json;
  const validator = new Validator();
  expect(await validator.validate(structuredClone(document))).toEqual({ valid: true });
  const { paths, components } = validator.resolveRefs();
  expect(Object.keys(components.schemas).filter((name) => name.endsWith("Output"))).toEqual([]);
  expect(components.schemas.Hunt.oneOf.map(({ properties }) => Object.keys(properties))).toEqual(
    huntSchema.options.map(({ shape }) => Object.keys(shape)),
  );
  expect(paths["/api/record"].get.parameters.at(-1)).toMatchObject({ name: "format", schema: { default: "krechy" } });

  await post("/api/games", TEN);
  for (const [path, operations] of Object.entries(paths).filter(([path]) => path !== "/api/events")) {
    for (const [method, { responses }] of Object.entries(operations)) {
      const { status, json } = await call(path.replace(/\{\w+\}/, "1"), { method });
      expect(Object.keys(responses), `${method} ${path}`).toContain(String(status));
      expect(json.error?.problem.reason, `${method} ${path}`).not.toBe("no-route");
    }
  }
});
