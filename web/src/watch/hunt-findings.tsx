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
import { saveBlob } from "../files/save.ts";
import { useWords } from "../language/language.ts";
import { Button } from "../ui/controls.tsx";
import { Icon } from "../ui/icons.tsx";
import { roughShare, roughTime } from "./rough-numbers.ts";

export function HuntFindings({ hunt, report }: { hunt: HuntView; report: HuntDetail["report"] }): JSX.Element {
  const { huntFindings: words, language } = useWords();
  const { claim, remarks } = wordsOfHunt(hunt, language);
  return (
    <div class="hunt-findings">
      {isTree(hunt) && !hunt.confirmed && (
        <p>
          <b class="warning">{words.doubt(hunt.audits)}</b> {hunt.audit < 1 && words.confirm}
        </p>
      )}
      {(claim || remarks.length > 0) && (
        <p>
          <b>{claim}</b> <span class="quiet">{remarks.join(" ")}</span>
        </p>
      )}
      {isTree(hunt) && <TreeProgress hunt={hunt} />}
      {hunt.strategy === "prove" && hunt.proof.from !== null && (
        <div class="row">
          {report && (
            <Button icon="save" onClick={() => saveReport(hunt, report)}>
              {words.saveReport}
            </Button>
          )}
          {hunt.proof.certificateBytes !== null && (
            <a class="button" href={`api/hunts/${hunt.id}/certificate`} download>
              <Icon name="save" />
              {words.saveCertificate(formatSize(hunt.proof.certificateBytes, language))}
            </a>
          )}
        </div>
      )}
      {hunt.strategy === "count" && hunt.counts.positions.length > 0 && <CountTable counts={hunt.counts} />}
      {isCountReport(report) && (
        <div class="row">
          <Button icon="save" onClick={() => saveReport(hunt, report)}>
            {words.saveReport}
          </Button>
          <Button
            icon="save"
            onClick={() => saveBlob(new Blob([writeBFile(report)], { type: "text/plain" }), `hunt-${hunt.id}.b.txt`)}
          >
            {words.saveBFile}
          </Button>
        </div>
      )}
    </div>
  );
}

function TreeProgress({ hunt }: { hunt: TreeView }): JSX.Element {
  const words = useWords().huntFindings;
  const { audits } = hunt;
  return (
    <>
      {hunt.stoppedBy === "exhausted" ? <p>{words.done}</p> : <TimeLeft hunt={hunt} />}
      {audits.audited + audits.pending + audits.mismatches > 0 && (
        <p class="quiet">
          {words.audits(audits)} {audits.mismatches > 0 && <b class="warning">{words.mismatches(audits.mismatches)}</b>}
        </p>
      )}
    </>
  );
}

function formatSize(bytes: number, language: string): string {
  const [size, unit] = bytes < 1e6 ? [bytes / 1e3, "kilobyte"] : [bytes / 1e6, "megabyte"];
  return size.toLocaleString(language, { style: "unit", unit, maximumSignificantDigits: 2 });
}

function saveReport({ id }: HuntView, report: NonNullable<HuntDetail["report"]>): void {
  const [text, extension] = isCountReport(report)
    ? [writeCountReport(report), COUNT_EXTENSION]
    : [writeProofReport(report), PROOF_EXTENSION];
  saveBlob(new Blob([text], { type: "application/json" }), `hunt-${id}.${extension}`);
}

function CountTable({ counts: { positions, upToSymmetry } }: { counts: Counts }): JSX.Element {
  const { huntFindings: words, language } = useWords();
  const inFull = (digits = "0"): string => BigInt(digits).toLocaleString(language);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it.
    <div class="counts-frame" tabIndex={0}>
      <table class="counts">
        <caption>{words.counts}</caption>
        <thead>
          <tr>
            {Object.values(words.countColumns).map((name) => (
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
  const { huntFindings: words, language } = useWords();
  if (!estimate) return state === "running" ? <p class="quiet">{words.noEstimate}</p> : null;
  if (estimate.hopeless) {
    return (
      <p>
        <b class="warning">{words.hopeless}</b> {strategy === "count" ? words.countLess : words.fixMore}
      </p>
    );
  }
  const [left, low, high] = [estimate.secondsLeft, estimate.low, estimate.high].map((seconds) =>
    roughTime(language, seconds),
  ) as [string, string, string];
  return (
    <>
      <progress value={estimate.share} aria-label={words.shareLabel} />
      <p>
        {words.share(roughShare(language, estimate.share))}{" "}
        {(state === "running" ? words.left : words.leftAtRest)(left)}{" "}
        {low !== high && <span class="quiet">{words.bounds(low, high)}</span>}
      </p>
    </>
  );
}
