import {
  type Claim,
  type Cutoff,
  choosesStart,
  isFreeVariant,
  type JobOf,
  KrechyError,
  PLAIN_WALK,
  RULES,
} from "@krechy/shared";
import { racesOf } from "../gpu/chance.ts";
import type { StrategyHome } from "../search.ts";
import { type Global, packCell, packLine, type Torus } from "../torus.ts";
import { Island } from "./island.ts";
import { PlusIsland } from "./plus.ts";

export const archive: StrategyHome<"archive"> = {
  start: (torus, job, cutoff) => new (RULES[job.variant].dotAnywhere ? PlusIsland : RewiringIsland)(torus, job, cutoff),
  givenMoves: (job) => job.warm ?? [],
  coldJob(common, seed) {
    const job = { ...common, strategy: "archive", seed, stream: 0 } as const;
    return isFreeVariant(common.variant) ? { ...job, freeStart: true } : job;
  },
  // These cut a game after an even number of moves, which parts no twins.
  sampleJobs(cold, { start, moves }) {
    const roam = { temperature: 2, fatigue: 0.1, patience: 1e6 };
    // Some of these longer islands end of their patience, and some of their budget.
    const polish = { temperature: 0, fatigue: 0.01, patience: 8000 };
    const fixed = { ...cold, start, freeStart: false, prefix: moves.slice(0, 10) };
    return [
      { ...fixed, stream: 1 },
      { ...fixed, stream: 2, warm: moves.slice(10), walk: roam },
      { ...cold, stream: 3, start, warm: moves, walk: polish, budget: 20 * cold.budget },
    ];
  },
};

interface ArchiveExports {
  readonly MAX_FREE_DOTS: Global<number>;

  beginIsland(temperature: number, fatigue: number, patience: number, startDots: number): void;
  setRaces(counter: number, salt: number, heat: number): void;
  addWarmMove(move: number): void;
  addWarmStartDot(cell: number): void;
}

/** One job of the archive strategy. One that is meant for a GPU makes it the twin of the kernel in `kernel/wgsl`. */
class RewiringIsland extends Island<ArchiveExports> {
  /** How many starting dots the search may move. */
  private readonly freeDots: number;

  constructor(torus: Torus, job: JobOf<"archive">, cutoff: Cutoff) {
    super(torus, job, cutoff);
    const { wasm } = this;
    const { temperature, fatigue, patience } = job.walk ?? PLAIN_WALK;
    this.freeDots = choosesStart(job) ? job.start.length : 0;
    if (this.freeDots > wasm.MAX_FREE_DOTS.value) {
      throw new KrechyError(
        `the archive search can choose at most ${wasm.MAX_FREE_DOTS.value} starting dots, and this job has ` +
          `${this.freeDots}; use fewer, or keep the start fixed`,
      );
    }
    if (this.freeDots > 0) {
      wasm.reset(0, 0);
      wasm.saveBase();
    }
    wasm.beginIsland(temperature, fatigue, patience, this.freeDots);
    if (job.gpu) wasm.setRaces(...racesOf(job));
    if (this.isSymmetric) this.pairMoves();
    if (this.freeDots > 0 && job.warm) for (const dot of job.start) wasm.addWarmStartDot(packCell(dot));
    for (const move of job.warm ?? []) wasm.addWarmMove(wasm.moveOf(packLine(move), packCell(move.dot)));
  }

  protected override read(address: number): Omit<Claim, "score"> {
    return this.freeDots > 0 ? this.torus.readFreeGame(address, this.freeDots) : super.read(address);
  }
}
