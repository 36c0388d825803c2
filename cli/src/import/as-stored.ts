import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { type CheckedArrival, checkArrival, STORE_FILE, type StoredGame } from "@krechy/coordinator";
import { familyId, KrechyError, PROVENANCE_EXTENSION, UsageError } from "@krechy/shared";
import { isFolder } from "../system/folder.ts";
import { nameOfFile } from "../system/game-file.ts";
import { isDatabase } from "../system/overwrite.ts";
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
  if (isFolder(path) || (existsSync(path) && isDatabase(path))) {
    throw new UsageError(`${nameOfFile(path)} is no game file; name one, or the id of a stored game`);
  }
  const own = await arrivalOf(path);
  for (const directory of [data, dirname(path)].filter((each) => existsSync(join(each, STORE_FILE)))) {
    const stored = await readStore(directory, ({ games }) => games.find(games.idOf(own.keys.key) ?? 0));
    if (stored?.job) return credit(stored, directory);
  }
  const sibling = siblingOf(path, PROVENANCE_EXTENSION);
  const { game, keys, provenance } = sibling && sibling !== path ? await arrivalOf(sibling) : own;
  if (keys.key !== own.keys.key) throw new KrechyError(`${nameOfFile(sibling ?? path)} describes another game`);
  // Without a word on where it comes from, the game would count as one that Krechy did not find.
  const mergedFrom = provenance.mergedFrom ?? { source: "", gameId: null, huntId: null };
  const past = { createdAt: provenance.createdAt ?? new Date().toISOString(), derivedFrom: null, mergedFrom };
  const stored = { ...provenance, ...past, id: 1, game, family: familyId(game), category: keys.category };
  return { stored, byGuest: false };
}

async function credit(stored: StoredGame, data: string): Promise<Credited> {
  const sql = "SELECT 1 FROM credits WHERE name = @name AND guest";
  const byGuest = !stored.mergedFrom && (await readStore(data, ({ db }) => db.has(sql, { name: stored.worker })));
  return { stored, byGuest };
}

async function arrivalOf(path: string): Promise<CheckedArrival> {
  const { value: offer } = await offersOf(path).next();
  if ("fault" in offer) throw new KrechyError(offer.fault);
  const checked = checkArrival(offer.arrival);
  if ("refusal" in checked) throw new KrechyError(`${nameOfFile(path)}: ${checked.refusal}`);
  return checked;
}
