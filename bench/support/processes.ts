/** The built command as a child process, and what it costs. */
import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { type Game, type HuntView, huntSchema, invitedSchema, readGame } from "@krechy/shared";
import type * as z from "zod";
import { launchRedis } from "../../test/support/redis-server.ts";

const BIN = fileURLToPath(new URL("../../dist/bin/krechy.js", import.meta.url));

export const FOUND_TEXT = readFileSync(new URL("../../test/fixtures/found-172.txt", import.meta.url), "utf8");
export const FOUND_GAME = readGame(FOUND_TEXT).game as Game;

export const MACHINE = `Node ${process.version}, ${cpus()[0]?.model}`;

export interface Running {
  readonly child: ChildProcess;
  readonly output: { stdout: string; stderr: string };
  readonly ended: Promise<unknown>;
  kill(signal?: NodeJS.Signals): Promise<unknown>;
}

export interface Farm extends Running {
  readonly url: string;
  readonly redisUrl: string;
  get<Answer>(path: string, schema: z.ZodType<Answer>): Promise<Answer>;
  /** Returns the new hunt's id. */
  startHunt(request: object): Promise<number>;
  hunt(id: number): Promise<HuntView>;
  /** Returns the guest's link. */
  invite(name: string, address?: string): Promise<string>;
  startWorker(...flags: (string | number)[]): Running;
  /** Ends the coordinator and its Redis. */
  stop(): Promise<void>;
}

const atExit: (() => void)[] = [];
process.on("exit", () => {
  for (const cleanUp of atExit.toReversed()) cleanUp();
});

export function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), "krechy-bench-"));
  atExit.push(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  return folder;
}

export function start(...words: (string | number)[]): Running {
  const child = spawn(process.execPath, [BIN, ...words.map(String)], { stdio: ["ignore", "pipe", "pipe"] });
  const output = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"] as const) {
    child[stream].setEncoding("utf8").on("data", (text: string) => {
      output[stream] += text;
    });
  }
  atExit.push(() => child.kill("SIGKILL"));
  const ended = once(child, "close");
  const kill = (signal: NodeJS.Signals = "SIGKILL"): Promise<unknown> => {
    child.kill(signal);
    return ended;
  };
  return { child, output, ended, kill };
}

/** Runs a command to its end, and gives what it printed. */
export async function run(...words: (string | number)[]): Promise<string> {
  const { ended, child, output } = start(...words);
  await ended;
  if (child.exitCode !== 0) throw new Error(output.stderr);
  return output.stdout;
}

/** A new hunt in a data directory of its own, run to its limit. */
export async function hunt(...flags: (string | number)[]): Promise<Pick<HuntView, "score" | "moves" | "seconds">> {
  return JSON.parse(await run("hunt", "--data", scratchFolder(), "--port", 0, "--json", ...flags));
}

/** A coordinator, with a Redis of its own. */
export async function startFarm(): Promise<Farm> {
  // So that the servers and the scratch folder are cleaned up.
  for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(1));
  const redis = await launchRedis({ persistent: true });
  const coordinator = start("coordinator", "--redis", redis.url, "--data", scratchFolder(), "--port", 0);
  const url = await until(() => /"url":"([^"]+)"/.exec(coordinator.output.stderr)?.[1]);
  const ask = async <Answer>(path: string, schema: z.ZodType<Answer>, body?: object): Promise<Answer> =>
    schema.parse(await (await fetch(url + path, body && { method: "POST", body: JSON.stringify(body) })).json());
  return {
    ...coordinator,
    url,
    redisUrl: redis.url,
    get: ask,
    startHunt: async (request) => (await ask("/api/hunts", huntSchema, request)).id,
    hunt: (id) => ask(`/api/hunts/${id}`, huntSchema),
    invite: async (name, address) => (await ask("/api/guests", invitedSchema, { name, address })).url,
    startWorker: (...flags) => start("worker", "--redis", redis.url, ...flags),
    stop: () => coordinator.kill().then(redis.stop),
  };
}

export async function until<Value>(read: () => Value | Promise<Value>, everyMs = 100): Promise<NonNullable<Value>> {
  const deadline = performance.now() + 900_000;
  while (performance.now() < deadline) {
    const value = await read();
    if (value) return value;
    await sleep(everyMs);
  }
  throw new Error("gave up waiting after 15 minutes");
}

/** Needs `ps`. */
export function residentMegabytes(pid: number | undefined): number {
  return Math.round(Number(execFileSync("ps", ["-o", "rss=", "-p", String(pid)], { encoding: "utf8" })) / 1024);
}
