import { replay } from "@krechy/shared";
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { Board } from "../board/board.tsx";
import { dropResult } from "../computer/computer.ts";
import { canCheckEnding, EndingCheck } from "../computer/ending-check.tsx";
import { FarmActions } from "../farm/farm-actions.tsx";
import { FileActions } from "../files/file-actions.tsx";
import { words } from "../language/language.ts";
import { personalBests, replaceGame, session } from "../play/saved-games.ts";
import { firstMoves, sessionOf } from "../play/session.ts";
import { prefer, preferences } from "../preferences.ts";
import { Button, Figure, IconButton, Section, Switch } from "../ui/controls.tsx";
import { isDialogOpen } from "../ui/dialog.tsx";
import { useListener } from "../ui/use-listener.ts";
import { goToView } from "../view.ts";
import { Provenance } from "../watch/provenance.tsx";
import { CompareButton } from "./compare-button.tsx";
import { Comparing } from "./comparing.tsx";
import { Credits, Findings, OffLineKey, OtherVariants, Symmetry } from "./findings.tsx";
import { addressOf, isBeginning, placeAt, placeIn, type Replayed, replayed, titleOf } from "./replayed.ts";
import { Shelf, type Shelved, shelvedGames, takeDown, upToDate } from "./shelf.tsx";
import { frameOf, WrongMove } from "./wrong-move.tsx";

const MOVES_A_SECOND = [1, 4, 12] as const;

/** The keys that work anywhere on the page, each with the controls that need it themselves. */
const PAGE_KEYS: Readonly<Record<string, string>> = {
  ArrowLeft: "select, input[type=range]",
  ArrowRight: "select, input[type=range]",
  " ": "select, button, summary, input[type=checkbox]",
};

export function ReplayView(): JSX.Element {
  const shelf = shelvedGames();
  const picked = replayed.value;
  // The computer's game is looked up on arrival only: a check of its ending replaces it while it is shown.
  const opened = useMemo(() => picked && upToDate(picked), [picked, session.value.line, personalBests.value]);
  const source: Replayed = opened ?? (shelf[0] as Shelved);
  // The header's link leads to a bare address, which could not be copied to share the game.
  const restoreAddress = (): void => {
    if (opened && location.hash === "#replay") history.replaceState(null, "", addressOf(opened));
  };
  useLayoutEffect(restoreAddress, [opened]);
  useListener("hashchange", restoreAddress);
  if (source.other) return <Comparing key={source} first={source} other={source.other} />;
  return <Player key={opened ?? source.game} source={source} shelf={shelf} />;
}

/** Hands keys to `onKey`, which returns whether it used one, wherever the focus is. */
function usePageKeys(onKey: (key: string) => boolean): void {
  useListener("keydown", (event) => {
    const owners = PAGE_KEYS[event.key];
    const taken = event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey || isDialogOpen();
    if (owners && !taken && !(event.target as Element).matches(owners) && onKey(event.key)) event.preventDefault();
  });
}

function Player({ source, shelf }: { source: Replayed; shelf: readonly Shelved[] }): JSX.Element {
  const { numbers } = preferences.value;
  const { game: whole, metadata, stored, error } = source;
  const length = whole.moves.length;
  const [shown, setShown] = useState(() => placeIn(whole));
  const stage = useRef<HTMLDivElement>(null);
  const [playing, setPlaying] = useState(false);
  const [speed, setSpeed] = useState<number>(MOVES_A_SECOND[1]);
  const game = useMemo(() => firstMoves(whole, shown), [whole, shown]);
  const frame = useMemo(() => frameOf(source), [source]);
  const open = useMemo(() => replay(game).position.legalMoves().length, [game]);
  const ended = useMemo(() => replay(whole).position.legalMoves().length === 0, [whole]);

  useLayoutEffect(() => placeAt(whole, shown), [shown]);
  useEffect(() => {
    // Left on the button that opened the game, the focus would have space press that again.
    const onButton = document.activeElement?.matches("button") && !isDialogOpen();
    if (onButton) stage.current?.querySelector<HTMLElement>("[tabindex='0']")?.focus({ preventScroll: true });
  }, []);
  useEffect(() => {
    if (shown === length) setPlaying(false);
    const timer = playing && shown < length ? setTimeout(() => setShown(shown + 1), 1000 / speed) : undefined;
    return () => clearTimeout(timer);
  }, [playing, shown, speed]);

  const seek = (moveCount: number): void => {
    setPlaying(false);
    setShown(Math.max(0, Math.min(length, moveCount)));
  };
  const toggle = (): void => {
    if (shown === length) setShown(0);
    setPlaying(!playing);
  };
  const onKey = (key: string): boolean => {
    const moveCount = { ArrowLeft: shown - 1, ArrowRight: shown + 1, Home: 0, End: length }[key];
    if (moveCount !== undefined) seek(moveCount);
    else if (key === " ") toggle();
    return moveCount !== undefined || key === " ";
  };
  usePageKeys(onKey);
  const takeOver = async (): Promise<void> => {
    setPlaying(false);
    if (!(await replaceGame(sessionOf(whole, shown)))) return;
    dropResult();
    goToView("play");
  };

  return (
    <div class="desk">
      <div class="stage" ref={stage}>
        <Board
          game={game}
          frame={frame}
          label={words.board.replayLabel}
          numbers={numbers}
          markLast={!(error && shown === length)}
          follow={(game.moves.at(-1) ?? whole.moves[0])?.dot}
          onKey={onKey}
          over={shown === length && <WrongMove source={source} />}
        />
        <div class="advice transport">
          <div class="row">
            <IconButton icon="first" label={words.replay.first} onClick={() => seek(0)} />
            <IconButton repeats icon="previous" label={words.replay.previous} onClick={() => seek(shown - 1)} />
            <IconButton
              class="button square primary"
              icon={playing ? "pause" : "play"}
              label={playing ? words.replay.pause : words.replay.autoplay}
              onClick={toggle}
            />
            <IconButton repeats icon="next" label={words.replay.next} onClick={() => seek(shown + 1)} />
            <IconButton icon="last" label={words.replay.last} onClick={() => seek(length)} />
            <select
              aria-label={words.replay.speed}
              value={speed}
              onChange={(event) => setSpeed(Number(event.currentTarget.value))}
            >
              {MOVES_A_SECOND.map((rate) => (
                <option key={rate} value={rate}>
                  {rate}/s
                </option>
              ))}
            </select>
          </div>
          <input
            type="range"
            aria-label={words.replay.move}
            max={length}
            value={shown}
            onInput={(event) => seek(event.currentTarget.valueAsNumber)}
          />
        </div>
      </div>
      <div class="panel">
        <div class="stack">
          <Findings source={source} />
          <dl class="figures">
            <Figure name="move" label={words.replay.move} value={shown} />
            <Figure name="open" label={words.movesOpen} value={open} />
            <Figure name="score" label={words.score} value={length} />
          </dl>
          <Button primary onClick={takeOver}>
            {words.replay.takeOver}
          </Button>
          <Switch label={words.moveNumbers} on={numbers} onChange={(on) => prefer({ numbers: on })} />
        </div>
        <Section title={titleOf(source)}>
          <Credits source={source} />
          <Symmetry game={whole} />
          <OffLineKey game={whole} />
          <OtherVariants source={source} />
          {stored && <Provenance stored={stored} />}
          <FileActions game={whole} metadata={metadata} onlyOpen={isBeginning(source)} />
          {!isBeginning(source) && <CompareButton source={source} />}
          {ended && canCheckEnding(whole) && <EndingCheck game={whole} />}
          {!isBeginning(source) && <FarmActions position={game} game={whole} metadata={metadata} />}
        </Section>
        <Section title={words.replay.shelf}>
          <Shelf games={shelf} onPick={takeDown} />
        </Section>
      </div>
    </div>
  );
}
