/** A guest that misbehaves. Each of its faults has a new link, since the last one may be held back for a day. */
import { setTimeout as sleep } from "node:timers/promises";
import { orderSchema, readLink, STRATEGY_TABLE } from "@krechy/shared";
import { handGuest } from "../support/guests.ts";
import { runOrder } from "../support/hand-broker.ts";

/** Enough for the farm to issue orders of every hunt. */
const THREADS = 6;
const PAUSE_MS = 200;
const FLOOD_AT_ONCE = 40;

/** Its searches run in the process of the proxies, and must not hold them up. */
const MOST_MOVES = 100_000;

const isTree = ({ job }) => STRATEGY_TABLE[job.strategy].exhaustive;
export const beginningOf = (order) =>
  runOrder({ ...order, cutoff: { maxMoves: Math.min(MOST_MOVES, order.cutoff.maxMoves) } });

/** `misbehave` gets a guest and its orders, again and again, and returns how many misdeeds reached the farm. */
function fault(name, misbehave) {
  const strike = async ({ farm, lasting }) => {
    const guest = handGuest(farm, readLink(await farm.invite("rogue")), { threads: THREADS });
    const orders = new Set();
    const turn = async () => {
      const { json } = await guest.beat({ room: THREADS, waiting: [...orders].map(({ id }) => id) });
      for (const order of orders) if (json.recalled?.includes(order.id)) orders.delete(order);
      for (const order of json.orders ?? []) orders.add(orderSchema.parse(order));
      const misdeeds = await misbehave(guest, orders);
      farm.misdeeds[name] = (farm.misdeeds[name] ?? 0) + misdeeds;
    };
    let isOver = false;
    void Promise.all([lasting(), sleep(10 * PAUSE_MS)]).then(() => {
      isOver = true;
    });
    // The coordinator may be down. The guest ends without a goodbye, and with what it still holds.
    while (!isOver) await Promise.all([turn().catch(() => {}), sleep(PAUSE_MS)]);
  };
  return [name, strike];
}

function lying(fits, falsify) {
  return async (guest, orders) => {
    const order = [...orders].find(fits);
    if (!orders.delete(order)) return 0;
    return Number((await guest.answer(order, falsify(beginningOf(order)))).status === 200);
  };
}

const withLastMoveTwice = ({ best, ...result }) => ({
  ...result,
  best: { ...best, score: best.score + 1, moves: [...best.moves, best.moves.at(-1)] },
});

/** Nothing but an audit can show this one. */
const withPositionMore = ({ work, ...result }) => ({
  ...result,
  work: { ...work, moves: work.moves + 1, positions: work.positions + 1 },
});

const withNothingLeft = (result) => ({ ...result, branches: [] });
const asOutgrown = (result) => ({ ...result, done: false, outgrown: 1 });

/** Each with the orders that it is told of. */
export const LIES = {
  "forged games": [() => true, withLastMoveTwice],
  "false counts": [isTree, withPositionMore],
  "dropped branches": [isTree, withNothingLeft],
  "games called too large": [() => true, asOutgrown],
};

const seen = new WeakSet();
const countNew = (orders) => [...orders].filter((order) => !seen.has(order) && seen.add(order)).length;

async function flood(guest) {
  const answers = await Promise.all(
    Array.from({ length: FLOOD_AT_ONCE }, () =>
      guest.send(
        { id: "made-up" },
        {
          kind: "failure",
          reason: "none",
        },
      ),
    ),
  );
  return answers.length;
}

export const ROGUE_FAULTS = Object.fromEntries([
  ...Object.entries(LIES).map(([name, lie]) => fault(name, lying(...lie))),
  fault("hoarded orders", (_guest, orders) => countNew(orders)),
  fault("a flood", flood),
]);
