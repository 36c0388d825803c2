/** Routes for guests, who search with a key, and for the owner, who gives and withdraws the keys. */
import {
  creditSchema,
  decodeMessage,
  GUEST_PATHS,
  guestAnswerSchema,
  guestBeatSchema,
  guestReportSchema,
  guestSchema,
  handoutSchema,
  invitedSchema,
  inviteRequestSchema,
  isLoopback,
  problemError,
  readAddress,
  revokeRequestSchema,
  wholeNumber,
  writeLink,
} from "@krechy/shared";
import type { Request } from "express";
import * as z from "zod";
import type { Coordinator } from "../coordinator.ts";
import type { Guest } from "../guests/guest.ts";
import { guestOf } from "./guest-gate.ts";
import { fromDigits } from "./input.ts";
import type { Lan } from "./lan.ts";
import { jsonAnswer, type Route, route } from "./route.ts";

/** Finding out what is wrong with a message can take long. Its link then pays this many times as long. */
const MALFORMED_FINE = 20;

export function guestListRoutes({ guests, credits }: Coordinator, hasToken: boolean, lan?: Lan): Route[] {
  return [
    route("POST /api/guests", {
      name: "inviteGuest",
      summary: "Make a link that lets its holders search",
      json: inviteRequestSchema,
      answers: { 201: jsonAnswer("The link", invitedSchema) },
      refusals: ["conflict"],
      handle: async ({ json: { name, maxThreads, address: given, replace }, request }, response) => {
        const asked = readAddress(given ?? `http://${request.get("Host")}`);
        if (!asked) throw problemError({ reason: "malformed", detail: "address is no http:// or https:// address" });
        const isHere = isLoopback(new URL(asked).hostname);
        const onLan = await lan?.addressFor(isHere && given === undefined ? undefined : asked);
        const [address, guarded] = [onLan ?? asked, hasToken || onLan !== undefined];
        if (!guarded && !isHere) throw problemError({ reason: "invite-unguarded" });
        const { key, replaced } = guests.invite(name, maxThreads, replace);
        response.status(201).set("Cache-Control", "no-store");
        response.json({ name, url: writeLink({ address, key }), replaced, guarded });
      },
    }),
    route("POST /api/guests/revoke", {
      name: "revokeGuest",
      summary: "Withdraw a guest's link, and give its jobs to others",
      json: revokeRequestSchema,
      answers: { 200: jsonAnswer("The former guest", guestSchema) },
      refusals: ["not-found"],
      handle: ({ json }, response) => response.json(guests.revoke(json.name)),
    }),
    route("GET /api/guests", {
      name: "listGuests",
      summary: "List the guests who have a link",
      answers: { 200: jsonAnswer("The guests", z.array(guestSchema)) },
      handle: (_input, response) => response.json(guests.views()),
    }),
    route("GET /api/credits", {
      name: "listCredits",
      summary: "List the work and the finds of each worker and guest, most moves first",
      query: z.strictObject({ limit: fromDigits(wholeNumber(1, 10_000)).default(100) }),
      answers: { 200: jsonAnswer("The credits", z.array(creditSchema)) },
      handle: ({ query }, response) => response.json(credits.list(query.limit)),
    }),
  ];
}

/** The only routes that take a guest's key. */
export function searchRoutes(): Route[] {
  const bodyOf = (schema: z.ZodType): Route["rawBody"] => ({ content: { "application/json": { schema } } });
  return [
    route(`GET /${GUEST_PATHS.self}`, {
      name: "introduceGuest",
      summary: "Tell a guest its name and its credit",
      forGuests: true,
      answers: { 200: jsonAnswer("The key's guest", guestSchema) },
      handle: ({ request }, response) => response.json(guestOf(request).view()),
    }),
    route(`POST /${GUEST_PATHS.beat}`, {
      name: "takeGuestBeat",
      summary: "Take a guest's heartbeat, and hand it orders",
      forGuests: true,
      rawBody: bodyOf(guestBeatSchema),
      answers: { 200: jsonAnswer("What to start and what to stop", guestAnswerSchema) },
      refusals: ["conflict"],
      handle: async ({ request, body }, response) => {
        const { guest, message } = read(request, guestBeatSchema, body);
        response.json(await guest.beat(message));
      },
    }),
    route(`POST /${GUEST_PATHS.report}`, {
      name: "takeGuestReport",
      summary: "Take a guest's result, and hand it orders",
      forGuests: true,
      rawBody: bodyOf(guestReportSchema),
      answers: { 200: jsonAnswer("The report is dealt with for good", handoutSchema) },
      refusals: ["conflict"],
      handle: async ({ request, body }, response) => {
        const { guest, message } = read(request, guestReportSchema, body);
        response.json(await guest.report(message));
      },
    }),
  ];
}

function read<Message>(request: Request, schema: z.ZodType<Message>, body: Buffer): { guest: Guest; message: Message } {
  const guest = guestOf(request);
  const startedAt = performance.now();
  const decoded = decodeMessage(schema, body.toString());
  if (!decoded.objection) return { guest, message: decoded.message };
  guest.allowance.chargeTime(MALFORMED_FINE * (performance.now() - startedAt));
  guest.refuse(decoded.objection);
  throw problemError({ reason: "malformed", detail: decoded.objection.detail });
}
