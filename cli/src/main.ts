#!/usr/bin/env node
import { KrechyError, UsageError } from "@krechy/shared";
import { CommanderError } from "commander";
import { createProgram } from "./program.ts";
import { explainAddressSpace, explainMissingSqlite } from "./system/shortcomings.ts";
import { outliveOutput } from "./system/signals.ts";

const EXIT_FAILURE = 1;
const EXIT_USAGE = 2;

/** Says what went wrong, and returns the exit code. Only a bug shows its stack. */
function report(thrown: unknown): number {
  const error = explainAddressSpace(explainMissingSqlite(thrown));
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : EXIT_USAGE;
  console.error(error instanceof KrechyError ? `error: ${error.message}` : error);
  return error instanceof UsageError ? EXIT_USAGE : EXIT_FAILURE;
}

outliveOutput();
// Every request of the command obeys the proxy variables. Most commands make none, so the code is loaded on demand.
Object.assign(globalThis, {
  fetch: async (address: string | URL, request?: object) =>
    (await import("./system/network.ts")).fetchByProxy(address, request),
});
// The parser of HTTP answers is WebAssembly too, and fails to load where no caller can catch it.
process.on("uncaughtException", (error) => process.exit(report(error)));

try {
  await createProgram().parseAsync();
} catch (error) {
  process.exitCode = report(error);
  // After a bug, threads or servers may still be running.
  if (!(error instanceof KrechyError || error instanceof CommanderError)) process.exit();
}
