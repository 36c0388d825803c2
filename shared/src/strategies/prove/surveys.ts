/** The surveys by which a backward proof chooses its order. Any order is sound, so they need no audit. */
import type { Planned } from "../../planning/planner.ts";
import type { JobOf } from "../../protocol/job.ts";
import { startsWith } from "../../rules/geometry.ts";
import { latestFloor, orderedGame, type ProofMemory } from "./memory.ts";
import { CANDIDATES, CHOICES, candidateOrder, HORIZON, meritOf } from "./order.ts";
import type { Part } from "./part.ts";
import type { RouteSurvey } from "./strategy.ts";

type Hunt = Planned<"prove">;

interface DueSurvey {
  readonly part: Part;
  readonly survey: RouteSurvey;
  /** What to remember once it is sent. */
  readonly memory: ProofMemory;
}

/** Well within the kernel's move buffer. */
const MOST_SURVEYED_MOVES = 200;

export function dueSurvey(hunt: Hunt, memory: ProofMemory, isBetweenRounds: boolean): DueSurvey | undefined {
  const floor = latestFloor(hunt, memory) ?? 0;
  if (!hunt.spec.backwards || hunt.spec.settings?.reorder === 0 || floor <= 1) return undefined;
  const due = CHOICES.findLastIndex(({ work }) => work <= hunt.work.moves);
  const isNew = isBetweenRounds && due > (memory.choice?.index ?? -1);
  const choice = isNew ? { index: due, sent: 0, merit: -1 } : memory.choice;
  if (!choice || choice.sent === CANDIDATES) return undefined;
  const game = orderedGame(hunt, memory);
  const order = candidateOrder({ ...game, moves: game.moves.slice(0, floor) }, choice.sent);
  return {
    part: { prefix: order.slice(0, -MOST_SURVEYED_MOVES), route: order.slice(-MOST_SURVEYED_MOVES), leftOut: [] },
    survey: { samples: CHOICES[choice.index]?.samples ?? 1, until: HORIZON },
    memory: { ...memory, surveys: memory.surveys + 1, choice: { ...choice, sent: choice.sent + 1 } },
  };
}

/** A finding that comes after the next round has begun is of no use. */
export function withFinding(
  hunt: Hunt,
  memory: ProofMemory,
  job: JobOf<"prove">,
  sizes: readonly number[],
): ProofMemory {
  const { choice } = memory;
  const fixed = [...job.prefix, ...job.route];
  const merit = meritOf(sizes);
  if (!choice || merit <= choice.merit || fixed.length !== latestFloor(hunt, memory)) return memory;
  const order = [...fixed, ...orderedGame(hunt, memory).moves.slice(fixed.length)];
  const isGiven = startsWith(order, hunt.spec.warm ?? []);
  return { ...memory, choice: { ...choice, merit }, order: isGiven ? undefined : order };
}
