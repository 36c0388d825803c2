/** Picks the game to lay over the replayed one: a stored game, a file or text, or one from the shelf. */
import { KrechyError } from "@krechy/shared";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { hasFarm } from "../farm/connection.ts";
import { report } from "../farm/requests.tsx";
import { OpenForm } from "../files/file-actions.tsx";
import { readText } from "../files/link.ts";
import { readFile, replayedOf, whyNotOpened } from "../files/open.ts";
import { words } from "../language/language.ts";
import { Button, NumberField, onSubmit } from "../ui/controls.tsx";
import { ask } from "../ui/dialog.tsx";
import { isBeginning, type Replayed, showReplay } from "./replayed.ts";
import { Shelf, shelvedGames } from "./shelf.tsx";
import { fetchStoredGame } from "./stored.ts";

/** A number is that of a stored game. */
type Choice = number | File | string | Replayed;

export function CompareButton({ source }: { source: Replayed }): JSX.Element {
  const { action, title } = words.compare;
  const compare = async (): Promise<void> => {
    const choice = await ask<Choice>(title, (close) => <Choices close={close} />);
    const other = choice === undefined ? undefined : await gameOf(choice).catch(report);
    if (other) showReplay({ ...source, other });
  };
  return <Button onClick={compare}>{action}</Button>;
}

/** Throws unless the choice holds a whole, legal game. */
async function gameOf(choice: Choice): Promise<Replayed> {
  if (typeof choice === "number") return fetchStoredGame(choice);
  if (typeof choice === "object" && !(choice instanceof File)) return choice;
  const [reading, name] = choice instanceof File ? [await readFile(choice), choice.name] : [readText(choice)];
  const other = reading && replayedOf(reading, name);
  if (other && !isBeginning(other)) return other;
  throw new KrechyError(whyNotOpened(reading, name));
}

function Choices({ close }: { close: (choice?: Choice) => void }): JSX.Element {
  const [id, setId] = useState<number>();
  return (
    <div class="stack">
      {hasFarm.value && (
        <form class="row fill" onSubmit={onSubmit(() => close(id))}>
          <NumberField label={words.compare.stored} required min={1} value={id} onChange={setId} />
          <Button class="button tight" type="submit">
            {words.compare.takeStored}
          </Button>
        </form>
      )}
      <OpenForm close={(source) => close(Array.isArray(source) ? source[0] : source)} />
      <h3>{words.replay.shelf}</h3>
      <Shelf games={shelvedGames()} onPick={close} />
    </div>
  );
}
