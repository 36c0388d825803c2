import { fileURLToPath } from "node:url";
import { loadKernel } from "@krechy/kernel/node";
import { newGame, SoloHunt, specOf } from "@krechy/shared";
import { expect, test } from "vitest";
import { krechy, scratchFolder } from "./support/krechy.ts";

const HUNT = ["hunt", "--strategy", "anneal", "--threads", 1, "--no-web"];
const RECORD = fileURLToPath(new URL("../records/krechy-5T-free-209.txt", import.meta.url));

test("a hunt with another number of dots warns of its size, and its game can be reproduced", async () => {
  const cwd = scratchFolder();
  const flags = ["--variant", "5T#", "--start", 30, "--seed", 7, "--max-moves", 1e6, "--json"];
  const { stdout, stderr } = await krechy([...HUNT, ...flags], { cwd });
  expect(JSON.parse(stdout)).toMatchObject({ strategy: "anneal", figure: "30-dots", stoppedBy: "moves" });
  expect(stderr).toContain("The usual size suits 36 dots");
  expect(await krechy(["reproduce", JSON.parse(stdout).gameId], { cwd })).toMatchObject({ code: 0 });
});

test("every fifth job polishes the best game of the cycles before it", () => {
  const spec = specOf({ strategy: "anneal", from: newGame("5T#"), freeStart: true, settings: { size: 190 } });
  const hunt = new SoloHunt(spec, 1, { budget: 100_000 });
  const kernel = loadKernel("5T#");
  for (let stream = 0; stream < 4; stream++) {
    expect(hunt.nextJob()).toMatchObject({ strategy: "anneal", stream, size: 190 });
    hunt.takeResult(kernel.run(hunt.nextJob()));
  }
  expect(hunt.nextJob()).toMatchObject({ strategy: "archive", freeStart: true, walk: { temperature: 0 } });
  expect(hunt.nextJob().warm).toHaveLength(hunt.score);
});

test.each([
  [["--variant", "5D#"], "no anneal search in 5D#"],
  [["--from", RECORD, "--prefix", 0], "chooses its own starting dots"],
])("%j is refused", async (flags, words) => {
  const { code, stderr } = await krechy([...HUNT, ...flags], { cwd: scratchFolder() });
  expect({ code, stderr }).toEqual({ code: 2, stderr: expect.stringContaining(words) });
});
