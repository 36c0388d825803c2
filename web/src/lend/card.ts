/** The graphics card of a lent browser. This is loaded only once the guest has offered it. */
import { openCard } from "@krechy/kernel/gpu";
import { CARD_SEARCH_IDS, type Invitation, type Job, type Result } from "@krechy/shared";
import { BatchThread, FarmWorker, GuestLink, Pool } from "@krechy/worker/portable";
import { aborted } from "../computer/search-thread.ts";
import { BrowserThread } from "./browser-thread.ts";
import type { Clock } from "./clock.ts";

const files = import.meta.glob<string>("../../../kernel/wgsl/*.wgsl", {
  query: "?raw",
  import: "default",
  eager: true,
});
const sources = Object.fromEntries(Object.entries(files).map(([path, text]) => [path.split("/").at(-1), text]));

interface Loan {
  readonly invitation: Invitation;
  readonly threadUrl: string;
  readonly clock: Clock;
  readonly count: (pool: Pool) => void;
  /** Hears the card's name when it is lent, and its fault if it fails later. */
  readonly tell: (card: { name?: string; fault?: string }) => void;
  /** Any of these ends the loan. */
  readonly until: readonly AbortSignal[];
}

/** The card is a second worker under the same link, so the threads go on whatever befalls it. Throws if it is unfit. */
export async function lendCard({ invitation, threadUrl, clock, count, tell, until }: Loan): Promise<void> {
  if (until.some((signal) => signal.aborted)) return;
  const ended = Promise.race(until.map(aborted));
  const opening = openCardPool(threadUrl, (fault) => {
    tell({ fault });
    worker.handBack();
  });
  const pool = await Promise.race([opening, ended]);
  if (!pool) return void opening.then((late) => late.close()).catch(() => {});
  count(pool);
  tell({ name: pool.sender.card });
  const worker = new FarmWorker(new GuestLink(invitation), pool, {
    // The threads' worker tells of the link.
    monitor: { works: () => {}, fails: () => {} },
    sleep: (milliseconds) => clock.sleep(milliseconds),
  });
  const abandon = (): void => worker.abandon();
  addEventListener("pagehide", abandon);
  void ended.then(() => worker.handBack());
  await worker.run().finally(() => removeEventListener("pagehide", abandon));
}

async function openCardPool(threadUrl: string, onFault: (reason: string) => void): Promise<Pool> {
  const thread = new BrowserThread(threadUrl);
  const twin = async (job: Job): Promise<Result> => {
    const outcome = await thread.run({ job, cutoff: {} }, () => {});
    if (outcome.kind === "failure") throw new Error(outcome.reason);
    return outcome.result;
  };
  // The guest has asked for it, which is as `--gpu on`.
  const opened = await openCard({ gpu: navigator.gpu, sources, twin, acceptsAny: true }).finally(() => thread.close());
  if (!opened) throw new Error("there is no WebGPU adapter");
  const { card, facts } = opened;
  const threads = Array.from({ length: facts.batches }, () => new BatchThread(card, onFault));
  return new Pool({ name: "browser", threads, searches: CARD_SEARCH_IDS, card: facts.name });
}
