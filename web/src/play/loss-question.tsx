/** The question that comes before any work of the player's is wiped. */
import { type Game, messageOf } from "@krechy/shared";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Thumbnail } from "../board/thumbnail.tsx";
import { saveGame } from "../files/save.ts";
import { words } from "../language/language.ts";
import { Button, Problem } from "../ui/controls.tsx";
import { confirm } from "../ui/dialog.tsx";

/** A game with all its moves, or starting dots as a game without any. */
export interface Loss {
  readonly game: Game;
  /** How many of the moves are undone. */
  readonly undone: number;
}

export function confirmLosses(losses: readonly Loss[]): Promise<boolean> {
  const { title, dotsTitle, action, dotsAction } = words.replace;
  const onlyDots = losses.every(({ game }) => game.moves.length === 0);
  const offers = losses.map((loss) => <LossOffer key={loss} {...loss} />);
  return onlyDots ? confirm(dotsTitle, offers, dotsAction) : confirm(title, offers, action);
}

function LossOffer({ game, undone }: Loss): JSX.Element {
  const [saved, setSaved] = useState<{ failure?: string }>();
  const save = (): Promise<void> =>
    saveGame(game, "krechy").then(
      () => setSaved({}),
      (error) => setSaved({ failure: messageOf(error) }),
    );
  const hasMoves = game.moves.length > 0;
  return (
    <div class="loss">
      <Thumbnail game={game} />
      <div class="stack">
        <p>{hasMoves ? words.replace.text(game.moves.length, undone) : words.replace.startText}</p>
        <div class="row">
          <Button icon="save" onClick={save}>
            {hasMoves ? words.replace.saveGame : words.replace.saveDots}
          </Button>
          <span role="status">{saved && !saved.failure && words.replace.saved}</span>
        </div>
        {saved?.failure && <Problem>{saved.failure}</Problem>}
      </div>
    </div>
  );
}
