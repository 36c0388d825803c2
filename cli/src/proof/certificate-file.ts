/** Saving a certificate, which may be larger than memory. */
import { createReadStream } from "node:fs";
import { appendFile } from "node:fs/promises";
import { constants, gunzipSync } from "node:zlib";
import type { Head } from "../checker/checker.mjs";
import { nameOfFile, writeFault } from "../system/game-file.ts";
import { checkOverwrite } from "../system/overwrite.ts";
import { isStream, keepCopy, type Pieces, replaceFile } from "../system/replace-file.ts";

export async function saveCertificate(path: string, pieces: Pieces): Promise<void> {
  try {
    if (await isStream(path)) {
      for await (const piece of pieces()) await appendFile(path, piece);
      return;
    }
    if (
      checkOverwrite(path, "") === "keep" &&
      !implies(await headOf(pieces), await headOf(() => createReadStream(path)))
    ) {
      console.error(`note: what ${nameOfFile(path)} held is kept as ${nameOfFile(await keepCopy(path))}`);
    }
    await replaceFile(path, pieces);
  } catch (error) {
    throw writeFault(path, error);
  }
}

/** A proof that has gone on replaces its own earlier certificate, and no other file. */
function implies(next: Head | undefined, old: Head | undefined): boolean {
  if (!(next && Array.isArray(old?.moves))) return false;
  const fixed = new Set(old.moves.map(String));
  const isSameBoard = next.variant === old.variant && String(next.start) === String(old.start);
  return isSameBoard && next.bound <= old.bound && next.moves.every((line) => fixed.has(String(line)));
}

async function headOf(pieces: Pieces): Promise<Head | undefined> {
  for await (const first of pieces()) {
    try {
      return JSON.parse(String(gunzipSync(first, { finishFlush: constants.Z_SYNC_FLUSH })).split("\n", 1)[0] ?? "");
    } catch {
      break;
    }
  }
  return undefined;
}
