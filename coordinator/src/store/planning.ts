/** The store, as planners see it. */
import { type CertificateParts, jobSchema, type Storage } from "@krechy/shared";
import { type Database, fromJson, toJson } from "./database.ts";
import { familyShelf } from "./families.ts";
import type { Store } from "./store.ts";

export function storageOf({ db, jobs }: Store): Storage {
  return {
    memory: (schema) => ({
      read(huntId) {
        const memory = db.value<string | null>("SELECT memory FROM hunts WHERE id = @huntId", { huntId });
        return memory ? fromJson(schema, memory) : undefined;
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

/** The parts of the proofs' certificates, each under the job that wrote it. */
function certificateParts(db: Database): CertificateParts {
  function* read(ids: readonly number[]): Iterable<Uint8Array> {
    for (const id of ids) {
      const bytes = db.value<Uint8Array>("SELECT bytes FROM certificate_parts WHERE id = @id", { id });
      if (!bytes) throw new Error("a part of the certificate was withdrawn while it was being read");
      yield bytes;
    }
  }
  return {
    keep(huntId, job, bytes) {
      const sql = "INSERT INTO certificate_parts (hunt_id, size, job, bytes) VALUES (@huntId, @size, @job, @bytes)";
      db.run(sql, { huntId, size: bytes.length, job: toJson(jobSchema, job), bytes });
    },
    drop(huntId, job) {
      const sql = "DELETE FROM certificate_parts WHERE hunt_id = @huntId AND job = @job";
      db.run(sql, { huntId, job: toJson(jobSchema, job) });
    },
    size: (huntId) => db.value("SELECT total(size) FROM certificate_parts WHERE hunt_id = @huntId", { huntId }) ?? 0,
    parts(huntId, from) {
      const sql = `SELECT id FROM certificate_parts WHERE hunt_id = @huntId AND coalesce(job ->> 'stage', @from) >= @from
        ORDER BY job ->> 'generation', id`;
      return read(db.column(sql, { huntId, from }));
    },
  };
}
