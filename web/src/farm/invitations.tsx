/** Giving a guest a link, and withdrawing it. */
import {
  addressToInvite,
  DEFAULT_GUEST_THREADS,
  guestSchema,
  type Invited,
  invitedSchema,
  isLoopback,
  MAX_THREADS,
  workerNameSchema,
} from "@krechy/shared";
import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { words } from "../language/language.ts";
import { NumberField, Problem } from "../ui/controls.tsx";
import { ask, confirm } from "../ui/dialog.tsx";
import { lazy } from "../ui/lazy.ts";
import { LinkField } from "../ui/link-field.tsx";
import { announce } from "../ui/notice.tsx";
import { GUESTS_REFRESH_SECONDS } from "../watch/refresh.ts";
import { noteChange } from "./connection.ts";
import { RequestForm } from "./request-form.tsx";
import { post } from "./requests.tsx";
import { fetchText, useFetched } from "./use-fetched.ts";

const QrCode = lazy(async () => (await import("../ui/qr-code.tsx")).QrCode);

export async function inviteGuest(): Promise<void> {
  const invited = await ask<Invited>(words.guests.invite, (close) => <InviteForm close={close} />);
  if (invited) await showLink(invited);
}

export async function revokeGuest(name: string): Promise<void> {
  const { revoke, revokeText, revokeAction, revoked } = words.guests;
  if (!(await confirm(`${revoke(name)}?`, revokeText, revokeAction))) return;
  if (!(await post("api/guests/revoke", guestSchema, { name }))) return;
  noteChange();
  announce(revoked(name));
}

async function askToReplace(name: string, cancelled: AbortSignal): Promise<{ replace: boolean } | undefined> {
  const { replaceTitle, replaceText, replaceAction } = words.guests;
  // Without an answer the invitation goes as it is, and the farm refuses to replace a link.
  const guests = guestSchema.array().safeParse(JSON.parse((await fetchText("api/guests")) ?? "[]")).data;
  if (cancelled.aborted || !guests?.some((guest) => guest.name === name)) return { replace: false };
  return (await confirm(replaceTitle(name), replaceText, replaceAction)) ? { replace: true } : undefined;
}

/** A link that was replaced cannot come back, so the new one is shown instead. */
async function takeBackLink(invited: Invited): Promise<void> {
  const isRevoked = !invited.replaced && (await post("api/guests/revoke", guestSchema, { name: invited.name }));
  if (!isRevoked) await showLink(invited);
}

function InviteForm({ close }: { close: (invited?: Invited) => void }): JSX.Element {
  const [name, setName] = useState("");
  const [maxThreads, setMaxThreads] = useState<number>();
  // Behind a proxy only the page knows under which address the farm is reached.
  const body = { name: name.trim(), maxThreads, address: addressToInvite(location.href) };
  return (
    <RequestForm
      path="api/guests"
      body={body}
      schema={invitedSchema}
      action={words.guests.make}
      close={close}
      approve={(cancelled) => askToReplace(body.name, cancelled)}
      onLate={takeBackLink}
    >
      <p>{words.guests.meaning}</p>
      <div class="fields">
        <label class="field">
          {words.guests.name}
          <input
            required
            maxLength={workerNameSchema.maxLength ?? undefined}
            onInput={({ currentTarget }) => setName(currentTarget.value)}
          />
        </label>
        <NumberField
          label={words.guests.mostThreads}
          placeholder={String(DEFAULT_GUEST_THREADS)}
          min={1}
          max={MAX_THREADS}
          value={maxThreads}
          onChange={setMaxThreads}
        />
      </div>
    </RequestForm>
  );
}

async function showLink(invited: Invited): Promise<void> {
  noteChange();
  await ask(words.guests.linkFor(invited.name), () => <ShownLink {...invited} />);
}

function ShownLink({ name, url, replaced, guarded }: Invited): JSX.Element {
  const guests = useFetched("api/guests", guestSchema.array(), GUESTS_REFRESH_SECONDS);
  const invitedAt = guests?.find((guest) => guest.name === name)?.invitedAt;
  const { host, hostname } = new URL(url);
  const isHere = isLoopback(hostname);
  const first = useRef(invitedAt);
  first.current ??= invitedAt;
  if (guests && (!invitedAt || invitedAt !== first.current)) return <Problem>{words.guests.revoked(name)}</Problem>;
  return (
    <LinkField link={url}>
      <QrCode text={url} label={words.guests.qrCode} />
      <p>
        {words.guests.shownOnce} {replaced && words.guests.replaced}
      </p>
      {isHere && <p class="quiet">{words.guests.onlyHere}</p>}
      {!isHere && isLoopback(location.hostname) && <p class="quiet">{words.guests.sameNetwork(host)}</p>}
      {!guarded && <p class="quiet">{words.guests.unguarded}</p>}
    </LinkField>
  );
}
