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
import { useWords } from "../language/language.ts";
import { preferences } from "../preferences.ts";
import { Button, Figure, Section } from "../ui/controls.tsx";
import { ScoreChart, SpreadChart, ThroughputChart } from "./charts.tsx";
import { FamilyMark, ReplayLink, useGameOf, useStoredGame } from "./gallery.tsx";
import { HuntFindings } from "./hunt-findings.tsx";
import { Provenance } from "./provenance.tsx";

export function HuntReport({ hunt, detail }: { hunt: HuntView; detail: HuntDetail | undefined }): JSX.Element {
  const { watch: words, language } = useWords();
  const { verdict } = wordsOfHunt(hunt, language);
  // A count meets no games, and another tree none that matter unless it beats the given one.
  const hasScores = !isTree(hunt) || Boolean(detail?.history.length);
  return (
    <div class="report">
      {findsGames(hunt.strategy) && (
        <Section class="card best" title={words.bestOf(hunt.id, words.kind(hunt))}>
          {hunt.gameId === null ? <p class="quiet">{words.noGames}</p> : <BestBoard gameId={hunt.gameId} />}
        </Section>
      )}
      <Section
        class="card progress"
        title={hunt.strategy === "count" ? words.countTitle(hunt) : (hunt.name ?? words.progress)}
      >
        <Button class="button edit" icon="pencil" aria-label={words.edit(hunt.id)} onClick={() => void editHunt(hunt)}>
          {words.editShort}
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
  const words = useWords();
  const { unit } = STRATEGY_TABLE[hunt.strategy];
  const counted = hunt.strategy === "count" ? hunt.counts.positions : [];
  return (
    <dl class="figures">
      {findsGames(hunt.strategy) && (
        <Figure name="best" label={words.watch.bestScore}>
          {hunt.score}
        </Figure>
      )}
      {counted.length > 0 && (
        <Figure name="count" label={words.watch.positionsAfter(counted.length)}>
          {BigInt(counted.at(-1) as string).toLocaleString(words.language)}
        </Figure>
      )}
      <Figure name="rate" label={words.watch.speed}>
        {words.compact(hunt.movesPerSecond)}
      </Figure>
      {findsGames(hunt.strategy) && (
        <Figure name="games" label={words.watch[unit]}>
          {words.compact(hunt[unit])}
        </Figure>
      )}
      {findsGames(hunt.strategy) && (
        <Figure name="since-gain" label={words.watch.sinceGain}>
          {words.duration(Math.floor(hunt.secondsSinceGain))}
        </Figure>
      )}
    </dl>
  );
}

function BestBoard({ gameId }: { gameId: number }): JSX.Element | null {
  const words = useWords();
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
