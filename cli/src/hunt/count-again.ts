import {
  type CountReport,
  describeCounted,
  type HuntViewOf,
  KrechyError,
  newGame,
  readCountReport,
  readGame,
  writeGame,
} from "@krechy/shared";
import { blamingFile, nameOfFile, toJsonLine } from "../system/game-file.ts";
import { huntAfresh } from "./run.ts";

interface Flags {
  readonly threads?: number;
  readonly depth?: number;
  readonly json?: boolean;
}

export async function countAgain(file: string, json: unknown, flags: Flags): Promise<void> {
  const { report, transcript } = await blamingFile(file, () => readSoundReport(json));
  const depth = Math.min(report.positions.length, flags.depth ?? Infinity);
  const search = { strategy: "count", variant: report.variant, depth, threads: flags.threads } as const;
  await huntAfresh(transcript, search, ({ hunt }) => compare(file, report, hunt as HuntViewOf<"count">, flags));
}

function readSoundReport(json: unknown): { report: CountReport; transcript: string } {
  const report = readCountReport(json);
  const { variant, from, positions, upToSymmetry, depth, finished } = report;
  const reading = readGame(from ?? writeGame(newGame(variant), "krechy"), { variant });
  if (!reading.legal) throw new KrechyError(`its position is no legal game: ${reading.error.message}`);
  if (report.counted !== describeCounted(reading.game)) throw new KrechyError("its words do not fit its position");
  if (positions.length === 0) throw new KrechyError("it has finished no depth");
  if (upToSymmetry.length !== positions.length || (finished && depth !== positions.length)) {
    throw new KrechyError(`its lists do not have the ${finished ? depth : positions.length} depths that it claims`);
  }
  return { report, transcript: writeGame(reading.game, "krechy") };
}

function compare(file: string, report: CountReport, { counts, depth }: HuntViewOf<"count">, { json }: Flags): void {
  const name = nameOfFile(file);
  const rowOf = ({ positions, upToSymmetry }: typeof counts, index: number): string =>
    `${positions[index]} and ${upToSymmetry[index]}`;
  const wrong = counts.positions.findIndex((_, index) => rowOf(counts, index) !== rowOf(report, index));
  const [checked, claimed] = [counts.positions.length, report.positions.length];
  const reproduced = wrong < 0 && checked === depth;
  if (json) console.log(toJsonLine({ file, reproduced, variant: report.variant, depth: checked, of: claimed }));
  if (wrong >= 0) {
    throw new KrechyError(
      `${name} is wrong at depth ${wrong + 1}: it has ${rowOf(report, wrong)}, not ${rowOf(counts, wrong)}`,
    );
  }
  if (!reproduced) throw new KrechyError(`${name} was not reproduced: the count stopped after ${checked} equal depths`);
  if (json) return;
  console.log(`Reproduced ${name}: ${checked === claimed ? "all" : `the first ${checked} of its`} ${claimed} depths.`);
  console.log("The work, audits and versions that it gives are those of its own run, which no later run can check.");
}
