import type { JSX } from "preact";
import { words } from "../language/language.ts";
import { Shelf } from "../replay/shelf.tsx";
import { Button } from "../ui/controls.tsx";
import { ask } from "../ui/dialog.tsx";
import { bringBack, earlierGames } from "./saved-games.ts";
import type { Session } from "./session.ts";

/** Offers the games that other moves have displaced, if there are any. */
export function EarlierButton({ disabled }: { disabled: boolean }): JSX.Element | null {
  const games = earlierGames.value.map((earlier) => ({ shelved: "earlierGame" as const, game: earlier.line, earlier }));
  const pick = async (): Promise<void> => {
    const picked = await ask<Session>(words.earlier.title, (close) => (
      <div class="stack">
        <p>{words.earlier.advice}</p>
        <Shelf games={games} onPick={({ earlier }) => close(earlier)} />
      </div>
    ));
    if (picked) bringBack(picked);
  };
  if (games.length === 0) return null;
  return (
    <Button disabled={disabled} onClick={pick}>
      {words.earlier.title} ({games.length})
    </Button>
  );
}
