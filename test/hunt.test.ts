import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { getPriority } from "node:os";
import { join } from "node:path";
import { KERNEL_SIGNATURE, readGame, searchVersion } from "@krechy/shared";
import { describe, expect, test } from "vitest";
import { FOUND_GAME, FOUND_TEXT, searchTree } from "./support/farm.ts";
import { BIN, installationWith, krechy, scratchFolder, startKrechy } from "./support/krechy.ts";
import { alterSqlite } from "./support/sqlite.ts";

const words = (data, flags) => ["hunt", "--no-web", "--data", data, ...flags];
const lines = (text) => text.trim().split("\n");

async function hunt(data, ...flags) {
  const { code, stdout, stderr } = await krechy(words(data, ["--json", ...flags]));
  expect(code, stderr).toBe(0);
  expect(lines(stdout)).toHaveLength(1);
  return { ...JSON.parse(stdout), stderr };
}

async function huntUntilFirstGame(data, flags, options = {}) {
  const run = startKrechy(words(data, flags), options);
  await expect.poll(() => existsSync(join(data, "best-5T.txt")), { interval: 20 }).toBe(true);
  return run;
}

function fileWith(text) {
  const file = join(scratchFolder(), "game.txt");
  writeFileSync(file, text);
  return file;
}

function expectRefusal({ code, stdout, stderr }, exitCode, message) {
  expect({ code, stdout }).toEqual({ code: exitCode, stdout: "" });
  expect(stderr).toMatch(message);
  expect(stderr).not.toMatch(/^\s+at /m);
}

describe("a hunt", () => {
  test("reaches 150 from the bare cross, and ends with the board, the score and the transcript", async () => {
    const data = scratchFolder();
    const out = join(data, "out.txt");
    const { code, stdout, stderr } = await krechy(words(data, ["--target", 150, "--seed", 1, "--out", out]));
    expect(code).toBe(0);
    const { game, available } = readGame(readFileSync(out));
    expect(game.moves.length).toBeGreaterThanOrEqual(150);
    expect(available).toBe(0);
    expect(stdout).toMatch(/o {3}o {3}o {3}o/);
    expect(stdout).toContain(`Score ${game.moves.length} in 5T`);
    expect(stdout).toContain(`Transcript: ${out}`);
    expect(readFileSync(join(data, "best-5T.txt"), "utf8")).toBe(readFileSync(out, "utf8"));
    expect(stdout + stderr).not.toContain("\u001b");
  });

  test.each(["5T", "5D", "4T", "4D"])("of %s stops on its move limit with a legal game", async (variant) => {
    const result = await hunt(
      scratchFolder(),
      "--variant",
      variant.toLowerCase(),
      "--max-moves",
      "2e6",
      "--threads",
      2,
    );
    expect(result).toMatchObject({ variant, stoppedBy: "moves" });
    expect(result.moves).toBeGreaterThanOrEqual(2e6);
    expect(result.moves).toBeLessThan(2.02e6);
    expect(readGame(result.transcript, { variant }).game.moves).toHaveLength(result.score);
  });

  test("goes on when its time is raised, with the seed that it drew; --new starts another", async () => {
    const data = scratchFolder();
    const first = await hunt(data, "--threads", 1, "--time", "0.5s");
    expect(first.stoppedBy).toBe("time");
    expect(first.stderr).toContain(`seed ${first.seed}`);
    expect(await hunt(data, "--threads", 1, "--time", "0.5s")).toMatchObject({
      hunt: 1,
      moves: first.moves,
      seconds: first.seconds,
    });
    const second = await hunt(data, "--time", first.seconds + 0.5);
    expect(second).toMatchObject({ hunt: 1, seed: first.seed });
    expect(second.seconds).toBeGreaterThanOrEqual(first.seconds + 0.49);
    expect((await hunt(data, "--max-moves", 1000, "--new")).hunt).toBe(2);
    expect((await hunt(data, "--max-moves", 1000, "--seed", 5)).hunt).toBe(3);
  });

  test.each([
    ["archive", "SIGKILL"],
    ["archive", "SIGINT"],
    ["random", "SIGKILL"],
    ["backtrack", "SIGKILL"],
  ])("by %s search gives the same game and totals after %s", async (strategy, signal) => {
    const flags = ["--strategy", strategy, "--threads", 1, "--seed", 4];
    const data = scratchFolder();
    const { code, stdout } = await (await huntUntilFirstGame(data, [...flags, "--json"])).kill(signal);
    // The limit is set only now, so that the signal cannot come too late.
    flags.push("--max-moves", (await hunt(data, ...flags, "--max-moves", 1)).moves + 2e6);
    if (signal === "SIGINT") expect([code, JSON.parse(stdout).stoppedBy]).toEqual([0, "signal"]);
    else expect(stdout).toBe("");

    const [resumed, { transcript, games, moves }] = await Promise.all([
      hunt(data, ...flags),
      hunt(scratchFolder(), ...flags),
    ]);
    expect(resumed).toMatchObject({ hunt: 1, transcript, games, moves, stoppedBy: "moves" });
  });

  test("refuses a second process on its data directory, but lets krechy games look", async () => {
    const data = scratchFolder();
    await huntUntilFirstGame(data, ["--threads", 1]);
    expectRefusal(await krechy(words(data, [])), 1, /in use by another krechy process/);
    expect((await krechy(["games", "--data", data])).stdout).toMatch(/5T +found/);
  });

  test.runIf(process.platform === "linux")("lowers the priority of its search threads alone (Linux only)", async () => {
    const { child } = await huntUntilFirstGame(scratchFolder(), ["--threads", 2], { fresh: true });
    const niceOf = (task) => Number(readFileSync(`/proc/${child.pid}/task/${task}/stat`, "utf8").split(" ")[18]);
    const lowered = () => readdirSync(`/proc/${child.pid}/task`).filter((task) => niceOf(task) >= 10);
    await expect.poll(() => lowered().length).toBeGreaterThanOrEqual(2);
    if (getPriority() < 10) expect(lowered()).not.toContain(String(child.pid));
  });
});

describe("a given game", () => {
  test("is exhausted by backtracking, over any number of threads", async () => {
    const result = await hunt(
      scratchFolder(),
      "--strategy",
      "backtrack",
      "--from",
      FOUND_GAME,
      "--prefix",
      111,
      "--threads",
      3,
    );
    expect(result).toMatchObject({ stoppedBy: "exhausted", ...searchTree(111) });
    expect(lines(result.transcript).slice(0, 111)).toEqual(lines(FOUND_TEXT).slice(0, 111));
  });

  test("is never lost by a warm start", async () => {
    expect((await hunt(scratchFolder(), "--warm", FOUND_GAME, "--max-moves", "1e6")).score).toBeGreaterThanOrEqual(172);
  });

  test.each(["archive", "nrpa", "random", "backtrack"])(
    "that is finished is reported as such by %s",
    async (strategy) => {
      const result = await hunt(scratchFolder(), "--strategy", strategy, "--from", FOUND_GAME);
      expect(result).toMatchObject({ score: 172, moves: 0, stoppedBy: "exhausted" });
      expect(result.stderr).toMatch(/game is finished/);
    },
  );

  test.each([
    ["backtrack", "start: 0 0 1 0 2 0 3 0 26 0 27 0 28 0 29 0"],
    ["archive", "start: 0 0 1 0 2 0 3 0 99 0"],
  ])("that outgrows the kernel leaves a %s hunt incomplete", async (strategy, start) => {
    const result = await hunt(scratchFolder(), "--strategy", strategy, "--from", fileWith(start));
    expect(result.stoppedBy).toBe("incomplete");
    expect(result.outgrown).toBeGreaterThan(0);
  });

  test("that is illegal has its first wrong move named, and nothing is stored", async () => {
    const data = join(scratchFolder(), "data");
    const moves = lines(FOUND_TEXT).slice(0, 20);
    const result = await krechy(words(data, ["--from", fileWith([...moves, moves[3]].join("\n"))]));
    expectRefusal(result, 1, /move 21.*already a dot/is);
    expect(existsSync(data)).toBe(false);
  });
});

describe("bad input", () => {
  test.each([
    [["--time", "soon"], /such as 90s/],
    [["--time", "0"], /above zero/],
    [["--threads", "0"], /leaves nothing to search with/],
    [["--threads", "1025"], /to 1024/],
    [["--target", "1.5"], /whole number/],
    [["--seed", "-1"], /whole number from 0/],
    [["--max-moves", ""], /whole number/],
    [["--variant", "6T"], /5T, 5D, 4T, 4D/],
    [["--stratgy", "random"], /Did you mean --strategy/],
    [["--prefix", "3"], /with --from/],
    [["--from", FOUND_GAME, "--prefix", "500"], /only 172 moves/],
    [["--warm", FOUND_GAME, "--strategy", "random"], /needs the archive strategy/],
    [["--warm", FOUND_GAME, "--out", FOUND_GAME], /would overwrite/],
  ])("%j exits 2 with the fix", async (flags, message) => {
    expectRefusal(await krechy(words(scratchFolder(), flags)), 2, message);
  });

  test("a data directory that cannot be made is named", async () => {
    expectRefusal(await krechy(words(join(fileWith(""), "data"), [])), 1, /cannot be written/);
  });

  test("a kernel that cannot run ends the hunt with the reason", async () => {
    const bin = installationWith((wasm) => writeFileSync(join(wasm, "5T.wasm"), "broken"));
    expectRefusal(await krechy(words(scratchFolder(), []), { bin }), 1, /keeps failing.*WebAssembly/);
  });

  test("an --out that cannot be written is refused before the hunt", async () => {
    const data = scratchFolder();
    expectRefusal(await krechy(words(data, ["--out", join(data, "no", "out.txt")])), 1, /cannot write/);
  });

  test.skipIf(process.platform === "win32")(
    "a disk that fills up ends the hunt and loses nothing (POSIX only)",
    async () => {
      const data = scratchFolder();
      const before = await hunt(data, "--seed", 1, "--max-moves", "1e6");
      // A limit on the size of files makes writes fail as they do on a full disk.
      const script = ['ulimit -f 400; exec "$@"', "sh", process.execPath, BIN, ...words(data, ["--seed", "1"])];
      const { status, stdout, stderr } = spawnSync("sh", ["-c", ...script], { encoding: "utf8", timeout: 100_000 });
      expectRefusal({ code: status, stdout, stderr }, 1, /full/);
      expect((await hunt(data, "--seed", 1, "--max-moves", "1e6")).score).toBeGreaterThanOrEqual(before.score);
    },
  );
});

describe("stored games", () => {
  test.each(["archive", "random", "backtrack"])(
    "of a %s hunt are listed, exported and reproduced",
    async (strategy) => {
      const data = scratchFolder();
      const { gameId, score, transcript } = await hunt(
        data,
        "--strategy",
        strategy,
        "--max-moves",
        "3e6",
        "--threads",
        2,
      );
      const listed = lines((await krechy(["games", "--data", data, "--json"])).stdout).map((line) => JSON.parse(line));
      expect(listed[0]).toMatchObject({
        score,
        origin: "found",
        huntId: 1,
        strategy,
        kernelVersion: searchVersion({ strategy, variant: "5T" }),
      });
      expect((await krechy(["games", gameId, "--data", data])).stdout).toBe(transcript);

      await krechy(["games", gameId, "--data", data, "--export", join(data, "out"), "--to", "msr"]);
      const { game, metadata } = readGame(readFileSync(join(data, "out", `krechy-5T-${score}-game${gameId}.json`)));
      expect([game.moves.length, metadata.solver.method]).toEqual([score, strategy]);
      expect(await krechy(["reproduce", gameId, "--data", data])).toMatchObject({
        code: 0,
        stdout: expect.stringMatching(/^Reproduced/),
      });
    },
  );

  test("that cannot be reproduced say why", async () => {
    const data = scratchFolder();
    const { gameId } = await hunt(data, "--seed", 1, "--max-moves", "1e5", "--threads", 1);
    const reproduceAfter = (change) => {
      alterSqlite(join(data, "krechy.db"), `UPDATE games SET ${change}`);
      return krechy(["reproduce", gameId, "--data", data]);
    };
    expectRefusal(await reproduceAfter("job = json_set(job, '$.seed', 2)"), 1, /not reproduced/);
    expectRefusal(await reproduceAfter("kernel_version = 0"), 1, /needs version 0/);
    expectRefusal(await reproduceAfter("job = NULL"), 1, /was imported/);
    expectRefusal(await krechy(["reproduce", 999, "--data", data]), 1, /no game 999/);
    expectRefusal(await krechy(["games", "--data", join(data, "none")]), 1, /no store/);
  });
});

test("bench runs each search and prints the signature", async () => {
  const { signature, searches } = JSON.parse((await krechy(["bench", "--max-moves", "1e5", "--json"])).stdout);
  expect(signature).toBe(KERNEL_SIGNATURE);
  expect(searches.map(({ strategy }) => strategy)).toEqual([
    "archive",
    "nrpa",
    "random",
    "backtrack",
    "prove",
    "count",
  ]);
});
