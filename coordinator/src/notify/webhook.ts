/** One post to the address that is to be told. That address is a secret, so nothing here ever repeats it. */
import { unescape as decode } from "node:querystring";
import { describeNetworkFault } from "@krechy/shared";
import { testMessage } from "./messages.ts";

const PATIENCE_SECONDS = 10;

/** These may object to the message itself. But Mattermost also answers 400 for a webhook that it does not know. */
const REJECTIONS = [400, 413, 422];

/** Chats are known by their paths, since they have many host names and may stand behind a relay. */
const DISCORD = /\/api(\/v\d+)?\/webhooks\/\d+\/[^/]+/;
const SLACK = /^\/services\/T\w+\/B\w+\/\w+/;

/** With these the two chats say that a webhook is dead. Discord bans those who go on using one. */
const DEAD = [401, 403, 404, 410];

/** The names under which an address may bring its own template for ntfy. */
const OWN_TEMPLATE = ["x-template", "template", "tpl"];

export type Delivery =
  | { readonly outcome: "delivered" }
  | { readonly outcome: "rejected" | "failed" | "dead"; readonly reason: string; readonly retryAfterSeconds?: number };

export async function post(address: string, body: string, abort?: AbortSignal): Promise<Delivery> {
  const url = new URL(address);
  const isChat = DISCORD.test(url.pathname) || SLACK.test(url.pathname);
  const headers: Record<string, string> = { "Content-Type": "application/json" };
  // Otherwise Discord answers with success before it has saved the message, and may then lose it.
  if (DISCORD.test(url.pathname)) url.searchParams.set("wait", "true");
  // ntfy can be at any address, and shows the whole body unless told which field to show. Others ignore this.
  if (!isChat && !OWN_TEMPLATE.some((name) => url.searchParams.has(name))) {
    Object.assign(headers, { "X-Template": "yes", "X-Message": "{{or .message .content}}" });
  }
  if (url.username || url.password) {
    const login = Buffer.from(`${decode(url.username)}:${decode(url.password)}`);
    headers.Authorization = `Basic ${login.toString("base64")}`;
    [url.username, url.password] = ["", ""];
  }
  const timeout = AbortSignal.timeout(PATIENCE_SECONDS * 1000);
  try {
    const signal = abort ? AbortSignal.any([abort, timeout]) : timeout;
    // A redirect that is followed turns a post into a read, and may hand the message to someone else.
    const response = await fetch(url, { method: "POST", headers, body, redirect: "manual", signal });
    await response.body?.cancel().catch(() => {});
    if (response.ok) return { outcome: "delivered" };
    const { status } = response;
    if (isChat && DEAD.includes(status)) {
      return { outcome: "dead", reason: `HTTP ${status}: the webhook is deleted, closed or mistyped` };
    }
    return {
      outcome: REJECTIONS.includes(status) ? "rejected" : "failed",
      reason: `HTTP ${status}`,
      retryAfterSeconds: Number(response.headers.get("Retry-After")) || undefined,
    };
  } catch (error) {
    const reason = abort?.aborted ? "no answer" : describeNetworkFault(timeout.reason ?? error, PATIENCE_SECONDS);
    return { outcome: "failed", reason };
  }
}

export function postTest(address: string): Promise<Delivery> {
  return post(address, JSON.stringify(testMessage()));
}
