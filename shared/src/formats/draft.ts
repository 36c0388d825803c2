/** What the parsers share: the game as a file tells it, before the referee has seen it, and their way to give up. */
import * as z from "zod";
import { MAX_GAME_MOVES, type Start } from "../rules/game.ts";
import {
  advance,
  boundsOf,
  type Direction,
  type Move,
  type Point,
  type Ray,
  rayOf,
  samePoint,
} from "../rules/geometry.ts";
import type { Rules, Variant } from "../rules/variant.ts";
import { plainText } from "../text/plain-text.ts";
import { type Cause, type Note, type PlacedCause, START_LIMITS } from "./causes.ts";
import type { Metadata } from "./metadata.ts";

/** Sums and differences of such coordinates are still exact. */
const MAX_COORDINATE = 1e15;
const MAX_EXCERPT_LENGTH = 40;

export const coordinateSchema = z.int().min(-MAX_COORDINATE).max(MAX_COORDINATE);

export interface Draft {
  /** In the file's own coordinates, as is `start`. */
  readonly moves: readonly Move[];
  /** The line in the file of each move, where the format has lines. */
  readonly lines?: readonly number[];
  /** The file gives no dots, and each `dot` only stands in for the one that the position will tell. */
  readonly endsOnly?: boolean;
  readonly variant?: Variant;
  /** What the file names as its variant, if that is none of ours. */
  readonly unknownVariant?: string;
  /** From a format that gives the rules for lines and leaves the kind of start to be seen. */
  readonly rules?: Omit<Rules, "dotAnywhere">;
  readonly start?: readonly Point[];
  readonly startLine?: number;
  /** What the game is asked to start from. If the file lists no dots, this takes the place of the cross. */
  readonly asked?: Start;
  /** Where the cross lies, if the format says. */
  readonly origin?: Point;
  readonly metadata: Metadata;
  readonly notes?: readonly Note[];
  /** A mistyped move, before which `moves` end. */
  readonly slip?: PlacedCause;
}

export type Place = Omit<PlacedCause, "cause">;

/** Thrown by the parsers; `readGame` returns it as a value. */
export class FormatError extends Error {
  readonly placed: PlacedCause;

  constructor(cause: Cause, place: Place = {}) {
    super(cause.kind);
    this.placed = { cause, ...place };
  }
}

/** Parses item after item, and stops at the first that is mistyped. */
export function parseUntilSlip<Item, Parsed>(
  items: readonly Item[],
  parse: (item: Item, index: number) => Parsed,
): { parsed: Parsed[]; slip?: PlacedCause } {
  const parsed: Parsed[] = [];
  try {
    for (const item of items) parsed.push(parse(item, parsed.length));
    return { parsed };
  } catch (error) {
    if (!(error instanceof FormatError)) throw error;
    return { parsed, slip: error.placed };
  }
}

/** Enough of the file's own text to recognise it by. */
export function excerpt(text: string): string {
  return plainText(text, MAX_EXCERPT_LENGTH);
}

export function checkMoveCount(count: number): void {
  if (count > MAX_GAME_MOVES) throw new FormatError({ kind: "too-many-moves" });
}

export function claimedScoreNotes(claimed: unknown, moves: number): Note[] {
  return Number.isFinite(claimed) && claimed !== moves
    ? [{ kind: "claimed-score", claimed: Number(claimed), moves }]
    : [];
}

export function toCoordinate(digits: string, line: number): number {
  const value = Number.parseInt(digits, 10);
  // Adding zero turns -0 into 0.
  if (Math.abs(value) <= MAX_COORDINATE) return value + 0;
  throw new FormatError({ kind: "huge-number", word: excerpt(digits) }, { line });
}

/** There must be at least one dot. */
export function checkStart(dots: readonly Point[], place?: Place): void {
  if (dots.length > START_LIMITS.dots) throw new FormatError({ kind: "start-too-many" }, place);
  const { minX, minY, maxX, maxY } = boundsOf(dots);
  if (Math.max(-minX, -minY, maxX, maxY) > START_LIMITS.coordinate) {
    throw new FormatError({ kind: "start-too-far" }, place);
  }
  const point = dots.find((dot, index) => dots.findIndex((other) => samePoint(dot, other)) < index);
  if (point) throw new FormatError({ kind: "start-repeats", point }, place);
  if (Math.max(maxX - minX, maxY - minY) >= START_LIMITS.span) throw new FormatError({ kind: "start-too-wide" }, place);
}

/** Pentasol, MSR and packs give a move as its dot, its direction and the dot's place on the line. */
export interface IndexedMove {
  readonly dot: Point;
  readonly direction: Direction;
  /** Steps from the line's first point to the dot. */
  readonly index: number;
}

export function fromIndexed({ dot, direction, index }: IndexedMove, length: number): Move {
  return { dot, from: advance(dot, direction, 0 - index), to: advance(dot, direction, length - 1 - index) };
}

/** The move must be a legal one. */
export function toIndexed(move: Move, length: number): IndexedMove {
  const { origin, direction } = rayOf(move, length) as Ray;
  const { dot } = move;
  return { dot, direction, index: Math.max(dot.x - origin.x, Math.abs(dot.y - origin.y)) };
}
