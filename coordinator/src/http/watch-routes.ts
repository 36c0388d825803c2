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
    route(
      {
        name: "getStatus",
        method: "get",
        path: "/api/status",
        summary: "Show hunts, workers and throughput at one instant",
        answers: { 200: jsonAnswer("The farm now", statusSchema) },
      },
      (_input, response) => response.json(views.status()),
    ),
    route(
      {
        name: "listWorkers",
        method: "get",
        path: "/api/workers",
        summary: "List the workers with their rates",
        answers: { 200: jsonAnswer("The workers", z.array(workerSchema)) },
      },
      (_input, response) => response.json(views.workers()),
    ),
    route(
      {
        name: "followEvents",
        method: "get",
        path: "/api/events",
        summary: "Follow the farm as server-sent events",
        answers: {
          200: {
            description: "`status` (a Status) at once and every second; `record` (a Game) on each gain and import",
            content: { "text/event-stream": { schema: z.string() } },
          },
        },
      },
      (_input, response) => events.add(response),
    ),
    route(
      {
        name: "getMetrics",
        method: "get",
        path: "/metrics",
        summary: "Show the metrics to Prometheus",
        answers: { 200: { description: "The metrics", content: { "text/plain": { schema: z.string() } } } },
      },
      async (_input, response) => {
        const metrics = await registry.metrics();
        response.set("Content-Type", registry.contentType).end(metrics);
      },
    ),
    route(
      {
        name: "checkHealth",
        method: "get",
        path: "/healthz",
        summary: "Tell that the process is alive",
        open: true,
        answers: { 200: jsonAnswer("Alive", healthSchema) },
      },
      (_input, response) => response.json({ status: "ok" }),
    ),
    route(
      {
        name: "checkReadiness",
        method: "get",
        path: "/readyz",
        summary: "Tell whether Redis and the store can be used",
        open: true,
        answers: { 200: jsonAnswer("Ready", healthSchema) },
      },
      ({ request }, response) => {
        checkSound(coordinator);
        const trouble = views.trouble();
        // The detail may name hosts and folders.
        const detail = access.objectToRead(request) ? trouble?.cause : trouble?.detail;
        if (detail) throw problemError({ reason: "trouble", detail });
        response.json({ status: "ok" });
      },
    ),
  ];
}

export function checkSound(coordinator: Coordinator): void {
  if (coordinator.isSound) return;
  throw problemError({ reason: "store-failed" });
}
