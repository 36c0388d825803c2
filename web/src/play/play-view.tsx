import { categoryOfSearch, type Game, isFreeVariant } from "@krechy/shared";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { type Run, run, suggestion } from "../computer/computer.ts";
import { ComputerPanel } from "../computer/computer-panel.tsx";
import { FarmActions } from "../farm/farm-actions.tsx";
import { FileActions } from "../files/file-actions.tsx";
import { words } from "../language/language.ts";
import { prefer, preferences } from "../preferences.ts";
import { Button, Figure, IconButton, Problem, Section, Switch } from "../ui/controls.tsx";
import { storageRefused } from "../ui/saved-signal.ts";
import { EarlierButton } from "./earlier-button.tsx";
import { FigureChoice } from "./figure-choice.tsx";
import { useUndoKeys } from "./keys.ts";
import { PlayBoard } from "./play-board.tsx";
import { Keys, Rules } from "./rules.tsx";
import { changeSession, personalBest, playMove, replaceGame, session } from "./saved-games.ts";
import { beginsWith, firstMoves, sessionOf, shownGame, stepBy } from "./session.ts";
import { startDraft } from "./start-draft.ts";
import { StartEditor } from "./start-editor.tsx";
import { useTurn } from "./use-turn.ts";
import { pickVariant, VariantSelect } from "./variant-select.tsx";

export function PlayView(): JSX.Element {
  const draft = startDraft.value;
  // Another tab may begin a draft while the computer plays in this one, whose Stop button must stay.
  const computing = run.value;
  return draft && !computing ? <StartEditor draft={draft} /> : <GameInPlay />;
}

function GameInPlay(): JSX.Element {
  const current = session.value;
  const computing = run.value;
  const lastSuggestion = suggestion.value;
  const { hints, numbers, liveDrawing } = preferences.value;
  const game = useMemo(() => shownGame(current), [current]);
  const best = personalBest(game);
  const fits = lastSuggestion?.position.moves.length === game.moves.length && beginsWith(game, lastSuggestion.position);
  const suggested = fits ? lastSuggestion : undefined;
  const turn = useTurn(game, playMove, suggested?.move);
  const showsResult = computing?.end !== undefined;
  // The rules come first until there is a game to see to.
  const rulesFirst = current.line.moves.length === 0;
  const rules = <Rules category={categoryOfSearch(game)} />;

  return (
    <div class="desk">
      <PlayBoard
        game={game}
        turn={turn}
        suggestion={suggested}
        borrowed={computing && borrowedBoard(computing, liveDrawing)}
      />
      <div class="panel">
        {rulesFirst && rules}
        <div class="stack">
          <dl class="figures">
            <Figure name="score" label={showsResult ? words.play.yourScore : words.score} value={game.moves.length} />
            <Figure name="open" label={words.movesOpen} value={turn.legalMoves.length} />
            <Figure name="personal-best" label={words.play.personalBest} value={best?.moves.length ?? "–"} />
          </dl>
          <History shown={current.shown} length={current.line.moves.length} locked={computing !== undefined} />
          <EarlierButton disabled={computing !== undefined} />
          <div class="row">
            <Switch label={words.play.hints} on={hints} onChange={(on) => prefer({ hints: on })} />
            <Switch label={words.moveNumbers} on={numbers} onChange={(on) => prefer({ numbers: on })} />
          </div>
          {storageRefused.value && <Problem>{words.play.notStored}</Problem>}
        </div>
        <Section class="computer" title={words.computer.title}>
          <ComputerPanel game={game} ended={turn.legalMoves.length === 0} />
        </Section>
        <Section title={words.play.game}>
          <NewGame game={game} locked={computing !== undefined} />
          {computing?.end ? (
            <FileActions game={computing.best} />
          ) : (
            <FileActions game={current.line} undone={current.line.moves.length - current.shown} />
          )}
          <FarmActions game={computing?.end ? computing.best : game} line={computing?.end ? undefined : current.line} />
        </Section>
        {!rulesFirst && rules}
        <Keys />
      </div>
    </div>
  );
}

function borrowedBoard(
  { position, best, trying, end }: Run,
  liveDrawing: boolean,
): { game: Game; frame: Game; settled: boolean; advice: string } {
  if (end) {
    return {
      game: best,
      frame: best,
      settled: true,
      advice: `${words.computer.ends[end]} ${words.computer.result(best.moves.length)}`,
    };
  }
  const [game, frame] = liveDrawing ? [trying, best] : [position, position];
  return { game, frame, settled: !liveDrawing, advice: words.computer.searching(position.moves.length) };
}

function History({ shown, length, locked }: { shown: number; length: number; locked: boolean }): JSX.Element {
  const step = (moves: number): void => changeSession(stepBy(session.value, moves));
  useUndoKeys(locked ? undefined : step);
  const [noUndo, noRedo] = [locked || shown === 0, locked || shown === length];
  return (
    <div class="row fill">
      <IconButton icon="first" label={words.play.undoAll} disabled={noUndo} onClick={() => step(-Infinity)} />
      <Button icon="undo" repeats disabled={noUndo} onClick={() => step(-1)}>
        {words.play.undo}
      </Button>
      <Button icon="redo" repeats disabled={noRedo} onClick={() => step(1)}>
        {words.play.redo}
      </Button>
      <IconButton icon="last" label={words.play.redoAll} disabled={noRedo} onClick={() => step(Infinity)} />
    </div>
  );
}

function NewGame({ game, locked }: { game: Game; locked: boolean }): JSX.Element {
  const { variant } = game;
  const begin = (): void => void replaceGame(sessionOf(firstMoves(game, 0)));
  return (
    <>
      <VariantSelect value={variant} disabled={locked} />
      {!isFreeVariant(variant) && <FigureChoice game={game} disabled={locked} />}
      <Button icon="sheet" disabled={locked} onClick={begin}>
        {words.play.newGame}
      </Button>
      {isFreeVariant(variant) && (
        <Button icon="pencil" disabled={locked} onClick={() => pickVariant(variant)}>
          {words.start.edit}
        </Button>
      )}
    </>
  );
}
