/** A real coordinator and store, with a broker whose orders the test carries out by hand. */
import { Coordinator, planHunt, Store } from "@krechy/coordinator";
import { loadKernel } from "@krechy/kernel/node";
import { huntRequestSchema, type Inbox, SEARCH_IDS } from "@krechy/shared";
import { onTestFinished } from "vitest";
import { scratchFolder } from "./krechy.ts";

export const SENDER = { name: "mock", instance: "mock-1", searches: SEARCH_IDS };
export const SMALL_JOBS = { random: 20_000, backtrack: 3000, archive: 100_000 };

const kernels = {};

export function runOrder({ job, cutoff }) {
  kernels[job.variant] ??= loadKernel(job.variant);
  return kernels[job.variant].run(job, cutoff);
}

export const planOf = (request) => planHunt(huntRequestSchema.parse(request));

export function openByHand({ data = scratchFolder(), threads = 1, lookahead = 0, ...options } = {}) {
  const orders = [];
  /** The set of each order, by its id. */
  const sets = new Map();
  const recalled = [];
  let inbox: Inbox;
  const broker = {
    lookahead,
    connected: true,
    backlog: { orders: 0, reports: 0 },
    open: (given, outstanding) => {
      inbox = given;
      for (const id of outstanding) inbox.lost(id);
    },
    submit: (order, set) => {
      orders.push(order);
      sets.set(order.id, set);
    },
    recall: (id) => recalled.push(id),
    announce: () => {},
    close: async () => {},
  };
  const store = Store.open(data, "owner");
  const coordinator = new Coordinator(store, broker, { budgets: SMALL_JOBS, ...options });
  const heard = { refused: [], job: [], gain: [] };
  for (const name of Object.keys(heard)) coordinator.events.on(name, (event) => heard[name].push(event));

  /** The coordinator looks over its hunts in the next turn of the event loop. */
  const turn = () => new Promise((resolve) => setImmediate(resolve));
  const beat = (running = [], more = {}) => {
    inbox.heartbeat({ sender: SENDER, state: "active", threads, running, ...more });
    return turn();
  };
  const send = (order, fields) => {
    inbox.report({ orderId: order.id, sender: SENDER, seconds: 1, ...fields });
    return beat();
  };
  const answer = (order, result = runOrder(order)) => send(order, { kind: "result", result });
  let closed: Promise<void> | undefined;
  const close = () => {
    closed ??= coordinator.settle().finally(() => store.close());
    return closed;
  };
  onTestFinished(close);

  return {
    ...{ coordinator, store, data, orders, sets, recalled, heard, beat, send, answer, close },
    inbox: () => inbox,
    lose: (order) => {
      inbox.lost(order.id);
      return beat();
    },
    start: async (request) => {
      const id = coordinator.steering.startOrContinue(planOf(request));
      await beat();
      return id;
    },
    answerAll: async () => {
      while (orders.length > 0) await answer(orders.shift());
    },
    hunt: (id = 1) => coordinator.views.huntDetail(id),
  };
}
