import {
  countOf,
  explainReading,
  KrechyError,
  type Reading,
  type ReadOptions,
  readGame,
  toVerdict,
  UsageError,
  VARIANTS,
  type Variant,
  writeGame,
} from "@krechy/shared";
import type { Command } from "commander";
import { choiceOption } from "../flags/options.ts";
import { nameOfFile, readGameFile, readJsonFile, STANDARD_INPUT, toJsonLine } from "../system/game-file.ts";
import { readGameOfProvenance } from "../system/provenance-file.ts";

interface VerifyFlags {
  readonly variant?: Variant;
  readonly json?: boolean;
}

export function addVerifyCommand(program: Command): void {
  program
    .command("verify")
    .summary("check games, and explain the first wrong move")
    .description("Check games in any format. Exits 0 if all are legal, and 1 if any is illegal or unreadable.")
    .argument(
      "<files...>",
      "olympiad transcripts, Pentasol, MSR, packs, Gillioz's JSON, or our SVG or JSON; - is standard input",
    )
    .addOption(choiceOption("--variant <name>", "rules and start to check by, instead of the file's own", VARIANTS))
    .option("--json", "print one JSON object for each file")
    .action(verify);
}

async function verify(files: string[], { variant, json }: VerifyFlags): Promise<void> {
  if (files.indexOf(STANDARD_INPUT) !== files.lastIndexOf(STANDARD_INPUT)) {
    throw new UsageError("standard input can be read only once; give - once");
  }
  let legal = 0;
  for (const [index, file] of files.entries()) {
    const reading = await readToVerify(file, { variant, officialStart: true });
    if (reading.legal) legal++;
    else process.exitCode = 1;
    if (json) process.stdout.write(`${toJsonLine({ file, ...toVerdict(reading) })}\n`);
    else process.stdout.write(`${index > 0 ? "\n" : ""}${explainReading(nameOfFile(file), reading)}`);
  }
  if (!json && files.length > 1) process.stdout.write(`\nLegal: ${legal} of ${countOf(files.length, "file")}.\n`);
}

/** The oldest provenance files have their game elsewhere. */
async function readToVerify(file: string, options: ReadOptions): Promise<Reading> {
  const reading = await readGameFile(file, options);
  if (reading.legal || reading.error.cause.kind !== "no-transcript" || file === STANDARD_INPUT) return reading;
  try {
    const { json } = await readJsonFile(file);
    return readGame(writeGame(await readGameOfProvenance(file, json), "krechy"), options);
  } catch (error) {
    if (!(error instanceof KrechyError)) throw error;
    return { ...reading, error: { ...reading.error, message: error.message } };
  }
}
