/** The limits that let a worker end by itself, as a batch job must. */
import { KrechyError } from "@krechy/shared";
import type { Logger } from "pino";
import type { Crew } from "./crew.ts";

const LOOK_MS = 100;

/** In seconds. */
export interface TimeLimits {
  readonly time?: number;
  readonly exitWhenIdle?: number;
  readonly giveUpAfter?: number;
}

interface Watched {
  readonly crew: Crew;
  /** Why the farm cannot be reached, if it cannot. */
  readonly trouble: () => string | undefined;
  readonly log: Logger;
}

export interface Timekeeper {
  /** Set if the worker was ended for want of a farm. */
  failure?: KrechyError;
  stop(): void;
}

export function keepTime(limits: TimeLimits, { crew, trouble, log }: Watched): Timekeeper {
  const { time = Infinity, exitWhenIdle = Infinity, giveUpAfter } = limits;
  const clock = (): number => performance.now() / 1000;
  const startedAt = clock();
  let busyAt = startedAt;
  let reachedAt: number | undefined;
  // A job may begin and end between two looks.
  crew.eachPool((pool) =>
    pool.on("report", () => {
      busyAt = clock();
    }),
  );

  const look = (): void => {
    const now = clock();
    const problem = trouble();
    if (crew.busy > 0) busyAt = now;
    if (!problem) reachedAt = now;
    const isTimeUp = now - startedAt >= time;
    const isIdle = now - busyAt >= exitWhenIdle;
    const awaySeconds = now - (reachedAt ?? startedAt);
    // Exit 0 would tell a scheduler that there was nothing to do, which a worker without a farm cannot know.
    const isInVain =
      (isTimeUp && reachedAt === undefined) || (giveUpAfter === undefined ? isIdle : awaySeconds >= giveUpAfter);
    if (problem && isInVain) {
      timekeeper.failure = new KrechyError(`gave up after ${Math.round(awaySeconds)} s, as ${problem}`);
      crew.end("abandon");
    } else if (isTimeUp) {
      log.info("The time is up; handing the jobs back");
      crew.end("handBack");
    } else if (isIdle && !problem) {
      log.info(`No job has come for ${exitWhenIdle} s`);
      crew.end("handBack");
    } else {
      return;
    }
    timekeeper.stop();
  };
  const timer = setInterval(look, LOOK_MS);
  const timekeeper: Timekeeper = { stop: () => clearInterval(timer) };
  return timekeeper;
}
