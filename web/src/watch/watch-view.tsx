import { DEFAULT_VARIANT, type HuntState, type HuntView, huntDetailSchema, type Status } from "@krechy/shared";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { farm } from "../farm/connection.ts";
import { startHunt } from "../farm/hunt-forms.tsx";
import { useFetched } from "../farm/use-fetched.ts";
import { words } from "../language/language.ts";
import { Button, Problem, Section } from "../ui/controls.tsx";
import { pickedHunt } from "../view.ts";
import { Credits, Guests } from "./credits.tsx";
import { FarmAlarm } from "./farm-news.tsx";
import { HuntReport } from "./hunt-report.tsx";
import { Hunts, Workers } from "./ledgers.tsx";
import { detailRefreshSeconds } from "./refresh.ts";
import { SignIn } from "./sign-in.tsx";
import { holdUnderPointer } from "./steady.ts";
import { BestGames, Imports } from "./stored-games.tsx";

const RANK: Readonly<Record<HuntState, number>> = { running: 0, paused: 1, finished: 2 };

export function WatchView(): JSX.Element {
  const { link, status, refusal } = farm.value;
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => holdUnderPointer(element.current as HTMLElement), []);
  return (
    <div ref={element} class={link === "lost" ? "watch stale" : "watch"}>
      <FarmAlarm />
      {link === "unknown" && <p class="quiet">{words.watch.connecting}</p>}
      {link === "absent" && (
        <Section class="card no-farm" title={words.watch.noFarm}>
          <p>{words.watch.noFarmAdvice}</p>
          <code>npx krechy hunt</code>
        </Section>
      )}
      {link === "locked" && refusal && <SignIn refusal={refusal} />}
      {status && <Overview status={status} />}
    </div>
  );
}

/** With no hunt picked, only a new one moves the view on; a hunt that pauses or ends stays in it until it is deleted. */
function useLeadingId(listed: readonly HuntView[]): number | undefined {
  const leading = useRef<{ id: number | undefined; newestId: number }>({ id: undefined, newestId: 0 });
  const newestId = Math.max(...listed.map(({ id }) => id));
  const isListed = listed.some(({ id }) => id === leading.current.id);
  if (!isListed || newestId > leading.current.newestId) leading.current = { id: listed[0]?.id, newestId };
  return leading.current.id;
}

function Overview({ status }: { status: Status }): JSX.Element {
  const listed = status.hunts.toSorted((a, b) => RANK[a.state] - RANK[b.state] || b.id - a.id);
  const leadingId = useLeadingId(listed);
  const shownId = pickedHunt.value ?? leadingId;
  const live = listed.find(({ id }) => id === shownId);
  const path = shownId === undefined ? undefined : `api/hunts/${shownId}`;
  const detail = useFetched(path, huntDetailSchema, detailRefreshSeconds(live?.seconds ?? Infinity));
  // A status leaves out the oldest hunts, but they keep their addresses.
  const hunt = live ?? detail;
  return (
    <>
      {hunt === null && <Problem>{words.watch.noSuchHunt(shownId as number)}</Problem>}
      {hunt && <HuntReport key={hunt.id} hunt={hunt} detail={detail ?? undefined} />}
      <div class="halves">
        <Section class="card" title={words.watch.hunts}>
          <Hunts hunts={hunt && !live ? [...listed, hunt] : listed} shownId={shownId} />
          <Button primary={!hunt} icon="plus" onClick={() => startHunt()}>
            {words.farm.newHunt}
          </Button>
        </Section>
        <Section class="card" title={words.watch.workers}>
          <Workers workers={status.workers} />
        </Section>
      </div>
      <BestGames huntId={shownId} huntKind={hunt ?? { variant: DEFAULT_VARIANT }} />
      <div class="halves">
        <Credits />
        <Guests />
      </div>
      <Imports />
    </>
  );
}
