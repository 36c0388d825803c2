/** The life of a farm's worker, whatever carries its messages: admitted, working, held back, draining and gone. */
import {
  type BestScores,
  decodeMessage,
  FASTEST_BEAT_MS,
  type Heartbeat,
  idSchema,
  KrechyError,
  type LinkMonitor,
  MAX_REASON_LENGTH,
  mayRun,
  type Notice,
  noticeSchema,
  type Objection,
  orderSchema,
  plainText,
  type Report,
  setIdOf,
} from "@krechy/shared";
import { type Answer, type CarryOut, type FarmLink, TurnedAwayError } from "./link.ts";
import type { Pool } from "./pool.ts";

const RETRY_MS = 1000;

/** A heartbeat that is this late means that the link is down. */
const LINK_TIMEOUT_MS = 2500;

/** Handing back ends within Compose's ten seconds of grace, even with a frozen thread or with no link. */
const HAND_BACK_MS = 6000;
const GOODBYE_MS = 1000;

/** Of a message, for the bytes in a result. They grow by a third as text, and a search overshoots by a slice. */
const RESULT_SHARE = 0.6;

export interface FarmWorkerOptions {
  readonly monitor: LinkMonitor;
  /** Times the pauses between heartbeats and between tries, where the usual timers cannot be trusted. */
  readonly sleep?: (ms: number) => Promise<void>;
  /** Called when the worker starts to take orders: at first, or after a hold. */
  readonly onAdmitted?: () => void;
  readonly onHeld?: (reason: string) => void;
}

export class FarmWorker {
  private readonly rest: (ms: number) => Promise<void>;
  private state: Heartbeat["state"] = "active";
  private standing: "waiting" | "admitted" | "held" = "waiting";
  private handingBack = false;
  private bestScores: BestScores = {};
  private beatAt = -Infinity;
  private unsentReports = 0;
  private turnedAway?: TurnedAwayError;
  private beatMs = FASTEST_BEAT_MS;
  private deadline?: ReturnType<typeof setTimeout>;
  private goodbye?: Promise<unknown>;
  private end = (): void => {};

  constructor(
    private readonly link: FarmLink,
    private readonly pool: Pool,
    private readonly options: FarmWorkerOptions,
  ) {
    this.rest = options.sleep ?? sleep;
  }

  get connected(): boolean {
    return this.link.isOpen && performance.now() - this.beatAt < this.beatMs + LINK_TIMEOUT_MS;
  }

  /**
   * Works until it is drained or has handed back, and closes the pool and the link. Returns the number of reports
   * that could not be sent. Throws if the coordinator shares no search with it, or has revoked the link.
   */
  async run(): Promise<number> {
    void this.keepBeating();
    await new Promise<void>((resolve) => {
      this.end = resolve;
    });
    await Promise.race([this.sayGoodbye(), sleep(GOODBYE_MS)]);
    clearTimeout(this.deadline);
    this.link.close();
    const { unsentReports } = this;
    await this.pool.close();
    if (this.turnedAway) throw this.turnedAway;
    return unsentReports;
  }

  /** Takes no more orders, and ends when those in hand are done. */
  drain(): void {
    if (this.state !== "active") return;
    this.state = "draining";
    void this.link.drain().finally(() => this.end());
  }

  /** Stops every search, reports what each has found, and ends. */
  handBack(): void {
    this.handingBack = true;
    this.drain();
    this.pool.stopAll();
    this.deadline ??= setTimeout(() => this.end(), HAND_BACK_MS);
  }

  /** Ends without waiting for the threads. The last heartbeat, with their work and finds, is on its way on return. */
  abandon(): void {
    void this.sayGoodbye();
    this.end();
  }

  private sayGoodbye(): Promise<unknown> {
    this.state = "left";
    this.goodbye ??= this.beat().catch(() => {});
    return this.goodbye;
  }

  private async keepBeating(): Promise<void> {
    while (this.state !== "left") {
      try {
        await this.heed(await this.beat());
        if (this.link.fault) throw this.link.fault;
        this.beatAt = performance.now();
        this.options.monitor.works();
      } catch (error) {
        this.complain(error);
      }
      await this.rest(this.beatMs);
    }
  }

  private beat(): Promise<Answer> {
    return this.link.beat(this.pool.heartbeat(this.state, this.bestScores));
  }

  private async heed({ notice, recalled }: Answer): Promise<void> {
    for (const orderId of recalled) this.pool.stop(orderId);
    if (notice === null) return;
    const decoded = decodeMessage(noticeSchema, notice);
    if (decoded.objection) {
      throw new KrechyError(
        `the coordinator's notice cannot be read (${decoded.objection.detail}); upgrade the coordinator first`,
      );
    }
    this.bestScores = decoded.message.bestScores;
    this.beatMs = decoded.message.beatMs;
    if (this.isWelcome(decoded.message) && this.state === "active") await this.takeStanding(decoded.message);
  }

  private isWelcome({ turnedAway }: Notice): boolean {
    const reason = turnedAway[this.pool.sender.instance];
    if (reason === undefined) return true;
    this.turnedAway ??= new TurnedAwayError(`turned away: ${plainText(reason, MAX_REASON_LENGTH)}`);
    this.handBack();
    return false;
  }

  private async takeStanding({ heldBack }: Notice): Promise<void> {
    const hold = heldBack[this.pool.sender.instance];
    const standing = hold === undefined ? "admitted" : "held";
    if (standing === this.standing) return;
    if (hold === undefined) {
      const carryOut: CarryOut = async (orderId, json) => {
        const report = await this.carryOut(orderId, json);
        if (!report) return "passed";
        await this.send(report);
        return "reported";
      };
      await this.link.take(this.pool.size, carryOut, setIdOf(this.pool.sender.searches));
      this.options.onAdmitted?.();
    } else {
      await this.link.pause();
      this.options.onHeld?.(hold);
    }
    this.standing = standing;
  }

  private async carryOut(orderId: string | undefined, json: string): Promise<Report | undefined> {
    const decoded = decodeMessage(orderSchema, json);
    if (decoded.objection) return this.refusal(orderId, decoded.objection);
    const order = decoded.message;
    if (!mayRun(this.pool.sender, order)) return undefined;
    if (!this.pool.sender.searches.includes(order.search)) {
      return this.refusal(orderId, { reason: "wrong-kernel", detail: `it needs the search ${order.search}` });
    }
    const cutoff = { ...order.cutoff, maxBytes: Math.floor(this.link.maxMessageBytes * RESULT_SHARE) };
    const report = this.pool.run({ ...order, cutoff });
    if (this.handingBack) this.pool.stop(order.id);
    return report;
  }

  private refusal(id: string | undefined, { reason, detail }: Objection): Report {
    const orderId = idSchema.catch("unknown").parse(id);
    const { sender } = this.pool;
    return { kind: "failure", orderId, sender, seconds: 0, reason: `an order: ${detail}`, refusal: reason };
  }

  /** A report is kept until the link has taken it, however long that is. */
  private async send(report: Report): Promise<void> {
    this.unsentReports++;
    while (this.state !== "left") {
      try {
        await this.link.send(report);
        this.unsentReports--;
        break;
      } catch (error) {
        this.complain(error);
        await this.rest(RETRY_MS);
      }
    }
    // A worker on which everything fails at once would otherwise take order after order.
    if (report.kind === "failure") await this.rest(RETRY_MS);
  }

  private complain(error: unknown): void {
    if (this.state === "left") return;
    if (error instanceof TurnedAwayError) {
      this.turnedAway = error;
      this.abandon();
    } else {
      this.options.monitor.fails(error);
    }
  }
}

function sleep(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}
