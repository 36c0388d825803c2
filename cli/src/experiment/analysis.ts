/** What the runs of an experiment show. Every arm has run on the same seeds, and is compared with the first. */
import {
  type HuntDetail,
  type Interval,
  meanInterval,
  median,
  USUAL_LEVEL,
  type Wait,
  waitingTime,
  waitRatio,
} from "@krechy/shared";

/** With fewer seeds, equal differences on all of them would still be likelier than 1 in 20 by chance. */
export const FEWEST_TELLING_RUNS = 6;

/** What every run gets as much of, and in which the way to the target is measured. */
export type Measure = "moves" | "threadSeconds";

export type Run = HuntDetail & {
  /** The very work at which it reached the target, where the run could be repeated up to there. */
  readonly reachedAt?: Readonly<Record<Measure, number>>;
};

export interface ArmRuns {
  readonly name: string;
  /** In the order of their seeds. */
  readonly runs: readonly Run[];
}

export type Verdict = "better" | "worse" | "noise" | "unknown";

export interface ArmResult {
  readonly name: string;
  readonly best: number;
  readonly score: Interval;
  readonly workToTarget: Wait;
  /** The mean of its score less the first arm's, seed by seed. */
  readonly scoreDifference?: Interval & { readonly verdict: Verdict };
  /** Its work to the target over the first arm's. It has no figures unless both have reached the target. */
  readonly workRatio?: Partial<Interval> & { readonly verdict: Verdict };
}

export interface Analysis {
  readonly measure: Measure;
  readonly runs: number;
  readonly target: number;
  /** Of the comparisons' intervals, which widen with their number so that together they hold 19 times in 20. */
  readonly level: number;
  readonly arms: readonly ArmResult[];
}

/** The median of all scores, which enough runs reach and enough miss. */
export function usualTarget(arms: readonly ArmRuns[]): number {
  return Math.ceil(median(arms.flatMap(scoresOf)));
}

export function analyse(arms: readonly ArmRuns[], measure: Measure, target = usualTarget(arms)): Analysis {
  const [base] = arms as [ArmRuns];
  const level = 1 - (1 - USUAL_LEVEL) / Math.max(1, 2 * (arms.length - 1));
  const runs = base.runs.length;
  const judge = (isBetter: boolean, isWorse: boolean): Verdict => {
    if (runs < FEWEST_TELLING_RUNS) return "unknown";
    if (isBetter) return "better";
    return isWorse ? "worse" : "noise";
  };
  const waitOf = (arm: ArmRuns): Wait => {
    const waits = arm.runs.map((run) => workToReach(run, measure, target) ?? run[measure]);
    return waitingTime(waits, scoresOf(arm).filter((score) => score >= target).length);
  };
  const compare = (arm: ArmRuns): Pick<ArmResult, "scoreDifference" | "workRatio"> => {
    const baseScores = scoresOf(base);
    const gap = meanInterval(
      scoresOf(arm).map((score, seed) => score - (baseScores[seed] as number)),
      level,
    );
    const ratio = waitRatio(waitOf(arm), waitOf(base), level);
    return {
      scoreDifference: { ...gap, verdict: judge(gap.low > 0, gap.high < 0) },
      workRatio: { ...ratio, verdict: ratio ? judge(ratio.high < 1, ratio.low > 1) : "unknown" },
    };
  };
  const resultOf = (arm: ArmRuns): ArmResult => ({
    name: arm.name,
    best: Math.max(...scoresOf(arm)),
    score: meanInterval(scoresOf(arm)),
    workToTarget: waitOf(arm),
    ...(arm !== base && compare(arm)),
  });
  return { measure, runs, target, level, arms: arms.map(resultOf) };
}

/** Undefined if the run never reached it. */
export function workToReach({ reachedAt, history }: Run, measure: Measure, target: number): number | undefined {
  return (reachedAt ?? history.find(({ score }) => score >= target))?.[measure] ?? undefined;
}

function scoresOf({ runs }: ArmRuns): number[] {
  return runs.map(({ score }) => score);
}
