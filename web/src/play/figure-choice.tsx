/** Play in a variant with a fixed start: which figure that is. */
import { figureOf, type Game, isFigureName, namedIfKnown, newGame, readFigure, type Start } from "@krechy/shared";
import type { JSX } from "preact";
import { OpenForm } from "../files/file-actions.tsx";
import { bytesOf, explainError } from "../files/open.ts";
import { words } from "../language/language.ts";
import { Button } from "../ui/controls.tsx";
import { ask } from "../ui/dialog.tsx";
import { FigureSelect } from "../ui/figure-select.tsx";
import { complain } from "../ui/notice.tsx";
import { replaceGame } from "./saved-games.ts";
import { sessionOf } from "./session.ts";

export function FigureChoice({ game, disabled }: { game: Game; disabled: boolean }): JSX.Element {
  const { variant } = game;
  const begin = (start: Start): void => void replaceGame(sessionOf(newGame(variant, namedIfKnown(start, variant))));
  const open = async (): Promise<void> => {
    const source = await ask<File[] | string>(words.start.open, (close) => (
      <OpenForm close={close} advice={words.start.openAdvice} />
    ));
    if (!source) return;
    const bytes = await bytesOf(new Blob([source].flat()));
    const figure = bytes && readFigure(bytes);
    if (figure && "dots" in figure) begin(figure.dots);
    else complain(figure ? explainError(figure.error) : words.files.unreadable);
  };
  return (
    <>
      <FigureSelect
        variant={variant}
        value={figureOf(game)}
        disabled={disabled}
        onChange={(name) => isFigureName(name) && begin(name)}
      />
      <Button icon="open" disabled={disabled} onClick={open}>
        {words.start.open}
      </Button>
    </>
  );
}
