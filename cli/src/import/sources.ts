/** What can be imported: game files, provenance files, folders of them, data directories and backups. */
import { existsSync, readdirSync, statSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { type Arrival, departures, openBackup, STORE_FILE, Store } from "@krechy/coordinator";
import {
  FORMATS,
  GAME_FORMATS,
  KrechyError,
  MAX_SOURCE_LENGTH,
  PROVENANCE_EXTENSION,
  provenanceSchema,
  type Variant,
  writeGame,
} from "@krechy/shared";
import { describeFileFault, nameOfFile, readJsonFile, STANDARD_INPUT } from "../system/game-file.ts";
import { readLegalGame } from "../system/given-games.ts";
import { isDatabase } from "../system/overwrite.ts";
import { readGameOfProvenance } from "../system/provenance-file.ts";

/** A game under the name that messages call it by, or a whole message on what cannot be had. */
export type Offer = { readonly name: string; readonly arrival: Arrival } | { readonly fault: string };

type Provenance = Arrival & { id?: number; huntId?: number; author?: string };

const PROVENANCE_ENDING = `.${PROVENANCE_EXTENSION}`;
const GAME_ENDINGS = [...GAME_FORMATS, "svg" as const].map((format) => `.${FORMATS[format].extension}`);

/** A fault ends only its own source. `variant` is that of game files. */
export async function* offersOf(path: string, variant?: Variant): AsyncGenerator<Offer> {
  const name = nameOfFile(path);
  try {
    const stats = path === STANDARD_INPUT ? undefined : statSync(path);
    if (stats?.isDirectory()) {
      if (existsSync(join(path, STORE_FILE))) yield* ofStore(path, Store.open(path, "reader"));
      else for (const file of gameFilesIn(path)) yield* offersOf(file, variant);
    } else if (stats && isDatabase(path)) {
      yield* ofStore(path, openBackup(path));
    } else if (stats?.isFile() && (await isProvenance(path))) {
      yield { name, arrival: await ofProvenance(path) };
    } else {
      const { game, metadata } = await readLegalGame(path, { variant });
      yield { name, arrival: { transcript: writeGame(game, "krechy"), variant: game.variant, metadata } };
    }
  } catch (error) {
    if (error instanceof KrechyError)
      yield { fault: error.message.includes(name) ? error.message : `${name}: ${error.message}` };
    else if ((error as NodeJS.ErrnoException).syscall) yield { fault: `${name}: ${describeFileFault(error)}` };
    else throw error;
  }
}

/** Provenance goes first, since a game keeps what it first came with. */
function gameFilesIn(folder: string): string[] {
  const isGameFile = (name: string): boolean =>
    GAME_ENDINGS.some((ending) => name.toLowerCase().endsWith(ending)) && !name.endsWith(FORMATS.text.extension);
  const names = readdirSync(folder, { withFileTypes: true })
    .filter((entry) => !entry.isDirectory() && !entry.name.startsWith(".") && isGameFile(entry.name))
    .map(({ name }) => name)
    .sort();
  if (names.length === 0)
    throw new KrechyError(`this folder holds no store and no file ending in ${GAME_ENDINGS.join(" ")}`);
  const rank = (name: string): number => (name.endsWith(PROVENANCE_ENDING) ? 0 : 1);
  return names.sort((a, b) => rank(a) - rank(b)).map((name) => join(folder, name));
}

function* ofStore(path: string, store: Store): Generator<Offer> {
  try {
    for (const [id, arrival] of departures(store, labelOf(path))) {
      const name = `game ${id} of ${nameOfFile(path)}`;
      yield "refusal" in arrival ? { fault: `${name}: ${arrival.refusal}` } : { name, arrival };
    }
  } catch (error) {
    throw store.explain(error);
  } finally {
    store.close();
  }
}

async function isProvenance(path: string): Promise<boolean> {
  if (!path.toLowerCase().endsWith(".json")) return false;
  return path.endsWith(PROVENANCE_ENDING) || provenanceSchema.safeParse((await readJsonFile(path)).json).success;
}

async function ofProvenance(path: string): Promise<Arrival> {
  const { json, fault } = await readJsonFile(path);
  if (fault) throw new KrechyError(fault);
  const game = await readGameOfProvenance(path, json);
  const { id = null, huntId = null, author, ...told } = json as Provenance;
  const mergedFrom = told.mergedFrom ?? { source: labelOf(path), gameId: id, huntId };
  // A claim names its author beside the game's own metadata.
  const metadata = author === undefined ? told.metadata : { author, ...told.metadata };
  return { ...told, metadata, transcript: writeGame(game, "krechy"), mergedFrom };
}

/** Anyone who can read the store sees this, so it holds no path. */
function labelOf(path: string): string {
  return basename(resolve(path)).slice(0, MAX_SOURCE_LENGTH);
}
