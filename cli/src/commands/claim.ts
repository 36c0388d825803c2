import { existsSync } from "node:fs";
import { join } from "node:path";
import type { StoredGame } from "@krechy/coordinator";
import {
  claimLetter,
  claimText,
  FORMATS,
  familyId,
  fileNameOf,
  formatObstacle,
  GAME_FORMATS,
  gameKey,
  KrechyError,
  PROVENANCE_EXTENSION,
  plainText,
  UsageError,
  versionObstacle,
  warmMovesOf,
  writeProvenance,
} from "@krechy/shared";
import type { Command } from "commander";
import * as z from "zod";
import { dataOption } from "../flags/machine.ts";
import { textOption } from "../flags/options.ts";
import { findAgain } from "../system/find-again.ts";
import { gameIdIn, makeFolder, nameOfFile, saveFile, toJsonLine } from "../system/game-file.ts";

const MAX_AUTHOR_LENGTH = 200;

const authorSchema = z
  .string()
  .trim()
  .min(1, "give a name")
  .max(MAX_AUTHOR_LENGTH, `use at most ${MAX_AUTHOR_LENGTH} characters`)
  .refine((name) => plainText(name) === name, "use one line, without control characters");

interface ClaimFlags {
  readonly author: string;
  readonly out: string;
  readonly data: string;
  readonly nameWorker?: boolean;
  readonly json?: boolean;
}

export function addClaimCommand(program: Command): void {
  program
    .command("claim")
    .summary("write all that a record's keeper needs into one folder")
    .description(
      "Write a game in each format that holds it, with pictures, provenance, how to check it, and a draft of the letter.",
    )
    .argument("<game-id-or-file>", "an id as krechy games lists it, a game file or a provenance")
    .addOption(textOption("--author <name>", "whom to credit", authorSchema).makeOptionMandatory())
    .addOption(
      textOption("--out <dir>", "the folder to write", z.string().min(1, "name a folder")).makeOptionMandatory(),
    )
    .option("--name-worker", "also name a machine of your own that found the game; a guest is always credited")
    .addOption(dataOption())
    .option("--json", "print what was written as one line of JSON")
    .action(claim);
}

async function claim(source: string, { author, out, data, nameWorker, json }: ClaimFlags): Promise<void> {
  const id = gameIdIn(source);
  const name = id ? `game ${id}` : nameOfFile(source);
  const { readAsStored } = await import("../import/as-stored.ts");
  const { stored: told, byGuest } = await readAsStored(id ?? source, data);
  const { game, metadata } = told;
  if (metadata.author && metadata.author !== author) {
    const credited = plainText(metadata.author, MAX_AUTHOR_LENGTH);
    throw new UsageError(
      `${id ? `${name} came from a file that` : name} credits it to "${credited}"; give that name as --author`,
    );
  }
  const checked = await withCheckedOrigin(name, told);
  const stored = nameWorker || byGuest ? checked : withoutHosts(checked);
  const { metadataOf, viewOfGame } = await import("@krechy/coordinator");
  const { renderGame } = await import("@krechy/coordinator/render");
  const files = new Map<string, string | Uint8Array>();
  const formats = ([...GAME_FORMATS, "svg", "png"] as const).filter((format) => !formatObstacle(game, format));
  for (const format of formats) {
    files.set(fileNameOf(game, format), await renderGame(game, format, { ...metadataOf(stored), author }));
  }
  const provenance = fileNameOf(game, "krechy").slice(0, -FORMATS.krechy.extension.length) + PROVENANCE_EXTENSION;
  files.set(provenance, writeProvenance(viewOfGame(stored), stored.job, author));
  const doubts = { wasMerged: told.mergedFrom !== null, isUnconfirmed: checked !== told };
  const facts = { ...stored, ...doubts, author, formats, provenance };
  files.set("README.md", claimText(facts)).set("letter.md", claimLetter(facts));
  await saveFolder(out, files);

  const [variant, score, family] = [game.variant, game.moves.length, familyId(game)];
  const written = { variant, score, family, origin: stored.origin, author, out, files: [...files.keys()] };
  if (json) return console.log(toJsonLine({ ...(id ? { id } : { file: source }), ...written }));
  console.log(
    `Wrote ${files.size} files on ${name} (${variant}, score ${score}) to ${nameOfFile(out)}. Its README.md says what they are, and letter.md is a draft to send with them.`,
  );
}

/** Neither a worker's word nor another store's shows that a job found a game. Unless it does again, it is an import. */
async function withCheckedOrigin(name: string, stored: StoredGame): Promise<StoredGame> {
  const { game, job, kernelVersion } = stored;
  if (!job) return stored;
  const obstacle = versionObstacle(job, kernelVersion ?? 0);
  let doubt = `its job ${obstacle}`;
  const given = { ...game, start: job.start, moves: [...job.prefix, ...warmMovesOf(job)] };
  if (gameKey(given) === gameKey(game)) doubt = "its job was given that very game";
  else if (!obstacle) {
    console.error(`Running the job of ${name} again, to check where the game comes from.`);
    const { found } = await findAgain({ job, score: game.moves.length, game });
    if (found) return stored;
    doubt = "its job gives another game";
  }
  console.error(`warning: the claim does not say that Krechy found ${name}, because ${doubt}`);
  const unknown = { job: null, jobId: null, huntId: null, derivedFrom: null, kernelVersion: null };
  return { ...stored, ...unknown, origin: "imported" };
}

/** A worker is named after its host, and the data directory that a game was merged from often is. */
function withoutHosts({ metadata, mergedFrom, ...stored }: StoredGame): StoredGame {
  const solver = metadata.solver && { ...metadata.solver, worker: undefined };
  return {
    ...stored,
    worker: null,
    metadata: { ...metadata, solver },
    mergedFrom: mergedFrom && { ...mergedFrom, source: "" },
  };
}

async function saveFolder(folder: string, files: ReadonlyMap<string, string | Uint8Array>): Promise<void> {
  const taken = [...files.keys()].find((name) => existsSync(join(folder, name)));
  if (taken) throw new KrechyError(`${nameOfFile(folder)} already holds a ${taken}; name another folder with --out`);
  await makeFolder(folder);
  for (const [name, contents] of files) await saveFile(join(folder, name), contents);
}
