/** A guest's way to the farm, through the coordinator's HTTP port. Orders come in the answers to its messages. */
import {
  GUEST_PATHS,
  type GuestView,
  guestAnswerSchema,
  guestBeatSchema,
  guestReportSchema,
  guestSchema,
  type Handout,
  type Heartbeat,
  handoutSchema,
  type Invitation,
  MAX_GUEST_MESSAGE_BYTES,
  type Report,
  sparesFor,
} from "@krechy/shared";
import { call, RefusedMessageError } from "./guest-client.ts";
import type { Answer, CarryOut, FarmLink } from "./link.ts";

/** Beside longer jobs the way there and back costs next to nothing, and a spare order would only grow stale. */
const SHORT_JOB_SECONDS = 10;

export class GuestLink implements FarmLink {
  readonly isOpen = true;
  readonly maxMessageBytes = MAX_GUEST_MESSAGE_BYTES;
  /** What the coordinator last said of this guest. */
  guest?: GuestView;
  /** How many of this worker's threads the link has room for. */
  threads = 0;
  /** Orders as JSON, by id, oldest first. */
  private readonly waiting = new Map<string, string>();
  private readonly running = new Set<string>();
  /** Each lasts until its report has been taken. */
  private readonly inHand = new Set<Promise<unknown>>();
  private taker?: { readonly atOnce: number; readonly carryOut: CarryOut };
  private hasShortJobs = false;

  constructor(private readonly invitation: Invitation) {}

  /** Asks whose link this is, and starts nothing. */
  async introduce(): Promise<GuestView> {
    this.guest = await call(this.invitation, GUEST_PATHS.self, guestSchema);
    return this.guest;
  }

  async beat(heartbeat: Heartbeat): Promise<Answer> {
    if (heartbeat.running.some(({ seconds }) => seconds > SHORT_JOB_SECONDS)) this.hasShortJobs = false;
    const body = guestBeatSchema.encode({ heartbeat, waiting: [...this.waiting.keys()], room: this.room });
    const isLast = heartbeat.state === "left";
    const answer = await call(this.invitation, GUEST_PATHS.beat, guestAnswerSchema, { body, isLast });
    const { guest, threads, notice, recalled } = answer;
    this.guest = guest;
    this.threads = threads;
    for (const orderId of recalled) this.waiting.delete(orderId);
    this.accept(answer);
    return { notice: JSON.stringify(notice), recalled };
  }

  async take(atOnce: number, carryOut: CarryOut): Promise<void> {
    this.taker = { atOnce, carryOut };
  }

  /** With no room, the next heartbeat has the waiting orders taken back. */
  async pause(): Promise<void> {
    this.taker = undefined;
  }

  async send(report: Report): Promise<void> {
    // The thread goes on with a spare order while the report travels. After a failure it rests first.
    if (report.kind === "result" && this.running.has(report.orderId)) {
      this.hasShortJobs = report.seconds < SHORT_JOB_SECONDS;
      this.free(report.orderId);
    }
    const body = guestReportSchema.encode({ report, room: report.kind === "result" ? this.room : 0 });
    try {
      this.accept(await call(this.invitation, GUEST_PATHS.report, handoutSchema, { body }));
    } catch (error) {
      if (!(error instanceof RefusedMessageError)) throw error;
      if (report.kind === "failure") return;
      const { orderId, sender, seconds } = report;
      const reason = `its result was refused: ${error.message}`;
      await this.send({ kind: "failure", orderId, sender, seconds, reason });
    }
  }

  async drain(): Promise<void> {
    await this.pause();
    await Promise.all(this.inHand);
  }

  close(): void {
    this.taker = undefined;
  }

  private get usableThreads(): number {
    return Math.min(this.taker?.atOnce ?? 0, this.threads);
  }

  private get room(): number {
    return this.usableThreads + (this.hasShortJobs ? sparesFor(this.usableThreads) : 0);
  }

  private accept({ orders }: Handout): void {
    for (const order of orders) this.waiting.set(order.id, JSON.stringify(order));
    this.startWaiting();
  }

  private free(orderId: string): void {
    if (this.running.delete(orderId)) this.startWaiting();
  }

  private startWaiting(): void {
    for (const [orderId, json] of this.waiting) {
      if (!this.taker || this.running.size >= this.usableThreads) return;
      this.waiting.delete(orderId);
      this.running.add(orderId);
      const work: Promise<unknown> = this.taker.carryOut(orderId, json).finally(() => {
        this.inHand.delete(work);
        this.free(orderId);
      });
      this.inHand.add(work);
    }
  }
}
