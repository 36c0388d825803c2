import { hostname } from "node:os";
import { MAX_WORKER_NAME_LENGTH } from "@krechy/shared";
import { Pool, type PoolOptions } from "./portable/pool.ts";
import { SearchThread } from "./search-thread.ts";

export interface ThreadPoolOptions extends Omit<PoolOptions, "threads"> {
  readonly threads: number;
  /** Another script for the threads to run than the built one. */
  readonly script?: URL;
}

/** A pool of Node's own threads. */
export class ThreadPool extends Pool {
  constructor({ threads, script, ...rest }: ThreadPoolOptions) {
    super({ ...rest, threads: Array.from({ length: threads }, () => new SearchThread(script)) });
  }
}

export function defaultWorkerName(): string {
  return hostname().slice(0, MAX_WORKER_NAME_LENGTH) || "worker";
}
