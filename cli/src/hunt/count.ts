/** `krechy count`: the ordinary hunt, with a table for its result. */
import { type HuntViewOf, KrechyError } from "@krechy/shared";
import { formatDuration } from "../output/figures.ts";
import { describeDoubt, progressOf, tabulateCounts } from "../output/findings.ts";
import { describeWork, warningsOf } from "../output/hunt-wording.ts";
import { inScratchFolder } from "./local.ts";
import { type HuntFlags, hunt } from "./run.ts";
import { describeEnding } from "./summary.ts";

type Count = HuntViewOf<"count">;
type CountFlags = Omit<HuntFlags, "strategy" | "web" | "data"> & { readonly data?: string };

export async function count(flags: CountFlags): Promise<void> {
  const countIn = (data: string): Promise<void> =>
    hunt(
      { ...flags, strategy: "count", web: false, data },
      { conclude: async (outcome) => conclude(outcome.hunt as Count, flags) },
    );
  await (flags.data === undefined ? inScratchFolder(countIn) : countIn(flags.data));
}

function conclude(hunt: Count, { json, data }: CountFlags): void {
  const { counts, stoppedBy, seconds, threadSeconds, depth } = hunt;
  console.log(json ? countsAsJson(hunt) : tabulateCounts(counts));
  console.error(
    `${describeWork(hunt)} visited in ${formatDuration(seconds)} (${formatDuration(threadSeconds)} of thread time).`,
  );
  if (stoppedBy === "exhausted") {
    for (const doubt of describeDoubt(hunt)) console.error(doubt);
    return;
  }
  const finished = `${counts.positions.length} of ${depth} depths are finished`;
  if (stoppedBy === "incomplete") {
    const [cause = "some positions outgrew the kernel's board"] = warningsOf(hunt);
    throw new KrechyError(`only ${finished}: ${cause}`);
  }
  const ending =
    data === undefined ? "Nothing is kept; with --data, a count goes on where it stopped." : describeEnding(hunt);
  console.error([`${finished}.`, ...progressOf(hunt), ending].join(" "));
}

/** Every digit is written, also past 2^53, where a reader needs big integers to keep them. */
function countsAsJson({ counts, depth, stoppedBy, confirmed, audits }: Count): string {
  const { positions, upToSymmetry } = counts;
  const standing = JSON.stringify({ depth, finished: stoppedBy === "exhausted", stoppedBy, confirmed, audits });
  return `{"positions":[${positions}],"upToSymmetry":[${upToSymmetry}],${standing.slice(1)}`;
}
