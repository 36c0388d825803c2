import { once } from "node:events";
import { createServer, request } from "node:http";
import { json } from "node:stream/consumers";
import { setImmediate } from "node:timers/promises";
import { readGame, writeGame } from "@krechy/shared";
import { describe, expect, onTestFinished, test } from "vitest";
import { Turns } from "../coordinator/src/http/turns.ts";
import { startApi } from "./support/api-server.ts";
import { FOUR, playChoices, SQUARE, TEN } from "./support/sample-games.ts";

const ten = readGame(TEN).game;
const opening = (length) => ({ ...ten, moves: ten.moves.slice(0, length) });
const textOf = (game) => writeGame(game, "krechy");
const reasons = (answers) => answers.map(({ status, json }) => json.error?.problem.reason ?? status);

describe("turns", () => {
  test("the event loop goes round between two turns, which come in the order of asking", async () => {
    const turns = new Turns(10);
    let rounds = 0;
    const seen = [];
    for (const index of [0, 1, 2, 3]) void turns.take().then(() => seen.push([index, rounds]));
    for (; seen.length < 4; rounds++) await setImmediate();
    expect(seen.map(([index]) => index)).toEqual([0, 1, 2, 3]);
    // The first turn is given at once.
    expect(new Set(seen.slice(1).map(([, round]) => round)).size).toBe(3);
  });

  test("a full queue refuses requests at once, but never a health check", async () => {
    const { call, post } = await startApi({ limits: { waitingRequests: 0 } });
    const answers = [await call("/api/games"), await post("/api/games", TEN), await call("/healthz")];
    expect(reasons(answers)).toEqual(["busy", "busy", 200]);
    expect([answers[0].status, answers[0].headers.get("retry-after")]).toEqual([503, "1"]);
  });
});

test("pictures have a bounded queue of their own, and one picture is drawn once for all who ask", async () => {
  const { call, coordinator } = await startApi({ limits: { waitingPngs: 1 } });
  for (const length of [1, 2]) coordinator.importGame(opening(length), {});
  const ask = (...paths) => Promise.all(paths.map((path) => call(`/api/games/${path}`)));
  const answers = await ask("1?format=png", "2?format=png", "1?format=png", "2?format=png", "1?format=svg");
  expect([
    [200, "busy", 200, "busy", 200],
    ["busy", 200, "busy", 200, 200],
  ]).toContainEqual(reasons(answers));
  for (const id of [1, 2]) expect(reasons(await ask(`${id}?format=png`))).toEqual([200]);
});

describe("lists", () => {
  test("a list of many batches is whole, and is not sent again until it changes", async () => {
    const { call, raw, post, coordinator } = await startApi();
    const description = "ż".repeat(40_000);
    for (let length = 1; length < 10; length++) coordinator.importGame(opening(length), { description });
    const { json: games, headers } = await call("/api/games");
    expect(games.map(({ score }) => score)).toEqual([9, 8, 7, 6, 5, 4, 3, 2, 1]);
    expect(games.every(({ metadata }) => metadata.description === description)).toBe(true);
    const again = async () =>
      (await raw("/api/games", { headers: { "if-none-match": headers.get("etag") } })).statusCode;
    expect(await again()).toBe(304);
    await post("/api/games", TEN);
    expect(await again()).toBe(200);
  });

  test("every game can be found again, newest first and page by page", async () => {
    const { call, post } = await startApi();
    const ownStart = playChoices("5T", [0], SQUARE.slice(1));
    for (const game of [TEN, textOf(ownStart), FOUR]) await post("/api/games", game);
    const ids = async (query) => (await call(`/api/games?${query}`)).json.map(({ id }) => id);
    expect(await ids("")).toEqual([1, 3, 2]);
    expect(await ids("figure=cross")).toEqual([1, 3]);
    expect(await ids("sort=newest&origin=imported&limit=2")).toEqual([3, 2]);
    expect(await ids("sort=newest&limit=2&before=2")).toEqual([1]);
    expect(await ids("sort=newest&origin=found")).toEqual([]);
    const details = { id: 2, origin: "imported", transcript: textOf(ownStart) };
    expect((await call("/api/games/2/details")).json).toMatchObject(details);
    expect((await call("/api/games/4/details")).json.error.problem).toEqual({ reason: "no-game", id: 4 });
  });
});

describe("imports", () => {
  test.each([{ importedGames: 2 }, { importedBytes: 300 }])("are bounded by %o, warm games too", async (limits) => {
    const { call, post } = await startApi({ limits });
    const answers = [
      await post("/api/games", textOf(opening(5))),
      await post("/api/hunts", { warm: textOf(opening(4)), target: 1 }),
      await post("/api/games", textOf(opening(3))),
      await post("/api/hunts", { warm: textOf(opening(3)), target: 1 }),
      await post("/api/games", textOf(opening(4))),
      await post("/api/games", TEN),
    ];
    expect(reasons(answers)).toEqual([201, 201, "imports-full", "imports-full", 200, 201]);
    expect((await call("/api/games")).json.map(({ score }) => score)).toEqual([10, 5, 4]);
    expect((await call("/api/hunts")).json).toHaveLength(1);
  });
});

describe("uploads", () => {
  test("one that stalls gives way to one that is prompt, and its room is not lost", async () => {
    const { raw, post } = await startApi({ limits: { uploadBytes: 50_000 } });
    const padded = TEN.padEnd(30_000);
    let stalled = null;
    void raw("/api/games", { method: "POST" }, (open) => open.write(padded)).then((answer) => {
      stalled = answer;
    });
    while (!stalled) expect((await post("/api/games", padded)).json.legal).toBe(true);
    expect([stalled.statusCode, (await json(stalled)).error.problem.reason]).toEqual([503, "upload-stalled"]);
    expect(reasons([await post("/api/games", TEN.padEnd(60_000)), await post("/api/games", padded)])).toEqual([
      "busy",
      200,
    ]);
  });

  test("a body that can hold no game has a small limit", async () => {
    const { post } = await startApi();
    expect(reasons([await post("/api/hunts/1/resume", "{}".padEnd(200_000))])).toEqual(["body-too-large"]);
  });
});

test("Location and the OpenAPI document hold behind a proxy with a path prefix", async () => {
  const { url } = await startApi();
  const proxy = createServer((asked, answer) => {
    if (!asked.url.startsWith("/farm/")) return void answer.writeHead(404).end();
    const { method, headers } = asked;
    const forward = (got) => got.pipe(answer.writeHead(got.statusCode, got.headers));
    asked.pipe(request(url + asked.url.slice("/farm".length), { method, headers }, forward));
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => proxy.close().closeAllConnections());
  const base = `http://127.0.0.1:${proxy.address().port}/farm`;
  for (const [path, body, made] of [
    ["games", TEN, "games/1"],
    ["games/?variant=5T", FOUR, "games/2"],
    ["hunts", '{"target":1}', "hunts/1"],
  ]) {
    const answer = await fetch(`${base}/api/${path}`, { method: "POST", body });
    expect(new URL(answer.headers.get("location"), answer.url).href).toBe(`${base}/api/${made}`);
  }
  const document = await fetch(`${base}/api/openapi.json`);
  expect(new URL((await document.json()).servers[0].url, document.url).href).toBe(`${base}/`);
});
