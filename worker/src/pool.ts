import { hostname } from "node:os";
import { MAX_WORKER_NAME_LENGTH } from "@krechy/shared";
import { Pool } from "./portable/pool.ts";
import { SearchThread } from "./search-thread.ts";

export interface ThreadPoolOptions {
  readonly name: string;
  readonly threads: number;
  readonly signature: string;
  /** Another script for the threads to run than the built one. */
  readonly script?: URL;
}

/** A pool of Node's own threads. */
export class ThreadPool extends Pool {
  constructor({ name, threads, signature, script }: ThreadPoolOptions) {
    super({ name, signature, threads: Array.from({ length: threads }, () => new SearchThread(script)) });
  }
}

export function defaultWorkerName(): string {
  return hostname().slice(0, MAX_WORKER_NAME_LENGTH) || "worker";
}
