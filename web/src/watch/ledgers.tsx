/** The lists of hunts and of workers. */
import {
  findsGames,
  type HuntView,
  huntSchema,
  isAtHand,
  isUnconfirmed,
  isUnserved,
  limitReached,
  limitsOf,
  timeLeftOf,
  type WorkerView,
  wordsOfHunt,
} from "@krechy/shared";
import type { JSX } from "preact";
import { noteHunt, standstill } from "../farm/connection.ts";
import { describeFields } from "../farm/hunt-fields.tsx";
import { extendHunt } from "../farm/hunt-forms.tsx";
import { post, report } from "../farm/requests.tsx";
import { words } from "../language/language.ts";
import { IconButton } from "../ui/controls.tsx";
import { confirm } from "../ui/dialog.tsx";
import { huntAddress, pickHunt } from "../view.ts";
import { Ledger } from "./rows.tsx";

type Command = "pause" | "resume" | "stop";

export function Hunts({ hunts, shownId }: { hunts: readonly HuntView[]; shownId?: number }): JSX.Element {
  if (hunts.length === 0) return <p class="quiet">{words.watch.noHunts}</p>;
  return (
    <Ledger pinned={shownId}>
      {hunts.map((hunt) => (
        <HuntRow key={hunt.id} hunt={hunt} shownId={shownId ?? hunt.id} />
      ))}
    </Ledger>
  );
}

function HuntRow({ hunt, shownId }: { hunt: HuntView; shownId: number }): JSX.Element {
  const button = (command: Command): JSX.Element => (
    <IconButton
      icon={command === "resume" ? "play" : command}
      label={words.watch[command](hunt.id)}
      onClick={() => {
        pickHunt(shownId);
        return steer(hunt, command).catch(report);
      }}
    />
  );
  const { goal, warnings } = wordsOfHunt(hunt, words.language);
  const facts = [
    words.watch.kind(hunt),
    words.strategyName(hunt.strategy),
    goal,
    hunt.prefix > 0 && words.watch.prefix(hunt.prefix),
    hunt.warm && words.watch.warm,
    ...describeFields(hunt),
    hunt.failedJobs > 0 && words.watch.failedJobs(hunt.failedJobs),
  ];
  return (
    <li class={hunt.id === shownId ? "shown" : ""}>
      <a class="entry" href={huntAddress(hunt.id)} aria-current={hunt.id === shownId}>
        <span>
          <b>{words.watch.huntTitle(hunt)}</b> <HuntState hunt={hunt} />
        </span>
        <small>{facts.filter(Boolean).join(" · ")}</small>
        {warnings.map((warning) => (
          <small key={warning} class="warning">
            {warning}
          </small>
        ))}
      </a>
      {findsGames(hunt.strategy) && <span class="amount">{hunt.score}</span>}
      <span class="steering">
        {hunt.stoppedBy !== "exhausted" && button(hunt.state === "running" ? "pause" : "resume")}
        {hunt.state !== "finished" && button("stop")}
      </span>
    </li>
  );
}

function HuntState({ hunt }: { hunt: HuntView }): JSX.Element {
  const { state, stoppedBy, threads, movesPerSecond } = hunt;
  if (state === "running" && (standstill.value || isUnserved(hunt)))
    return <span class="state stuck">{words.watch.notSearched}</span>;
  if (state === "running" && threads === 0 && movesPerSecond === 0)
    return <span class="state">{words.watch.waiting}</span>;
  if (state === "running" && timeLeftOf(hunt)?.hopeless)
    return <span class="state stuck">{words.watch.runningHopeless}</span>;
  const text = state === "finished" && stoppedBy ? words.watch.stops[stoppedBy] : words.watch.huntStates[state];
  if (isUnconfirmed(hunt)) return <span class="state stuck">{`${text}, ${words.huntFindings.unconfirmed}`}</span>;
  return <span class={`state ${state}`}>{text}</span>;
}

async function steer(hunt: HuntView, command: Command): Promise<void> {
  const { stopTitle, stopText, stopAction } = words.watch;
  if (command === "stop" && !(await confirm(stopTitle(hunt.id), stopText, stopAction))) return;
  if (command === "resume" && limitReached(limitsOf(hunt), hunt)) return extendHunt(hunt);
  const sent = await post(`api/hunts/${hunt.id}/${command}`, huntSchema);
  if (sent) noteHunt(sent.answer);
}

export function Workers({ workers }: { workers: readonly WorkerView[] }): JSX.Element {
  if (workers.length === 0) return <p class="quiet">{words.watch.noWorkers}</p>;
  return (
    <Ledger>
      {workers.map((worker) => (
        <li key={worker.name}>
          <span class="entry">
            <span>
              <b>{worker.name}</b> <span class={`state ${worker.state}`}>{words.watch.workerStates[worker.state]}</span>
            </span>
            <small>
              {worker.state === "gone" || worker.state === "unknown"
                ? words.watch.lastSeen(words.instant(worker.lastSeenAt))
                : words.watch.busy(worker.busy, worker.threads)}
            </small>
            <small>
              {words.watch.workerNotes[worker.state]} {worker.reason && <q lang="en">{worker.reason}</q>}
            </small>
            {worker.card && <small>{words.lend.card(worker.card)}</small>}
            {isAtHand(worker.state) && worker.lacks.length > 0 && <small>{words.watch.lacks(worker.lacks)}</small>}
          </span>
          <span class="amount">
            {words.compact(worker.movesPerSecond)}
            <small>{words.watch.movesASecond}</small>
          </span>
        </li>
      ))}
    </Ledger>
  );
}
