/** A guest's calls to the coordinator, with each way in which they can fail as one clear line. */
import {
  decodeMessage,
  describeNetworkFault,
  describeProblem,
  errorSchema,
  type Invitation,
  KrechyError,
  MAX_REASON_LENGTH,
  plainText,
  problemIn,
} from "@krechy/shared";
import type * as z from "zod";
import { TurnedAwayError } from "./link.ts";

/** After this long the orders in hand have gone to others anyway. */
const PATIENCE_SECONDS = 10;

/** Browsers let no larger request outlive its page. */
const MAX_KEEPALIVE_BYTES = 60_000;

/** Sending the same message again would be no use. */
export class RefusedMessageError extends KrechyError {}

export interface Call {
  readonly body?: unknown;
  /** Whether the request should go out even if its page is closing. */
  readonly isLast?: boolean;
}

export async function call<Answer>(
  { address, key }: Invitation,
  path: string,
  schema: z.ZodType<Answer>,
  { body, isLast }: Call = {},
): Promise<Answer> {
  const json = JSON.stringify(body) as string | undefined;
  let response: Response;
  let text: string;
  try {
    response = await fetch(address + path, {
      method: json ? "POST" : "GET",
      headers: { Authorization: `Bearer ${key}`, "Content-Type": "application/json" },
      body: json,
      // The key goes to the link's address and nowhere else.
      redirect: "manual",
      keepalive: isLast === true && (json?.length ?? 0) < MAX_KEEPALIVE_BYTES,
      signal: AbortSignal.timeout(PATIENCE_SECONDS * 1000),
    });
    text = await response.text();
  } catch (error) {
    throw new KrechyError(describeNetworkFault(error, PATIENCE_SECONDS));
  }
  if (!response.ok) throw refusalOf(response.status, text);
  const decoded = decodeMessage(schema, text);
  if (decoded.objection) throw new KrechyError("its answer is not that of a farm of this release; check the link");
  return decoded.message;
}

function refusalOf(status: number, text: string): KrechyError {
  const body = parseJson(text);
  const problem = problemIn(body);
  if (problem?.reason === "guest-key") return Object.assign(new TurnedAwayError(describeProblem(problem)), { problem });
  const words = errorSchema.safeParse(body).data?.error.message;
  const message = plainText(words ?? `it answers with HTTP ${status}; ${adviceOn(status)}`, MAX_REASON_LENGTH / 2);
  return Object.assign(new (status === 400 || status === 413 ? RefusedMessageError : KrechyError)(message), {
    problem,
  });
}

/** For an answer that is not the farm's own. */
function adviceOn(status: number): string {
  if (status === 401 || status === 403) return "a proxy or login page on the way does not let guests through";
  return status >= 500 ? "the farm behind it may be down" : "check the link";
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
