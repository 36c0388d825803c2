import { UsageError } from "@krechy/shared";
import type { Command } from "commander";
import { dataOption, redisOption } from "../flags/machine.ts";
import { addNotifyFlags } from "../flags/notify.ts";
import { addOptions } from "../flags/options.ts";
import { searchOptions } from "../flags/search.ts";
import { addServerFlags } from "../flags/server.ts";

export function addCoordinatorCommand(program: Command): void {
  const command = program
    .command("coordinator")
    .summary("run a farm: feed its workers, keep its games, serve its page")
    .description("Feed a farm's workers through Redis, keep what they find, and serve the page, the API and metrics.")
    .addOption(redisOption())
    .addOption(dataOption())
    .option(
      "--start [name|file]",
      "make sure that the hunt of the search flags exists, from this figure if one is given; a restart does not add another",
    );
  const options = searchOptions().filter((option) => option.name() !== "start");
  addOptions(addServerFlags(command), options);
  addNotifyFlags(command).action(async (flags) => {
    const stray = options.find((option) => command.getOptionValueSource(option.attributeName()) === "cli");
    if (stray && !flags.start) throw new UsageError(`${stray.long} describes a hunt; add --start to begin that hunt`);
    const { runCoordinator } = await import("../services/coordinator.ts");
    await runCoordinator(flags);
  });
}
