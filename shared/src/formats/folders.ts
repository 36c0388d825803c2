/** What the command and the page take from a folder. */
export const MAX_FOLDER_FILES = 10_000;

/** Whether a file or folder is one that systems and editors leave behind. */
export function isLitter(name: string): boolean {
  return /^(\.|~\$|(thumbs\.db|desktop\.ini|__macosx)$)/i.test(name);
}
