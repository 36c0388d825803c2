import { readdirSync, readFileSync } from "node:fs";
import { loadKernel } from "@krechy/kernel/node";
import {
  CROSS_VARIANTS,
  categoryLabel,
  categoryOfGame,
  categoryOfSearch,
  categoryTag,
  dotSetKey,
  FREE_VARIANTS,
  familyId,
  gameOfClaim,
  halfTurnOf,
  isSymmetric,
  jobSchema,
  readGame,
  readProofReport,
  replay,
  versionObstacle,
  WORLD_RECORDS,
  writeGame,
} from "@krechy/shared";
import { describe, expect, test } from "vitest";
import { OWN_RECORDS } from "../shared/src/rules/own-records.ts";

const FOLDER = new URL("../records/", import.meta.url);
const read = (name) => readFileSync(new URL(name, FOLDER), "utf8");

const records = readdirSync(FOLDER)
  .filter((file) => file.endsWith(".txt"))
  .sort()
  .map((file) => {
    const name = file.slice(0, -".txt".length);
    const provenance = JSON.parse(read(`${name}.provenance.json`));
    return { name, provenance, reading: readGame(read(file)) };
  });

/** A symmetric game goes on only in pairs, so it can end on two open moves that exclude each other. */
function waysOn(game) {
  const open = replay(game).position.legalMoves();
  if (!isSymmetric(game)) return open;
  return open.filter((move) => !replay({ ...game, moves: [...game.moves, move, halfTurnOf(move, game)] }).foul);
}

describe.each(records)("$name", ({ name, provenance, reading }) => {
  const { game } = reading;

  test("is a legal, finished game of the score in its name, in the category in its name", () => {
    expect(reading).toMatchObject({ legal: true, variant: provenance.variant });
    expect(waysOn(game)).toEqual([]);
    expect(name).toContain(categoryTag(categoryOfSearch(game)));
    expect(game.moves).toHaveLength(provenance.score);
    expect(name).toContain(`-${provenance.score}`);
    expect(read("README.md")).toContain(`${name}.txt`);
  });

  test("has a picture of that game", () => {
    const picture = readGame(read(`${name}.svg`));
    expect(writeGame(game, "svg", picture.metadata)).toBe(read(`${name}.svg`));
    expect([picture.variant, picture.metadata.description]).toEqual([game.variant, "Found by Krechy"]);
  });

  const job = jobSchema.parse(provenance.job);
  const obstacle = versionObstacle(job, provenance.kernelVersion);

  test("is listed with the release that reproduces it", () => {
    const row = read("README.md")
      .split("\n")
      .find((line) => line.includes(`${name}.txt`));
    expect(row).toContain(`| ${obstacle ? /commit (\w+)/.exec(obstacle)[1] : "this release"} |`);
  });
});

/** The others take a search each. Their versions' signatures vouch for them, and `krechy reproduce` checks any. */
test("the cheapest record comes out of the job in its provenance", () => {
  const { provenance, reading } = records.find(({ name }) => name === "krechy-5D-symmetric-68");
  const job = jobSchema.parse(provenance.job);
  const { best } = loadKernel(job.variant).run(job, { target: provenance.score });
  expect(writeGame(gameOfClaim(job, best), "krechy")).toBe(writeGame(reading.game, "krechy"));
});

test("every classic and free variant has a game as long as its published record, and no two games are of one family", () => {
  const reached = records.filter(({ provenance: { variant, score } }) => score >= WORLD_RECORDS[variant].score);
  const variants = reached.map(({ provenance }) => provenance.variant);
  expect(variants).toEqual(expect.arrayContaining([...CROSS_VARIANTS, ...FREE_VARIANTS]));
  expect(new Set(records.map(({ reading }) => dotSetKey(reading.game))).size).toBe(records.length);
});

test("the table of our own records lists just these games", () => {
  const rows = records.map(({ reading: { game } }) => [
    categoryLabel(categoryOfGame(game)),
    game.moves.length,
    familyId(game),
  ]);
  expect(OWN_RECORDS, `shared/src/rules/own-records.ts should list ${JSON.stringify(rows)}`).toEqual(rows);
});

test.each(readdirSync(new URL("proofs", FOLDER)))(
  "the report %s is listed, and has a legal game of its score",
  (name) => {
    const { variant, transcript, score } = readProofReport(JSON.parse(read(`proofs/${name}`)));
    expect(readGame(transcript, { variant })).toMatchObject({
      legal: true,
      available: 0,
      game: { moves: { length: score } },
    });
    expect(read("README.md")).toContain(`proofs/${name}`);
  },
);
