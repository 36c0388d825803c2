import { extname } from "node:path";
import {
  compareGames,
  describeFamily,
  drawComparison,
  explainComparison,
  familyId,
  type Game,
  knownFamily,
  type Language,
  UsageError,
  VARIANTS,
  type Variant,
} from "@krechy/shared";
import type { Command } from "commander";
import { dataOption } from "../flags/machine.ts";
import { choiceOption, languageOption } from "../flags/options.ts";
import {
  fileOf,
  gameIdIn,
  isSameFile,
  nameOfFile,
  readGameFile,
  requireLegal,
  STANDARD_INPUT,
  saveFile,
  toJsonLine,
} from "../system/game-file.ts";
import { readStoredGame } from "../system/read-store.ts";

const FORMATS = ["text", "svg", "png"] as const;

interface CompareFlags {
  readonly to?: (typeof FORMATS)[number];
  readonly out?: string;
  readonly variant?: Variant;
  readonly language: Language;
  readonly data: string;
  readonly json?: boolean;
}

/** One of the two games, and where it came from. */
interface Side {
  readonly source: { readonly file: string } | { readonly id: number };
  readonly name: string;
  readonly game: Game;
}

export function addCompareCommand(program: Command): void {
  program
    .command("compare")
    .summary("lay two games over each other, and tell what differs")
    .description("Turn and shift game B to fit game A best, and tell which dots and lines differ.")
    .argument("<a>", "a game file, - for standard input, or the id of a stored game")
    .argument("<b>", "another")
    .addOption(choiceOption("--to <format>", "what to write; by default, what --out ends in, or text", FORMATS))
    .option("--out <file>", "write here instead of to standard output")
    .addOption(choiceOption("--variant <name>", "the files' variant, instead of their own", VARIANTS))
    .addOption(languageOption())
    .addOption(dataOption())
    .option("--json", "print the comparison as one line of JSON")
    .action(compare);
}

async function compare(first: string, second: string, flags: CompareFlags): Promise<void> {
  const out = fileOf(flags.out);
  const to = flags.to ?? FORMATS.find((format) => extname(out ?? "").toLowerCase() === `.${format}`) ?? "text";
  await checkUsage([first, second], { ...flags, out }, to);
  const [a, b] = [await readSide(first, flags), await readSide(second, flags)];
  const comparison = compareGames(a.game, b.game);
  const names = { a: describeSide(a), b: describeSide(b) };
  const svg = (): string => drawComparison(comparison, names, flags.language);
  const render = {
    text: () => explainComparison(comparison, names),
    svg,
    png: async () => (await import("@krechy/coordinator/png")).renderPng(svg()),
  }[to];
  if (out) await saveFile(out, await render());
  if (flags.json) console.log(toJsonLine({ a: viewOf(a), b: viewOf(b), ...comparison }));
  else if (!out) process.stdout.write(await render());
}

async function checkUsage(sources: readonly string[], { out, json }: CompareFlags, to: string): Promise<void> {
  if (sources.every((source) => source === STANDARD_INPUT)) {
    throw new UsageError("standard input can be read only once; give - once");
  }
  if (!out && to !== "text" && json) throw new UsageError("--json takes standard output; add --out for the picture");
  if (!out && to === "png" && process.stdout.isTTY) {
    throw new UsageError("a PNG cannot be shown in a terminal; add --out comparison.png");
  }
  for (const source of sources) {
    if (out && (await isSameFile(source, out))) {
      throw new UsageError(`--out would overwrite ${nameOfFile(source)}, a game being read; name another file`);
    }
  }
}

async function readSide(source: string, { variant, data }: CompareFlags): Promise<Side> {
  const id = gameIdIn(source);
  if (id) return { source: { id }, name: `game ${id}`, game: (await readStoredGame(data, id)).game };
  const name = nameOfFile(source);
  return { source: { file: source }, name, game: requireLegal(name, await readGameFile(source, { variant })).game };
}

function describeSide({ name, game }: Side): string {
  return `${name}: ${game.variant}, score ${game.moves.length}, family ${describeFamily(familyId(game))}`;
}

function viewOf({ source, game }: Side): object {
  const family = familyId(game);
  return { ...source, variant: game.variant, score: game.moves.length, family, knownFamily: knownFamily(family) };
}
