import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DEFAULT_SETTINGS, gameOfClaim, isCross, readGame, writeTranscript } from "@krechy/shared";
import { describe, expect, test } from "vitest";
import { FOUND_TEXT } from "./support/farm.ts";
import { openByHand, runOrder, SMALL_JOBS } from "./support/hand-broker.ts";
import { krechy, scratchFolder } from "./support/krechy.ts";
import { GAME_STRATEGIES } from "./support/sample-games.ts";

const hunt = (data, ...flags) => krechy(["hunt", "--no-web", "--threads", 1, "--data", data, "--json", ...flags]);
const recordGame = (label) => {
  const folder = new URL("../records/", import.meta.url);
  const name = readdirSync(folder).findLast((file) => file.startsWith(`krechy-${label}-`) && file.endsWith(".txt"));
  return readFileSync(new URL(name, folder), "utf8");
};

async function jobsOf(farm, count) {
  const jobs = [];
  while (jobs.length < count) {
    jobs.push(farm.orders[0].job);
    await farm.answer(farm.orders.shift());
  }
  return jobs;
}

describe("the planner of islands", () => {
  test("begins cold, and sends the set share back to polish its finds", async () => {
    const farm = openByHand();
    await farm.start({ seed: 1, settings: { revisits: 0.5, temperature: 2 } });
    const jobs = await jobsOf(farm, 40);
    const fresh = jobs.filter((_, index) => index % 2 === 0);
    const revisits = jobs.filter((_, index) => index % 2 === 1);
    expect(fresh.map(({ warm, walk }) => [warm, walk.temperature])).toEqual(Array(20).fill([undefined, 2]));
    expect(revisits[0].warm).toEqual(runOrder({ job: fresh[0] }).best.moves);
    expect(revisits[0].walk.temperature).toBe(0);
    expect(revisits.every(({ warm, prefix }) => (warm ?? prefix).length > 0)).toBe(true);
    expect(farm.heard.refused).toEqual([]);
    expect(farm.store.games.best({}, 1)[0].origin).toBe("found");
  });

  test("leaves a family that is worked out, after a last search of its ending", async () => {
    const farm = openByHand();
    await farm.start({ seed: 1, warm: recordGame("4D"), variant: "4D", settings: { revisits: 1, effort: 3 } });
    const stuck = { done: true, work: { games: 1, moves: SMALL_JOBS.archive, positions: 0 }, outgrown: 0 };
    const best = { score: 35, moves: farm.orders[0].job.warm };
    const kinds = [];
    for (let job = 0; job < 6; job++) {
      const order = farm.orders.shift();
      kinds.push(order.job.warm?.length < 35 ? "another family" : (order.job.walk?.temperature ?? order.job.strategy));
      await farm.answer(order, order.job.strategy === "archive" ? { ...stuck, best } : runOrder(order));
    }
    const { temperature } = DEFAULT_SETTINGS;
    expect(kinds).toEqual([temperature, 0, 0, "backtrack", "another family", "another family"]);
    expect(farm.hunt().state).toBe("running");
  });

  test("keeps the fixed moves in every job", async () => {
    const farm = openByHand();
    await farm.start({ seed: 1, from: FOUND_TEXT, prefix: 150, settings: { revisits: 1, effort: 4 } });
    const fixed = readGame(FOUND_TEXT).game.moves.slice(0, 150);
    const jobs = await jobsOf(farm, 12);
    expect(jobs.map(({ strategy }) => strategy)).toContain("backtrack");
    for (const { prefix } of jobs) expect(prefix).toEqual(fixed);
    expect(farm.heard.refused).toEqual([]);
  });

  test.each([
    [{}, [100_000, 300_000]],
    [{ settings: { patience: 2000, polish: 5 } }, [2000, 10_000]],
    [{ variant: "5T+" }, [300_000, 300_000]],
  ])("gives a fresh and a polishing island of %j their own patience", async (request, patiences) => {
    const farm = openByHand();
    await farm.start({ seed: 1, ...request, settings: { ...request.settings, revisits: 0.5 } });
    expect((await jobsOf(farm, 2)).map(({ walk }) => walk.patience)).toEqual(patiences);
  });

  test.each([
    [undefined, 750_000],
    [{ patience: 2000 }, 6000],
  ])("gives a large fleet with the settings %j longer islands", async (settings, patience) => {
    const farm = openByHand({ threads: 250 });
    await farm.start({ seed: 1, settings });
    expect(farm.orders[0].job.walk.patience).toBe(patience);
  });
});

describe("a claim with a start of its own", () => {
  test.each([
    [
      "a fixed start",
      { from: writeTranscript({ ...readGame(FOUND_TEXT).game, variant: "5T#" }), prefix: 0 },
      /moved/,
      0,
    ],
    ["37 dots", {}, /36/, 1],
  ])("is refused for %s", async (_name, request, detail, extraDots) => {
    const farm = openByHand();
    await farm.start({ variant: "5T#", seed: 1, ...request });
    const order = farm.orders.shift();
    const result = runOrder({ job: { ...order.job, freeStart: true } });
    const start = [...result.best.start, ...Array(extraDots).fill({ x: 60, y: 60 })];
    await farm.answer(order, { ...result, best: { ...result.best, start }, peer: undefined });
    expect(farm.heard.refused).toMatchObject([{ reason: "illegal-game", detail: expect.stringMatching(detail) }]);
    expect(farm.hunt().score).toBe(0);
  });
});

test("a second family of an island is stored, counted and reproduced", async () => {
  const farm = openByHand({ budgets: {} });
  await farm.start({ variant: "5D", seed: 3, settings: { patience: 20_000, revisits: 0 } });
  const jobs = await jobsOf(farm, 8);
  const peers = jobs.flatMap((job) => [runOrder({ job }).peer ?? []].flat().map((peer) => gameOfClaim(job, peer)));
  const stored = farm.store.games.best({}, 100);
  const peer = stored.find(({ game }) => peers.some((each) => writeTranscript(each) === writeTranscript(game)));
  const counts = farm.store.games.familyCounts({ variant: "5D" });
  expect(counts[0].families).toBe(stored.filter(({ game }) => game.moves.length === counts[0].score).length);
  await farm.close();
  expect(await krechy(["reproduce", peer.id, "--data", farm.data])).toMatchObject({ code: 0 });
  const listed = await krechy(["games", "--families", "--json", "--data", farm.data]);
  expect(
    listed.stdout
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line)),
  ).toEqual(counts);
  expect((await krechy(["games", "--data", farm.data])).stdout).toContain("distinct families");
});

describe("krechy hunt", () => {
  test("saves a find above the published record at once, reproduces it, and knows that it is ours already", async () => {
    const data = scratchFolder();
    const warm = join(data, "warm.txt");
    const { game } = readGame(recordGame("5T-free"));
    writeFileSync(warm, writeTranscript({ ...game, moves: game.moves.slice(0, -3) }));
    const flags = ["--warm", warm, "--seed", 1, "--max-moves", 1e6];
    const { stdout, stderr } = await hunt(data, ...flags);
    const { score, gameId } = JSON.parse(stdout);
    expect([score, stderr.includes("NEW RECORD")]).toEqual([209, false]);

    const name = join(data, "records", `krechy-5T-free-${score}-game${gameId}`);
    expect(readGame(readFileSync(`${name}.txt`))).toMatchObject({ legal: true, variant: "5T#" });
    expect(readFileSync(`${name}.svg`, "utf8")).toContain("<svg");
    expect(JSON.parse(readFileSync(`${name}.provenance.json`, "utf8"))).toMatchObject({
      seed: 1,
      origin: "derived",
      job: { freeStart: true },
    });
    expect(await krechy(["reproduce", gameId, "--data", data])).toMatchObject({ code: 0 });

    rmSync(`${name}.png`);
    await hunt(data, ...flags);
    expect(readFileSync(`${name}.png`).subarray(1, 4).toString()).toBe("PNG");
  });

  test("in 5D# finds a start of its own, and keeps that record apart from 5D", async () => {
    const data = scratchFolder();
    const { stdout, stderr } = await hunt(data, "--variant", "5d#", "--seed", 1, "--target", 85);
    const { game, legal } = readGame(JSON.parse(stdout).transcript, { variant: "5D#" });
    expect([legal, isCross(game)]).toEqual([true, false]);
    expect(stderr).not.toContain("NEW RECORD");
    expect(readdirSync(data).filter((name) => name.startsWith("best-"))).toEqual(["best-5D-free.txt"]);
    expect(JSON.parse((await krechy(["games", "--json", "--limit", 1, "--data", data])).stdout)).toMatchObject({
      variant: "5D#",
      origin: "found",
    });
  });

  test.each(GAME_STRATEGIES)("keeps the start of a --from file in the %s search", async (strategy) => {
    const data = scratchFolder();
    const from = join(data, "from.txt");
    writeFileSync(from, recordGame("5T-free"));
    const { stdout } = await hunt(data, "--from", from, "--prefix", 0, "--strategy", strategy, "--max-moves", 1e5);
    const { game, legal } = readGame(JSON.parse(stdout).transcript);
    expect([legal, game.start]).toEqual([true, readGame(recordGame("5T-free")).game.start]);
    expect(game.moves.length).toBeGreaterThan(0);
  });

  test("takes settings in any spelling as one hunt, and other settings as another", async () => {
    const data = scratchFolder();
    const idOf = async (...flags) => JSON.parse((await hunt(data, "--max-moves", 1000, ...flags)).stdout).hunt;
    expect(await idOf("--set", "temperature=2,patience=1e4")).toBe(1);
    expect(await idOf("--set", "Patience = 10000", "--set", "temperature=2.0")).toBe(1);
    expect(await idOf("--set", "temperature=0.5")).toBe(2);
    expect(await idOf("--set", "temperature=.5")).toBe(2);
    expect(await idOf("--set", "temperature=5e-1")).toBe(2);
  });

  test.each([
    [["--set", "heat=2"], /one of temperature/],
    [["--set", "revisits=2"], /from 0 to 1/],
    [["--set", "effort"], /from 1 to/],
    [["--set", "effort=2", "--strategy", "random"], /no setting effort/],
    [["--variant", "5T#", "--strategy", "backtrack"], /--from/],
  ])("refuses %j", async (flags, message) => {
    expect(await hunt(scratchFolder(), ...flags)).toMatchObject({ code: 2, stderr: expect.stringMatching(message) });
  });
});
