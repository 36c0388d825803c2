/** Everyone who holds one link. They share its name, its limits and its reputation. */
import {
  type GuestAnswer,
  type GuestBeat,
  type GuestReport,
  type GuestView,
  type Handout,
  type Hatch,
  mayRun,
  type Objection,
  problemError,
  type QueuedOrder,
  type Sender,
  sparesFor,
} from "@krechy/shared";
import type { Credits } from "../fleet/credits.ts";
import { GONE_AFTER_MS } from "../fleet/fleet.ts";
import type { Penalties } from "../fleet/penalties.ts";
import { judgeSender } from "../jobs/judge.ts";
import { Allowance } from "./allowance.ts";
import type { GuestRecord } from "./table.ts";
import { Visit } from "./visit.ts";

/** Beyond one for each thread: for those that have just left, and those that wait for a thread of the link. */
const EXTRA_VISITS = 8;

/** For this long after an order came to nothing with a guest, others have the first pick of what a hunt waits for. */
const LAST_IN_LINE_MS = 60_000;

export interface Surroundings {
  readonly hatch: Hatch | undefined;
  readonly penalties: Penalties;
  readonly credits: Credits;
}

export class Guest {
  readonly allowance: Allowance;
  /** The size of its requests that are on their way in. */
  arrivingBytes = 0;
  /** By the instance that each calls itself. */
  private readonly visits = new Map<string, Visit>();
  private lastHuntId?: number;
  private letDownAt = -Infinity;
  private isRevoked = false;

  constructor(
    readonly record: GuestRecord,
    private readonly farm: Surroundings,
  ) {
    this.allowance = new Allowance(record.maxThreads);
  }

  get threads(): number {
    return this.sum(({ threads }) => threads);
  }

  get orders(): number {
    return this.sum(({ orders }) => orders);
  }

  /** Adds the orders that it keeps ready to these counts, which are by set. */
  countSpareOrders(counts: Map<string, number>): void {
    for (const { set, orders, threads } of this.visits.values()) {
      counts.set(set, (counts.get(set) ?? 0) + Math.max(0, orders - threads));
    }
  }

  view(): GuestView {
    const { name, maxThreads, invitedAt } = this.record;
    const huntBest = this.farm.hatch?.notice().bestScores[String(this.lastHuntId)];
    return { name, maxThreads, threads: this.threads, invitedAt, credit: this.farm.credits.ofGuest(name), huntBest };
  }

  async beat(beat: GuestBeat): Promise<GuestAnswer> {
    const { sender, threads } = beat.heartbeat;
    const visit = this.visitOf(sender);
    let recalled: string[] = [];
    // A heartbeat may be overtaken by the goodbye that followed it.
    if (visit.state !== "left") {
      visit.threads = Math.min(threads, this.record.maxThreads - this.threads + visit.threads);
      visit.seenAt = performance.now();
      recalled = visit.hear(beat);
    }
    const { orders } = await this.handOut(visit, beat.room);
    const own = (reason?: string): Record<string, string> => (reason ? { [sender.instance]: reason } : {});
    const standing = { heldBack: own(this.holdOn(visit)), turnedAway: own(judgeSender(visit.sender)?.detail) };
    const notice = { ...this.hatch.notice(), ...standing };
    return { notice, recalled, orders, guest: this.view(), threads: visit.threads };
  }

  async report({ report, room }: GuestReport): Promise<Handout> {
    const visit = this.visitOf(report.sender);
    if (!visit.report(report)) throw problemError({ reason: "trouble", detail: "the coordinator is stopping" });
    return this.handOut(visit, room);
  }

  /** Counts a message that could not be read. */
  refuse(objection: Objection): void {
    this.hatch.refuse({ ...objection, detail: `a message of the guest ${this.record.name}: ${objection.detail}` });
  }

  /** Drops what has gone silent. */
  tidy(now: number): void {
    for (const [instance, visit] of this.visits) {
      visit.forgetLost();
      if (now - visit.seenAt < GONE_AFTER_MS || visit.orders > 0) continue;
      this.visits.delete(instance);
      this.farm.penalties.forget(visit.sender.instance);
    }
  }

  revoke(): void {
    this.isRevoked = true;
    for (const visit of this.visits.values()) visit.dismiss();
  }

  private get hatch(): Hatch {
    if (this.farm.hatch) return this.farm.hatch;
    throw problemError({ reason: "guests-unsupported" });
  }

  private visitOf(claimed: Sender): Visit {
    // The link may have been revoked while the request was arriving.
    if (this.isRevoked) throw problemError({ reason: "guest-key" });
    let visit = this.visits.get(claimed.instance);
    if (!visit) {
      if (this.visits.size >= this.record.maxThreads + EXTRA_VISITS) throw problemError({ reason: "guest-busy" });
      visit = new Visit(this.record, claimed, this.hatch, () => {
        this.letDownAt = performance.now();
      });
      this.visits.set(claimed.instance, visit);
    }
    visit.sender = { ...visit.sender, name: this.farm.credits.nameOfGuest(this.record.name) };
    this.farm.penalties.meet(visit.sender);
    return visit;
  }

  private async handOut(visit: Visit, room: number): Promise<Handout> {
    const count = Math.min(
      Math.min(room, visit.threads + sparesFor(visit.threads)) - visit.orders,
      2 * this.record.maxThreads - this.orders,
      this.allowance.affordableOrders(),
    );
    if (count <= 0 || !this.mayWork(visit)) return { orders: [] };
    visit.promised += count;
    const claimed = await this.hatch.claim(visit.set, count, (order) => this.mayTake(visit, order));
    visit.promised -= count;
    this.allowance.chargeOrders(claimed.length);
    this.lastHuntId = claimed.at(-1)?.huntId ?? this.lastHuntId;
    if (!this.mayWork(visit)) {
      for (const { id } of claimed) this.hatch.takeBack(id);
      return { orders: [] };
    }
    return { orders: claimed.map(({ avoid: _avoid, ...order }) => ({ ...order, id: visit.lend(order.id) })) };
  }

  private mayWork(visit: Visit): boolean {
    return visit.state === "active" && !judgeSender(visit.sender) && this.holdOn(visit) === undefined;
  }

  private mayTake({ sender }: Visit, order: QueuedOrder): boolean {
    const now = performance.now();
    const isLastInLine = order.isAwaited && now - this.letDownAt < LAST_IN_LINE_MS;
    // In two beats every other guest has had its chance.
    return mayRun(sender, order) && !(isLastInLine && now - order.queuedAt < 2 * this.hatch.notice().beatMs);
  }

  private holdOn({ sender }: Visit): string | undefined {
    return this.farm.penalties.holdOn(sender.instance, performance.now());
  }

  private sum(read: (visit: Visit) => number): number {
    let sum = 0;
    for (const visit of this.visits.values()) sum += read(visit);
    return sum;
  }
}
