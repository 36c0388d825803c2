import { DEFAULT_PORT, DEFAULT_VARIANT, ORIGINS, OUTPUT_FORMATS, VARIANTS } from "@krechy/shared";
import { type Command, Option } from "commander";
import { changeHunt, deleteHunt, saveRecord, showStatus, startHunt, steerHunt } from "../farm/actions.ts";
import { addOptions, choiceOption, parseId } from "../flags/options.ts";
import { changeOptions, searchOptions } from "../flags/search.ts";
import { startOption } from "../flags/start.ts";
import { addGuestCommands } from "./guests.ts";
import { addImportSources } from "./import.ts";
import { addProofReportCommand } from "./prove.ts";

const ACTIONS = {
  pause: "pause a hunt",
  resume: "go on with a paused or finished hunt, or change a hunt's limits",
  stop: "finish a hunt",
} as const;

export function addFarmCommand(program: Command): void {
  const url = `address of the coordinator (default: http://127.0.0.1:${DEFAULT_PORT})`;
  const farm: Command = program
    .command("farm")
    .summary("steer a running coordinator")
    .description("Steer a running krechy coordinator or krechy hunt through its API.")
    .addOption(new Option("--url <url>", url).env("KRECHY_URL"))
    .addOption(new Option("--token <secret>", "the coordinator's token, if it has one").env("KRECHY_TOKEN"))
    .option("--json", "print the result as one line of JSON")
    .configureHelp({ showGlobalOptions: true })
    // Each subcommand gets these flags among its own.
    .hook("preAction", (_farm, command) => {
      for (const [name, value] of Object.entries(farm.opts())) command.setOptionValue(name, value);
    });

  addOptions(farm.command("start").description("start a new hunt"), searchOptions()).action(startHunt);
  farm
    .command("status")
    .description("show the hunts and the workers, or one hunt in full")
    .argument("[hunt-id]", "show only this hunt", parseId)
    .action(showStatus);
  for (const action of ["pause", "resume", "stop"] as const) {
    const steer = farm
      .command(action)
      .description(ACTIONS[action])
      .argument("[hunt-id]", "may be left out when only one hunt fits", parseId)
      .action((id, flags) => steerHunt(action, id, flags));
    if (action === "resume") addOptions(steer, changeOptions());
  }
  const set = farm
    .command("set")
    .description("change a hunt's name, weight or limits without waking it; the value none removes one")
    .argument("<hunt-id>", "as krechy farm status lists it", parseId)
    .action(changeHunt);
  addOptions(set, changeOptions());
  farm
    .command("delete")
    .description("stop a hunt and forget it; its games stay")
    .argument("<hunt-id>", "as krechy farm status lists it", parseId)
    .action(deleteHunt);
  addImportSources(farm.command("import").description("send games to the farm, with their provenance")).action(
    async (sources: string[], flags) => (await import("../import/run.ts")).importToFarm(sources, flags),
  );
  farm
    .command("record")
    .description("download the best stored game")
    .addOption(choiceOption("--variant <name>", "whose record", VARIANTS).default(DEFAULT_VARIANT))
    .addOption(startOption("whose record, also by the figure's id"))
    .option("--symmetric", "the record among games that a half turn maps to themselves")
    .addOption(choiceOption("--origin <kind>", "only finds, games derived from given ones, or imports", ORIGINS))
    .addOption(choiceOption("--format <name>", "format (default: by the ending of --out, or krechy)", OUTPUT_FORMATS))
    .option("--out <file>", "write here instead of to standard output")
    .action(saveRecord);
  addProofReportCommand(farm);
  addGuestCommands(farm);
}
