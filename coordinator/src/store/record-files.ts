/** A find above the published record, in every format that can hold it and with its provenance. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import { fileNameOf, formatObstacle, OUTPUT_FORMATS, PROVENANCE_EXTENSION, writeProvenance } from "@krechy/shared";
import { metadataOf, viewOfGame } from "../hunts/views.ts";
import { renderGame } from "../pictures/render.ts";
import type { Copies } from "./durable-files.ts";
import type { StoredGame } from "./games.ts";

/** Files that exist are left alone, so this also finishes what a crash has cut short. */
export async function saveRecordFiles(folder: string, stored: StoredGame, copies: Copies): Promise<void> {
  const { id, game, job } = stored;
  const save = async (name: string, render: () => string | Promise<string | Uint8Array>): Promise<void> => {
    const path = join(folder, name);
    if (existsSync(path)) return;
    const content = await render();
    copies.write(path, () => content);
  };
  await save(fileNameOf(game, "krechy", id).replace(/txt$/, PROVENANCE_EXTENSION), () =>
    writeProvenance(viewOfGame(stored), job),
  );
  for (const format of OUTPUT_FORMATS.filter((each) => !formatObstacle(game, each))) {
    await save(fileNameOf(game, format, id), () => renderGame(game, format, metadataOf(stored)));
  }
}
