/** What is drawn on the paper. Looks are left to `styles/board.css`. */
import {
  centreOf,
  type Game,
  isOffLine,
  LINE_TAG,
  type Line,
  type LineTag,
  linePath,
  linePaths,
  lineTags,
  type Move,
  NUMBERED_DOT_RADIUS,
  numberType,
  type Point,
  START_DOT_RADIUS,
} from "@krechy/shared";
import type { JSX } from "preact";

const PLAIN_DOT_RADIUS = 5.5;

/** Pencil, the computer's ink, and the colour of a line over old dots with its square dot. */
const HANDS = ["", "inked", "spare"] as const;

type Hand = (typeof HANDS)[number];

interface GameMarksProps {
  readonly game: Game;
  readonly numbers: boolean;
  /** These first moves are drawn in pencil. The rest are the computer's, in ink. */
  readonly playerMoves?: number;
  readonly markLast?: boolean;
}

export function GameMarks({ game, numbers, playerMoves = Infinity, markLast = true }: GameMarksProps): JSX.Element {
  const last = markLast ? game.moves.at(-1) : undefined;
  const radius = numbers ? NUMBERED_DOT_RADIUS : PLAIN_DOT_RADIUS;
  const paths = linePaths(game, radius);
  const lastPath = last && paths.pop();
  const hands = game.moves.map((move, index): Hand => (isOffLine(move) ? "spare" : index < playerMoves ? "" : "inked"));
  const by = <Item,>(hand: Hand, items: readonly Item[]): Item[] => items.filter((_, index) => hands[index] === hand);
  const dots = game.moves.map((move) => move.dot);
  return (
    <>
      {last && <Highlight class="last" line={last} />}
      {last && <Tether class="last" move={last} />}
      {HANDS.map((hand) => (
        <path key={hand} class={`line ${hand}`} d={by(hand, paths).join("")} />
      ))}
      {last && <path key={game.moves.length} class="line last" d={lastPath} pathLength={1} />}
      <path class="start" d={discsPath(game.start, START_DOT_RADIUS)} />
      {HANDS.map((hand) => (
        <path
          key={hand}
          class={`dots ${hand}${numbers ? " numbered" : ""}`}
          d={(hand === "spare" ? squaresPath : discsPath)(by(hand, dots), radius)}
        />
      ))}
      <g class="numbers">{numbers && dots.map((dot, index) => moveNumber(dot, index + 1, index >= playerMoves))}</g>
      <g class="line-tags">{numbers && lineTags(game).map(lineTag)}</g>
      {last && <Ring class="last" point={last.dot} radius={radius + (isOffLine(last) ? 6 : 3)} />}
    </>
  );
}

function moveNumber(dot: Point, number: number, inked: boolean): JSX.Element {
  const { x, y } = centreOf(dot);
  const { size, drop } = numberType(number);
  return (
    <text key={number} class={inked ? "inked" : undefined} x={x} y={y + drop} font-size={size}>
      {number}
    </text>
  );
}

function lineTag({ move, centre, angle }: LineTag): JSX.Element {
  const { width, height, fontSize, drop } = LINE_TAG;
  return (
    <g key={move} transform={`translate(${centre.x} ${centre.y}) rotate(${angle})`}>
      <rect x={-width / 2} y={-height / 2} width={width} height={height} rx={2} />
      <text y={drop} font-size={fontSize}>
        {move}
      </text>
    </g>
  );
}

/** Leads the eye from a dot that lies off its line to that line. */
function Tether(props: { class: string; move: Move }): JSX.Element | null {
  const { dot, from, to } = props.move;
  if (!isOffLine(props.move)) return null;
  const middle = { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 };
  return <path class={`tether ${props.class}`} d={linePath({ from: dot, to: middle })} />;
}

export function Ring(props: { class: string; point: Point; radius: number }): JSX.Element {
  const { x, y } = centreOf(props.point);
  return <circle class={`ring ${props.class}`} cx={x} cy={y} r={props.radius} />;
}

/** A broad, see-through stroke over a line, as with a highlighter. */
export function Highlight(props: { class: string; line: Line }): JSX.Element {
  return <path class={`highlight ${props.class}`} d={linePath(props.line)} />;
}

/** A move that is not played yet, or cannot be. */
export function Ghost(props: { class: string; move: Move }): JSX.Element {
  return (
    <g class={`ghost ${props.class}`}>
      <Highlight class="" line={props.move} />
      <path class="dashes" d={linePath(props.move)} />
      <Tether class="" move={props.move} />
      <Ring class="" point={props.move.dot} radius={START_DOT_RADIUS} />
    </g>
  );
}

export function CrossOut({ point }: { point: Point }): JSX.Element {
  const { x, y } = centreOf(point);
  return <path class="cross-out" d={`M${x - 9} ${y - 9}l18 18m0-18l-18 18`} />;
}

/** Where the keyboard points. */
export function Cursor({ point }: { point: Point }): JSX.Element {
  const { x, y } = centreOf(point);
  return <path class="cursor" d={`M${x - 17} ${y - 9}v-8h8m18 0h8v8m0 18v8h-8m-18 0h-8v-8`} />;
}

/** Squares that look as large as discs of this radius. */
export function squaresPath(points: readonly Point[], radius: number): string {
  const half = radius - 1;
  return points
    .map(centreOf)
    .map(({ x, y }) => `M${x - half} ${y - half}h${2 * half}v${2 * half}h${-2 * half}z`)
    .join("");
}

/** Many discs as one path, which is far cheaper than an element for each. */
export function discsPath(points: readonly Point[], radius: number): string {
  const arc = (across: number): string => `a${radius} ${radius} 0 1 0 ${across} 0`;
  return points
    .map(centreOf)
    .map(({ x, y }) => `M${x - radius} ${y}${arc(2 * radius)}${arc(-2 * radius)}`)
    .join("");
}
