/** A coordinator whose workers are this process's own threads. */
import { access, constants, stat } from "node:fs/promises";
import { dirname } from "node:path";
import { Coordinator, HostBroker, Store } from "@krechy/coordinator";
import { KrechyError, UsageError } from "@krechy/shared";
import { defaultThreadCount, defaultWorkerName, LocalBroker, ThreadPool } from "@krechy/worker";
import { type NotifyFlags, notifyOptions } from "../flags/notify.ts";
import type { CardFlags } from "../system/card.ts";
import { isSameFile, nameOfFile, writeFault } from "../system/game-file.ts";
import { checkOverwrite } from "../system/overwrite.ts";
import { isStream } from "../system/replace-file.ts";
import { checkAddressSpace } from "../system/shortcomings.ts";
import { LocalCard } from "./card.ts";

export interface LocalFlags extends NotifyFlags, CardFlags {
  readonly data: string;
  /** A file that must stay as it is, even if it is one that the data directory keeps. */
  readonly spare?: string;
}

/** `search` runs while the threads do, and `conclude` once their last reports are in the store. */
export async function withLocalCoordinator<Found>(
  flags: LocalFlags,
  search: (coordinator: Coordinator) => Promise<Found>,
  conclude: (found: Found, coordinator: Coordinator) => Promise<void>,
): Promise<void> {
  const threads = flags.threads ?? defaultThreadCount();
  checkAddressSpace(threads);
  const card = new LocalCard({ ...flags, threads });
  await card.check();
  await runLocally({ ...flags, threads }, card, search, conclude).finally(() => card.close());
  if (card.failure) throw card.failure;
}

async function runLocally<Found>(
  { threads, ...flags }: LocalFlags & { threads: number },
  card: LocalCard,
  search: (coordinator: Coordinator) => Promise<Found>,
  conclude: (found: Found, coordinator: Coordinator) => Promise<void>,
): Promise<void> {
  const store = Store.open(flags.data, "owner", { spare: flags.spare });
  // This kernel came with this coordinator, so it is spared the self-test of a farm's workers.
  const broker = new LocalBroker(...(threads > 0 ? [new ThreadPool({ name: defaultWorkerName(), threads })] : []));
  const coordinator = new Coordinator(store, new HostBroker(broker), notifyOptions(flags));
  const searchAlone = async (): Promise<Found> => {
    // Whatever an earlier run left running would take a share of the threads.
    for (const earlier of store.hunts.running()) coordinator.steering.pause(earlier.id, "signal");
    card.serve(coordinator, broker);
    return search(coordinator);
  };
  try {
    await conclude(await searchAlone().finally(() => coordinator.settle()), coordinator);
  } catch (error) {
    throw store.explain(error);
  } finally {
    store.close();
  }
}

/** Waits for the hunt to finish, and pauses it if the signal comes first. */
export async function finished(coordinator: Coordinator, id: number, signal: AbortSignal): Promise<void> {
  const { events, store, steering, guests } = coordinator;
  const isFinished = (): boolean => store.hunts.standing(id).state === "finished";
  const isOver = (): boolean => isFinished() && !store.jobs.hasOpenRepeat(id);
  const over = new AbortController();
  const ended = new Promise<void>((resolve, reject) => {
    const check = (): void => {
      if (isOver() || signal.aborted) resolve();
    };
    // On one machine a job that keeps failing means that all will, as when memory is short, so that ends the run.
    const fail = (reason?: string): void =>
      reject(new KrechyError(`the search keeps failing (${reason}); try fewer --threads, or install Krechy again`));
    const onJob = ({ outcome, reason }: { outcome: string; reason?: string }): void => {
      if (outcome === "set-aside") fail(reason);
    };
    const onRefused = ({ detail, worker }: { detail: string; worker?: string }): void => {
      // Only a guest's message can be too malformed to name its sender.
      const isOwn = worker !== undefined && !guests.views().some(({ credit }) => credit.name === worker);
      if (isOwn) fail(`its result was refused: ${detail}`);
    };
    events.on("hunt", check).on("audited", check).on("job", onJob).on("refused", onRefused);
    signal.addEventListener("abort", check, over);
    over.signal.onabort = () =>
      events.off("hunt", check).off("audited", check).off("job", onJob).off("refused", onRefused);
    check();
  });
  await Promise.race([ended, coordinator.broken]).finally(() => over.abort());
  if (coordinator.isSound && !isFinished()) steering.pause(id, "signal");
}

/** A mistake in an output file's name should not wait for the end of a long search to show. */
export async function checkOutput(
  flag: string,
  out: string | undefined,
  inputs: readonly (string | readonly string[] | undefined)[],
): Promise<void> {
  if (out === undefined) return;
  for (const input of inputs.flat()) {
    if (input !== undefined && (await isSameFile(input, out))) {
      throw new UsageError(
        `${flag} would overwrite ${nameOfFile(input)}, which the hunt starts from; name another file`,
      );
    }
  }
  const existing = await stat(out).catch(() => undefined);
  if (out === "" || existing?.isDirectory()) throw new UsageError(`${flag} names a folder; name a file`);
  try {
    await access(existing ? out : dirname(out), constants.W_OK);
    // Only `--out` gets a game, which may replace another.
    if (!(await isStream(out))) checkOverwrite(out, flag === "--out" ? undefined : "");
  } catch (error) {
    throw writeFault(out, error);
  }
}
