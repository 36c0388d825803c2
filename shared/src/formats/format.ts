import { categoryOfSearch, categoryTag } from "../rules/category.ts";
import type { Game } from "../rules/game.ts";

/** Formats that are both read and written. `krechy` is the olympiad transcript. */
export const GAME_FORMATS = ["krechy", "pentasol", "msr", "ms1", "pack"] as const;
/** What the reader may find. An SVG may carry its game. */
export const INPUT_FORMATS = [...GAME_FORMATS, "gillioz", "svg"] as const;
export const OUTPUT_FORMATS = [...GAME_FORMATS, "svg", "png", "text"] as const;

export type GameFormat = (typeof GAME_FORMATS)[number];
export type InputFormat = (typeof INPUT_FORMATS)[number];
export type OutputFormat = (typeof OUTPUT_FORMATS)[number];
/** All but PNG, which is rendered from the SVG outside this package. */
export type TextFormat = Exclude<OutputFormat, "png">;

export interface FormatInfo {
  readonly title: string;
  /** Without the dot. */
  readonly extension: string;
  readonly mediaType: string;
  /** What the format is limited to, if it has no room for starting dots. */
  readonly holds?: string;
}

const PLAIN = "text/plain; charset=utf-8";

export const FORMATS: Readonly<Record<OutputFormat, FormatInfo>> = {
  krechy: { title: "olympiad transcript", extension: "txt", mediaType: PLAIN },
  pentasol: { title: "Pentasol", extension: "psol", mediaType: PLAIN, holds: "lines of five from the cross" },
  msr: { title: "MSR", extension: "json", mediaType: "application/json; charset=utf-8", holds: "games from the cross" },
  ms1: { title: "compact MSR", extension: "msr", mediaType: PLAIN, holds: "games from the cross" },
  pack: { title: "pack", extension: "pack", mediaType: PLAIN, holds: "5T games from the cross" },
  svg: { title: "SVG picture", extension: "svg", mediaType: "image/svg+xml; charset=utf-8" },
  png: { title: "PNG picture", extension: "png", mediaType: "image/png" },
  text: { title: "text board", extension: "board.txt", mediaType: PLAIN },
};

/** "krechy-5T-178.txt", or with the id of a stored game "krechy-5T-178-game12.txt". */
export function fileNameOf(game: Game, format: OutputFormat, gameId?: number): string {
  const suffix = gameId === undefined ? "" : `-game${gameId}`;
  return `krechy-${categoryTag(categoryOfSearch(game))}-${game.moves.length}${suffix}.${FORMATS[format].extension}`;
}
