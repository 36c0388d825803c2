/** What audits remember: a farm's finished exhaustive jobs, the workers that were caught, and each hunt's totals. */
import { deflateRawSync, inflateRawSync } from "node:zlib";
import { type AuditTotals, type Job, jobSchema, type Result, resultSchema } from "@krechy/shared";
import * as z from "zod";
import { type Database, fromJson, toJson } from "./database.ts";

const packedSchema = z.object({ job: jobSchema, result: resultSchema });

/** Stands for the coordinator's own process where a worker's name would. No worker's name is empty. */
export const OWN = "";

/** Likewise for a worker that ran an earlier version of the search. Its result is replaced, and it is not to blame. */
export const OUTDATED = " ";

/** On whose word a result counts. A guest's name is never here, since its word is not enough. */
export interface Backing {
  readonly worker: string;
  readonly witness: string | null;
  /** Whether two runs gave it. */
  readonly isAudited: boolean;
}

export interface KeptResult extends Backing {
  /** That of its job. */
  readonly id: number;
  readonly huntId: number;
  readonly parent: number | null;
  readonly job: Job;
  readonly result: Result;
}

const COLUMNS = "id, hunt_id AS huntId, parent, worker, witness, audited, packed";

const IS_UNCONFIRMED = `NOT audited AND worker <> '${OWN}'`;

type Row = Omit<KeptResult, "isAudited" | "job" | "result"> & { audited: number; packed: Uint8Array };

export class AuditTable {
  constructor(private readonly db: Database) {}

  /** Branches share most of their moves, so they pack to a small part of their size. */
  keep(kept: KeptResult): void {
    const { id, huntId, parent, worker, witness, isAudited, job, result } = kept;
    const packed = deflateRawSync(toJson(packedSchema, { job, result }), { level: 1 });
    this.db.run("INSERT INTO results VALUES (@id, @huntId, @parent, @worker, @audited, @packed, @witness)", {
      ...{ id, huntId, parent, worker, witness, packed },
      audited: Number(isAudited),
    });
    this.count(huntId, kept);
  }

  get(id: number): KeptResult {
    return unpack(this.db.get(`SELECT ${COLUMNS} FROM results WHERE id = @id`, { id }) as Row);
  }

  remove(id: number): KeptResult {
    const kept = unpack(this.db.get(`DELETE FROM results WHERE id = @id RETURNING ${COLUMNS}`, { id }) as Row);
    this.count(kept.huntId, kept, -1);
    return kept;
  }

  keepsAny(huntId: number): boolean {
    return this.db.has("SELECT 1 FROM results WHERE hunt_id = @huntId", { huntId });
  }

  /** The ids of results that rest on one worker's word and that no open job repeats, drawn at random. */
  unconfirmed(huntId: number, most = -1): number[] {
    const sql = `SELECT id FROM results WHERE hunt_id = @huntId AND ${IS_UNCONFIRMED}
      AND NOT EXISTS (SELECT 1 FROM jobs WHERE repeats = results.id) ORDER BY random() LIMIT @most`;
    return this.db.column(sql, { huntId, most });
  }

  /** Returns the ids of the results, in all hunts, for which only suspects are left to vouch because of this one. */
  addSuspect(name: string): number[] {
    if (this.db.run("INSERT OR IGNORE INTO suspects VALUES (@name)", { name }).changes === 0) return [];
    const sql = `SELECT id FROM results WHERE @name IN (worker, witness)
      AND worker IN suspects AND (witness IS NULL OR witness IN suspects)`;
    return this.db.column(sql, { name });
  }

  isSuspect(name: string): boolean {
    return this.db.has("SELECT 1 FROM suspects WHERE name = @name", { name });
  }

  suspects(): Set<string> {
    return new Set(this.db.column<string>("SELECT name FROM suspects"));
  }

  /** The ids of a result and of all that followed from it, each after those that followed from it. */
  lineOf(id: number): number[] {
    const sql = `WITH RECURSIVE line (id) AS (VALUES (@id) UNION SELECT results.id FROM results, line WHERE parent = line.id)
      SELECT id FROM line ORDER BY id DESC`;
    return this.db.column(sql, { id });
  }

  /** Adds a finished job to its hunt's totals, or with -1 takes it out. `keep` and `remove` do so by themselves. */
  count(huntId: number, { worker, isAudited }: Backing, jobs: 1 | -1 = 1): void {
    const [audited, unconfirmed] = [isAudited, !isAudited && worker !== OWN].map((isSo) => (isSo ? jobs : 0));
    this.db.run(
      `INSERT INTO audits VALUES (@huntId, @jobs, @audited, 0, @unconfirmed) ON CONFLICT
       DO UPDATE SET jobs = jobs + @jobs, audited = audited + @audited, unconfirmed = unconfirmed + @unconfirmed`,
      { huntId, jobs, audited: audited ?? 0, unconfirmed: unconfirmed ?? 0 },
    );
  }

  countMismatch(huntId: number): void {
    const sql = `INSERT INTO audits (hunt_id, mismatches) VALUES (@huntId, 1)
      ON CONFLICT DO UPDATE SET mismatches = mismatches + 1`;
    this.db.run(sql, { huntId });
  }

  totals(huntId: number): AuditTotals {
    const sql = `SELECT total(jobs) AS jobs, total(audited) AS audited, total(unconfirmed) AS unconfirmed,
      (SELECT count(*) FROM jobs WHERE hunt_id = @huntId AND runs <> '[]') AS pending,
      total(mismatches) AS mismatches FROM audits WHERE hunt_id = @huntId`;
    return this.db.get(sql, { huntId }) as AuditTotals;
  }
}

function unpack({ audited, packed, ...row }: Row): KeptResult {
  return { ...row, isAudited: audited === 1, ...fromJson(packedSchema, inflateRawSync(packed).toString()) };
}
