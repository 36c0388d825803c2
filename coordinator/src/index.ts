export { Coordinator, type CoordinatorOptions } from "./coordinator.ts";
export { HostBroker } from "./guests/host-broker.ts";
export { type HuntPlan, planHunt } from "./hunts/plan.ts";
export { metadataOf, viewOfGame, viewsAtRest } from "./hunts/views.ts";
export { type Arrival, type CheckedArrival, checkArrival, departures, takeIn } from "./store/arrivals.ts";
export { backUp, openBackup, restore } from "./store/backup.ts";
export type { FamilyFilter, StoredGame } from "./store/games.ts";
export { STORE_FILE, StoreInUseError } from "./store/sqlite-file.ts";
export { Store } from "./store/store.ts";
