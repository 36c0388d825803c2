/** One process or browser tab of a guest: the orders that it holds, and what of its words reaches the coordinator. */
import {
  type GuestBeat,
  type Hatch,
  type Heartbeat,
  NO_WORK,
  type Objection,
  type Progress,
  type Report,
  type Sender,
  setIdOf,
  type Work,
} from "@krechy/shared";
import { GONE_AFTER_MS } from "../fleet/fleet.ts";
import type { GuestRecord } from "./table.ts";
import { readTicket, sign, type Ticket, ticketClock, writeTicket } from "./tickets.ts";

/** Several times the fastest search on a fast core. More work than this is made up. */
const MOST_MOVES_A_SECOND = 2e9;

/** An order that falls behind this pace by more than the grace is asked back, and taken if it does not come. */
const FEWEST_MOVES_A_SECOND = 500_000;
const GRACE_SECONDS = 60;

/** A spare order that has not begun by now is better off with someone else. */
const LONGEST_WAIT_SECONDS = 15;

/** A report that is sent again, as its answer was lost, comes before this many others. */
const REMEMBERED_REPORTS = 2048;

interface Loan extends Ticket {
  hasStarted?: boolean;
  askedBackAt?: number;
}

export class Visit {
  sender: Sender;
  /** The id of its set of searches. */
  readonly set: string;
  /** As many of its threads as its link has room for. */
  threads = 0;
  state: Heartbeat["state"] = "active";
  seenAt = performance.now();
  /** Orders that are being fetched for it. */
  promised = 0;
  private readonly seal: string;
  /** By ticket. */
  private readonly loans = new Map<string, Loan>();
  private readonly reported = new Set<string>();

  constructor(
    { name, seal }: GuestRecord,
    claimed: Sender,
    private readonly hatch: Hatch,
    /** Called when an order that the farm still wants comes to nothing here. */
    private readonly onLetDown: () => void,
  ) {
    this.sender = { ...claimed, name, instance: `guest-${sign(seal, claimed.instance)}`, guest: true };
    this.set = setIdOf(claimed.searches);
    this.seal = seal;
  }

  get orders(): number {
    return this.loans.size + this.promised;
  }

  /** Returns the ticket that stands for the order from now on. */
  lend(orderId: string): string {
    const loan = { orderId, handedAt: ticketClock() };
    const ticket = writeTicket(this.seal, this.sender.instance, loan);
    this.loans.set(ticket, loan);
    return ticket;
  }

  /** Returns the tickets of the orders that it should stop or drop. */
  hear({ heartbeat, waiting, room }: GuestBeat): string[] {
    const running = new Map<string, Progress>();
    const lateFinds: Progress[] = [];
    const recalled: string[] = [];
    for (const progress of heartbeat.running) {
      const ticket = progress.orderId;
      const loan = this.loanOf(ticket);
      const checked = loan && running.size < this.threads ? this.checkProgress(ticket, loan, progress) : undefined;
      if (checked) running.set(ticket, checked);
      if (!loan && progress.best) lateFinds.push(...this.findOnly(progress));
      if (!checked || loan?.askedBackAt !== undefined) recalled.push(ticket);
    }
    for (const ticket of waiting) if (!this.keepWaiting(ticket, room)) recalled.push(ticket);
    this.state = heartbeat.state;
    this.hatch.heartbeat({
      sender: this.sender,
      state: this.state,
      threads: this.threads,
      running: [...running.values(), ...lateFinds].slice(0, this.threads),
    });
    if (this.state === "left") this.giveUpAll();
    return recalled;
  }

  /** Returns false if the coordinator cannot take the report now. */
  report(report: Report): boolean {
    const ticket = report.orderId;
    if (this.reported.has(ticket)) return true;
    const loan = this.loans.get(ticket) ?? readTicket(this.seal, this.sender.instance, ticket);
    if (!loan) {
      this.refuse("unknown", { reason: "implausible", detail: "it reports on an order that it was not handed" });
      return true;
    }
    const { orderId } = loan;
    const objection = report.kind === "result" ? judgeSpeed(loan, report.result.work) : undefined;
    const isDone = report.kind === "result" && report.result.done && !objection;
    // The job has gone out again, and its new run will come at least as far.
    if (!isDone && !objection && !this.hatch.isOut(orderId)) return true;
    if (!isDone && !this.hatch.isRecalled(orderId)) this.onLetDown();
    const seconds = Math.min(report.seconds, ageOf(loan));
    if (objection) this.refuse(orderId, objection);
    else if (!this.hatch.report({ ...report, orderId, sender: this.sender, seconds })) return false;
    this.loans.delete(ticket);
    this.reported.add(ticket);
    if (this.reported.size > REMEMBERED_REPORTS) this.reported.delete(this.reported.values().next().value as string);
    return true;
  }

  /** Forgets the orders that the farm has given up for their silence. */
  forgetLost(): void {
    for (const [ticket, { orderId }] of this.loans) {
      if (this.hatch.isOut(orderId)) continue;
      this.loans.delete(ticket);
      this.onLetDown();
    }
  }

  /** Ends the visit in the guest's stead. */
  dismiss(): void {
    if (this.state !== "left") this.hatch.heartbeat({ sender: this.sender, state: "left", threads: 0, running: [] });
    this.state = "left";
    this.giveUpAll();
  }

  private giveUpAll(): void {
    this.threads = 0;
    for (const [ticket, loan] of this.loans) this.takeBack(ticket, loan);
  }

  /** After a restart of the coordinator, the tickets show again who holds what. */
  private loanOf(ticket: string): Loan | undefined {
    const loan = this.loans.get(ticket) ?? readTicket(this.seal, this.sender.instance, ticket);
    if (!loan || !this.hatch.isOut(loan.orderId)) return undefined;
    this.loans.set(ticket, loan);
    return loan;
  }

  /** Returns nothing if the order is no longer this guest's. */
  private checkProgress(ticket: string, loan: Loan, progress: Progress): Progress | undefined {
    const { orderId } = loan;
    const age = ageOf(loan);
    const isOverdue = age > GRACE_SECONDS + progress.work.moves / FEWEST_MOVES_A_SECOND;
    loan.hasStarted = true;
    if (isOverdue || this.hatch.isRecalled(orderId)) loan.askedBackAt ??= performance.now();
    const objection = judgeSpeed(loan, progress.work);
    if (objection) this.refuse(orderId, objection);
    const isDefiant = performance.now() - (loan.askedBackAt ?? Infinity) > GONE_AFTER_MS;
    if (!objection && !isDefiant) return { ...progress, orderId, seconds: Math.min(progress.seconds, age) };
    this.takeBack(ticket, loan);
    return undefined;
  }

  /** Of an order that was given up, a game still counts, and the work does not. */
  private findOnly(progress: Progress): Progress[] {
    const ticket = readTicket(this.seal, this.sender.instance, progress.orderId);
    return ticket ? [{ ...progress, orderId: ticket.orderId, work: NO_WORK, seconds: 0 }] : [];
  }

  private keepWaiting(ticket: string, room: number): boolean {
    const loan = this.loanOf(ticket);
    if (!loan) return false;
    const isStale = loan.hasStarted || ageOf(loan) > LONGEST_WAIT_SECONDS;
    const isKept = room > 0 && !isStale && !this.hatch.isRecalled(loan.orderId);
    if (isKept) this.hatch.keep(loan.orderId);
    else this.takeBack(ticket, loan);
    return isKept;
  }

  private takeBack(ticket: string, { orderId }: Loan): void {
    if (!this.hatch.isRecalled(orderId)) this.onLetDown();
    this.loans.delete(ticket);
    this.hatch.takeBack(orderId);
  }

  private refuse(orderId: string, objection: Objection): void {
    this.hatch.refuse(objection, { orderId, sender: this.sender });
  }
}

/** In seconds. */
function ageOf({ handedAt }: Ticket): number {
  return Math.max(0, ticketClock() - handedAt) / 1000;
}

function judgeSpeed(ticket: Ticket, { moves }: Work): Objection | undefined {
  // The clock may have been set back between two runs of the coordinator.
  const seconds = ticket.handedAt < performance.timeOrigin ? Math.max(ageOf(ticket), GRACE_SECONDS) : ageOf(ticket);
  if (moves <= MOST_MOVES_A_SECOND * (seconds + 0.01)) return undefined;
  return { reason: "implausible", detail: `it claims ${moves} moves in ${seconds} s` };
}
