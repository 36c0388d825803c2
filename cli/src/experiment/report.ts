/** An experiment's results as text, JSON, CSV and a plot. */

import { countOf, drawCurves, formatSettings, type Interval } from "@krechy/shared";
import { stringify } from "csv-stringify/sync";
import { formatCount, formatTable } from "../output/figures.ts";
import { toJsonLine } from "../system/game-file.ts";
import {
  type Analysis,
  type ArmResult,
  type ArmRuns,
  FEWEST_TELLING_RUNS,
  type Measure,
  type Verdict,
  workToReach,
} from "./analysis.ts";

const VERDICTS: Readonly<Record<Verdict, string>> = {
  better: "better, by more than noise",
  worse: "worse, by more than noise",
  noise: "within noise",
  unknown: `too few runs to tell, as that takes ${FEWEST_TELLING_RUNS}`,
};

interface MeasureInfo {
  readonly unit: string;
  /** The JSON's name for the work of each run. */
  readonly limit: string;
  readonly format: (work: number) => string;
}

const MEASURES: Readonly<Record<Measure, MeasureInfo>> = {
  moves: { unit: "moves", limit: "maxMoves", format: formatCount },
  threadSeconds: { unit: "seconds", limit: "time", format: (seconds) => String(Number(seconds.toPrecision(3))) },
};

/** `work` is that of each run. */
export function describeAnalysis({ measure, runs, target, level, arms }: Analysis, work: number): string {
  const { unit, format } = MEASURES[measure];
  const rows = arms.map(({ name, score, best, workToTarget: wait }) => [
    name,
    describeInterval(score, (value) => value.toFixed(1)),
    best,
    `${wait.hits} of ${runs}`,
    wait.hits > 0 ? describeInterval(wait, format) : `over ${format(wait.low)}`,
  ]);
  const [base, ...others] = arms as [ArmResult, ...ArmResult[]];
  const percent = Number((100 * level).toFixed(2));
  return [
    `${countOf(runs, "run")} of ${format(work)} ${unit} for each arm, with 95% intervals:`,
    formatTable(["arm", "mean score", "best", `reached ${target}`, `mean ${unit} to ${target}`], rows),
    ...(others.length > 0 ? [`\nAgainst ${base.name}, on the same seeds, with ${percent}% intervals:`] : []),
    ...others.map((arm) => describeComparison(arm, `${unit} to ${target}`)),
  ].join("\n");
}

function describeComparison({ name, scoreDifference, workRatio }: ArmResult, wait: string): string {
  if (!scoreDifference || !workRatio) return name;
  const signed = (value: number): string => `${value > 0 ? "+" : ""}${value.toFixed(1)}`;
  const ratio =
    workRatio.mean === undefined
      ? "unknown, as one of the two never reached it"
      : `${describeInterval(workRatio as Interval, (value) => value.toFixed(2))} times as many: ${VERDICTS[workRatio.verdict]}`;
  return [
    name,
    `  score: ${describeInterval(scoreDifference, signed)}: ${VERDICTS[scoreDifference.verdict]}`,
    `  ${wait}: ${ratio}`,
  ].join("\n");
}

function describeInterval({ mean, low, high }: Interval, show: (value: number) => string): string {
  return Number.isFinite(high) ? `${show(mean)} (${show(low)} to ${show(high)})` : show(mean);
}

/** The names of its fields say their unit: `movesToTarget` or `secondsToTarget`. */
export function writeJson({ measure, arms, ...analysis }: Analysis, work: number): string {
  const { unit, limit } = MEASURES[measure];
  const named = arms.map(({ workToTarget, workRatio, ...arm }) => ({
    ...arm,
    [`${unit}ToTarget`]: workToTarget,
    [`${unit}Ratio`]: workRatio,
  }));
  return toJsonLine({ [limit]: work, ...analysis, arms: named });
}

/** One row a run. A name that a spreadsheet would take for a formula gets an apostrophe in front. */
export function writeCsv(arms: readonly ArmRuns[], target: number): string {
  const rows = arms.flatMap(({ name, runs }) =>
    runs.map((run) => {
      const { seed, variant, strategy, score, moves, games, threadSeconds, id: hunt, gameId } = run;
      const search = { arm: name, seed, variant, strategy, settings: formatSettings(run.settings) };
      const toTarget = (measure: Measure): number | null => workToReach(run, measure, target) ?? null;
      const outcome = { score, moves, games, threadSeconds, target, movesToTarget: toTarget("moves") };
      return { ...search, ...outcome, hunt, gameId, secondsToTarget: toTarget("threadSeconds") };
    }),
  );
  return stringify(rows, { header: true, escape_formulas: true });
}

export function drawPlot(arms: readonly ArmRuns[], measure: Measure): string {
  const sets = arms.map(({ name, runs }) => ({
    label: name,
    runs: runs.map(({ history }) => history.map((gain) => ({ work: gain[measure] ?? 0, score: gain.score }))),
  }));
  const runs = arms.flatMap((arm) => arm.runs);
  const most = Math.max(...runs.map((run) => run[measure])) || 1;
  // It begins where every run has reported a game.
  const least = Math.max(...runs.map(({ history }) => history[0]?.[measure] ?? 0)) || most;
  return drawCurves(sets, { least: Math.min(least, most / 2), most, unit: MEASURES[measure].unit });
}
