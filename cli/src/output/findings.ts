/** What a hunt has found out besides its best game, for the local and the farm commands alike. */
import {
  type AuditTotals,
  type Counts,
  countOf,
  type Estimate,
  type HuntView,
  isTree,
  type TreeView,
  wordsOfHunt,
} from "@krechy/shared";
import { formatDuration, formatExact, formatTable } from "./figures.ts";

export const HOPELESS =
  "This is hopeless: it would keep a thousand threads busy for more than a year. Fix more moves, or ask for less.";

const percent = new Intl.NumberFormat("en", { style: "percent", maximumSignificantDigits: 2, roundingMode: "floor" });

/** Below it, a percentage is a row of zeros. */
const LEAST_SHOWN_SHARE = 1e-4;

export function describeShare(share: number): string {
  return share < LEAST_SHOWN_SHARE ? `under ${percent.format(LEAST_SHOWN_SHARE)}` : percent.format(share);
}

/** "12% done, about 3m 05s left (1m 10s to 9m 30s)". */
export function describeEstimate({ share, secondsLeft, low, high }: Estimate): string {
  return `${describeShare(share)} done, about ${formatDuration(secondsLeft)} left (${formatDuration(low)} to ${formatDuration(high)})`;
}

/** Whole sentences, and the table of a count. */
export function findingsOf(hunt: HuntView): string[] {
  const { claim, verdict, remarks } = wordsOfHunt(hunt);
  const settled = claim && (hunt.strategy === "count" ? tabulateCounts(hunt.counts) : claim);
  return [...[settled, verdict].flatMap((line) => line || []), ...remarks, ...(isTree(hunt) ? progressOf(hunt) : [])];
}

/** How far an exhaustive hunt has come, and how well that is checked. */
export function progressOf(hunt: TreeView): string[] {
  const { estimate, audits, stoppedBy } = hunt;
  const isOpen = stoppedBy !== "exhausted" && stoppedBy !== "incomplete";
  return [
    isOpen && estimate && `It is ${describeEstimate(estimate)}.`,
    isOpen && estimate?.hopeless && HOPELESS,
    audits.audited + audits.pending + audits.mismatches > 0 && describeAudits(audits),
    ...describeDoubt(hunt),
  ].filter((line) => typeof line === "string");
}

/** How much of what a hunt claims rests on one worker's word, if any does, and what to do about it. */
export function describeDoubt({ audits, audit, state }: TreeView): string[] {
  if (audits.unconfirmed === 0) return [];
  const doubt = `Unconfirmed: ${formatExact(audits.unconfirmed)} of ${countOf(audits.jobs, "job")} rest on one worker's word.`;
  if (audit < 1) return [`${doubt} Raising --audit to 1 confirms them.`];
  if (audits.pending > 0 || state !== "finished") return [doubt];
  return [`${doubt} Give --audit 1 again; if an earlier release has kept no record of them, start the hunt anew.`];
}

export function tabulateCounts({ positions, upToSymmetry }: Counts): string {
  const rows = positions.map((all, index) => [index + 1, inFull(all), inFull(upToSymmetry[index])]);
  return formatTable(["moves", "positions", "up to symmetry"], rows);
}

function inFull(digits = "0"): string {
  return BigInt(digits).toLocaleString("en");
}

function describeAudits({ jobs, audited, pending, mismatches }: AuditTotals): string {
  return [
    `Audits: ${formatExact(audited)} of ${countOf(jobs, "job")} ran a second time`,
    pending > 0 ? `, ${formatExact(pending)} still to run` : "",
    mismatches > 0 ? `; ${countOf(mismatches, "result")} proved wrong and had to be done again.` : ".",
  ].join("");
}
