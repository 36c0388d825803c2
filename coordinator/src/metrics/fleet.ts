/** Each named worker as the coordinator hears it, so that none needs an open port, and the queues that feed them. */
import {
  addWork,
  isAtHand,
  NO_WORK,
  plainText,
  REFUSAL_REASONS,
  STRATEGIES,
  TROUBLE_CAUSES,
  WORKER_STATES,
  type Work,
  type WorkerView,
} from "@krechy/shared";
import { Histogram } from "prom-client";
import type { Coordinator } from "../coordinator.ts";
import { JOB_OUTCOMES } from "../events.ts";
import { MAX_WORKERS } from "../fleet/fleet.ts";
import { combinations, type Instruments } from "./instruments.ts";

interface Tally {
  work: Work;
  refusals: number;
}

export function measureWorkers(instruments: Instruments, coordinator: Coordinator): void {
  const { views } = coordinator;
  const tallies = keepTallies(coordinator);
  const perWorker = (name: string, help: string, read: (view: WorkerView, tally?: Tally) => number | undefined): void =>
    instruments.sampled(name, help, ["worker"], () =>
      views.workers().map((view) => [{ worker: plainText(view.name) }, read(view, tallies.get(view.name)) ?? 0]),
    );

  perWorker("krechy_worker_moves_total", "Moves that a worker put on a board.", (_, tally) => tally?.work.moves);
  perWorker("krechy_worker_games_total", "Playouts and mutations of a worker.", (_, tally) => tally?.work.games);
  perWorker("krechy_worker_refused_results_total", "Refused results of a worker.", (_, tally) => tally?.refusals);
  perWorker("krechy_worker_threads", "A worker's search threads.", ({ threads }) => threads);
  perWorker("krechy_worker_busy_threads", "A worker's threads that are running a job.", ({ busy }) => busy);
  perWorker(
    "krechy_worker_lacking_searches",
    "The coordinator's searches that a worker lacks.",
    (view) => view.lacks.length,
  );
  instruments.sampled("krechy_worker_card", "1 for a worker's graphics card.", ["worker", "card"], () =>
    views
      .workers()
      .flatMap(({ name, card }) => (card ? [[{ worker: plainText(name), card: plainText(card) }, 1]] : [])),
  );
  instruments.sampled("krechy_worker_state", "1 for the state that a worker is in.", ["worker", "state"], () =>
    views.workers().map(({ name, state }) => [{ worker: plainText(name), state }, 1]),
  );
  instruments.sampled("krechy_workers", "Named workers in each state.", ["state"], () => [
    ...WORKER_STATES.map((state) => [{ state }, 0] as const),
    ...views.workers().map(({ state }) => [{ state }, 1] as const),
  ]);
  instruments.sampled("krechy_threads", "Search threads of the workers that may take jobs.", ["state"], () => {
    const accepted = views.workers().filter(({ state }) => isAtHand(state));
    const sum = (read: (view: WorkerView) => number): number => accepted.reduce((all, view) => all + read(view), 0);
    return [
      [{ state: "busy" }, sum(({ busy }) => busy)],
      [{ state: "idle" }, sum(({ threads, busy }) => Math.max(0, threads - busy))],
    ];
  });
}

function keepTallies({ events, views }: Coordinator): ReadonlyMap<string, Tally> {
  const tallies = new Map<string, Tally>();
  const tallyOf = (worker: string): Tally => {
    // A report may bear a name that no heartbeat does, and such a name is never declared forgotten.
    if (tallies.size >= 2 * MAX_WORKERS) {
      const known = new Set(views.workers().map(({ name }) => name));
      for (const name of tallies.keys()) if (!known.has(name)) tallies.delete(name);
    }
    const tally = tallies.get(worker) ?? { work: NO_WORK, refusals: 0 };
    tallies.set(worker, tally);
    return tally;
  };
  events.on("work", ({ worker, work }) => {
    const tally = tallyOf(worker);
    tally.work = addWork(tally.work, { ...work, games: Math.max(0, work.games) });
  });
  events.on("refused", ({ worker }) => {
    if (worker !== undefined) tallyOf(worker).refusals += 1;
  });
  events.on("forgotten", ({ worker }) => tallies.delete(worker));
  return tallies;
}

/** Guests as a whole. Each is also a named worker, with all of a worker's metrics. */
export function measureGuests(instruments: Instruments, { guests }: Coordinator): void {
  instruments.gauge("krechy_guests", "Guests who have a link.", () => guests.count);
  instruments.gauge("krechy_guest_threads", "Search threads that guests lend.", () => guests.total("threads"));
  instruments.gauge("krechy_guest_orders", "Orders that guests run or keep ready.", () => guests.total("orders"));
}

/** Most jobs last a second or two. Islands are longer with more patience, and on fleets above 100 threads. */
const JOB_SECONDS = [0.1, 0.25, 0.5, 1, 1.5, 2, 3, 4, 5, 7, 10, 15, 20, 30, 45, 60, 90, 120, 180, 300, 600];

export function measureQueues(instruments: Instruments, { events, broker, views }: Coordinator): void {
  const jobs = instruments.counter(
    "krechy_jobs_total",
    "What became of the jobs that were handed out.",
    combinations({ outcome: JOB_OUTCOMES }),
  );
  const duration = new Histogram({
    name: "krechy_job_duration_seconds",
    help: "Time that a thread took for a job that it finished.",
    labelNames: ["strategy"],
    buckets: JOB_SECONDS,
    registers: [instruments.registry],
  });
  for (const strategy of STRATEGIES) duration.zero({ strategy });
  events.on("job", ({ outcome, strategy, seconds }) => {
    jobs.inc({ outcome });
    if (outcome === "done" && strategy && seconds !== undefined) duration.observe({ strategy }, seconds);
  });

  const refused = instruments.counter(
    "krechy_refused_results_total",
    "Messages from workers that the coordinator refused.",
    combinations({ reason: REFUSAL_REASONS }),
  );
  events.on("refused", ({ reason }) => refused.inc({ reason }));

  instruments.sampled(
    "krechy_queue_depth",
    "Orders that wait for a thread, and reports that wait for the coordinator.",
    ["queue"],
    () => Object.entries(broker.backlog).map(([queue, depth]) => [{ queue }, depth]),
  );
  instruments.gauge("krechy_broker_connected", "1 while orders can get through to the workers.", () =>
    Number(broker.connected),
  );
  instruments.sampled("krechy_trouble", "1 for what keeps the whole farm from searching.", ["cause"], () => {
    const trouble = views.trouble();
    return TROUBLE_CAUSES.map((cause) => [{ cause }, Number(cause === trouble?.cause)]);
  });
}
