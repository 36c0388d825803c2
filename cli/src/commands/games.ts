import { join } from "node:path";
import type { FamilyFilter, Store, StoredGame } from "@krechy/coordinator";
import { renderGame } from "@krechy/coordinator/render";
import {
  categoryFilter,
  categoryLabel,
  countOf,
  type FamilyCount,
  type FamilyView,
  familyIdSchema,
  fileNameOf,
  type Language,
  MAX_GAME_MOVES,
  ORIGINS,
  type Origin,
  OUTPUT_FORMATS,
  type OutputFormat,
  type StoredGameView,
  UsageError,
  unusualFigure,
  VARIANTS,
  type Variant,
  wholeNumber,
} from "@krechy/shared";
import type { Command } from "commander";
import { dataOption } from "../flags/machine.ts";
import { choiceOption, languageOption, numberOption, parseId, textOption } from "../flags/options.ts";
import { readFigureFlag, startOption } from "../flags/start.ts";
import { formatTable } from "../output/figures.ts";
import { makeFolder, nameOfFile, saveFile, toJsonLine } from "../system/game-file.ts";
import { readStore, readStoredGame } from "../system/read-store.ts";

interface GamesFlags {
  readonly data: string;
  readonly variant?: Variant;
  readonly start?: string;
  readonly origin?: Origin;
  readonly symmetric?: boolean;
  readonly customStart?: true;
  readonly score?: number;
  readonly family?: string;
  readonly hunt?: number;
  readonly limit: number;
  readonly language: Language;
  readonly to: OutputFormat;
  readonly families?: boolean;
  readonly export?: string;
  readonly json?: boolean;
}

export function addGamesCommand(program: Command): void {
  program
    .command("games")
    .summary("list and export the best stored games")
    .description("List the best stored games, longest first, or print one. A hunt may be running meanwhile.")
    .argument("[game-id]", "print this game instead of the list", parseId)
    .addOption(dataOption())
    .addOption(choiceOption("--variant <name>", "list only this variant", VARIANTS))
    .addOption(choiceOption("--origin <kind>", "list only finds, games derived from given ones, or imports", ORIGINS))
    .addOption(startOption("list only games from this figure, or from the one with this id"))
    .option("--symmetric", "list only games that a half turn maps to themselves")
    .option("--custom-start", "list only games from other starts than their variant's usual one")
    .addOption(numberOption("--score <n>", "list only games of this length", wholeNumber(0, MAX_GAME_MOVES)))
    .addOption(textOption("--family <id>", "list only games of this family", familyIdSchema))
    .addOption(numberOption("--hunt <id>", "list only what this hunt found", wholeNumber(1)))
    .addOption(numberOption("--limit <n>", "most games to list", wholeNumber(1, 10_000)).default(20))
    .option("--families", "count the families at each top score instead, or list those of --score")
    .option("--export <dir>", "also write each game to a file in this folder")
    .addOption(choiceOption("--to <format>", "format of printed and exported games", OUTPUT_FORMATS).default("krechy"))
    .addOption(languageOption())
    .option("--json", "print one line of JSON for each game")
    .action(games);
}

async function games(id: number | undefined, flags: GamesFlags): Promise<void> {
  const { data, variant, symmetric, score, family, origin, hunt, customStart, limit, to, json } = flags;
  const figure = await readFigureFlag(flags);
  const among = { variant, figure, symmetric, customStart };
  if (flags.families && score !== undefined) return listFamilies(among, score, flags);
  if (flags.families) return print(among, flags, ({ games }, filter) => games.familyCounts(filter), tabulateFamilies);
  const { metadataOf, viewOfGame } = await import("@krechy/coordinator");
  const render = (stored: StoredGame): Promise<string | Uint8Array> =>
    renderGame(stored.game, to, metadataOf(stored), flags.language);
  const only = id === undefined ? undefined : await readStoredGame(data, id);
  const filter = { ...among, score, family, origin, huntId: hunt };
  const listed = only ? [only] : await readStore(data, (store) => store.games.best(filter, limit));
  const views = listed.map((stored) => ({
    ...viewOfGame(stored),
    customStart: unusualFigure(stored.category) !== undefined,
  }));

  if (flags.export !== undefined) {
    await makeFolder(flags.export);
    for (const each of listed)
      await saveFile(join(flags.export, fileNameOf(each.game, to, each.id)), await render(each));
    console.error(`Wrote ${countOf(listed.length, "game")} to ${nameOfFile(flags.export)}.`);
  }
  if (json) {
    for (const view of views) console.log(toJsonLine(view));
  } else if (only && flags.export === undefined) {
    if (to === "png" && process.stdout.isTTY)
      throw new UsageError("a PNG cannot be shown in a terminal; add --export .");
    process.stdout.write(await render(only));
  } else if (views.length === 0) {
    console.error("No such games are stored.");
  } else {
    console.log(tabulateGames(views));
    const shown = new Map(
      views.map((view) => [`${view.variant} ${view.figure}`, { ...categoryFilter(view), symmetric }]),
    );
    const counts = await readStore(data, ({ games }) =>
      [...shown.values()].flatMap((each) => games.familyCounts(each)),
    );
    if (counts.length > 0) console.log(`\n${tabulateFamilies(counts)}`);
  }
}

function tabulateGames(views: readonly StoredGameView[]): string {
  const headings = ["id", "score", "variant", "origin", "search", "hunt", "seed", "worker", "stored (UTC)", "family"];
  const rows = views.map((view) => {
    const { id, score, origin, strategy, huntId, seed, worker } = view;
    const storedAt = view.createdAt.slice(0, 19).replace("T", " ");
    return [id, score, categoryLabel(view), origin, strategy, huntId, seed, worker, storedAt, familyOf(view)];
  });
  return formatTable(headings, rows);
}

function familyOf({ family, knownFamily }: Pick<FamilyView, "family" | "knownFamily">): string {
  return knownFamily ? `${family} (${knownFamily.holder})` : family;
}

async function listFamilies(among: FamilyFilter, score: number, flags: GamesFlags): Promise<void> {
  const rowOf = (each: FamilyView) => [categoryLabel(each), each.score, each.games, each.gameId, familyOf(each)];
  await print(
    among,
    flags,
    ({ games }, filter) => games.families({ ...filter, score }, Number.MAX_SAFE_INTEGER),
    (families) => formatTable(["variant", "score", "games", "first game", "family"], families.map(rowOf)),
  );
}

/** Unless others are asked for, only the families of the usual starts are shown. */
async function print<Item extends object>(
  among: FamilyFilter,
  { data, json }: GamesFlags,
  list: (store: Store, filter: FamilyFilter) => Item[],
  tabulate: (items: Item[]) => string,
): Promise<void> {
  const [items, custom] = await readStore(
    data,
    (store) => [list(store, among), list(store, { ...among, customStart: true })] as const,
  );
  if (json) for (const item of items) console.log(toJsonLine(item));
  else if (items.length > 0) console.log(tabulate(items));
  if (custom.length > 0 && !among.customStart && !among.figure)
    console.error("Games from other starts are counted apart; add --start or --custom-start.");
  else if (items.length === 0 && !json) console.error("No such games are stored.");
}

function tabulateFamilies(counts: readonly FamilyCount[]): string {
  const rows = counts.map((each) => [categoryLabel(each), each.score, each.families]);
  return formatTable(["variant", "score", "distinct families"], rows);
}
