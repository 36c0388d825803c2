/** Requests that change the farm. One that needs the token asks for it and goes again. */
import { KrechyError, messageOf, problemIn } from "@krechy/shared";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type * as z from "zod";
import { words } from "../language/language.ts";
import { Problem } from "../ui/controls.tsx";
import { ask, DialogForm } from "../ui/dialog.tsx";
import { complain, dismissNotice } from "../ui/notice.tsx";
import { connectToFarm, linkRestored, PATIENCE_MILLISECONDS, wantsToken } from "./connection.ts";

/** A proxy answers so when the farm behind it does not. */
const GATEWAY_STATUSES = [502, 503, 504];

/** Held in memory only, so it is gone with the tab. */
let token: string | undefined;

export class NoAnswer extends KrechyError {
  constructor(message = wantsToken.value ? words.watch.locked : words.farm.unreachable) {
    super(message);
  }
}

/**
 * Sends text as it is, and anything else as JSON. The answer is undefined if the user will not give the token.
 *
 * A request that can be `cancelled` has no time limit, and is not cut off either: the farm may carry it out all the
 * same, and only its answer tells the caller what to take back.
 */
export async function post<Answer>(
  path: string,
  schema: z.ZodType<Answer>,
  body: string | object = {},
  cancelled?: AbortSignal,
): Promise<{ answer: Answer; created: boolean } | undefined> {
  const response = await send(path, body, cancelled ? null : AbortSignal.timeout(PATIENCE_MILLISECONDS));
  if (response.status === 401) {
    if (cancelled?.aborted) return undefined;
    const wrong = token !== undefined;
    token = await ask<string>(words.farm.tokenTitle, (close) => <TokenForm wrong={wrong} close={close} />);
    if (token === undefined) return undefined;
    // Whatever keeps this from working, the request itself will tell of it, or can do without.
    if (wantsToken.value) await signIn(token).catch(() => {});
    return post(path, schema, body, cancelled);
  }
  const json = await response.json().catch(() => undefined);
  if (response.ok && json !== undefined) {
    dismissNotice();
    return { answer: schema.parse(json), created: response.status === 201 };
  }
  const problem = problemIn(json);
  if (!problem && (response.ok || GATEWAY_STATUSES.includes(response.status))) throw new NoAnswer();
  const { farm, files } = words;
  throw new KrechyError(farm.refused(problem ? farm.problem(problem, files.explain) : `HTTP ${response.status}`));
}

/** Has the farm let this browser watch. Returns whether that is its token. */
export async function signIn(given: string): Promise<boolean> {
  token = given;
  const { status } = await send("api/access", {}, AbortSignal.timeout(PATIENCE_MILLISECONDS));
  if (status === 401) return false;
  await connectToFarm();
  if (status !== 200) throw new KrechyError(words.farm.unreachable);
  if (wantsToken.value) throw new KrechyError(words.farm.cookieRefused);
  return true;
}

function send(path: string, body: string | object, signal: AbortSignal | null): Promise<Response> {
  const isText = typeof body === "string";
  return fetch(path, {
    method: "POST",
    headers: {
      "content-type": isText ? "text/plain; charset=utf-8" : "application/json",
      ...(token && { authorization: `Bearer ${token}` }),
    },
    body: isText ? body : JSON.stringify(body),
    signal,
  }).catch(() => {
    throw new NoAnswer(words.farm.unreachable);
  });
}

/** Shows a failure with `show`, and withdraws "the farm does not answer" as soon as it does. */
export function report(error: unknown, show: (text: string) => () => void = complain): void {
  const withdraw = show(messageOf(error));
  if (error instanceof NoAnswer) void linkRestored().then(withdraw);
}

function TokenForm({ wrong, close }: { wrong: boolean; close: (token?: string) => void }): JSX.Element {
  const [text, setText] = useState("");
  return (
    <DialogForm action={words.farm.tokenAction} onSubmit={() => close(text)} onCancel={close}>
      {wrong ? <Problem>{words.farm.tokenWrong}</Problem> : <p>{words.farm.tokenNeeded}</p>}
      <TokenField onChange={setText} />
    </DialogForm>
  );
}

export function TokenField({ onChange }: { onChange: (token: string) => void }): JSX.Element {
  return (
    <label class="field">
      {words.farm.token}
      {/* A header can hold no other characters. */}
      <input
        type="password"
        required
        pattern="[ -~]+"
        onInput={(event) => onChange(event.currentTarget.value.trim())}
      />
    </label>
  );
}
