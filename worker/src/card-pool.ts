/** The graphics card as a worker of its own, seen from the main process. */
import { type ChildProcess, fork } from "node:child_process";
import type { CardFacts } from "@krechy/kernel/gpu";
import { CARD_SEARCH_IDS, KrechyError, MAX_WORKER_NAME_LENGTH, messageOf, NO_WORK, type Result } from "@krechy/shared";
import type { CardMessage, CardRequest } from "./card-process.ts";
import { type OnProgress, type Outcome, Pool, type Thread, type ThreadTask } from "./portable/pool.ts";

/** The path holds both from this source file and from the bundle in `dist/bin`. */
const CARD_SCRIPT = new URL("../../dist/bin/card.js", import.meta.url);

/** A card that has not obeyed a stop after this long is taken to be frozen. */
const STOP_TIMEOUT_MS = 5000;

/** Some drivers take most of a minute to compile the kernel. */
const OPEN_TIMEOUT_MS = 180_000;

/** There is no card to speak of, which is news only to those who insist on one. */
export class NoCardError extends KrechyError {}

export interface CardPoolOptions {
  /** Of the worker that it runs beside. */
  readonly name: string;
  /** Accepts an adapter that is software, or slower than a thread. */
  readonly acceptsAny: boolean;
  /** Ends the card's process, also while it is being opened. */
  readonly signal: AbortSignal;
}

export class CardPool extends Pool {
  readonly facts: CardFacts;
  /** Gives the reason when the card fails. Its orders then come back unfinished, with their best games. */
  readonly failed: Promise<string>;

  /** Throws, with the reason, unless a card passes its self-test. */
  static async open({ name, acceptsAny, signal }: CardPoolOptions): Promise<CardPool> {
    const driver = new Driver(acceptsAny, signal);
    const timer = setTimeout(() => driver.end("the self-test did not end"), OPEN_TIMEOUT_MS);
    return new CardPool(name, await driver.opened.finally(() => clearTimeout(timer)), driver);
  }

  private constructor(host: string, facts: CardFacts, driver: Driver) {
    const suffix = ` (${facts.name})`;
    const name = host.slice(0, MAX_WORKER_NAME_LENGTH - suffix.length) + suffix;
    driver.threads = Array.from({ length: facts.batches }, (_, index) => new RemoteThread(driver, index));
    super({ name, threads: driver.threads, searches: CARD_SEARCH_IDS, card: facts.name });
    this.facts = facts;
    this.failed = driver.failed;
  }
}

/** The card's process. */
class Driver {
  readonly opened: Promise<CardFacts>;
  readonly failed: Promise<string>;
  threads: readonly RemoteThread[] = [];
  private readonly child: ChildProcess;
  private fail = (_reason: string): void => {};
  private isEnded = false;

  constructor(acceptsAny: boolean, signal: AbortSignal) {
    // Dawn and the drivers warn of every back end that a machine lacks.
    const stdio = ["ignore", "ignore", "ignore", "ipc"] as const;
    this.child = fork(CARD_SCRIPT, [acceptsAny ? "any" : "quick"], { stdio: [...stdio], execArgv: [] });
    this.failed = new Promise((resolve) => {
      this.fail = resolve;
    });
    this.opened = new Promise((resolve, reject) => {
      void this.failed.then((reason) => reject(new KrechyError(reason)));
      this.child.on("exit", () => setImmediate(() => reject(new NoCardError("the search has ended"))));
      this.child.on("message", (message: CardMessage) => {
        if ("thread" in message) this.threads[message.thread]?.hear(message);
        else if (message.kind === "open") resolve(message.facts);
        else if (message.kind === "fault") this.fail(message.reason);
        else reject(new NoCardError(message.reason));
      });
    });
    this.opened.catch(() => this.end());
    this.child.on("error", (error) => this.end(messageOf(error)));
    this.child.on("exit", (code, signal) => this.end(`its process crashed, with ${signal ?? `exit code ${code}`}`));
    signal.addEventListener("abort", () => this.end());
  }

  send(request: CardRequest): void {
    if (this.isEnded) this.threads[request.thread]?.handBack();
    // If this cannot be sent, the process has ended, which its own event tells.
    else this.child.send(request, () => {});
  }

  end(fault?: string): void {
    if (fault && !this.isEnded) this.fail(fault);
    this.isEnded = true;
    this.child.kill("SIGKILL");
    for (const thread of this.threads) thread.handBack();
  }
}

class RemoteThread implements Thread {
  private task?: { onProgress: OnProgress; settle: (outcome: Outcome) => void; soFar: Result };
  private stopTimer?: NodeJS.Timeout;

  constructor(
    private readonly driver: Driver,
    private readonly index: number,
  ) {}

  run(task: ThreadTask, onProgress: OnProgress): Promise<Outcome> {
    return new Promise((settle) => {
      this.task = { onProgress, settle, soFar: { done: false, work: NO_WORK, outgrown: 0 } };
      this.driver.send({ thread: this.index, task });
    });
  }

  stop(): void {
    if (!this.task) return;
    this.stopTimer ??= setTimeout(() => this.driver.end("it no longer answers"), STOP_TIMEOUT_MS);
    this.driver.send({ thread: this.index });
  }

  async close(): Promise<void> {
    this.driver.end();
  }

  hear(message: Extract<CardMessage, { thread: number }>): void {
    if (message.kind !== "progress") {
      const { thread: _thread, ...outcome } = message;
      this.settle(outcome);
    } else if (this.task) {
      Object.assign(this.task.soFar, { work: message.work }, message.best && { best: message.best });
      this.task.onProgress(message);
    }
  }

  handBack(): void {
    if (this.task) this.settle({ kind: "result", result: this.task.soFar });
  }

  private settle(outcome: Outcome): void {
    clearTimeout(this.stopTimer);
    this.stopTimer = undefined;
    this.task?.settle(outcome);
    this.task = undefined;
  }
}
