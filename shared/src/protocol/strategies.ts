/** The table of strategies. Everything else reads it, and compares no names. */
import * as z from "zod";
import { archiveStrategy } from "../strategies/archive.ts";
import { backtrackStrategy } from "../strategies/backtrack.ts";
import { countStrategy } from "../strategies/count.ts";
import { estimateSchema } from "../strategies/estimate.ts";
import { proveStrategy } from "../strategies/prove.ts";
import { randomStrategy } from "../strategies/random.ts";
import type { StrategyInfo, StrategyInput } from "../strategies/strategy.ts";

export * from "../strategies/archive.ts";
export * from "../strategies/backtrack.ts";
export * from "../strategies/count.ts";
export * from "../strategies/prove.ts";
export * from "../strategies/strategy.ts";

/** In the order of menus. */
const TABLE = {
  archive: archiveStrategy,
  random: randomStrategy,
  backtrack: backtrackStrategy,
  prove: proveStrategy,
  count: countStrategy,
} as const;

export type Strategy = keyof typeof TABLE;

type Row = (typeof TABLE)[Strategy];

export type LoopName = Row["loops"][number]["name"];

export const STRATEGY_TABLE: Readonly<Record<Strategy, StrategyInfo>> = TABLE;
export const STRATEGIES = Object.keys(TABLE) as unknown as readonly [Strategy, ...Strategy[]];
export const DEFAULT_STRATEGY = "archive" satisfies Strategy;

export function accepts(strategy: Strategy, input: StrategyInput): boolean {
  return STRATEGY_TABLE[strategy].accepts.includes(input);
}

/** The type with the fields of all the members of a union. */
type Merged<Union> = (Union extends unknown ? (member: Union) => void : never) extends (all: infer All) => void
  ? { [Field in keyof All]: All[Field] }
  : never;

function mergeFields<Column extends "result" | "status">(column: Column): Merged<Row[Column]> {
  return Object.assign({}, ...Object.values(TABLE).map((row) => row[column]));
}

export const jobSchema = z.discriminatedUnion(
  "strategy",
  Object.values(TABLE).map(({ job }) => job) as [Row["job"], ...Row["job"][]],
);

export const strategyResultShape = mergeFields("result");

const auditTotalsSchema = z.object({
  jobs: z.number().describe("Exhaustive jobs whose results count"),
  audited: z.number().describe("Those of them that ran again elsewhere"),
  unconfirmed: z.number().describe("Those of them that rest on one worker's word"),
  pending: z.number().describe("Audits that are still to run"),
  mismatches: z.number().describe("Results that another run has shown to be wrong"),
});

export type AuditTotals = z.infer<typeof auditTotalsSchema>;

/** What a hunt's view holds only for some strategies. */
export const strategyStatusShape = {
  ...mergeFields("status"),
  estimate: estimateSchema.optional(),
  audits: auditTotalsSchema.optional().describe("For an exhaustive strategy"),
  confirmed: z.boolean().optional().describe("For an exhaustive strategy: whether no part rests on one worker's word"),
};

export type StrategyStatus = z.infer<z.ZodObject<typeof strategyStatusShape>>;
