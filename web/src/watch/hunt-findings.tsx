/** What a hunt knows beyond its best game: how far it has come, what it has settled, and whether to go on. */
import {
  COUNT_EXTENSION,
  type Counts,
  type HuntDetail,
  type HuntView,
  isCountReport,
  isTree,
  PROOF_EXTENSION,
  type TreeView,
  wordsOfHunt,
  writeBFile,
  writeCountReport,
  writeProofReport,
} from "@krechy/shared";
import type { JSX } from "preact";
import { saveFile } from "../files/save.ts";
import { words } from "../language/language.ts";
import { Button } from "../ui/controls.tsx";
import { Icon } from "../ui/icons.tsx";
import { roughShare, roughTime } from "./rough-numbers.ts";

type FindingsProps = Pick<HuntDetail, "report"> & { readonly hunt: HuntView };

export function HuntFindings({ hunt, report }: FindingsProps): JSX.Element {
  const { claim, remarks } = wordsOfHunt(hunt, words.language);
  return (
    <div class="hunt-findings">
      {isTree(hunt) && !hunt.confirmed && (
        <p>
          <b class="warning">{words.huntFindings.doubt(hunt.audits)}</b> {hunt.audit < 1 && words.huntFindings.confirm}
        </p>
      )}
      {(claim || remarks.length > 0) && (
        <p>
          <b>{claim}</b> <span class="quiet">{remarks.join(" ")}</span>
        </p>
      )}
      {isTree(hunt) && <TreeProgress hunt={hunt} />}
      {hunt.strategy === "count" && hunt.counts.positions.length > 0 && <CountTable counts={hunt.counts} />}
      <Downloads hunt={hunt} report={report} />
    </div>
  );
}

function Downloads({ hunt, report }: FindingsProps): JSX.Element | null {
  const certificateBytes = hunt.strategy === "prove" && hunt.proof.from !== null ? hunt.proof.certificateBytes : null;
  if (!report && certificateBytes === null) return null;
  return (
    <div class="row">
      {report && (
        <Button icon="save" onClick={() => saveReport(hunt, report)}>
          {words.huntFindings.saveReport}
        </Button>
      )}
      {isCountReport(report) && (
        <Button icon="save" onClick={() => saveFile(`hunt-${hunt.id}.b.txt`, "text/plain", writeBFile(report))}>
          {words.huntFindings.saveBFile}
        </Button>
      )}
      {certificateBytes !== null && (
        <a class="button" href={`api/hunts/${hunt.id}/certificate`} download>
          <Icon name="save" />
          {words.huntFindings.saveCertificate(formatSize(certificateBytes))}
        </a>
      )}
    </div>
  );
}

function TreeProgress({ hunt }: { hunt: TreeView }): JSX.Element {
  const { audits } = hunt;
  return (
    <>
      {hunt.stoppedBy === "exhausted" ? <p>{words.huntFindings.done}</p> : <TimeLeft hunt={hunt} />}
      {audits.audited + audits.pending + audits.mismatches > 0 && (
        <p class="quiet">
          {words.huntFindings.audits(audits)}{" "}
          {audits.mismatches > 0 && <b class="warning">{words.huntFindings.mismatches(audits.mismatches)}</b>}
        </p>
      )}
    </>
  );
}

function formatSize(bytes: number): string {
  const [size, unit] = bytes < 1e6 ? [bytes / 1e3, "kilobyte"] : [bytes / 1e6, "megabyte"];
  return size.toLocaleString(words.language, { style: "unit", unit, maximumSignificantDigits: 2 });
}

function saveReport({ id }: HuntView, report: NonNullable<HuntDetail["report"]>): void {
  const [text, extension] = isCountReport(report)
    ? [writeCountReport(report), COUNT_EXTENSION]
    : [writeProofReport(report), PROOF_EXTENSION];
  saveFile(`hunt-${id}.${extension}`, "application/json", text);
}

function CountTable({ counts: { positions, upToSymmetry } }: { counts: Counts }): JSX.Element {
  const inFull = (digits = "0"): string => BigInt(digits).toLocaleString(words.language);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it.
    <div class="counts-frame" tabIndex={0}>
      <table class="counts">
        <caption>{words.huntFindings.counts}</caption>
        <thead>
          <tr>
            {Object.values(words.huntFindings.countColumns).map((name) => (
              <th key={name} scope="col">
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {positions.map((all, index) => (
            <tr key={index}>
              <th scope="row">{index + 1}</th>
              <td>{inFull(all)}</td>
              <td>{inFull(upToSymmetry[index])}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function TimeLeft({ hunt: { estimate, state, strategy } }: { hunt: TreeView }): JSX.Element | null {
  if (!estimate) return state === "running" ? <p class="quiet">{words.huntFindings.noEstimate}</p> : null;
  if (estimate.hopeless) {
    return (
      <p>
        <b class="warning">{words.huntFindings.hopeless}</b>{" "}
        {strategy === "count" ? words.huntFindings.countLess : words.huntFindings.fixMore}
      </p>
    );
  }
  const [left, low, high] = [estimate.secondsLeft, estimate.low, estimate.high].map((seconds) =>
    roughTime(words.language, seconds),
  ) as [string, string, string];
  return (
    <>
      <progress value={estimate.share} aria-label={words.huntFindings.shareLabel} />
      <p>
        {words.huntFindings.share(roughShare(words.language, estimate.share))}{" "}
        {(state === "running" ? words.huntFindings.left : words.huntFindings.leftAtRest)(left)}{" "}
        {low !== high && <span class="quiet">{words.huntFindings.bounds(low, high)}</span>}
      </p>
    </>
  );
}
