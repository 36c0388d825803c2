/** The parts of the proofs' certificates, each under the job that wrote it. */
import { type CertificateParts, jobSchema } from "@krechy/shared";
import { type Database, toJson } from "./database.ts";

export function certificateParts(db: Database): CertificateParts {
  function* read(ids: readonly { id: number }[]): Iterable<Uint8Array> {
    for (const { id } of ids) {
      const row = db.get<{ bytes: Uint8Array }>("SELECT bytes FROM certificate_parts WHERE id = @id", { id });
      if (!row) throw new Error("a part of the certificate was withdrawn while it was being read");
      yield row.bytes;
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
    size(huntId) {
      const sql = "SELECT total(size) AS size FROM certificate_parts WHERE hunt_id = @huntId";
      return (db.get(sql, { huntId }) as { size: number }).size;
    },
    parts(huntId, from) {
      const sql = `SELECT id FROM certificate_parts WHERE hunt_id = @huntId AND coalesce(job ->> 'stage', @from) >= @from
        ORDER BY job ->> 'generation', id`;
      return read(db.all(sql, { huntId, from }));
    },
  };
}
