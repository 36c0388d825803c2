/**
 * How a guest's request gets in. It is limited by its key and not by its address, which a whole school may share, and
 * it does not wait in line with the page's requests: it is the farm's own work.
 */
import { MAX_GUEST_MESSAGE_BYTES, problemError } from "@krechy/shared";
import type { Request, RequestHandler } from "express";
import type { Coordinator } from "../coordinator.ts";
import type { Guest } from "../guests/guest.ts";
import { bearerOf } from "./access.ts";
import { MB } from "./limits.ts";
import type { Route } from "./route.ts";
import { readBody } from "./uploads.ts";
import { checkSound } from "./watch-routes.ts";

/** Of one link's requests that have begun and are not answered yet. */
const MAX_ARRIVING_BYTES = 8 * MB;

/** What a request counts as at least, which bounds their number. */
const REQUEST_BYTES = 16 * 1024;

const admitted = new WeakMap<Request, Guest>();

/** A request with no valid key goes on to the limits on addresses, and is refused behind them. */
export function answerGuest(coordinator: Coordinator, { answer }: Route): RequestHandler {
  return async (request, response, next) => {
    const guest = coordinator.guests.withKey(bearerOf(request) ?? "");
    if (!guest) return next();
    const bytes = Math.min(MAX_GUEST_MESSAGE_BYTES, Math.max(REQUEST_BYTES, declaredBytes(request)));
    if (!guest.allowance.admit() || guest.arrivingBytes + bytes > MAX_ARRIVING_BYTES) {
      response.set("Retry-After", "1");
      throw problemError({ reason: "guest-busy" });
    }
    admitted.set(request, guest);
    guest.arrivingBytes += bytes;
    try {
      const body = await readBody(request, MAX_GUEST_MESSAGE_BYTES);
      guest.allowance.chargeBytes(body.length);
      checkSound(coordinator);
      await answer(request, body, response);
    } finally {
      guest.arrivingBytes -= bytes;
    }
  };
}

export const refuseStranger: RequestHandler = (request, response) => {
  response.set("WWW-Authenticate", 'Bearer realm="krechy guests"');
  throw problemError({ reason: bearerOf(request) === undefined ? "guest-no-key" : "guest-key" });
};

export function guestOf(request: Request): Guest {
  const guest = admitted.get(request);
  if (guest) return guest;
  throw problemError({ reason: "guest-key" });
}

function declaredBytes({ headers }: Request): number {
  return headers["transfer-encoding"] ? MAX_GUEST_MESSAGE_BYTES : Number(headers["content-length"] ?? 0);
}
