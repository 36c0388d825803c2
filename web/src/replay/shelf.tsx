/** Games that are at hand for replaying. */
import { categoryOfSearch, type Game } from "@krechy/shared";
import type { JSX } from "preact";
import { Thumbnail } from "../board/thumbnail.tsx";
import { readText } from "../files/link.ts";
import { words } from "../language/language.ts";
import { computersGame, earlierGames, personalBest, personalBests, session } from "../play/saved-games.ts";
import { forgetPlace, type Replayed, showReplay } from "./replayed.ts";
import showcase from "./showcase.json" with { type: "json" };

export type Shelved = Replayed & Required<Pick<Replayed, "shelved">>;

let finds: Pick<Replayed, "game" | "metadata">[] | undefined;

/** Never empty, since the showcase is always there. */
export function shelvedGames(): Shelved[] {
  finds ??= showcase.map(readText).filter((reading) => reading.legal);
  return [
    { shelved: "yourGame", game: session.value.line },
    ...earlierGames.value.map(({ line }) => ({ shelved: "earlierGame", game: line })),
    ...Object.values(personalBests.value).map((game) => ({ shelved: "yourBest", game })),
    { shelved: "computersGame", game: computersGame.value },
    ...finds.map(({ game, metadata }) => ({ shelved: "showcase", game, metadata })),
  ].filter((entry): entry is Shelved => Boolean(entry.game?.moves.length));
}

/** What stands in the game's place on the shelf by now. Undefined if that place is empty. */
export function upToDate(entry: Replayed): Replayed | undefined {
  const { shelved, game: taken, other } = entry;
  const latest: Partial<Record<Shelved["shelved"], Game | null>> = {
    yourGame: session.value.line,
    yourBest: personalBest(taken),
    computersGame: computersGame.value,
  };
  const game = (shelved && latest[shelved]) ?? taken;
  if (shelved && game.moves.length === 0) return undefined;
  const second = other && upToDate(other);
  return game === taken && second === other ? entry : { ...entry, game, other: second };
}

export function takeDown(entry: Shelved): void {
  forgetPlace();
  showReplay(entry);
}

export function Shelf<Entry extends Shelved>({
  games,
  onPick,
}: {
  games: readonly Entry[];
  onPick: (entry: Entry) => void;
}): JSX.Element {
  return (
    <ul class="menu">
      {games.map((entry, index) => (
        <li key={index}>
          <button type="button" onClick={() => onPick(entry)}>
            <Thumbnail game={entry.game} />
            <span>
              {words.replay.shelved[entry.shelved]}
              <small>
                {words.watch.kind(categoryOfSearch(entry.game))} · {words.moves(entry.game.moves.length)}
              </small>
            </span>
          </button>
        </li>
      ))}
    </ul>
  );
}
