import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { departures, openBackup, Store, viewOfGame } from "@krechy/coordinator";
import { gameKey, readGame, transformGame, writeGame } from "@krechy/shared";
import { describe, expect, test } from "vitest";
import { startApi } from "./support/api-server.ts";
import { openByHand } from "./support/hand-broker.ts";
import { krechy, scratchFolder } from "./support/krechy.ts";
import { FOUR, FOUR_PATH, TEN, TEN_PATH } from "./support/sample-games.ts";
import { alterSqlite, openSqlite } from "./support/sqlite.ts";

const pathOf = (name) => fileURLToPath(new URL(name, import.meta.url));
const RELEASED = pathOf("fixtures/stores/version-2.db");
const ten = readGame(TEN).game;

async function importInto(data, ...sources) {
  const { code, stdout, stderr } = await krechy(["import", ...sources, "--data", data, "--json"]);
  return { code, stderr, ...JSON.parse(stdout || "{}") };
}

function gamesOf(store) {
  const games = store.games.ids("newest", {}, 10_000).map((id) => store.games.find(id));
  store.close();
  return games.reverse();
}

const gamesIn = (data) => gamesOf(Store.open(data, "reader"));

/** All that a game must take along. */
const pastOf = ({ id, huntId, mergedFrom, derivedFrom, ...rest }) => rest;

function fileWith(name, content) {
  const path = join(scratchFolder(), name);
  writeFileSync(path, content);
  return path;
}

/** A cold hunt, and one from an imported game. */
async function huntedFolder() {
  const farm = openByHand();
  for (const request of [{}, { warm: writeGame(ten, "msr", { author: "Ola" }) }]) {
    await farm.start({ ...request, seed: 1, maxMoves: 200_000 });
    await farm.answerAll();
  }
  await farm.close();
  return farm.data;
}

describe("import", () => {
  test("takes files and folders in any format, and equal games stay one", async () => {
    const [data, folder] = [scratchFolder(), scratchFolder()];
    writeFileSync(join(folder, "a.json"), writeGame(ten, "msr", { author: "Ola" }));
    writeFileSync(join(folder, "b.psol"), writeGame(transformGame(ten, 5), "pentasol"));
    writeFileSync(join(folder, "notes.md"), "no game");
    expect(await importInto(data, folder, FOUR_PATH)).toEqual({ code: 0, stderr: "", added: 2, known: 1, refused: 0 });
    expect(gamesIn(data)[0]).toMatchObject({ origin: "imported", metadata: { author: "Ola" } });
    expect(gameKey(readGame(readFileSync(join(data, "best-5T.txt"))).game)).toBe(gameKey(ten));
  });

  test("merges a data directory: finds stay reproducible, and a second import changes nothing", async () => {
    const [source, data] = [await huntedFolder(), scratchFolder()];
    const originals = gamesIn(source);
    expect(new Set(originals.map(({ origin }) => origin))).toEqual(new Set(["found", "imported", "derived"]));
    expect(await importInto(data, FOUR_PATH, source)).toMatchObject({ code: 0, added: originals.length + 1 });
    const merged = gamesIn(data).slice(1);
    expect(merged.map(pastOf)).toEqual(originals.map(pastOf));
    expect(merged.map(({ mergedFrom }) => [mergedFrom.gameId, mergedFrom.huntId])).toEqual(
      originals.map(({ id, huntId }) => [id, huntId]),
    );
    const derived = merged.findLast(({ origin }) => origin === "derived");
    expect(derived.derivedFrom).toBe(merged.find(({ origin }) => origin === "imported").id);
    const { stdout } = await krechy(["reproduce", derived.id, "--data", data, "--json"]);
    expect(JSON.parse(stdout)).toMatchObject({ reproduced: true, origin: "derived" });

    expect(await importInto(data, source)).toMatchObject({ code: 0, added: 0, known: originals.length });
    expect(gamesIn(data).slice(1)).toEqual(merged);
  });

  test("takes a backup of each released format, and leaves it as it is", async () => {
    const [data, folder] = [scratchFolder(), scratchFolder()];
    const [first, second] = ["1.db", "2.db"].map((name) => join(folder, name));
    copyFileSync(pathOf("fixtures/stores/version-3.db"), first);
    copyFileSync(RELEASED, second);
    const originals = [second, first].map((file) => gamesOf(openBackup(file)));
    const fixture = openSqlite(RELEASED, { readOnly: true });
    expect(originals[0]).toHaveLength(fixture.prepare("SELECT count(*) AS games FROM games").get().games);
    fixture.close();
    expect(originals[1]).not.toEqual([]);
    expect(await importInto(data, second, first)).toMatchObject({ code: 0, refused: 0 });
    expect(gamesIn(data).map(pastOf)).toEqual(originals.flat().map(pastOf));
    expect(readFileSync(second).equals(readFileSync(RELEASED))).toBe(true);
    expect(readdirSync(folder)).toEqual(["1.db", "2.db"]);
  });

  test("takes a record's files as one game, with the job that found it", async () => {
    const [data, folder] = [scratchFolder(), scratchFolder()];
    for (const name of ["txt", "svg", "provenance.json"].map((ending) => `krechy-4T-62.${ending}`)) {
      copyFileSync(pathOf(`../records/${name}`), join(folder, name));
    }
    expect(await importInto(data, folder)).toMatchObject({ code: 0, added: 1, known: 2 });
    expect(gamesIn(data)).toMatchObject([{ origin: "found", job: { strategy: "archive", variant: "4T" } }]);
  });

  test("names each bad source, and neither makes nor changes a store for it", async () => {
    const [newer, forged] = [0, 1].map(() => fileWith("copy.db", readFileSync(RELEASED)));
    alterSqlite(newer, "PRAGMA user_version = 999");
    alterSqlite(forged, "UPDATE games SET start = (SELECT start FROM games WHERE variant = '4D') WHERE variant = '5T'");
    const empty = join(scratchFolder(), "empty");
    mkdirSync(empty);
    const bad = [
      fileWith("illegal.txt", TEN + FOUR),
      fileWith("cut.db", readFileSync(RELEASED).subarray(0, 9000)),
      fileWith("a.provenance.json", '{"variant":"5T"}'),
      join(empty, "missing.txt"),
      ...[newer, empty],
    ];
    const data = join(scratchFolder(), "new");
    const refusal = await importInto(data, ...bad);
    expect(refusal).toMatchObject({ code: 1, added: 0, refused: bad.length });
    for (const path of bad) expect(refusal.stderr).toContain(path);
    expect(refusal.stderr).not.toMatch(/^\s+at /m);
    expect(existsSync(data)).toBe(false);

    expect(await importInto(data, bad[0], forged, TEN_PATH)).toMatchObject({ code: 1 });
    expect(gamesIn(data).filter(({ game }) => game.variant === "5T")).toMatchObject([{ game: ten }]);
  });
});

describe("a running farm", () => {
  test("takes the same sources through farm import, which needs its token", async () => {
    const source = await huntedFolder();
    const { url, call, data } = await startApi({ token: "secret", public: true });
    const send = (...more) => krechy(["farm", "import", source, "--url", url, "--json", ...more]);
    expect(await send()).toMatchObject({ code: 1, stderr: expect.stringContaining("--token") });
    const originals = gamesIn(source);
    expect(JSON.parse((await send("--token", "secret")).stdout)).toEqual({
      added: originals.length,
      known: 0,
      refused: 0,
    });
    expect(gamesIn(data).map(pastOf)).toEqual(originals.map(pastOf));
    expect((await call("/api/games?sort=newest")).json.reverse()).toEqual(gamesIn(data).map(viewOfGame));
    expect(await importInto(data, TEN_PATH)).toMatchObject({ code: 1, stderr: expect.stringContaining("farm import") });
  });

  test("judges each game of a batch by itself", async () => {
    const { call, post } = await startApi({ limits: { importedGames: 2 } });
    const store = openBackup(RELEASED);
    const find = [...departures(store, "old")]
      .map(([, each]) => each)
      .find((each) => each.variant === "5T" && each.job);
    store.close();
    const { json } = await post("/api/imports", {
      games: [
        { transcript: TEN + FOUR },
        { transcript: TEN, origin: "found" },
        { ...find, job: { ...find.job, variant: "5D" } },
        { transcript: TEN, metadata: { author: "x".repeat(20_000) } },
        7,
        { transcript: TEN, createdAt: "2020-01-01T05:30:00+05:30" },
        find,
        { transcript: FOUR },
        find,
      ],
    });
    const refused = (words) => ({ refusal: expect.stringMatching(words) });
    expect(json).toEqual([
      ...[/move 11/, /its job/, /its job/, /16 kB/, /provenance/].map(refused),
      ...[1, 2].map((id) => ({ id, isNew: true })),
      refused(/is full/),
      { id: 2, isNew: false },
    ]);
    expect((await call("/api/games/1/details")).json.createdAt).toBe("2020-01-01T00:00:00.000Z");
  });
});
