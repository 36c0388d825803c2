/** Whether a command uses the graphics card, and what it says of it. */
import { BATCH_ISLANDS, KrechyError, messageOf, plainText, UsageError } from "@krechy/shared";
import { CardPool, NoCardError } from "@krechy/worker";
import type { GpuMode } from "../flags/machine.ts";

export interface CardFlags {
  /** A command without this flag uses no card. */
  readonly gpu?: GpuMode;
  readonly threads?: number;
}

/** A command that insists on a card waits for it, and fails without. Any other begins on its threads. */
export function insistsOnCard({ gpu = "off", threads }: CardFlags): boolean {
  if (gpu === "off" && threads === 0) throw new UsageError("--threads 0 with --gpu off leaves nothing to search with");
  return gpu === "on" || threads === 0;
}

/** `warn` hears why a card that is there is not used. */
export async function findCard(
  flags: CardFlags,
  { name, signal, warn }: { name: string; signal: AbortSignal; warn: (message: string) => void },
): Promise<CardPool | undefined> {
  const insists = insistsOnCard(flags);
  if ((flags.gpu ?? "off") === "off") return undefined;
  try {
    return await CardPool.open({ name, signal, acceptsAny: flags.gpu === "on" });
  } catch (error) {
    const reason = plainText(messageOf(error), 300);
    if (insists) throw new KrechyError(`no GPU can be used: ${reason}; see docs/gpu.md, or search on threads alone`);
    if (!(error instanceof NoCardError)) warn(`the GPU is not used: ${reason}`);
    return undefined;
  }
}

export function describeCard({ facts: { name, program, batches, threadsWorth } }: CardPool): string {
  const worth = Number(threadsWorth.toPrecision(2));
  const islands = `${batches * BATCH_ISLANDS} islands at once, ${program}`;
  return `Using the GPU ${plainText(name)}: ${islands}. Its self-test passed, at ${worth} times the speed of a thread`;
}

export function describeFailure(reason: string, threads: number): string {
  const sequel = threads > 0 ? "the threads go on" : "there are no threads to go on";
  return `the GPU has been given up, as ${plainText(reason, 300)}; its games are kept, and ${sequel}`;
}
