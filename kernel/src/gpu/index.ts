export type { Card } from "./card.ts";
export { type CardFacts, type CardOptions, openCard } from "./open.ts";
export type { Sources } from "./programs.ts";
