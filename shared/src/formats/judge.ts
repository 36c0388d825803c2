/** Turns what a file says into a verdict: which rules apply, and whether the moves keep them. */
import { freeDotsOf } from "../rules/category.ts";
import { figureOf } from "../rules/figure.ts";
import { newGame } from "../rules/game.ts";
import { type Move, type Point, rayOf, relativeTo, translate } from "../rules/geometry.ts";
import { legalVariants, replay } from "../rules/referee.ts";
import type { Refusal } from "../rules/refusal.ts";
import {
  CROSS_VARIANTS,
  isFreeVariant,
  LINE_LENGTHS,
  literalVariantOf,
  RULES,
  VARIANTS,
  type Variant,
  variantLike,
} from "../rules/variant.ts";
import { type Cause, NOTE_WORDS, putInWords } from "./causes.ts";
import { type Draft, FormatError } from "./draft.ts";
import type { InputFormat } from "./format.ts";
import { crossCorner, type Placement, place } from "./placement.ts";
import { type Reading, toReadError } from "./reading.ts";
import { variantFor } from "./start.ts";

/** A shorter game that is wrong as written is often legal in some other layout by chance. */
const MIN_MOVES_TO_TELL_LAYOUT = 5;

/** `asked` overrides a variant that the file names. */
export function judge(draft: Draft, format: InputFormat, asked?: Variant): Reading {
  if (!asked && draft.unknownVariant) throw new FormatError({ kind: "unknown-variant", found: draft.unknownVariant });
  const named = asked ?? draft.variant;
  const placement = (named ? [named] : likelyVariants(draft))
    .map((variant) => place(draft, asked || draft.asked === undefined ? variant : variantFor(draft.asked, variant)))
    .reduce((best, next) => (next.position.score > best.position.score ? next : best));
  const { variant, origin, position, foul } = placement;
  const { game } = position;
  if (draft.slip) return { legal: false, error: toReadError(draft.slip), format, beginning: game };
  if (foul?.code === "bad-start") throw new Error("a parser has passed a bad start");
  if (draft.asked !== undefined && figureOf(game) !== figureOf(newGame(variant, draft.asked))) {
    throw new FormatError({ kind: "other-start", dots: game.start.length }, { line: draft.startLine });
  }
  const { metadata, notes: noteDetails = [] } = draft;
  const notes = noteDetails.map((note) => putInWords(NOTE_WORDS, note));
  const findings = { variant, game, format, metadata, origin, notes, noteDetails };
  if (!foul) {
    const variants = legalVariants(game);
    return { legal: true, variants, available: position.legalMoves().length, ...findings };
  }
  const layout = foreignLayout(draft, variant, format);
  if (layout) throw new FormatError(layout);
  const { move, ...refusal } = foul;
  const error = toReadError({ cause: causeOf(refusal, placement, draft), move, line: draft.lines?.[move - 1] });
  return { legal: false, error: { ...error, refusal, wrongMove: placement.moves[move - 1] }, ...findings };
}

/**
 * What a file that names no variant may be. The length of most lines decides, so that one slip is reported as a slip.
 * Of each length the first variant is enough: it is the touching one, which allows all that the disjoint one does.
 */
export function likelyVariants({ moves, start, rules }: Pick<Draft, "moves" | "start" | "rules">): Variant[] {
  const candidates = LINE_LENGTHS.flatMap((length) => {
    if (rules && rules.length !== length) return [];
    const first = VARIANTS.find((variant) => RULES[variant].length === length) as Variant;
    const fromCross = variantLike(first, rules ?? {}) as Variant;
    const onCross = start && crossCorner(fromCross, start);
    const free = variantLike(fromCross, { start: "free" });
    const isFree = free && !onCross && start?.length === freeDotsOf({ variant: free });
    const votes = moves.length > 0 ? moves.filter((move) => rayOf(move, length)).length : Number(Boolean(onCross));
    return [{ variant: isFree ? free : fromCross, votes }];
  });
  const most = Math.max(...candidates.map(({ votes }) => votes));
  return candidates.filter(({ votes }) => votes === most).map(({ variant }) => variant);
}

/** A game that is wrong as written, and wholly legal under another convention, has a fault of layout and not of play. */
function foreignLayout(draft: Draft, variant: Variant, format: InputFormat): Cause | undefined {
  if (draft.moves.length < MIN_MOVES_TO_TELL_LAYOUT) return undefined;
  const legalOrigin = (moves: readonly Move[], origin?: Point): Point | undefined => {
    const placement = place({ ...draft, moves, origin }, variant);
    return placement.foul ? undefined : placement.origin;
  };
  if (legalOrigin(draft.moves.toReversed(), draft.origin)) return { kind: "last-move-first" };
  const corner = draft.origin && legalOrigin(draft.moves);
  if (corner) return { kind: "shifted-cross", corner };
  return format === "pentasol" && legalOrigin(draft.moves.map(turnAboutDot)) ? { kind: "opposite-sign" } : undefined;
}

function turnAboutDot({ dot, from, to }: Move): Move {
  return { dot, from: translate(dot, relativeTo(dot, to)), to: translate(dot, relativeTo(dot, from)) };
}

/** The refusal in the file's coordinates, with the rules that would allow the move. */
function causeOf(refusal: Refusal, { variant, position, moves, origin }: Placement, draft: Draft): Cause {
  switch (refusal.code) {
    case "bad-line": {
      const length = LINE_LENGTHS.find((other) => moves.every((move) => rayOf(move, other)));
      const variants = CROSS_VARIANTS.filter((other) => RULES[other].length === length);
      return { kind: refusal.code, length: refusal.length, fits: length && { length, variants } };
    }
    case "dot-not-on-line": {
      const allowedBy = literalVariantOf(variant);
      return { kind: refusal.code, point: translate(refusal.point, origin), allowedBy };
    }
    case "dot-occupied":
      return { kind: refusal.code, point: translate(refusal.point, origin) };
    case "missing-dot": {
      const lacksStart = (isFreeVariant(variant) && !draft.start) || undefined;
      return { kind: refusal.code, point: translate(refusal.point, origin), lacksStart };
    }
    case "overlap": {
      const looser = variantLike(variant, { touching: true });
      const soFar = { ...position.game, moves: moves.slice(0, position.score + 1) };
      const allowedBy = looser && !replay(soFar, looser).foul ? looser : undefined;
      return { kind: refusal.code, otherMove: refusal.otherMove, variant, allowedBy };
    }
  }
}
