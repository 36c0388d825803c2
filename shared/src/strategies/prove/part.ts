/** A part of the tree of games: a prefix, and the route from it at which a search stands. */

import type { JobOf } from "../../protocol/job.ts";
import type { Game } from "../../rules/game.ts";
import { type Move, moveKey } from "../../rules/geometry.ts";
import { replay } from "../../rules/referee.ts";
import type { Rest, Route } from "./strategy.ts";

export interface Part extends Route {
  readonly prefix: readonly Move[];
  readonly size?: number;
}

export interface Step {
  readonly move: Move;
  readonly isPlayed: boolean;
}

/** A piece of less than this share of an even one is not worth a cold cache. */
const LEAST_SHARE = 0.1;

export function stepsOf({ route, leftOut }: Route): Step[] {
  const skipped = new Set(leftOut);
  return route.map((move, index) => ({ move, isPlayed: !skipped.has(index) }));
}

export function routeOf(steps: readonly Step[]): Route {
  return {
    route: steps.map(({ move }) => move),
    leftOut: steps.flatMap(({ isPlayed }, index) => (isPlayed ? [] : [index])),
  };
}

export function playedIn(steps: readonly Step[]): Move[] {
  return steps.filter(({ isPlayed }) => isPlayed).map(({ move }) => move);
}

/** Whether a game holds a move, whenever it plays it. */
export function holderOf(moves: readonly Move[]): (move: Move) => boolean {
  const held = new Set(moves.map(moveKey));
  return (move) => held.has(moveKey(move));
}

export function liesIn(part: Part, moves: readonly Move[]): boolean {
  const holds = holderOf(moves);
  if (!part.prefix.every(holds)) return false;
  const turning = stepsOf(part).find(({ move, isPlayed }) => holds(move) !== isPlayed);
  return turning?.isPlayed ?? true;
}

/** Cuts a job's rest into at most `count` parts. Each is one stretch of the search, whose games share much. */
export function splitRest(job: JobOf<"prove">, rest: Rest, count: number): Part[] {
  const steps = stepsOf(rest);
  const game = { variant: job.variant, start: job.start, moves: job.prefix };
  const sizes = rest.sizes.values();
  let left = rest.sizes.reduce((sum, size) => sum + size, 0);
  const parts: Part[] = [];
  let first = 0;
  let size = 0;
  const least = (LEAST_SHARE * left) / count;
  for (const [index, { move, isPlayed }] of steps.entries()) {
    if (!isPlayed) continue;
    size += sizes.next().value ?? 0;
    if (parts.length + 1 === count || size <= least || left - size <= least) continue;
    parts.push({
      ...partAfter(game, steps.slice(0, first), [...steps.slice(first, index), { move, isPlayed: false }]),
      size,
    });
    [first, left, size] = [index + 1, left - size, 0];
  }
  return [...parts, { ...partAfter(game, steps.slice(0, first), steps.slice(first)), size: left }];
}

/** The games without a move that the `settled` steps play are another part's. */
function partAfter(game: Game, settled: readonly Step[], own: readonly Step[]): Part {
  const prefix = [...game.moves, ...playedIn(settled)];
  const { position } = replay({ ...game, moves: prefix });
  // A line that has been legal and is so no longer never comes back.
  const stillLeftOut = settled.filter(({ move, isPlayed }) => !isPlayed && !position.check(move));
  return { prefix, ...routeOf([...stillLeftOut, ...own]) };
}
