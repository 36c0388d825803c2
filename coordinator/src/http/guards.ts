/** What browsers may do with the answers, and how often a client may ask. */
import { isIP } from "node:net";
import { isLoopback, type ProblemOf, problemError } from "@krechy/shared";
import type { Request, RequestHandler } from "express";
import { ipKeyGenerator, rateLimit } from "express-rate-limit";
import type { Access } from "./access.ts";

const MINUTE_MS = 60_000;

const BROWSER_HEADERS = {
  // The page's search is WebAssembly in a thread made from a blob, and it saves a PNG by way of a data: image.
  "Content-Security-Policy": [
    "default-src 'none'",
    "script-src 'self' 'wasm-unsafe-eval'",
    "worker-src blob:",
    "style-src 'self'",
    "img-src 'self' data:",
    "connect-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
  ].join("; "),
  "X-Content-Type-Options": "nosniff",
  "Referrer-Policy": "same-origin",
  "Cache-Control": "no-cache",
};

export const setBrowserHeaders: RequestHandler = (_request, response, next) => {
  response.set(BROWSER_HEADERS);
  next();
};

/** The owner is counted apart, so that strangers who share its address cannot use up its rate. */
export function limitRate(
  access: Access,
  limit: number,
  what: ProblemOf<"rate-limit">["what"],
  applies: (request: Request) => boolean,
): RequestHandler {
  return rateLimit({
    windowMs: MINUTE_MS,
    limit,
    skip: (request) => !applies(request),
    standardHeaders: true,
    legacyHeaders: false,
    keyGenerator: (request) => `${access.isOwner(request)} ${addressOf(request)}`,
    validate: false,
    handler: (_request, response, next) => {
      next(problemError({ reason: "rate-limit", what, limit, seconds: Number(response.get("Retry-After")) }));
    },
  });
}

/** A proxy on this machine is believed about its client, whom it names last. Anyone else could forge the header. */
function addressOf(request: Request): string {
  const peer = (request.ip ?? "").replace(/^::ffff:/, "");
  const client = request.get("X-Forwarded-For")?.split(",").at(-1)?.trim() ?? "";
  return ipKeyGenerator(isLoopback(peer) && isIP(client) ? client : peer);
}
