/** What the commands say of a game is what they have checked. */
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { coldJob } from "@krechy/kernel";
import { loadKernel } from "@krechy/kernel/node";
import { gameOfClaim, jobSchema, readGame, searchVersion, writeGame } from "@krechy/shared";
import { expect, test } from "vitest";
import { krechy, scratchFolder } from "./support/krechy.ts";
import { SQUARE, TEN_PATH } from "./support/sample-games.ts";

const textOf = (name) => readFileSync(new URL(name, import.meta.url), "utf8");

function provenanceOf(changes = {}) {
  const job = { ...coldJob("5T", "random", 7, 1000), ...changes };
  const kernelVersion = searchVersion(job);
  const { best } = loadKernel(job.variant).run(job);
  const transcript = writeGame(gameOfClaim(job, best), "krechy");
  const told = { origin: "found", worker: "secret-host", kernelVersion };
  return { variant: "5T", score: best.score, transcript, ...told, job: jobSchema.encode(job) };
}

const reproduce = (provenance) => krechy(["reproduce", "-"], { input: JSON.stringify(provenance) });

test("reproduce names each false statement of a provenance, and what it cannot check", async () => {
  const lies = { seed: 8, strategy: "archive", family: "320e9d0bebd2", symmetric: true, beatsRecord: true };
  const run = await reproduce({ ...provenanceOf(), ...lies, knownFamily: { holder: "Rosin" }, derivedFrom: 3 });
  expect(run.code).toBe(1);
  for (const words of [...Object.keys(lies), "knownFamily", "called found"]) expect(run.stderr).toContain(words);
  expect(await reproduce({ ...provenanceOf(), author: "Ola" })).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("No run can check what the file says of: worker, author."),
  });
});

test("reproduce says when the start is not the cross, and checks the figure that a file names", async () => {
  const provenance = provenanceOf({ start: SQUARE });
  expect((await reproduce({ ...provenance, figure: "cross" })).code).toBe(1);
  expect((await reproduce(provenance)).stdout).toContain("does not start from the cross");
});

async function claimOf(provenance, ...flags) {
  const cwd = scratchFolder();
  writeFileSync(join(cwd, "secret-host.json"), JSON.stringify(provenance));
  await krechy(["import", "secret-host.json"], { cwd });
  await krechy(["claim", 1, "--author", "Ola", "--out", "claim", ...flags], { cwd });
  const files = readdirSync(join(cwd, "claim")).map((name) => readFileSync(join(cwd, "claim", name)));
  return files.map((bytes) => bytes + JSON.stringify(readGame(bytes).metadata)).join("\n");
}

test("a claim credits a search only with the game that it gives again", async () => {
  const transcript = textOf("../records/krechy-5T-178-family1.txt");
  const swapped = await claimOf({ ...provenanceOf(), score: 178, transcript });
  expect(swapped).toContain("Origin: unknown");
  expect(swapped).not.toMatch(/given no game|found by|"found"|secret-host/i);
});

test("nor with a game that the job was handed", async () => {
  const { moves } = readGame(textOf("fixtures/found-172.txt")).game;
  const provenance = provenanceOf({ ...coldJob("5T", "archive", 7, 1000), warm: moves });
  expect(await claimOf(provenance)).toContain("Origin: unknown");
});

test("a claim names no host unless it is asked to", async () => {
  const claim = await claimOf(provenanceOf());
  expect(claim).toContain("That job was given no game");
  expect(claim).not.toContain("secret-host");
  expect(await claimOf(provenanceOf(), "--name-worker")).toContain('"worker":"secret-host"');
});

test("games lists those of custom starts after the others", async () => {
  const cwd = scratchFolder();
  await krechy(["import", "-", TEN_PATH], { cwd, input: "start: 0 0 1 0 2 0 3 0\n4 0 0 0 4 0" });
  const games = async (...flags) => (await krechy(["games", ...flags], { cwd })).stdout;
  expect(await games()).toMatch(/10 +5T +imported.*\n.* 1 +5T [\da-f]{12} +imported/);
  expect(JSON.parse(await games("--custom-start", "--json"))).toMatchObject({ score: 1, customStart: true });
  expect(JSON.parse(await games("--custom-start", "--families", "--json"))).toMatchObject({ score: 1, families: 1 });
});

test("backtracking counts the game that it is given, also when it goes on with a longer one", async () => {
  const cwd = scratchFolder();
  const rows = textOf("fixtures/found-172.txt").split("\n");
  const flags = ["--strategy", "backtrack", "--from", "-", "--prefix", 20, "--max-moves", 1000, "--threads", 1];
  for (const score of [171, 172]) {
    const input = rows.slice(0, score).join("\n");
    const { stdout } = await krechy(["hunt", ...flags, "--no-web", "--json"], { cwd, input });
    expect(JSON.parse(stdout)).toMatchObject({ hunt: 1, score, stoppedBy: "moves" });
  }
});

test("a file is claimed with the provenance beside it, or else with no word on its origin", async () => {
  const cwd = scratchFolder();
  const provenance = provenanceOf();
  for (const name of ["a.txt", "b.txt"]) writeFileSync(join(cwd, name), provenance.transcript);
  writeFileSync(join(cwd, "a.provenance.json"), JSON.stringify(provenance));
  const letterOn = async (name) => {
    expect((await krechy(["claim", `${name}.txt`, "--author", "Ola", "--out", name], { cwd })).code).toBe(0);
    return readFileSync(join(cwd, name, "letter.md"), "utf8");
  };
  const letter = await letterOn("a");
  expect(letter).toContain(`a game of ${provenance.score} moves in 5T`);
  expect(letter).toMatch(/found by Krechy's random search with seed 7, reportedly .*Yours sincerely,\nOla/s);
  expect(await letterOn("b")).toContain("Origin: [say how");
  expect(readdirSync(cwd)).not.toContain("krechy-data");
});
