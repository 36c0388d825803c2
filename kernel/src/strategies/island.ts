/** What the islands of the archive strategy share, under any rules. */
import { boundsOf, type Cutoff, type JobOf, type Move, type Result } from "@krechy/shared";
import { KernelSearch } from "../search.ts";
import type { Flag, Global, Torus } from "../torus.ts";

interface IslandExports {
  readonly PEER: Global<number>;

  /** The arguments are the sums of a point's coordinates and its twin's. */
  setHalfTurn(xSum: number, ySum: number): void;
  runIsland(untilMoves: bigint, targetLength: number): void;
  islandIsSpent(): Flag;
  gameInHand(): number;
}

export abstract class Island<OwnExports> extends KernelSearch<IslandExports & OwnExports> {
  protected readonly isSymmetric: boolean;

  constructor(torus: Torus, job: JobOf<"archive">, cutoff: Cutoff) {
    super(torus, job, cutoff);
    this.isSymmetric = job.symmetric === true;
  }

  /**
   * For a symmetric job, once its island has begun. A half turn must map its start, prefix and warm game to themselves.
   * After the prefix, every second move is the twin of the one before.
   */
  protected pairMoves(): void {
    const { minX, minY, maxX, maxY } = boundsOf(this.torus.base.start);
    this.wasm.setHalfTurn(minX + maxX, minY + maxY);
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

  /** Only a finished island has a peer: where a cut-off falls must not decide which game that is. */
  override finish(): Result {
    const result = super.finish();
    const address = this.wasm.PEER.value;
    if (!result.done || this.wasm.lengthOf(address) === 0) return result;
    return { ...result, peer: { score: this.bestScore, ...this.read(address) } };
  }
}
