import { VARIANTS } from "@krechy/shared";
import type { Command } from "commander";
import { dataOption } from "../flags/machine.ts";
import { choiceOption } from "../flags/options.ts";

export function addImportCommand(program: Command): void {
  const command = program
    .command("import")
    .summary("add games to a data directory")
    .description(
      "Add games to a data directory, with their provenance. Those that it has already stay as they are. " +
        "While a hunt or a coordinator runs on it, use krechy farm import.",
    );
  addImportSources(command)
    .addOption(dataOption())
    .option("--json", "print the totals as one line of JSON")
    .action(async (sources: string[], flags) => (await import("../import/run.ts")).importToDirectory(sources, flags));
}

export function addImportSources(command: Command): Command {
  return command
    .argument("<source...>", "game or provenance files, folders of them, data directories or backups")
    .addOption(choiceOption("--variant <name>", "the game files' variant, instead of their own", VARIANTS));
}
