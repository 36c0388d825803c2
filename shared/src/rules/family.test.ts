import { createHash } from "node:crypto";
import fc from "fast-check";
import { expect, test } from "vitest";
import { anyGame, LITERAL_GAME, movesOf, shifted } from "../../../test/support/sample-games.ts";
import { FAMILY_ID_PATTERN, familyId, familyKey, familyKeyPrefix } from "./family.ts";
import { newGame } from "./game.ts";
import { knownFamily } from "./known-families.ts";
import { bestKnownScore } from "./records.ts";
import { dotSetKey, gameKey, transformGame } from "./symmetry.ts";

test("a key is the digest that stores hold, and an id is its beginning, wherever the game lies", () => {
  fc.assert(
    fc.property(anyGame(), fc.nat(7), (game, symmetry) => {
      const id = familyId(shifted(transformGame(game, symmetry), { x: -40, y: 7 }));
      const digest = createHash("sha256").update(dotSetKey(game)).digest();
      expect(familyKey(game)).toBe(digest.toString("base64url"));
      expect(id).toBe(digest.toString("hex").slice(0, 12));
      expect(id).toMatch(FAMILY_ID_PATTERN);
      expect(familyKeyPrefix(id)).toBe(familyKey(game).slice(0, 8));
    }),
    { seed: 1, numRuns: 20 },
  );
});

test("in 5T+ the place of a spare dot makes another game, and no game is of a 5T family", () => {
  const game = { ...newGame("5T+"), moves: movesOf(LITERAL_GAME) };
  const moved = { ...game, moves: game.moves.with(8, { ...game.moves[8], dot: { x: 12, y: 0 } }) };
  for (const key of [gameKey, familyKey]) {
    expect(key(moved)).not.toBe(key(game));
    expect(key(newGame("5T+"))).not.toBe(key(newGame("5T")));
  }
});

test("a published game takes the credit for a family before ours", () => {
  expect(knownFamily("320e9d0bebd2")).toMatchObject({ holder: "Rosin", year: 2011, score: 178, published: true });
  expect(knownFamily("320aa6b4112e")).toMatchObject({ holder: "Krechy", score: 178, published: false });
  expect(knownFamily(newGame("5T"))).toBeUndefined();
});

test("the best known score counts our own records, and symmetric games apart", () => {
  expect(bestKnownScore({ variant: "5T#" })).toBeGreaterThanOrEqual(209);
  expect(
    [{ variant: "4T" }, { variant: "5D", symmetric: true }, { variant: "4D", figure: "pipe" }].map(bestKnownScore),
  ).toEqual([62, 68, 0]);
});
