import { LIMIT_KINDS, wholeNumber } from "@krechy/shared";
import { type Command, Option } from "commander";
import { addArm } from "../experiment/arms.ts";
import { dataOption, threadsOption } from "../flags/machine.ts";
import { addOptions, numberOption, repeatableOption, textOption } from "../flags/options.ts";
import { searchOptions } from "../flags/search.ts";

const SHARED_BY_ARMS = ["variant", "start", "strategy", "symmetric", "from", "prefix", "warm"] as const;

export function addExperimentCommand(program: Command): void {
  const arm = "an arm, such as 'default', 'random', 'nrpa,level=4' or 'name=hot,temperature=2'; give one for each";
  const target = "report the moves needed to reach this score (default: the median of all scores)";
  const time = "give each run this much thread time, such as 10s, in place of equal moves";
  const options = [
    repeatableOption("--set <arm>", arm, addArm).makeOptionMandatory(),
    numberOption("--runs <n>", "seeds on which each arm runs", wholeNumber(1)).default(10),
    numberOption("--max-moves <n>", "the work of each run", LIMIT_KINDS.count).default(1e8),
    textOption("--time <time>", time, LIMIT_KINDS.seconds).conflicts("maxMoves"),
    numberOption("--seed <n>", "the first of the seeds", wholeNumber(0, 2 ** 52)).default(1),
    numberOption("--target <score>", target, LIMIT_KINDS.score),
    new Option("--csv <file>", "write one row for each run"),
    new Option("--plot <file>", "draw score against work, as SVG"),
    new Option("--json", "print the result as one line of JSON"),
    Object.assign(threadsOption(), { description: "search threads (default: one, so that a seed repeats its run)" }),
    dataOption(),
    new Option("--url <url>", "run on the farm of this coordinator, and not in --data"),
    new Option("--token <secret>", "the coordinator's token, if it has one").env("KRECHY_TOKEN"),
    ...searchOptions(SHARED_BY_ARMS),
  ];
  const command = program
    .command("experiment")
    .summary("compare settings or strategies on the same seeds")
    .description(
      "Run each arm on the same seeds with equal moves or equal time, and say whether it differs from the first by more than noise. " +
        "Run again, it goes on where it stopped, also with more --runs or more arms.",
    )
    .action(async (flags) => (await import("../experiment/run.ts")).runExperiment(flags));
  addOptions(command, options);
}
