import { deflateRawSync, inflateRawSync } from "node:zlib";
import {
  explainReading,
  formatObstacle,
  GAME_FORMATS,
  gameKey,
  KrechyError,
  MAX_GAME_BYTES,
  newGame,
  READ_ERROR_CODES,
  readGame,
  replay,
  SYMMETRIES,
  transformGame,
  writeGame,
} from "@krechy/shared";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { anyGame, movesOf, playChoices, TEN } from "./support/sample-games.ts";

const GAME = { ...newGame("5T"), moves: movesOf("0 2 0 2 0 6\n2 2 0 4 4 0\n4 3 0 3 4 3") };
const MSR_MOVES = [
  { x: 0, y: 2, dir: "V", pos: 0 },
  { x: 2, y: 2, dir: "DP", pos: 2 },
  { x: 4, y: 3, dir: "H", pos: 4 },
];
const msr = (fields) =>
  JSON.stringify({ version: "0.1", variant: "5T", score: 3, moves: MSR_MOVES, ...fields }, null, 1);
const ms1 = (json) => `MS1:${deflateRawSync(json).toString("base64url")}`;
const linesOf = (game) => game.moves.map(({ dot, from, to }) => `${dot.x},${dot.y} ${from.x + to.x},${from.y + to.y}`);

describe("one game, spelled out by each format's definition", () => {
  test.each([
    ["pentasol", "(28,28)\n(25,27) | +2\n(27,27) / 0\n(29,28) - -2\n"],
    ["pentasol", "A title\r\n# (1,1) | 0\r\n( 9, 7 )\r\n\r\n(6,6)|2\r\n(8,6) / +0 # so\r\n(10,7)--2\r\n# end"],
    ["pentasol", "(1,3)|-2\n(3,3)/+0\n(5,4)-+2"],
    ["msr", msr()],
    ["msr", `\ufeffMine:\n\`\`\`json\n${msr({ version: 1, variant: "t5", extra: [], author: null, tags: 7 })}\n\`\`\``],
    ["ms1", ms1(msr())],
    ["ms1", `My game\n  ${ms1(msr()).replace(/.{40}/g, "$&\r\n")}\n`],
    ["pack", "JAgAA"],
    ["pack", "# mine\n JAg\r\n"],
  ])("is read from %s (%#)", (format, text) => {
    const reading = readGame(text);
    expect(reading).toMatchObject({ legal: true, format, variant: "5T" });
    expect(reading.game).toEqual(GAME);
  });

  test("is written so", () => {
    expect(writeGame(GAME, "krechy")).toBe("0 2 0 2 0 6\n2 2 0 4 4 0\n4 3 0 3 4 3\n");
    expect(writeGame(GAME, "pentasol")).toBe("# variant: 5T\n(28,28)\n(25,27) | +2\n(27,27) / 0\n(29,28) - -2\n");
    expect(writeGame(GAME, "pack")).toBe("JAgAA\n");
    const record = JSON.parse(writeGame(GAME, "msr"));
    expect(record).toMatchObject({ ...JSON.parse(msr()), terminal: false, bbox: [0, 0, 9, 9] });
    expect(record.available_moves).toBe(readGame(msr()).available);
    const [, code] = /^MS1:([\w-]+)\n$/.exec(writeGame(GAME, "ms1"));
    expect(JSON.parse(inflateRawSync(Buffer.from(code, "base64url")))).toEqual(record);
  });
});

test.each(GAME_FORMATS)("%s round-trips random games under all eight symmetries", (format) => {
  const variants = { pentasol: ["5T", "5D"], pack: ["5T"] }[format];
  fc.assert(
    fc.property(anyGame(variants), (game) => {
      for (const image of SYMMETRIES.map((symmetry) => transformGame(game, symmetry))) {
        const reading = readGame(writeGame(image, format));
        expect(reading).toMatchObject({ legal: true, format, variants: expect.arrayContaining([game.variant]) });
        expect(reading.variant).toBe(game.variant);
        if (format === "pack") expect(linesOf(reading.game).sort()).toEqual(linesOf(image).sort());
        else expect(linesOf(reading.game)).toEqual(linesOf(image));
        expect(gameKey({ ...reading.game, variant: game.variant })).toBe(gameKey(game));
      }
    }),
    { seed: 1, numRuns: 25, examples: [[newGame("5T")]] },
  );
});

describe("metadata", () => {
  const metadata = {
    description: "Found at night # twice\n(25,27) | +2",
    author: "Zażółć <b>",
    source: "https://example.org/a#b",
    transcribed_by: "Ola",
    producer: "other/1.0",
    saved_at: "2024-05-01T10:00:00Z",
    tags: ["a, b", "c"],
    solver: { tool: "krechy", method: "archive", seed: 7, hunt: 1, job: 2, worker: "w", kernel_version: 3 },
  };

  test("survives a chain of conversions through the formats that have room", () => {
    let reading = readGame(msr(metadata));
    for (const format of ["pentasol", "ms1", "msr"]) {
      reading = readGame(writeGame(reading.game, format, reading.metadata));
      expect([reading.game, reading.metadata]).toEqual([GAME, metadata]);
    }
  });

  test("of any content changes neither the game, nor the SVG's markup, nor the terminal", () => {
    const piece = fc.oneof(
      fc.constantFrom("\n", "\r", "\u2028", "(25,27) | +2", '"moves":', "MS1:", "{", "\x1b[2J", "<script>", "\0"),
      fc.string({ unit: "binary" }),
    );
    const text = fc.array(piece).map((pieces) => pieces.join(""));
    fc.assert(
      fc.property(text, text, (author, description) => {
        const labels = { author, description, tags: [author] };
        for (const format of ["pentasol", "msr", "ms1"]) {
          const reading = readGame(writeGame(GAME, format, labels));
          expect(reading.game).toEqual(GAME);
          expect(explainReading("game", reading)).not.toMatch(/[^\P{Cc}\n]/u);
        }
        expect(writeGame(GAME, "svg", labels)).not.toContain("<script");
        expect(writeGame(GAME, "text", labels)).not.toMatch(/[^\P{Cc}\n]/u);
      }),
      { seed: 2 },
    );
  });

  test("a claimed score is not believed", () => {
    expect(readGame(msr({ score: 179 })).notes).toEqual([expect.stringContaining("claims a score of 179")]);
  });
});

test.each([
  ["pentasol", newGame("4T"), "only lines of five"],
  ["pack", newGame("5D"), "only 5T games"],
  ...["pentasol", "msr", "ms1", "pack"].map((format) => [format, readGame("start: 0 0").game, "starting dots"]),
])("%s says that it cannot hold a game (%#)", (format, game, cause) => {
  expect(() => writeGame(game, format)).toThrow(KrechyError);
  expect(formatObstacle(game, format)).toContain(cause);
});

describe("errors", () => {
  const finished = writeGame(playChoices("5T", Array(200).fill(0)), "pack").trim();

  test.each([
    ["an empty file", " \n# nothing\n", { code: "empty" }],
    ["prose", "Dear reader,\nthere is no game.", { code: "unknown-format", line: 1 }],
    ["a word that would decode as a pack", "gigs", { code: "unknown-format" }],
    ["UTF-16 without a mark", Buffer.from(TEN, "utf16le"), { code: "not-text" }],
    ["a stray byte among the moves", Buffer.from(`${TEN}ö`, "latin1"), { code: "stray-word", line: 11 }],
    ["a Pentasol move without offset", "(28,28)\n(25,27) | +2\n(27,27) /", { code: "bad-pentasol", line: 3 }],
    ["a bare Pentasol point", "(28,28)\n(25,27) | +2\n(27,27)", { code: "bad-pentasol", line: 3 }],
    ["a word in Pentasol", "(28,28)\noops\n(25,27) | +2", { code: "bad-pentasol", line: 2 }],
    ["a Pentasol offset of 3", "#\n(28,28)\n(25,27) | +3", { code: "dot-not-on-line", move: 1, line: 3 }],
    ["broken JSON", '{\n"moves": [],\n}', { code: "bad-msr", line: 3 }],
    ["other JSON", '{"name": "krechy"}', { code: "bad-msr" }],
    [
      "deep JSON",
      `{"moves":${"[".repeat(200_000)}${"]".repeat(200_000)},"variant":"5T"}`,
      { code: "bad-msr", move: 1 },
    ],
    ["an unknown variant", msr({ variant: "6T" }), { code: "bad-msr" }],
    ["a wrong direction", msr({ moves: [{ ...MSR_MOVES[0], dir: "N" }] }), { code: "bad-msr", move: 1, line: 7 }],
    ["a repeated MSR move", msr({ moves: [MSR_MOVES[0], MSR_MOVES[0]] }), { code: "dot-occupied", move: 2, line: 13 }],
    ["cut-off MS1", ms1(msr()).slice(0, -20), { code: "bad-msr" }],
    ["MS1 that is not Base64", "MS1:!!", { code: "bad-msr" }],
    ["a pack that plays every move", "//////", { code: "bad-pack" }],
    ["a pack with a tail", `${finished}AAAAAAB`, { code: "bad-pack" }],
    ["two packs", `${"A".repeat(30)}\n${"A".repeat(30)}`, { code: "bad-pack", line: 2 }],
  ])("%s", (_, input, error) => {
    expect(readGame(input)).toMatchObject({ legal: false, error });
  });

  test("a megabyte is the limit, counted in bytes, and also once inflated", () => {
    expect(readGame(TEN.padEnd(MAX_GAME_BYTES)).legal).toBe(true);
    expect(readGame(ms1(msr().padEnd(MAX_GAME_BYTES))).legal).toBe(true);
    const tooLarge = [TEN.padEnd(MAX_GAME_BYTES + 1), "ż".repeat(600_000), ms1(msr().padEnd(20 * MAX_GAME_BYTES))];
    for (const input of tooLarge) expect(readGame(input).error.code).toBe("too-large");
  });

  test.each([
    ["transcript", (count) => "0 2 0 2 0 6\n".repeat(count)],
    ["Pentasol", (count) => `(28,28)\n${"(25,27) | +2\n".repeat(count)}`],
    ["the Pentasol dialect", (count) => "(1,3)|-2\n".repeat(count)],
    ["MSR", (count) => msr({ moves: Array(count).fill(MSR_MOVES[0]) })],
  ])("5,000 moves are the limit in %s", (_, write) => {
    expect(readGame(write(5000)).error).toMatchObject({ code: "dot-occupied", move: 2 });
    expect(readGame(write(5001)).error.code).toBe("too-many-moves");
  });

  test("mangled input gives a coded error or a legal game", () => {
    const insert = fc.oneof(
      fc
        .constantFrom("", "-", "\n", "#", "(", '"', "{", "1e9", "9".repeat(14), "start:", "null")
        .map((text) => Buffer.from(text)),
      fc.nat(20).map((number) => Buffer.from(String(number))),
      fc.uint8Array({ maxLength: 2 }),
    );
    const edits = fc.array(fc.tuple(fc.nat(), fc.nat(4), insert), { minLength: 1, maxLength: 3 });
    const files = fc
      .sample(anyGame(), { seed: 3, numRuns: 20 })
      .flatMap((game) => GAME_FORMATS.filter((to) => !formatObstacle(game, to)).map((to) => writeGame(game, to)));
    const variants = fc.constantFrom(undefined, "5T+", "4D");
    fc.assert(
      fc.property(fc.constantFrom(...files), edits, variants, (file, changes, variant) => {
        let bytes = Buffer.from(file);
        for (const [pick, cut, inserted] of changes) {
          const at = pick % (bytes.length + 1);
          bytes = Buffer.concat([bytes.subarray(0, at), inserted, bytes.subarray(at + cut)]);
        }
        const reading = readGame(bytes, { variant });
        if (!reading.legal) expect(READ_ERROR_CODES).toContain(reading.error.code);
        if (reading.game) expect(replay(reading.game, reading.variant).foul).toBeUndefined();
        expect(explainReading("game", reading)).not.toMatch(/[^\P{Cc}\n]|undefined|NaN/u);
      }),
      { seed: 4, numRuns: 1500 },
    );
  });
});
