import {
  FORMATS,
  formatObstacle,
  type Game,
  isCross,
  isFreeVariant,
  type Metadata,
  messageOf,
  OUTPUT_FORMATS,
  type OutputFormat,
} from "@krechy/shared";
import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { words } from "../language/language.ts";
import { rememberOwnMoves } from "../play/saved-games.ts";
import { firstMoves } from "../play/session.ts";
import { Button, FilePicker, Switch } from "../ui/controls.tsx";
import { ask, DialogForm } from "../ui/dialog.tsx";
import { LinkField } from "../ui/link-field.tsx";
import { complain } from "../ui/notice.tsx";
import { fragmentFor } from "./link.ts";
import { openFiles, openText } from "./open.ts";
import { saveGame } from "./save.ts";

interface FileActionsProps {
  readonly game: Game;
  /** How many of its last moves are undone. The user may leave those out. */
  readonly undone?: number;
  readonly metadata?: Metadata;
  /** For a game that must not leave the page as it is. */
  readonly onlyOpen?: boolean;
}

export function FileActions({ game, undone = 0, metadata, onlyOpen }: FileActionsProps): JSX.Element {
  const open = async (): Promise<void> => {
    const source = await ask<File[] | string>(words.files.openTitle, (close) => <OpenForm multiple close={close} />);
    if (typeof source === "string") openText(source);
    else if (source) await openFiles(source);
  };
  const save = async (): Promise<void> => {
    const choice = await ask<[Game, OutputFormat]>(words.files.saveTitle, (close) => (
      <UndoneChoice game={game} undone={undone}>
        {(chosen) => <FormatList game={chosen} close={(format) => close([chosen, format])} />}
      </UndoneChoice>
    ));
    if (!choice) return;
    rememberOwnMoves(game);
    await saveGame(...choice, metadata).catch((error) => complain(words.files.notSaved(messageOf(error))));
  };
  const share = (): void => {
    rememberOwnMoves(game);
    void ask(words.files.shareTitle, () => (
      <UndoneChoice game={game} undone={undone}>
        {(chosen) => (
          <LinkField key={chosen.moves.length} link={new URL(fragmentFor(chosen, metadata), location.href).href}>
            <p>{words.files.shareAdvice}</p>
          </LinkField>
        )}
      </UndoneChoice>
    ));
  };
  return (
    <div class="row fill">
      <Button icon="open" onClick={open}>
        {words.files.open}
      </Button>
      <Button icon="save" disabled={onlyOpen} onClick={save}>
        {words.files.save}
      </Button>
      <Button icon="link" disabled={onlyOpen} onClick={share}>
        {words.files.share}
      </Button>
    </div>
  );
}

interface OpenFormProps {
  readonly close: (source?: File[] | string) => void;
  readonly multiple?: boolean;
  readonly advice?: string;
}

export function OpenForm({ close, multiple, advice }: OpenFormProps): JSX.Element {
  const [text, setText] = useState("");
  return (
    <DialogForm action={words.files.openText} onSubmit={() => close(text)} onCancel={close}>
      <FilePicker label={words.files.chooseFile} multiple={multiple} onPick={close} />
      <label class="field">
        {words.files.pasteHere}
        <textarea required rows={6} spellcheck={false} onInput={(event) => setText(event.currentTarget.value)} />
      </label>
      <p class="quiet">{advice ?? words.files.openAdvice}</p>
    </DialogForm>
  );
}

/** Hands on the game with its undone moves, unless the user switches them off. */
function UndoneChoice(props: {
  game: Game;
  undone: number;
  children: (chosen: Game) => ComponentChildren;
}): JSX.Element {
  const { game, undone } = props;
  const [included, setIncluded] = useState(true);
  const left = included ? 0 : undone;
  const chosen = firstMoves(game, game.moves.length - left);
  return (
    <div class="stack">
      {undone > 0 && (
        <div>
          <Switch label={words.files.withUndone(undone)} on={included} onChange={setIncluded} />
          <p class="quiet" role="status">
            {words.files.holds(chosen.moves.length, left)}
          </p>
        </div>
      )}
      {props.children(chosen)}
    </div>
  );
}

function FormatList({ game, close }: { game: Game; close: (format: OutputFormat) => void }): JSX.Element {
  const hasOwnStart = isFreeVariant(game.variant) || !isCross(game);
  return (
    <ul class="menu">
      {OUTPUT_FORMATS.map((format) => {
        const fits = formatObstacle(game, format) === undefined;
        const [name, use] = words.files.formats[format];
        return (
          <li key={format}>
            <button type="button" disabled={!fits} onClick={() => close(format)}>
              <span>
                {name}
                <small>{fits ? use : hasOwnStart ? words.files.cannotHoldStart : words.files.cannotHold}</small>
              </span>
              <code>.{FORMATS[format].extension}</code>
            </button>
          </li>
        );
      })}
    </ul>
  );
}
