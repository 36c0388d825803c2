/** The entry point of a search thread: runs one job at a time and keeps nothing between them. */
import { constants, setPriority } from "node:os";
import { parentPort } from "node:worker_threads";
import type { Kernel } from "@krechy/kernel";
import { loadKernel } from "@krechy/kernel/node";
import { messageOf, type Result } from "@krechy/shared";
import { runJob } from "./portable/run-job.ts";
import type { StoppableTask, ThreadMessage } from "./search-thread.ts";

const post = (message: ThreadMessage): void => parentPort?.postMessage(message);

// A thread mostly stays with one variant, and loading another takes a few milliseconds.
let kernel: Kernel | undefined;

function run({ stopFlag, ...task }: StoppableTask): Result {
  if (kernel?.variant !== task.job.variant) kernel = loadKernel(task.job.variant);
  const steps = runJob(kernel, task, (progress) => post({ kind: "progress", ...progress }));
  let step = steps.next(false);
  while (!step.done) step = steps.next(Atomics.load(stopFlag, 0) !== 0);
  return step.value;
}

try {
  // On Linux this lowers the calling thread alone. The very lowest priority would starve it on a busy machine.
  setPriority(constants.priority.PRIORITY_BELOW_NORMAL);
} catch {
  // The process was started with a lower priority still, and may not raise it.
}

parentPort?.on("message", (task: StoppableTask) => {
  try {
    post({ kind: "result", result: run(task) });
  } catch (error) {
    post({ kind: "failure", reason: messageOf(error) });
  }
});
