/** How two runs of one job are compared. */
import { createHash } from "node:crypto";
import { type Job, type Result, resultSchema, type Sender } from "@krechy/shared";
import { toJson } from "../store/database.ts";
import type { Run } from "../store/jobs.ts";

/** The part of its tree that a job leaves to others, if any. */
export function restOf({ branches, stretches, rest }: Result, { strategy }: Job): unknown {
  const left = strategy === "prove" ? rest && [rest.route, rest.leftOut] : strategy === "count" ? stretches : branches;
  return left?.length ? left : undefined;
}

/** A run that was cut off is repeated to the same move, and one that claims to be whole to its budget. */
export function runOf(job: Job, result: Result, sender: Pick<Sender, "name" | "guest"> & { instance?: string }): Run {
  const digest = createHash("sha256").update(toJson(resultSchema, result)).digest("base64url");
  const maxMoves = restOf(result, job) === undefined ? job.budget : result.work.moves;
  return { worker: sender.name, instance: sender.instance, guest: sender.guest, digest, maxMoves };
}
