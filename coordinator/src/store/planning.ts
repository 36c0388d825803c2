/** The store, as planners see it. */
import type { Storage } from "@krechy/shared";
import { certificateParts } from "./certificates.ts";
import { fromJson, toJson } from "./database.ts";
import { familyShelf } from "./families.ts";
import type { Store } from "./store.ts";

export function storageOf({ db, jobs }: Store): Storage {
  return {
    memory: (schema) => ({
      read(huntId) {
        const row = db.get<{ memory: string | null }>("SELECT memory FROM hunts WHERE id = @huntId", { huntId });
        return row?.memory ? fromJson(schema, row.memory) : undefined;
      },
      write(huntId, value) {
        db.run("UPDATE hunts SET memory = @memory WHERE id = @huntId", { huntId, memory: toJson(schema, value) });
      },
    }),
    tree: jobs,
    certificates: certificateParts(db),
    families: (huntId) => familyShelf(db, huntId),
  };
}
