/** What the `farm` commands say of hunts and workers. */
import {
  categoryLabel,
  countOf,
  DEFAULT_WEIGHT,
  findsGames,
  formatSettings,
  type HuntDetail,
  type HuntView,
  isAtHand,
  isTree,
  isUnconfirmed,
  isUnserved,
  plainText,
  type Status,
  timeLeftOf,
  type WorkerView,
} from "@krechy/shared";
import { formatCount, formatDuration, formatTable } from "../output/figures.ts";
import { describeShare, findingsOf } from "../output/findings.ts";
import { describeLimit, describeWork, limitsSetOn, traitsOf, warningsOf } from "../output/hunt-wording.ts";

/** Running hunts are all listed, and others fill the table up to this many rows. */
const LISTED_HUNTS = 10;
const LISTED_FAILURES = 5;
const MAX_TROUBLE_LENGTH = 600;

interface Column {
  readonly heading: string;
  readonly cell: (hunt: HuntView) => string | number | null;
  readonly isLive?: true;
  /** If it is given, the column is left out unless it holds for some hunt. */
  readonly isTelling?: (hunt: HuntView) => boolean;
}

const COLUMNS: readonly Column[] = [
  { heading: "hunt", cell: ({ id }) => id },
  { heading: "name", cell: ({ name }) => name, isTelling: ({ name }) => name !== null },
  { heading: "state", cell: stateOf },
  { heading: "variant", cell: categoryLabel },
  { heading: "search", cell: ({ strategy, settings }) => `${strategy} ${formatSettings(settings)}`.trim() },
  { heading: "weight", cell: ({ weight }) => weight, isTelling: ({ weight }) => weight !== DEFAULT_WEIGHT },
  { heading: "best", cell: ({ score, strategy }) => (findsGames(strategy) ? score : null) },
  {
    heading: "done",
    cell: (hunt) => (isTree(hunt) && hunt.estimate ? describeShare(hunt.estimate.share) : null),
    isTelling: (hunt) => timeLeftOf(hunt) !== undefined,
  },
  { heading: "time", cell: ({ seconds }) => formatDuration(seconds) },
  { heading: "thread time", cell: ({ threadSeconds }) => formatDuration(threadSeconds) },
  { heading: "moves", cell: ({ moves }) => formatCount(moves) },
  { heading: "moves/s", cell: ({ movesPerSecond }) => formatCount(movesPerSecond), isLive: true },
  { heading: "threads", cell: ({ threads }) => threads, isLive: true },
  { heading: "until", cell: (hunt) => limitsOf(hunt) || null },
];

export function describeHunt(hunt: HuntView): string {
  const { id, name, weight, score, seconds } = hunt;
  const traits = [
    ...traitsOf(hunt),
    weight !== DEFAULT_WEIGHT && `weight ${weight}`,
    limitsOf(hunt) && `until ${limitsOf(hunt)}`,
  ];
  const standing =
    findsGames(hunt.strategy) && (seconds > 0 || score > 0) ? ` Best ${score} after ${formatDuration(seconds)}.` : "";
  return `Hunt ${id}${name ? ` (${plainText(name)})` : ""} is ${stateOf(hunt)}: ${traits.filter(Boolean).join(", ")}.${standing}`;
}

export function describeDetail(hunt: HuntDetail, { isLive = true } = {}): string {
  const { state, threadSeconds, threads, movesPerSecond, gameId, failedJobs, outgrown } = hunt;
  const lines = [
    describeHunt(hunt),
    `${describeWork(hunt)} so far, in ${formatDuration(threadSeconds)} of thread time.`,
    ...warningsOf(hunt).map((warning) => `Warning: ${warning}`),
    ...findingsOf(hunt),
    isLive && state === "running" && `${countOf(threads, "thread")} at ${formatCount(movesPerSecond)} moves a second.`,
    gameId !== null && `Its best is game ${gameId}, unbeaten for ${formatDuration(hunt.secondsSinceGain)}.`,
    outgrown > 0 && `${countOf(outgrown, "game")} outgrew the kernel, and had to be left out.`,
    failedJobs > 0 && `${countOf(failedJobs, "job")} kept failing, and had to be set aside:`,
    ...hunt.failures.slice(0, LISTED_FAILURES).map(({ jobId, reason }) => `  job ${jobId}: ${plainText(reason)}`),
  ];
  return lines.filter(Boolean).join("\n");
}

export function describeStatus({ hunts, workers, movesPerSecond, trouble }: Status): string {
  const present = workers.filter(({ state }) => isAtHand(state));
  const sum = (field: "threads" | "busy"): number => present.reduce((total, worker) => total + worker[field], 0);
  const fleet =
    present.length === 0
      ? "No worker is at hand, so nothing is searched; start one with krechy worker."
      : `${countOf(present.length, "worker")}, ${sum("busy")} of ${countOf(sum("threads"), "thread")} busy, ` +
        `${formatCount(movesPerSecond)} moves a second.`;
  const ending = trouble ? `Trouble: ${plainText(trouble.detail, MAX_TROUBLE_LENGTH)}.` : fleet;
  const unserved = hunts
    .filter(isUnserved)
    .map(({ id }) => `Hunt ${id} waits: no worker at hand has its search in the coordinator's version. Upgrade one.`);
  return [tabulateHunts(hunts), workers.length > 0 && tabulateWorkers(workers), ...unserved, ending]
    .filter(Boolean)
    .join("\n\n");
}

/** Without the columns that only a running coordinator knows. */
export function tabulateStoredHunts(hunts: readonly HuntView[]): string {
  return tabulate(
    hunts,
    COLUMNS.filter(({ isLive }) => !isLive),
  );
}

function tabulateHunts(hunts: readonly HuntView[]): string {
  if (hunts.length === 0) return "There is no hunt yet; start one with krechy farm start.";
  const listed = hunts.filter(({ state }, index) => state === "running" || index < LISTED_HUNTS);
  return tabulate(listed, COLUMNS) + (listed.length < hunts.length ? "\nAdd --json to see older hunts." : "");
}

function tabulate(hunts: readonly HuntView[], columns: readonly Column[]): string {
  const shown = columns.filter(({ isTelling }) => !isTelling || hunts.some(isTelling));
  const rows = hunts.map((hunt) => shown.map(({ cell }) => cell(hunt)));
  return formatTable(
    shown.map(({ heading }) => heading),
    rows,
  );
}

function tabulateWorkers(workers: readonly WorkerView[]): string {
  const reasonOf = ({ reason, lacks }: WorkerView): string =>
    reason ?? (lacks.length > 0 ? `it lacks ${lacks.join(", ")}` : "");
  const rows = workers.map((worker) => {
    const { name, state, threads, busy, movesPerSecond } = worker;
    return [name, state, threads, busy, formatCount(movesPerSecond), reasonOf(worker)];
  });
  const note = workers.some(reasonOf) ? "reason" : "";
  return formatTable(["worker", "state", "threads", "busy", "moves/s", note], rows);
}

function stateOf(hunt: HuntView): string {
  const { state, stoppedBy } = hunt;
  const notes = [stoppedBy, isUnconfirmed(hunt) && "unconfirmed"].filter(Boolean);
  return notes.length > 0 ? `${state} (${notes.join(", ")})` : state;
}

function limitsOf(hunt: HuntView): string {
  return limitsSetOn(hunt)
    .map(({ name, limit }) => describeLimit(name, limit))
    .join(" or ");
}
