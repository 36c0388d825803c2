/** A route is described once. The same description checks its requests and makes its part of the OpenAPI document. */

import type { ErrorCode } from "@krechy/shared";
import type { Request, Response } from "express";
import type * as z from "zod";
import type { ZodOpenApiRequestBodyObject, ZodOpenApiResponseObject, ZodOpenApiResponsesObject } from "zod-openapi";
import { check, parseJson, withoutBlanks } from "./input.ts";

interface Description<Params = z.ZodObject, Query = z.ZodObject, Json = z.ZodType> {
  readonly name: string;
  readonly summary: string;
  /** It takes a guest's key, in place of the token. */
  readonly forGuests?: true;
  /** It tells nothing of the farm's work, so anyone may ask. */
  readonly open?: true;
  readonly params?: Params;
  readonly query?: Query;
  readonly json?: Json;
  /** In place of `json`, for a body that may hold games. It may be large, so the handler has a side thread read it. */
  readonly rawBody?: ZodOpenApiRequestBodyObject;
  readonly answers: ZodOpenApiResponsesObject;
  /** Its own refusals, besides those that any read or write can meet. */
  readonly refusals?: readonly ErrorCode[];
}

interface Input<Params, Query, Json> {
  readonly params: z.output<Params>;
  readonly query: z.output<Query>;
  readonly json: z.output<Json>;
  readonly body: Buffer;
  readonly request: Request;
}

export interface Route extends Description {
  readonly method: "get" | "post";
  readonly path: string;
  answer(request: Request, body: Buffer, response: Response): unknown;
}

/** The path is in Express's notation, as in `GET /api/hunts/:id`. */
export function route<Params extends z.ZodObject, Query extends z.ZodObject, Json extends z.ZodType>(
  address: `${"GET" | "POST"} /${string}`,
  description: Description<Params, Query, Json> & {
    handle(input: Input<Params, Query, Json>, response: Response): unknown;
  },
): Route {
  const [method, path] = address.split(" ") as [string, string];
  const { handle, params, query, json } = description;
  const answer = (request: Request, body: Buffer, response: Response): unknown => {
    const input = {
      params: params && check(params, request.params),
      query: query && check(query, withoutBlanks(request.query)),
      json: json && check(json, parseJson(body)),
      body,
      request,
    };
    return handle(input as Input<Params, Query, Json>, response);
  };
  return { ...description, method: method === "GET" ? "get" : "post", path, answer };
}

export function jsonAnswer(description: string, schema: z.ZodType): ZodOpenApiResponseObject {
  return { description, content: { "application/json": { schema } } };
}

/** Names what a POST to a collection has made. The address is relative, so it holds under a proxy's path prefix. */
export function locate(response: Response, id: number): Response {
  const collection = response.req.path.split("/").at(-1);
  return response.location(collection ? `${collection}/${id}` : String(id));
}
