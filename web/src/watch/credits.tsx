/** Who has done what for the farm, and who holds a guest's link. */
import { creditSchema, guestSchema } from "@krechy/shared";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { inviteGuest, revokeGuest } from "../farm/invitations.tsx";
import { report } from "../farm/requests.tsx";
import { useFetched } from "../farm/use-fetched.ts";
import { words } from "../language/language.ts";
import { Button, IconButton, Section } from "../ui/controls.tsx";
import { CREDITS_REFRESH_SECONDS, GUESTS_REFRESH_SECONDS } from "./refresh.ts";
import { Ledger } from "./rows.tsx";

export function Credits(): JSX.Element {
  const credits = useFetched("api/credits", creditSchema.array(), CREDITS_REFRESH_SECONDS);
  return (
    <Section class="card credits" title={words.credits.title}>
      {credits?.length === 0 && <p class="quiet">{words.credits.none}</p>}
      {credits?.[0] && (
        <Ledger>
          {credits.map((credit) => (
            <li key={credit.name}>
              <span class="entry">
                <span>
                  <b>{credit.name}</b> {credit.guest && <span class="state">{words.credits.guest}</span>}
                </span>
                <small>{words.credits.work(credit)}</small>
                {credit.best && <small>{words.credits.finds(credit.finds, credit.best)}</small>}
              </span>
              <span class="amount">
                {words.compact(credit.moves)}
                <small>{words.credits.moves}</small>
              </span>
            </li>
          ))}
        </Ledger>
      )}
    </Section>
  );
}

export function Guests(): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  const invite = (): void => {
    setOpen(true);
    void inviteGuest();
  };
  return (
    <Section class="card guests" title={words.guests.title}>
      <p class="quiet">{words.guests.meaning}</p>
      <div class="row">
        <Button icon="link" onClick={invite}>
          {words.guests.invite}
        </Button>
        <Button aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          {isOpen ? words.guests.hide : words.guests.list}
        </Button>
      </div>
      {isOpen && <GuestList />}
    </Section>
  );
}

function GuestList(): JSX.Element | null {
  const guests = useFetched("api/guests", guestSchema.array(), GUESTS_REFRESH_SECONDS);
  if (!guests) return null;
  if (guests.length === 0) return <p class="quiet">{words.guests.none}</p>;
  return (
    <Ledger>
      {guests.map(({ name, threads, maxThreads, invitedAt }) => (
        <li key={name}>
          <span class="entry">
            <b>{name}</b>
            <small>{words.guests.lends(threads, maxThreads, words.instant(invitedAt))}</small>
          </span>
          <IconButton icon="close" label={words.guests.revoke(name)} onClick={() => revokeGuest(name).catch(report)} />
        </li>
      ))}
    </Ledger>
  );
}
