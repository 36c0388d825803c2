/** A graphics card as the coordinator sees it. The twin runs its batches, so no adapter is needed. */
import { loadKernel } from "@krechy/kernel/node";
import { BATCH_ISLANDS, CARD_SEARCH_IDS, claimsOf, gameOfClaim, partsOf, REPORTING_ISLANDS } from "@krechy/shared";
import { expect, test } from "vitest";
import { findAgain } from "../cli/src/system/find-again.ts";
import { openByHand, runOrder, SENDER } from "./support/hand-broker.ts";

const CARD = { name: "attic (Card)", instance: "card-1", searches: CARD_SEARCH_IDS, card: "Card" };

/** A farm whose only worker is a card, unless `threads` are given. */
async function openWithCard(request, { batches = 1, threads = 0, ...options } = {}) {
  const farm = openByHand({ threads, budgets: { archive: 20_000 }, ...options });
  const beat = (more = {}) => farm.beat([], { sender: CARD, threads: batches, ...more });
  await farm.start({ seed: 5, ...request });
  await beat();
  const answer = async (order, result = runOrder(order)) => {
    await farm.send(order, { kind: "result", result, sender: CARD });
    await beat();
    return result;
  };
  return { ...farm, byThread: farm.answer, answer, beat };
}

test.each(["5T", "4D", "5D#"])("in %s each game of a batch is found again by its own island alone", async (variant) => {
  const farm = await openWithCard({ variant });
  const order = farm.orders.shift();
  const result = await farm.answer(order);
  const islands = partsOf(order.job).map((job) => loadKernel(variant).run(job));
  expect(new Set(islands.map(({ work }) => `${work.games} ${work.moves}`)).size).toBeGreaterThan(BATCH_ISLANDS / 2);
  expect(new Set(claimsOf(result).map(({ island }) => island)).size).toBe(REPORTING_ISLANDS);

  const { histogram, gameId, games, score } = farm.hunt();
  expect(games).toBe(islands.reduce((sum, { work }) => sum + work.games, 0));
  expect(score).toBe(Math.max(...islands.map(({ best }) => best.score)));
  expect(histogram.reduce((sum, { count }) => sum + count, 0)).toBe(BATCH_ISLANDS);
  const { job, game, worker, kernelVersion } = farm.store.games.find(gameId);
  expect([job.gpu, job.batch, job.budget, worker, kernelVersion]).toEqual([true, undefined, 20_000, CARD.name, 1]);
  expect((await findAgain({ job, game, score })).found).toEqual(game);
});

test("a batch of revisits goes back to what fresh ones have found", async () => {
  const farm = await openWithCard({ variant: "5D", settings: { revisits: 0.5 } });
  const fresh = farm.orders.shift();
  const found = claimsOf(await farm.answer(fresh)).map((claim) => gameOfClaim(fresh.job, claim).moves);
  const revisits = farm.orders.shift();
  expect(fresh.job.batch.filter(({ warm }) => warm)).toEqual([]);
  for (const { warm } of partsOf(revisits.job)) expect(found).toContainEqual(warm);
  expect(new Set(partsOf(revisits.job).map(({ walk }) => walk.temperature))).toEqual(new Set([0, 1]));
  const sampled = farm.hunt().unseen.islands;
  await farm.answer(revisits);
  expect(farm.heard.refused).toEqual([]);
  expect(farm.hunt().unseen?.islands ?? 0).toBeLessThanOrEqual(sampled);
});

test("a batch begins from the hunt's figure", async () => {
  const farm = await openWithCard({ start: "pipe" }, { budgets: { archive: 2000 } });
  const order = farm.orders.shift();
  await farm.answer(order);
  expect([order.job.start, farm.heard.refused]).toEqual([farm.store.hunts.get(1).spec.start, []]);
  expect(farm.hunt()).toMatchObject({ figure: "pipe", score: expect.toSatisfy((score) => score > 0) });
});

test("a move limit falls within a batch, which goes on to its end once the limit is raised", async () => {
  const farm = await openWithCard({ maxMoves: 100_000 });
  const order = farm.orders.shift();
  await farm.answer(order);
  expect(farm.hunt()).toMatchObject({ stoppedBy: "moves", moves: expect.closeTo(100_000, -4) });
  await farm.start({ seed: 5, maxMoves: 1e6 });
  await farm.beat();
  expect(farm.orders[0].job).toEqual(order.job);
});

test("threads take over the batch of a card that has gone, and are given no other", async () => {
  const farm = await openWithCard({}, { threads: 1 });
  const [island, batch] = farm.orders.splice(0);
  await farm.beat({ state: "left" });
  await farm.lose(batch);
  await farm.byThread(island);
  const [takenOver] = farm.orders.splice(0);
  await farm.byThread(takenOver);
  expect([island.job.gpu, takenOver.job, farm.orders[0].job.gpu]).toEqual([undefined, batch.job, undefined]);
  expect(farm.heard.refused).toEqual([]);
});

test("a card is listed by name, lacks nothing, and does not lengthen the threads' islands", async () => {
  const farm = await openWithCard({}, { batches: 192, threads: 1 });
  await farm.byThread(farm.orders[0]);
  expect(new Set(farm.orders.map(({ job }) => job.walk.patience))).toEqual(new Set([100_000]));
  expect(farm.coordinator.views.workers()).toMatchObject([
    { name: CARD.name, card: "Card", threads: 192, lacks: [] },
    { name: SENDER.name, card: null },
  ]);
});

test.each([{ symmetric: true }, { variant: "5T+" }, { strategy: "random" }])(
  "a card gets nothing of %o",
  async (hunt) => {
    expect((await openWithCard(hunt)).orders).toEqual([]);
  },
);

test.each([
  ["illegal-game", ({ others: [game] }) => ({ others: [{ ...game, moves: game.moves.toReversed() }] })],
  ["implausible", ({ best }) => ({ best: { ...best, island: BATCH_ISLANDS } })],
  ["implausible", ({ best }) => ({ best: { ...best, island: undefined } })],
  ["implausible", ({ best, others }) => ({ best: others.at(-1), others: [best], histogram: [] })],
  ["implausible", ({ histogram }) => ({ histogram: histogram.with(1, 1) })],
])("a spoilt batch is refused as %s (%#)", async (reason, spoil) => {
  const farm = await openWithCard({}, { budgets: { archive: 2000 } });
  const order = farm.orders.shift();
  const result = runOrder(order);
  await farm.answer(order, { ...result, ...spoil(result) });
  expect([farm.heard.refused, farm.hunt().score]).toMatchObject([[{ reason }], 0]);
});
