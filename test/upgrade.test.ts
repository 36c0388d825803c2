/** The hunts of released stores go on. Those of format 2 were given a game: dots, chosen dots, and half of a tree. */
import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { FOUND_TEXT, searchTree } from "./support/farm.ts";
import { openByHand, planOf } from "./support/hand-broker.ts";
import { scratchFolder } from "./support/krechy.ts";

const TREE = { strategy: "backtrack", from: FOUND_TEXT, prefix: 116 };

function openReleasedStore(name = "version-2-given.db") {
  const data = scratchFolder();
  copyFileSync(new URL(`fixtures/stores/${name}`, import.meta.url), join(data, "krechy.db"));
  return openByHand({ data, budgets: {} });
}

test("games from given starting dots become derived, and those from chosen ones stay finds", () => {
  const { games } = openReleasedStore().store;
  const originsOf = (huntId) => [...new Set(games.best({ huntId }, 100).map(({ origin }) => origin))];
  expect([1, 2, 3].map(originsOf)).toEqual([["derived"], ["found"], ["derived"]]);
});

test("a tree that was left half searched comes to its exact end", async () => {
  const farm = openReleasedStore();
  expect(await farm.start(TREE)).toBe(3);
  await farm.answerAll();
  expect(farm.hunt(3)).toMatchObject({ stoppedBy: "exhausted", ...searchTree(TREE.prefix) });
});

test("the first restart lowers no limit, as it may have been raised since the hunt was started", () => {
  const farm = openReleasedStore();
  farm.coordinator.steering.ensure(planOf({ ...TREE, time: "1h", maxMoves: 50_000 }));
  expect(farm.hunt(3)).toMatchObject({ state: "running", time: 604_800, maxMoves: 50_000 });
});

describe("a store of format 3", () => {
  test("keeps its hunts and what they have settled", () => {
    const { hunt } = openReleasedStore("version-3.db");
    expect([1, 2, 3, 4, 5].map((id) => hunt(id))).toMatchObject([
      { strategy: "archive", score: 149, settings: { patience: 1000 } },
      { stoppedBy: "exhausted", score: 172, report: { prefix: 140 } },
      { stoppedBy: "moves", confirmed: true, proof: { backwards: true, from: expect.any(Number) } },
      { stoppedBy: "moves", confirmed: true, counts: { upToSymmetry: { length: 8, 7: "453377" } } },
      { stoppedBy: "exhausted", confirmed: false, counts: { upToSymmetry: { 16: "282733629" } } },
    ]);
  });

  test("has a backward proof go on from the round that it was in", async () => {
    const farm = openReleasedStore("version-3.db");
    expect(await farm.start({ strategy: "prove", from: FOUND_TEXT, maxMoves: 1e9 })).toBe(3);
    expect(farm.hunt(3).proof).toMatchObject({ from: 108, next: 104 });
    const isOwn = ({ huntId }) => huntId === 3;
    while (farm.hunt(3).proof.from === 108) await farm.answer(farm.orders.splice(farm.orders.findIndex(isOwn), 1)[0]);
    expect(farm.hunt(3)).toMatchObject({ score: 172, confirmed: true, proof: { next: 104, reordered: false } });
  });

  test("has a farm's half-audited count confirmed as it is finished", async () => {
    const farm = openReleasedStore("version-3.db");
    expect(farm.hunt(6)).toMatchObject({ state: "running", confirmed: false, audits: { pending: 1 } });
    expect(await farm.start({ strategy: "count", depth: 16 })).toBe(6);
    await farm.answerAll();
    expect(farm.hunt(6)).toMatchObject({ confirmed: true, counts: { upToSymmetry: { 15: "90462493" } } });
  });
});
