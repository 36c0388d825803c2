import { type Dirent, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { isLitter, KrechyError, MAX_FOLDER_FILES } from "@krechy/shared";
import { describeFileFault, nameOfFile, STANDARD_INPUT } from "./game-file.ts";

export function isFolder(path: string): boolean {
  try {
    return path !== STANDARD_INPUT && statSync(path).isDirectory();
  } catch {
    // Whoever reads it says what is wrong.
    return false;
  }
}

/** Every file below a folder, whatever its ending, by its path from there. Links to folders are not followed. */
export function filesBelow(folder: string): string[] {
  const files: string[] = [];
  const folders = [""];
  for (const path of folders) {
    let entries: Dirent[] = [];
    try {
      entries = readdirSync(join(folder, path), { withFileTypes: true });
    } catch (error) {
      if (path === "") throw new KrechyError(`cannot read ${nameOfFile(folder)}: ${describeFileFault(error)}`);
      // Listed, so that it is reported as unreadable.
      files.push(path);
    }
    for (const entry of entries.filter(({ name }) => !isLitter(name))) {
      if (entry.isDirectory()) folders.push(join(path, entry.name));
      else if (entry.isFile() || entry.isSymbolicLink()) files.push(join(path, entry.name));
    }
    if (Math.max(files.length, folders.length) > MAX_FOLDER_FILES) {
      throw new KrechyError(`${nameOfFile(folder)} holds more than ${MAX_FOLDER_FILES} files; name a smaller folder`);
    }
  }
  if (files.length === 0) throw new KrechyError(`the folder ${nameOfFile(folder)} holds no files`);
  return files.sort();
}
