import { renderGame } from "@krechy/coordinator/render";
import {
  describeSource,
  FORMATS,
  type Language,
  type LegalReading,
  OUTPUT_FORMATS,
  type OutputFormat,
  RULES,
  UsageError,
  VARIANTS,
  type Variant,
} from "@krechy/shared";
import type { Command } from "commander";
import { choiceOption, languageOption } from "../flags/options.ts";
import {
  fileOf,
  isSameFile,
  nameOfFile,
  readGameFile,
  requireLegal,
  STANDARD_INPUT,
  writeOutput,
} from "../system/game-file.ts";

interface ConvertFlags {
  readonly to: OutputFormat;
  readonly out?: string;
  readonly variant?: Variant;
  readonly language: Language;
}

export function addConvertCommand(program: Command): void {
  program
    .command("convert")
    .summary("convert a game to another format, or draw it")
    .description("Convert a legal game to another format, or draw it. The format krechy is the olympiad transcript.")
    .argument("<file>", "an olympiad transcript, Pentasol, MSR, a pack, Gillioz's JSON or our SVG; - is standard input")
    .addOption(choiceOption("--to <format>", "format to write", OUTPUT_FORMATS).makeOptionMandatory())
    .option("--out <file>", "write here instead of to standard output")
    .addOption(choiceOption("--variant <name>", "the game's variant, instead of the file's own", VARIANTS))
    .addOption(languageOption())
    .action(convert);
}

async function convert(file: string, { to, variant, language, ...flags }: ConvertFlags): Promise<void> {
  const out = fileOf(flags.out);
  if (to === "png" && out === undefined && process.stdout.isTTY) {
    throw new UsageError("a PNG cannot be shown in a terminal; add --out game.png, or use --to text");
  }
  if (out && file !== STANDARD_INPUT && (await isSameFile(file, out))) {
    throw new UsageError(`--out would overwrite ${nameOfFile(file)}, the game being read; name another file`);
  }
  const reading = requireLegal(nameOfFile(file), await readGameFile(file, { variant }));
  await writeOutput(out, await renderGame(reading.game, to, reading.metadata, language));
  for (const note of notesOn(reading, to, variant)) console.error(`note: ${note}`);
}

/** What was inferred, and what the output has no room for. */
function* notesOn(reading: LegalReading, to: OutputFormat, asked?: Variant): Generator<string> {
  const { format, origin, variant, variants, metadata, game } = reading;
  yield* reading.notes;
  if (format === "krechy" && (origin.x !== 0 || origin.y !== 0)) {
    yield `Read as an ${describeSource(reading)}; the output has the cross in its usual place.`;
  }
  const disjoint = variants.find((other) => other !== variant && !RULES[other].touching);
  const unnamed = !asked && (format === "krechy" || format === "pentasol");
  if (disjoint && unnamed && to !== "krechy" && to !== "pack" && game.moves.length > 0) {
    yield `Written as ${variant}. The game is also legal as ${disjoint}; add --variant ${disjoint} if it is meant so.`;
  }
  const fields = Object.keys(metadata);
  if ((to === "krechy" || to === "pack") && fields.length > 0) {
    yield `The ${FORMATS[to].title} has no room for metadata, so this is left out: ${fields.join(", ")}.`;
  }
  if (to === "pack" && format !== "pack") yield "A pack keeps the moves but not their order.";
}
