/** `--start`: a figure's name, a number of free dots, or a file that holds a figure. */
import { existsSync } from "node:fs";
import {
  checkStartFits,
  FAMILY_ID_PATTERN,
  FIGURE_NAMES,
  figureOf,
  KrechyError,
  namedIfKnown,
  newGame,
  parseStartWord,
  readFigure,
  type Start,
  UsageError,
  type Variant,
  variantFor,
} from "@krechy/shared";
import { Option } from "commander";
import { nameOfFile, readFileBytes, STANDARD_INPUT } from "../system/game-file.ts";

export function startOption(purpose: string): Option {
  const choices = `${FIGURE_NAMES.join(", ")}, or a file with a grid or list of dots; with #, how many dots`;
  return new Option("--start <name|file>", `${purpose}: ${choices}`);
}

/** A file with a figure's name is given as `./pipe`. */
export async function readStart(flags: { start?: string; variant?: Variant }): Promise<Start | undefined> {
  if (flags.start === undefined) return undefined;
  const start = parseStartWord(flags.start) ?? (await readFigureFile(flags.start));
  checkStartFits(start, flags.variant);
  return namedIfKnown(start, flags.variant);
}

/** The figure by which stored games are asked for. Here its id will do too. */
export async function readFigureFlag(flags: { start?: string; variant?: Variant }): Promise<string | undefined> {
  if (FAMILY_ID_PATTERN.test(flags.start ?? "")) return flags.start;
  const start = await readStart(flags);
  return start === undefined ? undefined : figureOf(newGame(flags.variant ?? variantFor(start), start));
}

async function readFigureFile(path: string): Promise<Start> {
  if (path !== STANDARD_INPUT && !existsSync(path)) {
    throw new UsageError(`--start ${nameOfFile(path)} is neither a file nor one of ${FIGURE_NAMES.join(", ")}`);
  }
  const figure = readFigure(await readFileBytes(path));
  if ("dots" in figure) return figure.dots;
  const shapes =
    "a grid with o, x or 1 for a dot and ., 0 or a space for none, or a list of three or more distinct points";
  const isNoGame = ["unknown-format", "stray-word", "incomplete-move"].includes(figure.error.code);
  throw new KrechyError(
    `${nameOfFile(path)}: ${isNoGame ? `this is not ${shapes}; as a game, ` : ""}${figure.error.message}`,
  );
}
