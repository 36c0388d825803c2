/** The rules alone: a bundler that takes only these leaves out the readers and the searches. */
export { FIGURE_NAMES, type Game, newGame, type Start } from "../shared/src/rules/game.ts";
export type { Move, Point } from "../shared/src/rules/geometry.ts";
export { Position } from "../shared/src/rules/position.ts";
export { type Foul, type Replay, replay } from "../shared/src/rules/referee.ts";
export { describeRefusal, type Refusal } from "../shared/src/rules/refusal.ts";
export { gameKey } from "../shared/src/rules/symmetry.ts";
export {
  type PublishedRecord,
  VARIANTS,
  type Variant,
  WORLD_RECORDS,
} from "../shared/src/rules/variant.ts";
