/** Writes judged news of a job into the store. Call each function inside a transaction. */
import {
  type Claim,
  finderOf,
  gameOfClaim,
  isCold,
  type Job,
  NO_WORK,
  type Planners,
  type Result,
  STRATEGY_TABLE,
  searchVersion,
  subtractWork,
  type Work,
} from "@krechy/shared";
import type { Provenance } from "../store/games.ts";
import type { OpenJob } from "../store/jobs.ts";
import type { Store } from "../store/store.ts";

/** A job that has failed this often is set aside. */
const MAX_FAILURES = 5;

/** Where jobs are interchangeable, only this many of those set aside are kept, for their reasons. */
export const KEPT_FAILURES = 100;

/** A worker rests this long after a failure. Unless that is booked, a hunt whose jobs all fail would always be next. */
const FAILURE_SECONDS = 1;

/** No thread is slower. Time beyond it was spent frozen or asleep, or is made up. */
const SLOWEST_MOVES_A_SECOND = 100_000;
const IDLE_SECONDS = 60;

export class Ledger {
  constructor(
    private readonly store: Store,
    private readonly planners: Planners,
  ) {}

  /** Totals take the furthest point that a job has reached, so a job that runs again counts nothing twice. */
  recordWork(open: OpenJob, orderId: string, work: Work, seconds: number): void {
    const threadSeconds = unbookedSeconds(open, orderId, work, seconds);
    const furthest = open.repeats !== null || work.moves < open.work.moves ? open : { work, seconds };
    const gain = subtractWork(furthest.work, open.work);
    this.store.hunts.addWork(open.huntId, gain, 0, threadSeconds);
    this.store.jobs.setProgress(open.id, furthest, open.bookedSeconds + threadSeconds);
  }

  /** Returns the stored game's id if it is the best of its hunt so far. */
  recordClaim(open: OpenJob, claim: Claim, sender: { name: string }): number | undefined {
    const { spec, score: huntScore } = this.store.hunts.get(open.huntId);
    const game = gameOfClaim(open.job, claim);
    const provenance: Provenance = {
      origin: isCold(spec) ? "found" : "derived",
      metadata: {},
      huntId: open.huntId,
      jobId: open.id,
      job: finderOf(open.job, claim),
      worker: sender.name,
      kernelVersion: searchVersion(open.job),
    };
    if (claim.score <= huntScore) {
      this.store.games.offer(game, provenance);
      return undefined;
    }
    const { id } = this.store.games.keep(game, provenance);
    this.store.hunts.recordGain(open.huntId, game, id);
    return id;
  }

  /** The result's own work counts, even if another run went further: its branches cover exactly the rest. */
  completeJob(open: OpenJob, orderId: string, result: Result, seconds: number): void {
    const { hunts, jobs } = this.store;
    const threadSeconds = unbookedSeconds(open, orderId, result.work, seconds);
    hunts.addWork(open.huntId, subtractWork(result.work, open.work), result.outgrown, threadSeconds);
    for (const [score, count] of scoresOf(result)) hunts.countScore(open.huntId, score, count);
    if (open.state === "set-aside") hunts.countSetAside(open.huntId, -1);
    jobs.remove(open.id);
    const hunt = hunts.get(open.huntId);
    const followUps = this.planners[hunt.spec.strategy].takeResult(hunt, open.job, result);
    for (const job of followUps) jobs.add(open.huntId, job, { parent: open.id });
    const leavesGap = result.outgrown > 0 && STRATEGY_TABLE[hunt.spec.strategy].exhaustive;
    if (leavesGap) jobs.add(open.huntId, open.job, { parent: open.id, state: "outgrown" });
  }

  /** For a wrong result that has left the same rest as the right one, so that the jobs that followed can stay. */
  replaceResult(huntId: number, job: Job, wrong: Result, right: Result): void {
    const { hunts } = this.store;
    this.takeBack(huntId, job, wrong);
    hunts.addWork(huntId, right.work, right.outgrown, 0);
    for (const [score, count] of scoresOf(right)) hunts.countScore(huntId, score, count);
    this.planners[job.strategy].takeResult(hunts.get(huntId), job, right);
  }

  /** Undoes `completeJob`, but for the jobs that followed and the thread time. */
  takeBack(huntId: number, job: Job, result: Result): void {
    const { hunts } = this.store;
    hunts.addWork(huntId, subtractWork(NO_WORK, result.work), -result.outgrown, 0);
    for (const [score, count] of scoresOf(result)) hunts.countScore(huntId, score, -count);
    this.planners[job.strategy].takeBack?.(hunts.get(huntId), job, result);
  }

  /** Removes a job that adds nothing to its tree, and its work from the totals. */
  dropJob({ id, huntId, state, work }: OpenJob): void {
    this.store.hunts.addWork(huntId, subtractWork(NO_WORK, work), 0, 0);
    if (state === "set-aside") this.store.hunts.countSetAside(huntId, -1);
    this.store.jobs.remove(id);
  }

  /** Returns whether the job is now set aside. */
  failJob(open: OpenJob, reason: string): boolean {
    const { hunts, jobs } = this.store;
    hunts.addWork(open.huntId, NO_WORK, 0, FAILURE_SECONDS);
    const hopeless = open.failures + 1 >= MAX_FAILURES;
    jobs.recordFailure(open.id, hopeless ? "set-aside" : "waiting", reason);
    if (!hopeless) return false;
    hunts.countSetAside(open.huntId, 1);
    const { spec, jobsSetAside } = hunts.get(open.huntId);
    const dispensable = !STRATEGY_TABLE[spec.strategy].exhaustive;
    if (dispensable && jobsSetAside > KEPT_FAILURES) jobs.remove(open.id);
    return true;
  }
}

/** Scores and how often each came up: of every playout if the job counted them, and otherwise of its best game. */
export function scoresOf(result: Result): [score: number, count: number][] {
  if ("histogram" in result && result.histogram)
    return [...result.histogram.entries()].filter(([, count]) => count > 0);
  return result.best ? [[result.best.score, 1]] : [];
}

/** Only a job's latest order can fail or hand it back. */
export function isCurrent(open: OpenJob, orderId: string): boolean {
  return open.state === "issued" && open.orderId === orderId;
}

/** Unlike work, thread time counts for a job that runs again: the threads were busy. */
function unbookedSeconds(open: OpenJob, orderId: string, { moves }: Work, seconds: number): number {
  const believable = Math.min(seconds, IDLE_SECONDS + moves / SLOWEST_MOVES_A_SECOND);
  return open.orderId === orderId ? Math.max(0, believable - open.bookedSeconds) : 0;
}
