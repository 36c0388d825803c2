/** Routes for those who look on: people, Prometheus and health checks. */
import { problemError, statusSchema, workerSchema } from "@krechy/shared";
import type { Registry } from "prom-client";
import * as z from "zod";
import type { Coordinator } from "../coordinator.ts";
import type { Access } from "./access.ts";
import type { EventStream } from "./event-stream.ts";
import { jsonAnswer, type Route, route } from "./route.ts";
import { healthSchema } from "./schemas.ts";

export function watchRoutes(
  coordinator: Coordinator,
  events: EventStream,
  registry: Registry,
  access: Access,
): Route[] {
  const { views } = coordinator;
  return [
    route("GET /api/status", {
      name: "getStatus",
      summary: "Show hunts, workers and throughput at one instant",
      answers: { 200: jsonAnswer("The farm now", statusSchema) },
      handle: (_input, response) => response.json(views.status()),
    }),
    route("GET /api/workers", {
      name: "listWorkers",
      summary: "List the workers with their rates",
      answers: { 200: jsonAnswer("The workers", z.array(workerSchema)) },
      handle: (_input, response) => response.json(views.workers()),
    }),
    route("GET /api/events", {
      name: "followEvents",
      summary: "Follow the farm as server-sent events",
      answers: {
        200: {
          description: "`status` (a Status) at once and every second; `record` (a Game) on each gain and import",
          content: { "text/event-stream": { schema: z.string() } },
        },
      },
      handle: (_input, response) => events.add(response),
    }),
    route("GET /metrics", {
      name: "getMetrics",
      summary: "Show the metrics to Prometheus",
      answers: { 200: { description: "The metrics", content: { "text/plain": { schema: z.string() } } } },
      handle: async (_input, response) => {
        const metrics = await registry.metrics();
        response.set("Content-Type", registry.contentType).end(metrics);
      },
    }),
    route("GET /healthz", {
      name: "checkHealth",
      summary: "Tell that the process is alive",
      open: true,
      answers: { 200: jsonAnswer("Alive", healthSchema) },
      handle: (_input, response) => response.json({ status: "ok" }),
    }),
    route("GET /readyz", {
      name: "checkReadiness",
      summary: "Tell whether Redis and the store can be used",
      open: true,
      answers: { 200: jsonAnswer("Ready", healthSchema) },
      handle: ({ request }, response) => {
        checkSound(coordinator);
        const trouble = views.trouble();
        // The detail may name hosts and folders.
        const detail = access.objectToRead(request) ? trouble?.cause : trouble?.detail;
        if (detail) throw problemError({ reason: "trouble", detail });
        response.json({ status: "ok" });
      },
    }),
  ];
}

export function checkSound(coordinator: Coordinator): void {
  if (coordinator.isSound) return;
  throw problemError({ reason: "store-failed" });
}
