/** `krechy prove`: the ordinary hunt, with the words and the report of a proof. */
import { resolve } from "node:path";
import { viewsAtRest } from "@krechy/coordinator";
import {
  drawTextBoard,
  type HuntView,
  type HuntViewOf,
  isCountReport,
  PROOF_EXTENSION,
  plainText,
  UsageError,
  writeProofReport,
} from "@krechy/shared";
import { checkOutput } from "../hunt/local.ts";
import { type HuntFlags, hunt, type Outcome } from "../hunt/run.ts";
import { describeEnding, resultAsJson } from "../hunt/summary.ts";
import { formatDuration } from "../output/figures.ts";
import { findingsOf } from "../output/findings.ts";
import { describeWork } from "../output/hunt-wording.ts";
import { saveFile, toJsonLine } from "../system/game-file.ts";
import { readStore } from "../system/read-store.ts";
import { saveCertificate } from "./certificate-file.ts";

type ProveFlags = Omit<HuntFlags, "strategy" | "from" | "web"> & {
  readonly report?: string;
  readonly certificate?: string;
};

export async function prove(file: string | undefined, flags: ProveFlags): Promise<void> {
  const { report, certificate, out } = flags;
  await checkOutput("--report", report, [file]);
  await checkOutput("--certificate", certificate, [file]);
  if (certificate !== undefined && [report, out].some((other) => other && resolve(other) === resolve(certificate))) {
    throw new UsageError("--certificate names the same file as another flag; give each its own");
  }
  const set = certificate === undefined ? flags.set : { ...flags.set, certificate: 1 };
  await hunt({ ...flags, set, strategy: "prove", from: file, web: false }, conclude);
}

async function conclude({ hunt, game, file, out }: Outcome, flags: ProveFlags): Promise<void> {
  const { json } = flags;
  const report = isCountReport(hunt.report) ? undefined : hunt.report;
  const reportFile = report ? (flags.report ?? file.replace(/txt$/, PROOF_EXTENSION)) : null;
  let certificate: string | null = null;
  try {
    if (report && reportFile) await saveFile(reportFile, writeProofReport(report));
    if (flags.certificate !== undefined && proofOf(hunt).from !== null) {
      await writeCertificate(flags.certificate, flags.data, hunt.id);
      certificate = flags.certificate;
    }
  } finally {
    const prefix = report?.prefix ?? proofOf(hunt).next ?? hunt.prefix;
    const proof = { prefix, proven: report !== undefined, report: reportFile, certificate };
    const outcome = { hunt, game, file: out ?? file };
    console.log(json ? toJsonLine({ ...resultAsJson(hunt, game, file), ...proof }) : describe(outcome, proof));
  }
}

function writeCertificate(path: string, data: string, id: number): Promise<void> {
  return readStore(data, (store) => saveCertificate(path, () => viewsAtRest(store).certificate(id) ?? []));
}

function proofOf(hunt: HuntView): HuntViewOf<"prove">["proof"] {
  return (hunt as HuntViewOf<"prove">).proof;
}

function describe({ hunt, game, file }: Outcome, written: Record<"report" | "certificate", string | null>): string {
  const { seconds, threadSeconds, stoppedBy, score, outgrown } = hunt;
  return [
    drawTextBoard(game, { compact: true }),
    `${describeWork(hunt)} in ${formatDuration(seconds)} (${formatDuration(threadSeconds)} of thread time).`,
    stoppedBy !== "exhausted" && describeEnding(hunt),
    outgrown > 0 && "Some games outgrew the kernel's board or move buffer, and had to be left out.",
    proofOf(hunt).from === null && `Nothing is proven. The best game so far has ${score} moves.`,
    ...findingsOf(hunt),
    `Transcript: ${plainText(file)}`,
    written.report && `Report: ${plainText(written.report)}`,
    written.certificate && `Certificate: ${plainText(written.certificate)}`,
  ]
    .filter(Boolean)
    .join("\n");
}
