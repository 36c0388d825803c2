/** What needs a hash, and so is kept out of a bundle of the rules alone. */
export { familyId, familyKey } from "../shared/src/rules/family.ts";
export { figureOf } from "../shared/src/rules/figure.ts";
export { type KnownFamily, knownFamily } from "../shared/src/rules/known-families.ts";
