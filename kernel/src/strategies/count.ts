import {
  boundsOf,
  type Counts,
  type Cutoff,
  dotsOf,
  formatPoint,
  type Game,
  type JobOf,
  lineKey,
  MAX_STRETCHES,
  type Move,
  mapMove,
  type Point,
  type ResultOf,
  type Stretch,
  WHOLE_TREE,
} from "@krechy/shared";
import { KernelSearch, type StrategyHome } from "../search.ts";
import { Survey } from "../survey.ts";
import { type Flag, type Global, type KernelExports, packCell, packLine, type Torus } from "../torus.ts";

export const count: StrategyHome<"count"> = {
  start(torus, job, cutoff) {
    const wasm = torus.wasm as KernelExports & CountExports;
    const symmetries = plantTree(torus, wasm, job);
    if (!job.survey) return new Counting(torus, job, cutoff, symmetries);
    return new Survey(torus, job, job.survey, (untilMoves) => {
      wasm.setWeight(1);
      return wasm.runCount(BigInt(untilMoves)) === 1;
    });
  },
  coldJob: (common) => ({ ...common, strategy: "count", depth: 22, stretch: WHOLE_TREE }),
  sampleJobs: (cold, _found, { stretches = [] }) => [
    ...stretches.slice(0, 1).map((stretch) => ({ ...cold, stretch, budget: cold.budget / 2 })),
    { ...cold, depth: 4 },
  ],
};

interface CountExports {
  readonly memory: WebAssembly.Memory;
  readonly INDEPENDENT_COUNTS: Global<number>;
  readonly PAIR_COUNTS: Global<number>;
  readonly asymmetric: Global<number>;
  readonly pathLength: Global<number>;

  beginCount(depth: number, floor: number): void;
  addSymmetry(...coefficients: Affine): void;
  extendTo(cell: number): void;
  addRootMove(line: number, cell: number): void;
  addStep(child: number): void;
  setWeight(nodes: number): void;
  runCount(untilNodes: bigint): Flag;
  childAt(height: number): number;
  hasLaterAt(height: number): Flag;
  symmetricClasses(level: number): bigint;
  symmetricPositions(level: number): bigint;
}

type Affine = readonly [xx: number, xy: number, dx: number, yx: number, yy: number, dy: number];

/** Tells the kernel the root of the job's tree and where in it to begin. Returns the number of the root's symmetries. */
function plantTree(torus: Torus, wasm: CountExports, { depth, stretch, prefix }: JobOf<"count">): number {
  const { minX, minY, maxX, maxY } = boundsOf(dotsOf(torus.base));
  const centre = { x: (minX + maxX) / 2, y: (minY + maxY) / 2 };
  const symmetries = symmetriesOf(torus.base, centre);
  wasm.beginCount(depth, stretch.floor);
  wasm.setWeight(0);
  for (const symmetry of symmetries) wasm.addSymmetry(...symmetry);
  for (const { dot } of prefix) wasm.extendTo(packCell(dot));

  // Symmetry is broken by branching on the first moves. Those should be the inner ones, which are seldom independent.
  const remoteness = ({ dot }: Move): number => (dot.x - centre.x) ** 2 + (dot.y - centre.y) ** 2;
  const moves = torus.legalMoves(prefix).sort((a, b) => remoteness(a) - remoteness(b));
  for (const move of moves) wasm.addRootMove(packLine(move), packCell(move.dot));
  for (const child of stretch.path) wasm.addStep(child);
  return symmetries.length;
}

/** The rotations and reflections that map a position's dots and lines to themselves, the identity first. */
function symmetriesOf(game: Game, centre: Point): Affine[] {
  const dots = dotsOf(game);
  const features = new Set([...dots.map(formatPoint), ...game.moves.map(lineKey)]);
  const about = (xx: number, xy: number, yx: number, yy: number): Affine => {
    const { x, y } = centre;
    return [xx, xy, x - xx * x - xy * y, yx, yy, y - yx * x - yy * y];
  };
  const candidates = [1, -1].flatMap((a) => [1, -1].flatMap((b) => [about(a, 0, 0, b), about(0, a, b, 0)]));
  return candidates.filter(([xx, xy, dx, yx, yy, dy]) => {
    const image = ({ x, y }: Point): Point => ({ x: xx * x + xy * y + dx, y: yx * x + yy * y + dy });
    return (
      dots.every((dot) => features.has(formatPoint(image(dot)))) &&
      game.moves.every((move) => features.has(lineKey(mapMove(move, image))))
    );
  });
}

class Counting extends KernelSearch<CountExports> {
  private readonly job: JobOf<"count">;
  private readonly symmetries: number;
  private isExhausted = false;

  constructor(torus: Torus, job: JobOf<"count">, cutoff: Cutoff, symmetries: number) {
    super(torus, job, cutoff);
    this.job = job;
    this.symmetries = symmetries;
  }

  protected run(untilMoves: number): void {
    this.isExhausted = this.wasm.runCount(BigInt(untilMoves)) === 1;
  }

  protected isDone(): boolean {
    return this.isExhausted;
  }

  /** Whatever limit ends the search, its stretches hold all that is left. Only a search that was stopped runs again. */
  override finish(): ResultOf<"count"> {
    if (!this.isOver()) return super.finish();
    return {
      ...super.finish(),
      done: true,
      counted: this.counts(),
      stretches: this.isExhausted ? [] : this.leftOver(),
    };
  }

  /** The later children of the highest nodes on the path that have any, and then all that lies below those nodes. */
  private leftOver(): Stretch[] {
    const path = Array.from({ length: this.wasm.pathLength.value }, (_, height) => this.wasm.childAt(height));
    const stretches: Stretch[] = [];
    let floor = this.job.stretch.floor;
    for (; floor < path.length && stretches.length < MAX_STRETCHES - 1; floor++) {
      const sibling = [...path.slice(0, floor), (path[floor] as number) + 1];
      if (this.wasm.hasLaterAt(floor)) stretches.push({ path: sibling, floor });
    }
    return [...stretches, { path, floor }];
  }

  private counts(): Counts {
    const asymmetric = this.asymmetricClasses().slice(1);
    return {
      positions: asymmetric.map((classes, index) =>
        String(classes * BigInt(this.symmetries) + this.wasm.symmetricPositions(index + 1)),
      ),
      upToSymmetry: asymmetric.map((classes, index) => String(classes + this.wasm.symmetricClasses(index + 1))),
    };
  }

  /** By level, the classes of asymmetric positions: the kernel's totals, with every set of independent moves. */
  private asymmetricClasses(): bigint[] {
    const levels = this.job.depth + 1;
    const pairCounts = this.wasm.PAIR_COUNTS.value;
    const kinds = this.wasm.INDEPENDENT_COUNTS.value * pairCounts;
    const totals = new BigUint64Array(this.wasm.memory.buffer, this.wasm.asymmetric.value, levels * kinds);
    const classes = Array.from({ length: levels }, () => 0n);
    for (let kind = 0; kind < kinds; kind++) {
      let terms = classes.map((_, level) => totals[level * kinds + kind] as bigint);
      if (terms.every((term) => term === 0n)) continue;
      const pairs = kind % pairCounts;
      const groups = Math.floor(kind / pairCounts) - pairs;
      for (let group = 0; group < groups; group++) terms = withOption(terms, group < pairs ? 2n : 1n);
      for (const [level, term] of terms.entries()) classes[level] = (classes[level] as bigint) + term;
    }
    return classes;
  }
}

/** The positions by level, when each may or may not take one of so many further moves. */
function withOption(positions: readonly bigint[], moves: bigint): bigint[] {
  return positions.map((without, level) => without + moves * (positions[level - 1] ?? 0n));
}
