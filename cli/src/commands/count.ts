import { CROSS_VARIANTS, DEFAULT_VARIANT } from "@krechy/shared";
import type { Command } from "commander";
import { dataOption, threadsOption } from "../flags/machine.ts";
import { choiceOption } from "../flags/options.ts";
import { searchOptions } from "../flags/search.ts";

const SEARCH_FLAGS = ["start", "from", "prefix", "depth", "time", "threadTime", "maxMoves", "audit"] as const;

export function addCountCommand(program: Command): void {
  const rules = `rules to play by (default: those of the given game, or else ${DEFAULT_VARIANT})`;
  const command = program
    .command("count")
    .summary("count the distinct positions after each number of moves")
    .description(
      "Count the distinct positions after each number of moves from the start, or after the fixed moves of a game. " +
        "Ctrl-C or a limit prints the depths that are finished, and the same command goes on from there.",
    )
    .addOption(choiceOption("--variant <name>", rules, CROSS_VARIANTS))
    .addOption(threadsOption())
    .addOption(dataOption())
    .option("--new", "start again, even if the store has this count")
    .option("--report <file>", "also write the result here; the data directory has it anyway")
    .option("--b-file <file>", "write the counts up to symmetry as OEIS takes them")
    .option("--json", "print the result as one line of JSON");
  for (const option of searchOptions(SEARCH_FLAGS))
    command.addOption(option.makeOptionMandatory(option.name() === "depth"));
  command.action(async (flags) => (await import("../hunt/count.ts")).count(flags));
}
