/** What `--start` takes, and what it means in a variant. */
import { problemError } from "../errors.ts";
import { figureOf } from "../rules/figure.ts";
import { FIGURE_NAMES, FREE_DOTS, isFigureName, type Start } from "../rules/game.ts";
import { crossVariantOf, DEFAULT_VARIANT, isFreeVariant, type Variant, variantLike } from "../rules/variant.ts";

/** A figure's name, or a number of dots such as "30" or "30-dots". Any other text is undefined. */
export function parseStartWord(text: string): Exclude<Start, object> | undefined {
  const word = text.trim().toLowerCase();
  if (isFigureName(word)) return word;
  return /^\d{1,4}([- ]?dots)?$/.test(word) ? Number.parseInt(word, 10) : undefined;
}

/** The variant with these lines that can start so: a free one for a number of dots, and a fixed one for a figure. */
export function variantFor(start: Start, variant: Variant = DEFAULT_VARIANT): Variant {
  if (typeof start === "number") return variantLike(variant, { start: "free" }) ?? variant;
  return isFreeVariant(variant) ? crossVariantOf(variant) : variant;
}

/** Throws if a variant that was asked for cannot start so. */
export function checkStartFits(start: Start, variant = variantFor(start)): void {
  if (isFreeVariant(variant) !== (typeof start === "number")) {
    throw problemError({ reason: isFreeVariant(variant) ? "figure-unsupported" : "dots-unsupported", variant });
  }
  if (typeof start === "number" && start < FREE_DOTS.least)
    throw problemError({ reason: "free-dots", dots: start, ...FREE_DOTS });
}

/** Dots that form a named figure give way to its name, so that they mean one hunt wherever they were drawn. */
export function namedIfKnown(start: Start, variant: Variant = DEFAULT_VARIANT): Start {
  const figure = typeof start === "object" && figureOf({ variant, start });
  return FIGURE_NAMES.find((name) => name === figure) ?? start;
}
