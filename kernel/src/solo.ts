/** A whole hunt on the caller's thread, a slice at a time. */
import {
  addWork,
  type Cutoff,
  type Game,
  gameOfClaim,
  type Job,
  type Move,
  NO_WORK,
  type SoloHunt,
  type Work,
} from "@krechy/shared";
import type { Kernel } from "./kernel.ts";
import type { Search } from "./search.ts";

export type SoloEnd = "target" | "moves" | "exhausted" | "incomplete";

export class SoloSearch {
  /** The longest game so far. The referee has not seen it. */
  game: Game;
  private readonly kernel: Kernel;
  private readonly hunt: SoloHunt;
  private running?: { readonly job: Job; readonly search: Search };

  constructor(kernel: Kernel, hunt: SoloHunt) {
    this.kernel = kernel;
    this.hunt = hunt;
    this.game = hunt.game;
  }

  get work(): Work {
    return addWork(this.hunt.work, this.running?.search.work ?? NO_WORK);
  }

  /** The game that was tried last, for drawing. */
  current(): readonly Move[] {
    return this.running?.search.current() ?? this.game.moves;
  }

  /** Searches for a few milliseconds, or says why there is no more to do. Only a tree's search can go on past a limit. */
  step({ target = Infinity, maxMoves = Infinity }: Cutoff = {}): SoloEnd | undefined {
    if (this.game.moves.length >= target) return "target";
    if (this.work.moves >= maxMoves) return "moves";
    if (!this.running) {
      const job = this.hunt.nextJob();
      if (!job) return this.hunt.stoppedBy ?? undefined;
      this.running = { job, search: this.kernel.start(job, { target, maxMoves: maxMoves - this.work.moves }) };
    }
    const { job, search } = this.running;
    const hasMore = search.step();
    const best = search.bestScore > this.game.moves.length && search.best();
    if (best) this.game = gameOfClaim(job, best);
    const result = hasMore ? undefined : search.finish();
    if (result?.done) {
      this.hunt.takeResult(result);
      this.running = undefined;
    }
    return undefined;
  }
}
