/**
 * How often a hunt's fresh islands have ended on each family near its best score, and what that says of the rest.
 * Revisits are left out: they are sent where something is known, and would make the top look well explored.
 */

import * as z from "zod";
import type { Memory, Planned, Storage } from "../../planning/planner.ts";
import { familyId } from "../../rules/family.ts";
import type { Game } from "../../rules/game.ts";
import type { Unseen } from "./status.ts";

/** Scores down to this far below the hunt's best count. */
export const TOP_MOVES = 2;

/** With this many families the sample is closed, until a gain drops some. What it says stays true of its islands. */
export const MOST_FAMILIES = 1000;

/** `seconds` is when the hunt first met the family. One that only revisits have met has no islands. */
const tallySchema = z.array(
  z.object({ family: z.string(), score: z.int(), islands: z.int(), seconds: z.number().optional() }),
);

type Tally = z.infer<typeof tallySchema>[number];

export class TopSample {
  private readonly memory: Memory<Tally[]>;

  constructor(storage: Storage) {
    this.memory = storage.memory(tallySchema);
  }

  /** Takes one game of each fresh island. */
  add(hunt: Planned, game: Game): void {
    const score = game.moves.length;
    if (score < hunt.score - TOP_MOVES) return;
    const top = this.topOf(hunt);
    if (top.filter(({ islands }) => islands > 0).length >= MOST_FAMILIES) return;
    const family = familyId(game);
    const known = top.find((each) => each.family === family);
    if (known) known.islands++;
    else top.push({ family, score, islands: 1, seconds: hunt.seconds });
    this.memory.write(hunt.id, top);
  }

  /** Takes any game that a job has ended on. */
  meet(hunt: Planned, game: Game): void {
    if (game.moves.length < hunt.score) return;
    const [top, family] = [this.topOf(hunt), familyId(game)];
    if (top.length >= MOST_FAMILIES || top.some((each) => each.family === family)) return;
    this.memory.write(hunt.id, [...top, { family, score: game.moves.length, islands: 0, seconds: hunt.seconds }]);
  }

  /** Since the newest family of the best score. Undefined once there are too many to tell a new one. */
  secondsSinceFamily(hunt: Planned): number | undefined {
    const top = this.topOf(hunt);
    const times = top.flatMap(({ score, seconds }) => (score >= hunt.score ? (seconds ?? []) : []));
    if (times.length === 0 || top.length >= MOST_FAMILIES) return undefined;
    return Math.max(0, Math.round(hunt.seconds - Math.max(...times)));
  }

  /** Undefined until a fresh island has ended near the best. */
  unseen(hunt: Planned): Unseen | undefined {
    const counts = this.topOf(hunt).flatMap(({ islands }) => islands || []);
    if (counts.length === 0) return undefined;
    const islands = counts.reduce((sum, count) => sum + count);
    const once = counts.filter((count) => count === 1).length;
    const twice = counts.filter((count) => count === 2).length;
    const more = Math.round((once * Math.max(0, once - 1)) / (2 * (twice + 1)));
    const least = Math.max(0, hunt.score - TOP_MOVES);
    return { least, islands, families: counts.length, once, chance: once / islands, more };
  }

  private topOf(hunt: Planned): Tally[] {
    return (this.memory.read(hunt.id) ?? []).filter(({ score }) => score >= hunt.score - TOP_MOVES);
  }
}
