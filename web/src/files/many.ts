/** Several files, or a folder, opened at once. They go to the ranking. */
import { isLitter, MAX_FOLDER_FILES } from "@krechy/shared";
import { signal } from "@preact/signals";
import { words } from "../language/language.ts";
import { complain, dismissNotice } from "../ui/notice.tsx";
import { goToView } from "../view.ts";

export interface NamedFile {
  /** With any subfolders. */
  readonly name: string;
  /** Undefined if the browser cannot get at it. */
  readonly file?: File;
}

export const manyFiles = signal<readonly NamedFile[]>([]);

export function openMany(files: readonly NamedFile[]): void {
  if (files.length === 0) return void complain(words.ranking.noFiles);
  if (files.length > MAX_FOLDER_FILES) return void complain(words.ranking.tooMany(MAX_FOLDER_FILES));
  dismissNotice();
  manyFiles.value = files;
  goToView("ranking");
}

export function named(files: Iterable<File>): NamedFile[] {
  return [...files]
    .map((file) => ({ name: file.webkitRelativePath.replace(/^[^/]*\//, "") || file.name, file }))
    .filter(({ name }) => !name.split("/").some(isLitter));
}

export async function openDropped(entries: readonly FileSystemEntry[]): Promise<void> {
  const files: NamedFile[] = [];
  // Nobody is named after the one folder that holds them all.
  const skipped = entries.length === 1 ? (entries[0]?.fullPath.length ?? 0) + 1 : 1;
  const visit = async (entry: FileSystemEntry): Promise<void> => {
    if (isLitter(entry.name) || files.length > MAX_FOLDER_FILES) return;
    const name = entry.fullPath.slice(skipped) || entry.name;
    try {
      if (entry.isFile) {
        const file = await new Promise<File>((...ends) => (entry as FileSystemFileEntry).file(...ends));
        return void files.push({ name, file });
      }
      const reader = (entry as FileSystemDirectoryEntry).createReader();
      const next = (): Promise<FileSystemEntry[]> => new Promise((...ends) => reader.readEntries(...ends));
      for (let batch = await next(); batch.length > 0; batch = await next()) await Promise.all(batch.map(visit));
    } catch {
      files.push({ name });
    }
  };
  await Promise.all(entries.map(visit));
  if (files.length === 0 || files.some(({ file }) => file)) return openMany(files);
  // Chrome keeps a dropped folder from a page that was opened from disk.
  goToView("ranking");
  complain(words.ranking.folderRefused);
}
