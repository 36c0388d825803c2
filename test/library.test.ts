/** The built library, as Node and a bundler load it. */
import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { runInNewContext } from "node:vm";
import { isSymmetric, SEARCHES, STRATEGY_TABLE } from "@krechy/shared";
import { build } from "esbuild";
import { expect, test } from "vitest";
import { familyKey, KrechyError, newGame, readGame, replay, search } from "../dist/lib/library.js";
import { openByHand } from "./support/hand-broker.ts";
import { move, TEN } from "./support/sample-games.ts";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const CROSS = newGame("5T");
const OPENING = readGame(TEN).game;
const LITTLE = { seed: 7, maxMoves: 100_000 };

test.each(SEARCHES.filter(({ strategy }) => !STRATEGY_TABLE[strategy].exhaustive))(
  "the $strategy search plays $variant, symmetric: $symmetric",
  async ({ strategy, variant, symmetric }) => {
    const { game, score, stoppedBy } = await search(newGame(variant), { ...LITTLE, strategy, symmetric });
    expect([game.variant, game.moves.length, stoppedBy, replay(game).foul]).toEqual([
      variant,
      score,
      "moves",
      undefined,
    ]);
    expect(score).toBeGreaterThan(10);
    if (symmetric) expect(isSymmetric(game)).toBe(true);
  },
);

test("keeps the position's moves, follows the seed, and reports each gain", async () => {
  const scores = [];
  const first = await search(OPENING, { ...LITTLE, onProgress: ({ score }) => scores.push(score) });
  expect(first.game.moves.slice(0, 10)).toEqual(OPENING.moves);
  expect(scores.at(-1)).toBe(first.score);
  expect((await search(OPENING, LITTLE)).game).toEqual(first.game);
  expect((await search(OPENING, { ...LITTLE, seed: 8 })).game).not.toEqual(first.game);
  const warmed = await search(OPENING, {
    warm: first.game,
    target: first.score + 1,
    seed: 1,
    settings: { fatigue: 0.1 },
  });
  expect([warmed.stoppedBy, warmed.score > first.score]).toEqual(["target", true]);
});

test("plans as a hunt does, revisits included, and so finds the same game with the same work", async () => {
  const settings = { patience: 1000, revisits: 0.5 };
  const farm = openByHand({ budgets: {} });
  await farm.start({ seed: 3, settings, maxMoves: 5e6 });
  const jobs = [];
  while (farm.orders.length > 0) await farm.answer(jobs[jobs.push(farm.orders.shift()) - 1]);
  expect(jobs.filter(({ job }) => job.warm).length).toBeGreaterThan(1);
  const { game, work } = await search(CROSS, { seed: 3, settings, maxMoves: 5e6 });
  expect([game, work.moves]).toEqual([farm.store.hunts.bestGame(1), farm.hunt().moves]);
});

test("a timer's signal ends an endless search, which still gives its game", async () => {
  const stop = new AbortController();
  const onProgress = () => setTimeout(() => stop.abort());
  const { stoppedBy, score } = await search(CROSS, { signal: stop.signal, onProgress });
  expect([stoppedBy, score > 20]).toEqual(["signal", true]);
  expect(await search(CROSS, { signal: stop.signal })).toMatchObject({ stoppedBy: "signal", score: 0 });
});

test("searches at the same time leave each other alone", async () => {
  const run = (seed) => search(CROSS, { seed, maxMoves: 3e6 }).then(({ game }) => game);
  expect(await Promise.all([run(1), run(2)])).toEqual([await run(1), await run(2)]);
});

test("says exhausted only of a search that has seen everything", async () => {
  const { game } = await search(CROSS, LITTLE);
  const ending = { ...game, moves: game.moves.slice(0, -6) };
  const whole = await search(ending, { strategy: "backtrack" });
  expect([whole.stoppedBy, whole.score >= game.moves.length]).toEqual(["exhausted", true]);
  expect(await search(ending, { strategy: "prove" })).toMatchObject({ stoppedBy: "exhausted", score: whole.score });
  expect((await search(CROSS, { strategy: "backtrack", maxMoves: 1000 })).stoppedBy).toBe("moves");
  expect(await search(whole.game, LITTLE)).toMatchObject({ stoppedBy: "exhausted", score: whole.score });
  const wide = { ...CROSS, start: [...CROSS.start, { x: 60, y: 0 }] };
  expect((await search(wide, { strategy: "backtrack" })).stoppedBy).toBe("incomplete");
});

test("a count gives its table only when it is whole", async () => {
  const { counts } = await search(CROSS, { strategy: "count", depth: 3 });
  expect(counts).toEqual({ positions: ["28", "382", "3368"], upToSymmetry: ["4", "56", "428"] });
  const cut = await search(CROSS, { strategy: "count", depth: 20, maxMoves: 1000 });
  expect([cut.stoppedBy, cut.counts]).toEqual(["moves", undefined]);
});

test.each([
  [CROSS, { strategy: "count" }, "a count needs"],
  [CROSS, { ...LITTLE, depth: 3 }, "belongs to a count"],
  [newGame("5T+"), { ...LITTLE, strategy: "prove" }, "no prove search in 5T+"],
  [CROSS, {}, "never ends by itself"],
  [undefined, LITTLE, "position"],
  [CROSS, { ...LITTLE, strategy: "luck" }, "options.strategy"],
  [CROSS, { maxmoves: 5 }, "maxmoves"],
  [CROSS, { ...LITTLE, settings: { temperature: -1 } }, "options.settings.temperature"],
  [CROSS, { ...LITTLE, strategy: "random", warm: OPENING }, "needs the archive strategy"],
  [OPENING, { ...LITTLE, warm: CROSS }, "it lacks fixed move 1"],
  [OPENING, { ...LITTLE, symmetric: true }, "has no image under a half turn"],
  [{ ...OPENING, moves: [...OPENING.moves, move(40, 0, 40, 0, 44, 0)] }, LITTLE, "at move 11"],
])("refuses wrong arguments: %#", async (position, options, message) => {
  const error = await search(position, options).catch((failure) => failure);
  expect(error).toBeInstanceOf(KrechyError);
  expect(error.message).toContain(message);
});

async function bundle(contents) {
  const options = { bundle: true, minify: true, write: false, platform: "browser", logLevel: "error" };
  return (await build({ stdin: { contents, resolveDir: ROOT }, ...options })).outputFiles[0].text;
}

test("a bundle for the browser is one file, and finds what Node finds", async () => {
  const script = await bundle(`import { familyKey, newGame, search } from "krechy";
    done(search(newGame("5T"), ${JSON.stringify(LITTLE)}).then(({ game }) => familyKey(game)));`);
  const browser = { atob, performance, setTimeout, TextDecoder, TextEncoder };
  const key = await new Promise((done) => runInNewContext(script, { ...browser, done }));
  expect(key).toBe(familyKey((await search(CROSS, LITTLE)).game));
});

test("a bundle of the rules alone is small, and one without `search` has no kernel", async () => {
  expect((await bundle('import { newGame, replay } from "krechy"; f(newGame, replay)')).length).toBeLessThan(10_000);
  const hasKernel = async (name) =>
    (await bundle(`import { ${name} } from "krechy"; f(${name})`)).includes(btoa("\0asm").slice(0, 5));
  expect([await hasKernel("readGame"), await hasKernel("search")]).toEqual([false, true]);
});

test("the example runs a policy of its own", async () => {
  const { stdout, stderr } = await promisify(execFile)(process.execPath, ["examples/own-policy.js", "2"], {
    cwd: ROOT,
  });
  const { legal, game } = readGame(stdout);
  expect([legal, game.moves.length > 80]).toEqual([true, true]);
  expect(stderr).toContain(`a new family of ${game.moves.length}.`);
});

test("the example compares a search of its own with the library's", async () => {
  const { stdout } = await promisify(execFile)(process.execPath, ["examples/own-search.js", "0.1", "2"], { cwd: ROOT });
  const rows = [...stdout.matchAll(/^(\w+) +mean ([\d.]+), from (\d+) (\d+)$/gm)];
  expect(rows.map(([, name]) => name)).toEqual(["mine", "nrpa", "archive"]);
  for (const [, , mean, first, second] of rows) {
    expect(Math.min(first, second)).toBeGreaterThanOrEqual(20);
    expect(Number(mean)).toBe((Number(first) + Number(second)) / 2);
  }
});
