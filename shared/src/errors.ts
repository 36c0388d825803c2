import { codeOf, describeProblem, type Problem } from "./protocol/problems.ts";

export * from "./protocol/problems.ts";

/** A failure that its message explains in full: what failed, where, and what to do. It is shown without a stack. */
export class KrechyError extends Error {
  /** What the message was made from, if this is one of the farm's refusals. */
  problem?: Problem;
}

/** The caller asked for something that makes no sense: exit code 2 on the command line, 400 over HTTP. */
export class UsageError extends KrechyError {}

/** The error to throw for a problem. */
export function problemError(problem: Problem): KrechyError {
  const Kind = codeOf(problem) === "bad-request" ? UsageError : KrechyError;
  return Object.assign(new Kind(describeProblem(problem)), { problem });
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
