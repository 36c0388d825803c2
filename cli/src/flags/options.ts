/** Flags whose values are checked, so that a refusal says what to give instead. */
import { DEFAULT_LANGUAGE, LANGUAGES, wholeNumber } from "@krechy/shared";
import { type Command, InvalidArgumentError, Option } from "commander";
import type * as z from "zod";

const NUMBER = /^[+-]?(\d[\d_]*(\.\d+)?|\.\d+)(e[+-]?\d+)?$/i;

/** Flags whose values add up when they are given several times. */
const repeatable = new WeakSet<Option>();

/** A flag that takes one of some words, in either letter case. */
export function choiceOption(
  flags: string,
  description: string,
  choices: readonly string[],
  aliases: ReadonlyMap<string, string> = new Map(),
): Option {
  return new Option(flags, description).choices(choices).argParser((value) => {
    const word = value.trim().toLowerCase();
    const choice = choices.find((candidate) => candidate.toLowerCase() === word) ?? aliases.get(word);
    if (choice) return choice;
    throw new InvalidArgumentError(`Use one of ${choices.join(", ")}.`);
  });
}

/** A flag whose text a schema checks. */
export function textOption(flags: string, description: string, schema: z.ZodType): Option {
  return new Option(flags, description).argParser((text) => parseText(schema, text));
}

/** The same for a number, which may be written as `1e9` or `1_000`. */
export function numberOption(flags: string, description: string, schema: z.ZodType): Option {
  return new Option(flags, description).argParser((text) => parseNumber(schema, text));
}

export function repeatableOption<Value>(
  flags: string,
  description: string,
  add: (text: string, earlier: Value) => Value,
): Option {
  const option = new Option(flags, description).argParser(add);
  repeatable.add(option);
  return option;
}

export function languageOption(): Option {
  return choiceOption("--language <code>", "language of the words in a picture", LANGUAGES).default(DEFAULT_LANGUAGE);
}

export function addOptions(command: Command, options: readonly Option[]): Command {
  for (const option of options) command.addOption(option);
  return command;
}

export function parseText<Value>(schema: z.ZodType<Value>, text: string | number): Value {
  const parsed = schema.safeParse(text);
  if (parsed.success) return parsed.data;
  const help = parsed.error.issues[0]?.message ?? "";
  throw new InvalidArgumentError(`${help.charAt(0).toUpperCase()}${help.slice(1)}.`);
}

export function parseNumber<Value>(schema: z.ZodType<Value>, text: string): Value {
  return parseText(schema, NUMBER.test(text) ? Number(text.replaceAll("_", "")) : text);
}

export function parseId(text: string): number {
  return parseNumber(wholeNumber(1), text);
}

/** Of any other flag the last value counts. The values are not repeated, as one may be a secret. */
export function warnOfRepeatedFlags(command: Command): void {
  for (const option of command.options.filter((each) => each.required && !repeatable.has(each))) {
    let times = 0;
    command.on(`option:${option.name()}`, () => {
      if (++times === 2) console.error(`warning: ${option.long} is given more than once, and only the last counts`);
    });
  }
  command.commands.forEach(warnOfRepeatedFlags);
}
