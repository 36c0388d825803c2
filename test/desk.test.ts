/** `compare`, `claim` and `reproduce FILE`, as real processes. */

import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gameKey, readGame, searchVersion } from "@krechy/shared";
import { afterAll, describe, expect, test } from "vitest";
import { krechy, scratchFolder } from "./support/krechy.ts";
import { TEN, TEN_PATH } from "./support/sample-games.ts";

const record = (name) => fileURLToPath(new URL(`../records/krechy-${name}`, import.meta.url));
const [FIRST, SECOND] = [record("5T-178-family1.txt"), record("5T-178-family2.svg")];

describe("compare", () => {
  test("tells how two record families differ, as JSON beside a picture", async () => {
    const out = join(scratchFolder(), "both.png");
    const { stdout } = await krechy(["compare", FIRST, SECOND, "--json", "--out", out]);
    expect(JSON.parse(stdout)).toMatchObject({
      b: { file: SECOND, family: "320e9d0bebd2", knownFamily: { holder: "Rosin" } },
      sameFamily: false,
      dots: { onlyA: [{ x: 11, y: -6 }], onlyB: [{ x: 11, y: -1 }] },
    });
    expect(readFileSync(out, "latin1").slice(1, 4)).toBe("PNG");
  });

  test.each([
    [["-", TEN_PATH], TEN, 0, "The same game"],
    [[TEN_PATH, "-"], TEN + TEN, 1, "standard input: not a legal 5T game: move 11"],
    [[FIRST, SECOND, "--out", SECOND], "", 2, "would overwrite"],
  ])("%#: exits as it should", async (args, input, code, message) => {
    const run = await krechy(["compare", ...args], { input });
    expect([run.code, run.stdout + run.stderr]).toEqual([code, expect.stringContaining(message)]);
  });
});

const home = mkdtempSync(join(tmpdir(), "krechy-"));
afterAll(() => rmSync(home, { recursive: true }));
const [DATA, FOLDER, AUTHOR] = [join(home, "data"), join(home, "a", "claim"), "Żaneta <b>[O'Hara]"];
let claimed = null;

/** One hunt and its claim, for all the tests. */
function theClaim() {
  claimed ??= (async () => {
    await krechy(["hunt", "--data", DATA, "--seed", 3, "--threads", 1, "--target", 100]);
    const { id } = JSON.parse((await krechy(["games", "--data", DATA, "--json"])).stdout.split("\n")[0]);
    const args = ["claim", id, "--author", AUTHOR, "--out", FOLDER, "--data", DATA];
    const { files } = JSON.parse((await krechy([...args, "--json"])).stdout);
    const path = (ending) =>
      join(
        FOLDER,
        files.find((file) => file.endsWith(ending)),
      );
    return { args, files, path, read: (ending) => readFileSync(path(ending), "utf8") };
  })();
  return claimed;
}

describe("a claim", () => {
  test("holds one game in every format, with its author, and is never overwritten", async () => {
    const { args, files, read } = await theClaim();
    expect(readdirSync(FOLDER).sort()).toEqual(files.toSorted());
    expect(files.map((file) => file.replace(/^[^.]+/, "")).join("")).toBe(
      ".txt.psol.json.msr.pack.svg.png.provenance.json.md.md",
    );
    const provenance = JSON.parse(read(".provenance.json"));
    const readings = [".txt", ".pack", ".psol", ".json", ".msr", ".svg"].map((ending) => readGame(read(ending)));
    expect(new Set(readings.map(({ game }) => gameKey(game)))).toEqual(
      new Set([gameKey(readGame(provenance.transcript).game)]),
    );
    expect([provenance, ...readings.slice(2).map(({ metadata }) => metadata)].map(({ author }) => author)).toEqual(
      Array(5).fill(AUTHOR),
    );
    expect(read(".md")).toContain("Author: Żaneta \\<b\\>\\[O'Hara\\]");
    expect(await krechy(args)).toMatchObject({ code: 1, stderr: expect.stringContaining("already holds") });
  });

  test("passes the checks that its text gives, with no store", async () => {
    const { read } = await theClaim();
    const commands = read(".md").match(/(?<=^krechy ).*/gm);
    const outputs = [];
    for (const command of commands) outputs.push((await krechy(command.split(" "), { cwd: FOLDER })).stdout);
    expect(outputs).toEqual([
      expect.stringContaining("legal 5T game"),
      expect.stringMatching(/^Reproduced .*the same/),
    ]);
  });
});

describe("reproduce FILE", () => {
  const withJob = (changes) => (file) => ({ ...file, job: { ...file.job, ...changes } });
  const PROOF_JOB = { strategy: "prove", route: [4, 4, 4, 4, 8, 4], leftOut: [], beat: 0, cacheMegabytes: 1 };

  test.each([
    ["without a transcript", (file) => ({ ...file, transcript: undefined }), 0, "Only the score was compared"],
    ["of another seed", withJob({ seed: 4, budget: 1e6 }), 1, "was not reproduced"],
    ["with an illegal job", withJob({ prefix: [40, 0, 40, 0, 44, 0] }), 1, "its job is damaged: at move 1"],
    [
      "of a proof with an illegal route",
      (file) => ({ ...withJob(PROOF_JOB)(file), kernelVersion: searchVersion({ strategy: "prove", variant: "5T" }) }),
      1,
      "error: the job is damaged: step 1 of its route",
    ],
    ["with another game", (file) => ({ ...file, transcript: TEN }), 1, "is not the game of"],
    ["of a later search", (file) => ({ ...withJob({ walk: 1 })(file), kernelVersion: 99 }), 1, "use a newer release"],
    ["that is none", () => [], 1, "this is no provenance of a game"],
  ])("a provenance %s", async (_, change, code, message) => {
    const input = JSON.stringify(change(JSON.parse((await theClaim()).read(".provenance.json"))));
    const run = await krechy(["reproduce", "-"], { input });
    expect([run.code, run.stdout + run.stderr]).toEqual([code, expect.stringContaining(message)]);
  });

  test("refuses a transcript beside the provenance that is another game", async () => {
    const folder = scratchFolder();
    writeFileSync(join(folder, "a.provenance.json"), (await theClaim()).read(".provenance.json"));
    writeFileSync(join(folder, "a.txt"), TEN);
    const { code, stderr } = await krechy(["reproduce", "a.provenance.json"], { cwd: folder });
    expect([code, stderr]).toEqual([1, expect.stringContaining("a.txt is not the game")]);
  });

  test("finds a record again from its picture, or names the release that can", async () => {
    const { code, stdout } = await krechy(["reproduce", record("5D-symmetric-68.svg")]);
    expect([code, stdout]).toEqual([0, expect.stringContaining("the same 68 moves")]);
    const older = await krechy(["reproduce", record("4D-35.svg")]);
    expect([older.code, older.stderr]).toEqual([1, expect.stringContaining("use Krechy 0.1.0 (commit 9e94991)")]);
  });
});
