/** Games to and from files, for every command that takes or gives one. */
import { createReadStream, readFileSync, statSync } from "node:fs";
import { appendFile, mkdir, stat } from "node:fs/promises";
import {
  explainReading,
  KrechyError,
  type LegalReading,
  MAX_GAME_BYTES,
  messageOf,
  plainText,
  type Reading,
  type ReadOptions,
  readGame,
  readJson,
  toReadError,
  UsageError,
  wholeNumber,
} from "@krechy/shared";
import { checkOverwrite } from "./overwrite.ts";
import { isStream, keepCopy, replaceFile } from "./replace-file.ts";

export const STANDARD_INPUT = "-";

const FILE_FAULTS: Readonly<Record<string, string>> = {
  ENOENT: "there is no such file or folder; check the path",
  ENOTDIR: "part of the path is not a folder; check the path",
  EISDIR: "this is a folder; name a file in it",
  EACCES: "permission is denied",
  EPERM: "permission is denied",
  EEXIST: "a file has that name",
  ELOOP: "its links lead in a circle",
  ENOSPC: "the disk is full",
};

/** A file that cannot be read gives an illegal reading with the code `unreadable`. */
export async function readGameFile(path: string, options: ReadOptions = {}): Promise<Reading> {
  let bytes: Uint8Array;
  try {
    bytes = await readBytes(path);
  } catch (error) {
    return { legal: false, error: toReadError({ cause: { kind: "unreadable", reason: describeFileFault(error) } }) };
  }
  return readGame(bytes, options);
}

/** Throws with all that `verify` would say, unless the game is legal. */
export function requireLegal(name: string, reading: Reading): LegalReading {
  if (reading.legal) return reading;
  throw new KrechyError(explainReading(name, reading).trimEnd());
}

/** Puts the file's name before any refusal. */
export async function blamingFile<Value>(path: string, read: () => Value): Promise<Awaited<Value>> {
  try {
    return await read();
  } catch (error) {
    throw error instanceof KrechyError ? new KrechyError(`${nameOfFile(path)}: ${error.message}`) : error;
  }
}

/** What a file holds as JSON, or else why it is no JSON. */
export async function readJsonFile(
  path: string,
  prepare?: (text: string) => string,
): Promise<{ json?: unknown; fault?: string }> {
  return readJson(await readFileBytes(path), prepare);
}

/** Throws if the file cannot be read or is too large. */
export async function readFileBytes(path: string): Promise<Uint8Array> {
  const bytes = await readBytes(path).catch((error) => {
    throw new KrechyError(`cannot read ${nameOfFile(path)}: ${describeFileFault(error)}`);
  });
  if (bytes.length > MAX_GAME_BYTES) throw new KrechyError(`${nameOfFile(path)} is larger than 1 MB, the limit`);
  return bytes;
}

/** Stops just past the limit, where the reader refuses anyway: a pipe may never end. */
async function readBytes(path: string): Promise<Uint8Array> {
  if (path !== STANDARD_INPUT) {
    const stats = statSync(path);
    // A stream costs more than checking the game does.
    if (stats.isFile() && stats.size <= MAX_GAME_BYTES) return readFileSync(path);
  }
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of path === STANDARD_INPUT ? process.stdin : createReadStream(path)) {
    chunks.push(chunk);
    size += chunk.length;
    if (size > MAX_GAME_BYTES) break;
  }
  return Buffer.concat(chunks);
}

export function describeFileFault(error: unknown): string {
  return FILE_FAULTS[(error as NodeJS.ErrnoException).code ?? ""] ?? plainText(messageOf(error));
}

/** The id of a stored game, if the argument is all digits. A file of such a name is given as `./12`. */
export function gameIdIn(argument: string): number | undefined {
  if (!/^-?\d+$/.test(argument)) return undefined;
  const { data: id } = wholeNumber(1).safeParse(Number(argument));
  if (id === undefined) throw new UsageError(`${plainText(argument, 40)} is no game id; krechy games lists them`);
  return id;
}

/** A path as messages show it. */
export function nameOfFile(path: string): string {
  return path === STANDARD_INPUT ? "standard input" : plainText(path);
}

export async function isSameFile(first: string, second: string): Promise<boolean> {
  const [a, b] = await Promise.all([first, second].map((path) => stat(path, { bigint: true }).catch(() => undefined)));
  return a?.isFile() === true && a.dev === b?.dev && a.ino === b.ino;
}

/** All output to files goes through here. A failure leaves the file as it was. */
export async function saveFile(path: string, contents: string | Uint8Array): Promise<void> {
  try {
    if (await isStream(path)) return await appendFile(path, contents);
    if (checkOverwrite(path, contents) === "keep") {
      console.error(`note: what ${nameOfFile(path)} held is kept as ${nameOfFile(await keepCopy(path))}`);
    }
    await replaceFile(path, contents);
  } catch (error) {
    throw writeFault(path, error);
  }
}

/** The file that `--out` names, unless that is standard output. */
export function fileOf(out: string | undefined): string | undefined {
  return out === "-" ? undefined : out;
}

export async function writeOutput(out: string | undefined, contents: string | Uint8Array): Promise<void> {
  const file = fileOf(out);
  if (file === undefined) process.stdout.write(contents);
  else await saveFile(file, contents);
}

export async function makeFolder(path: string): Promise<void> {
  await mkdir(path, { recursive: true }).catch((error) => {
    throw new KrechyError(`cannot make the folder ${nameOfFile(path)}: ${describeFileFault(error)}`);
  });
}

export function writeFault(path: string, error: unknown): KrechyError {
  if (error instanceof KrechyError) return error;
  return new KrechyError(`cannot write ${nameOfFile(path)}: ${describeFileFault(error)}`);
}

/** `JSON.stringify` leaves some characters raw that a terminal would obey. */
export function toJsonLine(value: object): string {
  return JSON.stringify(value).replace(
    /[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}
