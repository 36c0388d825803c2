import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { newGame, readGame, search } from "../dist/lib/library.js";
import { krechy, scratchFolder } from "./support/krechy.ts";

test("a hunt takes its settings, finds what the library finds, and its game can be reproduced", async () => {
  const cwd = scratchFolder();
  const flags = ["--strategy", "nrpa", "--set", "level=2,iterations=30", "--seed", 7, "--target", 95];
  const hunt = await krechy(["hunt", ...flags, "--threads", 1, "--no-web", "--json", "--out", "best.txt"], { cwd });
  const options = { strategy: "nrpa", settings: { level: 2, iterations: 30 }, seed: 7, target: 95 };
  const { game, score, work } = await search(newGame("5T"), options);
  expect(JSON.parse(hunt.stdout)).toMatchObject({ strategy: "nrpa", score, games: work.games, stoppedBy: "target" });
  expect(readGame(readFileSync(join(cwd, "best.txt"))).game.moves).toEqual(game.moves);
  expect((await search(newGame("5T"), { ...options, settings: { level: 1 } })).work).not.toEqual(work);
  expect(await krechy(["reproduce", JSON.parse(hunt.stdout).gameId], { cwd })).toMatchObject({ code: 0 });
});

test.each([
  [["--strategy", "nrpa", "--set", "level=0"], "from 1 to 10"],
  [["--strategy", "nrpa", "--set", "temperature=2"], "temperature"],
  [["--set", "level=4"], "no setting level"],
  [["--strategy", "nrpa", "--variant", "5T+"], "no nrpa search in 5T+"],
])("%j is refused", async (flags, words) => {
  const { code, stderr } = await krechy(["hunt", "--no-web", ...flags], { cwd: scratchFolder() });
  expect({ code, stderr }).toEqual({ code: 2, stderr: expect.stringContaining(words) });
});
