/** Any start: by name, from a file or as a number of free dots, each in a category of its own. */
import { cpSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { planHunt, Store } from "@krechy/coordinator";
import {
  categoryLabel,
  categoryOfGame,
  FREE_DOTS,
  figureOf,
  huntRequestSchema,
  KERNEL_SPAN,
  newGame,
  pointsCodec,
  readGame,
  transformGame,
  writeGame,
  writeTranscript,
} from "@krechy/shared";
import fc from "fast-check";
import { expect, test } from "vitest";
import * as library from "../dist/lib/library.js";
import { startApi } from "./support/api-server.ts";
import { krechy, scratchFolder } from "./support/krechy.ts";
import { anyFreeGame, playChoices, SQUARE, shifted, TEN } from "./support/sample-games.ts";
import { alterSqlite } from "./support/sqlite.ts";

const ELL = "oooo\no...\no...\no...\n";
const ON_PIPE = playChoices("5T", Array(20).fill(0), newGame("5T", "pipe").start);
const plan = (request) => planHunt(huntRequestSchema.parse(request));

test("a figure is the same wherever it lies and however it is turned, and a dot fewer makes another", () => {
  fc.assert(
    fc.property(anyFreeGame(), fc.nat(7), fc.integer({ min: -50, max: 50 }), ({ start }, symmetry, x) => {
      const game = newGame("5T", start);
      expect(figureOf(shifted(transformGame(game, symmetry), { x, y: 3 }))).toBe(figureOf(game));
      expect(figureOf(newGame("5T", start.slice(1)))).not.toBe(figureOf(game));
    }),
    { seed: 1, numRuns: 25 },
  );
  const games = [shifted(ON_PIPE, { x: -4, y: 9 }), newGame("4D", "square"), newGame("5D#", 30), newGame("4T")];
  expect(games.map((game) => categoryLabel(categoryOfGame(game)))).toEqual([
    "5T pipe",
    "4D square",
    "5D# 30-dots",
    "4T symmetric",
  ]);
});

test("a name, a grid and a shifted list of one figure are one hunt", () => {
  const list = newGame("5T", "square").start.map(({ x, y }) => `${x - 7}, ${y + 2}`);
  for (const start of ["xxxx\n".repeat(4), list.join("\r\n"), " Square "]) {
    expect(plan({ start }).spec).toEqual({ ...plan({}).spec, start: newGame("5T", "square").start });
  }
  expect(plan({ start: "cross", symmetric: true }).spec).toEqual(plan({ symmetric: true }).spec);
  expect(plan({ start: 36 }).spec).toEqual(plan({ variant: "5T#" }).spec);
});

test("a game need not list the figure that is asked for, and with it is no free game", () => {
  const { moves } = shifted(ON_PIPE, { x: 20, y: -3 });
  expect(readGame(writeTranscript({ ...newGame("5T"), moves }), { start: "pipe" }).game).toEqual(ON_PIPE);
  const fewer = writeGame(newGame("5T#", 35), "krechy");
  const asked = [{}, { officialStart: true }, { officialStart: true, start: 35 }];
  expect(asked.map((options) => readGame(fewer, { variant: "5T#", ...options }).legal)).toEqual([true, false, true]);
  expect(readGame(writeTranscript(ON_PIPE)).variant).toBe("5T#");
  expect(plan({ start: "pipe", warm: writeTranscript(ON_PIPE) }).spec).toMatchObject({
    variant: "5T",
    warm: ON_PIPE.moves,
  });
});

test.each([
  [{ start: "pipe", variant: "5T#" }, "the start is their number"],
  [{ start: 30, variant: "5T" }, "only in 5T# and 5D#"],
  [{ start: FREE_DOTS.most + 1 }, "4 to 40 dots, not 41"],
  [{ start: 0 }, "4 to 40 dots, not 0"],
  [{ start: "pipe", symmetric: true }, "and the cross"],
  [{ start: "no such figure" }, "start: "],
  [{ start: `oooo${".".repeat(KERNEL_SPAN - 4)}o\noo` }, "do not fit"],
  [{ start: "square", from: writeTranscript(ON_PIPE) }, "not the start that was asked for"],
  [{ start: 30, warm: writeTranscript(ON_PIPE) }, "not the start that was asked for"],
])("a start that cannot be hunted is refused with its cause (%#)", (request, cause) => {
  expect(() => plan(request)).toThrow(cause);
});

test("the library searches from a figure, up to the width of the kernel's board, and with any number of free dots", async () => {
  const little = { seed: 1, maxMoves: 30_000 };
  const { dots } = library.readFigure(`.oooo${".".repeat(KERNEL_SPAN - 6)}o\no`);
  expect((await library.search(library.newGame("5T", dots), { ...little, strategy: "random" })).score).toBe(1);
  for (const count of [FREE_DOTS.least + 1, 20, FREE_DOTS.most]) {
    const bare = library.newGame("5T#", count);
    const { game, score } = await library.search(bare, little);
    expect([library.figureOf(game), score > 0]).toEqual([`${count}-dots`, true]);
    expect(game.start).not.toEqual(bare.start);
  }
});

test("each figure has its own cold finds, best game, families and file, apart from the cross", async () => {
  const { call, post, data } = await startApi();
  await post("/api/games", TEN);
  const ell = figureOf(newGame("5T", library.readFigure(ELL).dots));
  for (const [start, target] of [
    ["pipe", 40],
    [ELL, 2],
    [20, 12],
  ]) {
    const { json } = await post("/api/hunts", { start, target, seed: 1 });
    await expect.poll(async () => (await call(`/api/hunts/${json.id}`)).json.stoppedBy).toBe("target");
  }
  const listed = async (query) => (await call(`/api/games?${query}`)).json;
  const all = await listed("limit=1000");
  expect(all[0]).toMatchObject({ figure: "cross", score: 10 });
  expect(new Set(all.map(({ figure }) => figure))).toEqual(new Set(["cross", "pipe", ell, "20-dots"]));
  const [best] = await listed("variant=5T&figure=pipe");
  expect(best).toMatchObject({ figure: "pipe", origin: "found", derivedFrom: null, beatsRecord: false });
  expect(readGame((await call("/api/record")).text).game.moves).toHaveLength(10);
  expect(readGame((await call("/api/record?figure=pipe")).text).game.moves).toHaveLength(best.score);
  expect((await call("/api/record?variant=5T%23")).status).toBe(404);
  expect((await call("/api/families")).json).toMatchObject([{ figure: "cross", score: 10 }]);
  expect((await call("/api/families?figure=pipe")).json[0]).toMatchObject({ figure: "pipe", score: best.score });
  const { text } = await call("/metrics");
  expect(text).toContain('krechy_best_score{variant="5T",origin="found"} 0');
  expect(text).toContain(`krechy_figure_best_score{variant="5T",figure="pipe",origin="found"} ${best.score}`);
  expect(
    readdirSync(data)
      .filter((name) => name.startsWith("best-"))
      .sort(),
  ).toEqual(["best-5T.txt", "best-5T-pipe.txt", `best-5T-${ell}.txt`, "best-5T-free-20-dots.txt"].sort());
});

test("prove, count, verify and games take --start, and the square's optimum is Galias's 31", async () => {
  const cwd = scratchFolder();
  const run = async (...words) => JSON.parse((await krechy([...words, "--json"], { cwd })).stdout.split("\n")[0]);
  writeFileSync(join(cwd, "ell.txt"), ELL);
  const proof = await run("prove", "--start", "square", "--threads", 1, "--out", "best.txt");
  expect(proof).toMatchObject({ figure: "square", score: 31, proven: true });
  expect(await run("count", "--start", "ell.txt", "--depth", 1, "--threads", 1)).toMatchObject({
    positions: [4],
    upToSymmetry: [2],
  });
  expect(await run("games", "--start", "square")).toMatchObject({ score: 31, origin: "found" });
  expect((await krechy(["verify", "best.txt", "--start", "square"], { cwd })).stdout).toContain(
    "equals the square's 5T optimum of 31 (Galias)",
  );
  expect(await run("verify", "best.txt", "--start", "pipe")).toMatchObject({
    legal: false,
    error: { code: "bad-start" },
  });
  expect(await krechy(["hunt", "--start", "pip"], { cwd })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("cross, pipe, square"),
  });
});

test.each([2, 3])("the games of a store of format %i get their figures", (format) => {
  const data = scratchFolder();
  cpSync(new URL(`fixtures/stores/version-${format}.db`, import.meta.url), join(data, "krechy.db"));
  const rows = [
    ["5T", ON_PIPE.start, 0],
    ["5T", SQUARE, 0],
    ["5T#", SQUARE, 1],
  ].map(
    ([variant, start, official], index) =>
      `('${index}', 'AAAAAAAA', '${variant}', ${official}, 0, 'imported', 1, '2025-01-01T00:00:00Z', '{}', '${JSON.stringify(pointsCodec.encode(start))}', '[]')`,
  );
  const columns = "key, family, variant, official_start, score, origin, permanent, created_at, metadata, start, moves";
  alterSqlite(join(data, "krechy.db"), `INSERT INTO games (${columns}) VALUES ${rows}`);
  const store = Store.open(data, "owner");
  const games = store.games.best({}, 1000);
  store.close();
  expect(games.map(({ category }) => category)).toEqual(
    games.map(({ game }) => expect.objectContaining({ figure: figureOf(game) })),
  );
  expect(games.map(({ category }) => category.figure)).toEqual(
    expect.arrayContaining(["cross", "pipe", "36-dots", figureOf(newGame("5T", SQUARE))]),
  );
});
