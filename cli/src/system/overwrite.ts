/** The guard behind all output: what writing a file would destroy, and what is to be done about it. */
import { closeSync, existsSync, openSync, readlinkSync, readSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, isAbsolute, join, sep } from "node:path";
import {
  figureOf,
  type Game,
  gameKey,
  isSymmetric,
  KrechyError,
  MAX_GAME_BYTES,
  plainText,
  readGame,
  readJson,
  samePoints,
  startsWith,
} from "@krechy/shared";

const STORE_FILES = /^krechy\.(db(-wal|-shm|-journal|\.draft)?|lock)$/i;
const STORE_COPIES =
  /^(best-\d[TD](-free|-plus)?(-symmetric|-pipe|-square|-\d+-dots|-[\da-f]{12})?|hunt-\d+)\.txt(\.draft)?$/i;
const SQLITE_SIDE_FILE = /-(wal|shm|journal)$/i;
const SQLITE_HEAD = "SQLite format 3\0";

/** How an experiment's table and a comparison in words are known. */
const OWN_TEXTS = /^arm,seed,variant,|^.*\n {2}A {2,}.*\n {2}B {2,}/;

/** What a file holds, as far as that decides whether it may go. */
type Holding =
  | { readonly kind: "game"; readonly game: Game; readonly format: string }
  | { readonly kind: "report"; readonly game: Game; readonly prefix: number }
  | { readonly kind: "provenance" | "picture" | "derived" | "unknown" };

/** The file holds a longer game than the one that was to replace it. */
export class LongerGameError extends KrechyError {}

/** The file that a write would reach, through any links, whether it exists or not. */
export function destinationOf(path: string): string {
  try {
    return realpathSync.native(path);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ENOENT" || dirname(path) === path) throw error;
  }
  const file = join(destinationOf(dirname(path)), basename(path));
  const link = linkAt(file);
  return link === undefined ? file : destinationOf(isAbsolute(link) ? link : dirname(file) + sep + link);
}

/** Throws if the name is one that a store or SQLite uses, even if there is no such file just now. */
export function refuseStoreFile(path: string): void {
  const file = destinationOf(path);
  const [folder, name] = [dirname(file), basename(file)];
  const isData = (directory: string): boolean => existsSync(join(directory, "krechy.db"));
  const isRecords = basename(folder).toLowerCase() === "records" && isData(dirname(folder));
  if (STORE_FILES.test(name) || (SQLITE_SIDE_FILE.test(name) && isDatabase(file.replace(SQLITE_SIDE_FILE, "")))) {
    throw refusal(path, "is the name of a store's own file");
  }
  if (isRecords || (STORE_COPIES.test(name) && isData(folder))) throw refusal(path, "is kept by its data directory");
}

/**
 * Throws if `contents` must not go to `path`. Otherwise tells whether what is there now is to be kept under another
 * name. Without `contents`, it judges a game that is still to be found.
 */
export function checkOverwrite(path: string, contents?: string | Uint8Array): "replace" | "keep" {
  refuseStoreFile(path);
  if (isDatabase(path)) throw refusal(path, "is a store, a backup or another database");
  const bytes = headOf(path, MAX_GAME_BYTES + 1);
  if (bytes.length === 0 || (contents !== undefined && bytes.equals(Buffer.from(contents)))) return "replace";
  const old = holdingOf(bytes);
  if (old.kind === "provenance") throw refusal(path, "holds the provenance of a game");
  if (old.kind === "picture" || old.kind === "derived") return "replace";
  if (old.kind === "unknown" || !("game" in old)) return "keep";

  const next = contents === undefined ? undefined : holdingOf(Buffer.from(contents));
  const { variant, moves } = old.game;
  if (old.kind === "report") {
    if (next?.kind !== "report" && contents !== "") throw refusal(path, "holds the report of a proof");
    return next?.kind === "report" && provesAsMuch(next, old) ? "replace" : "keep";
  }
  const held = `holds a ${variant} game of ${moves.length} moves`;
  if (next?.kind !== "game") {
    if (!next || next.kind === "picture" || old.format === "svg") return "keep";
    throw refusal(path, held);
  }
  if (moves.length === 0 || gameKey(next.game) === gameKey(old.game)) return "replace";
  if (!competesWith(next.game, old.game)) return "keep";
  const lead = next.game.moves.length - moves.length;
  // A transcript is where a best game is kept. The other formats are mostly converted to, one game after another.
  if (lead < 0 && old.format === "krechy") {
    throw new LongerGameError(refusal(path, `${held}, which is longer than ${next.game.moves.length}`).message);
  }
  return lead > 0 && (!isSymmetric(old.game) || isSymmetric(next.game)) ? "replace" : "keep";
}

function holdingOf(bytes: Buffer): Holding {
  const { prefix, job } = Object(readJson(bytes).json);
  if (job !== undefined) return { kind: "provenance" };
  const reading = readGame(bytes);
  if (reading.legal) {
    const { game, format } = reading;
    return Number.isInteger(prefix) ? { kind: "report", game, prefix } : { kind: "game", game, format };
  }
  const { cause } = reading.error;
  if (cause.kind === "picture" && [undefined, "PNG", "SVG"].includes(cause.type)) return { kind: "picture" };
  return { kind: OWN_TEXTS.test(bytes.toString()) ? "derived" : "unknown" };
}

function competesWith(a: Game, b: Game): boolean {
  return a.variant === b.variant && figureOf(a) === figureOf(b);
}

/** An optimum after fewer of the same moves bounds the other too. */
function provesAsMuch(next: Extract<Holding, { kind: "report" }>, old: typeof next): boolean {
  const isSameBoard = next.game.variant === old.game.variant && samePoints(next.game.start, old.game.start);
  return isSameBoard && next.prefix <= old.prefix && startsWith(old.game.moves, next.game.moves.slice(0, next.prefix));
}

export function isDatabase(path: string): boolean {
  return headOf(path, SQLITE_HEAD.length).toString("latin1") === SQLITE_HEAD;
}

/** Empty unless it is a plain file: reading a pipe would take what is another's. */
function headOf(path: string, length: number): Buffer {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isFile()) return Buffer.alloc(0);
  const head = Buffer.alloc(Math.min(length, stats.size));
  const handle = openSync(path, "r");
  try {
    return head.subarray(0, readSync(handle, head));
  } finally {
    closeSync(handle);
  }
}

function linkAt(path: string): string | undefined {
  try {
    return readlinkSync(path);
  } catch {
    return undefined;
  }
}

function refusal(path: string, reason: string): KrechyError {
  return new KrechyError(`${plainText(path)} ${reason}, so it was left alone; choose another name`);
}
