import {
  boundsOf,
  type Claim,
  type Cutoff,
  choosesStart,
  DEFAULT_SETTINGS,
  isFreeVariant,
  type JobOf,
  KrechyError,
  type Move,
  type Result,
} from "@krechy/shared";
import { racesOf } from "../gpu/chance.ts";
import { KernelSearch, type StrategyHome } from "../search.ts";
import { type Flag, type Global, packCell, packLine, type Torus } from "../torus.ts";

export const archive: StrategyHome<"archive"> = {
  start: (torus, job, cutoff) => new Island(torus, job, cutoff),
  givenMoves: (job) => job.warm ?? [],
  coldJob(common, seed) {
    const job = { ...common, strategy: "archive", seed, stream: 0 } as const;
    return isFreeVariant(common.variant) ? { ...job, freeStart: true } : job;
  },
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

/**
 * The same for games that a half turn maps to themselves, as it must the start, the prefix and the warm game. After the
 * prefix, every second move is the twin of the one before. The samples cut a game between pairs, so they serve here too.
 */
export const symmetric: StrategyHome<"archive"> = {
  ...archive,
  coldJob: (common, seed) => ({ ...archive.coldJob(common, seed), symmetric: true }),
};

/** The twin of the kernel in `kernel/wgsl`. */
export const gpu: StrategyHome<"archive"> = {
  ...archive,
  coldJob: (common, seed) => ({ ...archive.coldJob(common, seed), gpu: true }),
};

interface ArchiveExports {
  readonly MAX_FREE_DOTS: Global<number>;
  readonly PEER: Global<number>;

  beginIsland(temperature: number, fatigue: number, patience: number, startDots: number): void;
  /** The arguments are the sums of a point's coordinates and its twin's. */
  setHalfTurn(xSum: number, ySum: number): void;
  setRaces(counter: number, salt: number, heat: number): void;
  gameInHand(): number;
  addWarmMove(move: number): void;
  addWarmStartDot(cell: number): void;
  runIsland(untilMoves: bigint, targetLength: number): void;
  islandIsSpent(): Flag;
}

/** One job of the archive strategy. */
class Island extends KernelSearch<ArchiveExports> {
  /** How many starting dots the search may move. */
  private readonly freeDots: number;

  constructor(torus: Torus, job: JobOf<"archive">, cutoff: Cutoff) {
    super(torus, job, cutoff);
    const { wasm } = this;
    const { temperature, fatigue, patience } = job.walk ?? DEFAULT_SETTINGS;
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
    wasm.seedChance(BigInt(job.seed), BigInt(job.stream));
    wasm.beginIsland(temperature, fatigue, patience, this.freeDots);
    if (job.gpu) wasm.setRaces(...racesOf(job));
    if (job.symmetric) {
      const { minX, minY, maxX, maxY } = boundsOf(job.start);
      wasm.setHalfTurn(minX + maxX, minY + maxY);
    }
    if (this.freeDots > 0 && job.warm) for (const dot of job.start) wasm.addWarmStartDot(packCell(dot));
    for (const move of job.warm ?? []) wasm.addWarmMove(wasm.moveOf(packLine(move), packCell(move.dot)));
  }

  override current(): Move[] {
    return [...this.read(this.wasm.gameInHand()).moves];
  }

  protected run(untilMoves: number, targetLength: number): void {
    this.wasm.runIsland(BigInt(untilMoves), targetLength);
  }

  protected isDone(): boolean {
    return this.moves >= this.budget || this.wasm.islandIsSpent() === 1;
  }

  protected override read(address: number): Omit<Claim, "score"> {
    return this.freeDots > 0 ? this.torus.readFreeGame(address, this.freeDots) : super.read(address);
  }

  /** Only a finished island has a peer: where a cut-off falls must not decide which game that is. */
  override finish(): Result {
    const result = super.finish();
    const address = this.wasm.PEER.value;
    if (!result.done || this.wasm.lengthOf(address) === 0) return result;
    return { ...result, peer: { score: this.bestScore, ...this.read(address) } };
  }
}
