import {
  DEFAULT_STRATEGY,
  findsGames,
  type Game,
  MAX_GAME_MOVES,
  type Strategy,
  strategiesAfter,
} from "@krechy/shared";
import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { words } from "../language/language.ts";
import { prefer, preferences } from "../preferences.ts";
import { Button, Figure, NumberField, onSubmit, Select, Switch } from "../ui/controls.tsx";
import { dropResult, keepResult, playOn, type Run, run, stop, suggest, thinking } from "./computer.ts";
import { canCheckEnding, EndingCheck } from "./ending-check.tsx";
import { searchedVariant } from "./messages.ts";

const settings = signal<{ strategy: Strategy; target?: number; maxMoves?: number }>({ strategy: DEFAULT_STRATEGY });

export function ComputerPanel({ game, ended }: { game: Game; ended: boolean }): JSX.Element {
  const current = run.value;
  if (current) return <Progress run={current} />;
  if (ended && canCheckEnding(game)) return <EndingCheck game={game} />;
  const variant = searchedVariant(game.variant);
  const offered = strategiesAfter(variant).filter(findsGames);
  if (offered.length === 0) return <p class="quiet">{words.computer.cannotPlay(game.variant)}</p>;
  return <Order game={game} ended={ended} offered={offered} />;
}

function Order({ game, ended, offered }: { game: Game; ended: boolean; offered: readonly Strategy[] }): JSX.Element {
  const chosen = offered.includes(settings.value.strategy)
    ? settings.value
    : ({ ...settings.value, strategy: DEFAULT_STRATEGY } as const);
  const busy = thinking.value;
  const choose = (change: Partial<typeof chosen>): void => {
    settings.value = { ...chosen, ...change };
  };
  return (
    <form class="stack" onSubmit={onSubmit(() => playOn({ ...chosen, position: game }))}>
      <Select
        label={words.strategy}
        value={chosen.strategy}
        options={offered}
        nameOf={words.strategyName}
        onChange={(strategy) => choose({ strategy })}
      />
      <div class="row fill">
        <NumberField
          label={words.target}
          placeholder={words.noLimit}
          min={game.moves.length + 1}
          max={MAX_GAME_MOVES}
          value={chosen.target}
          onChange={(target) => choose({ target })}
        />
        <NumberField
          label={words.moveBudget}
          placeholder={words.noLimit}
          min={1}
          value={chosen.maxMoves}
          onChange={(maxMoves) => choose({ maxMoves })}
        />
      </div>
      <div class="row fill">
        <Button primary icon="bulb" disabled={ended || busy} onClick={() => void suggest(game)}>
          {busy ? words.computer.thinking : words.computer.suggest}
        </Button>
        <Button type="submit" icon="play" disabled={ended}>
          {words.computer.playOn}
        </Button>
      </div>
    </form>
  );
}

function Progress({ run }: { run: Run }): JSX.Element {
  const { liveDrawing } = preferences.value;
  const { work, seconds, best, position } = run;
  return (
    <div class="stack">
      <dl class="figures counters">
        <Figure name="record" label={words.computer.record} value={best.moves.length} />
        <Figure name="tried" label={words.computer.movesTried} value={words.whole(work.moves)} />
      </dl>
      <p class="quiet">{words.computer.effort(work.games, seconds)}</p>
      {run.end ? (
        <div class="row fill" key="ended">
          <Button primary icon="check" disabled={best === position} onClick={() => keepResult(run)} data-takes-focus>
            {words.computer.keep}
          </Button>
          <Button icon="undo" onClick={dropResult}>
            {words.computer.back}
          </Button>
        </div>
      ) : (
        <div class="row fill" key="running">
          <Button primary icon="stop" onClick={stop} data-takes-focus>
            {words.computer.stop}
          </Button>
          <Switch label={words.computer.liveDrawing} on={liveDrawing} onChange={(on) => prefer({ liveDrawing: on })} />
        </div>
      )}
    </div>
  );
}
