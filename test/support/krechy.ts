/** Runs the built `krechy` command as a real process. */
import { fork, spawn } from "node:child_process";
import { cpSync, mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";
import { BRIEF_RUN_FLAGS } from "./engine.ts";

export const BIN = fileURLToPath(new URL("../../dist/bin/krechy.js", import.meta.url));

/** A folder that is removed when the test ends. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "krechy-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  return folder;
}

/** A copy of the built command whose folder of kernels `spoil` has changed. Pass the result as the option `bin`. */
export function installationWith(spoil) {
  const root = scratchFolder();
  for (const name of ["dist", "package.json"])
    cpSync(join(BIN, "../../..", name), join(root, name), { recursive: true });
  symlinkSync(join(BIN, "../../../node_modules"), join(root, "node_modules"), "junction");
  spoil(join(root, "dist", "wasm"));
  return join(root, "dist", "bin", "krechy.js");
}

const WARM_PROCESS = fileURLToPath(new URL("warm-process.js", import.meta.url));
const END_MARK = "\u0004ended with ";
const GRACE_MS = 5000;

/** The user's own settings and graphics card must not reach a test. Extra certificates would also slow every start. */
export const CLEAN_ENV = Object.fromEntries([
  ["KRECHY_GPU", "off"],
  ...Object.entries(process.env).filter(([name]) => !/^(KRECHY_|NODE_EXTRA_CA_CERTS$)/.test(name)),
]);

/** Processes whose command has ended by itself, each with the commands whose code it has loaded. */
const idle = new Map();

/** A process that has been a worker is kept for workers, since it has done the self-test. */
function takeWarmProcess(command) {
  const fit = [...idle].filter(([, commands]) => command === "worker" || !commands.includes("worker"));
  const [child, loaded = []] = fit.find(([, commands]) => commands.includes(command)) ??
    fit.at(0) ?? [
      fork(WARM_PROCESS, [BIN, END_MARK], {
        env: CLEAN_ENV,
        execArgv: BRIEF_RUN_FLAGS,
        silent: true,
        serialization: "advanced",
      }),
    ];
  idle.delete(child);
  if (loaded.length === 0) child.on("exit", () => idle.delete(child));
  return { child, giveBack: () => idle.set(child, [...loaded, command]) };
}

/**
 * Starts the command; it is ended when the test ends. `output` fills as it runs. Its process may have run other
 * commands before, unless it is `fresh`, as it must be for a test of its start, its standard streams or its exit.
 */
export function startKrechy(words, { input = "", env = {}, cwd = process.cwd(), bin = BIN, fresh = false } = {}) {
  const args = words.map(String);
  const isWarm = !fresh && bin === BIN && !Object.keys(env).some((name) => name.startsWith("NODE_"));
  const { child, giveBack } = isWarm
    ? takeWarmProcess(args[0])
    : { child: spawn(process.execPath, [bin, ...args], { cwd, env: { ...CLEAN_ENV, ...env } }) };
  if (isWarm) child.send({ args, cwd, env, input });
  // A command that refuses its input may exit before it has read all of it.
  else child.stdin.on("error", () => {}).end(input);

  const output = { stdout: "", stderr: "" };
  let hasEnded = false;
  const ended = new Promise((resolve) => {
    const end = (code, signal) => {
      hasEnded = true;
      child.off("close", end);
      resolve({ code, signal, ...output });
    };
    child.on("close", end);
    let openStreams = 2;
    for (const stream of ["stdout", "stderr"]) {
      child[stream].setEncoding("utf8").on("data", function read(text) {
        const [written, code] = (output[stream] + text).split(END_MARK);
        if (!code) return Object.assign(output, { [stream]: output[stream] + text });
        output[stream] = written;
        this.off("data", read);
        if (--openStreams > 0) return;
        giveBack();
        end(Number(code), null);
      });
    }
  });
  const kill = (signal = "SIGKILL") => {
    if (!hasEnded) child.kill(signal);
    return ended;
  };
  onTestFinished(async () => {
    const impatience = setTimeout(kill, GRACE_MS);
    await kill(isWarm ? "SIGTERM" : "SIGKILL");
    clearTimeout(impatience);
  });
  /** Puts the command's clock forward, so that a test need not sit out a timeout. */
  const skip = (seconds) => void child.send({ skip: seconds });
  return { child, output, ended, kill, skip };
}

/** Runs the command to its end: `{ code, stdout, stderr }`. */
export function krechy(args, options = {}) {
  return startKrechy(args, options).ended;
}
