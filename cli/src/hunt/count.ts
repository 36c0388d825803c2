/** `krechy count`: the ordinary hunt, with a table for its result. */
import {
  COUNT_EXTENSION,
  type CountReport,
  type HuntViewOf,
  KrechyError,
  plainText,
  reportOfCount,
  writeBFile,
  writeCountReport,
} from "@krechy/shared";
import { formatDuration } from "../output/figures.ts";
import { describeDoubt, progressOf, tabulateCounts } from "../output/findings.ts";
import { describeWork, warningsOf } from "../output/hunt-wording.ts";
import { saveFile, writeFault } from "../system/game-file.ts";
import { replaceFile } from "../system/replace-file.ts";
import { checkOutput } from "./local.ts";
import { type HuntFlags, hunt, type Outcome } from "./run.ts";
import { describeEnding } from "./summary.ts";

type Count = HuntViewOf<"count">;
type CountFlags = Omit<HuntFlags, "strategy" | "web"> & { readonly report?: string; readonly bFile?: string };

export async function count(flags: CountFlags): Promise<void> {
  await checkOutput("--report", flags.report, [flags.from]);
  await checkOutput("--b-file", flags.bFile, [flags.from]);
  await hunt({ ...flags, strategy: "count", web: false }, conclude);
}

async function conclude({ hunt: detail, game, file }: Outcome, flags: CountFlags): Promise<void> {
  const hunt = detail as Count;
  const report = reportOfCount(hunt, { ...game, moves: game.moves.slice(0, hunt.prefix) });
  console.log(flags.json ? writeCountReport(report).trimEnd() : tabulateCounts(hunt.counts));
  if (report.positions.length > 0) await saveReport(report, file.replace(/txt$/, COUNT_EXTENSION), flags);
  describeRun(hunt);
}

async function saveReport(report: CountReport, kept: string, flags: CountFlags): Promise<void> {
  await replaceFile(kept, writeCountReport(report)).catch((error) => {
    throw writeFault(kept, error);
  });
  if (flags.report !== undefined) await saveFile(flags.report, writeCountReport(report));
  if (flags.bFile !== undefined) await saveFile(flags.bFile, writeBFile(report));
  const twice = report.countedTwice ? `Two rounds agree up to depth ${report.countedTwice}. ` : "";
  console.error(`${report.counted} ${twice}Report: ${plainText(flags.report ?? kept)}`);
}

function describeRun(hunt: Count): void {
  const { counts, stoppedBy, seconds, threadSeconds, depth } = hunt;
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
  console.error([`${finished}.`, ...progressOf(hunt), describeEnding(hunt)].join(" "));
}
