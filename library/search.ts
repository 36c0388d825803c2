/** One search on the caller's thread, in slices, so that timers and signals get their turn. */
import kernels from "krechy:kernels";
import { Kernel, SoloSearch } from "../kernel/src/kernel.ts";
import { KrechyError } from "../shared/src/errors.ts";
import { SoloHunt } from "../shared/src/planning/solo-hunt.ts";
import { moduleOf } from "../shared/src/protocol/job.ts";
import type { Game } from "../shared/src/rules/game.ts";
import { replay } from "../shared/src/rules/referee.ts";
import { describeRefusal } from "../shared/src/rules/refusal.ts";
import { readArguments } from "./search-arguments.ts";
import type { SearchOptions, SearchProgress, SearchResult } from "./search-types.ts";

const MILLISECONDS_BETWEEN_PAUSES = 25;

const SEEDS = 2 ** 32;

const modules = new Map<string, Promise<WebAssembly.Module>>();
/** Shared, since many short searches in a row would starve the event loop just as one long one. */
let pausedAt = 0;

/** Looks for the longest game that begins with `position`. Rejects with a `KrechyError` if an argument is wrong. */
export async function search(position: Game, options: SearchOptions = {}): Promise<SearchResult> {
  const spec = readArguments(position, options);
  const { seed = Math.floor(Math.random() * SEEDS), maxSeconds = Infinity, signal, onProgress } = options;
  const module = await loadModule(moduleOf(spec));
  const hunt = new SoloHunt(spec, seed);
  const solo = new SoloSearch(new Kernel(spec.variant, () => module), hunt);
  const began = performance.now();
  let { game } = solo;
  const progress = (): SearchProgress => ({
    game,
    score: game.moves.length,
    work: solo.work,
    seconds: (performance.now() - began) / 1000,
  });

  for (;;) {
    const interruption = signal?.aborted ? "signal" : progress().seconds >= maxSeconds ? "time" : undefined;
    const stoppedBy = interruption ?? solo.step(options);
    if (stoppedBy) {
      const { counts } = stoppedBy === "exhausted" ? (hunt.status as Pick<SearchResult, "counts">) : {};
      return { ...progress(), stoppedBy, seed, ...(counts && { counts }) };
    }
    const gained = solo.game !== game;
    if (gained) game = refereed(solo.game);
    const mustPause = performance.now() - pausedAt >= MILLISECONDS_BETWEEN_PAUSES;
    if (gained || mustPause) onProgress?.(progress());
    if (mustPause) await pause();
  }
}

function refereed(game: Game): Game {
  const { foul } = replay(game);
  if (!foul) return game;
  throw new KrechyError(
    `the search gave an illegal game, which is a bug: at move ${foul.move}, ${describeRefusal(foul)}`,
  );
}

async function pause(): Promise<void> {
  await new Promise((resolve) => setTimeout(resolve));
  pausedAt = performance.now();
}

async function loadModule(name: string): Promise<WebAssembly.Module> {
  const known = modules.get(name);
  if (known) return known;
  const { default: base64 } = await (kernels[name] as (typeof kernels)[string])();
  const module = WebAssembly.compile(Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0)));
  modules.set(name, module);
  return module;
}
