/** A hunt, a coordinator and a worker under `nohup`, behind a broken pipe, and within a cluster's limits. */
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { readGame } from "@krechy/shared";
import { describe, expect, test } from "vitest";
import { FOUND_GAME, startCoordinator, startWorker } from "./support/farm.ts";
import { BIN, CLEAN_ENV, krechy, scratchFolder, startKrechy } from "./support/krechy.ts";
import { startRedis } from "./support/redis.ts";

const inShell = (script, args, env = {}) =>
  spawnSync("sh", ["-c", script, "sh", process.execPath, BIN, ...args.map(String)], {
    encoding: "utf8",
    env: { ...CLEAN_ENV, ...env },
  });

describe.skipIf(process.platform === "win32")("with no terminal, a hang-up and a closed log stop", () => {
  const FRESH = { fresh: true };
  const cutOff = ({ child }) => {
    child.stdout.destroy();
    child.stderr.destroy();
    child.kill("SIGHUP");
  };

  test("no hunt, and --out is written", async () => {
    const out = join(scratchFolder(), "best.txt");
    const flags = ["--strategy", "random", "--threads", 1, "--time", "2s", "--out", out];
    const data = scratchFolder();
    const run = startKrechy(["hunt", "--no-web", "--data", data, ...flags], FRESH);
    await expect.poll(() => run.output.stderr, { interval: 10 }).toContain("Hunt 1");
    cutOff(run);
    expect((await run.ended).code).toBe(0);
    expect(readGame(readFileSync(out)).legal).toBe(true);
    expect((await krechy(["hunt", "--no-web", "--data", data, ...flags])).stderr).toContain("It has ended already");
  });

  test("no coordinator and no worker", async () => {
    const { url } = await startRedis();
    const coordinator = await startCoordinator(url, scratchFolder(), [], FRESH);
    const worker = startWorker(url, "one", undefined, FRESH);
    await expect.poll(() => worker.output.stderr).toContain("passed its self-test");
    [coordinator, worker].forEach(cutOff);
    await coordinator.post("/api/hunts", { strategy: "random", maxMoves: 1e6 });
    await expect.poll(async () => (await coordinator.hunt()).stoppedBy).toBe("moves");
    for (const run of [worker, coordinator]) expect((await run.kill("SIGTERM")).code).toBe(0);
  });
});

test
  .skipIf(!existsSync("/dev/full"))
  .each([[["verify", FOUND_GAME]], [["convert", FOUND_GAME, "--to", "svg"]], [["count", "--depth", 1]]])(
  "output to a full disk is one line and a failure: %j",
  (args) => {
    const { status, stderr } = inShell(`KRECHY_DATA=${scratchFolder()} "$@" > /dev/full`, args);
    const complaints = stderr.replace(/^(Hunt 1|The distinct|Depth 1|[\d.]+s|\d+ positions).*\n/gm, "");
    expect([status, complaints]).toEqual([1, "error: cannot write to standard output: the disk is full\n"]);
  },
);

describe.skipIf(process.platform !== "linux")("too low a ulimit -v", () => {
  const limited = (args, env = {}) => inShell('ulimit -v 6000000 && exec "$@"', args, env);
  const hunt = () => ["hunt", "--no-web", "--threads", 1, "--max-moves", 1e5, "--data", scratchFolder()];

  test.each([
    ["hunt", hunt],
    ["worker", () => ["worker", "--threads", 1, "--redis", "redis://127.0.0.1:1"]],
    ["count", () => ["count", "--depth", 1, "--data", scratchFolder()]],
  ])("is named by %s", (_name, args) => {
    const { status, stderr } = limited(args());
    expect([status, stderr]).toEqual([1, expect.stringMatching(/^error: ulimit -v allows 5.7 GB[^\n]*\n$/)]);
  });

  test("is no obstacle with the setting that the message names", () => {
    const [, options] = /NODE_OPTIONS=(\S+)/.exec(limited(hunt()).stderr);
    expect(limited(hunt(), { NODE_OPTIONS: options }).stdout).toContain("The moves are spent");
  });
});

test("a hunt warns of each flag and setting that it ignores", async () => {
  const ignored = ["--seed", 1, "--seed", 2, "--set", "patience=1e6", "--set", "patience=1e9"];
  const flags = ["--no-web", "--threads", 1, "--max-moves", 1000, "--data", scratchFolder()];
  const { code, stderr } = await krechy(["hunt", ...flags, ...ignored]);
  expect(code).toBe(0);
  expect(stderr.match(/^warning: .*/gm)).toEqual([
    "warning: --seed is given more than once, and only the last counts",
    "warning: patience is set more than once, and only the last counts",
    expect.stringMatching(/patience is never reached.* about 30M mutations/),
  ]);
});
