/** Two games drawn over each other, with what only one of them has. */
import {
  type Comparison,
  compareGames,
  type Game,
  type Line,
  linePath,
  START_DOT_RADIUS,
  stepAside,
} from "@krechy/shared";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { Board } from "../board/board.tsx";
import { discsPath, squaresPath } from "../board/marks.tsx";
import { words } from "../language/language.ts";
import { Button, Section } from "../ui/controls.tsx";
import { Provenance } from "../watch/provenance.tsx";
import { CompareButton } from "./compare-button.tsx";
import { Credits } from "./findings.tsx";
import { type Replayed, showReplay, titleOf } from "./replayed.ts";

const PARTS = ["both", "onlyA", "onlyB"] as const;

type Part = (typeof PARTS)[number];

/** In squares. A line of one game steps aside this far, or it would hide the other's in the same row. */
const SIDESTEP: Readonly<Record<Part, number>> = { both: 0, onlyA: -0.06, onlyB: 0.06 };

export function Comparing({ first, other }: { first: Replayed; other: Replayed }): JSX.Element {
  const comparison = useMemo(() => compareGames(first.game, other.game), [first.game, other.game]);
  const { dots, lines, start, sameGame, sameFamily } = comparison;
  const [blank, frame] = useMemo(() => framesOf(first.game, comparison), [comparison]);
  const verdict = sameGame ? "sameGame" : sameFamily ? "sameFamily" : "different";
  return (
    <div class="desk">
      <div class="stage">
        <Board
          game={blank}
          frame={frame}
          label={words.compare.boardLabel}
          numbers={false}
          under={PARTS.map((part) => <PartMarks key={part} part={part} dots={dots[part]} lines={lines[part]} />)}
          over={<path class="start" d={discsPath(start.both, START_DOT_RADIUS)} />}
        />
        <div class="advice">
          <p role="status">{words.compare.verdicts[verdict]}</p>
        </div>
      </div>
      <div class="panel">
        <div class="stack">
          <Tally comparison={comparison} />
          <p class="quiet">{words.compare.laidOver}</p>
          <CompareButton source={first} />
        </div>
        <Side letter="A" source={first} />
        <Side letter="B" source={other} />
      </div>
    </div>
  );
}

/** The board draws no game of its own here, and makes room for the lines of both. */
function framesOf({ variant }: Game, { lines, start }: Comparison): [Game, Game] {
  const points = PARTS.flatMap((part) => [...start[part], ...lines[part].flatMap(({ from, to }) => [from, to])]);
  return [
    { variant, start: [], moves: [] },
    { variant, start: points, moves: [] },
  ];
}

/** The games differ in shape as well as colour: discs and solid lines for A, squares and dashes for B. */
function PartMarks({ part, dots, lines }: { part: Part; dots: Game["start"]; lines: readonly Line[] }): JSX.Element {
  // The bars at its ends tell a line from the next in its row.
  const inset = part === "both" ? 0 : 6;
  return (
    <g class={`compared ${part}`}>
      <path class="lines" d={lines.map((line) => linePath(stepAside(line, SIDESTEP[part]), inset, inset)).join("")} />
      <path class="points" d={part === "onlyB" ? squaresPath(dots, 9) : discsPath(dots, part === "both" ? 4 : 9)} />
    </g>
  );
}

function Tally({ comparison: { dots, lines } }: { comparison: Comparison }): JSX.Element {
  const sample = { dots: [{ x: 1, y: 0 }], lines: [{ from: { x: 0, y: 0 }, to: { x: 2, y: 0 } }] };
  return (
    <table class="tally">
      <thead>
        <tr>
          <td />
          <th scope="col">{words.compare.dots}</th>
          <th scope="col">{words.compare.lines}</th>
        </tr>
      </thead>
      <tbody>
        {PARTS.map((part) => (
          <tr key={part}>
            <th scope="row">
              <svg viewBox="0 -14 80 28" aria-hidden="true">
                <PartMarks part={part} {...sample} />
              </svg>
              {words.compare.parts[part]}
            </th>
            <td>{dots[part].length}</td>
            <td>{lines[part].length}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Side({ letter, source }: { letter: string; source: Replayed }): JSX.Element {
  return (
    <Section title={`${letter}: ${titleOf(source)} · ${words.moves(source.game.moves.length)}`}>
      <Credits source={source} />
      {source.stored && <Provenance stored={source.stored} />}
      <Button icon="play" onClick={() => showReplay({ ...source, other: undefined })}>
        {words.compare.replay(letter)}
      </Button>
    </Section>
  );
}
