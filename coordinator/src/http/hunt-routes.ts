import { pipeline } from "node:stream/promises";
import {
  CERTIFICATE_EXTENSION,
  huntDetailSchema,
  huntRequestSchema,
  huntSchema,
  problemError,
  type TermChanges,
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
  /** A change to a hunt, which is answered with the hunt as it then is. */
  const steer = (
    verb: string,
    description: Pick<Route, "name" | "summary" | "refusals"> & { json?: typeof termChangesSchema },
    change: (id: number, terms: TermChanges) => void,
  ): Route =>
    route(`POST /api/hunts/:id/${verb}`, {
      params: idParams,
      answers: { 200: jsonAnswer("The hunt", huntSchema) },
      refusals: ["not-found"],
      ...description,
      handle: ({ params: { id }, json }, response) => {
        change(known(id), json);
        response.json(views.hunt(id));
      },
    });

  return [
    route("GET /api/hunts", {
      name: "listHunts",
      summary: "List the hunts: those that run, and then the newest",
      query: huntsQuery,
      answers: { 200: jsonAnswer("The hunts", z.array(huntSchema)) },
      handle: ({ query }, response) => response.json(views.hunts(query.limit)),
    }),
    route("POST /api/hunts", {
      name: "startHunt",
      summary: "Start a new hunt",
      rawBody: { content: { "application/json": { schema: huntRequestSchema } } },
      answers: { 201: jsonAnswer("The new hunt", huntSchema) },
      refusals: ["conflict", "illegal-game"],
      handle: async ({ body }, response) => {
        const { plan, warmKeys } = await shelf.fileThread.run("readHuntRequest", () => body);
        await turns.take();
        for (const [index, { game }] of plan.warm.entries()) shelf.admitImport(game, warmKeys[index] as GameKeys);
        const id = steering.start(plan);
        locate(response, id).status(201).json(views.hunt(id));
      },
    }),
    route("GET /api/hunts/:id", {
      name: "getHunt",
      summary: "Show a hunt with its gains, its spread of scores and its failed jobs",
      params: idParams,
      answers: { 200: jsonAnswer("The hunt", huntDetailSchema) },
      refusals: ["not-found"],
      handle: ({ params }, response) => response.json(views.huntDetail(known(params.id))),
    }),
    route("GET /api/hunts/:id/certificate", {
      name: "getCertificate",
      summary: "Download the certificate of what a proof has settled",
      params: idParams,
      answers: { 200: { description: "The certificate", content: { "application/gzip": {} } } },
      refusals: ["not-found"],
      handle: async ({ params: { id } }, response) => {
        const pieces = views.certificate(known(id));
        if (!pieces) throw problemError({ reason: "no-certificate", id });
        response.attachment(`hunt-${id}.${CERTIFICATE_EXTENSION}`).type("application/gzip");
        // A failure breaks the connection, which is all that can be said once the answer has begun.
        await pipeline(pieces, response).catch(() => {});
      },
    }),
    steer("pause", { name: "pauseHunt", summary: "Pause a hunt", refusals: ["not-found", "conflict"] }, (id) =>
      steering.pause(id),
    ),
    steer(
      "resume",
      {
        name: "resumeHunt",
        summary: "Go on with a paused or finished hunt; terms that are given replace its old ones",
        json: termChangesSchema,
        refusals: ["not-found", "conflict"],
      },
      (id, terms) => steering.resume(id, terms),
    ),
    steer(
      "set",
      {
        name: "changeHunt",
        summary: "Change a hunt's name, weight, audits or limits without waking it; null removes one",
        json: termChangesSchema,
      },
      (id, terms) => steering.change(id, terms),
    ),
    steer("stop", { name: "stopHunt", summary: "Finish a hunt" }, (id) => steering.stop(id)),
    route("POST /api/hunts/:id/delete", {
      name: "deleteHunt",
      params: idParams,
      summary: "Stop a hunt and forget it; its games stay",
      answers: { 200: jsonAnswer("The hunt as it was at its end", huntSchema) },
      refusals: ["not-found"],
      handle: ({ params: { id } }, response) => {
        steering.stop(known(id));
        const view = views.hunt(id);
        steering.delete(id);
        response.json(view);
      },
    }),
  ];
}
