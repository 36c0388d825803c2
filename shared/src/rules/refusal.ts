import { formatPoint, type Point } from "./geometry.ts";
import type { FreeVariant } from "./variant.ts";

/** Why a move cannot be played. The referee tests the causes in this order. */
export type Refusal =
  | { readonly code: "bad-line"; readonly length: number }
  | { readonly code: "dot-not-on-line"; readonly point: Point }
  | { readonly code: "dot-occupied"; readonly point: Point }
  | { readonly code: "missing-dot"; readonly point: Point }
  | { readonly code: "overlap"; readonly otherMove: number };

/** Why a game of a free variant cannot begin. */
export interface BadStart {
  readonly code: "bad-start";
  readonly variant: FreeVariant;
  readonly dots: number;
  readonly distinct: number;
}

export function describeRefusal(refusal: Refusal | BadStart): string {
  switch (refusal.code) {
    case "bad-start":
      return `${refusal.variant} starts from one or more distinct dots, but this start has ${refusal.dots} dots on ${refusal.distinct} points`;
    case "bad-line":
      return `the line must cover ${refusal.length} points, horizontally, vertically or at 45 degrees`;
    case "dot-not-on-line":
      return `the new dot ${formatPoint(refusal.point)} is not on the line`;
    case "dot-occupied":
      return `there is already a dot at ${formatPoint(refusal.point)}`;
    case "missing-dot":
      return `there is no dot at ${formatPoint(refusal.point)}`;
    case "overlap":
      return `the line overlaps the line of move ${refusal.otherMove}`;
  }
}
