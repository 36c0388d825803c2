import { readFileSync } from "node:fs";
import { mapMove, newGame, Position, readGame, SYMMETRIES, transformGame } from "@krechy/shared";
import { expect, onTestFinished, test } from "vitest";
import { familyShelf } from "../coordinator/src/store/families.ts";
import { Store } from "../coordinator/src/store/store.ts";
import {
  Catalogue,
  KEPT_FAMILIES,
  KEPT_NEIGHBOURS,
  neighbourhoodOf,
} from "../shared/src/strategies/archive/catalogue.ts";
import { scratchFolder } from "./support/krechy.ts";

const FOUND = readGame(readFileSync(new URL("fixtures/found-172.txt", import.meta.url))).game;
const opening = (length) => ({ ...FOUND, moves: FOUND.moves.slice(0, length) });

function openCatalogue() {
  const store = Store.open(scratchFolder(), "owner");
  onTestFinished(() => store.close());
  const { variant, start } = newGame("5T");
  const [one, other] = [1, 2].map((seed) =>
    store.hunts.add({
      spec: { variant, strategy: "archive", start, prefix: [] },
      seed,
      seedDrawn: false,
      gameId: null,
      derivedFrom: null,
    }),
  );
  const load = (hunt) => new Catalogue(familyShelf(store.db, hunt));
  let catalogue = load(one);
  /** On a catalogue that is loaded afresh, so that the store is tested too. */
  const visitAll = (effort, hunt = one) => {
    const visited = [];
    catalogue = load(hunt);
    for (let family = catalogue.visit(effort); family; family = catalogue.visit(effort)) visited.push(family);
    return visited;
  };
  return { store, add: (game) => catalogue.add(game), visitAll, other };
}

/** The games that differ from this one only in their last move. */
function siblingsOf(game) {
  const position = new Position(game.variant, game.start);
  for (const move of game.moves.slice(0, -1)) position.play(move);
  return position.legalMoves().map((move) => ({ ...game, moves: [...position.game.moves, move] }));
}

test("a neighbourhood is the same under symmetry and translation, and tells unlike shapes apart", () => {
  const slide = ({ x, y }) => ({ x: x + 700, y: y - 31 });
  const slid = { ...FOUND, start: FOUND.start.map(slide), moves: FOUND.moves.map((move) => mapMove(move, slide)) };
  const names = [slid, ...SYMMETRIES.map((symmetry) => transformGame(FOUND, symmetry))].map(neighbourhoodOf);
  expect(new Set(names).size).toBe(1);
  expect(neighbourhoodOf(opening(120))).not.toBe(names[0]);
});

test("the longest family goes first, shorter ones get their turn, and each is left when it is worked out", () => {
  const { add, visitAll } = openCatalogue();
  for (const length of [100, 172, 140]) add(opening(length));
  expect(visitAll(2).map(({ moves }) => moves.length)).toEqual([172, 172, 140, 140, 100, 100]);
});

test("finding a worked-out family again, mirrored or with another last move, sends nobody back to it", () => {
  const { add, visitAll } = openCatalogue();
  const neighboursOf = (game) => siblingsOf(game).filter((other) => neighbourhoodOf(other) === neighbourhoodOf(game));
  const game = [150, 155, 160, 165, 170].map(opening).find((each) => neighboursOf(each).length > 1);
  const neighbours = neighboursOf(game);
  add(game);
  expect(visitAll(3)).toHaveLength(3);
  for (const again of [transformGame(game, 5), ...neighbours]) add(again);
  expect(visitAll(3)).toEqual([]);
});

test("a gain renews a neighbourhood", () => {
  const { add, visitAll } = openCatalogue();
  const length = [...Array(20).keys()]
    .map((n) => 150 + n)
    .find((n) => neighbourhoodOf(opening(n)) === neighbourhoodOf(opening(n + 1)));
  add(opening(length));
  visitAll(2);
  add(opening(length + 1));
  expect(visitAll(2).map(({ moves }) => moves.length)).toEqual([length + 1, length + 1]);
});

test("a hunt sees no other hunt's families", () => {
  const { add, visitAll, other } = openCatalogue();
  add(FOUND);
  expect(visitAll(5, other)).toEqual([]);
});

test("the catalogue is bounded, and keeps the longest", () => {
  const { store, add, visitAll } = openCatalogue();
  // The catalogue replays nothing, so a far dot will do to give each game a shape of its own.
  const withFarDot = (game, x) => ({ ...game, start: [...game.start, { x, y: 0 }] });
  store.transaction(() => {
    for (let n = 0; n < KEPT_FAMILIES + 50; n++) add(withFarDot(opening(n < 50 ? 1 : 2), 100 + 10 * n));
  });
  const kept = store.transaction(() => visitAll(1));
  expect(kept.map(({ moves }) => moves.length)).toEqual(Array(KEPT_FAMILIES).fill(2));
});

test("a neighbourhood keeps only a few families, and visits them in turn", () => {
  const { add, visitAll } = openCatalogue();
  const nudged = (dot) => ({ ...FOUND, start: [...FOUND.start, dot] });
  const near = FOUND.start.map(nudged).filter((game) => neighbourhoodOf(game) === neighbourhoodOf(FOUND));
  expect(near.length).toBeGreaterThan(KEPT_NEIGHBOURS);
  near.forEach(add);
  expect(visitAll(2 * KEPT_NEIGHBOURS).map(({ visits }) => visits)).toEqual([
    ...Array(KEPT_NEIGHBOURS).fill(0),
    ...Array(KEPT_NEIGHBOURS).fill(1),
  ]);
});
