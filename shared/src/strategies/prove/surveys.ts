/** The surveys by which a proof orders its first parts. Any order is sound, so they need no audit. */
import type { Planned } from "../../planning/planner.ts";
import type { JobOf } from "../../protocol/job.ts";
import { startsWith } from "../../rules/geometry.ts";
import { firstPartsPlanned, fixedGame, latestFloor, orderedGame, type ProofMemory } from "./memory.ts";
import { CANDIDATES, CHOICES, candidateOrder, HORIZON, meritOf } from "./order.ts";
import type { Part } from "./part.ts";
import { classesOf } from "./rounds.ts";
import type { RouteSurvey } from "./strategy.ts";

type Hunt = Planned<"prove">;

interface DueSurvey {
  readonly part: Part;
  readonly survey: RouteSurvey;
  /** What to remember once it is sent. */
  readonly memory: ProofMemory;
}

const CLASS_SAMPLES = 128;

/** Once a class is seen to have this many positions, no order will help. */
const HOPELESS_SIZE = 1e17;

/** Well within the kernel's move buffer. */
const MOST_SURVEYED_MOVES = 200;

export function dueSurvey(hunt: Hunt, memory: ProofMemory, isBetweenRounds: boolean): DueSurvey | undefined {
  const sent = { ...memory, surveys: memory.surveys + 1 };
  if (hunt.spec.backwards) return dueCandidate(hunt, sent, latestFloor(hunt, memory), isBetweenRounds);
  const isHopeless = Object.values(memory.classSizes).some((size) => size > HOPELESS_SIZE);
  const classes = firstPartsPlanned(hunt, memory) === 0 && !isHopeless ? classesOf(fixedGame(hunt)) : [];
  const next = classes.length > 1 && classes[memory.surveys];
  if (!next) return undefined;
  const part = { prefix: [...hunt.spec.prefix, next.move], route: [], leftOut: [] };
  return { part, survey: { index: memory.surveys, samples: CLASS_SAMPLES, until: HORIZON }, memory: sent };
}

function dueCandidate(hunt: Hunt, memory: ProofMemory, floor = 0, isBetweenRounds: boolean): DueSurvey | undefined {
  if (hunt.spec.settings?.reorder === 0 || floor <= 1) return undefined;
  const due = CHOICES.findLastIndex(({ work }) => work <= hunt.work.moves);
  const isNew = isBetweenRounds && due > (memory.choice?.index ?? -1);
  const choice = isNew ? { index: due, sent: 0, merit: -1 } : memory.choice;
  if (!choice || choice.sent === CANDIDATES) return undefined;
  const game = orderedGame(hunt, memory);
  const order = candidateOrder({ ...game, moves: game.moves.slice(0, floor) }, choice.sent);
  const part = { prefix: order.slice(0, -MOST_SURVEYED_MOVES), route: order.slice(-MOST_SURVEYED_MOVES), leftOut: [] };
  const survey = { index: choice.sent, samples: CHOICES[choice.index]?.samples ?? 1, until: HORIZON };
  return { part, survey, memory: { ...memory, choice: { ...choice, sent: choice.sent + 1 } } };
}

/** A finding that comes after the parts that it was to order is of no use. */
export function withFinding(
  hunt: Hunt,
  memory: ProofMemory,
  job: JobOf<"prove">,
  sizes: readonly number[],
): ProofMemory {
  if (!hunt.spec.backwards) {
    const classSizes = { ...memory.classSizes, [job.survey?.index ?? 0]: sizes[0] ?? 0 };
    return firstPartsPlanned(hunt, memory) === 0 ? { ...memory, classSizes } : memory;
  }
  const { choice } = memory;
  const fixed = [...job.prefix, ...job.route];
  const merit = meritOf(sizes);
  if (!choice || merit <= choice.merit || fixed.length !== latestFloor(hunt, memory)) return memory;
  const order = [...fixed, ...orderedGame(hunt, memory).moves.slice(fixed.length)];
  const isGiven = startsWith(order, hunt.spec.warm ?? []);
  return { ...memory, choice: { ...choice, merit }, order: isGiven ? undefined : order };
}
