/** Thread time for the running hunts, in proportion to their weights: whose turn it is, and how long a turn may last. */
import { STRATEGY_TABLE } from "@krechy/shared";
import type { Hunt } from "../store/hunts.ts";

/** A hunt that is behind may catch up on this many seconds of the whole fleet, and one that has just begun on fewer. */
const MAX_ARREARS_SECONDS = 180;
const NEWCOMER_SECONDS = 5;

/** Where hunts share the threads, a job lasts at most this part of its hunt's time so far, which bounds any lead. */
const TURN_SHARE = 1 / 16;

/** Shorter turns would cost more in coming and going than they take, or flood the coordinator with results. */
const SHORTEST_TURN_SECONDS = 0.05;
const MOST_TURNS_A_SECOND = 100;
const FEWEST_TURN_MOVES = 250_000;

/** What an order that is out counts as, at most, beyond the time that it has reported. */
const USUAL_JOB_SECONDS = 2;

/** Until a hunt has shown its own. */
const USUAL_MOVES_A_SECOND = 20e6;

export class Shares {
  /** For each running hunt: the time that is held against it, per unit of weight, and its thread time when last seen. */
  private readonly accounts = new Map<number, { used: number; threadSeconds: number }>();
  private hunts: readonly Hunt[] = [];
  private threads = 1;

  /** The answers below are for these hunts and threads. */
  update(running: readonly Hunt[], threads: number): void {
    this.hunts = running;
    this.threads = Math.max(1, threads);
    for (const id of this.accounts.keys()) if (!running.some((hunt) => hunt.id === id)) this.accounts.delete(id);
    for (const hunt of running) this.book(hunt);
    for (const hunt of running) if (!this.accounts.has(hunt.id)) this.admit(hunt);
    const limit = Math.min(...running.map((hunt) => this.used(hunt))) + MAX_ARREARS_SECONDS * this.threads;
    for (const account of this.accounts.values()) account.used = Math.min(account.used, limit);
  }

  /** Gives each hunt the thread time that it will have had when its orders are back. The lowest goes next. */
  projection(): (hunt: Hunt, orders: number) => number {
    const secondsEach = Math.min(USUAL_JOB_SECONDS, ...this.hunts.map((hunt) => this.turnSeconds(hunt)));
    return (hunt, orders) => this.used(hunt) + (orders * secondsEach) / hunt.weight;
  }

  /** The largest budget for a job of the hunt. A hunt that runs alone is never cut short. */
  turnMoves(hunt: Hunt): number {
    if (this.hunts.length < 2) return Infinity;
    const { work, threadSeconds, spec } = hunt;
    const { moveCost } = STRATEGY_TABLE[spec.strategy];
    const speed = work.moves > 0 && threadSeconds > 0 ? work.moves / threadSeconds : USUAL_MOVES_A_SECOND / moveCost;
    return Math.max(FEWEST_TURN_MOVES / moveCost, Math.ceil(speed * this.turnSeconds(hunt)));
  }

  /** Whether the hunt has run for so short a time that one job of the usual length would give it an unfair lead. */
  isYoung(hunt: Hunt): boolean {
    return this.hunts.length > 1 && this.turnSeconds(hunt) < USUAL_JOB_SECONDS;
  }

  private turnSeconds({ threadSeconds }: Hunt): number {
    const share = Math.max(1, this.threads / this.hunts.length);
    return Math.max(SHORTEST_TURN_SECONDS, this.threads / MOST_TURNS_A_SECOND, (TURN_SHARE * threadSeconds) / share);
  }

  /** Hunts that start moments apart are so compared by their whole thread time, and an old one is not starved. */
  private admit(newcomer: Hunt): void {
    const [least] = this.hunts.filter(({ id }) => this.accounts.has(id)).sort((a, b) => this.used(a) - this.used(b));
    const behind = least
      ? Math.max(0, least.threadSeconds / least.weight - newcomer.threadSeconds / newcomer.weight)
      : 0;
    const used = (least ? this.used(least) : 0) - Math.min(behind, NEWCOMER_SECONDS * this.threads);
    this.accounts.set(newcomer.id, { used, threadSeconds: newcomer.threadSeconds });
  }

  /** Time is booked at the weight of the moment, so that a new weight has no effect on the past. */
  private book({ id, threadSeconds, weight }: Hunt): void {
    const account = this.accounts.get(id);
    if (account)
      this.accounts.set(id, { used: account.used + (threadSeconds - account.threadSeconds) / weight, threadSeconds });
  }

  private used({ id }: Hunt): number {
    return this.accounts.get(id)?.used ?? 0;
  }
}
