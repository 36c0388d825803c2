/** A farm of real processes, and the hunts that its tests share. */
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { coldJob, loadKernel } from "@krechy/kernel/node";
import { MAX_PATIENCE, readGame } from "@krechy/shared";
import { Redis } from "ioredis";
import { expect } from "vitest";
import { startKrechy } from "./krechy.ts";

export const FOUND_GAME = fileURLToPath(new URL("../fixtures/found-172.txt", import.meta.url));
export const FOUND_TEXT = readFileSync(FOUND_GAME, "utf8");

/** For a test that needs one job to last: an island usually ends within a second or two. */
export const LONG_ISLANDS = ["--set", `patience=${MAX_PATIENCE}`];

/** The positions and the best score of the tree after some of the found game's moves, in one undisturbed job. */
export function searchTree(fixedMoves) {
  const prefix = readGame(FOUND_TEXT).game.moves.slice(0, fixedMoves);
  const { work, best } = loadKernel("5T").run({ ...coldJob("5T", "backtrack", 0, 1e12), prefix });
  return { positions: work.positions, score: best.score };
}

export async function startCoordinator(redisUrl, data, flags = [], options = {}) {
  const run = startKrechy(["coordinator", "--redis", redisUrl, "--data", data, "--port", 0, ...flags], options);
  await expect.poll(() => run.output.stderr).toMatch(/"url":"/);
  const url = /"url":"([^"]+?)\/?"/.exec(run.output.stderr)[1];
  const bearer = flags.includes("--token") && { authorization: `Bearer ${flags[flags.indexOf("--token") + 1]}` };
  const get = async (path) => (await fetch(`${url}${path}`, { headers: { ...bearer } })).json();
  const post = async (path, body = {}) => {
    const headers = { "content-type": "application/json", ...bearer };
    return (await fetch(`${url}${path}`, { method: "POST", headers, body: JSON.stringify(body) })).json();
  };
  return { ...run, url, get, post, hunt: (id = 1) => get(`/api/hunts/${id}`) };
}

export function startWorker(redisUrl, name, flags = ["--threads", 1], options = {}) {
  return startKrechy(["worker", "--redis", redisUrl, "--name", name, ...flags], options);
}

export async function withRedis(url, use) {
  const client = new Redis(url);
  return use(client).finally(() => client.disconnect());
}
