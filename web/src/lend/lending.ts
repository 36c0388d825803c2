/** Lending this computer to a farm: the invitation, and the work between Start and Stop. It outlasts the view. */
import {
  type Game,
  type GuestView,
  gameOfClaim,
  type Invitation,
  messageOf,
  type Order,
  type Problem,
  readLink,
} from "@krechy/shared";
import { FarmWorker, GuestLink, Pool } from "@krechy/worker/portable";
import { signal } from "@preact/signals";
import { loadThread, tellOfFailure } from "../computer/search-thread.ts";
import { BrowserThread } from "./browser-thread.ts";
import { Clock } from "./clock.ts";
import { keepAwake } from "./wake-lock.ts";

/** While it does not lend, the page asks this often whether the link still holds. */
const ASK_MILLISECONDS = 4000;
/** Drawing takes time from the search. */
const REFRESH_MILLISECONDS = 1000;

/** A WebAssembly module with nothing but the type of a function that returns a SIMD vector. */
const SIMD_PROBE = Uint8Array.of(0, 0x61, 0x73, 0x6d, 1, 0, 0, 0, 1, 5, 1, 0x60, 0, 1, 0x7b);

/** Why this page cannot lend at all. */
export type Refusal = "bad-link" | "revoked" | "other-release" | "old-browser";

export interface Visit {
  /** The address's fragment, with the key. */
  readonly fragment: string;
  readonly invitation?: Invitation;
  readonly refusal?: Refusal;
  /** Undefined until the farm has answered. */
  readonly guest?: GuestView;
  /** Why the farm cannot be used just now. */
  readonly fault?: "unreachable" | "keyless";
}

export interface Shift {
  readonly state: "starting" | "lending" | "held" | "stopping";
  /** The threads that were offered, and those that the link has room for. */
  readonly threads: number;
  readonly admitted: number;
  readonly searching: boolean;
  /** Set if the graphics card was offered: with its name while it is lent, or with why it is not. */
  readonly card?: { readonly name?: string; readonly fault?: string };
}

export interface Contribution {
  readonly moves: number;
  readonly jobs: number;
  /** The last job that was seen running, with its best game so far, or else its fixed moves. */
  readonly board?: { readonly order: Order; readonly game: Game };
}

/** Set once an invitation's link has been opened in this tab. */
export const visit = signal<Visit | undefined>(undefined);
export const shift = signal<Shift | undefined>(undefined);
export const contribution = signal<Contribution>({ moves: 0, jobs: 0 });

let stopper = new AbortController();
let askTimer: ReturnType<typeof setTimeout> | undefined;

/** Asks the farm whose link this is. It starts nothing. */
export function openInvitation(link: string, fragment: string): void {
  if (visit.value?.fragment === fragment) return;
  stopLending();
  const invitation = readLink(link);
  // A browser that cannot search would fail its jobs, and have everyone who shares the link held back.
  const unfit = globalThis.WebAssembly?.validate(SIMD_PROBE) ? undefined : "old-browser";
  visit.value = { fragment, invitation, refusal: invitation ? unfit : "bad-link" };
  void introduce();
}

async function introduce(): Promise<void> {
  const { invitation, refusal } = visit.value ?? {};
  if (!invitation || refusal || shift.value) return;
  try {
    note(invitation, { guest: await new GuestLink(invitation).introduce(), fault: undefined });
  } catch (error) {
    note(invitation, isRevoked(error) ? { refusal: "revoked", fault: undefined } : { fault: faultOf(error) });
  }
  clearTimeout(askTimer);
  askTimer = setTimeout(introduce, ASK_MILLISECONDS);
}

/** Works for the farm until it is stopped or turned away. */
export async function lend(invitation: Invitation, threads: number, withCard: boolean): Promise<void> {
  stopper = new AbortController();
  const { signal: stopped } = stopper;
  shift.value = { state: "starting", threads, admitted: threads, searching: false, card: withCard ? {} : undefined };
  try {
    const url = await loadThread(stopped);
    if (url) await work(invitation, url, threads, stopped);
  } catch (error) {
    tellOfFailure(error);
  }
  shift.value = undefined;
  await introduce();
}

export function stopLending(): void {
  update({ state: "stopping" });
  stopper.abort();
}

async function work(invitation: Invitation, threadUrl: string, size: number, stopped: AbortSignal): Promise<void> {
  const threads = Array.from({ length: size }, () => new BrowserThread(threadUrl));
  const clock = new Clock(threadUrl);
  const link = new GuestLink(invitation);
  // There is no self-test: the farm itself served these searches, and WebAssembly gives the same results everywhere.
  const pool = new Pool({ name: "browser", threads });
  const { count, refresh } = tally(pool);
  const stand = (state: Shift["state"]): void => update(stopped.aborted ? {} : { state });
  const worker = new FarmWorker(link, pool, {
    monitor: {
      works: () => {
        note(invitation, { guest: link.guest, fault: undefined });
        update({ admitted: link.threads });
      },
      fails: (error) => note(invitation, { fault: faultOf(error) }),
    },
    sleep: (milliseconds) => clock.sleep(milliseconds),
    onAdmitted: () => stand("lending"),
    onHeld: () => stand("held"),
  });
  const ended = new AbortController();
  stopped.addEventListener("abort", () => worker.handBack(), { signal: ended.signal });
  addEventListener("pagehide", () => worker.abandon(), { signal: ended.signal });
  keepAwake(ended.signal);
  const timer = setInterval(refresh, REFRESH_MILLISECONDS);
  const running = worker.run().catch((error) => {
    note(invitation, { refusal: isRevoked(error) ? "revoked" : "other-release", fault: undefined });
  });
  // Browsers that put hidden tabs to sleep spare one that holds a lock. Without TLS there are no locks.
  void navigator.locks?.request("krechy.lend", { mode: "shared" }, () => running);
  const tell = (card: Shift["card"]): void => update(ended.signal.aborted ? {} : { card });
  const cardsRun =
    shift.value?.card &&
    import("./card.ts")
      .then(({ lendCard }) => lendCard({ invitation, threadUrl, clock, count, tell, until: [stopped, ended.signal] }))
      .catch((error) => tell({ fault: messageOf(error) }));
  await running;
  ended.abort();
  await cardsRun;
  clock.close();
  clearInterval(timer);
  refresh();
}

/** Counts what the pool does, and any that `count` is given. `refresh` shows the count. */
function tally(pool: Pool): { count: (pool: Pool) => void; refresh: () => void } {
  let { moves, jobs } = contribution.value;
  const count = (each: Pool): void => {
    each.on("work", (_, work) => {
      moves += work.moves;
    });
    each.on("report", (_, report) => {
      if (report.kind === "result" && report.result.done) jobs++;
    });
  };
  count(pool);
  const refresh = (): void => {
    const [run] = pool.running;
    const board = run && {
      order: run.order,
      game: gameOfClaim(run.order.job, run.best ?? { moves: run.order.job.prefix }),
    };
    // The gap between two jobs is no news.
    update({ searching: pool.busy > 0 || moves > contribution.value.moves });
    contribution.value = { moves, jobs, board: board ?? contribution.value.board };
  };
  return { count, refresh };
}

function update(change: Partial<Shift>): void {
  if (shift.value) shift.value = { ...shift.value, ...change };
}

/** News of a link that the tab has since left for another is dropped. */
function note(invitation: Invitation, change: Partial<Visit>): void {
  if (visit.value?.invitation === invitation) visit.value = { ...visit.value, ...change };
}

function faultOf(error: unknown): Visit["fault"] {
  return (error as { problem?: Problem }).problem?.reason === "guest-no-key" ? "keyless" : "unreachable";
}

function isRevoked(error: unknown): boolean {
  return (error as { problem?: Problem }).problem?.reason === "guest-key";
}
