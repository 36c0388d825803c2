// Runs the built command again and again in one process, since loading and warming up its code is most of a short run.
// A run is over when a process of its own would exit: when nothing keeps the event loop alive.
import { once } from "node:events";
import { Readable } from "node:stream";
import { pathToFileURL } from "node:url";
import { stopMonitors } from "./reuse.js";

const [bin, endMark] = process.argv.slice(2);
const emitters = [process, process.stdout, process.stderr];
const [{ warn }, startEnv, ignore] = [console, { ...process.env }, () => {}];

/** Unreferenced timers would end with the process. */
const timers = new Set();
for (const name of ["setTimeout", "setInterval"]) {
  const start = globalThis[name];
  globalThis[name] = (...args) => {
    const timer = start(...args);
    timers.add(timer);
    return timer;
  };
}

function clearTimers() {
  for (const timer of timers) clearTimeout(timer);
  timers.clear();
}

/** A service ends its process when BullMQ's timers outlive it. Here it is enough to end those, if nothing else is left. */
const exit = process.exit.bind(process);
process.exit = (code) => {
  if (code !== undefined) exit(code);
  clearTimers();
  setTimeout(exit, 1000).unref();
};

const realNow = performance.now.bind(performance);
let skippedMs = 0;
performance.now = () => realNow() + skippedMs;

/** In steps that are too small for the command to take them for a standstill. */
function skip(seconds) {
  skippedMs += 1000;
  if (seconds > 1) setTimeout(skip, 200, seconds - 1).unref();
}

const listeners = () =>
  emitters.flatMap((emitter) =>
    emitter.eventNames().flatMap((event) => emitter.listeners(event).map((listener) => ({ emitter, event, listener }))),
  );

let runs = 0;

async function run({ args, cwd, env, input }) {
  // A signal that was meant for the last run has been ignored until now.
  for (const signal of ["SIGINT", "SIGTERM"]) process.off(signal, ignore);
  const before = new Set(listeners().map(({ listener }) => listener));
  process.chdir(cwd);
  Object.assign(process.env, env);
  process.argv = [process.execPath, bin, ...args];
  Object.defineProperty(process, "stdin", { value: Readable.from([Buffer.from(input)]), configurable: true });

  process.channel.unref();
  await Promise.all([import(`${pathToFileURL(bin)}?${runs++}`), once(process, "beforeExit")]);
  process.channel.ref();

  for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, ignore);
  for (const { emitter, event, listener } of listeners()) {
    if (listener !== ignore && !before.has(listener)) emitter.off(event, listener);
  }
  clearTimers();
  stopMonitors();
  for (const name of Object.keys(env)) delete process.env[name];
  Object.assign(process.env, startEnv);
  console.warn = warn;
  for (const stream of [process.stdout, process.stderr]) stream.write(`${endMark}${process.exitCode ?? 0}`);
  process.exitCode = undefined;
}

process.on("message", (message) => (message.skip ? skip(message.skip) : run(message)));
process.on("disconnect", () => exit());
