/** What a hunt knows beyond its best game: how far it has come, what it has settled, and whether to go on. */
import {
  type Counts,
  type HuntView,
  PROOF_EXTENSION,
  type ProofReport,
  STRATEGY_TABLE,
  writeProofReport,
} from "@krechy/shared";
import type { JSX } from "preact";
import { saveBlob } from "../files/save.ts";
import { useWords } from "../language/language.ts";
import { Button } from "../ui/controls.tsx";
import { roughShare, roughTime } from "./rough-numbers.ts";

/** With fewer than this, an estimate of the unseen means little. */
const FEW_ISLANDS = 10;

export function Outlook({ hunt, report }: { hunt: HuntView; report: ProofReport | undefined }): JSX.Element | null {
  const words = useWords().outlook;
  const { audits, counts } = hunt;
  if (!STRATEGY_TABLE[hunt.strategy].exhaustive) return <Unseen unseen={hunt.unseen} />;
  return (
    <div class="outlook">
      {audits && !hunt.confirmed && (
        <p>
          <b class="warning">{words.doubt(audits)}</b> {hunt.audit < 1 && words.confirm}
        </p>
      )}
      <Proven hunt={hunt} />
      {hunt.stoppedBy === "exhausted" ? <p>{words.done}</p> : <TimeLeft hunt={hunt} />}
      {audits && audits.audited + audits.pending + audits.mismatches > 0 && (
        <p class="quiet">
          {words.audits(audits)} {audits.mismatches > 0 && <b class="warning">{words.mismatches(audits.mismatches)}</b>}
        </p>
      )}
      {report && (
        <Button icon="save" onClick={() => saveReport(hunt, report)}>
          {words.saveReport}
        </Button>
      )}
      {counts && counts.positions.length > 0 && <CountTable counts={counts} />}
    </div>
  );
}

function saveReport({ id }: HuntView, report: ProofReport): void {
  saveBlob(new Blob([writeProofReport(report)], { type: "application/json" }), `hunt-${id}.${PROOF_EXTENSION}`);
}

function Proven({ hunt: { proof, score } }: { hunt: HuntView }): JSX.Element | null {
  const words = useWords().outlook;
  if (!proof || proof.from === null) return null;
  return (
    <p>
      <b>{words.proven(score, proof.from)}</b> {proof.next !== null && words.nextGoal(proof.next)}
    </p>
  );
}

function CountTable({ counts: { positions, upToSymmetry } }: { counts: Counts }): JSX.Element {
  const { outlook: words, language } = useWords();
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

function Unseen({ unseen }: Pick<HuntView, "unseen">): JSX.Element | null {
  const { outlook: words, language } = useWords();
  if (!unseen) return null;
  const chance = roughShare(language, unseen.chance);
  return (
    <p class="quiet unseen">
      {words.seen(unseen)} {unseen.islands < FEW_ISLANDS ? words.tooFew : words.unseen(chance, unseen.more)}
    </p>
  );
}

function TimeLeft({ hunt: { estimate, state, depth } }: { hunt: HuntView }): JSX.Element | null {
  const { outlook: words, language } = useWords();
  if (!estimate) return state === "running" ? <p class="quiet">{words.noEstimate}</p> : null;
  if (estimate.hopeless) {
    return (
      <p>
        <b class="warning">{words.hopeless}</b> {depth === null ? words.fixMore : words.countLess}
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
