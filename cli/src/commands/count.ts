import { CROSS_VARIANTS, DEFAULT_VARIANT } from "@krechy/shared";
import type { Command } from "commander";
import { threadsOption } from "../flags/machine.ts";
import { choiceOption } from "../flags/options.ts";
import { searchOptions } from "../flags/search.ts";

const SEARCH_FLAGS = ["start", "from", "prefix", "depth", "time", "threadTime", "maxMoves", "audit"];

export function addCountCommand(program: Command): void {
  const rules = `rules to play by (default: those of the given game, or else ${DEFAULT_VARIANT})`;
  const command = program
    .command("count")
    .summary("count the distinct positions after each number of moves")
    .description(
      "Count the distinct positions after each number of moves from the start, or after the fixed moves of a game. " +
        "Ctrl-C or a limit prints the depths that are finished.",
    )
    .addOption(choiceOption("--variant <name>", rules, CROSS_VARIANTS))
    .addOption(threadsOption())
    .option("--data <dir>", "keep the count here, so that the same command goes on with it (default: keep nothing)")
    .option("--json", "print the result as one line of JSON");
  for (const option of searchOptions()) {
    const name = option.attributeName();
    if (SEARCH_FLAGS.includes(name)) command.addOption(option.makeOptionMandatory(name === "depth"));
  }
  command.action(async (flags) => {
    const { count } = await import("../hunt/count.ts");
    await count(flags);
  });
}
