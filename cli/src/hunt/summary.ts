/** What `krechy hunt` says before and after the search. */
import {
  categoryIn,
  countOf,
  describeStanding,
  drawTextBoard,
  findsGames,
  type Game,
  type HuntView,
  isSolved,
  isTree,
  isUnconfirmed,
  LIMIT_NAMES,
  LIMIT_TABLE,
  type LimitKind,
  type LimitStop,
  plainText,
  STRATEGY_TABLE,
  type StopReason,
  writeTranscript,
} from "@krechy/shared";
import { flagOf } from "../flags/search.ts";
import { formatDuration } from "../output/figures.ts";
import { findingsOf } from "../output/findings.ts";
import { describeWork, traitsOf } from "../output/hunt-wording.ts";

export function describeOpening(hunt: HuntView, threads: number): string {
  const { id, state, seconds, score } = hunt;
  const title = `Hunt ${id}: ${traitsOf(hunt).join(", ")}`;
  if (isFinishedPrefix(hunt))
    return hunt.prefix === 0
      ? `${title}. That start allows no move.`
      : `${title}. That game is finished: no move is left. Use --prefix to free its ending.`;
  const audits = isTree(hunt) && hunt.audits.pending > 0 ? ` Running ${countOf(hunt.audits.pending, "audit")}.` : "";
  if (state === "finished") return `${title}. It has ended already.${audits}`;
  const best = findsGames(hunt.strategy) ? ` and a best of ${score}` : "";
  const resumed = seconds > 0 ? ` Going on from ${formatDuration(seconds)}${best}.` : "";
  return `${title}, ${countOf(threads, "thread")}.${resumed} Ctrl-C stops it.`;
}

export function describeResult(hunt: HuntView, game: Game, path: string): string {
  const { score, variant, seconds, threadSeconds, outgrown, failedJobs, gameId } = hunt;
  const work = `${describeWork(hunt)} in ${formatDuration(seconds)} (${formatDuration(threadSeconds)} of thread time).`;
  if (!findsGames(hunt.strategy)) return [...findingsOf(hunt), work, describeEnding(hunt)].join("\n");
  const lines = [
    drawTextBoard(game, { compact: true }),
    `Score ${score} in ${variant}: ${describeStanding(hunt, score)}.`,
    work,
    describeEnding(hunt),
    ...findingsOf(hunt),
  ];
  if (outgrown > 0)
    lines.push(`${countOf(outgrown, "game")} outgrew the kernel's board or move buffer, and had to be left out.`);
  if (failedJobs > 0) lines.push(`${countOf(failedJobs, "job")} kept failing, and had to be set aside.`);
  lines.push(`Transcript: ${plainText(path)}${gameId === null ? "" : ` (game ${gameId})`}`);
  return lines.join("\n");
}

export function resultAsJson(hunt: HuntView, game: Game, file: string): object {
  const { score, games, moves, positions, seconds, stoppedBy, strategy, seed, gameId, outgrown, failedJobs } = hunt;
  const totals = { games, moves, positions, seconds, threadSeconds: hunt.threadSeconds, stoppedBy };
  const particulars = { hunt: hunt.id, strategy, seed, gameId, outgrown, failedJobs, file };
  const status = Object.fromEntries(Object.entries(hunt).filter(([field]) => field in STRATEGY_TABLE[strategy].status));
  return { score, ...categoryIn(hunt), transcript: writeTranscript(game), ...totals, ...particulars, ...status };
}

const LIMIT_ENDINGS: Readonly<Record<LimitKind, (noun: string) => string>> = {
  score: () => "The target is reached",
  seconds: (noun) => `The ${noun} is up`,
  count: (noun) => `The ${noun} are spent`,
};

const ENDINGS: Readonly<Record<Exclude<StopReason, LimitStop>, string>> = {
  exhausted: "The search is exhausted: no longer game begins with these moves.",
  incomplete: "The search is incomplete: a longer game may exist.",
  user: "The hunt was stopped; the same command goes on with it.",
  signal: "Interrupted; the same command goes on from here.",
};

export function describeEnding(hunt: HuntView): string {
  if (isFinishedPrefix(hunt)) return "The given game is already finished.";
  if (hunt.stoppedBy === "exhausted" && isUnconfirmed(hunt))
    return "The search has come to its end, but is unconfirmed.";
  if (hunt.strategy === "count" && hunt.stoppedBy === "exhausted") return "The count is finished.";
  if (hunt.strategy === "count" && hunt.stoppedBy === "incomplete") return "The count is incomplete.";
  const name = LIMIT_NAMES.find((each) => LIMIT_TABLE[each].stop === hunt.stoppedBy);
  if (!name) return ENDINGS[(hunt.stoppedBy ?? "signal") as keyof typeof ENDINGS];
  const { kind, noun } = LIMIT_TABLE[name];
  const advice = !isTree(hunt) && isSolved(hunt) ? "" : `; raise ${flagOf(name)} to go on`;
  return `${LIMIT_ENDINGS[kind](noun)}${advice}.`;
}

function isFinishedPrefix({ stoppedBy, score, prefix, positions }: HuntView): boolean {
  return stoppedBy === "exhausted" && score === prefix && positions === 0;
}
