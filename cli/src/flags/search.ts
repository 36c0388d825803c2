/** The flags that describe a hunt, for `hunt`, `coordinator --start` and `farm start`. They follow from its schema. */
import {
  DEFAULT_STRATEGY,
  DEFAULT_VARIANT,
  formatObstacle,
  formatSettings,
  type HuntRequest,
  huntRequestSchema,
  type LegalReading,
  LIMIT_TABLE,
  type LimitKind,
  MAX_WARM_GAMES,
  mapLimits,
  newGame,
  SETTING_TABLE,
  type Settings,
  STRATEGIES,
  STRATEGY_ALIASES,
  STRATEGY_TABLE,
  settingFields,
  TERM_NAMES,
  type TermChanges,
  type TermName,
  UsageError,
  usualSettings,
  VARIANTS,
  type Variant,
  writeGame,
  writeTranscript,
} from "@krechy/shared";
import { InvalidArgumentError, Option } from "commander";
import type * as z from "zod";
import { isFolder } from "../system/folder.ts";
import { STANDARD_INPUT } from "../system/game-file.ts";
import { gamesIn, readBestGames, readLegalGame } from "../system/given-games.ts";
import { choiceOption, numberOption, parseNumber, repeatableOption, textOption } from "./options.ts";
import { readStart, startOption } from "./start.ts";

/** Like a request, but `start`, `from` and `warm` name files. */
export type SearchFlags = Omit<HuntRequest, "settings" | "warm" | "start"> & {
  readonly start?: string;
  readonly set?: Settings;
  readonly warm?: string[];
};

/** Stands for null, which the parser would turn into an empty text. */
const NONE = "none";

export type ChangeFlags = Partial<Record<TermName, string | number>>;

type Field = keyof HuntRequest;
type MakeOption = (flag: string, help: string, schema: z.ZodType) => Option;

const { shape } = huntRequestSchema;
const SETTING_NAMES = Object.keys(SETTING_TABLE);
const FIELDS = Object.keys(shape) as Field[];

const count: MakeOption = (flag, help, schema) => numberOption(`${flag} <n>`, help, schema);

const LIMIT_OPTIONS: Readonly<Record<LimitKind, MakeOption>> = {
  score: (flag, help, schema) => numberOption(`${flag} <score>`, help, schema),
  seconds: (flag, help, schema) => textOption(`${flag} <time>`, help, schema),
  count,
};

const TERM_OPTIONS: Readonly<Record<TermName, MakeOption>> = {
  name: (flag, help, schema) => textOption(`${flag} <text>`, help, schema),
  weight: count,
  audit: (flag, help, schema) => numberOption(`${flag} <share>`, help, schema),
  ...mapLimits((_, { kind }) => LIMIT_OPTIONS[kind]),
};

/** How each field of a hunt's identity is typed. */
const SEARCH_OPTIONS: Readonly<Record<Exclude<Field, TermName>, MakeOption>> = {
  variant: (flag, help) => choiceOption(`${flag} <name>`, help, VARIANTS),
  start: () => startOption("the starting figure"),
  strategy: (flag, help) =>
    choiceOption(`${flag} <name>`, help, STRATEGIES, STRATEGY_ALIASES).default(DEFAULT_STRATEGY),
  symmetric: (flag, help) => new Option(flag, help),
  from: (flag, help) => new Option(`${flag} <file>`, help),
  prefix: count,
  warm: (flag, help) =>
    repeatableOption(
      `${flag} <file>`,
      `${help}, each with its own ${flag}; also a stored game's id, or a folder`,
      addWarmFile,
    ),
  depth: count,
  seed: count,
  settings: (_flag, help) => {
    const usual = STRATEGIES.map((name) => [name, formatSettings(usualSettings(STRATEGY_TABLE[name].settings))])
      .flatMap(([name, settings]) => (settings ? `${name}: ${settings.replaceAll(",", ", ")}` : []))
      .join("; ");
    return repeatableOption("--set <name=value,...>", `${help} (defaults for ${usual})`, parseSettings);
  },
};

/** All of them, or those of some fields. */
export function searchOptions(fields: readonly Field[] = FIELDS): Option[] {
  const options = Object.entries(SEARCH_OPTIONS).map(([field, make]) => optionOf(field as Field, make));
  const all = [...options.map((option) => option.helpGroup("Search:")), ...termOptions()];
  return all.filter(({ long }) => fields.some((field) => long === (field === "settings" ? "--set" : flagOf(field))));
}

function termOptions(): Option[] {
  return TERM_NAMES.map((name) =>
    optionOf(name, TERM_OPTIONS[name]).helpGroup(
      name in LIMIT_TABLE ? "Limits, counted from the beginning of the hunt:" : "Among other hunts:",
    ),
  );
}

/** The same flags for a hunt that exists. Each also takes `none`. */
export function changeOptions(): Option[] {
  return termOptions().map((option) => {
    const parse = option.parseArg as (text: string) => unknown;
    return option.argParser((text) => (text.trim().toLowerCase() === NONE ? NONE : parse(text)));
  });
}

export function changesOf(flags: ChangeFlags): TermChanges {
  const given = TERM_NAMES.filter((name) => flags[name] !== undefined);
  return Object.fromEntries(given.map((name) => [name, flags[name] === NONE ? null : flags[name]]));
}

/** `maxMoves` gives `--max-moves`. */
export function flagOf(field: Field): string {
  return `--${field.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
}

/** `temperature=2,patience=1e6`, added to those of an earlier `--set`. */
export function parseSettings(text: string, earlier: Settings = {}): Settings {
  const settings: Partial<Record<string, number>> = { ...earlier };
  for (const pair of text.split(",")) {
    const [word = "", ...value] = pair.split("=").map((part) => part.trim());
    const name = SETTING_NAMES.find((known) => known === word.toLowerCase());
    if (!name) throw new InvalidArgumentError(`Give name=value, where the name is one of ${SETTING_NAMES.join(", ")}.`);
    if (name in settings) console.error(`warning: ${name} is set more than once, and only the last counts`);
    settings[name] = parseNumber(settingFields(SETTING_TABLE)[name] as z.ZodNumber, value.join("="));
  }
  return settings;
}

/** Reads the files that the flags name, so that a fault in one is explained with its own lines and coordinates. */
export async function readHuntRequest(
  flags: SearchFlags & { readonly data?: string },
  store = gamesIn(flags.data),
): Promise<HuntRequest> {
  if ([flags.start, flags.from, ...(flags.warm ?? [])].filter((path) => path === STANDARD_INPUT).length > 1) {
    throw new UsageError("only one of --start, --from and --warm can read standard input; name a file for the other");
  }
  const start = await readStart(flags);
  const warm: LegalReading[] = [];
  const variant = (): Variant | undefined => flags.variant ?? warm[0]?.game.variant;
  for (const [index, path] of (flags.warm ?? []).entries()) {
    const options = { variant: variant(), start };
    // Each flag that is still to come keeps room for one game.
    const most = MAX_WARM_GAMES - warm.length - ((flags.warm?.length ?? 0) - index - 1);
    if (isFolder(path)) warm.push(...(await readBestGames(path, { ...options, symmetric: flags.symmetric, most })));
    else warm.push(await readLegalGame(path, options, store));
  }
  const from =
    flags.from === undefined ? undefined : await readLegalGame(flags.from, { variant: variant(), start }, store);
  const given = { ...flags, settings: flags.set };
  return {
    ...(Object.fromEntries(FIELDS.map((field) => [field, given[field]])) as HuntRequest),
    variant: variant() ?? from?.game.variant,
    start: typeof start === "object" ? writeTranscript(newGame(DEFAULT_VARIANT, start)) : start,
    from: from && textOf(from),
    warm: flags.warm && warm.map(textOf),
  };
}

function addWarmFile(path: string, earlier: string[] = []): string[] {
  if (earlier.length < MAX_WARM_GAMES) return [...earlier, path];
  throw new InvalidArgumentError(`Give at most ${MAX_WARM_GAMES} games.`);
}

function optionOf(field: Field, make: MakeOption): Option {
  return make(flagOf(field), shape[field].description ?? "", shape[field]);
}

function textOf({ game, metadata }: LegalReading): string {
  return writeGame(game, formatObstacle(game, "msr") ? "krechy" : "msr", metadata);
}
