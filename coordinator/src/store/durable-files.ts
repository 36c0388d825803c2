/** Writing files that survive a crash or a power cut. */
import {
  type BigIntStats,
  closeSync,
  fsyncSync,
  mkdirSync,
  openSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname } from "node:path";
import { messageOf, plainText } from "@krechy/shared";

/** Windows refuses to replace a file while a virus scanner or a viewer has it open, which soon passes. */
const ATTEMPTS = 20;
const PAUSE_MS = 50;
const RETRY_MS = 1000;

/** Gives nothing if there is nothing to write. */
type Content = () => string | Uint8Array | undefined;

/** Plain copies of what is safe in the store. One that cannot be written stops nothing, and is tried again. */
export class Copies {
  private readonly waiting = new Map<string, Content>();
  /** A file that the command reads, and that therefore stays as it is. */
  private readonly spared?: BigIntStats;
  private hasSpared = false;
  private timer?: NodeJS.Timeout;

  constructor(
    private readonly warn = (message: string): void => console.error(`warning: ${message}`),
    spare?: string,
  ) {
    this.spared = spare === undefined ? undefined : statSync(spare, { bigint: true, throwIfNoEntry: false });
  }

  /** `content` is asked anew at each attempt. A file is warned of once, until it has been written. */
  write(path: string, content: Content): void {
    try {
      const bytes = content();
      if (bytes !== undefined && !this.spares(path, Buffer.from(bytes))) replaceFile(path, Buffer.from(bytes));
      this.waiting.delete(path);
    } catch (error) {
      const isKnown = this.waiting.has(path);
      // Only the file system's faults are put off. The store's own must reach the caller.
      if (!isKnown && !(error as NodeJS.ErrnoException).syscall) throw error;
      if (!isKnown) this.warn(describe(path, error));
      this.waiting.set(path, content);
      this.timer ??= setTimeout(() => this.retry(), RETRY_MS).unref();
    }
  }

  close(): void {
    this.retry();
    clearTimeout(this.timer);
    for (const path of this.waiting.keys()) {
      this.warn(`${plainText(path, 1000)} is out of date; its game is in the store, and krechy games prints it`);
    }
    this.waiting.clear();
  }

  private spares(path: string, bytes: Buffer): boolean {
    const stats = this.spared && statSync(path, { bigint: true, throwIfNoEntry: false });
    if (!stats || stats.dev !== this.spared?.dev || stats.ino !== this.spared.ino) return false;
    if (this.hasSpared || holds(path, bytes)) return true;
    this.hasSpared = true;
    this.warn(`${plainText(path, 1000)} is this command's input, so it stays as it is; krechy games has the best game`);
    return true;
  }

  private retry(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    for (const [path, content] of this.waiting) this.write(path, content);
  }
}

function describe(path: string, error: unknown): string {
  const [reason] = messageOf(error).split(",");
  return `cannot write ${plainText(path, 1000)} (${reason}); its game is safe in the store, and it will be tried again`;
}

/** A crash or a power cut leaves the old bytes or the new, and never a part of either. */
function replaceFile(path: string, bytes: Buffer): void {
  // A draft that stays behind tells the next start that its file is out of date.
  const draft = `${path}.draft`;
  if (holds(path, bytes)) {
    rmSync(draft, { force: true });
    return;
  }
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(draft, bytes, { flush: true });
  renameSync(draft, path);
  flushFolder(dirname(path));
}

function holds(path: string, bytes: Buffer): boolean {
  return statSync(path, { throwIfNoEntry: false })?.size === bytes.length && readFileSync(path).equals(bytes);
}

/** Until its folder is flushed, a power cut may undo a rename. */
function flushFolder(folder: string): void {
  try {
    flushFile(folder, "r");
  } catch (error) {
    // Windows and some network disks cannot flush a folder, and one that may only be written cannot be opened.
    const code = (error as NodeJS.ErrnoException).code ?? "";
    if (!["EPERM", "EISDIR", "EINVAL", "ENOTSUP", "EBADF", "EACCES"].includes(code)) throw error;
  }
}

export function flushFile(path: string, flags = "r+"): void {
  const handle = openSync(path, flags);
  try {
    fsyncSync(handle);
  } finally {
    closeSync(handle);
  }
}

/** The draft must have been flushed. This may block for a second, so it is not for a thread that serves a hunt. */
export function moveIntoPlace(draft: string, path: string): void {
  for (let attempt = 1; ; attempt++) {
    try {
      renameSync(draft, path);
      break;
    } catch (error) {
      const isHeld = ["EPERM", "EBUSY"].includes((error as NodeJS.ErrnoException).code ?? "");
      if (!isHeld || attempt === ATTEMPTS) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, PAUSE_MS);
    }
  }
  flushFolder(dirname(path));
}
