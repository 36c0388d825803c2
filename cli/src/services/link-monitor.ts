import { type LinkMonitor, messageOf, plainText, type Trouble } from "@krechy/shared";
import type { Logger } from "pino";

export interface Destination {
  readonly what: string;
  /** With no password or key. */
  readonly address: string;
  /** The cause of an error and what to do about it, where the error's own words do not say. */
  readonly diagnose?: (error: unknown) => [cause: Trouble["cause"], problem: string] | undefined;
}

/** Each outage costs one line in the log, and its end another. */
export class LoggingMonitor implements LinkMonitor {
  trouble?: Trouble;
  private readonly told = new Set<string>();
  private isUp = false;

  constructor(
    private readonly destination: Destination,
    private readonly log: Logger,
  ) {}

  works(): void {
    const { what, address } = this.destination;
    if (!this.isUp) this.log.info(`Connected to ${what} at ${address}`);
    this.isUp = true;
    this.trouble = undefined;
    this.told.clear();
  }

  fails(error: unknown): void {
    const { what, address, diagnose } = this.destination;
    const known = diagnose?.(error);
    // In the middle of an outage only a cause with advice of its own is news.
    if (this.trouble && !known) return;
    const [cause, problem] = known ?? ["redis-down", plainText(messageOf(error))];
    this.isUp = false;
    // Anyone may read the status, so the address is in the log alone.
    this.trouble = { cause, detail: `${what} cannot be used: ${problem}` };
    if (!this.told.has(problem)) this.log.error(`Cannot use ${what} at ${address}: ${problem}. Trying again quietly.`);
    this.told.add(problem);
  }
}
