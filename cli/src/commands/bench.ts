import {
  DEFAULT_VARIANT,
  durationSchema,
  hasSearch,
  KERNEL_VERSION,
  KrechyError,
  STRATEGIES,
  STRATEGY_TABLE,
  type Strategy,
  searchId,
  searchSignature,
  searchVersion,
  setIdOf,
  VARIANTS,
  type Variant,
  wholeNumber,
} from "@krechy/shared";
import type { Command } from "commander";
import { type GpuMode, gpuOption } from "../flags/machine.ts";
import { choiceOption, numberOption, textOption } from "../flags/options.ts";
import { formatCount, formatTable } from "../output/figures.ts";
import { toJsonLine } from "../system/game-file.ts";

/** Enough for the engine to have compiled the hot loops with its optimiser. */
const WARM_UP_MOVES = 5e6;

interface BenchFlags {
  readonly variant: Variant;
  readonly maxMoves: number;
  readonly gpu: GpuMode;
  readonly time: number;
  readonly json?: boolean;
}

interface Speed {
  readonly strategy: Strategy;
  readonly movesPerSecond: number;
  readonly gamesPerSecond: number;
  readonly version: number;
  readonly signature: string;
}

export function addBenchCommand(program: Command): void {
  program
    .command("bench")
    .summary("measure the speed of each search, and check the kernel")
    .description("Measure the speed of each search on one thread, and check the kernel against its seeded signatures.")
    .addOption(choiceOption("--variant <name>", "rules to play by", VARIANTS).default(DEFAULT_VARIANT))
    .addOption(
      numberOption(
        "--max-moves <n>",
        "moves for each search; a proof or a count gets fewer, as its are dearer",
        wholeNumber(1000),
      ).default(50e6, "5e7"),
    )
    .addOption(gpuOption())
    .addOption(
      textOption("--time <duration>", "how long a GPU, and a thread beside it, begin islands", durationSchema).default(
        20,
        "20s",
      ),
    )
    .option("--json", "print the result as one line of JSON")
    .action(bench);
}

async function bench({ variant, maxMoves, gpu, time, json }: BenchFlags): Promise<void> {
  const { benchCard, describeCardBench } = await import("../bench/card.ts");
  const card = await benchCard(variant, gpu, time);
  const { coldJob, loadKernel, measureSearches } = await import("@krechy/kernel/node");
  const measured = measureSearches();
  const kernel = loadKernel(variant);
  const signatures = new Map(measured.map((search) => [searchId(search), search.signature]));
  const searches = STRATEGIES.filter((strategy) => hasSearch({ strategy, variant })).map((strategy): Speed => {
    const budgetOf = (moves: number): number => Math.ceil(moves / STRATEGY_TABLE[strategy].moveCost);
    kernel.run(coldJob(variant, strategy, 0, budgetOf(Math.min(WARM_UP_MOVES, maxMoves))));
    const startedAt = performance.now();
    const { work } = kernel.run(coldJob(variant, strategy, 1, budgetOf(maxMoves)));
    const seconds = (performance.now() - startedAt) / 1000;
    return {
      strategy,
      movesPerSecond: Math.round(work.moves / seconds),
      gamesPerSecond: Math.round(work.games / seconds),
      version: searchVersion({ strategy, variant }),
      signature: signatures.get(searchId({ strategy, variant })) as string,
    };
  });
  const signature = setIdOf(measured.map((search) => searchId(search, search.signature)));

  if (json) {
    console.log(toJsonLine({ variant, kernelVersion: KERNEL_VERSION, signature, searches, gpu: card }));
  } else {
    console.log(formatTable([`${variant} search`, "moves/s", "games/s", "version", "signature"], searches.map(rowOf)));
    if (card) console.log(`\n${describeCardBench(card)}`);
    console.log(`\nKernel version ${KERNEL_VERSION}, signature ${signature}`);
  }
  const faults = measured
    .filter((search) => search.signature !== searchSignature(search))
    .map(
      (search) =>
        `${search.gpu ? "gpu" : search.strategy} in ${search.variant} gave ${search.signature}, not ${searchSignature(search)}`,
    );
  if (faults.length > 0) {
    throw new KrechyError(`this kernel does not compute what it should (${faults.join("; ")}); install Krechy again`);
  }
}

/** A search that finishes no games, such as backtracking, has a dash for their rate. */
function rowOf({ strategy, movesPerSecond, gamesPerSecond, version, signature }: Speed): (string | number | null)[] {
  const games = gamesPerSecond > 0 ? formatCount(gamesPerSecond) : null;
  return [strategy, formatCount(movesPerSecond), games, version, signature];
}
