/** The archive strategy's island for the rules under which a dot may go anywhere. */
import type { Setup } from "../../rules/category.ts";
import { type Game, isCross } from "../../rules/game.ts";
import { RULES } from "../../rules/variant.ts";
import type { Loop } from "../strategy.ts";

export const plusLoops = [
  { name: "plus", folder: "plus", searches: { "5T+": { version: 1, signature: "abf6755aeed0180a" } } },
  {
    name: "symmetric-plus",
    folder: "plus",
    symmetric: true,
    searches: { "5T+": { version: 1, signature: "c46f7a2a96c436b3" } },
  },
] as const satisfies readonly Loop[];

/** A shape is annealed around the bare cross. */
export function canAnneal(search: Setup & { readonly prefix: Game["moves"] }): boolean {
  return RULES[search.variant].dotAnywhere && !search.symmetric && search.prefix.length === 0 && isCross(search);
}
