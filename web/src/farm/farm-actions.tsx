import { type Game, type Metadata, storedGameSchema } from "@krechy/shared";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { portableText } from "../files/link.ts";
import { words } from "../language/language.ts";
import { Button } from "../ui/controls.tsx";
import { announce } from "../ui/notice.tsx";
import { gameAddress } from "../view.ts";
import { hasFarm, noteChange, wantsToken } from "./connection.ts";
import { startHunt } from "./hunt-forms.tsx";
import { post, report } from "./requests.tsx";

interface FarmActionsProps {
  readonly game: Game;
  /** The part of the game that is on the board, if not all. */
  readonly position?: Game;
  /** The game with its undone moves, if it has any. */
  readonly line?: Game;
  readonly metadata?: Metadata;
}

/** Sends the game on the board to the farm. Without a farm there is nothing to show. */
export function FarmActions({ game, position = game, line = game, metadata }: FarmActionsProps): JSX.Element | null {
  const [submitted, setSubmitted] = useState<{ game: Game; id: number }>();
  if (!hasFarm.value && !wantsToken.value) return null;
  const submit = async (): Promise<void> => {
    const query = new URLSearchParams({ variant: game.variant });
    const sent = await post(`api/games?${query}`, storedGameSchema, portableText(game, metadata)).catch(report);
    if (!sent) return;
    announce((sent.created ? words.farm.stored : words.farm.known)(sent.answer.id));
    setSubmitted({ game, id: sent.answer.id });
    noteChange();
  };
  return (
    <>
      <div class="row fill">
        <Button onClick={() => startHunt({ position, line, metadata })}>{words.farm.huntFromHere}</Button>
        <Button onClick={submit} disabled={game.moves.length === 0}>
          {words.farm.submit}
        </Button>
      </div>
      {submitted?.game === game && (
        <a class="address" href={gameAddress(submitted.id)}>
          {words.farm.openStored(submitted.id)}
        </a>
      )}
    </>
  );
}
