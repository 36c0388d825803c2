/** Runs every arm on every seed, one hunt at a time, so that each has the same threads to itself. */
import { createHash } from "node:crypto";
import { planHunt } from "@krechy/coordinator";
import {
  countOf,
  type HuntDetail,
  type HuntRequest,
  type HuntView,
  KERNEL_SIGNATURE,
  KrechyError,
  LIMIT_NAMES,
  MAX_NAME_LENGTH,
  UsageError,
} from "@krechy/shared";
import { FarmClient, type FarmFlags } from "../farm/client.ts";
import { readHuntRequest, type SearchFlags } from "../flags/search.ts";
import { checkOutput, type LocalFlags, withLocalCoordinator } from "../hunt/local.ts";
import { saveFile } from "../system/game-file.ts";
import { stopSignal } from "../system/signals.ts";
import { type ArmRuns, analyse, type Run, usualTarget } from "./analysis.ts";
import type { Arm } from "./arms.ts";
import { farmGround, type Ground, LISTED_HUNTS, localGround } from "./ground.ts";
import { describeAnalysis, drawPlot, writeCsv, writeJson } from "./report.ts";

export interface ExperimentFlags extends Omit<SearchFlags, "set" | "time">, LocalFlags, FarmFlags {
  readonly set: readonly Arm[];
  readonly runs: number;
  readonly seed: number;
  readonly maxMoves: number;
  /** The seconds of search of each run, which then take the place of `maxMoves`. */
  readonly time?: number;
  readonly csv?: string;
  readonly plot?: string;
}

interface PlannedArm {
  readonly name: string;
  /** All but the seed. */
  readonly request: HuntRequest;
}

export async function runExperiment(flags: ExperimentFlags): Promise<void> {
  const { set, runs } = flags;
  if (set.length * runs > LISTED_HUNTS) {
    throw new UsageError(`an experiment has at most ${LISTED_HUNTS} runs in all; lower --runs, or give fewer arms`);
  }
  for (const flag of ["csv", "plot"] as const) await checkOutput(`--${flag}`, flags[flag], [flags.from, flags.warm]);
  // The target only measures: a run that stopped there would have done less work than the others.
  const unset = { set: undefined, seed: undefined, target: undefined, time: undefined };
  // A hunt's own clock would also count its start, and its waits on a farm.
  const limit = flags.time === undefined ? {} : { maxMoves: undefined, threadTime: flags.time };
  const common = await readHuntRequest({ ...flags, ...unset, ...limit });
  const arms = set.map((arm) => planArm(arm, common));
  const signal = stopSignal();
  // Only on one thread does a seed always give the same run.
  const { threads = 1, url } = flags;
  const run = async (ground: Ground): Promise<ArmRuns[]> => {
    const results = await runArms(ground, arms, flags, signal);
    return url === undefined && threads === 1 && !signal.aborted
      ? dateTargets(ground, arms, results, flags, signal)
      : results;
  };
  const tell = (results: ArmRuns[]): Promise<void> => report(results, flags, signal.aborted);
  if (url !== undefined) await tell(await run(farmGround(new FarmClient(flags))));
  else await withLocalCoordinator({ ...flags, threads }, (coordinator) => run(localGround(coordinator)), tell);
}

async function report(
  results: ArmRuns[],
  { runs, target, maxMoves, time, csv, plot, json }: ExperimentFlags,
  isInterrupted: boolean,
): Promise<void> {
  const seedsDone = results[0]?.runs.length ?? 0;
  if (isInterrupted || seedsDone < runs)
    console.error(`Interrupted after ${countOf(seedsDone, "seed")}; the same command goes on.`);
  if (seedsDone === 0) return;
  const analysis = analyse(results, time === undefined ? "moves" : "threadSeconds", target);
  console.log((json ? writeJson : describeAnalysis)(analysis, time ?? maxMoves));
  if (csv !== undefined) await saveFile(csv, writeCsv(results, analysis.target));
  if (plot !== undefined) await saveFile(plot, drawPlot(results, analysis.measure));
}

/** The hunts' name ends in a digest of all that decides their outcome, by which a later command finds them again. */
function planArm({ name, strategy, settings }: Arm, common: HuntRequest): PlannedArm {
  const request = { ...common, strategy: strategy ?? common.strategy, settings };
  const identity = JSON.stringify([
    planHunt(request).spec,
    request.maxMoves ?? `${request.threadTime} s`,
    KERNEL_SIGNATURE,
  ]);
  const tag = ` #${createHash("sha256").update(identity).digest("hex").slice(0, 8)}`;
  const label = name.slice(0, MAX_NAME_LENGTH - tag.length).replace(/\p{Cs}/u, "");
  return { name, request: { ...request, name: label + tag } };
}

/** Only the seeds that every arm has finished count. */
async function runArms(
  ground: Ground,
  arms: readonly PlannedArm[],
  { seed: firstSeed, runs }: ExperimentFlags,
  signal: AbortSignal,
): Promise<ArmRuns[]> {
  const earlier = await ground.hunts();
  const rounds: HuntDetail[][] = [];
  for (let seed = firstSeed; seed < firstSeed + runs && !signal.aborted; seed++) {
    const round: HuntDetail[] = [];
    for (const { name, request } of arms) {
      const run = await runOnce(ground, { ...request, seed }, earlier, signal);
      if (run.state !== "finished") break;
      console.error(`Run ${rounds.length + 1} of ${runs}, seed ${seed}, ${name}: ${run.score} (hunt ${run.id})`);
      round.push(run);
    }
    if (round.length === arms.length) rounds.push(round);
  }
  return arms.map(({ name }, index) => ({ name, runs: rounds.map((round) => round[index] as HuntDetail) }));
}

/**
 * A hunt dates a gain by the heartbeat that brought it, which depends on the clock. So each run that reached the target
 * is repeated with that target as its limit, and then ends on the very move.
 */
async function dateTargets(
  ground: Ground,
  arms: readonly PlannedArm[],
  results: readonly ArmRuns[],
  flags: ExperimentFlags,
  signal: AbortSignal,
): Promise<ArmRuns[]> {
  const target = flags.target ?? usualTarget(results);
  const earlier = await ground.hunts();
  const dated: ArmRuns[] = [];
  for (const [index, { name, runs }] of results.entries()) {
    const { request } = arms[index] as PlannedArm;
    const date = async (run: Run): Promise<Run> => {
      if (run.score < target || signal.aborted) return run;
      const repeat = await runOnce(ground, { ...request, seed: run.seed, target }, earlier, signal);
      return repeat.score >= target ? { ...run, reachedAt: repeat } : run;
    };
    const datedRuns: Run[] = [];
    for (const run of runs) datedRuns.push(await date(run));
    dated.push({ name, runs: datedRuns });
  }
  return dated;
}

async function runOnce(
  ground: Ground,
  request: HuntRequest,
  earlier: readonly HuntView[],
  signal: AbortSignal,
): Promise<HuntDetail> {
  const same = earlier.find(
    (hunt) => hunt.name === request.name && hunt.seed === request.seed && isAsked(hunt, request),
  );
  if (same && (same.state === "paused" || same.stoppedBy === "user")) await ground.resume(same.id);
  const run = await ground.outcome(same?.id ?? (await ground.start(request)), signal);
  if (run.stoppedBy !== "user" && isAsked(run, request)) return run;
  throw new KrechyError(`hunt ${run.id} was stopped or changed from outside; the same command goes on`);
}

function isAsked(hunt: HuntView, request: HuntRequest): boolean {
  return LIMIT_NAMES.every((name) => hunt[name] === (request[name] ?? null));
}
