/** The one description of each limit of a hunt. Flags, the API, the views and the page's forms follow from it. */
import * as z from "zod";
import { MAX_GAME_MOVES } from "../rules/game.ts";

const SECONDS_PER_UNIT: Readonly<Record<string, number>> = { ms: 0.001, s: 1, m: 60, min: 60, h: 3600, d: 86_400 };
const DURATION = /^(\d+(?:\.\d+)?) ?(ms|s|min|m|h|d)?$/i;
const DURATION_HELP = "use a time above zero, such as 90s, 10m, 2h or 7d";

/** Seconds, from a number of them or from text such as `10m`. */
export const durationSchema = z
  .union([z.number(), z.string()], DURATION_HELP)
  .transform((value) => {
    if (typeof value === "number") return value;
    const [, amount, unit = "s"] = DURATION.exec(value.trim()) ?? [];
    return Number(amount) * (SECONDS_PER_UNIT[unit.toLowerCase()] as number);
  })
  .pipe(z.number(DURATION_HELP).positive(DURATION_HELP));

export function wholeNumber(least: number, most = Number.MAX_SAFE_INTEGER): z.ZodInt {
  const help = `use a whole number from ${least} to ${most}`;
  return z.int(help).min(least, help).max(most, help);
}

export function numberBetween(least: number, most: number): z.ZodNumber {
  const help = `use a number from ${least} to ${most}`;
  return z.number(help).min(least, help).max(most, help);
}

/** How a limit of each kind is checked. */
export const LIMIT_KINDS = {
  score: wholeNumber(1, MAX_GAME_MOVES),
  seconds: durationSchema,
  count: wholeNumber(1),
} as const;

export type LimitKind = keyof typeof LIMIT_KINDS;

/** How far a hunt has come, by each measure that can be limited. */
export interface Gauges {
  readonly score: number;
  readonly seconds: number;
  readonly threadSeconds: number;
  readonly games: number;
  readonly moves: number;
  readonly positions: number;
}

export interface LimitInfo {
  readonly kind: LimitKind;
  readonly gauge: keyof Gauges;
  /** The `stoppedBy` of a hunt that has reached it. */
  readonly stop: string;
  /** What it limits, in English. */
  readonly noun: string;
  readonly help: string;
}

/** Each counts from the beginning of the hunt. */
export const LIMIT_TABLE = {
  target: { kind: "score", gauge: "score", stop: "target", noun: "score", help: "stop at this score" },
  time: {
    kind: "seconds",
    gauge: "seconds",
    stop: "time",
    noun: "time",
    help: "stop after this time, such as 90s, 10m or 7d",
  },
  threadTime: {
    kind: "seconds",
    gauge: "threadSeconds",
    stop: "thread-time",
    noun: "thread time",
    help: "stop after this much searching, summed over all threads; it stands still while no thread works on the hunt",
  },
  maxMoves: {
    kind: "count",
    gauge: "moves",
    stop: "moves",
    noun: "moves",
    help: "stop after this many moves, such as 1e9",
  },
} as const satisfies Record<string, LimitInfo>;

export type LimitName = keyof typeof LIMIT_TABLE;
export type LimitStop = (typeof LIMIT_TABLE)[LimitName]["stop"];

export const LIMIT_NAMES = Object.keys(LIMIT_TABLE) as LimitName[];
export const LIMIT_STOPS: readonly LimitStop[] = LIMIT_NAMES.map((name) => LIMIT_TABLE[name].stop);

/** An object with a value for each limit. */
export function mapLimits<Value>(valueFor: (name: LimitName, info: LimitInfo) => Value): Record<LimitName, Value> {
  const entries = LIMIT_NAMES.map((name) => [name, valueFor(name, LIMIT_TABLE[name])]);
  return Object.fromEntries(entries) as Record<LimitName, Value>;
}

export const limitsSchema = z.strictObject(
  mapLimits((_, { kind, help }) => (LIMIT_KINDS[kind] as z.ZodType<number, number | string>).optional().describe(help)),
);

/** Times are in seconds. */
export type Limits = z.infer<typeof limitsSchema>;

/** The limits that are set among some fields, such as those of a request, a view or a command's flags. */
export function limitsOf(fields: Partial<Record<LimitName, number | null>>): Limits {
  const set = LIMIT_NAMES.filter((name) => typeof fields[name] === "number");
  return Object.fromEntries(set.map((name) => [name, fields[name]]));
}

export function limitReached(limits: Limits, gauges: Gauges): LimitName | undefined {
  return LIMIT_NAMES.find((name) => gauges[LIMIT_TABLE[name].gauge] >= (limits[name] ?? Infinity));
}
