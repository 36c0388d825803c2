/** Importing, into a data directory or a running farm. Both check each game in the same way. */
import { type Arrival, checkArrival, Store, StoreInUseError, takeIn } from "@krechy/coordinator";
import {
  countOf,
  type ImportOutcome,
  importOutcomeSchema,
  MAX_IMPORTS_AT_ONCE,
  plainText,
  type Variant,
} from "@krechy/shared";
import { FarmClient, type FarmFlags } from "../farm/client.ts";
import { offersOf } from "./sources.ts";

export interface ImportFlags {
  readonly variant?: Variant;
  readonly json?: boolean;
}

type Deliver = (arrivals: readonly Arrival[]) => ImportOutcome[] | Promise<ImportOutcome[]>;

/** With one more game of the largest size, a batch still fits the API's limit on a body. */
const BATCH_CHARACTERS = 1_000_000;

export async function importToDirectory(sources: string[], flags: ImportFlags & { data: string }): Promise<void> {
  let store: Store | undefined;
  const deliver: Deliver = (arrivals) => {
    const checked = arrivals.map(checkArrival);
    if (checked.every((each) => "refusal" in each)) return checked;
    // Opened only now, so that sources with nothing to give leave no trace.
    store ??= Store.open(flags.data, "owner");
    const { games } = store;
    return store.transaction(() => checked.map((each) => ("refusal" in each ? each : takeIn(games, each))));
  };
  try {
    const totals = await importAll(sources, flags, deliver);
    store?.secureRecords();
    report(totals, flags);
  } catch (error) {
    if (error instanceof StoreInUseError)
      throw new StoreInUseError(flags.data, "send it the games with krechy farm import");
    throw store?.explain(error) ?? error;
  } finally {
    store?.close();
  }
}

export async function importToFarm(sources: string[], flags: ImportFlags & FarmFlags): Promise<void> {
  const client = new FarmClient(flags);
  const deliver: Deliver = (games) =>
    client.post("imports", importOutcomeSchema.array().length(games.length), { games });
  report(await importAll(sources, flags, deliver), flags);
}

interface Totals {
  added: number;
  known: number;
  refused: number;
}

async function importAll(sources: readonly string[], { variant }: ImportFlags, deliver: Deliver): Promise<Totals> {
  const totals = { added: 0, known: 0, refused: 0 };
  const refuse = (message: string): void => {
    totals.refused++;
    console.error(`error: ${message}`);
  };
  const batch: { name: string; arrival: Arrival }[] = [];
  let characters = 0;
  const flush = async (): Promise<void> => {
    const sent = batch.splice(0);
    characters = 0;
    for (const [index, outcome] of (await deliver(sent.map(({ arrival }) => arrival))).entries()) {
      if ("refusal" in outcome) refuse(`${sent[index]?.name}: ${plainText(outcome.refusal)}`);
      else totals[outcome.isNew ? "added" : "known"]++;
    }
  };
  for (const source of sources) {
    for await (const offer of offersOf(source, variant)) {
      if ("fault" in offer) {
        refuse(offer.fault);
        continue;
      }
      batch.push(offer);
      characters += JSON.stringify(offer.arrival).length;
      if (batch.length === MAX_IMPORTS_AT_ONCE || characters > BATCH_CHARACTERS) await flush();
    }
  }
  if (batch.length > 0) await flush();
  return totals;
}

function report(totals: Totals, { json }: ImportFlags): void {
  const { added, known, refused } = totals;
  const words = `Imported ${countOf(added, "new game")}; ${known} known already, ${refused} refused.`;
  console.log(json ? JSON.stringify(totals) : words);
  if (refused > 0) process.exitCode = 1;
}
