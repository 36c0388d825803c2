/** What may end a command from outside, and what may not. */
import { describeFileFault } from "./game-file.ts";

/** A hang-up means that the terminal is gone. A command that writes to none, as under `nohup`, has lost nothing. */
const hasTerminal = process.stdout.isTTY || process.stderr.isTTY;

export const STOP_SIGNALS: readonly NodeJS.Signals[] = [
  "SIGINT",
  "SIGTERM",
  ...(hasTerminal ? ["SIGHUP" as const] : []),
];

/** Node undoes what `nohup` has set, and ends the process on any failed write to a standard stream. */
export function outliveOutput(): void {
  if (!hasTerminal) process.on("SIGHUP", () => {});
  // There is nowhere left to say that the log is closed or full, and the work goes on without it.
  process.stderr.on("error", () => {});
  let hasFailed = false;
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    // A reader such as `head` may close the pipe early; that is no failure.
    if (error.code === "EPIPE" || hasFailed) return;
    hasFailed = true;
    console.error(`error: cannot write to standard output: ${describeFileFault(error)}`);
    process.exitCode = 1;
  });
}

/**
 * Aborted at the first request to stop. Later ones are ignored: under `npm start` one Ctrl-C arrives twice, and
 * stopping takes a few seconds at most.
 */
export function stopSignal(): AbortSignal {
  const stopping = new AbortController();
  for (const signal of STOP_SIGNALS) process.on(signal, () => stopping.abort());
  return stopping.signal;
}

/** Ends the process if it has not ended by itself in a second: BullMQ's timers outlive a Redis that is down. */
export function exitSoon(): void {
  setTimeout(() => process.exit(), 1000).unref();
}
