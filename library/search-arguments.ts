/** From the arguments of `search` to what a hunt searches. */
import * as z from "zod";
import { KrechyError, UsageError } from "../shared/src/errors.ts";
import { specOf } from "../shared/src/planning/task.ts";
import { huntRequestSchema } from "../shared/src/protocol/hunt-request.ts";
import { cutoffSchema } from "../shared/src/protocol/job.ts";
import { faultOfGame } from "../shared/src/protocol/job-fault.ts";
import { accepts, type HuntSpec, STRATEGY_TABLE } from "../shared/src/protocol/strategies.ts";
import { describeIssues } from "../shared/src/protocol/wire.ts";
import { dotsOfStart, MAX_GAME_MOVES } from "../shared/src/rules/game.ts";
import { samePoints } from "../shared/src/rules/geometry.ts";
import { isFreeVariant, VARIANTS } from "../shared/src/rules/variant.ts";

const pointSchema = z.object({ x: z.int(), y: z.int() });

const gameSchema = z.object({
  variant: z.enum(VARIANTS),
  start: z.array(pointSchema).min(1),
  moves: z.array(z.object({ dot: pointSchema, from: pointSchema, to: pointSchema })).max(MAX_GAME_MOVES),
});

const optionsSchema = z.strictObject({
  ...huntRequestSchema.pick({ strategy: true, seed: true, symmetric: true, settings: true, depth: true }).shape,
  warm: gameSchema.optional(),
  freeStart: z.boolean().optional(),
  ...cutoffSchema.shape,
  maxSeconds: z.number().positive().optional(),
  signal: z.object({ aborted: z.boolean() }).optional(),
  onProgress: z.custom((value) => typeof value === "function", "expected a function").optional(),
});

const argumentsSchema = z.object({ position: gameSchema, options: optionsSchema });

export function readArguments(position: unknown, options: unknown): HuntSpec {
  const { data, error } = argumentsSchema.safeParse({ position, options });
  if (error) throw new UsageError(describeIssues(error));
  const from = data.position;
  const { strategy, warm, target, maxMoves, maxSeconds, signal } = data.options;
  if (!(STRATEGY_TABLE[strategy].exhaustive || target || maxMoves || maxSeconds || signal)) {
    throw new UsageError(
      `the ${strategy} search never ends by itself; give a target, maxMoves, maxSeconds or a signal`,
    );
  }
  const canChoose = isFreeVariant(from.variant) && from.moves.length === 0;
  const isUnchosen = samePoints(from.start, dotsOfStart(from.start.length, from.variant));
  const { freeStart = canChoose && isUnchosen && accepts(strategy, "freeStart") } = data.options;
  if (freeStart && !canChoose) throw new UsageError("freeStart needs a position of 5T# or 5D# without moves");
  if (warm && warm.variant !== from.variant) throw new UsageError("the warm game must have the position's variant");
  const fault = faultOfGame(from) ?? (warm && faultOfGame(warm));
  if (fault) throw new KrechyError(`cannot search from this ${from.variant} game: ${fault}`);
  return specOf({ ...data.options, from, prefix: from.moves.length, warm: warm && [warm], freeStart });
}
