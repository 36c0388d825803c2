/** The one place that turns a failure into an answer. */
import {
  codeOf,
  describeProblem,
  ERROR_STATUS,
  type ErrorCode,
  KrechyError,
  type Problem,
  toVerdict,
} from "@krechy/shared";
import type { ErrorRequestHandler } from "express";
import type { Logger } from "pino";
import { IllegalGameError } from "../hunts/plan.ts";
import type { Store } from "../store/store.ts";
import { echo } from "./input.ts";
import type { Uploads } from "./uploads.ts";

export function answerErrors(
  store: Store,
  uploads: Uploads,
  log: Logger,
  count: (code: ErrorCode) => void,
): ErrorRequestHandler {
  return (error, request, response, _next) => {
    const problem = problemOf(store.explain(error));
    const isHugeGame = problem.reason === "illegal-game" && problem.error.code === "too-large";
    const code = isHugeGame ? "too-large" : codeOf(problem);
    const message = describeProblem(problem);
    const facts = { method: request.method, path: echo(request.path), code };
    if (code === "internal") log.error({ ...facts, err: error }, "a request failed");
    else log.debug(facts, message);
    count(code);
    // What is left of a body is thrown away, or the client might never get to read its refusal.
    uploads.pace(request);
    if (response.headersSent) return void response.destroy();
    if (problem.reason === "busy" || problem.reason === "upload-stalled") response.set("Retry-After", "1");
    // An illegal game gets what `verify --json` prints, so there `error.code` names the game's own fault.
    const verdict = error instanceof IllegalGameError ? { ...toVerdict(error.reading), field: error.field } : undefined;
    response.status(ERROR_STATUS[code]).json({ ...verdict, error: { code, ...verdict?.error, message, problem } });
  };
}

function problemOf(error: unknown): Problem {
  if (error instanceof KrechyError) return error.problem ?? { reason: "trouble", detail: error.message };
  // Express and its parts mark the faults of a request with a status.
  const { status = 500, message = "" } = error as { status?: number; message?: string };
  return status < 500 ? { reason: "malformed", detail: echo(message) } : { reason: "internal" };
}
