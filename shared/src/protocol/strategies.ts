/** The table of strategies. Every union of their types is made from it. */
import * as z from "zod";
import { VARIANTS } from "../rules/variant.ts";
import { annealStrategy } from "../strategies/anneal/strategy.ts";
import { archiveStrategy } from "../strategies/archive/strategy.ts";
import { backtrackStrategy } from "../strategies/backtrack/strategy.ts";
import { countStrategy } from "../strategies/count/strategy.ts";
import { nrpaStrategy } from "../strategies/nrpa/strategy.ts";
import { proveStrategy } from "../strategies/prove/strategy.ts";
import { randomStrategy } from "../strategies/random/strategy.ts";
import type { StrategyInfo, StrategyInput } from "../strategies/strategy.ts";
import { type SettingTable, settingsSchemaOf } from "./settings.ts";
import { movesCodec, pointsCodec } from "./wire.ts";

export { annealSettings } from "../strategies/anneal/strategy.ts";
export { canAnneal } from "../strategies/archive/plus.ts";
export * from "../strategies/archive/settings.ts";
export { BATCH_ISLANDS } from "../strategies/archive/strategy.ts";
export * from "../strategies/backtrack/strategy.ts";
export * from "../strategies/count/strategy.ts";
export * from "../strategies/prove/strategy.ts";
export * from "../strategies/strategy.ts";
export * from "../strategies/tree.ts";

/** In the order of menus. */
const TABLE = {
  archive: archiveStrategy,
  anneal: annealStrategy,
  nrpa: nrpaStrategy,
  random: randomStrategy,
  backtrack: backtrackStrategy,
  prove: proveStrategy,
  count: countStrategy,
} as const;

type Table = typeof TABLE;

export type Strategy = keyof Table;

/** The fields that one strategy adds to a hunt's identity, to a job's result, or to a hunt's view. */
export type OwnFields<Name extends Strategy, Part extends "spec" | "result" | "status"> = Name extends unknown
  ? keyof Table[Name][Part] extends never
    ? unknown
    : z.infer<z.ZodObject<Table[Name][Part]>>
  : never;

export const STRATEGY_TABLE: Readonly<Record<Strategy, StrategyInfo>> = TABLE;
export const STRATEGIES = Object.keys(TABLE) as unknown as readonly [Strategy, ...Strategy[]];
export const DEFAULT_STRATEGY = "archive" satisfies Strategy;

const ROWS = Object.values(STRATEGY_TABLE);

export function accepts(strategy: Strategy, input: StrategyInput): boolean {
  return STRATEGY_TABLE[strategy].accepts.includes(input);
}

export function findsGames(strategy: Strategy): boolean {
  return STRATEGY_TABLE[strategy].spread !== null;
}

/** A union with one object for each strategy, told apart by its field `strategy`. The caller knows its type. */
export function byStrategy<Union>(
  fieldsOf: (info: StrategyInfo, strategy: z.ZodLiteral<Strategy>) => z.ZodRawShape,
): z.ZodType<Union> {
  const members = STRATEGIES.map((name) => z.object(fieldsOf(STRATEGY_TABLE[name], z.literal(name))));
  return z.discriminatedUnion("strategy", members as [z.ZodObject], `use one of ${STRATEGIES.join(", ")}`) as never;
}

export const jobSchema = z.discriminatedUnion(
  "strategy",
  ROWS.map(({ job }) => job) as [Table[Strategy]["job"], ...Table[Strategy]["job"][]],
);

const groundSchema = z.object({ variant: z.enum(VARIANTS), start: pointsCodec, prefix: movesCodec });

/** Where a hunt searches: under which rules, from which dots, and after which fixed moves. */
export type Ground = z.infer<typeof groundSchema>;

export type SpecOf<Name extends Strategy> = Name extends unknown
  ? Ground & { strategy: Name } & OwnFields<Name, "spec">
  : never;

/** What a hunt searches. With the seed, this is its identity; its terms are no part of it. */
export type HuntSpec = SpecOf<Strategy>;

/** Stores compare specs as text, so the order of their fields never changes. */
export const huntSpecSchema: z.ZodType<HuntSpec> = byStrategy(({ spec }, strategy) => {
  const { variant, ...position } = groundSchema.shape;
  return { variant, strategy, ...position, ...spec };
});

/** A report does not name its strategy, so it is read with the fields of all. The judge refuses those of another. */
export const anyResultFields: z.ZodRawShape = Object.assign({}, ...ROWS.map(({ result }) => result));

/** Likewise for `--set`, which may stand before `--strategy`. */
export const SETTING_TABLE: SettingTable = Object.assign({}, ...ROWS.map(({ settings }) => settings));
export const settingsSchema = settingsSchemaOf(SETTING_TABLE);

type WarningSchema = Extract<Table[Strategy], { warnings: unknown }>["warnings"][number];

/** Something that a hunt was given and that has less effect than it seems to, or that has gone wrong in it. */
export const warningSchema = z.discriminatedUnion("code", [
  z.object({ code: z.literal("no-worker") }).describe("Workers are at hand, but none has its search"),
  z.object({ code: z.literal("seed-unused") }),
  ...(ROWS.flatMap(({ warnings = [] }) => warnings) as WarningSchema[]),
]);

export type HuntWarning = z.infer<typeof warningSchema>;
