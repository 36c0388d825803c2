/** The farm under test: Redis, a coordinator, two workers and a guest, each behind a link of its own. */
import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { expect, vi } from "vitest";
import { withRedis } from "../support/farm.ts";
import { installationWith, startKrechy } from "../support/krechy.ts";
import { startRedis } from "../support/redis.ts";
import { freePort } from "../support/servers.ts";
import { startLink } from "./link.ts";

export const WORKERS = ["veteran", "recruit"];
export const GUEST = "visitor";

const WORKER_IS_READY = "passed its self-test";

/** The data directory and the logs go into `folder`. */
export async function startFarm(folder) {
  // A copy, so that a build during the run changes nothing.
  const bin = installationWith(() => {});
  const redis = await startRedis({ persistent: true, local: true });
  const data = join(folder, "data");
  const port = await freePort();
  const surprises = [];

  /** `argsOf` is asked at each start. */
  async function startPart(name, link, argsOf, readyWords) {
    let run: ReturnType<typeof startKrechy>;
    let isMeantToEnd = false;
    const start = async () => {
      run = startKrechy(argsOf(), { bin, fresh: true });
      isMeantToEnd = false;
      run.child.stderr.on("data", (text) => appendFileSync(join(folder, `${name}.log`), text));
      void run.ended.then(({ code, signal, stderr }) => {
        if (!isMeantToEnd) surprises.push(`${name} ended by itself (${signal ?? code}): ${stderr.slice(-500)}`);
      });
      await expect.poll(() => run.output.stderr).toContain(readyWords);
    };
    const end = async (cause) => {
      isMeantToEnd = true;
      const { child, ended } = run;
      await cause(child);
      await expect.poll(() => child.exitCode ?? child.signalCode, { message: `the end of ${name}` }).not.toBeNull();
      return ended;
    };
    await start();
    return { link, start, end, pid: () => run.child.pid };
  }

  async function startOnRedis(name, args, readyWords) {
    const link = await startLink(redis.port);
    return startPart(name, link, () => [...args, "--redis", `redis://${link.host}`], readyWords);
  }

  const call = async (path, body = undefined, key = undefined) => {
    const response = await fetch(new URL(path, `http://127.0.0.1:${port}`), {
      method: body ? "POST" : "GET",
      body: body && JSON.stringify(body),
      headers: { connection: "close", ...(key && { authorization: `Bearer ${key}` }) },
      signal: AbortSignal.timeout(30_000),
    });
    return { status: response.status, json: await response.json() };
  };
  const request = async (path, body = undefined) => {
    const { status, json } = await call(path, body);
    if (status >= 300) throw new Error(`${path} answered ${status}: ${JSON.stringify(json)}`);
    return json;
  };
  /** Replaces the name's link, as soon as the coordinator is there to do it. */
  const invite = async (name, address = undefined) =>
    (
      await vi.waitFor(() => request("/api/guests", { name, address, replace: true }), {
        timeout: 120_000,
        interval: 500,
      })
    ).url;

  const parts = {
    coordinator: await startOnRedis("coordinator", ["coordinator", "--data", data, "--port", port], "Serving the page"),
  };
  for (const name of WORKERS) {
    parts[name] = await startOnRedis(name, ["worker", "--name", name, "--threads", 1], WORKER_IS_READY);
  }
  const guestLink = await startLink(port);
  let invitation: string;
  const inviteAnew = async () => {
    invitation = await invite(GUEST, `http://${guestLink.host}`);
  };
  await inviteAnew();
  const guestArgs = () => ["worker", "--join", invitation, "--threads", 1];
  parts[GUEST] = { ...(await startPart(GUEST, guestLink, guestArgs, WORKER_IS_READY)), inviteAnew };

  const redisInfo = async (field) =>
    Number(new RegExp(`^${field}:(\\d+)`, "m").exec(await withRedis(redis.url, (client) => client.info()))[1]);
  return { redis, redisInfo, parts, data, call, request, invite, surprises, misdeeds: {} };
}
