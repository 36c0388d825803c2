/** Finds, from any one file of a record, its provenance and its game. */
import { existsSync } from "node:fs";
import {
  FORMATS,
  type Game,
  gameKey,
  jobOf,
  KrechyError,
  PROVENANCE_EXTENSION,
  type ProvenanceFile,
  type Reading,
  readGame,
  readProvenance,
  searchVersion,
} from "@krechy/shared";
import { findAgain } from "./find-again.ts";
import { nameOfFile, readGameFile, readJsonFile, STANDARD_INPUT } from "./game-file.ts";

export interface FiledFind {
  readonly provenance: ProvenanceFile;
  /** Absent for one of the oldest provenance files, taken away from its transcript. */
  readonly game?: Game;
}

/** A few seconds. */
const SHORT_JOB_MOVES = 1e8;

const EXTENSIONS = [PROVENANCE_EXTENSION, ...Object.values(FORMATS).map(({ extension }) => extension)];

/** A file of the same record: `a/b.svg` has `a/b.txt` beside it. */
export function siblingOf(path: string, extension: string): string | undefined {
  const own = EXTENSIONS.filter((each) => path.endsWith(`.${each}`)).sort((a, b) => b.length - a.length)[0];
  const sibling = own && path.slice(0, -own.length) + extension;
  return sibling && existsSync(sibling) ? sibling : undefined;
}

/** `json` is the file's content, if that is JSON. Every copy of the game that this meets must be the same game. */
export async function readFiledFind(path: string, json: unknown): Promise<FiledFind> {
  const isProvenance = path.endsWith(PROVENANCE_EXTENSION) || (json !== undefined && !isGameJson(json));
  const provenance = readProvenance(isProvenance ? json : await readProvenanceBeside(path));
  const { variant, score, transcript } = provenance;
  const copies: [name: string, reading: Reading][] = [];
  if (transcript !== undefined) copies.push(["the provenance's transcript", readGame(transcript, { variant })]);
  for (const file of new Set([siblingOf(path, FORMATS.krechy.extension), isProvenance ? undefined : path])) {
    if (file) copies.push([nameOfFile(file), await readGameFile(file, { variant })]);
  }
  let game: Game | undefined;
  for (const [name, reading] of copies) {
    if (!reading.legal) throw new KrechyError(`${name} is no legal ${variant} game: ${reading.error.message}`);
    game ??= reading.game;
    if (reading.game.moves.length !== score || gameKey(reading.game) !== gameKey(game)) {
      throw new KrechyError(`${name} is not the game of ${score} moves that the provenance describes`);
    }
  }
  return { provenance, game };
}

/** A provenance without a transcript, in it or beside it, still has its game in its job, if that is a short one. */
export async function readGameOfProvenance(path: string, json: unknown): Promise<Game> {
  const { provenance, game } = await readFiledFind(path, json);
  if (game) return game;
  const { job, kernelVersion, score } = provenance;
  if (job && kernelVersion === searchVersion(job)) {
    console.error(`note: ${nameOfFile(path)} has no transcript, so its job is run to get its game`);
    const { found } = await findAgain({ job: jobOf(provenance), score }, SHORT_JOB_MOVES);
    if (found) return found;
  }
  throw new KrechyError("this provenance holds no game; put its transcript beside it");
}

function isGameJson(json: unknown): boolean {
  return "moves" in Object(json) && !("job" in Object(json));
}

async function readProvenanceBeside(path: string): Promise<unknown> {
  const sibling = path === STANDARD_INPUT ? undefined : siblingOf(path, PROVENANCE_EXTENSION);
  if (!sibling) {
    throw new KrechyError(
      `this is no provenance or proof, and has no .${PROVENANCE_EXTENSION} beside it; krechy verify checks a game alone`,
    );
  }
  const { json, fault } = await readJsonFile(sibling);
  if (fault) throw new KrechyError(`${nameOfFile(sibling)}: ${fault}`);
  return json;
}
