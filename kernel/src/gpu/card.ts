/** Runs batches of islands side by side on a graphics card. After any fault it runs no more. */
import {
  addWork,
  type Claim,
  type Cutoff,
  choosesStart,
  crossVariantOf,
  describeRefusal,
  gameOfClaim,
  KrechyError,
  NO_WORK,
  type Result,
  replay,
  type Work,
} from "@krechy/shared";
import { fitsKernel } from "../torus.ts";
import { type Island, MAX_FREE_DOTS, packIsland, unpackGames } from "./layout.ts";
import type { Slots, Turn } from "./slots.ts";

/** Reading a game costs the host as much as thousands of mutations cost the card, and early gains come thick and fast. */
const LEADERS_EVERY_MS = 500;

export interface RunningBatch {
  /** One for each island. Until it is done, an island's game is there only if it has led the batch. */
  readonly results: readonly Result[];
  /** Gives what stopped the card, if that cut the batch short. */
  readonly ended: Promise<Error | undefined>;
  stop(): void;
}

interface Walker {
  readonly island: Island;
  readonly slot: number;
  readonly result: Result;
  bestLength: number;
}

interface Run {
  readonly results: readonly Result[];
  readonly cutoff: Cutoff;
  readonly onProgress: () => void;
  readonly end: (fault?: Error) => void;
  /** The islands that have a slot. */
  walkers: Walker[];
  isStopped: boolean;
}

export class Card {
  private readonly slots: Slots;
  private readonly onClose: () => void;
  private readonly idle: number[];
  private readonly runs = new Set<Run>();
  private working?: Promise<void>;
  private fault?: Error;
  /** Where a dispatch ends before all have had a turn, the next begins with those that had none. */
  private firstTurn = 0;
  private leadersAt = -Infinity;

  constructor(slots: Slots, onClose = (): void => {}) {
    this.slots = slots;
    this.onClose = onClose;
    this.idle = [...Array(slots.count).keys()].reverse();
  }

  /** The cut-off is for the islands together. Like the kernel, this trusts a prefix and a warm game to be legal. */
  run(islands: readonly Island[], cutoff: Cutoff = {}, onProgress = (): void => {}): RunningBatch {
    if (this.fault) return { results: [], ended: Promise.resolve(this.fault), stop: () => {} };
    if (islands.length > this.idle.length) throw new KrechyError(`the card has no room for ${islands.length} islands`);
    const results = islands.map(firstResult);
    const walkers = islands.flatMap((island, index): Walker[] => {
      const result = results[index] as Result;
      if (result.done) return [];
      const slot = this.idle.pop() as number;
      this.slots.begin(slot, packIsland(island, cutoff.target));
      return [{ island, slot, result, bestLength: 0 }];
    });
    let run: Run;
    const ended = new Promise<Error | undefined>((end) => {
      run = { results, cutoff, onProgress, end, walkers, isStopped: false };
      this.runs.add(run);
    });
    // Batches that come together begin together.
    this.working ??= Promise.resolve().then(() => this.work());
    return { results, ended, stop: () => Object.assign(run, { isStopped: true }) };
  }

  async close(): Promise<void> {
    for (const run of this.runs) run.isStopped = true;
    await this.working;
    this.slots.close();
    this.onClose();
  }

  private async work(): Promise<void> {
    try {
      // The games of one dispatch are unpacked while the card runs the next.
      for (let deliver = async (): Promise<void> => {}; this.runs.size > 0 && !this.fault; ) {
        await Promise.all([this.dispatch(), deliver()]);
        deliver = await this.collect();
      }
    } catch (error) {
      this.fault = error as Error;
    }
    for (const run of this.runs) run.end(this.fault);
    this.runs.clear();
    this.working = undefined;
  }

  private async dispatch(): Promise<void> {
    const queue = [...this.runs].flatMap((run) => (isCutOff(run) ? [] : turnsOf(run)));
    if (queue.length === 0) return;
    const turns = [...queue.splice(this.firstTurn % queue.length), ...queue];
    const answers = await this.slots.takeTurns(turns);
    const served = answers.filter(({ games }) => games > 0).length;
    if (served === 0) throw new KrechyError("it does not run the kernel");
    this.firstTurn = (this.firstTurn + served) % turns.length;
    for (const [index, { moves, games, outgrown, bestLength, isSpent }] of answers.entries()) {
      const { walker } = turns[index] as { walker: Walker };
      const { result } = walker;
      result.work = addWork(result.work, { games, moves, positions: 0 });
      result.outgrown += outgrown;
      result.done = isSpent === 1 || result.work.moves >= walker.island.budget;
      walker.bestLength = Math.max(walker.bestLength, bestLength);
    }
  }

  /** Fetches the games of the islands that have ended or have taken their batch's lead. Returns what delivers them. */
  private async collect(): Promise<() => Promise<void>> {
    const runs = [...this.runs];
    const wantsLeaders = performance.now() - this.leadersAt >= LEADERS_EVERY_MS;
    if (wantsLeaders) this.leadersAt = performance.now();
    const wanted = runs.flatMap((run) => {
      const isOver = isCutOff(run);
      const leader = wantsLeaders || isOver ? newLeaderOf(run) : undefined;
      const read = run.walkers.filter((walker) => walker.bestLength > 0 && (walker.result.done || walker === leader));
      const goingOn = run.walkers.filter(({ result }) => !result.done && !isOver);
      this.idle.push(...run.walkers.filter((walker) => !goingOn.includes(walker)).map(({ slot }) => slot));
      run.walkers = goingOn;
      return read;
    });
    const games = await this.slots.readGames(wanted.map(({ slot }) => slot));
    return async () => {
      for (const [index, { island, result }] of wanted.entries()) {
        const { best, peer } = unpackGames(island, games[index] as Uint32Array);
        for (const claim of [best, peer]) if (claim) referee(island, claim);
        // Only a finished island has a peer: where a cut-off falls must not decide which game that is.
        Object.assign(result, { best }, result.done && peer && { peer });
      }
      for (const run of runs) {
        if (run.walkers.length > 0) run.onProgress();
        else if (this.runs.delete(run)) run.end();
      }
    };
  }
}

/** The moves that are left before the cut-off are shared evenly. */
function turnsOf({ cutoff: { maxMoves = Infinity }, results, walkers }: Run): (Turn & { walker: Walker })[] {
  const share = Math.ceil((maxMoves - workOf(results).moves) / walkers.length);
  return walkers.map((walker) => {
    const { slot, island, result } = walker;
    return { walker, slot, allowance: Math.min(share, island.budget - result.work.moves) };
  });
}

function workOf(results: readonly Result[]): Work {
  return results.reduce((sum, { work }) => addWork(sum, work), NO_WORK);
}

/** It is done already if the game is too large for the kernel or has no move left, as on a thread. */
function firstResult(island: Island): Result {
  const base = { variant: island.variant, start: island.start, moves: island.prefix };
  if (!fitsKernel(base, island.warm)) return { done: true, work: NO_WORK, outgrown: 1 };
  if (choosesStart(island) && island.start.length > MAX_FREE_DOTS) {
    throw new KrechyError(`the archive search can choose at most ${MAX_FREE_DOTS} starting dots`);
  }
  const isOver = !choosesStart(island) && replay(base).position.legalMoves().length === 0;
  return { done: isOver, work: NO_WORK, outgrown: 0 };
}

function scoreOf({ island, bestLength }: Walker): number {
  return bestLength > 0 ? island.prefix.length + bestLength : 0;
}

function isCutOff({ isStopped, results, walkers, cutoff: { target = Infinity, maxMoves = Infinity } }: Run): boolean {
  return isStopped || workOf(results).moves >= maxMoves || walkers.some((walker) => scoreOf(walker) >= target);
}

function newLeaderOf({ results, walkers }: Run): Walker | undefined {
  const lead = Math.max(...walkers.map(scoreOf));
  const isNew = results.every(({ best }) => (best?.score ?? 0) < lead);
  return isNew ? walkers.find((walker) => scoreOf(walker) === lead) : undefined;
}

/** The coordinator would refuse the game too, but would then hold back the whole worker, and not its card alone. */
function referee(island: Island, claim: Claim): void {
  const { foul } = replay({ ...gameOfClaim(island, claim), variant: crossVariantOf(island.variant) });
  if (foul) throw new KrechyError(`it gave a wrong result: at move ${foul.move}, ${describeRefusal(foul)}`);
}
