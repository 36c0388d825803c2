/** The graphics card of a lent browser. This is loaded only once the guest has offered it. */
import { openCard } from "@krechy/kernel/gpu";
import { CARD_SEARCH_IDS, type Job, type Result } from "@krechy/shared";
import { BatchThread, Pool } from "@krechy/worker/portable";
import { BrowserThread } from "./browser-thread.ts";

const files = import.meta.glob<string>("../../../kernel/wgsl/*.wgsl", {
  query: "?raw",
  import: "default",
  eager: true,
});
const sources = Object.fromEntries(Object.entries(files).map(([path, text]) => [path.split("/").at(-1), text]));

/** Throws, with the reason, unless a card passes its self-test. `onFault` hears if it fails later. */
export async function openCardPool(threadUrl: string, onFault: (reason: string) => void): Promise<Pool> {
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
