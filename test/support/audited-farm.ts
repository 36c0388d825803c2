/** A coordinator with an arbiter, and workers whose answers the test makes up. */
import { mayRun, setIdOf } from "@krechy/shared";
import { expect } from "vitest";
import { openByHand, runOrder, SENDER } from "./hand-broker.ts";

export const senderOf = (name, more) => ({ ...SENDER, name, instance: `${name}-1`, ...more });
export const honest = (name, more) => ({ sender: senderOf(name, more), answer: runOrder });

/** Answers as `spoil` says of the true result, where that gives anything. */
export const spoiler = (name, spoil, more) => ({
  sender: senderOf(name, more),
  answer(order) {
    const result = runOrder(order);
    return spoil(result, order) ?? result;
  },
});

const MOST_ROUNDS = 3000;

/** The arbiter has one thread, whose job takes `pace` rounds, so that the workers get audits too. */
export function openFarm(workers, { pace = 3, ...options } = {}) {
  const arbitrated = [];
  let inHand: { rounds: number; finish: () => void } | undefined;
  const arbiter = {
    get isFree() {
      return inHand === undefined;
    },
    run: (job, cutoff) =>
      new Promise((resolve) => {
        arbitrated.push(job);
        inHand = { rounds: pace, finish: () => resolve(runOrder({ job, cutoff })) };
      }),
    close: async () => {},
  };
  const farm = openByHand({ arbiter, threads: 0, budgets: { backtrack: 300, count: 500, prove: 250 }, ...options });
  const ran = [];
  const stateOf = ({ sender }) => farm.coordinator.views.workers().find(({ name }) => name === sender.name)?.state;
  const round = async () => {
    for (const worker of workers) {
      const { sender, answer, takesAny } = worker;
      await farm.beat([], { sender, threads: 1 });
      for (const order of farm.orders.filter(({ id }) => farm.recalled.includes(id))) {
        farm.inbox().lost(farm.orders.splice(farm.orders.indexOf(order), 1)[0].id);
      }
      const isInQueue = ({ id }) => farm.sets.get(id) === setIdOf(sender.searches);
      const index = farm.orders.findIndex((order) => isInQueue(order) && (takesAny || mayRun(sender, order)));
      if (index < 0 || stateOf(worker) === "held") continue;
      const [order] = farm.orders.splice(index, 1);
      const report = { kind: "result", orderId: order.id, sender, seconds: 0.01, result: answer(order) };
      ran.push({ name: sender.name, order, report });
      farm.inbox().report(report);
    }
    if (inHand && --inHand.rounds <= 0) {
      inHand.finish();
      inHand = undefined;
    }
    await new Promise(setImmediate);
  };
  const isAtRest = () =>
    farm.store.hunts.running().length === 0 && farm.store.db.all("SELECT 1 FROM jobs WHERE repeats").length === 0;
  const runUntil = async (isOver = isAtRest) => {
    for (let rounds = 0; !isOver(); rounds++) {
      expect({ isSound: farm.coordinator.isSound, isStuck: rounds > MOST_ROUNDS }).toEqual({
        isSound: true,
        isStuck: false,
      });
      await round();
    }
  };
  const start = async (request) => {
    for (const { sender } of workers) await farm.beat([], { sender, threads: 1 });
    return farm.start(request);
  };
  return { ...farm, start, ran, arbitrated, stateOf, round, runUntil, isAtRest };
}
