/** Rounds of overlapping faults on a real farm. See docs/reliability.md. */
import { execFileSync } from "node:child_process";
import { appendFileSync, mkdtempSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { KEPT_GAMES } from "../../coordinator/src/store/games.ts";
import { FOUND_TEXT, searchTree } from "../support/farm.ts";
import { findOnPath } from "../support/programs.ts";
import {
  damage,
  droppedJobs,
  fallenScores,
  growth,
  inexactTrees,
  levels,
  lostGames,
  miscountedResults,
  withStore,
} from "./checks.ts";
import { expectChecksToFail } from "./controls.ts";
import { setting } from "./dice.ts";
import { GUEST, startFarm, WORKERS } from "./farm.ts";
import { drawRounds, FAULTS_A_ROUND } from "./faults.ts";
import { startWitness } from "./witness.ts";

const SEED = setting("KRECHY_SOAK_SEED", 1);
const MINUTES = setting("KRECHY_SOAK_MINUTES", 30);
const ROUNDS = Math.max(4, Math.ceil(setting("KRECHY_SOAK_FAULTS", (MINUTES * 200) / 30) / FAULTS_A_ROUND));

/** A shorter run ends while heaps and the write-ahead log are still growing to their working size. */
const LEVELS_OFF = MINUTES >= 20;

/** With less thread time a hunt drops the jobs that are too long for its turn, when the spoilers' threads shorten that. */
const YOUTH_SECONDS = 140;

/** Trees of 184 million positions, which split into many jobs. */
const TREE_PREFIX = 104;

test(`a farm comes through ${ROUNDS * FAULTS_A_ROUND} faults in ${MINUTES} minutes, with seed ${SEED}`, async () => {
  expect(findOnPath("prlimit"), "the soak needs Linux, with prlimit from util-linux").toBeDefined();
  const folder = mkdtempSync(join(tmpdir(), "krechy-soak-"));
  const note = (text) => {
    console.log(text);
    appendFileSync(join(folder, "soak.log"), `${new Date().toISOString()} ${text}\n`);
  };
  note(`The data directory, the logs and the report stay in ${folder}`);

  const tree = searchTree(TREE_PREFIX);
  const farm = await startFarm(folder);
  const counted = (sql) => withStore(farm.data, (db) => db.prepare(sql).pluck().get());
  // Tiny islands keep messages in flight whenever a fault strikes. First they fill the shelf of best games.
  await farm.request("/api/hunts", { variant: "5T", seed: SEED + 1, settings: { patience: 1000, revisits: 0 } });
  if (LEVELS_OFF) {
    await expect.poll(() => counted("SELECT count(*) FROM games"), { timeout: 600_000 }).toBeGreaterThan(KEPT_GAMES);
  }
  const archive = await farm.request("/api/hunts", { variant: "5T", seed: SEED });
  const leastTime = () => counted("SELECT min(thread_seconds) FROM hunts");
  await expect.poll(leastTime, { timeout: 600_000, interval: 1000 }).toBeGreaterThan(YOUTH_SECONDS);
  const dropped = withStore(farm.data, droppedJobs);
  note(`Before the first fault: ${JSON.stringify(dropped)}`);
  const trees = new Map();
  const treeIsDone = async () => (await farm.request(`/api/hunts/${[...trees.keys()].at(-1)}`)).state === "finished";
  const witness = startWitness(farm, SEED);
  onTestFinished(witness.stop);

  const began = performance.now();
  const faults = {};
  const samples = [];
  const recoveries = [];
  for (const [round, schedule] of drawRounds(SEED, ROUNDS).entries()) {
    if (trees.size === 0 || (await treeIsDone())) {
      const request = { strategy: "backtrack", from: FOUND_TEXT, prefix: TREE_PREFIX };
      trees.set((await farm.request("/api/hunts", request)).id, tree);
    }
    const strikes = schedule.map(async (fault) => {
      await sleep(fault.delayMs);
      note(`Round ${round + 1}: ${fault.kind} (${fault.target}), ${fault.lengthMs} ms`);
      const name = `${fault.kind} (${WORKERS.includes(fault.target) ? "worker" : fault.target})`;
      faults[name] = (faults[name] ?? 0) + 1;
      await fault.strike(farm, () => sleep(fault.lengthMs));
    });
    await Promise.all(strikes);
    recoveries.push(await recover(farm));
    samples.push(await measure(farm));
    note(`Round ${round + 1}: recovered in ${recoveries.at(-1)} s; ${JSON.stringify(samples.at(-1))}`);
    await sleep(Math.max(0, began + (MINUTES * 60_000 * (round + 1)) / ROUNDS - performance.now()));
  }
  const minutes = (performance.now() - began) / 60_000;

  await expect.poll(treeIsDone, { timeout: 600_000 }).toBe(true);
  await witness.stop();
  const { score, games: mutations } = await farm.request(`/api/hunts/${archive.id}`);
  const credits = await farm.request("/api/credits");
  for (const part of Object.values(farm.parts)) await part.end((child) => child.kill("SIGKILL"));

  const report = {
    seed: SEED,
    minutes,
    faults,
    misdeeds: farm.misdeeds,
    jobs: Object.fromEntries(credits.map(({ name, jobs }) => [name, jobs])),
    acknowledgedGames: witness.games.size,
    results: counted("SELECT total(count) FROM score_counts"),
    trees: { count: trees.size, ...tree },
    archive: { score, mutations },
    recoverySeconds: { median: recoveries.sort((a, b) => a - b)[ROUNDS >> 1], longest: recoveries.at(-1) },
    levels: levels(samples),
  };
  writeFileSync(join(folder, "report.json"), JSON.stringify(report));
  note(JSON.stringify(report, null, 2));

  withStore(farm.data, (db) => {
    expect.soft(damage(db)).toEqual([]);
    expect.soft(lostGames(db, witness.games)).toEqual([]);
    expect.soft(miscountedResults(db, dropped)).toEqual([]);
    expect.soft(inexactTrees(db, trees)).toEqual([]);
  });
  expect.soft(counted("SELECT total(jobs_set_aside) FROM hunts"), "jobs set aside").toBe(0);
  expect.soft(report.jobs[GUEST], "jobs that the guest has finished").toBeGreaterThan(0);
  expect.soft(fallenScores(witness.scores)).toEqual([]);
  if (LEVELS_OFF) expect.soft(growth(samples)).toEqual([]);
  expectChecksToFail({ data: farm.data, witness, trees, dropped, samples: LEVELS_OFF ? samples : [] });
});

/** Seconds until every order that was out has ended or been replaced, and each worker and the guest are seen to search. */
async function recover(farm) {
  const mendedAt = Date.now();
  const ordersOut = () =>
    withStore(farm.data, (db) =>
      db.prepare("SELECT id || '/' || attempt FROM jobs WHERE state = 'issued'").pluck().all(),
    );
  const stale = new Set(ordersOut());
  const missing = new Set([...WORKERS, GUEST]);
  const whatIsAmiss = async () => {
    for (const { name, busy, lastSeenAt } of await farm.request("/api/workers")) {
      if (busy > 0 && Date.parse(lastSeenAt) > mendedAt) missing.delete(name);
    }
    return [...farm.surprises, ...missing, ...ordersOut().filter((order) => stale.has(order))];
  };
  await expect.poll(whatIsAmiss, { message: "workers and orders that have not recovered" }).toEqual([]);
  return (Date.now() - mendedAt) / 1000;
}

/** In bytes. */
async function measure({ parts, data, redisInfo }) {
  const residentSize = (part) => 1024 * Number(execFileSync("ps", ["-o", "rss=", "-p", String(part.pid())]));
  const sizes = readdirSync(data).map((name) => statSync(join(data, name), { throwIfNoEntry: false })?.size ?? 0);
  return {
    coordinator: residentSize(parts.coordinator),
    worker: residentSize(parts.veteran),
    redis: await redisInfo("used_memory"),
    disk: sizes.reduce((sum, size) => sum + size),
  };
}
