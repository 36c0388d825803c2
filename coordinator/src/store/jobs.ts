import { randomBytes } from "node:crypto";
import { type HuntDetail, type Job, jobSchema, type Tree, type Work } from "@krechy/shared";
import * as z from "zod";
import { type Database, fromJson, toJson } from "./database.ts";

const runsSchema = z.array(
  z.object({
    worker: z.string(),
    instance: z.string().optional(),
    guest: z.literal(true).optional(),
    digest: z.string(),
    maxMoves: z.int(),
  }),
);

/** One worker's result of a job, and the cut-off under which another run must give the same. */
export type Run = z.infer<typeof runsSchema>[number];

/**
 * A `disputed` job is for the coordinator to run itself. An `outgrown` one is finished, but has left out games that were
 * too large for the kernel, and stays as the gap in its tree.
 */
export type JobState = "waiting" | "issued" | "disputed" | "set-aside" | "outgrown";

/** The rows that are a part of their tree which no result covers. */
const UNCOVERED = "(repeats IS NULL OR in_doubt)";

const OPEN_STATES: readonly JobState[] = ["waiting", "issued", "disputed"];

export interface OpenJob {
  readonly id: number;
  readonly huntId: number;
  readonly job: Job;
  readonly state: JobState;
  /** The id of the job's latest order. */
  readonly orderId: string;
  readonly failures: number;
  /** The furthest point that any run has reached. */
  readonly work: Work;
  /** The time that it took to get there. */
  readonly seconds: number;
  /** How much of the latest order's time is in its hunt's thread time. */
  readonly bookedSeconds: number;
  /** The job whose result led to this one. */
  readonly parent: number | null;
  /** The results that wait for an audit to confirm one of them. */
  readonly runs: Run[];
  /** The finished job that this one only repeats. */
  readonly repeats: number | null;
}

/** Which of a hunt's waiting jobs is wanted. */
export interface Choice {
  readonly first: "oldest" | "newest";
  readonly onlyRepeats: boolean;
  /** If given, a second run is passed over unless one of these names differs from that of the first. */
  readonly auditors?: readonly string[];
  fits(job: Job): boolean;
}

// The random token keeps an order from another store, or from before a backup was restored, from matching a job here.
const ORDER_ID = "'job-' || id || '-' || token || '-' || attempt";
const ORDER_ID_PARTS = /^job-(\d{1,15})-(\w+)-\d+$/;

const COLUMNS = `id, hunt_id AS huntId, job, state, ${ORDER_ID} AS orderId, failures, games, moves, positions,
  seconds, booked_seconds AS bookedSeconds, parent, runs, repeats`;

type Furthest = Pick<OpenJob, "work" | "seconds">;

type Row = Omit<OpenJob, "job" | "work" | "runs"> & Work & { job: string; runs: string };

export class JobTable implements Tree {
  /** The issued jobs, by id. Every thread reports on one twice a second, and decoding it each time costs most. */
  private readonly inHand = new Map<number, Job>();

  constructor(private readonly db: Database) {}

  add(huntId: number, job: Job, more: Partial<OpenJob> = {}): void {
    const { parent = null, repeats = null, runs = [], state = "waiting" } = more;
    const sql = `INSERT INTO jobs (hunt_id, token, job, parent, repeats, runs, state)
      VALUES (@huntId, @token, @job, @parent, @repeats, @runs, @state)`;
    this.db.run(sql, {
      ...{ huntId, parent, repeats, state },
      runs: JSON.stringify(runs),
      token: randomBytes(6).toString("hex"),
      job: toJson(jobSchema, job),
    });
  }

  /** The job that an order was made for, whichever attempt that was. */
  findByOrder(orderId: string): OpenJob | undefined {
    const [, id = "0", token = ""] = ORDER_ID_PARTS.exec(orderId) ?? [];
    return this.toOpenJob(
      this.db.get(`SELECT ${COLUMNS} FROM jobs WHERE id = @id AND token = @token`, { id: Number(id), token }),
    );
  }

  nextWaiting(huntId: number, { first, onlyRepeats, auditors, fits }: Choice): OpenJob | undefined {
    const [beyond, order] = first === "oldest" ? [">", "ASC"] : ["<", "DESC"];
    const mayAudit = "(runs = '[]' OR EXISTS (SELECT 1 FROM json_each(@names) WHERE value <> runs ->> '$[0].worker'))";
    const sql = `SELECT ${COLUMNS} FROM jobs WHERE hunt_id = @huntId AND state = 'waiting' AND id ${beyond} @after
      ${onlyRepeats ? "AND repeats IS NOT NULL" : ""} ${auditors ? `AND ${mayAudit}` : ""} ORDER BY id ${order} LIMIT 1`;
    const names = JSON.stringify(auditors ?? []);
    const next = (after: number): OpenJob | undefined => this.toOpenJob(this.db.get(sql, { huntId, after, names }));
    let open = next(first === "oldest" ? 0 : Number.MAX_SAFE_INTEGER);
    while (open && !fits(open.job)) open = next(open.id);
    return open;
  }

  /** A disputed job, or else one that waits for its second run. */
  nextAudit(huntId: number, onlyRepeats: boolean, exceptIds: readonly number[]): OpenJob | undefined {
    const first = (condition: string): Row | undefined => {
      const sql = `SELECT ${COLUMNS} FROM jobs WHERE hunt_id = @huntId AND ${condition}
        ${onlyRepeats ? "AND repeats IS NOT NULL" : ""} AND id NOT IN (SELECT value FROM json_each(@ids))`;
      return this.db.get(sql, { huntId, ids: JSON.stringify(exceptIds) });
    };
    return this.toOpenJob(first("state = 'disputed'") ?? first("runs <> '[]' AND +state = 'waiting'"));
  }

  /** Lets workers have them again. */
  releaseDisputed(exceptIds: readonly number[] = []): void {
    const sql = `UPDATE jobs SET state = 'waiting'
      WHERE state = 'disputed' AND id NOT IN (SELECT value FROM json_each(@ids))`;
    this.db.run(sql, { ids: JSON.stringify(exceptIds) });
  }

  huntsWithRepeats(): number[] {
    return this.db.column("SELECT DISTINCT hunt_id FROM jobs WHERE repeats IS NOT NULL");
  }

  countRepeats(huntId: number): number {
    return this.db.value("SELECT count(*) FROM jobs WHERE hunt_id = @huntId AND repeats IS NOT NULL", { huntId }) ?? 0;
  }

  hasOpenRepeat(huntId: number): boolean {
    const sql = "SELECT 1 FROM jobs WHERE hunt_id = @huntId AND repeats IS NOT NULL AND state <> 'set-aside'";
    return this.db.has(sql, { huntId });
  }

  isRepeated(resultId: number): boolean {
    return this.db.has("SELECT 1 FROM jobs WHERE repeats = @resultId", { resultId });
  }

  putInDoubt(resultId: number): void {
    this.db.run("UPDATE jobs SET in_doubt = 1 WHERE repeats = @resultId", { resultId });
  }

  /** Those that only a share of audits has asked for, and that have not begun. */
  dropSpareRepeats(huntId: number): void {
    const sql = `DELETE FROM jobs WHERE hunt_id = @huntId AND NOT ${UNCOVERED}
      AND state = 'waiting' AND json_array_length(runs) = 1`;
    this.db.run(sql, { huntId });
  }

  /** The jobs that follow from these finished ones, or repeat them. */
  following(huntId: number, finished: readonly number[]): OpenJob[] {
    const sql = `SELECT ${COLUMNS} FROM jobs WHERE hunt_id = @huntId
      AND (parent IN (SELECT value FROM json_each(@ids)) OR repeats IN (SELECT value FROM json_each(@ids)))`;
    const rows = this.db.all<Row>(sql, { huntId, ids: JSON.stringify(finished) });
    return rows.map((row) => this.toOpenJob(row) as OpenJob);
  }

  /** The orders that are out for a second run. */
  auditOrders(): string[] {
    return this.db.column(`SELECT ${ORDER_ID} FROM jobs WHERE runs <> '[]' AND state = 'issued'`);
  }

  issuedOrders(): { orderId: string; huntId: number; allowance: number }[] {
    return this.db.all(`SELECT ${ORDER_ID} AS orderId, hunt_id AS huntId, allowance FROM jobs WHERE state = 'issued'`);
  }

  has(huntId: number, state: JobState): boolean {
    return this.db.has("SELECT 1 FROM jobs WHERE hunt_id = @huntId AND state = @state", { huntId, state });
  }

  hasOpen(huntId: number): boolean {
    return OPEN_STATES.some((state) => this.has(huntId, state));
  }

  hasGap(huntId: number): boolean {
    return this.has(huntId, "set-aside") || this.has(huntId, "outgrown");
  }

  uncovered(huntId: number, field: string): ReturnType<Tree["uncovered"]> {
    const sql = `SELECT total(state <> 'outgrown') AS open, total(job ->> @field) AS total, min(job ->> @field) AS least,
      max(job ->> @field) AS most FROM jobs WHERE hunt_id = @huntId AND ${UNCOVERED} AND job ->> 'survey' IS NULL`;
    return this.db.get(sql, { huntId, field }) as ReturnType<Tree["uncovered"]>;
  }

  /** Returns the id of a new order, which may go on until the job has played `allowance` moves. */
  issue(id: number, allowance: number): string {
    const sql = `UPDATE jobs SET state = 'issued', attempt = attempt + 1, allowance = @allowance, booked_seconds = 0
      WHERE id = @id RETURNING ${ORDER_ID} AS orderId`;
    return this.db.value(sql, { id, allowance }) as string;
  }

  /** Moves that the hunt's issued jobs may still add to its total. */
  reservedMoves(huntId: number): number {
    const sql =
      "SELECT total(max(0, allowance - moves)) AS moves FROM jobs WHERE hunt_id = @huntId AND state = 'issued' AND repeats IS NULL";
    return this.db.value(sql, { huntId }) as number;
  }

  setProgress(id: number, { work, seconds }: Furthest, bookedSeconds: number): void {
    this.db.run(
      `UPDATE jobs SET games = @games, moves = @moves, positions = @positions, seconds = @seconds,
       booked_seconds = @bookedSeconds WHERE id = @id`,
      { id, ...work, seconds, bookedSeconds },
    );
  }

  putBack(id: number): void {
    this.inHand.delete(id);
    this.db.run("UPDATE jobs SET state = 'waiting' WHERE id = @id", { id });
  }

  setRuns(id: number, runs: readonly Run[], state: JobState): void {
    this.inHand.delete(id);
    const sql = "UPDATE jobs SET runs = @runs, state = @state WHERE id = @id";
    this.db.run(sql, { id, state, runs: JSON.stringify(runs) });
  }

  recordFailure(id: number, state: JobState, reason: string): void {
    this.inHand.delete(id);
    const sql = "UPDATE jobs SET state = @state, failures = failures + 1, reason = @reason WHERE id = @id";
    this.db.run(sql, { id, state, reason });
  }

  failures(huntId: number, limit: number): HuntDetail["failures"] {
    const sql = "SELECT id AS jobId, reason FROM jobs WHERE hunt_id = @huntId AND state = 'set-aside' LIMIT @limit";
    return this.db.all(sql, { huntId, limit });
  }

  /** Gives the jobs that were set aside another chance, and returns their number. */
  retrySetAside(huntId: number): number {
    const sql = "UPDATE jobs SET state = 'waiting', failures = 0 WHERE hunt_id = @huntId AND state = 'set-aside'";
    return this.db.run(sql, { huntId }).changes;
  }

  /** Gives up the waiting jobs whose furthest point took longer than this to reach. Their work stays in the totals. */
  dropSlowToRepeat(huntId: number, seconds: number): void {
    const sql = "DELETE FROM jobs WHERE hunt_id = @huntId AND state = 'waiting' AND seconds > @seconds";
    this.db.run(sql, { huntId, seconds });
  }

  remove(id: number): void {
    this.inHand.delete(id);
    this.db.run("DELETE FROM jobs WHERE id = @id", { id });
  }

  private toOpenJob(row: Row | undefined): OpenJob | undefined {
    if (!row) return undefined;
    const { games, moves, positions, job: text, runs, ...rest } = row;
    const job = this.inHand.get(row.id) ?? fromJson(jobSchema, text);
    if (row.state === "issued") this.inHand.set(row.id, job);
    return { ...rest, job, runs: runs === "[]" ? [] : fromJson(runsSchema, runs), work: { games, moves, positions } };
  }
}
