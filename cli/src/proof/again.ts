import {
  describeProblem,
  flawOfReport,
  isCross,
  KrechyError,
  type ProofReport,
  readGame,
  readProofReport,
  searchVersion,
  writeGame,
} from "@krechy/shared";
import { huntAfresh, type Outcome } from "../hunt/run.ts";
import { describeWork } from "../output/hunt-wording.ts";
import { blamingFile, nameOfFile, toJsonLine } from "../system/game-file.ts";

interface Flags {
  readonly threads?: number;
  readonly json?: boolean;
}

export async function proveAgain(file: string, json: unknown, flags: Flags): Promise<void> {
  const report = await blamingFile(file, () => readSoundReport(json));
  const { variant, prefix, score, transcript } = report;
  // One longer game refutes the report.
  const search = { strategy: "prove", variant, prefix, target: score + 1, threads: flags.threads } as const;
  await huntAfresh(transcript, search, (outcome) => compare(file, report, outcome, flags));
}

function readSoundReport(json: unknown): ProofReport {
  const report = readProofReport(json);
  const reading = readGame(report.transcript, { variant: report.variant });
  if (!reading.legal) throw new KrechyError(describeProblem({ reason: "illegal-game", error: reading.error }));
  const flaw = flawOfReport(report, reading.game);
  if (flaw) throw new KrechyError(flaw);
  return report;
}

function compare(file: string, report: ProofReport, { hunt, game }: Outcome, { json }: Flags): void {
  const { variant, prefix, score, versions } = report;
  const fromCross = isCross(game);
  const name = nameOfFile(file);
  const reproduced = hunt.stoppedBy === "exhausted" && hunt.score === score;
  const { positions, seconds, threadSeconds } = hunt;
  const kernelVersion = searchVersion(hunt);
  const longer = hunt.score > score ? writeGame(game, "krechy") : undefined;
  if (json) {
    const work = { positions, seconds, threadSeconds };
    console.log(toJsonLine({ file, reproduced, variant, fromCross, prefix, score, kernelVersion, ...work, longer }));
  } else if (longer) {
    console.log(longer.trimEnd());
  }
  if (longer)
    throw new KrechyError(`${name} is wrong: this game of ${hunt.score} moves begins with the same ${prefix}`);
  if (!reproduced) throw new KrechyError(`${name} was not reproduced: the search did not come to its end`);
  if (json) return;
  console.log(`Reproduced ${name}: with ${prefix} moves fixed, ${score} is the optimum, after ${describeWork(hunt)}.`);
  if (!fromCross) console.log(`Its ${game.start.length} starting dots are not the cross, of which it says nothing.`);
  const history = versions.search === kernelVersion ? "work and audits" : "work, audits and older version";
  console.log(`The ${history} that it gives are those of its own run, which no later run can check.`);
}
