import { readFileSync } from "node:fs";
import { join } from "node:path";
import { compareGames, familyId, isSymmetric, readGame, transformGame, writeTranscript } from "@krechy/shared";
import { describe, expect, test } from "vitest";
import { startApi } from "./support/api-server.ts";
import { FOUND_TEXT } from "./support/farm.ts";
import { openByHand, planOf } from "./support/hand-broker.ts";
import { krechy } from "./support/krechy.ts";
import { FOUR, LITERAL_GAME, TEN } from "./support/sample-games.ts";

const recordText = (name) => readFileSync(new URL(`../records/krechy-${name}.txt`, import.meta.url), "utf8");
const [FIRST, SECOND] = ["5T-178-family1", "5T-178-family2"].map(recordText);
const ROSIN = "320e9d0bebd2";

/** A move, and its image under a half turn. */
const [DOT, IMAGE] = ["4 3 0 3 4 3\n", "5 6 5 6 9 6\n"];
const PAIR = DOT + IMAGE;

async function startWith(...games) {
  const api = await startApi();
  for (const game of games) expect((await api.post("/api/games", game)).status).toBe(201);
  const ids = async (query) => (await api.call(`/api/games?${query}`)).json.map(({ id }) => id);
  return { ...api, ids };
}

describe("families", () => {
  test("have an id, a holder where we know one, and can be filtered for", async () => {
    const { call, ids, data } = await startWith(FIRST, SECOND, TEN);
    expect((await call("/api/games/2/details")).json).toMatchObject({
      family: ROSIN,
      knownFamily: { holder: "Rosin", published: true },
    });
    expect((await call("/api/families/10")).json).toEqual([
      {
        family: familyId(readGame(TEN).game),
        knownFamily: null,
        variant: "5T",
        figure: "cross",
        score: 10,
        games: 1,
        gameId: 3,
      },
    ]);
    expect((await call("/api/families/178?variant=5T")).json.map(({ gameId }) => gameId)).toEqual([1, 2]);
    expect(await ids("score=178")).toEqual([1, 2]);
    expect(await ids(`family=${ROSIN.toUpperCase()}`)).toEqual([2]);
    expect(await ids(`family=${ROSIN}&score=177`)).toEqual([]);
    expect((await call("/api/games?family=320e")).json.error.problem.faults).toMatchObject([{ field: "family" }]);

    const games = async (...flags) => (await krechy(["games", "--data", data, ...flags])).stdout;
    expect(JSON.parse(await games("--family", ROSIN, "--json")).id).toBe(2);
    expect(await games("--families", "--score", 178)).toMatch(
      new RegExp(`^ +5T +178 +1 +2 +${ROSIN} \\(Rosin\\)$`, "m"),
    );
  });

  test("hold the games with the same dots and other lines", async () => {
    const { call, ids } = await startWith(`${DOT}5 3 5 3 9 3\n`, `${DOT}5 3 4 3 8 3\n`);
    const [{ family, ...rest }, ...others] = (await call("/api/families/2")).json;
    expect([rest.games, rest.gameId, others]).toEqual([2, 1, []]);
    expect(await ids(`family=${family}`)).toEqual([1, 2]);
  });
});

test("two stored games are compared as data, in words and as pictures", async () => {
  const turned = writeTranscript(transformGame(readGame(SECOND).game, 3));
  const { call } = await startWith(FIRST, turned);
  const compare = (more = "") => call(`/api/compare?a=1&b=2${more}`);
  const { json } = await compare();
  expect(json).toEqual(compareGames(readGame(FIRST).game, readGame(turned).game));
  expect([json.sameFamily, json.dots.onlyA.length, json.dots.onlyB.length]).toEqual([false, 1, 1]);
  expect((await compare("&format=text")).text).toContain(ROSIN);
  expect((await compare("&format=svg")).headers.get("content-type")).toContain("image/svg+xml");
  expect((await compare("&format=png")).bytes.subarray(1, 4).toString()).toBe("PNG");
  expect((await call("/api/compare?a=1&b=3")).json.error.problem).toEqual({ reason: "no-game", id: 3 });
  expect((await call("/api/compare?a=1")).status).toBe(400);
});

describe("symmetric games", () => {
  test("are ordinary games that also have a record of their own", async () => {
    const { call, post, ids, data } = await startWith(FOUND_TEXT, PAIR);
    expect([await ids("symmetric=true"), await ids("symmetric=false"), await ids("")]).toEqual([[2], [1], [1, 2]]);
    const { json: hunt } = await post("/api/hunts", { symmetric: true, from: PAIR, seed: 1, target: 60 });
    expect(hunt).toMatchObject({ symmetric: true, prefix: 2 });
    await expect.poll(async () => (await call("/api/hunts/1")).json.stoppedBy).toBe("target");
    const { text } = await call("/api/record?symmetric=true");
    const { game } = readGame(text);
    expect([isSymmetric(game), game.moves.length >= 60]).toEqual([true, true]);
    expect(readGame(readFileSync(join(data, "best-5T-symmetric.txt"))).game).toEqual(game);
    expect((await call("/api/record")).headers.get("krechy-game-id")).toBe("1");
    expect((await call("/api/record?variant=5D&symmetric=true")).status).toBe(404);
  });
});

describe("given games", () => {
  test.each([
    [{ symmetric: true, from: `${PAIR}6 4 6 0 6 4\n` }, /^move 3 of the --from game has no image/],
    [{ symmetric: true, from: PAIR, prefix: 1 }, /^move 1 of the --from game has no image .* among the fixed/],
    [{ symmetric: true, warm: [PAIR, DOT] }, /^move 1 of --warm game 2 has no image/],
    [{ symmetric: true, variant: "5T#" }, /no symmetric search/],
    [{ variant: "5T", warm: LITERAL_GAME }, /move 9/],
    [{ variant: "5D", from: `${DOT}5 3 4 3 8 3\n` }, /move 2/],
    [{ from: PAIR, warm: [PAIR, DOT] }, /^--warm game 2 does not .*: it lacks fixed move 2;/],
    [
      { from: DOT, warm: "6 4 6 0 6 4\n-1 3 -1 3 3 3\n" },
      /^the --warm game does not .*: its move 2 cannot follow them;/,
    ],
  ])("that do not fit are refused with their first offending move: %j", (request, message) => {
    expect(() => planOf(request)).toThrow(message);
  });

  test("may be several, which the islands start from in turn", async () => {
    const farm = openByHand({ threads: 6 });
    await farm.start({ warm: [FOUR, FOUND_TEXT, TEN, FOUR], seed: 1 });
    expect(new Set(farm.orders.map(({ job }) => job.warm.length))).toEqual(new Set([172, 10, 4]));
    expect(farm.hunt()).toMatchObject({ score: 172, warm: true });
    expect(farm.store.games.best({ origin: "imported" }, 10)).toHaveLength(3);
  });
});
