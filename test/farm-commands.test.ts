import { once } from "node:events";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { readGame, statusSchema, writeGame } from "@krechy/shared";
import { expect, onTestFinished, test } from "vitest";
import { startApi } from "./support/api-server.ts";
import { krechy, scratchFolder } from "./support/krechy.ts";
import { TEN, TEN_PATH } from "./support/sample-games.ts";

async function startFarm(options = {}) {
  const api = await startApi(options);
  const farm = (...args) => krechy(["farm", ...args], { env: { KRECHY_URL: api.url } });
  const json = async (...args) => {
    const { code, stdout, stderr } = await farm(...args, "--json");
    expect({ code, stderr }).toEqual({ code: 0, stderr: "" });
    expect(stdout).toMatch(/^\{.*\}\n$/);
    return JSON.parse(stdout);
  };
  return { ...api, farm, json };
}

const oneLine = (code, words) => ({ code, stdout: "", stderr: expect.stringMatching(`^error: .*${words}.*\n$`) });

test("a hunt is started, shown, paused, resumed and stopped, with no id while it is alone", async () => {
  const { farm, json } = await startFarm();
  expect((await farm("status")).stdout).toContain("There is no hunt yet");
  const started = await farm("start", "--strategy", "random", "--seed", 5, "--from", TEN_PATH, "--prefix", 4);
  expect(started.stdout).toContain("Hunt 1 is running: 5T, random search, 4 moves fixed, seed 5.");
  expect(await json("pause")).toMatchObject({ id: 1, state: "paused" });
  expect(await farm("pause")).toMatchObject(oneLine(1, "there is no hunt to pause"));
  expect((await farm("status")).stdout).toMatch(/^ +1 +paused +5T +random .*^tester /ms);
  expect(await json("resume", "--time", "2h")).toMatchObject({ state: "running", time: 7200 });
  expect((await farm("stop")).stdout).toContain("Hunt 1 is finished (user)");
  expect(statusSchema.parse(await json("status")).hunts).toMatchObject([{ stoppedBy: "user", prefix: 4 }]);
  expect((await farm("status", 1)).stdout).toContain("moves so far");
});

test("among several hunts an id is needed, unless only one fits", async () => {
  const { farm, json, post } = await startFarm();
  for (const seed of [1, 2]) await post("/api/hunts", { strategy: "random", seed });
  expect(await farm("pause")).toMatchObject(oneLine(2, "several hunts fit \\(2, 1\\)"));
  expect(await json("pause", 1)).toMatchObject({ id: 1, state: "paused" });
  expect(await farm("stop")).toMatchObject(oneLine(2, "several hunts fit"));
  expect(await json("resume")).toMatchObject({ id: 1, state: "running" });
  expect(await farm("stop", 3)).toMatchObject(oneLine(1, "there is no hunt 3"));
  expect(await farm("start", "--prefix", 3)).toMatchObject(oneLine(2, "counts the moves of a game"));
});

test("JSON for a terminal holds no control character from an imported game", async () => {
  const { farm, coordinator } = await startFarm();
  const description = "a\u009b2J\u202eb";
  coordinator.importGame(readGame(TEN).game, { description });
  const { stdout } = await farm("record", "--json");
  expect(stdout).toMatch(/^[ -~]+\n$/);
  expect(JSON.parse(stdout).metadata).toEqual({ description });
});

test("a report with --out - goes to standard output", async () => {
  const { farm, post, call } = await startFarm();
  await post("/api/hunts", { strategy: "count", depth: 2 });
  await expect.poll(async () => (await call("/api/hunts/1")).json.state).toBe("finished");
  expect(JSON.parse((await farm("report", 1, "--out", "-")).stdout).upToSymmetry).toEqual([4, 56]);
});

test("the record goes to standard output or to a file, whose ending chooses the format", async () => {
  const { farm, json, post } = await startFarm();
  const [picture, board] = ["record.PNG", "record.board.txt"].map((name) => join(scratchFolder(), name));
  writeFileSync(picture, "old");
  expect(await farm("record", "--out", picture)).toMatchObject(oneLine(1, "there is no 5T game yet"));
  expect(readFileSync(picture, "utf8")).toBe("old");
  rmSync(picture);

  await post("/api/games", TEN);
  const { game } = readGame(TEN);
  expect(await farm("record")).toMatchObject({
    stdout: writeGame(game, "krechy"),
    stderr: "Game 1: 10 in 5T, imported.\n",
  });
  expect((await farm("record", "--format", "pentasol")).stdout).toBe(writeGame(game, "pentasol"));
  expect(await json("record", "--out", picture)).toMatchObject({ id: 1, score: 10, origin: "imported" });
  expect(readFileSync(picture).toString("latin1", 1, 4)).toBe("PNG");
  await farm("record", "--out", board);
  expect(readFileSync(board, "utf8")).toBe(writeGame(game, "text"));
  expect(await farm("record", "--variant", "4d")).toMatchObject(oneLine(1, "no 4D game"));
  expect(await farm("record", "--origin", "found")).toMatchObject(oneLine(1, "no found 5T game"));
});

test("a token is asked for by name, and is taken from the flag or the environment", async () => {
  const { url, farm } = await startFarm({ token: "s3cret" });
  expect(await farm("start")).toMatchObject(oneLine(1, "--token or KRECHY_TOKEN"));
  expect(await farm("start", "--token", "guess")).toMatchObject(oneLine(1, "the token is wrong"));
  expect((await farm("--token", "s3cret", "start", "--strategy", "random")).code).toBe(0);
  expect(await farm("status")).toMatchObject(oneLine(1, "--token or KRECHY_TOKEN"));
  const env = { KRECHY_TOKEN: "s3cret" };
  expect((await krechy(["farm", "stop", "--url", `${new URL(url).host}/`], { env })).code).toBe(0);
});

test("a worker's name cannot steer the terminal", async () => {
  const { farm } = await startFarm({ worker: "a\u001b[2Jb\nc" });
  expect((await farm("status")).stdout).toContain("a\uFFFD[2Jb c");
});

test("an address with no coordinator behind it is one clear line", async () => {
  const other = createServer((request, response) => {
    response.writeHead(request.method === "GET" ? 200 : 502).end("<html>");
  }).listen(0, "127.0.0.1");
  onTestFinished(() => void other.close());
  await once(other, "listening");
  const url = `http://127.0.0.1:${other.address().port}`;
  const farm = (command, address = url) => krechy(["farm", command, "--url", address]);
  expect(await farm("status")).toMatchObject(oneLine(1, "check that --url names a running Krechy coordinator"));
  expect(await farm("start")).toMatchObject(oneLine(1, "answers with HTTP 502"));
  await once(other.close(), "close");
  expect(await farm("status")).toMatchObject(oneLine(1, `cannot reach the coordinator at ${url}: nothing answers`));
  for (const scheme of ["redis", "http"]) {
    const refused = await farm("status", url.replace("http://", `${scheme}://user:hidden@`));
    expect(refused).toMatchObject(oneLine(2, "--url"));
    expect(refused.stderr).not.toContain("hidden");
  }
});
