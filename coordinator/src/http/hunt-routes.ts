import { pipeline } from "node:stream/promises";
import {
  CERTIFICATE_EXTENSION,
  huntDetailSchema,
  huntRequestSchema,
  huntSchema,
  problemError,
  termChangesSchema,
} from "@krechy/shared";
import * as z from "zod";
import type { Coordinator } from "../coordinator.ts";
import type { GameKeys } from "../store/keys.ts";
import type { GameShelf } from "./game-shelf.ts";
import { jsonAnswer, locate, type Route, route } from "./route.ts";
import { huntsQuery, idParams } from "./schemas.ts";
import type { Turns } from "./turns.ts";

export function huntRoutes({ store, steering, views }: Coordinator, shelf: GameShelf, turns: Turns): Route[] {
  const known = (id: number): number => store.hunts.existing(id);
  const action = { method: "post", params: idParams, answers: { 200: jsonAnswer("The hunt", huntSchema) } } as const;

  return [
    route(
      {
        name: "listHunts",
        method: "get",
        path: "/api/hunts",
        summary: "List the hunts: those that run, and then the newest",
        query: huntsQuery,
        answers: { 200: jsonAnswer("The hunts", z.array(huntSchema)) },
      },
      ({ query }, response) => response.json(views.hunts(query.limit)),
    ),
    route(
      {
        name: "startHunt",
        method: "post",
        path: "/api/hunts",
        summary: "Start a new hunt",
        rawBody: { content: { "application/json": { schema: huntRequestSchema } } },
        answers: { 201: jsonAnswer("The new hunt", huntSchema) },
        refusals: ["conflict", "illegal-game"],
      },
      async ({ body }, response) => {
        const { plan, warmKeys } = await shelf.fileThread.run("readHuntRequest", () => body);
        await turns.take();
        for (const [index, { game }] of plan.warm.entries()) shelf.admitImport(game, warmKeys[index] as GameKeys);
        const id = steering.start(plan);
        locate(response, id).status(201).json(views.hunt(id));
      },
    ),
    route(
      {
        name: "getHunt",
        method: "get",
        path: "/api/hunts/:id",
        summary: "Show a hunt with its gains, its spread of scores and its failed jobs",
        params: idParams,
        answers: { 200: jsonAnswer("The hunt", huntDetailSchema) },
        refusals: ["not-found"],
      },
      ({ params }, response) => response.json(views.huntDetail(known(params.id))),
    ),
    route(
      {
        name: "getCertificate",
        method: "get",
        path: "/api/hunts/:id/certificate",
        summary: "Download the certificate of what a proof has settled",
        params: idParams,
        answers: { 200: { description: "The certificate", content: { "application/gzip": {} } } },
        refusals: ["not-found"],
      },
      async ({ params: { id } }, response) => {
        const pieces = views.certificate(known(id));
        if (!pieces) throw problemError({ reason: "no-certificate", id });
        response.attachment(`hunt-${id}.${CERTIFICATE_EXTENSION}`).type("application/gzip");
        // A failure breaks the connection, which is all that can be said once the answer has begun.
        await pipeline(pieces, response).catch(() => {});
      },
    ),
    route(
      {
        ...action,
        name: "pauseHunt",
        path: "/api/hunts/:id/pause",
        summary: "Pause a hunt",
        refusals: ["not-found", "conflict"],
      },
      ({ params: { id } }, response) => {
        steering.pause(known(id));
        response.json(views.hunt(id));
      },
    ),
    route(
      {
        ...action,
        name: "resumeHunt",
        path: "/api/hunts/:id/resume",
        summary: "Go on with a paused or finished hunt; terms that are given replace its old ones",
        json: termChangesSchema,
        refusals: ["not-found", "conflict"],
      },
      ({ params: { id }, json }, response) => {
        steering.resume(known(id), json);
        response.json(views.hunt(id));
      },
    ),
    route(
      {
        ...action,
        name: "changeHunt",
        path: "/api/hunts/:id/set",
        summary: "Change a hunt's name, weight, audits or limits without waking it; null removes one",
        json: termChangesSchema,
        refusals: ["not-found"],
      },
      ({ params: { id }, json }, response) => {
        steering.change(known(id), json);
        response.json(views.hunt(id));
      },
    ),
    route(
      { ...action, name: "stopHunt", path: "/api/hunts/:id/stop", summary: "Finish a hunt", refusals: ["not-found"] },
      ({ params: { id } }, response) => {
        steering.stop(known(id));
        response.json(views.hunt(id));
      },
    ),
    route(
      {
        ...action,
        name: "deleteHunt",
        path: "/api/hunts/:id/delete",
        summary: "Stop a hunt and forget it; its games stay",
        answers: { 200: jsonAnswer("The hunt as it was at its end", huntSchema) },
        refusals: ["not-found"],
      },
      ({ params: { id } }, response) => {
        steering.stop(known(id));
        const view = views.hunt(id);
        steering.delete(id);
        response.json(view);
      },
    ),
  ];
}
