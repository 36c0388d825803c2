import { existsSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { checkArrival, isSqliteFile, STORE_FILE, Store, type StoredGame, takeIn } from "@krechy/coordinator";
import { KrechyError, PROVENANCE_EXTENSION, UsageError } from "@krechy/shared";
import { isFolder } from "../system/folder.ts";
import { nameOfFile } from "../system/game-file.ts";
import { siblingOf } from "../system/provenance-file.ts";
import { readStore, readStoredGame } from "../system/read-store.ts";
import { offersOf } from "./sources.ts";

export interface Credited {
  readonly stored: StoredGame;
  /** Whether its `worker` is a guest's name, and so no host's. */
  readonly byGuest: boolean;
}

/**
 * A stored game by its id, or a file's game with all that is known of its past: from the store in `data` or beside
 * the file, or else from a provenance beside it. No store is changed.
 */
export async function readAsStored(path: number | string, data: string): Promise<Credited> {
  if (typeof path === "number") return credit(await readStoredGame(data, path), data);
  if (isFolder(path) || (existsSync(path) && isSqliteFile(path))) {
    throw new UsageError(`${nameOfFile(path)} is no game file; name one, or the id of a stored game`);
  }
  const own = await arrivalOf(path);
  for (const directory of [data, dirname(path)].filter((each) => existsSync(join(each, STORE_FILE)))) {
    const stored = await readStore(directory, ({ games }) => games.find(games.idOf(own.keys.key) ?? 0));
    if (stored?.job) return credit(stored, directory);
  }
  const sibling = siblingOf(path, PROVENANCE_EXTENSION);
  const arrival = sibling && sibling !== path ? await arrivalOf(sibling) : own;
  // Without a word on where it comes from, the game would count as one that Krechy did not find.
  const mergedFrom = arrival.provenance.mergedFrom ?? { source: "", gameId: null, huntId: null };
  const folder = await mkdtemp(join(tmpdir(), "krechy-"));
  const store = Store.open(folder, "owner");
  try {
    if (arrival.keys.key !== own.keys.key)
      throw new KrechyError(`${nameOfFile(sibling ?? path)} describes another game`);
    const { id } = takeIn(store.games, { ...arrival, provenance: { ...arrival.provenance, mergedFrom } });
    return { stored: store.games.find(id) as StoredGame, byGuest: false };
  } finally {
    store.close();
    await rm(folder, { recursive: true });
  }
}

async function credit(stored: StoredGame, data: string): Promise<Credited> {
  const sql = "SELECT 1 FROM credits WHERE name = @name AND guest";
  const rows = stored.mergedFrom ? [] : await readStore(data, ({ db }) => db.all(sql, { name: stored.worker }));
  return { stored, byGuest: rows.length > 0 };
}

async function arrivalOf(path: string): Promise<Parameters<typeof takeIn>[1]> {
  const { value: offer } = await offersOf(path).next();
  if ("fault" in offer) throw new KrechyError(offer.fault);
  const checked = checkArrival(offer.arrival);
  if ("refusal" in checked) throw new KrechyError(`${nameOfFile(path)}: ${checked.refusal}`);
  return checked;
}
