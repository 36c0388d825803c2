/** The graphics card in a hunt on this machine. It is a second worker, which comes when it is ready and may go. */
import type { Coordinator } from "@krechy/coordinator";
import { hasSearch, KrechyError } from "@krechy/shared";
import { type CardPool, defaultWorkerName, type LocalBroker } from "@krechy/worker";
import { type CardFlags, describeCard, describeFailure, findCard, insistsOnCard } from "../system/card.ts";
import { note } from "./progress.ts";

export class LocalCard {
  /** Why the search could not go on, where the card was all that it had. */
  failure?: KrechyError;
  private readonly flags: CardFlags & { readonly threads: number; readonly seed?: number };
  private readonly closing = new AbortController();
  private finding?: Promise<CardPool | undefined>;
  private hasJoined = false;

  constructor(flags: LocalCard["flags"]) {
    // A seed on one thread repeats its hunt, which a second worker would spoil.
    const isRepeatable = flags.gpu === "auto" && flags.threads === 1 && flags.seed !== undefined;
    this.flags = isRepeatable ? { ...flags, gpu: "off" } : flags;
  }

  /** Throws if the flags insist on a card and there is none. */
  async check(): Promise<void> {
    if (insistsOnCard(this.flags)) await this.find();
  }

  /** Joins the first hunt that it can search for. */
  serve({ events, store }: Coordinator, broker: LocalBroker): void {
    events.on("hunt", ({ huntId }) => {
      const { spec, state } = store.hunts.get(huntId);
      if (state !== "running" || this.hasJoined) return;
      if (hasSearch({ ...spec, gpu: true })) void this.join(broker);
      else if (insistsOnCard(this.flags)) this.giveUp("the GPU runs only the plain archive search, and not in 5T+");
    });
  }

  close(): void {
    this.closing.abort();
  }

  private find(): Promise<CardPool | undefined> {
    const warn = (message: string): void => note(`warning: ${message}`);
    this.finding ??= findCard(this.flags, { name: defaultWorkerName(), signal: this.closing.signal, warn });
    return this.finding;
  }

  private async join(broker: LocalBroker): Promise<void> {
    this.hasJoined = true;
    const pool = await this.find();
    if (!pool || !broker.add(pool)) return;
    note(`${describeCard(pool)}.`);
    const reason = await pool.failed;
    void broker.remove(pool);
    this.giveUp(describeFailure(reason, this.flags.threads));
  }

  private giveUp(message: string): void {
    if (this.flags.threads > 0) {
      note(`warning: ${message}`);
    } else {
      this.failure = new KrechyError(message);
      // The hunt ends as at a signal: paused, and with its summary.
      process.emit("SIGTERM");
    }
  }
}
