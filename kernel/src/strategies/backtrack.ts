import type { Branch, ResultOf } from "@krechy/shared";
import { KernelSearch, type StrategyHome } from "../search.ts";
import { Survey } from "../survey.ts";
import { type Flag, type Global, type KernelExports, packCell, packLine } from "../torus.ts";

export const backtrack: StrategyHome<"backtrack"> = {
  start(torus, job, cutoff) {
    const wasm = torus.wasm as KernelExports & BacktrackExports;
    torus.layStart();
    wasm.beginBacktrack();
    for (const move of job.prefix) wasm.descendPrefix(packLine(move), packCell(move.dot));
    for (const line of job.excluded) wasm.exclude(packLine(line));
    if (!job.survey) return new Backtracking(torus, job, cutoff);
    return new Survey(torus, job, job.survey, (untilMoves) => wasm.surveyBacktrack(BigInt(untilMoves)) === 1);
  },
  coldJob: (common) => ({ ...common, strategy: "backtrack", excluded: [] }),
  sampleJobs: (cold, { moves }, { branches = [] }) => [
    { ...cold, prefix: moves.slice(0, -6) },
    ...[...branches.slice(0, 1), ...branches.slice(-1)].map((branch) => ({ ...cold, ...branch })),
  ],
};

interface BacktrackExports {
  readonly depth: Global<number>;
  readonly shallowest: Global<number>;

  beginBacktrack(): void;
  descendPrefix(line: number, cell: number): void;
  exclude(line: number): void;
  markDepth(): void;
  runBacktrack(untilPositions: bigint, targetLength: number, stopDepth: number): void;
  hasUntriedLines(): Flag;
  isUntried(line: number): Flag;
  retreat(): void;
  surveyBacktrack(untilPositions: bigint): Flag;
}

// A cut deep in the tree leaves dozens of tiny branches. So the search notes how far up it comes between these two
// fractions of its budget, and then stops early the next time that it is that high.
const WATCH_FROM = 0.5;
const WATCH_UNTIL = 0.6;

const EXHAUSTED = -1;

class Backtracking extends KernelSearch<BacktrackExports> {
  private stopDepth = EXHAUSTED;
  private cameUp = false;

  protected run(untilMoves: number, targetLength: number): void {
    const watchFrom = Math.ceil(this.budget * WATCH_FROM);
    const watchUntil = Math.ceil(this.budget * WATCH_UNTIL);
    const milestone = [watchFrom, watchUntil].find((moves) => moves > this.moves) ?? Infinity;
    this.wasm.runBacktrack(BigInt(Math.min(untilMoves, milestone)), targetLength, this.stopDepth);

    this.cameUp = this.wasm.depth.value <= this.stopDepth;
    if (this.moves !== milestone) return;
    if (milestone === watchFrom) this.wasm.markDepth();
    else this.stopDepth = this.wasm.shallowest.value;
  }

  protected isDone(): boolean {
    return this.cameUp;
  }

  /** Whatever limit ends the search, its branches hold all that is left. Only a search that was stopped runs again. */
  override finish(): ResultOf<"backtrack"> {
    const done = this.isOver();
    return { ...super.finish(), done, branches: done ? this.unexploredBranches() : undefined };
  }

  private unexploredBranches(): Branch[] {
    const path = this.current();
    const branches: Branch[] = [];
    for (; this.wasm.depth.value !== EXHAUSTED; this.wasm.retreat()) {
      if (!this.wasm.hasUntriedLines()) continue;
      const prefix = path.slice(0, this.prefixLength + this.wasm.depth.value);
      const tried = this.torus.legalMoves(prefix).filter((move) => !this.wasm.isUntried(packLine(move)));
      branches.unshift({ prefix, excluded: tried.map(({ from, to }) => ({ from, to })) });
    }
    return branches;
  }
}
