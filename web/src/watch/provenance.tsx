import { plainText, type StoredGameView } from "@krechy/shared";
import type { ComponentChildren, JSX } from "preact";
import { words } from "../language/language.ts";
import { gameAddress, huntAddress } from "../view.ts";

/** A file may give any length of text as its author. Replay shows more of it. */
const AUTHOR_LENGTH = 80;

/** Where a stored game came from. Only a game from the bare start is called a find. A card, which is one link, says less. */
export function Provenance({ stored, insideLink }: { stored: StoredGameView; insideLink?: boolean }): JSX.Element {
  const { id, origin, derivedFrom, huntId, strategy, seed, worker, mergedFrom, metadata, createdAt } = stored;
  const link = (text: string, address: string): ComponentChildren => (insideLink ? text : <a href={address}>{text}</a>);
  const details = [
    link(words.watch.game(id), gameAddress(id)),
    typeof metadata.author === "string" && plainText(metadata.author, AUTHOR_LENGTH),
    huntId !== null && link(words.watch.hunt(huntId), huntAddress(huntId)),
    derivedFrom !== null && link(words.watch.fromGame(derivedFrom), gameAddress(derivedFrom)),
    !insideLink && strategy && words.strategyName(strategy),
    !insideLink && seed !== null && words.watch.seed(seed),
    worker,
    mergedFrom && words.watch.mergedFrom(plainText(mergedFrom.source, AUTHOR_LENGTH)),
    words.instant(createdAt),
  ].filter(Boolean);
  return (
    <span class="provenance">
      <span class={`tag ${origin}`}>{words.watch.origins[origin]}</span>
      <small>{details.flatMap((detail, index) => (index > 0 ? [" · ", detail] : [detail]))}</small>
    </span>
  );
}
