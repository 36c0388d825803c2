/** The entry point of a search thread. */
// First, because it must run before any schema is built.
import "../no-eval.ts";
import { startJob, stopJob } from "../lend/job-thread.ts";
import type { ThreadRequest } from "./messages.ts";
import { checkEnding, playOn } from "./tasks.ts";

/** Each WebAssembly module in Base64, put here by the build. */
declare const KERNEL_MODULES: Readonly<Record<string, string>>;

/** The browser goes on optimising a module while it runs, so each is compiled only once. */
const compiled = new Map<string, WebAssembly.Module>();

addEventListener("message", ({ data }: MessageEvent<ThreadRequest>) => {
  if (data.kind === "order") playOn(data.order, loadModule);
  else if (data.kind === "ending") checkEnding(data.game, loadModule);
  else if (data.kind === "job") void startJob(data.task, loadModule);
  else if (data.kind === "alarm") setTimeout(() => data.bell.postMessage(null), data.milliseconds);
  else stopJob();
});

function loadModule(name: string): WebAssembly.Module {
  const module =
    compiled.get(name) ??
    new WebAssembly.Module(Uint8Array.from(atob(KERNEL_MODULES[name] ?? ""), (letter) => letter.charCodeAt(0)));
  compiled.set(name, module);
  return module;
}
