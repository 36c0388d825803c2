export { CardPool, NoCardError } from "./card-pool.ts";
export { defaultThreadCount } from "./cpu-quota.ts";
export { LocalBroker } from "./local-broker.ts";
export { defaultWorkerName, ThreadPool } from "./pool.ts";
export type { Pool } from "./portable/pool.ts";
export { SpareThreads } from "./spare-threads.ts";
