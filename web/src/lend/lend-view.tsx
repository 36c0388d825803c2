/** "Lend this computer": what an invitation's link opens. */
import { DEFAULT_VARIANT, type GuestView, type Invitation, newGame } from "@krechy/shared";
import { computed, signal } from "@preact/signals";
import type { JSX } from "preact";
import { Board } from "../board/board.tsx";
import { words } from "../language/language.ts";
import { Button, Figure, Problem, Section, Select, Switch } from "../ui/controls.tsx";
import { contribution, lend, type Shift, shift, stopLending, visit } from "./lending.ts";
import "../styles/lend.css";

export { openInvitation } from "./lending.ts";

const CORES = navigator.hardwareConcurrency || 1;
const BARE_CROSS = newGame(DEFAULT_VARIANT);

/** Half of the processor leaves the computer fit for other work. */
const wantedThreads = signal(Math.ceil(CORES / 2));
/** The card is lent only when it is asked for, each time that the page is opened. */
const wantsCard = signal(false);
const isLending = computed(() => shift.value !== undefined);

export function LendView(): JSX.Element {
  const { invitation, refusal, guest, fault } = visit.value ?? {};
  return (
    <div class="desk lend">
      <div class="panel">
        <Section title={words.lend.title}>
          {refusal && <Problem>{words.lend.refusals[refusal]}</Problem>}
          {fault && <Problem>{words.lend[fault]}</Problem>}
          {!refusal && !guest && !fault && <p role="status">{words.lend.asking}</p>}
          {!refusal && invitation && guest && <Offer invitation={invitation} guest={guest} />}
        </Section>
        {guest && <Contributed guest={guest} />}
      </div>
      <Workbench />
    </div>
  );
}

/** On the tab, so that the lending is in sight from every view. */
export function LendNews(): JSX.Element | null {
  const { atWork } = words.lend;
  return isLending.value ? <span class="pulse" role="img" aria-label={atWork} title={atWork} /> : null;
}

function Offer({ invitation, guest }: { invitation: Invitation; guest: GuestView }): JSX.Element {
  const most = Math.min(CORES, guest.maxThreads);
  const threads = Math.min(most, wantedThreads.value);
  const current = shift.value;
  return (
    <>
      <p>{words.lend.invited(guest.name, location.host)}</p>
      <ul class="terms">
        {words.lend.terms.map((term) => (
          <li key={term}>{term}</li>
        ))}
      </ul>
      {"gpu" in navigator && !current && (
        <Switch
          label={words.lend.offerCard}
          on={wantsCard.value}
          onChange={(on) => {
            wantsCard.value = on;
          }}
        />
      )}
      <div class="row fill">
        <Select
          label={words.lend.threads}
          value={String(threads)}
          options={Array.from({ length: most }, (_, index) => String(index + 1))}
          nameOf={(count) => words.lend.threadsOf(Number(count), CORES)}
          disabled={current !== undefined}
          onChange={(count) => {
            wantedThreads.value = Number(count);
          }}
        />
        <Button
          primary
          icon={current ? "stop" : "play"}
          disabled={current?.state === "stopping"}
          onClick={current ? stopLending : () => void lend(invitation, threads, wantsCard.value)}
        >
          {current ? words.lend.stop : words.lend.start}
        </Button>
      </div>
      <p class="shift" role="status">
        {describeShift(current)}
      </p>
      {current?.card && (
        <p class="card-shift" role="status">
          {current.card.fault
            ? words.lend.cardUnused
            : current.card.name
              ? words.lend.card(current.card.name)
              : words.lend.testingCard}{" "}
          {current.card.fault && <q lang="en">{current.card.fault}</q>}
        </p>
      )}
    </>
  );
}

function describeShift(current: Shift | undefined): string {
  if (!current) return words.lend.idle;
  const { state, threads, admitted, searching } = current;
  if (state !== "lending") return words.lend.states[state];
  if (admitted < threads) return words.lend.crowded(admitted, threads);
  return searching ? words.lend.searching(threads) : words.lend.noWork;
}

function Contributed({ guest: { name, credit, huntBest } }: { guest: GuestView }): JSX.Element {
  const { moves, jobs } = contribution.value;
  return (
    <Section title={words.lend.contributed}>
      <dl class="figures">
        <Figure name="lent-moves" label={words.computer.movesTried} value={words.compact(moves)} />
        <Figure name="lent-jobs" label={words.lend.jobs} value={words.whole(jobs)} />
        {Boolean(huntBest) && <Figure name="hunt-best" label={words.lend.huntBest} value={huntBest} />}
      </dl>
      <p class="credit quiet">
        {words.lend.credit(name, credit)} {credit.best && words.lend.bestFind(credit.best.score, credit.best.variant)}
      </p>
    </Section>
  );
}

function Workbench(): JSX.Element {
  const { board } = contribution.value;
  const caption = board
    ? words.lend.job(
        board.order.huntId,
        words.strategyName(board.order.job.strategy),
        board.game.variant,
        board.game.moves.length,
      )
    : words.lend.noJob;
  return (
    <div class="stage">
      <Board game={board?.game ?? BARE_CROSS} label={words.lend.boardLabel} numbers={false} markLast={false} still />
      <div class="advice">
        <p>{caption}</p>
      </div>
    </div>
  );
}
