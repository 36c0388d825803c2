/** The board on the player's turn, with the line of advice under it. */
import {
  categoryOfSearch,
  centreOf,
  formatPoint,
  type Game,
  isOffLine,
  knownRecords,
  type Move,
  pointsOf,
  type Ray,
  RULES,
  rayOf,
  samePoint,
} from "@krechy/shared";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Board } from "../board/board.tsx";
import { CrossOut, Cursor, discsPath, Ghost, Highlight, Ring } from "../board/marks.tsx";
import type { Suggestion } from "../computer/computer.ts";
import { words } from "../language/language.ts";
import { preferences } from "../preferences.ts";
import { letterOf } from "./choice-layout.ts";
import { ChoiceMarks, Chooser } from "./chooser.tsx";
import type { Obstacle } from "./obstacle.ts";
import { replacements } from "./saved-games.ts";
import type { Turn } from "./use-turn.ts";

interface PlayBoardProps {
  readonly game: Game;
  readonly turn: Turn;
  readonly suggestion?: Suggestion;
  /** The computer's game, which takes the board's place for the time being. */
  readonly borrowed?: { readonly game: Game; readonly frame: Game; readonly settled: boolean; readonly advice: string };
}

export function PlayBoard({ game, turn, suggestion, borrowed }: PlayBoardProps): JSX.Element {
  const { hints, numbers } = preferences.value;
  const { aim, choices, obstacle } = turn;
  const shared = { label: words.board.playLabel, numbers, sheet: replacements.value };
  const stage = useRef<HTMLDivElement>(null);
  const news = [borrowed !== undefined, suggestion, replacements.value];
  useLayoutEffect(() => {
    if (!news.some(Boolean)) return;
    // This takes the place of any earlier message. On a phone the buttons that bring it are far below the board.
    turn.cancel();
    stage.current?.scrollIntoView({ block: "nearest" });
  }, news);
  if (borrowed) {
    return (
      <div ref={stage} class="stage borrowed">
        <Board {...shared} {...borrowed} playerMoves={game.moves.length} markLast={borrowed.settled} />
        <div class="advice">
          <p role="status">{borrowed.advice}</p>
        </div>
      </div>
    );
  }
  const example = hints && !suggestion && !obstacle && game.moves.length === 0 ? exampleMove(turn) : undefined;
  const under = !choices && (
    <>
      {hints && <path class="hints" d={discsPath(turn.openDots, 6)} />}
      {hints && turn.spareLines.map((line, index) => <Highlight key={index} class="spare" line={line} />)}
      {example && <Example move={example} length={RULES[game.variant].length} />}
      {turn.aimedMoves.map((move, index) => (
        <Ghost key={index} class="aimed" move={move} />
      ))}
      {suggestion && <Ghost class="suggested" move={suggestion.move} />}
    </>
  );
  const over = (
    <>
      {choices && <ChoiceMarks turn={turn} choices={choices} />}
      {obstacle && <ObstacleMarks obstacle={obstacle} game={game} />}
      {aim?.byKeys && <Cursor point={aim.point} />}
    </>
  );
  const tellsOfSpare = hints && !choices && turn.spareLines.length > 0;
  const mood = obstacle ? "refused" : turn.legalMoves.length === 0 ? "ended" : tellsOfSpare ? "spare" : "";
  return (
    <div ref={stage} class={turn.aimedMoves.length > 0 ? "stage can-play" : "stage"}>
      <Board
        {...shared}
        game={game}
        follow={aim?.byKeys ? aim.point : ((suggestion?.move ?? game.moves.at(-1))?.dot ?? game.start[0])}
        onTap={turn.tap}
        onHover={turn.hover}
        onKey={turn.press}
        under={under}
        over={over}
      />
      <div class={`advice ${mood}`}>
        <p role="status">{adviceFor(game, turn, suggestion, example)}</p>
        {choices && <Chooser turn={turn} choices={choices} />}
      </div>
    </div>
  );
}

function adviceFor(game: Game, turn: Turn, suggestion?: Suggestion, example?: Move): string {
  const { choices, favoured, advised, obstacle, aim } = turn;
  const { length, touching } = RULES[game.variant];
  if (choices) {
    const move = choices[favoured ?? -1];
    const question =
      move && aim?.byKeys
        ? words.play.lineChoice(letterOf(favoured ?? 0), formatPoint(move.from), formatPoint(move.to))
        : (choices.some(isOffLine) ? words.play.chooseSpare : words.play.choose)(choices.length);
    return advised === undefined ? question : `${question} ${words.play.advised(letterOf(advised))}`;
  }
  const spare = turn.spareLines.length;
  if (obstacle?.cause === "occupied") return spare > 0 ? words.play.dotFirst : words.play.occupied;
  if (obstacle?.cause === "overlap") return (touching ? words.play.overlaps : words.play.touches)(obstacle.otherMove);
  if (obstacle) return words.play.tooFew(length - 1, length - 1 - obstacle.missing.length);
  if (turn.legalMoves.length === 0) {
    const { published } = knownRecords(categoryOfSearch(game));
    return words.play.ended(game.moves.length) + (published ? ` ${words.play.record(published.score)}` : "");
  }
  const last = game.moves.at(-1);
  // Just after a move by keys the cursor stands on the new dot, and the news is the move.
  const cursor = aim?.byKeys && !(last && samePoint(aim.point, last.dot)) ? aim.point : undefined;
  const remarks = [
    cursor && words.play.cursor(formatPoint(cursor), turn.aimedMoves.length),
    suggestion && words.play.suggested(formatPoint(suggestion.move.dot), suggestion.score),
  ].filter(Boolean);
  if (remarks.length > 0) return remarks.join(" ");
  if (spare > 0 && preferences.value.hints) return words.play.spare(spare);
  if (last) return words.play.played(game.moves.length, formatPoint(last.dot));
  return example ? words.play.example(length) : words.play.begin(length);
}

/** The plainest first move: a level line if there is one, through a dot that asks for no choice. */
function exampleMove({ legalMoves, spareLines }: Turn): Move | undefined {
  if (spareLines.length > 0) return undefined;
  const plain = legalMoves.filter((move) =>
    legalMoves.every((other) => other === move || !samePoint(other.dot, move.dot)),
  );
  const level = plain.filter(({ from, to, dot }) => from.y === to.y && dot.x === Math.max(from.x, to.x));
  return level.toSorted((a, b) => a.dot.y - b.dot.y)[0] ?? plain[0];
}

/** A move to try, with its dots counted. */
function Example({ move, length }: { move: Move; length: number }): JSX.Element {
  const others = pointsOf(rayOf(move, length) as Ray, length).filter((point) => !samePoint(point, move.dot));
  const points = [...others, move.dot].map(centreOf);
  const shift = move.from.y === move.to.y ? { x: 0, y: -17 } : { x: 22, y: 6 };
  return (
    <g class="example">
      <Ghost class="" move={move} />
      <Ring class="beacon" point={move.dot} radius={13} />
      {points.map(({ x, y }, index) => (
        <text key={index} x={x + shift.x} y={y + shift.y}>
          {index + 1}
        </text>
      ))}
    </g>
  );
}

function ObstacleMarks({ obstacle, game }: { obstacle: Obstacle; game: Game }): JSX.Element {
  const nearMiss = obstacle.cause === "too-few" && obstacle.missing.length < RULES[game.variant].length - 1;
  return (
    <>
      {obstacle.cause === "overlap" && <Highlight class="wrong" line={game.moves[obstacle.otherMove - 1] as Move} />}
      {(obstacle.cause === "overlap" || nearMiss) && <Highlight class="attempt" line={obstacle.line} />}
      {nearMiss && obstacle.missing.map((point, index) => <Ring key={index} class="wrong" point={point} radius={7} />)}
      <CrossOut point={obstacle.point} />
    </>
  );
}
