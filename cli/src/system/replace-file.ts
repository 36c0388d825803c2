/** Replacing a file in a folder of the user's, so that a failure or a power cut leaves the old bytes or the new. */
import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { access, constants, copyFile, open, rename, rm, stat, writeFile } from "node:fs/promises";
import { dirname, join, parse } from "node:path";
import { destinationOf } from "./overwrite.ts";

/** What `/dev/stdout` stands for is open in this process, which would go on writing to a file that was replaced. */
const OPEN_STREAM = /^\/(dev\/(std|fd\/)|proc\/)/;

/** One may write a file and not its folder, as when it is mounted into a container by itself. */
const FIXED_IN_PLACE = ["EACCES", "EPERM", "EBUSY", "EROFS"];

export async function isStream(path: string): Promise<boolean> {
  const stats = await stat(path).catch(() => undefined);
  return stats !== undefined && (!stats.isFile() || OPEN_STREAM.test(path));
}

/** Contents that are too large to hold. Each call gives them from the beginning. */
export type Pieces = () => Iterable<Uint8Array> | AsyncIterable<Uint8Array>;

/** A link stays a link, and the file keeps its permissions. */
export async function replaceFile(path: string, contents: string | Uint8Array | Pieces): Promise<void> {
  const data = () => (typeof contents === "function" ? contents() : contents);
  const file = destinationOf(path);
  const stats = await stat(file).catch(() => undefined);
  if (stats) await access(file, constants.W_OK);
  const draft = join(dirname(file), `.krechy-${randomUUID()}.draft`);
  try {
    await writeFile(draft, data(), { flush: true, flag: "wx", mode: stats?.mode });
    await rename(draft, file);
  } catch (error) {
    if (existsSync(draft)) await rm(draft);
    if (!FIXED_IN_PLACE.includes((error as NodeJS.ErrnoException).code ?? "")) throw error;
    await writeFile(file, data(), { flush: true });
  }
  // Until its folder is flushed, a power cut may undo a rename. Windows and some network disks cannot do that.
  await open(dirname(file))
    .then((folder) => folder.sync().finally(() => folder.close()))
    .catch(() => {});
}

/** Copies `a.txt` to `a.kept-1.txt`, or to the next free number, and gives that name. */
export async function keepCopy(path: string): Promise<string> {
  const { dir, name, ext } = parse(path);
  await access(path, constants.W_OK);
  for (let number = 1; ; number++) {
    const copy = join(dir, `${name}.kept-${number}${ext}`);
    if (existsSync(copy)) continue;
    await copyFile(path, copy, constants.COPYFILE_EXCL);
    await open(copy, "r+").then((file) => file.sync().finally(() => file.close()));
    return copy;
  }
}
