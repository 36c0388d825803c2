import { mkdtemp, readdir, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { type Coordinator, type HuntPlan, planHunt } from "@krechy/coordinator";
import type { RunningServer } from "@krechy/coordinator/http";
import { type Game, type HuntDetail, writeGame } from "@krechy/shared";
import { defaultThreadCount } from "@krechy/worker";
import { readHuntRequest, type SearchFlags } from "../flags/search.ts";
import { checkServerFlags, type ServerFlags, startServer } from "../flags/server.ts";
import { announceRecord, warningsOf } from "../output/hunt-wording.ts";
import { isSameFile, saveFile, toJsonLine } from "../system/game-file.ts";
import { LongerGameError } from "../system/overwrite.ts";
import { stopSignal } from "../system/signals.ts";
import { checkOutput, finished, type LocalFlags, withLocalCoordinator } from "./local.ts";
import { type Display, showProgress } from "./progress.ts";
import { describeOpening, describeResult, resultAsJson } from "./summary.ts";

export interface HuntFlags extends SearchFlags, ServerFlags, LocalFlags {
  readonly new?: boolean;
  readonly out?: string;
  readonly json?: boolean;
  readonly web: boolean;
}

/** A hunt as it stands when the command ends. */
export interface Outcome {
  readonly hunt: HuntDetail;
  readonly game: Game;
  /** Where the data directory keeps that game's transcript. */
  readonly file: string;
  /** The file of `--out`, if the game has been written to it. */
  readonly out?: string;
}

/** What tells `hunt`, `prove` and `count` apart. It prints the result, also after an interruption. */
export type Conclude<Flags> = (outcome: Outcome, flags: Flags) => void | Promise<void>;

export async function hunt<Flags extends HuntFlags>(
  flags: Flags,
  conclude: Conclude<Flags> = printResult,
): Promise<void> {
  const plan = planHunt(await readHuntRequest(flags));
  if (flags.web) checkServerFlags(flags);
  await checkOutput("--out", flags.out, [flags.start, flags.from, flags.warm]);
  const threads = flags.threads ?? defaultThreadCount();
  const spare = flags.strategy === "prove" ? flags.from : undefined;
  await withLocalCoordinator(
    { ...flags, threads, spare },
    (coordinator) => search(coordinator, plan, { ...flags, threads }),
    async (id, { store, views }) => {
      const game = store.hunts.bestGame(id);
      let out: string | undefined;
      try {
        if (flags.out !== undefined) out = await saveBest(flags.out, game);
      } finally {
        await conclude({ hunt: views.huntDetail(id), game, file: store.huntTranscriptPath(id), out }, flags);
      }
    },
  );
}

/** Searches on from a game, in a data directory of which nothing is kept. */
export async function huntAfresh(
  transcript: string,
  flags: SearchFlags & { readonly threads?: number },
  conclude: (outcome: Outcome) => void,
): Promise<void> {
  const data = await mkdtemp(join(tmpdir(), "krechy-scratch-"));
  const from = join(data, "given.txt");
  try {
    await writeFile(from, transcript);
    await hunt({ ...flags, from, data, web: false }, conclude);
  } finally {
    await rm(data, { recursive: true, force: true });
  }
}

async function search(
  coordinator: Coordinator,
  plan: HuntPlan,
  flags: HuntFlags & { threads: number },
): Promise<number> {
  const { steering, views } = coordinator;
  const signal = stopSignal();
  let server: RunningServer | undefined;
  let display: Display | undefined;
  coordinator.events.on("world-record", (record) =>
    (display?.announce ?? console.error)(`*** ${announceRecord(record)} ***`),
  );
  coordinator.events.on("warning", ({ message }) => (display?.announce ?? console.error)(`warning: ${message}`));
  try {
    const id = flags.new ? steering.start(plan) : steering.startOrContinue(plan, await startsFromOwnBest(flags));
    console.error(describeOpening(views.hunt(id), flags.threads));
    for (const warning of warningsOf(views.hunt(id))) console.error(`warning: ${warning}`);
    if (flags.web && views.hunt(id).state === "running") server = await servePage(coordinator, flags);
    display = showProgress(() => views.hunt(id));
    await finished(coordinator, id, signal);
    return id;
  } finally {
    display?.hide();
    await server?.close();
  }
}

async function servePage(coordinator: Coordinator, flags: ServerFlags): Promise<RunningServer> {
  // The first jobs go out before the server's code is loaded.
  await setImmediate();
  const { createLog } = await import("../output/log.ts");
  const server = await startServer(coordinator, flags, createLog("error"), { isPlainHunt: true });
  console.error(`Watch and play at ${server.url}`);
  return server;
}

function printResult({ hunt, game, file, out }: Outcome, { json }: HuntFlags): void {
  console.log(json ? toJsonLine(resultAsJson(hunt, game, file)) : describeResult(hunt, game, out ?? file));
}

/** Gives the file's name, unless the file holds a longer game and keeps it. */
async function saveBest(out: string, game: Game): Promise<string | undefined> {
  try {
    await saveFile(out, writeGame(game, "krechy"));
    return out;
  } catch (error) {
    if (!(error instanceof LongerGameError)) throw error;
    console.error(`warning: ${error.message}`);
    return undefined;
  }
}

/** Whether the hunt is given one of the files in which its own data directory keeps the best games. */
async function startsFromOwnBest({ from, warm = [], data }: HuntFlags): Promise<boolean> {
  const names = (await readdir(data).catch(() => [])).filter((name) => name.startsWith("best-"));
  const given = [from, ...warm].filter((path) => path !== undefined);
  const matches = await Promise.all(given.flatMap((path) => names.map((name) => isSameFile(path, join(data, name)))));
  return matches.includes(true);
}
