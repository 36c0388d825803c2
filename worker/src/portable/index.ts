/** The parts of a worker that run both in Node and in a browser. */
export { BatchThread } from "./batch-thread.ts";
export { FarmWorker, type FarmWorkerOptions } from "./farm-worker.ts";
export { GuestLink } from "./guest-link.ts";
export { type OnProgress, type Outcome, Pool, type Run, type Thread, type ThreadTask } from "./pool.ts";
export { runJob } from "./run-job.ts";
