/** The choice among several lines through one dot: lettered on the paper, and as buttons below it. */
import { advance, centreOf, formatPoint, type Move, pointsOf, samePoint } from "@krechy/shared";
import type { JSX } from "preact";
import { Highlight, Ring } from "../board/marks.tsx";
import { words } from "../language/language.ts";
import { Button, IconButton } from "../ui/controls.tsx";
import { type LaidOutChoice, layOutChoices } from "./choice-layout.ts";
import type { Turn } from "./use-turn.ts";

/** The suggested line keeps its mark, whichever line is pointed at. */
function classOf({ favoured, advised }: Turn, index: number): string {
  const pointed = favoured === undefined ? "" : index === favoured ? "favoured" : "passed";
  return index === advised ? `advised ${pointed}` : pointed;
}

export function ChoiceMarks({ turn, choices }: { turn: Turn; choices: readonly Move[] }): JSX.Element {
  return (
    <g class="choices">
      {layOutChoices(choices).map(({ lane, letter, letterAt }, index) => {
        const { x, y } = centreOf(letterAt);
        return (
          <g key={letter} class={classOf(turn, index)}>
            <Highlight class="lane" line={lane} />
            <rect x={x - 12} y={y - 12} width={24} height={24} rx={6} />
            <text x={x} y={y + 5.5}>
              {letter}
            </text>
          </g>
        );
      })}
      <Ring class="chosen" point={(choices[0] as Move).dot} radius={9} />
    </g>
  );
}

export function Chooser({ turn, choices }: { turn: Turn; choices: readonly Move[] }): JSX.Element {
  return (
    <fieldset
      class="chooser"
      aria-label={words.play.whichLine}
      onKeyDown={(event) => event.key === "Escape" && turn.cancel()}
    >
      {layOutChoices(choices).map((choice, index) => (
        <Button
          key={choice.letter}
          class={`button ${classOf(turn, index)}`}
          aria-label={words.play.lineChoice(choice.letter, formatPoint(choice.move.from), formatPoint(choice.move.to))}
          onClick={() => turn.choose(choice.move)}
          onPointerEnter={() => turn.favour(index)}
          onFocus={() => turn.favour(index)}
        >
          <b>{choice.letter}</b>
          <Sketch choice={choice} />
        </Button>
      ))}
      <IconButton icon="close" label={words.cancel} onClick={turn.cancel} />
    </fieldset>
  );
}

/** The line in small, with the new dot hollow if it lies on it. */
function Sketch({ choice }: { choice: LaidOutChoice }): JSX.Element {
  const middle = advance(choice.origin, choice.direction, (choice.length - 1) / 2);
  const { from, to, dot } = choice.move;
  return (
    <svg class="sketch" viewBox={`${middle.x - 2.6} ${middle.y - 2.6} 5.2 5.2`} aria-hidden="true">
      <path d={`M${from.x} ${from.y}L${to.x} ${to.y}`} />
      {pointsOf(choice, choice.length).map((point, index) => {
        const isNew = samePoint(point, dot);
        return <circle key={index} class={isNew ? "new" : ""} cx={point.x} cy={point.y} r={isNew ? 0.45 : 0.28} />;
      })}
    </svg>
  );
}
