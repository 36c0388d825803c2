/** `--gpu` in the built command: once on the software adapter, and otherwise with a stand-in for the card's process. */
import { copyFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { needAdapter } from "./support/adapter.ts";
import { startWorker } from "./support/farm.ts";
import { openFarm } from "./support/guests.ts";
import { installationWith, krechy, scratchFolder, startKrechy } from "./support/krechy.ts";

const STAND_IN = new URL("support/stand-in-card.js", import.meta.url);

const withCard = (place) => installationWith((wasm) => place(join(wasm, "../bin/card.js")));
const standIn = (fault = "") => ({
  bin: withCard((script) => copyFileSync(STAND_IN, script)),
  env: { KRECHY_GPU: "auto", STAND_IN: fault },
});
const hunt = (data, ...flags) => ["hunt", "--no-web", "--json", "--data", data, ...flags];

test("a hunt on the adapter alone passes its self-test, and its find is reproduced without it", async () => {
  const data = scratchFolder();
  const flags = ["--variant", "4D", "--gpu", "on", "--threads", 0, "--target", 28];
  const { code, stdout, stderr } = await krechy(hunt(data, ...flags), { env: await needAdapter() });
  expect([code, stderr]).toEqual([0, expect.stringMatching(/Using the GPU swiftshader.*several subgroups an island/)]);
  const { gameId, stoppedBy } = JSON.parse(stdout);
  expect(stoppedBy).toBe("target");
  expect((await krechy(["reproduce", gameId, "--data", data])).stdout).toMatch(/^Reproduced/);
});

test("auto passes over a software adapter, which leaves nothing for --threads 0", async () => {
  const { code, stderr } = await krechy(hunt(scratchFolder(), "--gpu", "auto", "--threads", 0), {
    env: await needAdapter(),
  });
  expect([code, stderr]).toEqual([1, expect.stringContaining("no GPU can be used: there is no WebGPU adapter")]);
});

test("without the package webgpu, on fails and says why", async () => {
  const bin = withCard((script) => {
    const modules = join(script, "../../../node_modules");
    rmSync(modules);
    writeFileSync(modules, "");
  });
  const { code, stderr } = await krechy(["bench", "--gpu", "on"], { bin });
  expect([code, stderr]).toEqual([1, expect.stringContaining("webgpu cannot be loaded")]);
});

test.each([["hunt", "--no-web"], ["worker"]])("%s needs threads or a GPU", async (...command) => {
  expect((await krechy([...command, "--threads", 0, "--gpu", "off"], { cwd: scratchFolder() })).code).toBe(2);
});

test.each([
  ["unsound", /warning: the GPU is not used: it failed its self-test/],
  ["crash", /Using the GPU Stand-in.*warning: the GPU has been given up, as its process crashed.*threads go on/s],
])("beside a card that is %s, the threads go on", async (fault, message) => {
  const run = startKrechy(hunt(scratchFolder(), "--threads", 1), standIn(fault));
  await expect.poll(() => run.output.stderr).toMatch(message);
  const { code, stdout } = await run.kill("SIGINT");
  expect([code, JSON.parse(stdout).stoppedBy]).toEqual([0, "signal"]);
});

test("a card that crashes alone ends the hunt, with the game that it had found", async () => {
  const { code, stdout, stderr } = await krechy(hunt(scratchFolder(), "--threads", 0), standIn("crash"));
  expect([code, stderr]).toEqual([1, expect.stringContaining("error: the GPU has been given up")]);
  expect(JSON.parse(stdout).score).toBeGreaterThan(60);
});

test("a seed on one thread still repeats its hunt, as the card stays out", async () => {
  const flags = ["--threads", 1, "--seed", 1, "--max-moves", 4e7];
  expect((await krechy(hunt(scratchFolder(), ...flags), standIn())).stderr).not.toContain("GPU");
});

test("a worker's card works for the farm under its own name, and leaves with the threads", async () => {
  const farm = await openFarm({ budgets: { archive: 20_000 } });
  const worker = startWorker(farm.redis.url, "attic", ["--threads", 1, "--metrics-port", 0], standIn());
  farm.start({ variant: "4D" });
  await expect.poll(() => farm.coordinator.credits.of("attic (Stand-in)").jobs).toBeGreaterThan(0);
  const metrics = (url) => fetch(`${url}/metrics`).then((answer) => answer.text());
  expect(await metrics(farm.url)).toContain('krechy_worker_card{worker="attic (Stand-in)",card="Stand-in"} 1');
  expect(await metrics(/"url":"(.+?)"/.exec(worker.output.stderr)[1])).toMatch(
    /krechy_pool_moves_total\{strategy="archive",worker="attic \(Stand-in\)"\} [1-9]/,
  );
  expect((await worker.kill("SIGTERM")).code).toBe(0);
  await expect.poll(() => farm.coordinator.views.workers().map(({ state }) => state)).toEqual(["gone", "gone"]);
  expect(farm.heard.refused).toEqual([]);
});

test("bench sets the card beside a thread", async () => {
  const flags = ["--variant", "4D", "--max-moves", 1000, "--time", "1s", "--json"];
  const { gpu } = JSON.parse((await krechy(["bench", ...flags], standIn())).stdout);
  expect(gpu).toMatchObject({ name: "Stand-in", mark: 34 });
  const { mutationsPerSecond, islands, reached, reachedPerHour } = gpu.card;
  expect([islands % 32, reached <= islands]).toEqual([0, true]);
  for (const figure of [mutationsPerSecond, reached, reachedPerHour]) expect(figure).toBeGreaterThan(0);
});
