/** The watched hunt: its best game beside its progress. */
import {
  findsGames,
  type HuntDetail,
  type HuntView,
  isTree,
  STRATEGY_TABLE,
  type StoredGameView,
  wordsOfHunt,
} from "@krechy/shared";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { Board } from "../board/board.tsx";
import { farm } from "../farm/connection.ts";
import { editHunt } from "../farm/housekeeping.tsx";
import { words } from "../language/language.ts";
import { preferences } from "../preferences.ts";
import { Button, Figure, Section } from "../ui/controls.tsx";
import { ScoreChart, SpreadChart, ThroughputChart } from "./charts.tsx";
import { FamilyMark, ReplayLink, useGameOf, useStoredGame } from "./gallery.tsx";
import { HuntFindings } from "./hunt-findings.tsx";
import { Provenance } from "./provenance.tsx";

export function HuntReport({ hunt, detail }: { hunt: HuntView; detail: HuntDetail | undefined }): JSX.Element {
  const { verdict } = wordsOfHunt(hunt, words.language);
  // A count meets no games, and another tree none that matter unless it beats the given one.
  const hasScores = !isTree(hunt) || Boolean(detail?.history.length);
  return (
    <div class="report">
      {findsGames(hunt.strategy) && (
        <Section class="card best" title={words.watch.bestOf(hunt.id, words.watch.kind(hunt))}>
          {hunt.gameId === null ? <p class="quiet">{words.watch.noGames}</p> : <BestBoard gameId={hunt.gameId} />}
        </Section>
      )}
      <Section
        class="card progress"
        title={hunt.strategy === "count" ? words.watch.countTitle(hunt) : (hunt.name ?? words.watch.progress)}
      >
        <Button
          class="button edit"
          icon="pencil"
          aria-label={words.watch.edit(hunt.id)}
          onClick={() => void editHunt(hunt)}
        >
          {words.watch.editShort}
        </Button>
        <Figures hunt={hunt} />
        {verdict && <p class="verdict">{verdict}</p>}
        <HuntFindings hunt={hunt} report={detail?.report} />
        {hasScores && <ScoreChart hunt={hunt} history={detail?.history} />}
        <ThroughputChart throughput={farm.value.throughput} />
        {hasScores && <SpreadChart hunt={hunt} histogram={detail?.histogram} />}
      </Section>
    </div>
  );
}

function Figures({ hunt }: { hunt: HuntView }): JSX.Element {
  const { unit } = STRATEGY_TABLE[hunt.strategy];
  const counted = hunt.strategy === "count" ? hunt.counts.positions : [];
  return (
    <dl class="figures">
      {findsGames(hunt.strategy) && <Figure name="best" label={words.watch.bestScore} value={hunt.score} />}
      {counted.length > 0 && (
        <Figure
          name="count"
          label={words.watch.positionsAfter(counted.length)}
          value={BigInt(counted.at(-1) as string).toLocaleString(words.language)}
        />
      )}
      <Figure name="rate" label={words.watch.speed} value={words.compact(hunt.movesPerSecond)} />
      {findsGames(hunt.strategy) && <Figure name="games" label={words.watch[unit]} value={words.compact(hunt[unit])} />}
      {findsGames(hunt.strategy) && (
        <Figure
          name="since-gain"
          label={words.watch.sinceGain}
          value={words.duration(Math.floor(hunt.secondsSinceGain))}
        />
      )}
    </dl>
  );
}

function BestBoard({ gameId }: { gameId: number }): JSX.Element | null {
  // At a gain the former board stays, with its own provenance, until the new one has come.
  const last = useRef<StoredGameView | undefined>(undefined);
  last.current = useStoredGame(gameId) ?? last.current;
  const stored = last.current;
  const game = useGameOf(stored);
  if (!stored || !game) return null;
  return (
    <>
      <div class="row spread">
        <div>
          <Provenance stored={stored} />
          <FamilyMark family={stored.family} knownFamily={stored.knownFamily} />
        </div>
        <ReplayLink stored={stored} />
      </div>
      <Board
        game={game}
        label={words.board.watchLabel(game.moves.length)}
        numbers={preferences.value.numbers}
        markLast={false}
      />
    </>
  );
}
