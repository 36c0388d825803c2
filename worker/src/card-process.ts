/** The entry point of the process that drives the graphics card. A driver that crashes or hangs takes only this along. */
import { type CardFacts, openCard } from "@krechy/kernel/gpu";
import { loadKernel, loadShaders } from "@krechy/kernel/node";
import { messageOf } from "@krechy/shared";
import { BatchThread } from "./portable/batch-thread.ts";
import type { ThreadTask } from "./portable/pool.ts";
import type { ThreadMessage } from "./search-thread.ts";

/** With no task, the thread is to stop. */
export interface CardRequest {
  readonly thread: number;
  readonly task?: ThreadTask;
}

export type CardMessage =
  | { readonly kind: "open"; readonly facts: CardFacts }
  | { readonly kind: "absent" | "fault"; readonly reason: string }
  | (ThreadMessage & { readonly thread: number });

interface Dawn {
  create(options: string[]): GPU;
  readonly globals: object;
}

/** It is optional, so neither the bundler nor the type checker may look for it. */
const DAWN: string = "webgpu";

const post = (message: CardMessage): void => void process.send?.(message);

async function serve(acceptsAny: boolean): Promise<CardMessage> {
  const dawn: Dawn | Error = await import(DAWN).catch((error) => error);
  if (dawn instanceof Error) {
    return { kind: "absent", reason: `the npm package webgpu cannot be loaded (${messageOf(dawn).split("\n")[0]})` };
  }
  // Bounds checks cost an eighth of the speed, and this process runs no shader but ours.
  const gpu = dawn.create(["enable-dawn-features=disable_robustness"]);
  // Dawn crashes if `gpu` is collected. It waits for the card by polling through `setImmediate`, which would take a core.
  Object.assign(globalThis, dawn.globals, { gpu, setImmediate: (poll: () => void) => setTimeout(poll, 1) });

  const opened = await openCard({
    gpu,
    sources: loadShaders(),
    twin: async (job) => loadKernel(job.variant).run(job),
    acceptsAny,
  });
  if (!opened) return { kind: "absent", reason: "there is no WebGPU adapter; Linux needs libvulkan1 and a driver" };
  const { card, facts } = opened;
  const onFault = (reason: string): void => post({ kind: "fault", reason });
  const threads = Array.from({ length: facts.batches }, () => new BatchThread(card, onFault));
  process.on("message", async ({ thread, task }: CardRequest) => {
    const own = threads[thread] as BatchThread;
    if (task) post({ thread, ...(await own.run(task, (progress) => post({ thread, kind: "progress", ...progress }))) });
    else own.stop();
  });
  return { kind: "open", facts };
}

// A terminal or a scheduler signals the whole group, and the parent still wants its batches back.
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => {});
process.on("disconnect", () => process.kill(process.pid, "SIGKILL"));

post(await serve(process.argv[2] === "any").catch((error) => ({ kind: "fault", reason: messageOf(error) })));
