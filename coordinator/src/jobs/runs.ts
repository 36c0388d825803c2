/** How two runs of one job are compared. */
import { createHash } from "node:crypto";
import { type Job, type Result, restOf, resultSchema, type Sender } from "@krechy/shared";
import { toJson } from "../store/database.ts";
import type { Run } from "../store/jobs.ts";

/** A run that was cut off is repeated to the same move, and one that claims to be whole to its budget. */
export function runOf(job: Job, result: Result, sender: Pick<Sender, "name" | "guest"> & { instance?: string }): Run {
  const digest = createHash("sha256").update(toJson(resultSchema, result)).digest("base64url");
  const maxMoves = restOf(job, result).length === 0 ? job.budget : result.work.moves;
  return { worker: sender.name, instance: sender.instance, guest: sender.guest, digest, maxMoves };
}
