/** Writing files that survive a crash or a power cut. */
import { closeSync, fsyncSync, openSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

/** Windows refuses to replace a file while a virus scanner or a viewer has it open, which soon passes. */
const ATTEMPTS = 20;
const PAUSE_MS = 50;

/** A crash or a power cut leaves the old text or the new, and never a part of either. */
export function replaceFile(path: string, text: string): void {
  // One owner writes here, so one draft serves every file, and a crash leaves no litter.
  const draft = join(dirname(path), ".draft");
  writeFileSync(draft, text, { flush: true });
  moveIntoPlace(draft, path);
}

export function flushFile(path: string): void {
  const handle = openSync(path, "r+");
  try {
    fsyncSync(handle);
  } finally {
    closeSync(handle);
  }
}

/** The draft must have been flushed. */
export function moveIntoPlace(draft: string, path: string): void {
  for (let attempt = 1; ; attempt++) {
    try {
      renameSync(draft, path);
      return;
    } catch (error) {
      const isHeld = ["EPERM", "EBUSY"].includes((error as NodeJS.ErrnoException).code ?? "");
      if (!isHeld || attempt === ATTEMPTS) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, PAUSE_MS);
    }
  }
}
