/** `krechy prove`: the ordinary hunt, with the words and the report of a proof. */
import {
  drawTextBoard,
  type HuntView,
  type HuntViewOf,
  PROOF_EXTENSION,
  plainText,
  writeProofReport,
} from "@krechy/shared";
import { checkOutput } from "../hunt/local.ts";
import { type HuntFlags, hunt, type Outcome } from "../hunt/run.ts";
import { describeEnding, resultAsJson } from "../hunt/summary.ts";
import { formatDuration } from "../output/figures.ts";
import { findingsOf } from "../output/findings.ts";
import { describeWork } from "../output/hunt-wording.ts";
import { saveFile } from "../system/game-file.ts";

type ProveFlags = Omit<HuntFlags, "strategy" | "from" | "web"> & { readonly report?: string };

export async function prove(file: string | undefined, flags: ProveFlags): Promise<void> {
  await checkOutput("--report", flags.report, [file]);
  await hunt(
    { ...flags, strategy: "prove", from: file, web: false },
    { conclude: (outcome) => conclude(outcome, flags) },
  );
}

async function conclude({ hunt, game, file, out }: Outcome, flags: ProveFlags): Promise<void> {
  const { json } = flags;
  const { report } = hunt;
  const reportFile = report ? (flags.report ?? file.replace(/txt$/, PROOF_EXTENSION)) : null;
  try {
    if (report && reportFile) await saveFile(reportFile, writeProofReport(report));
  } finally {
    const prefix = report?.prefix ?? proofOf(hunt).next ?? hunt.prefix;
    const proof = { prefix, proven: report !== undefined, report: reportFile };
    const outcome = { hunt, game, file: out ?? file };
    console.log(json ? JSON.stringify({ ...resultAsJson(hunt, game, file), ...proof }) : describe(outcome, reportFile));
  }
}

function proofOf(hunt: HuntView): HuntViewOf<"prove">["proof"] {
  return (hunt as HuntViewOf<"prove">).proof;
}

function describe({ hunt, game, file }: Outcome, reportFile: string | null): string {
  const { seconds, threadSeconds, stoppedBy, score, outgrown } = hunt;
  return [
    drawTextBoard(game, { compact: true }),
    `${describeWork(hunt)} in ${formatDuration(seconds)} (${formatDuration(threadSeconds)} of thread time).`,
    stoppedBy !== "exhausted" && describeEnding(hunt),
    outgrown > 0 && "Some games outgrew the kernel's board or move buffer, and had to be left out.",
    proofOf(hunt).from === null && `Nothing is proven. The best game so far has ${score} moves.`,
    ...findingsOf(hunt),
    `Transcript: ${plainText(file)}`,
    reportFile && `Report: ${plainText(reportFile)}`,
  ]
    .filter(Boolean)
    .join("\n");
}
