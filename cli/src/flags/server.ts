/** The flags of the HTTP server, and its start, for every command that serves. */
import type { Coordinator } from "@krechy/coordinator";
import type { RunningServer } from "@krechy/coordinator/http";
import { DEFAULT_PORT, isLoopback, KrechyError, plainText, UsageError } from "@krechy/shared";
import { type Command, InvalidArgumentError, Option } from "commander";
import type { Logger } from "pino";
import * as z from "zod";

const DEFAULT_HOST = "127.0.0.1";
const MAX_PORT = 65_535;

const NO_SUCH_HOST = "this machine has no such address; give --host one of its own, or 0.0.0.0 for all";
const LISTEN_FAULTS: Readonly<Record<string, string>> = {
  EADDRINUSE: "the port is taken, perhaps by another krechy; choose another with --port, or 0 for any free one",
  EACCES: "permission is denied; choose a --port above 1023",
  EADDRNOTAVAIL: NO_SUCH_HOST,
  EAFNOSUPPORT: NO_SUCH_HOST,
  ENOTFOUND: NO_SUCH_HOST,
  EAI_AGAIN: NO_SUCH_HOST,
};

/** An empty value, which is what Compose makes of an unset variable, counts as none. */
export interface ServerFlags {
  readonly port?: number | "";
  readonly host?: string;
  readonly token?: string;
  readonly public?: boolean;
}

export function addServerFlags(command: Command): Command {
  const port = `port of the page and the API; 0 picks a free one (default: ${DEFAULT_PORT})`;
  const host = `address to listen on; any but this machine's loopback needs --token (default: ${DEFAULT_HOST})`;
  return command
    .addOption(new Option("--port <n>", port).env("KRECHY_PORT").argParser(parsePort))
    .addOption(new Option("--host <address>", host).env("KRECHY_HOST"))
    .addOption(new Option("--token <secret>", "bearer token that every request must carry").env("KRECHY_TOKEN"))
    .option("--public", "with --token: let anyone watch and download (env: KRECHY_PUBLIC=true)");
}

export function checkServerFlags(flags: ServerFlags): void {
  const { host, token } = flags;
  if (isPublic(flags) && !checkedToken(token)) {
    throw new UsageError("--public lets visitors watch a farm that has a token; add --token or set KRECHY_TOKEN");
  }
  if (!checkedToken(token) && host && !isLoopback(host)) {
    throw new UsageError(`other machines can reach --host ${plainText(host)}, so add --token or set KRECHY_TOKEN`);
  }
}

/** The parser would take any value of the variable for a yes, even "false". */
function isPublic(flags: ServerFlags): boolean {
  const answer = flags.public ?? z.stringbool().safeParse(process.env.KRECHY_PUBLIC?.trim() || "false").data;
  if (answer === undefined) throw new UsageError("KRECHY_PUBLIC takes true or false");
  return answer;
}

/** The token as a header carries it: a file's last line end is no part of it. */
export function checkedToken(token = ""): string | undefined {
  if (/^[ -~]*$/.test(token.trim())) return token.trim() || undefined;
  throw new UsageError("the token can hold only ASCII letters, digits and punctuation, as it travels in a header");
}

/** A plain hunt takes any free port if the usual one is taken, and an invitation opens it to the local network. */
export async function startServer(
  coordinator: Coordinator,
  flags: ServerFlags,
  log: Logger,
  { isPlainHunt = false } = {},
): Promise<RunningServer> {
  checkServerFlags(flags);
  const { serve } = await import("@krechy/coordinator/http");
  const host = (flags.host || DEFAULT_HOST).replace(/^\[(.*)\]$/, "$1");
  const ports = typeof flags.port === "number" ? [flags.port] : [DEFAULT_PORT, ...(isPlainHunt ? [0] : [])];
  try {
    const access = { token: checkedToken(flags.token), public: isPublic(flags), opensToLan: isPlainHunt };
    return await serve(coordinator, { host, ports, log, ...access });
  } catch (error) {
    const { code = "", syscall, message } = error as NodeJS.ErrnoException;
    if (!syscall) throw error;
    const fault = LISTEN_FAULTS[code] ?? plainText(message);
    throw new KrechyError(`cannot listen on ${plainText(host)} port ${ports[0]}: ${fault}`);
  }
}

function parsePort(text: string): number | "" {
  if (text === "") return text;
  if (/^\d+$/.test(text.trim()) && Number(text) <= MAX_PORT) return Number(text);
  throw new InvalidArgumentError(`Use a whole number from 0 to ${MAX_PORT}.`);
}
