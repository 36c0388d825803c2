import { basename, join } from "node:path";
import {
  countOf,
  explainReading,
  KrechyError,
  LANGUAGES,
  type Language,
  type Reading,
  type ReadOptions,
  rankSubmissions,
  readGame,
  type Submission,
  tabulateRanking,
  toSpreadsheet,
  toVerdict,
  UsageError,
  VARIANTS,
  type Variant,
  writeGame,
} from "@krechy/shared";
import type { Command } from "commander";
import { choiceOption } from "../flags/options.ts";
import { readStart, startOption } from "../flags/start.ts";
import { formatTable } from "../output/figures.ts";
import { filesBelow, isFolder } from "../system/folder.ts";
import {
  isSameFile,
  nameOfFile,
  readGameFile,
  readJsonFile,
  STANDARD_INPUT,
  saveFile,
  toJsonLine,
} from "../system/game-file.ts";
import { readGameOfProvenance } from "../system/provenance-file.ts";

interface VerifyFlags {
  readonly variant?: Variant;
  readonly start?: string;
  readonly table?: boolean;
  readonly csv?: string;
  readonly language?: Language;
  readonly json?: boolean;
}

export function addVerifyCommand(program: Command): void {
  program
    .command("verify")
    .summary("check games, and explain the first wrong move")
    .description("Check games in any format. Exits 0 if all are legal, and 1 if any is illegal or unreadable.")
    .argument(
      "<files...>",
      "olympiad transcripts, Pentasol, MSR, packs, Gillioz's JSON, our SVG or JSON, or a folder of them; - is standard input",
    )
    .addOption(choiceOption("--variant <name>", "rules and start to check by, instead of the file's own", VARIANTS))
    .addOption(startOption("the figure to check by, which the files need not list"))
    .option("--table", "rank the files, with their authors, first wrong moves and copies")
    .option("--csv <file>", "write that table for a spreadsheet too")
    .addOption(choiceOption("--language <code>", "of the table and the spreadsheet (default: the system's)", LANGUAGES))
    .option("--json", "print one JSON object for each file")
    .action(verify);
}

type Entry = Submission & { readonly file: string };

async function verify(paths: string[], flags: VerifyFlags): Promise<void> {
  if ([flags.start, ...paths].filter((path) => path === STANDARD_INPUT).length > 1) {
    throw new UsageError("standard input can be read only once; give - once");
  }
  const { variant, json, csv } = flags;
  const start = await readStart(flags);
  const isRanking = flags.table || csv !== undefined;
  const entries: Entry[] = [];
  let [read, legal] = [0, 0];
  for (const { file, name } of namesOf(paths)) {
    if (csv !== undefined && basename(file) === basename(csv) && (await isSameFile(file, csv))) continue;
    const reading = await readToVerify(file, { variant, start, officialStart: true });
    if (reading.legal) legal++;
    else process.exitCode = 1;
    if (isRanking) entries.push({ file, name, reading });
    else if (json) process.stdout.write(`${toJsonLine({ file, ...toVerdict(reading) })}\n`);
    else process.stdout.write(`${read > 0 ? "\n" : ""}${explainReading(nameOfFile(file), reading)}`);
    read++;
  }
  if (isRanking) await printRanking(entries, flags);
  if (!json && read > 1) process.stdout.write(`\nLegal: ${legal} of ${countOf(read, "file")}.\n`);
}

/** Each file goes by its name within its folder, or by its path if two would be called alike. */
function namesOf(paths: readonly string[]): Omit<Entry, "reading">[] {
  const files = paths.flatMap((path) =>
    isFolder(path)
      ? filesBelow(path).map((name) => ({ file: join(path, name), name }))
      : [{ file: path, name: basename(path) }],
  );
  const areDistinct = new Set(files.map(({ name }) => name)).size === files.length;
  return areDistinct ? files : files.map(({ file }) => ({ file, name: file }));
}

async function printRanking(entries: readonly Entry[], { json, csv, ...flags }: VerifyFlags): Promise<void> {
  const language = flags.language ?? (new Intl.Collator().resolvedOptions().locale.startsWith("pl") ? "pl" : "en");
  const marks = rankSubmissions(entries);
  const { headings, rows } = tabulateRanking(marks, language);
  if (!json) console.log(formatTable(headings, rows));
  for (const { file, reading, rank, author, copyOf } of json ? marks : []) {
    console.log(toJsonLine({ file, ...toVerdict(reading), rank, author, copyOf }));
  }
  if (csv !== undefined) await saveFile(csv, toSpreadsheet([headings, ...rows], language));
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
