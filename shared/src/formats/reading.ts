/** What comes of reading a game file. Games, moves and refusals are in the common frame; causes use the file's. */
import { familyId } from "../rules/family.ts";
import { figureOf } from "../rules/figure.ts";
import { type Game, isCross } from "../rules/game.ts";
import type { Move, Point } from "../rules/geometry.ts";
import { isSymmetric } from "../rules/half-turn.ts";
import { type KnownFamily, knownFamily } from "../rules/known-families.ts";
import type { Refusal } from "../rules/refusal.ts";
import type { Variant } from "../rules/variant.ts";
import { CAUSE_KINDS, type Cause, describeCause, type Note, type PlacedCause } from "./causes.ts";
import type { InputFormat } from "./format.ts";
import type { Metadata } from "./metadata-fields.ts";

/** The limit on a game file, and on compact MSR once inflated. */
export const MAX_GAME_BYTES = 1024 * 1024;

/** Codes are coarser than causes, for scripts to branch on. A cause that is not listed is its own code. */
const CAUSES_BY_CODE = {
  empty: ["no-transcript"],
  "foreign-layout": ["points-of-line", "no-lines", "last-move-first", "opposite-sign", "shifted-cross"],
  "incomplete-move": ["row-width", "ends-width", "lost-number"],
  "bad-number": ["huge-number"],
  "bad-start": [
    "start-not-cross",
    "other-start",
    "start-numbers",
    "start-too-many",
    "start-too-far",
    "start-too-wide",
    "start-repeats",
  ],
  "bad-pentasol": ["pentasol-row", "pentasol-point"],
  "bad-msr": ["json-syntax", "json-unknown", "msr-variant", "msr-move", "msr-number", "msr-direction", "ms1-damaged"],
  "bad-gillioz": ["gillioz-field"],
  "bad-pack": ["pack-several", "pack-closed-move", "pack-tail"],
} as const satisfies Record<string, readonly Cause["kind"][]>;

type CoarseCode = keyof typeof CAUSES_BY_CODE;

export type ReadErrorCode = CoarseCode | Exclude<Cause["kind"], (typeof CAUSES_BY_CODE)[CoarseCode][number]>;

function codeOfCause(kind: Cause["kind"]): ReadErrorCode {
  const [code = kind] = Object.entries(CAUSES_BY_CODE).find(([, kinds]) => kinds.some((each) => each === kind)) ?? [];
  return code as ReadErrorCode;
}

export const READ_ERROR_CODES: readonly ReadErrorCode[] = [...new Set(CAUSE_KINDS.map(codeOfCause))];

export interface ReadError extends PlacedCause {
  readonly code: ReadErrorCode;
  /** The place and the cause in English, safe to print. Unlike `describeCause`, it may name a flag of the command. */
  readonly message: string;
  /** With `wrongMove`, present when the file was understood and a move breaks the rules. */
  readonly refusal?: Refusal;
  readonly wrongMove?: Move;
}

export function toReadError(placed: PlacedCause): ReadError {
  return { code: codeOfCause(placed.cause.kind), ...placed, message: describeCause(placed) + flagAdvice(placed.cause) };
}

function flagAdvice(cause: Cause): string {
  if (cause.kind === "start-not-cross") return "; give them with --start, or drop --variant";
  return cause.kind === "dot-not-on-line" && cause.allowedBy
    ? ` (--variant ${cause.allowedBy} checks that reading)`
    : "";
}

interface Findings {
  /** The rules that the game was judged by. */
  readonly variant: Variant;
  readonly game: Game;
  readonly format: InputFormat;
  readonly metadata: Metadata;
  /** The file's coordinates of the common frame's (0,0), which is the least corner of the box around the cross. */
  readonly origin: Point;
  /** Things that the file's owner should know and that change no verdict, in English. */
  readonly notes: readonly string[];
  /** The same as data. */
  readonly noteDetails: readonly Note[];
}

export interface LegalReading extends Findings {
  readonly legal: true;
  /** Each variant under which the game is legal. 5T+ is listed only for a game that is read as 5T+. */
  readonly variants: readonly Variant[];
  /** Moves still open under `variant`. A line that allows its dot anywhere counts once. */
  readonly available: number;
}

/** `game` holds the moves before the wrong one. A file that was not understood has an error and little else. */
export interface IllegalReading extends Partial<Findings> {
  readonly legal: false;
  readonly error: ReadError;
  /** The legal moves before a typing slip. They are there to be shown, and are no verdict on the file. */
  readonly beginning?: Game;
}

export type Reading = LegalReading | IllegalReading;

/** A reading as outside programs see it: the output of `verify --json`, and the API's answer to a submitted game. */
export interface Verdict extends Partial<Omit<LegalReading, "legal" | "game">> {
  readonly legal: boolean;
  /** Legal moves before the first wrong one; 0 for a file that was not understood. */
  readonly score: number;
  readonly start?: "cross" | "custom";
  /** The name or id of a legal game's starting figure. */
  readonly figure?: string;
  /** Present if the game is legal, has moves, and a half turn maps it to itself. */
  readonly symmetric?: true;
  /** A legal game's family id. */
  readonly family?: string;
  readonly knownFamily?: KnownFamily;
  readonly error?: Pick<ReadError, "code" | "move" | "line" | "message" | "cause">;
}

/** Fields that do not apply are undefined, so JSON leaves them out. */
export function toVerdict(reading: Reading): Verdict {
  const { legal, game, variant, format, origin, metadata = {}, notes = [], noteDetails = [] } = reading;
  const head = { legal, score: game?.moves.length ?? 0, variant, format };
  const tail = {
    start: game && (isCross(game) ? ("cross" as const) : ("custom" as const)),
    origin,
    metadata: Object.keys(metadata).length > 0 ? metadata : undefined,
    notes: notes.length > 0 ? notes : undefined,
    noteDetails: noteDetails.length > 0 ? noteDetails : undefined,
  };
  if (reading.legal) {
    const symmetric = (head.score > 0 && isSymmetric(reading.game)) || undefined;
    const { available, variants } = reading;
    const family = familyId(reading.game);
    return {
      ...head,
      available,
      variants,
      figure: figureOf(reading.game),
      symmetric,
      family,
      knownFamily: knownFamily(family),
      ...tail,
    };
  }
  const { code, move, line, message, cause } = reading.error;
  return { ...head, error: { code, move, line, message, cause }, ...tail };
}
