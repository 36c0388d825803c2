/** Stored games as cards that lead to Replay. */
import { type FamilyView, type Game, readGame, type StoredGameView, storedGameSchema } from "@krechy/shared";
import type { ComponentChildren, JSX } from "preact";
import { useMemo } from "preact/hooks";
import { Thumbnail } from "../board/thumbnail.tsx";
import { useFetched } from "../farm/use-fetched.ts";
import { words } from "../language/language.ts";
import { Button } from "../ui/controls.tsx";
import { Icon } from "../ui/icons.tsx";
import { gameAddress } from "../view.ts";
import { Provenance } from "./provenance.tsx";
import { useSteadyRows } from "./rows.tsx";

export const GALLERY_SIZE = 12;

export function useStoredGame(id: number): StoredGameView | undefined {
  return useFetched(`api/games/${id}/details`, storedGameSchema, Infinity) ?? undefined;
}

export function useGameOf(stored: StoredGameView | undefined): Game | undefined {
  return useMemo(() => stored && readGame(stored.transcript, { variant: stored.variant }).game, [stored?.id]);
}

export function ReplayLink({ stored }: { stored: StoredGameView }): JSX.Element {
  return (
    <a class="button" href={gameAddress(stored.id)}>
      <Icon name="play" />
      {words.watch.replay}
    </a>
  );
}

/** A family's id and, for a record family, whose it is. */
export function FamilyMark({ family, knownFamily }: Pick<FamilyView, "family" | "knownFamily">): JSX.Element {
  return (
    <small class="family-mark" title={words.watch.familyMeaning}>
      {words.watch.family} <code>{family}</code> {knownFamily && <em>{words.watch.familyHolder(knownFamily)}</em>}
    </small>
  );
}

export function Gallery({ games }: { games: readonly StoredGameView[] }): JSX.Element {
  const exhibits = games.map((stored) => <Exhibit key={stored.id} stored={stored} />);
  const [rows, pointing] = useSteadyRows(exhibits, true);
  if (rows.length === 0) return <p class="quiet">{words.watch.noGames}</p>;
  return (
    <ul class="gallery" {...pointing}>
      {rows}
    </ul>
  );
}

/** The children stand below the link. */
export function Exhibit(props: { stored: StoredGameView; children?: ComponentChildren }): JSX.Element | null {
  const { stored, children } = props;
  const game = useGameOf(stored);
  if (!game) return null;
  return (
    <li>
      <a class="exhibit" href={gameAddress(stored.id)}>
        <span class="row spread">
          <b>{stored.score}</b>
          <small>{words.watch.kind(stored)}</small>
        </span>
        <Thumbnail game={game} />
        <FamilyMark family={stored.family} knownFamily={stored.knownFamily} />
        <Provenance stored={stored} insideLink />
      </a>
      {children}
    </li>
  );
}

interface PagerProps {
  readonly labels: readonly [back: string, on: string];
  /** Left out where there is no such page. */
  readonly onBack?: (() => void) | undefined;
  readonly onNext?: (() => void) | undefined;
}

export function Pager({ labels: [back, on], onBack, onNext }: PagerProps): JSX.Element {
  return (
    <div class="row">
      <Button icon="previous" disabled={!onBack} onClick={onBack}>
        {back}
      </Button>
      <Button icon="next" disabled={!onNext} onClick={onNext}>
        {on}
      </Button>
    </div>
  );
}
