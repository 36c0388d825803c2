/** Three searches from the cross, side by side on one clock. */
import { bestKnownScore, DEFAULT_VARIANT, type Game, newGame, type Strategy } from "@krechy/shared";
import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { Thumbnail } from "../board/thumbnail.tsx";
import { checked, drawSeed } from "../computer/computer.ts";
import { search, tellOfFailure } from "../computer/search-thread.ts";
import { words } from "../language/language.ts";
import { showReplay } from "../replay/replayed.ts";
import { Button, Figure, Section } from "../ui/controls.tsx";
import { RACE_WORDS } from "./words.ts";

const RACERS = ["random", "backtrack", "archive"] as const satisfies Strategy[];
const SECONDS = 30;
/** Drawing every report would take a slow computer's time from the searches, and from the Stop button. */
const DRAW_EVERY_MS = 300;
const CROSS = newGame(DEFAULT_VARIANT);
const RECORD = bestKnownScore({ variant: DEFAULT_VARIANT });

interface Lane {
  readonly best: Game;
  readonly trying: Game;
  readonly moves: number;
  readonly seconds: number;
}

const AT_THE_START = RACERS.map((): Lane => ({ best: CROSS, trying: CROSS, moves: 0, seconds: 0 }));

/** The outcome stays while a game of it is replayed. */
const lanes = signal(AT_THE_START);

async function race(stopper: AbortController): Promise<void> {
  const latest = [...AT_THE_START];
  const draw = (): void => {
    lanes.value = [...latest];
  };
  const timer = setInterval(draw, DRAW_EVERY_MS);
  draw();
  const run = (strategy: Strategy, index: number): Promise<void> => {
    let best = CROSS;
    const order = { position: CROSS, strategy, seed: drawSeed(), maxSeconds: SECONDS };
    return search({ kind: "order", order }, stopper.signal, ({ work, seconds, ...games }) => {
      if (games.best.length > best.moves.length) best = checked(CROSS, games.best);
      const trying = { ...CROSS, moves: games.trying };
      latest[index] = { best, trying, moves: work.moves, seconds };
    });
  };
  await Promise.all(RACERS.map(run)).catch(tellOfFailure);
  stopper.abort();
  clearInterval(timer);
  draw();
}

export function RaceView(): JSX.Element {
  const said = RACE_WORDS[words.language];
  const [isRunning, setRunning] = useState(false);
  const stopper = useRef<AbortController>(undefined);
  const stop = (): void => stopper.current?.abort();
  const start = (): void => {
    stopper.current = new AbortController();
    setRunning(true);
    void race(stopper.current).then(() => setRunning(false));
  };
  useEffect(() => stop, []);
  const seconds = Math.min(SECONDS, Math.max(...lanes.value.map((lane) => lane.seconds)));
  return (
    <div class="race">
      <Section class="card" title={said.title}>
        <p>{said.introduction(SECONDS, RECORD)}</p>
        <div class="row">
          <Button primary icon={isRunning ? "stop" : "play"} onClick={isRunning ? stop : start}>
            {isRunning ? words.computer.stop : said.start}
          </Button>
          <progress value={seconds} max={SECONDS} aria-label={said.clock} />
          <b role="timer">{words.duration(seconds)}</b>
        </div>
      </Section>
      {RACERS.map((strategy, index) => {
        const { best, trying, moves } = lanes.value[index] as Lane;
        const { name, story } = said[strategy];
        return (
          <Section key={strategy} class="card" title={name}>
            <dl class="figures">
              <Figure name={strategy} label={words.computer.record} value={best.moves.length} />
              <Figure name={`${strategy}-moves`} label={words.computer.movesTried} value={words.compact(moves)} />
            </dl>
            <Thumbnail game={isRunning ? trying : best} />
            <Button disabled={isRunning || best === CROSS} onClick={() => showReplay({ game: best, name })}>
              {said.replay}
            </Button>
            <p>{story}</p>
          </Section>
        );
      })}
    </div>
  );
}
