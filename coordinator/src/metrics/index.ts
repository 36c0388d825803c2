import { Counter, collectDefaultMetrics, Registry } from "prom-client";
import type { Coordinator } from "../coordinator.ts";
import { measureGuests, measureQueues, measureWorkers } from "./fleet.ts";
import { measureHunts } from "./hunts.ts";
import { Instruments } from "./instruments.ts";
import { measureRecords } from "./records.ts";
import { measureSearch } from "./search.ts";

export interface Metrics {
  readonly registry: Registry;
  /** `code` becomes a label, so it must be one of the API's own codes and never a caller's text. */
  countRefusedRequest(code: string | number): void;
}

/** Everything that the dashboard and the alerts show. `npm run docs` lists it. */
export function createMetrics(coordinator: Coordinator): Metrics {
  const registry = new Registry();
  const instruments = new Instruments(registry);
  measureSearch(instruments, coordinator);
  measureRecords(instruments, coordinator);
  measureHunts(instruments, coordinator);
  measureWorkers(instruments, coordinator);
  measureQueues(instruments, coordinator);
  measureGuests(instruments, coordinator);
  const refusedRequests = new Counter({
    name: "krechy_refused_requests_total",
    help: "HTTP requests that the API refused.",
    labelNames: ["code"],
    registers: [registry],
  });

  collectDefaultMetrics({ register: registry });
  // These three are gauges with the names of counters, which promtool rejects.
  for (const kind of ["handles", "requests", "resources"]) registry.removeSingleMetric(`nodejs_active_${kind}_total`);
  return { registry, countRefusedRequest: (code) => refusedRequests.inc({ code }) };
}
