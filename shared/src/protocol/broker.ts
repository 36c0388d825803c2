import type * as z from "zod";
import type { Trouble } from "./api.ts";
import type { Notice } from "./farm.ts";
import type { BestScores, Envelope, Heartbeat, Order, orderSchema, RefusalReason, Report } from "./messages.ts";

/** Why a message is refused. */
export interface Objection {
  readonly reason: RefusalReason;
  readonly detail: string;
}

/** The coordinator, as a broker sees it. Messages may come late, twice or never. */
export interface Inbox {
  heartbeat(heartbeat: Heartbeat): void;
  /** Returns true once the report is dealt with for good. Until then the broker must keep it. */
  report(report: Report): boolean;
  /** Nobody holds the order any more, and no report of it is on its way. */
  lost(orderId: string): void;
  /** A message could not be understood. Of a report, the envelope may still be legible. */
  refuse(objection: Objection, envelope?: Envelope): void;
}

/** What the coordinator keeps telling all workers. */
export interface Announcement {
  readonly bestScores: BestScores;
  /** The processes that should take no orders for now, by their instance, each with the reason. */
  readonly heldBack: Readonly<Record<string, string>>;
  /** Likewise, those that have none of the coordinator's searches. */
  readonly turnedAway: Readonly<Record<string, string>>;
  /** The pause between heartbeats, where they travel far. */
  readonly beatMs?: number;
}

/** An order as it lies in a queue. */
export type EncodedOrder = z.input<typeof orderSchema>;

/** What decides who may take an order that waits. */
export interface QueuedOrder extends Pick<Order, "avoid" | "trusted"> {
  /** Whether its hunt may be unable to end without it. */
  readonly isAwaited: boolean;
  /** By `performance.now`. */
  readonly queuedAt: number;
}

/** A broker's opening for guests, whose orders and news pass through the coordinator's own process. */
export interface Hatch extends Omit<Inbox, "lost"> {
  /** Orders that guests keep ready beside those that they run, by their set. They are no part of the lookahead. */
  handedAhead: ReadonlyMap<string, number>;
  notice(): Notice;
  /** Takes the oldest orders that fit out of a set's queue. It gives none while that cannot be reached. */
  claim(set: string, count: number, fits: (order: QueuedOrder) => boolean): Promise<EncodedOrder[]>;
  /** Whether the order has been neither reported nor lost. */
  isOut(orderId: string): boolean;
  isRecalled(orderId: string): boolean;
  /** The order is still with a guest, though it is not running. */
  keep(orderId: string): void;
  /** The order is lost, with no wait for its silence. */
  takeBack(orderId: string): void;
}

/** Carries orders to threads and their news back. No call waits or throws: trouble shows as a lost order. */
export interface Broker {
  /** Short jobs to keep queued for each thread, to hide the way there and back. */
  readonly lookahead: number;
  readonly hatch?: Hatch;
  /** Whether orders can get through at the moment. */
  readonly connected: boolean;
  /** Why they cannot. */
  readonly trouble?: Trouble;
  /** Orders that wait for a thread, and reports that wait for the coordinator. */
  readonly backlog: { readonly orders: number; readonly reports: number };
  /** `outstanding` names the orders of an earlier run; each ends in a report or is declared lost. */
  open(inbox: Inbox, outstanding: readonly string[]): void;
  /** Only a worker whose searches have this `setIdOf` gets the order. */
  submit(order: Order, set: string): void;
  /** The set that an outstanding order has turned out to be with. */
  setOf?(orderId: string): string | undefined;
  /** Withdraws an order, or has its thread stop and report what it has. */
  recall(orderId: string): void;
  announce(announcement: Announcement): void;
  close(): Promise<void>;
}
