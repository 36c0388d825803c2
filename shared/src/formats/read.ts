/** The one reader of game files. It tells the formats apart by content and has the referee replay the game. */
import { legacyHookDecode } from "@exodus/bytes/encoding-browser.js";
import { freeDotsOf } from "../rules/category.ts";
import type { Start } from "../rules/game.ts";
import type { Point } from "../rules/geometry.ts";
import { isFreeVariant, type Variant } from "../rules/variant.ts";
import { checkStart, claimedScoreNotes, type Draft, FormatError } from "./draft.ts";
import { parseFigure } from "./figure.ts";
import type { InputFormat } from "./format.ts";
import { isGillioz, parseGillioz } from "./gillioz.ts";
import { isJson, parseJson } from "./json.ts";
import { judge } from "./judge.ts";
import { metadataSchema } from "./metadata.ts";
import { isMs1, parseMs1 } from "./ms1.ts";
import { parseMsr } from "./msr.ts";
import { isPack, parsePack } from "./pack.ts";
import { isPentasol, parsePentasol } from "./pentasol.ts";
import { gameInSvg, isSvg, refuseBitmap, refuseTextBoard } from "./pictures.ts";
import { crossCorner } from "./placement.ts";
import { MAX_GAME_BYTES, type ReadError, type Reading, toReadError } from "./reading.ts";
import { parseLabels, splitRows } from "./rows.ts";
import { parseTranscript } from "./transcript.ts";

/** Left around a game that was copied from a forum or a chat. */
const CODE_FENCE = /^```\w*[ \t]*$/gm;

export interface ReadOptions {
  /** The rules to judge by, whatever the file names or its lines suggest. */
  readonly variant?: Variant;
  /** Whether a game must also start as that variant prescribes. */
  readonly officialStart?: boolean;
  /** What the game must start from instead, up to translation and symmetry. A file need not list that figure. */
  readonly start?: Start;
}

/** Bad input of any kind comes back as an illegal reading, never as an exception. */
export function readGame(input: string | Uint8Array, { variant, officialStart, start }: ReadOptions = {}): Reading {
  const found: Found = {};
  let text = "";
  try {
    text = toText(input);
    if (isSvg(text)) found.format = "svg";
    const draft = found.format ? parse(gameInSvg(text), {}, variant) : parse(text, found, variant);
    const asked = start ?? (officialStart && variant ? checkOfficialStart(draft, variant) : undefined);
    const reading = judge({ ...draft, asked }, found.format as InputFormat, variant);
    return reading.legal ? reading : signed(asFigure(text) ?? reading, text);
  } catch (failure) {
    if (!(failure instanceof FormatError)) throw failure;
    const error = toReadError(failure.placed);
    const recognised = !["empty", "unknown-format", "picture"].includes(error.code);
    return signed(asFigure(text) ?? { legal: false, error, format: recognised ? found.format : undefined }, text);
  }
}

/** A file that is not understood may still say whose it is. */
function signed(reading: Reading, text: string): Reading {
  const author = reading.metadata ? undefined : parseLabels(splitRows(text).comments).metadata.author;
  return author ? { ...reading, metadata: { author } } : reading;
}

/** Starting dots: a typed grid, a list of points, or the start of a game in any format. */
export function readFigure(input: string | Uint8Array): { dots: readonly Point[] } | { error: ReadError } {
  const reading = readGame(input);
  if (reading.legal) return { dots: reading.game.start };
  if (reading.error.code !== "figure") return { error: reading.error };
  return attempt(() => {
    const dots = parseFigure(toText(input)) as Point[];
    checkStart(dots);
    return { dots };
  });
}

/** Any JSON, in the encodings of a game file, or else why it is none. */
export function readJson(
  input: string | Uint8Array,
  prepare = (text: string): string => text,
): { json?: unknown; fault?: string } {
  const outcome = attempt(() => ({ json: parseJson(prepare(toText(input))) }));
  return "error" in outcome ? { fault: outcome.error.message } : outcome;
}

function attempt<Value>(read: () => Value): Value | { error: ReadError } {
  try {
    return read();
  } catch (failure) {
    if (!(failure instanceof FormatError)) throw failure;
    return { error: toReadError(failure.placed) };
  }
}

/** Only a text that is no game is tried as a figure. */
function asFigure(text: string): Reading | undefined {
  const dots = parseFigure(text)?.length;
  return dots ? { legal: false, error: toReadError({ cause: { kind: "figure", dots } }) } : undefined;
}

/** Throws unless a fixed start is the cross. For a free one it gives the number of dots to ask for. */
function checkOfficialStart({ start, startLine }: Draft, variant: Variant): number | undefined {
  if (isFreeVariant(variant)) return freeDotsOf({ variant });
  if (!start || crossCorner(variant, start)) return undefined;
  throw new FormatError({ kind: "start-not-cross", variant, dots: start.length }, { line: startLine });
}

/** Bytes are UTF-8, or UTF-16 after its byte-order mark. A stray byte becomes U+FFFD, which harms no comment. */
function toText(input: string | Uint8Array): string {
  const isText = typeof input === "string";
  if (!isText) refuseBitmap(input);
  if (input.length > MAX_GAME_BYTES || (isText && new TextEncoder().encode(input).length > MAX_GAME_BYTES)) {
    throw new FormatError({ kind: "too-large" });
  }
  const text = isText ? input.replace(/^\uFEFF/, "") : legacyHookDecode(input, "utf-8");
  if (text.includes("\0")) throw new FormatError({ kind: "not-text" });
  return text.replace(CODE_FENCE, "");
}

/** Set as soon as it is known, so that an error can name the format too. */
interface Found {
  format?: InputFormat;
}

function parse(text: string, found: Found, variant?: Variant): Draft {
  const recognise = (format: InputFormat, matches: boolean): boolean => {
    if (matches) found.format = format;
    return matches;
  };
  if (recognise("msr", isJson(text))) {
    const json = parseJson(text);
    const { transcript, job, moves } = Object(json);
    if (!Array.isArray(moves) && (typeof transcript === "string" || job)) return parseCarrier(json, found);
    return recognise("gillioz", isGillioz(json)) ? parseGillioz(json) : parseMsr(text, json, variant);
  }
  const sheet = splitRows(text);
  if (recognise("ms1", isMs1(sheet))) return parseMs1(sheet, variant);
  if (recognise("pentasol", isPentasol(sheet))) return parsePentasol(sheet);
  if (recognise("pack", isPack(sheet))) return parsePack(sheet);
  refuseTextBoard(sheet);
  found.format = "krechy";
  return parseTranscript(sheet);
}

/** Krechy's own JSON carries its game as a transcript: a provenance, a proof's report, a hunt's result. */
function parseCarrier(json: unknown, found: Found): Draft {
  const { transcript, variant, score, author, metadata } = Object(json);
  if (typeof transcript !== "string") throw new FormatError({ kind: "no-transcript" });
  found.format = "krechy";
  const draft = parseTranscript(splitRows(transcript));
  const label = typeof variant === "string" ? parseLabels([`variant: ${variant}`]) : draft;
  return {
    ...draft,
    variant: label.variant,
    unknownVariant: label.unknownVariant,
    // Lines of the transcript are not those of the file.
    lines: undefined,
    metadata: metadataSchema.parse({ author, ...Object(metadata) }),
    notes: [...(draft.notes ?? []), ...claimedScoreNotes(score, draft.moves.length)],
  };
}
