/** What a hunt has found out besides its best game, for the local and the farm commands alike. */
import { type Counts, countOf, type Estimate, type HuntView } from "@krechy/shared";
import { formatDuration, formatExact, formatTable } from "./figures.ts";
import { describeNextGoal, describeProof } from "./proof-wording.ts";

export const HOPELESS =
  "This is hopeless: it would keep a thousand threads busy for more than a year. Fix more moves, or ask for less.";

const percent = new Intl.NumberFormat("en", { style: "percent", maximumSignificantDigits: 2, roundingMode: "floor" });

/** Below it, a percentage is a row of zeros. */
const LEAST_SHOWN_SHARE = 1e-4;

/** With fewer, an estimate of what is unseen means little. */
const FEWEST_TELLING_ISLANDS = 10;

export function describeShare(share: number): string {
  return share < LEAST_SHOWN_SHARE ? `under ${percent.format(LEAST_SHOWN_SHARE)}` : percent.format(share);
}

/** "12% done, about 3m 05s left (1m 10s to 9m 30s)". */
export function describeEstimate({ share, secondsLeft, low, high }: Estimate): string {
  return `${describeShare(share)} done, about ${formatDuration(secondsLeft)} left (${formatDuration(low)} to ${formatDuration(high)})`;
}

/** Whole sentences, and the table of a count. */
export function findingsOf(hunt: HuntView): string[] {
  const { estimate, counts, audits, unseen, stoppedBy } = hunt;
  const isOpen = stoppedBy !== "exhausted" && stoppedBy !== "incomplete";
  return [
    ...describeProof(hunt),
    ...describeNextGoal(hunt),
    counts && counts.positions.length > 0 && tabulateCounts(counts),
    isOpen && estimate && `It is ${describeEstimate(estimate)}.`,
    isOpen && estimate?.hopeless && HOPELESS,
    unseen && unseen.islands >= FEWEST_TELLING_ISLANDS && describeUnseen(unseen),
    audits && audits.audited + audits.pending + audits.mismatches > 0 && describeAudits(audits),
    ...describeDoubt(hunt),
  ].filter((line) => typeof line === "string");
}

/** How much of what a hunt claims rests on one worker's word, if any does, and what to do about it. */
export function describeDoubt({ audits, audit, state }: HuntView): string[] {
  if (!audits?.unconfirmed) return [];
  const doubt = `Unconfirmed: ${formatExact(audits.unconfirmed)} of ${countOf(audits.jobs, "job")} rest on one worker's word.`;
  if (audit < 1) return [`${doubt} Raising --audit to 1 confirms them.`];
  if (audits.pending > 0 || state !== "finished") return [doubt];
  return [`${doubt} Give --audit 1 again; if an earlier release has kept no record of them, start the hunt anew.`];
}

export function tabulateCounts({ positions, upToSymmetry }: Counts): string {
  const rows = positions.map((all, index) => [index + 1, inFull(all), inFull(upToSymmetry[index])]);
  return formatTable(["moves", "positions", "up to symmetry"], rows);
}

/** The deepest that a count has finished. */
export function describeDepths({ counts, confirmed }: HuntView): string[] {
  const all = counts?.positions.at(-1);
  if (!counts || all === undefined) return [];
  return [
    `Depth ${counts.positions.length}: ${inFull(all)} positions, ${inFull(counts.upToSymmetry.at(-1))} up to symmetry${confirmed ? "" : " (unconfirmed)"}.`,
  ];
}

function inFull(digits = "0"): string {
  return BigInt(digits).toLocaleString("en");
}

function describeUnseen({ least, islands, families, once, chance, more }: NonNullable<HuntView["unseen"]>): string {
  return (
    `${formatExact(islands)} fresh islands ended on ${least} or more, in ${families} ${families === 1 ? "family" : "families"}, ` +
    `${once} of them reached only once. The next such island is new with a chance of about ${percent.format(chance)}` +
    (more > 0 ? `, and some ${more} or more families are still unseen.` : ".")
  );
}

function describeAudits({ jobs, audited, pending, mismatches }: NonNullable<HuntView["audits"]>): string {
  return [
    `Audits: ${formatExact(audited)} of ${countOf(jobs, "job")} ran a second time`,
    pending > 0 ? `, ${formatExact(pending)} still to run` : "",
    mismatches > 0 ? `; ${countOf(mismatches, "result")} proved wrong and had to be done again.` : ".",
  ].join("");
}
