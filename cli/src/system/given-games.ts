/** The games that a flag names: a file, a stored game's id, or a folder. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import {
  countOf,
  isSymmetric,
  KrechyError,
  type LegalReading,
  type ReadOptions,
  rankSubmissions,
  readGame,
  writeGame,
} from "@krechy/shared";
import { filesBelow } from "./folder.ts";
import { gameIdIn, nameOfFile, readGameFile, requireLegal } from "./game-file.ts";
import { readStoredGame } from "./read-store.ts";

/** Gives a stored game in any format. */
export type GameStore = (id: number) => Promise<string | Uint8Array>;

export function gamesIn(data?: string): GameStore | undefined {
  return data === undefined ? undefined : async (id) => writeGame((await readStoredGame(data, id)).game, "krechy");
}

/** A number is an id, unless a file has that name. */
export async function readLegalGame(name: string, options: ReadOptions, store?: GameStore): Promise<LegalReading> {
  const id = store && !existsSync(name) ? gameIdIn(name) : undefined;
  const reading = store && id ? readGame(await store(id), options) : await readGameFile(name, options);
  const shown = id ? `game ${id}` : nameOfFile(name);
  const legal = requireLegal(shown, reading);
  for (const note of legal.notes) console.error(`warning: ${shown}: ${note}`);
  return legal;
}

/** The longest distinct games with the rules and start of most. It says how many files that leaves out. */
export async function readBestGames(
  folder: string,
  { symmetric, most, ...options }: ReadOptions & { symmetric?: boolean; most: number },
): Promise<LegalReading[]> {
  const names = filesBelow(folder);
  const legal: { name: string; reading: LegalReading }[] = [];
  for (const name of names) {
    const reading = await readGameFile(join(folder, name), options);
    if (reading.legal && (!symmetric || isSymmetric(reading.game))) legal.push({ name, reading });
  }
  const ranked = rankSubmissions(legal).flatMap(({ rank, copyOf, reading }) => (rank && !copyOf ? [reading] : []));
  const [best] = ranked;
  const advice = `krechy verify ${nameOfFile(folder)} --table shows every file`;
  const kind = [symmetric && "symmetric", best?.variant ?? options.variant, "game"].filter(Boolean).join(" ");
  if (!best) throw new KrechyError(`the folder holds no legal ${kind}; ${advice}`);
  const taken = ranked.filter(({ variants }) => variants.includes(best.variant)).slice(0, most);
  if (taken.length < names.length) {
    const share = `${countOf(taken.length, `distinct ${kind}`)} from ${countOf(names.length, "file")}`;
    console.error(`note: took the best ${share}; ${advice}`);
  }
  return taken;
}
