/** The computer as a partner: it plays on from the player's position, or suggests one move. */
import { DEFAULT_STRATEGY, type Game, type Move, NO_WORK, replay, type Work } from "@krechy/shared";
import { signal } from "@preact/signals";
import { words } from "../language/language.ts";
import { changeSession, computersGame, replaceGame, replacements, session } from "../play/saved-games.ts";
import { beginsWith, sessionOf, shownGame, withContinuation } from "../play/session.ts";
import { complain } from "../ui/notice.tsx";
import type { SearchOrder, SearchReport } from "./messages.ts";
import { search, tellOfFailure } from "./search-thread.ts";

/** The moves are about half a second of one core. Near a game's end each costs far more, hence the clock. */
const SUGGESTION_BUDGET = { maxMoves: 50_000_000, maxSeconds: 1.5 };

export interface Run {
  readonly position: Game;
  readonly best: Game;
  readonly trying: Game;
  readonly work: Work;
  readonly seconds: number;
  /** Set once the search is over, until the player keeps or drops its result. */
  readonly end?: SearchReport["end"] | "user";
}

export interface Suggestion {
  readonly position: Game;
  readonly move: Move;
  /** The game that the move leads to, and its score. */
  readonly plan: Game;
  readonly score: number;
}

export const run = signal<Run | undefined>(undefined);
export const suggestion = signal<Suggestion | undefined>(undefined);
export const thinking = signal(false);

let stopper = new AbortController();

export async function playOn(order: Omit<SearchOrder, "seed">): Promise<void> {
  const { position } = order;
  let latest: Run = { position, best: position, trying: position, work: NO_WORK, seconds: 0 };
  run.value = latest;
  const signal = takeTheThread();
  await search({ kind: "order", order: { ...order, seed: drawSeed() } }, signal, ({ best, trying, ...progress }) => {
    const record = best.length > latest.best.moves.length ? checked(position, best) : latest.best;
    if (record !== latest.best) computersGame.value = record;
    latest = { ...progress, position, best: record, trying: { ...position, moves: trying } };
    run.value = latest;
  }).catch(tellOfFailure);
  const dropped = run.value !== latest;
  if (!dropped)
    run.value = latest.best === position && !latest.end ? undefined : { ...latest, end: latest.end ?? "user" };
}

export function stop(): void {
  stopper.abort();
}

export async function keepResult({ position, best }: Run): Promise<void> {
  // Another tab may have played on meanwhile, and its moves must not go unasked.
  const unchanged = beginsWith(position, shownGame(session.value)) && session.value.shown === position.moves.length;
  if (unchanged) changeSession(withContinuation(session.value, best));
  if (unchanged || (await replaceGame(sessionOf(best)))) dropResult();
}

export function dropResult(): void {
  stop();
  run.value = undefined;
  replacements.value++;
}

export async function suggest(position: Game): Promise<void> {
  // While the player follows the advice, the search goes on from its last plan, so the advice only improves.
  const earlier = suggestion.value?.plan;
  const warm = earlier && beginsWith(earlier, position) ? earlier.moves.slice(position.moves.length) : undefined;
  const order = { position, strategy: DEFAULT_STRATEGY, seed: drawSeed(), warm, ...SUGGESTION_BUDGET } as const;
  thinking.value = true;
  await search({ kind: "order", order }, takeTheThread(), ({ best, end }) => {
    if (!end) return;
    const plan = checked(position, best);
    const move = plan.moves[position.moves.length];
    if (move) suggestion.value = { position, move, plan, score: plan.moves.length };
    else complain(words.computer.ends.incomplete);
  }).catch(tellOfFailure);
  thinking.value = false;
}

/** Stops any earlier search. */
function takeTheThread(): AbortSignal {
  stop();
  stopper = new AbortController();
  return stopper.signal;
}

/** The kernel is believed here no more than on the farm. */
export function checked(position: Game, moves: readonly Move[]): Game {
  const game = { ...position, moves };
  const { foul } = replay(game);
  if (foul) throw new Error(words.computer.refusedMove(foul.move));
  return game;
}

export function drawSeed(): number {
  return Math.floor(Math.random() * 2 ** 32);
}
