/** Whether the API's loads hold up a real coordinator and worker. */
import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { type ClientRequest, request } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { type Move, replay, statusSchema, writeGame } from "@krechy/shared";
import { FOUND_GAME, FOUND_TEXT, residentMegabytes, startFarm, until } from "./support/processes.ts";

const GAMES = 1000;
const HUNTS = 1000;
const PROBE_EVERY_MS = 20;
/** A load is watched for at least the first time, and given up after the second. */
const LOAD_SECONDS = { least: 3, most: 30 };
const MB = 2 ** 20;

/** The status of the answer, once all of it has come; 0 if it never did. Each call has a connection of its own. */
function call(url: string, body?: string | ((open: ClientRequest) => void), signal?: AbortSignal): Promise<number> {
  return new Promise((resolve) => {
    const open = request(url, { method: body === undefined ? "GET" : "POST", agent: false, signal }, (answer) => {
      answer.on("close", () => resolve(answer.complete ? (answer.statusCode ?? 0) : 0)).resume();
    }).on("error", () => resolve(0));
    if (typeof body === "function") body(open);
    else open.end(body);
  });
}

/** A thread that waits for a core counts as running, so a busy machine does not pass for a starved worker. Linux only. */
function isRunning(pid: string): boolean {
  const threads = readdirSync(`/proc/${pid}/task`);
  return threads.some((thread) => /\) R /.test(readFileSync(`/proc/${pid}/task/${thread}/stat`, "utf8")));
}

/** Runs in a process of its own, as the one that makes the load is too busy to time anything. */
async function probe(url: string, workerPid: string): Promise<never> {
  process.on("disconnect", () => process.exit());
  setInterval(() => process.send?.({ searching: isRunning(workerPid) }), PROBE_EVERY_MS);
  for (;;) {
    const start = performance.now();
    const status = await call(`${url}/healthz`);
    process.send?.({ ms: status === 200 ? performance.now() - start : Infinity });
    await sleep(PROBE_EVERY_MS);
  }
}

/** Most of a long game and a few random moves. Played to their ends, too many of these would be the same. */
function ordinaryGame(): string {
  const { position } = replay({ ...FOUND_GAME, moves: FOUND_GAME.moves.slice(0, 100 + 70 * Math.random()) });
  for (let count = 0; count < 4; count++) {
    const open = position.legalMoves();
    if (open.length > 0) position.play(open[Math.floor(Math.random() * open.length)] as Move);
  }
  return writeGame(position.game, "krechy");
}

/** Three blocks of four columns of starting dots, up to the 1,000 allowed. Moves add three columns to each. 1 MB. */
function hugeGame(height: number): string {
  const rows = (count: number, write: (x: number, y: number) => number[]): string[] =>
    [0, 10, 20].flatMap((x) => Array.from({ length: count }, (_, y) => write(x, y).join(" ")));
  return [
    `start: ${rows(height, (x, y) => [x, y, x + 1, y, x + 2, y, x + 3, y]).join(" ")}`,
    ...rows(height, (x, y) => [x + 4, y, x, y, x + 4, y]),
    ...rows(height - 4, (x, y) => [x + 5, y + 4, x + 1, y, x + 5, y + 4]),
    ...rows(height - 8, (x, y) => [x + 6, y + 3, x + 2, y + 7, x + 6, y + 3]),
  ]
    .join("\n")
    .padEnd(MB, "\n");
}

type Load = readonly [title: string, count: number, send: (index: number, signal: AbortSignal) => Promise<number>];

function loadsOn(url: string): Load[] {
  const get =
    (path: string): Load[2] =>
    (_, signal) =>
      call(url + path, undefined, signal);
  const filler = Buffer.alloc(4 * MB - 1, " ");
  const stall = (open: ClientRequest): void => void open.setHeader("Content-Length", 4 * MB).write(filler);
  const huntRequest = (index: number): string => JSON.stringify({ warm: hugeGame(63 - index), target: 1 });
  const briefly = (): AbortSignal => AbortSignal.timeout(2000 * LOAD_SECONDS.least);
  return [
    ["nothing", 0, get("/")],
    ["lists of 1,000 games", 60, get("/api/games?limit=1000")],
    ["distinct PNGs", 40, (index, signal) => call(`${url}/api/games/${index + 1}?format=png`, undefined, signal)],
    ["metrics", 200, get("/metrics")],
    ["statuses", 500, get("/api/status")],
    ["lists of 1,000 hunts", 60, get("/api/hunts")],
    ["event clients", 500, () => call(`${url}/api/events`, undefined, briefly())],
    ["huge games", 20, (index, signal) => call(`${url}/api/games`, hugeGame(83 - index), signal)],
    ["hunts from huge games", 10, (index, signal) => call(`${url}/api/hunts`, huntRequest(index), signal)],
    ["unfinished uploads of 4 MB", 200, () => call(`${url}/api/games`, stall, briefly())],
  ];
}

async function measure([title, count, send]: Load, prober: ChildProcess, coordinatorPid?: number): Promise<void> {
  const samples: { ms?: number; searching?: boolean }[] = [];
  prober.removeAllListeners("message").on("message", (sample: object) => samples.push(sample));
  let megabytes = 0;
  const weighing = setInterval(() => {
    megabytes = Math.max(megabytes, residentMegabytes(coordinatorPid));
  }, 500);
  const start = performance.now();
  const sent = Array.from({ length: count }, (_, index) => send(index, AbortSignal.timeout(1000 * LOAD_SECONDS.most)));
  const statuses = await Promise.all(sent);
  const seconds = (performance.now() - start) / 1000;
  await sleep(1000 * Math.max(0, LOAD_SECONDS.least - seconds));
  // A health check that the load has held up belongs to this load.
  const seen = samples.length;
  await until(() => samples.slice(seen).some(({ ms }) => ms !== undefined));
  clearInterval(weighing);

  const slowest = Math.max(...samples.map(({ ms = 0 }) => ms));
  const looks = samples.filter(({ searching }) => searching !== undefined);
  const idle = (100 * looks.filter(({ searching }) => !searching).length) / looks.length;
  const answers = [...new Set(statuses)].map(
    (status) => `${statuses.filter((each) => each === status).length} × ${status || "open"}`,
  );
  console.log(
    `${count} ${title}: /healthz ≤ ${slowest.toFixed(0)} ms, worker idle ${idle.toFixed(1)}%, ${megabytes} MB; ` +
      `${answers.join(", ") || "no answers"} in ${seconds.toFixed(1)} s`,
  );
}

async function main(): Promise<void> {
  const farm = await startFarm();
  const { url } = farm;
  for (let stored = 0; stored < GAMES; ) if ((await call(`${url}/api/games`, ordinaryGame())) === 201) stored++;
  for (let count = 0; count < HUNTS; count++) await farm.startHunt({ from: FOUND_TEXT, prefix: 20, target: 1 });
  const worker = farm.startWorker("--threads", 1);
  await farm.startHunt({ strategy: "random" });
  await until(async () => (await farm.get("/api/status", statusSchema)).movesPerSecond > 0);

  const prober = fork(fileURLToPath(import.meta.url), [url, String(worker.child.pid)], { serialization: "advanced" });
  await once(prober, "message");
  for (const load of loadsOn(url)) await measure(load, prober, farm.child.pid);
  prober.kill();
  await farm.stop();
  process.exit();
}

const [first, second] = process.argv.slice(2);
await (process.send ? probe(first as string, second as string) : main());
