/**
 * All that the reader can say of a file. It says it as plain data, `{ kind, ...facts }`, in the file's own coordinates.
 * The English tables below word that data and also define it, so another language is a table of the same type.
 */
import { MAX_GAME_MOVES } from "../rules/game.ts";
import { formatPoint, type Point } from "../rules/geometry.ts";
import { describeRefusal } from "../rules/refusal.ts";
import { CROSS_VARIANTS, VARIANTS, type Variant } from "../rules/variant.ts";
import { countOf } from "../text/plain-text.ts";

/** These limits keep pictures of a custom start to a sane size. The span is in points across and down. */
export const START_LIMITS = { dots: 1000, span: 100, coordinate: 10_000 } as const;

const KNOWN_FORMATS = "an olympiad transcript, Pentasol, MSR, a pack or Gillioz's JSON";
const MOVE_SHAPE = "a move takes six: x y x0 y0 x1 y1";
const CORRECT_IT = "correct it, or put # before a comment";
const AS_PACK = "this single word was read as a pack, but";

/** Why a file is refused. Text from the file is already shortened and safe to print. */
export const CAUSE_WORDS = {
  "bad-line": ({ length, fits }: { length: number; fits?: { length: number; variants: readonly Variant[] } }): string =>
    describeRefusal({ code: "bad-line", length }) +
    (fits ? `; every line here covers ${fits.length}, as in ${fits.variants.join(" and ")}` : ""),
  "dot-not-on-line": ({ point, allowedBy }: { point: Point; allowedBy?: Variant }): string =>
    describeRefusal({ code: "dot-not-on-line", point }) +
    (allowedBy ? `; only ${allowedBy}, the olympiad's wording, allows that` : ""),
  "dot-occupied": ({ point }: { point: Point }): string => describeRefusal({ code: "dot-occupied", point }),
  "missing-dot": ({ point, lacksStart }: { point: Point; lacksStart?: boolean }): string =>
    describeRefusal({ code: "missing-dot", point }) +
    (lacksStart ? '; the file has no "start:" line, so the game was played from the cross' : ""),
  overlap: ({ otherMove, variant, allowedBy }: { otherMove: number; variant: Variant; allowedBy?: Variant }): string =>
    describeRefusal({ code: "overlap", otherMove }) +
    (allowedBy ? ` at one end, which ${allowedBy} allows and ${variant} does not` : ""),

  unreadable: ({ reason }: { reason: string }): string => reason,
  "too-large": ({ inflated }: { inflated?: boolean }): string =>
    `${inflated ? "once inflated, the record" : "the file"} is larger than 1 MB, the limit for a game`,
  "too-many-moves": (): string => `there are more than ${MAX_GAME_MOVES} moves, the limit for a game`,
  "not-text": (): string => "this is not UTF-8 text; save the game as plain text in the UTF-8 encoding",
  picture: ({ type }: { type?: string }): string =>
    `this is a picture (${type ?? "a text board"}) and holds no game; open the game's own file, or an SVG saved by Krechy`,
  empty: (): string => "there is no game here: the text is empty or all comments",
  "unknown-format": ({ text }: { text: string }): string => `found "${text}" and no moves; expected ${KNOWN_FORMATS}`,
  "unknown-variant": ({ found }: { found: string }): string =>
    `the file names the variant "${found}", which Krechy does not know; it knows ${VARIANTS.join(", ")}`,
  figure: ({ dots }: { dots: number }): string =>
    `this is a figure of ${countOf(dots, "dot")} with no moves; a game lists its starting dots after "start:", and then its moves`,
  "no-transcript": (): string => "this provenance holds no game; its transcript is in a file of its own",

  "stray-word": ({ word }: { word: string }): string => `"${word}" is not a whole number; ${CORRECT_IT}`,
  "huge-number": ({ word }: { word: string }): string => `"${word}" is too large for a coordinate; the limit is 10^15`,
  "row-width": ({ numbers }: { numbers: number }): string =>
    `there ${numbers === 1 ? "is" : "are"} ${countOf(numbers, "number")}, but ${MOVE_SHAPE}`,
  "ends-width": ({ numbers }: { numbers: number }): string =>
    `this row has ${countOf(numbers, "number")}, and the others give the ends of a line: x0 y0 x1 y1`,
  "lost-number": (): string => `a number is missing or extra about here; ${MOVE_SHAPE}`,
  "points-of-line": (): string =>
    "each row lists all the points of a line; a move is the new dot and the line's two ends: x y x0 y0 x1 y1",
  "no-lines": ({ misshapen, moves }: { misshapen: number; moves: number }): string =>
    `read as x y x0 y0 x1 y1, ${misshapen} of ${moves} moves make no line, so the numbers must mean something else; write the new dot, then the line's two ends`,
  "last-move-first": (): string => "the moves are legal only from last to first; reverse them, or number them",
  "opposite-sign": (): string => "the moves are legal only with the opposite sign of each offset; change the signs",
  "shifted-cross": ({ corner }: { corner: Point }): string =>
    `the moves are legal only with the corner of the cross's box at ${formatPoint(corner)}, which is not where this file puts it; shift them`,

  "other-start": ({ dots }: { dots: number }): string =>
    `the game starts from ${countOf(dots, "dot")} that are not the start that was asked for`,
  "start-not-cross": ({ variant, dots }: { variant: Variant; dots: number }): string =>
    `${variant} starts from the cross, and this game from ${countOf(dots, "dot")} of its own`,
  "start-numbers": ({ numbers }: { numbers: number }): string =>
    `"start:" takes an x and a y for each dot, all on its own line, but has ${numbers} numbers`,
  "start-too-many": (): string => `a start may have at most ${START_LIMITS.dots} dots`,
  "start-too-far": (): string => `the starting dots must lie within ${START_LIMITS.coordinate} points of (0,0)`,
  "start-too-wide": (): string =>
    `the starting dots must fit in a square of ${START_LIMITS.span} by ${START_LIMITS.span} points`,
  "start-repeats": ({ point }: { point: Point }): string => `the starting dot ${formatPoint(point)} is listed twice`,

  "pentasol-row": ({ text }: { text: string }): string =>
    `"${text}" is not a Pentasol move, such as "(25,27) | +2"; ${CORRECT_IT}`,
  "pentasol-point": ({ point }: { point: Point }): string =>
    `${formatPoint(point)} lacks its direction (one of - | \\ /) and its offset (-2 to +2)`,

  "json-syntax": ({ column, found }: { column: number; found?: string }): string =>
    `this JSON is broken at column ${column}, ${found === undefined ? "where it ends too soon; copy it again, whole" : `where "${found}" cannot stand; look for a comma, quote or bracket too many or too few`}`,
  "json-unknown": (): string => 'this JSON is not an MSR record, which is one object with a list of "moves"',
  "msr-variant": ({ found }: { found?: string }): string =>
    `the record needs a "variant" that is one of ${CROSS_VARIANTS.join(", ")}${found === undefined ? "" : `, not "${found}"`}`,
  "msr-move": (): string => 'expected an object with "x", "y", "dir" and "pos"',
  "msr-number": ({ field }: { field: string }): string => `"${field}" must be a whole number of at most 15 digits`,
  "msr-direction": (): string => '"dir" must be one of H, V, DN, DP',
  "ms1-damaged": (): string => 'the text after "MS1:" is damaged or cut short; copy it again, whole and alone',
  "gillioz-field": ({ path }: { path: string }): string =>
    `this is Gillioz's JSON, but "${path}" is missing or wrong; save the game again`,

  "pack-several": (): string => "a file holds one pack, on one line; join a wrapped pack, or split a list",
  "pack-closed-move": ({ character }: { character: number }): string =>
    `${AS_PACK} character ${character} plays a move that is no longer open; copy it again`,
  "pack-tail": (): string => `${AS_PACK} it goes on after its game has ended; copy it again`,
};

/** What a file's owner should know, and what changes no verdict. */
export const NOTE_WORDS = {
  "claimed-score": ({ claimed, moves }: { claimed: number; moves: number }): string =>
    `The file claims a score of ${claimed}, but the moves in it number ${moves}.`,
  "unfinished-pack": (): string =>
    "A pack has no checksum, and this game is unfinished: check that it was copied whole.",
  "cut-link": ({ claimed, moves }: { claimed: number; moves: number }): string =>
    `The link is cut short: it holds ${moves} of ${countOf(claimed, "move")}. Copy it again, whole.`,
  "pentasol-dialect": (): string =>
    "There is no reference line, so this was read as the Pentasol dialect with the cross on 1..10.",
  "dot-last": (): string => "Each move was read as the line's two ends and then the new dot: x0 y0 x1 y1 x y.",
  "ends-only": (): string => "Each move was read as its line's two ends, x0 y0 x1 y1, with the dot on its empty point.",
  "folded-start": ({ dots }: { dots: number }): string =>
    `The "start:" line was read as going on below, with ${countOf(dots, "dot")} in all.`,
  "bracket-minus": (): string => "A number in brackets, such as (1), was read as negative.",
  "numbered-order": (): string => "The moves were taken in the order of their numbers, not of their rows.",
};

type Wording = Record<string, (facts: never) => string>;

type Tagged<Words extends Wording> = {
  [Kind in keyof Words]: { readonly kind: Kind } & (Words[Kind] extends (facts: infer Facts) => string
    ? Readonly<Facts>
    : never);
}[keyof Words];

export type CauseWords = typeof CAUSE_WORDS;
export type NoteWords = typeof NOTE_WORDS;
export type Cause = Tagged<CauseWords>;
export type Note = Tagged<NoteWords>;

export const CAUSE_KINDS = Object.keys(CAUSE_WORDS) as Cause["kind"][];
export const NOTE_KINDS = Object.keys(NOTE_WORDS) as Note["kind"][];

/** A cause or a note in the words of one language. */
export function putInWords<Words extends Wording>(words: Words, message: Tagged<Words>): string {
  return (words[message.kind] as (facts: unknown) => string)(message);
}

/** A cause, and where it lies. Moves and lines count from 1. */
export interface PlacedCause {
  readonly cause: Cause;
  readonly move?: number;
  readonly line?: number;
}

/** In English, without a capital or a full stop. */
export function describeCause({ cause, move, line }: PlacedCause): string {
  const text = putInWords(CAUSE_WORDS, cause);
  if (move) return `move ${move}${line ? ` (line ${line})` : ""}: ${text}`;
  return line ? `line ${line}: ${text}` : text;
}
