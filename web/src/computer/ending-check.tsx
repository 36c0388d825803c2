/** "Is this ending the best?", asked of a finished game in Play or Replay. */
import { type Game, hasSearch } from "@krechy/shared";
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { words } from "../language/language.ts";
import { computersGame } from "../play/saved-games.ts";
import { placeAt, showReplay } from "../replay/replayed.ts";
import { Button } from "../ui/controls.tsx";
import { checked } from "./computer.ts";
import { type EndingReport, PROVER, searchedVariant } from "./messages.ts";
import { search, tellOfFailure } from "./search-thread.ts";

interface Check extends Omit<EndingReport, "longer"> {
  readonly game: Game;
  readonly running: boolean;
  readonly longer?: Game;
}

export function canCheckEnding({ variant, moves }: Game): boolean {
  return moves.length > 0 && hasSearch({ strategy: PROVER, variant: searchedVariant(variant) });
}

/** The search ends when its game leaves the screen. */
export function EndingCheck({ game }: { game: Game }): JSX.Element {
  const [latest, setCheck] = useState<Check>();
  const stopper = useRef<AbortController>(undefined);
  const stop = (): void => stopper.current?.abort();
  useLayoutEffect(() => stop, [game]);

  const begin = async (): Promise<void> => {
    stopper.current = new AbortController();
    let found: Check = { game, running: true, kept: game.moves.length, seconds: 0 };
    setCheck(found);
    await search({ kind: "ending", game }, stopper.current.signal, (report) => {
      found = { ...found, ...report, longer: report.longer && checked(game, report.longer) };
      if (found.longer) computersGame.value = found.longer;
      setCheck(found);
    }).catch(tellOfFailure);
    setCheck({ ...found, running: false });
  };

  const check = latest?.game === game ? latest : undefined;
  const { running, longer, kept = 0 } = check ?? {};
  const show = (game: Game): void => {
    placeAt(game, kept);
    showReplay({ game, shelved: "computersGame" });
  };
  return (
    <div class="stack ending">
      <Button icon={running ? "stop" : "bulb"} onClick={running ? stop : () => void begin()}>
        {running ? words.computer.stop : words.ending.ask}
      </Button>
      {/* A screen reader is told the verdict, and not each step towards it. */}
      <p role="status" aria-busy={running} hidden={!check}>
        {check && describe(check)}
      </p>
      {longer && (
        <Button icon="play" onClick={() => show(longer)}>
          {words.ending.show}
        </Button>
      )}
    </div>
  );
}

function describe({ game, kept, seconds, running, longer, end }: Check): string {
  const score = game.moves.length;
  if (end === "optimal") return words.ending.optimal(score);
  const remarks = [
    longer && words.ending.beaten(kept, longer.moves.length),
    kept < score && words.ending.proven(score, kept),
    end === "incomplete" && words.computer.ends.incomplete,
    !end && (running ? words.ending.goingBack(seconds) : words.computer.ends.user),
  ];
  return remarks.filter(Boolean).join(" ");
}
