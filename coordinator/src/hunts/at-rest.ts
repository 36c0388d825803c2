import { EventEmitter } from "node:events";
import { createPlanners } from "@krechy/shared";
import { Fleet } from "../fleet/fleet.ts";
import { storageOf } from "../store/planning.ts";
import type { Store } from "../store/store.ts";
import { Views } from "./views.ts";

/** The views of a store that no coordinator serves here. They show no threads and no rates. */
export function viewsAtRest(store: Store): Views {
  return new Views(
    store,
    createPlanners(storageOf(store)),
    new Fleet(store.workers),
    new EventEmitter(),
    () => undefined,
  );
}
