import { Command } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { addBackupCommands } from "./commands/backup.ts";
import { addBenchCommand } from "./commands/bench.ts";
import { addClaimCommand } from "./commands/claim.ts";
import { addCompareCommand } from "./commands/compare.ts";
import { addConvertCommand } from "./commands/convert.ts";
import { addCoordinatorCommand } from "./commands/coordinator.ts";
import { addCountCommand } from "./commands/count.ts";
import { addExperimentCommand } from "./commands/experiment.ts";
import { addFarmCommand } from "./commands/farm.ts";
import { addGamesCommand } from "./commands/games.ts";
import { addHuntCommand } from "./commands/hunt.ts";
import { addHuntsCommand } from "./commands/hunts.ts";
import { addImportCommand } from "./commands/import.ts";
import { addNotifyCommand } from "./commands/notify.ts";
import { addProveCommand } from "./commands/prove.ts";
import { addReproduceCommand } from "./commands/reproduce.ts";
import { addVerifyCommand } from "./commands/verify.ts";
import { addWorkerCommand } from "./commands/worker.ts";
import { warnOfRepeatedFlags } from "./flags/options.ts";

export function createProgram(): Command {
  const program = new Command("krechy")
    .description(manifest.description)
    .version(manifest.version)
    .showHelpAfterError("Add --help to see the commands and flags.")
    .exitOverride();
  addHuntCommand(program);
  addCoordinatorCommand(program);
  addWorkerCommand(program);
  addFarmCommand(program);
  addVerifyCommand(program);
  addConvertCommand(program);
  addCompareCommand(program);
  addHuntsCommand(program);
  addGamesCommand(program);
  addImportCommand(program);
  addClaimCommand(program);
  addReproduceCommand(program);
  addExperimentCommand(program);
  addBackupCommands(program);
  addProveCommand(program);
  addCountCommand(program);
  addNotifyCommand(program);
  addBenchCommand(program);
  warnOfRepeatedFlags(program);
  return program;
}
