import type { Command } from "commander";
import { dataOption, gpuOption, threadsOption } from "../flags/machine.ts";
import { addNotifyFlags } from "../flags/notify.ts";
import { addOptions } from "../flags/options.ts";
import { searchOptions } from "../flags/search.ts";
import { addServerFlags } from "../flags/server.ts";

export function addHuntCommand(program: Command): void {
  const command = program
    .command("hunt")
    .summary("hunt for long games on this machine")
    .description(
      "Hunt for long games on this machine, until a limit is reached or Ctrl-C is pressed. " +
        "Run again with the same --data and search flags, it goes on with that hunt.",
    )
    .addOption(threadsOption(0))
    .addOption(gpuOption())
    .addOption(dataOption())
    .option("--new", "start another hunt, even if there is one with these search flags")
    .option("--out <file>", "also write the best game's transcript here at the end")
    .option("--json", "print the result as one line of JSON")
    .option("--no-web", "serve no page, API or metrics");
  addOptions(addServerFlags(command), searchOptions());
  addNotifyFlags(command).action(async (flags) => (await import("../hunt/run.ts")).hunt(flags));
}
