import {
  FORMATS,
  GAME_FORMATS,
  gameKey,
  OUTPUT_FORMATS,
  readGame,
  storedGameSchema,
  toVerdict,
  transformGame,
  writeGame,
  writeTranscript,
} from "@krechy/shared";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { startApi } from "./support/api-server.ts";
import { krechy } from "./support/krechy.ts";
import { FOUR, FREE_GAME, LITERAL_GAME, movesOf, playChoices, shifted, TEN } from "./support/sample-games.ts";

const ten = readGame(TEN).game;
const FORM = { "content-type": "application/x-www-form-urlencoded" };

function upload(...fields) {
  const form = new FormData();
  for (const [name, value] of fields) form.append(name, value);
  return form;
}

describe("submitting", () => {
  test("a legal game is stored once, as an import", async () => {
    const { call, post } = await startApi();
    const first = await post("/api/games", writeGame(ten, "msr", { author: "Ola" }));
    expect([first.status, first.headers.get("location")]).toEqual([201, "games/1"]);
    const { legal, ...stored } = first.json;
    expect(legal).toBe(true);
    expect(storedGameSchema.strict().parse(stored)).toMatchObject({
      score: 10,
      origin: "imported",
      metadata: { author: "Ola" },
    });
    expect(await post("/api/games", TEN)).toMatchObject({ status: 200, json: first.json });
    expect((await call("/api/games")).json).toEqual([stored]);
  });

  test("every format is read under every content type, bare or in a field", async () => {
    const { post } = await startApi();
    const { json: stored } = await post("/api/games", TEN);
    for (const format of GAME_FORMATS) {
      const text = writeGame(ten, format);
      const types = ["text/plain", "application/json", "application/octet-stream", FORM["content-type"], "nonsense"];
      const ways = [
        [Buffer.from(text)],
        ...types.map((type) => [text, { "content-type": type }]),
        ...["game", "text", "transcript"].map((field) => [{ [field]: text }]),
        [JSON.stringify({ game: text }), FORM],
        [new URLSearchParams({ variant: "", game: text })],
        [upload(["game", text], ["variant", ""])],
        [upload(["file", new Blob([`\uFEFF${text}`])])],
        [stored],
      ];
      for (const [index, way] of ways.entries()) {
        expect(await post("/api/games", ...way), `${format} ${index}`).toMatchObject({ status: 200, json: { id: 1 } });
      }
    }
  });

  test("the variant comes from the query, or else from the fields", async () => {
    const { post } = await startApi();
    const game = writeTranscript(playChoices("5D", [3, 1, 4]));
    for (const [query, body, variant] of [
      ["", game, "5T"],
      ["?variant=5d", game, "5D"],
      ["", { game, variant: "5D" }, "5D"],
      ["", new URLSearchParams({ game, variant: "5D" }), "5D"],
      ["", upload(["game", game], ["variant", "5D"]), "5D"],
      ["?variant=5T", { game, variant: "5D" }, "5T"],
    ]) {
      expect((await post(`/api/games${query}`, body)).json.variant).toBe(variant);
    }
  });

  test("an illegal or unreadable game gets the verdict of verify, and is not stored", async () => {
    const { call, post } = await startApi();
    const binary = Buffer.from([0, 0, 0, 0xe9, 0, 1]);
    for (const game of [`${TEN}${FOUR}`, `${TEN}1 2 3\n`, "", '{"moves": [', binary, LITERAL_GAME]) {
      const { status, json } = await post("/api/games", game);
      expect([status, json.legal]).toEqual([422, false]);
      const reading = readGame(game);
      const verdict = toVerdict(reading);
      const problem = { reason: "illegal-game", error: reading.error };
      expect(json).toEqual({ ...verdict, error: { ...verdict.error, problem } });
    }
    expect((await post("/api/games", upload(["game", new Blob([binary])]))).json.error.code).toBe("not-text");
    expect((await call("/api/games")).json).toEqual([]);
  });

  test("a game of 5T+ is stored when it is called one, and never counts as 5T", async () => {
    const { call, post } = await startApi();
    expect(await post("/api/games?variant=5T+", LITERAL_GAME)).toMatchObject({ status: 201, json: { variant: "5T+" } });
    expect((await post("/api/games?variant=5T%2B", LITERAL_GAME)).status).toBe(200);
    expect((await post("/api/games", { game: LITERAL_GAME, variant: "5T+" })).status).toBe(200);
    const { game } = readGame((await call("/api/record?variant=5T%2B")).text);
    expect(game).toMatchObject({ variant: "5T+", moves: movesOf(LITERAL_GAME) });
    expect((await call("/api/record")).status).toBe(404);
    expect((await call("/api/games?variant=5T")).json).toEqual([]);
  });

  test("mistakes in the sending are named", async () => {
    const { post } = await startApi();
    for (const joint of ["", " # a comment"]) {
      expect((await post("/api/games", TEN.replaceAll("\n", joint), FORM)).json.notes[0]).toContain("--data-binary");
    }
    for (const [message, ...way] of [
      ["game: give the text of a game file", { game: 5 }],
      ["holds 2 games", upload(["a", new Blob([TEN])], ["b", new Blob([FOUR])])],
      ["holds 0 games", upload(["name", "Ola"])],
      ["not the multipart form", TEN, { "content-type": "multipart/form-data; boundary=x" }],
    ]) {
      expect(await post("/api/games", ...way)).toMatchObject({ status: 400, text: expect.stringContaining(message) });
    }
  });

  test("a game or its metadata past the limit gets 413", async () => {
    const { call, post } = await startApi();
    const wordy = writeGame(ten, "msr", { description: "x".repeat(17_000) });
    for (const [path, body] of [
      ["/api/games", TEN + " ".repeat(2 ** 20)],
      ["/api/games", wordy],
      ["/api/hunts", { warm: wordy }],
    ]) {
      expect(await post(path, body)).toMatchObject({ status: 413, json: { error: { code: "too-large" } } });
    }
    expect((await call("/api/games")).json).toEqual([]);
  });

  test("a mangled body gives a stored game or a coded refusal, never a failure", async () => {
    const { post } = await startApi();
    const texts = [...GAME_FORMATS.map((format) => writeGame(ten, format)), JSON.stringify({ game: TEN }), "game=%"];
    const types = ["text/plain", "application/json", FORM["content-type"], "multipart/form-data; boundary=a"];
    const mangled = fc
      .tuple(fc.constantFrom(...texts), fc.nat(200), fc.nat(20), fc.string({ unit: "binary" }))
      .map(([text, at, cut, junk]) => text.slice(0, at) + junk + text.slice(at + cut));
    const property = fc.asyncProperty(fc.oneof(mangled, fc.json()), fc.constantFrom(...types), async (body, type) => {
      const { status, json } = await post("/api/games", body, { "content-type": type });
      expect([200, 201, 400, 422]).toContain(status);
      expect(status < 400 ? json.transcript : json.error.code).toEqual(expect.any(String));
    });
    await fc.assert(property, { seed: 1, numRuns: 200 });
  });
});

describe("downloading", () => {
  test("the record is the best game of its variant and origin, and 404 while there is none", async () => {
    const { call, post } = await startApi();
    expect(await call("/api/record")).toMatchObject({ status: 404, json: { error: { code: "not-found" } } });
    for (const game of [FOUR, TEN, writeGame(playChoices("4T", Array(12).fill(0)), "msr")])
      await post("/api/games", game);

    const record = await call("/api/record?variant=&format=");
    expect(record.text).toBe(writeGame(ten, "krechy"));
    expect([record.headers.get("krechy-game-id"), record.headers.get("krechy-game-origin")]).toEqual(["2", "imported"]);
    for (const query of ["origin=found", "variant=5D"]) expect((await call(`/api/record?${query}`)).status).toBe(404);

    const scores = async (query) => (await call(`/api/games?${query}`)).json.map(({ score }) => score);
    expect(await scores("")).toEqual([12, 10, 4]);
    expect(await scores("variant=5t")).toEqual([10, 4]);
    expect(await scores("limit=1")).toEqual([12]);
    expect(await scores("origin=found")).toEqual([]);

    const unfit = await call("/api/record?variant=4T&format=pentasol");
    expect([unfit.status, unfit.json.error.code]).toEqual([422, "unfit-format"]);
    expect(unfit.headers.get("content-disposition")).toBeNull();
  });

  test("each format comes with its type and file name, and keeps the game and its credit", async () => {
    const { call, post } = await startApi();
    await post("/api/games", writeGame(ten, "msr", { author: "<b>Ola</b>" }));
    for (const [path, stem] of [
      ["/api/record", "krechy-5T-10"],
      ["/api/games/1", "krechy-5T-10-game1"],
    ]) {
      const files = {};
      for (const format of OUTPUT_FORMATS) {
        const { mediaType, extension } = FORMATS[format];
        const { headers, bytes } = await call(`${path}?format=${format.toUpperCase()}`);
        expect(headers.get("content-type")).toBe(mediaType);
        expect(headers.get("content-disposition").replaceAll('"', "")).toBe(
          `attachment; filename=${stem}.${extension}`,
        );
        files[format] = bytes;
      }
      for (const format of GAME_FORMATS) expect(gameKey(readGame(files[format]).game)).toBe(gameKey(ten));
      for (const format of ["msr", "ms1", "pentasol"])
        expect(readGame(files[format]).metadata.author).toBe("<b>Ola</b>");
      expect(files.svg.toString()).toMatch(/^(?!.*<b>).*Ola/s);
      expect(files.png.toString("latin1", 1, 4)).toBe("PNG");
      expect(files.text.toString()).toContain("5T: 10 moves");
    }
  });

  test("the record's picture follows the record", async () => {
    const { call, post } = await startApi();
    const picture = async (path) => (await call(`/api/${path}?format=png`)).bytes.toString("base64");
    await post("/api/games", FOUR);
    const before = await picture("record");
    await post("/api/games", TEN);
    expect(await picture("record")).not.toBe(before);
    expect(await picture("games/1")).toBe(before);
  });

  test("a wrong id or query is refused by name", async () => {
    const { call } = await startApi();
    for (const [path, status, message] of [
      ["/api/games/7", 404, "there is no game 7"],
      ["/api/games/seven", 400, "id: use a whole number"],
      ["/api/games/99999999999999999999", 400, "id: use a whole number"],
      ["/api/games?limit=1001", 400, "limit: use a whole number from 1 to 1000"],
      ["/api/record?format=gif", 400, "format: use one of krechy,"],
      ["/api/record?variant=5T&variant=5D", 400, "variant: use one of"],
    ]) {
      expect(await call(path)).toMatchObject({ status, text: expect.stringContaining(message) });
    }
  });
});

describe("free starts", () => {
  const free = writeGame(FREE_GAME, "krechy");

  test("a free game is stored once wherever it lies, and is the record of its own variant", async () => {
    const { call, post } = await startApi();
    expect(await post("/api/games", free)).toMatchObject({ status: 201, json: { variant: "5T#", beatsRecord: false } });
    const image = writeGame(transformGame(shifted(FREE_GAME, { x: -900, y: 4000 }), 5), "krechy");
    expect(await post("/api/games", image)).toMatchObject({ status: 200, json: { id: 1 } });
    expect((await post("/api/games?variant=5D%23", free)).json).toMatchObject({ id: 2, variant: "5D#" });
    const record = await call("/api/record?variant=5T%23");
    expect(record.text).toBe(free);
    expect(record.headers.get("content-disposition")).toContain("krechy-5T-free-12.txt");
    expect((await call("/api/record?variant=5T")).status).toBe(404);
    expect((await call("/api/record?variant=5T%23&format=msr")).json.error.code).toBe("unfit-format");
    const short = await post("/api/games", { game: "start: 0 0 0 0", variant: "5T#" });
    expect(short).toMatchObject({ status: 422, json: { error: { code: "bad-start", line: 1 } } });
  });

  test("farm record asks for 5T#, not for 5T", async () => {
    const { url, post } = await startApi();
    for (const game of [TEN, free]) await post("/api/games", game);
    const run = await krechy(["farm", "record", "--variant", "5t#", "--url", url]);
    expect(run).toMatchObject({ code: 0, stdout: free, stderr: "Game 2: 12 in 5T#, imported.\n" });
  });
});

test("families are counted by their dots, for each variant's five highest scores", async () => {
  const { call, post } = await startApi();
  const families = async (query = "") => (await call(`/api/families${query}`)).json;
  expect(await families()).toEqual([]);
  const sameDots = ["4 3 0 3 4 3\n5 3 4 3 8 3", "4 3 0 3 4 3\n5 3 5 3 9 3"];
  const openings = [1, 2, 3, 4, 5, 6].map((length) =>
    writeGame({ ...ten, moves: ten.moves.slice(0, length) }, "krechy"),
  );
  for (const game of [...sameDots, ...openings, writeGame(FREE_GAME, "krechy")]) {
    expect((await post("/api/games", game)).status).toBe(201);
  }
  const ofCross = [6, 5, 4, 3, 2].map((score) => ({
    variant: "5T",
    figure: "cross",
    score,
    families: score === 2 ? 2 : 1,
  }));
  const ofFree = [{ variant: "5T#", figure: "36-dots", score: 12, families: 1 }];
  expect(await families("?variant=5t")).toEqual(ofCross);
  expect(await families("?variant=5T%23")).toEqual(ofFree);
  expect(await families()).toEqual([...ofCross, ...ofFree]);
  expect((await call("/api/families?variant=6T")).status).toBe(400);
});

test("pictures come in the language that is asked for", async () => {
  const { call, post } = await startApi();
  await post("/api/games", TEN);
  expect((await call("/api/games/1?format=svg&language=PL")).text).toContain("10 ruchów");
  expect((await call("/api/compare?a=1&b=1&format=svg&language=pl")).text).toMatch(/Ta sama gra.*gra 1: 5T/s);
  const [english, polish] = [await call("/api/record?format=png"), await call("/api/record?format=png&language=pl")];
  expect(polish.bytes.equals(english.bytes)).toBe(false);
  expect((await call("/api/record?language=de")).json.error.message).toBe("language: use one of en, pl");
});

test.each(["prove", "backtrack"])("a %s hunt from a mere position stores no stub as an import", async (strategy) => {
  const { call, post } = await startApi();
  expect((await post("/api/hunts", { strategy, from: TEN, prefix: 10, maxMoves: 1 })).status).toBe(201);
  expect((await call("/api/games?origin=imported")).json).toEqual([]);
});
