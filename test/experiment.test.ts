import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { startCoordinator, startWorker } from "./support/farm.ts";
import { krechy, scratchFolder, startKrechy } from "./support/krechy.ts";
import { startRedis } from "./support/redis.ts";

const MOVES = 300_000;
const ARMS = ["--set", "random", "--set", "name==1+<b>,temperature=2", "--max-moves", MOVES];

const rowsOf = (file) => {
  const [head, ...rows] = readFileSync(file, "utf8").trim().split("\n");
  return rows.map((row) => Object.fromEntries(row.split(",").map((cell, index) => [head.split(",")[index], cell])));
};
const outcomesOf = (file) =>
  rowsOf(file).map(({ arm, seed, score, movesToTarget }) => [arm, seed, score, movesToTarget]);

test("arms run on the same seeds with equal work, and a killed experiment ends as an undisturbed one", async () => {
  const cwd = scratchFolder();
  const flags = ["experiment", ...ARMS, "--runs", 6];
  const whole = await krechy([...flags, "--data", "a", "--csv", "a.csv", "--plot", "a.svg"], { cwd });
  expect(whole.code).toBe(0);
  expect(whole.stdout).toMatch(/score: \+\d.*better, by more than noise/);
  const rows = rowsOf(join(cwd, "a.csv"));
  expect(rows.map(({ arm, seed }) => arm + seed)).toEqual(
    ["random", "'=1+<b>"].flatMap((arm) => [1, 2, 3, 4, 5, 6].map((seed) => arm + seed)),
  );
  for (const { moves, score, target, movesToTarget } of rows) {
    expect(Math.abs(moves / MOVES - 1)).toBeLessThan(0.01);
    expect(movesToTarget !== "").toBe(Number(score) >= Number(target));
    expect(Number(movesToTarget)).toBeLessThan(Number(moves));
  }
  const plot = readFileSync(join(cwd, "a.svg"), "utf8");
  expect(plot).toContain("=1+&#60;b&#62; (6 runs)");
  expect(plot).not.toMatch(/NaN|Infinity/);

  const killed = startKrechy([...flags, "--data", "b"], { cwd });
  await expect.poll(() => killed.output.stderr).toContain("Run 2 of 6");
  await killed.kill();
  const resumed = await krechy([...flags, "--data", "b", "--csv", "b.csv", "--json"], { cwd });
  expect(outcomesOf(join(cwd, "b.csv"))).toEqual(outcomesOf(join(cwd, "a.csv")));
  expect(Math.max(...rowsOf(join(cwd, "b.csv")).map(({ hunt }) => hunt))).toBe(12);
  expect(JSON.parse(resumed.stdout)).toMatchObject({ runs: 6, arms: [{}, { scoreDifference: { verdict: "better" } }] });
  expect(JSON.parse(resumed.stdout)).toMatchObject({
    maxMoves: MOVES,
    arms: [{ movesToTarget: {} }, { movesRatio: {} }],
  });
});

test("with --time, strategies get equal time, and the way to the target is in seconds", async () => {
  const cwd = scratchFolder();
  const flags = ["experiment", "--set", "random", "--set", "default", "--time", "300ms", "--runs", 1, "--target", 60];
  const { stdout } = await krechy([...flags, "--csv", "a.csv", "--plot", "a.svg"], { cwd });
  expect(stdout).toMatch(/1 run of 0.3 seconds for each arm.*mean seconds to 60.*\n {2}seconds to 60: /s);
  const rows = rowsOf(join(cwd, "a.csv"));
  expect(rows.map(({ strategy }) => strategy)).toEqual(["random", "archive"]);
  for (const { threadSeconds } of rows) expect(Number(threadSeconds)).toBeGreaterThanOrEqual(0.3);
  expect(readFileSync(join(cwd, "a.svg"), "utf8")).toContain("Best score against seconds");
  expect(readFileSync(join(cwd, "a.svg"), "utf8")).not.toMatch(/NaN|Infinity/);

  const again = await krechy([...flags, "--json", "--csv", "b.csv"], { cwd });
  expect(JSON.parse(again.stdout)).toMatchObject({ time: 0.3, arms: [{ secondsToTarget: {} }, { secondsRatio: {} }] });
  expect(rowsOf(join(cwd, "b.csv")).map(({ hunt }) => hunt)).toEqual(rows.map(({ hunt }) => hunt));
});

test("on a farm, more runs add to the earlier ones", async () => {
  const [cwd, redis] = [scratchFolder(), await startRedis()];
  const farm = await startCoordinator(redis.url, join(cwd, "data"));
  startWorker(redis.url, "ada");
  const run = (runs) => krechy(["experiment", ...ARMS, "--url", farm.url, "--runs", runs, "--csv", "a.csv"], { cwd });
  expect((await run(1)).stdout).toContain("too few runs to tell");
  await run(2);
  expect(rowsOf(join(cwd, "a.csv")).map(({ hunt }) => hunt)).toEqual(["1", "3", "2", "4"]);
  expect(await farm.get("/api/hunts")).toHaveLength(4);
});

test.each([
  [["--set", "default", "--set", "DEFAULT"], "has that name already"],
  [["--set", "random,temperature=2"], "no setting temperature"],
  [["--set", "default", "--time", "1s", "--max-moves", "1e6"], "cannot be used with"],
  [["--set", "default", "--csv", "."], "--csv names a folder"],
])("%j is refused before anything runs", async (flags, words) => {
  const { code, stdout, stderr } = await krechy(["experiment", ...flags], { cwd: scratchFolder() });
  expect({ code, stdout, stderr }).toEqual({ code: 2, stdout: "", stderr: expect.stringContaining(words) });
});
