import {
  ERROR_STATUS,
  type ErrorCode,
  huntDetailSchema,
  huntRequestSchema,
  huntSchema,
  limitsSchema,
  statusSchema,
  storedGameSchema,
  workerSchema,
} from "@krechy/shared";
import * as z from "zod";
import { createDocument, type ZodOpenApiOperationObject, type ZodOpenApiPathsObject } from "zod-openapi";
import manifest from "../../../package.json" with { type: "json" };
import { jsonAnswer, type Route, route } from "./route.ts";
import { acceptedGameSchema, illegalGameSchema, problemAnswerSchema, problemSchema } from "./schemas.ts";

const ANY_REFUSALS: readonly ErrorCode[] = ["too-many-requests", "unavailable"];
const WRITE_REFUSALS: readonly ErrorCode[] = ["too-large"];

const NAMED_SCHEMAS = {
  Hunt: huntSchema,
  HuntDetail: huntDetailSchema,
  HuntRequest: huntRequestSchema,
  Limits: limitsSchema,
  Game: storedGameSchema,
  AcceptedGame: acceptedGameSchema,
  IllegalGame: illegalGameSchema,
  Worker: workerSchema,
  Status: statusSchema,
  Problem: problemSchema,
  Error: problemAnswerSchema,
};

/** The given routes, and one more that serves the description of them all. */
export function withOpenApi(others: readonly Route[]): Route[] {
  let document: object | undefined;
  const own = route("GET /api/openapi.json", {
    name: "getOpenApi",
    summary: "Describe this API",
    answers: { 200: jsonAnswer("An OpenAPI 3.1 document", z.looseObject({})) },
    handle: (_input, response) => {
      document ??= describe([...others, own]);
      response.json(document);
    },
  });
  return [...others, own];
}

function describe(routes: readonly Route[]): object {
  // Listed under `components` instead, a shape that lies inside another would be described twice.
  for (const [id, schema] of Object.entries(NAMED_SCHEMAS)) z.globalRegistry.add(schema, { id });
  const paths: ZodOpenApiPathsObject = {};
  for (const each of routes) {
    const path = each.path.replace(/:(\w+)/g, "{$1}");
    paths[path] = { ...paths[path], [each.method]: toOperation(each) };
  }
  return createDocument({
    openapi: "3.1.0",
    info: { title: "Krechy", version: manifest.version, description: manifest.description },
    // Relative to this document, so that it holds under a proxy's path prefix.
    servers: [{ url: ".." }],
    paths,
    components: {
      securitySchemes: {
        token: {
          type: "http",
          scheme: "bearer",
          description: "Needed if --token was given; with --public, only to write",
        },
        guestKey: { type: "http", scheme: "bearer", description: "The end of a guest's link, after #lend/" },
      },
    },
  });
}

function toOperation(route: Route): ZodOpenApiOperationObject {
  const { name, method, summary, params, query, json, rawBody, answers, forGuests, open, refusals = [] } = route;
  const writes = method === "post";
  const codes = [...refusals, ...ANY_REFUSALS, ...(writes ? WRITE_REFUSALS : [])];
  if (!open) codes.push("unauthorized", "foreign-origin");
  if (params || query || writes) codes.push("bad-request");
  const failures = codes.map((code) => [
    ERROR_STATUS[code],
    jsonAnswer(code, code === "illegal-game" ? illegalGameSchema : problemAnswerSchema),
  ]);
  return {
    operationId: name,
    summary,
    requestParams: { ...(params && { path: params }), ...(query && { query }) },
    requestBody: json ? { content: { "application/json": { schema: json } } } : rawBody,
    responses: { ...answers, ...Object.fromEntries(failures) },
    security: forGuests ? [{ guestKey: [] }] : open ? [] : [{ token: [] }, {}],
  };
}
