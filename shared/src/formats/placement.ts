/** A transcript does not say where its cross lies. This finds out. */
import { cross, dotsOfStart, isCross } from "../rules/game.ts";
import { boundsOf, type Move, mapMove, type Point, pointsOf, rayOf, relativeTo, samePoint } from "../rules/geometry.ts";
import { Position } from "../rules/position.ts";
import { type Replay, replay } from "../rules/referee.ts";
import { RULES, type Variant } from "../rules/variant.ts";
import type { Draft } from "./draft.ts";

const COMMON: Point = { x: 0, y: 0 };
/** The second choice: -4..5 as in the figure of the olympiad's rules, and its like for lines of four. */
const CENTRED = { 5: { x: -4, y: -4 }, 4: { x: -3, y: -3 } } as const;

export interface Placement extends Replay {
  readonly variant: Variant;
  readonly origin: Point;
  /** All of the file's moves, legal or not, in the common frame. */
  readonly moves: readonly Move[];
}

/** Replays the draft from the first origin under which it is legal, or else from the one that it fits best. */
export function place(draft: Draft, variant: Variant): Placement {
  let best: { placement: Placement; fit: number } | undefined;
  for (const origin of candidateOrigins(draft, variant)) {
    const shift = (point: Point): Point => relativeTo(point, origin);
    const written = draft.moves.map((move) => mapMove(move, shift));
    const listed = draft.start?.map(shift);
    const start = listed
      ? isCross({ variant, start: listed })
        ? cross(variant)
        : listed
      : unlistedStart(draft, variant);
    const moves = draft.endsOnly ? withDots(written, new Position(variant, start)) : written;
    const placement = { variant, origin, moves, ...replay({ variant, start, moves }) };
    if (!placement.foul) return placement;
    const fit = countPlayable(placement);
    if (!best || fit > best.fit) best = { placement, fit };
  }
  return best?.placement as Placement;
}

function unlistedStart({ asked }: Draft, variant: Variant): readonly Point[] {
  return dotsOfStart(typeof asked === "number" ? "cross" : (asked ?? "cross"), variant);
}

/** Gives each line the dot that it lacks. If it lacks none or several, the referee will say so. */
function withDots(lines: readonly Move[], position: Position): Move[] {
  const { length } = RULES[position.variant];
  return lines.map((line) => {
    const ray = rayOf(line, length);
    const move = { ...line, dot: (ray && pointsOf(ray, length).find((point) => !position.hasDot(point))) ?? line.dot };
    position.play(move);
    return move;
  });
}

/** The least corner of the box around the dots, if they form the variant's cross anywhere. */
export function crossCorner(variant: Variant, dots: readonly Point[]): Point | undefined {
  const { minX, minY } = boundsOf(dots);
  const corner = { x: minX, y: minY };
  return isCross({ variant, start: dots.map((dot) => relativeTo(dot, corner)) }) ? corner : undefined;
}

/**
 * Wrong moves are skipped rather than stopped at. A slip in move 1 nearly always makes it an opening of some other
 * cross, and the legal start alone would then blame move 2.
 */
function countPlayable({ variant, position: { start }, moves }: Placement): number {
  const position = new Position(variant, start);
  for (const move of moves) position.play(move);
  return position.score;
}

/** At least one, the most usual first. */
function* candidateOrigins(draft: Draft, variant: Variant): Generator<Point> {
  const { origin, start, endsOnly } = draft;
  const [first] = draft.moves;
  if (origin) return yield origin;
  if (start) return yield crossCorner(variant, start) ?? COMMON;
  yield COMMON;
  yield CENTRED[RULES[variant].length];
  if (!first) return;
  for (const opening of new Position(variant, unlistedStart(draft, variant)).legalMoves()) {
    for (const point of endsOnly ? [opening.from, opening.to] : [opening.dot]) {
      const candidate = relativeTo(first.dot, point);
      const ends = [first.from, first.to].map((end) => relativeTo(end, candidate));
      if ([opening.from, opening.to].every((end) => ends.some((other) => samePoint(end, other)))) yield candidate;
    }
  }
}
