/** MSR 0.1, the JSON record defined by sjourdois/morpion-solitaire. It is in the common frame. */
import * as z from "zod";
import { dotsOf, type Game } from "../rules/game.ts";
import { boundsOf, type Direction, type Move } from "../rules/geometry.ts";
import { RULES, type Variant } from "../rules/variant.ts";
import {
  checkMoveCount,
  claimedScoreNotes,
  coordinateSchema,
  type Draft,
  excerpt,
  FormatError,
  fromIndexed,
  type Place,
  parseUntilSlip,
  toIndexed,
} from "./draft.ts";
import { type Metadata, metadataSchema } from "./metadata.ts";
import { PRODUCER } from "./own-json.ts";
import { variantNamed } from "./rows.ts";

/** In the order of `STEPS`. */
const DIRECTION_NAMES = ["H", "V", "DN", "DP"] as const;

const moveSchema = z.object({
  x: coordinateSchema,
  y: coordinateSchema,
  dir: z.string().toUpperCase().pipe(z.enum(DIRECTION_NAMES)),
  pos: coordinateSchema,
});
const recordSchema = z.looseObject({ moves: z.array(z.unknown()) });

/** `json` is the parsed `text`. `fallback` stands in for a variant that the record fails to name. */
export function parseMsr(text: string, json: unknown, fallback?: Variant): Draft {
  const { data: record } = recordSchema.safeParse(json);
  if (!record) throw new FormatError({ kind: "json-unknown" });
  checkMoveCount(record.moves.length);
  const variant = variantOf(record.variant ?? fallback);
  const lines = linesOfMoves(text, record.moves.length);
  const { parsed: moves, slip } = parseUntilSlip(record.moves, (move, index) =>
    toMove(move, variant, { move: index + 1, line: lines?.[index] }),
  );
  const notes = claimedScoreNotes(record.score, moves.length);
  return { moves, slip, lines, variant, origin: { x: 0, y: 0 }, metadata: metadataSchema.parse(record), notes };
}

export function toMsrRecord(game: Game, available: number, labels: Metadata): object {
  const { minX, minY, maxX, maxY } = boundsOf(dotsOf(game));
  // Always in one place, so that a record that is read and written again stays the same.
  const { producer = PRODUCER, ...metadata } = labels;
  return {
    version: "0.1",
    variant: game.variant,
    score: game.moves.length,
    available_moves: available,
    terminal: available === 0,
    bbox: [minX, minY, maxX, maxY],
    ...metadata,
    producer,
    moves: game.moves.map((move) => {
      const { dot, direction, index } = toIndexed(move, RULES[game.variant].length);
      return { x: dot.x, y: dot.y, dir: DIRECTION_NAMES[direction], pos: index };
    }),
  };
}

/** One field or move a line: short enough to read, and an error's line number means something. */
export function writeMsr(record: object): string {
  const fields = Object.entries(record).map(([name, value]: [string, unknown]) => {
    const moves = name === "moves" && Array.isArray(value) ? value.map((move) => `    ${JSON.stringify(move)}`) : [];
    return `  "${name}": ${moves.length > 0 ? `[\n${moves.join(",\n")}\n  ]` : JSON.stringify(value)}`;
  });
  return `{\n${fields.join(",\n")}\n}\n`;
}

function variantOf(name: unknown): Variant {
  const variant = typeof name === "string" ? variantNamed(name) : undefined;
  if (variant) return variant;
  throw new FormatError({ kind: "msr-variant", found: typeof name === "string" ? excerpt(name) : undefined });
}

/** `JSON.parse` keeps no positions, but each move has one "x" key. Undefined if that key is also found elsewhere. */
function linesOfMoves(text: string, count: number): number[] | undefined {
  const lines: number[] = [];
  let line = 1;
  for (const [match] of text.matchAll(/\r\n?|\n|"x"(?=\s*:)/g)) {
    if (match === '"x"') lines.push(line);
    else line++;
  }
  return lines.length === count ? lines : undefined;
}

function toMove(value: unknown, variant: Variant, place: Place): Move {
  const { data, error } = moveSchema.safeParse(value);
  if (error) {
    const field = error.issues[0]?.path[0];
    if (typeof field !== "string") throw new FormatError({ kind: "msr-move" }, place);
    throw new FormatError(field === "dir" ? { kind: "msr-direction" } : { kind: "msr-number", field }, place);
  }
  const direction = DIRECTION_NAMES.indexOf(data.dir) as Direction;
  return fromIndexed({ dot: { x: data.x, y: data.y }, direction, index: data.pos }, RULES[variant].length);
}
