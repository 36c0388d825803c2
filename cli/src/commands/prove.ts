import { LIMIT_NAMES, PROOF_EXTENSION } from "@krechy/shared";
import type { Command } from "commander";
import { dataOption, threadsOption } from "../flags/machine.ts";
import { addNotifyFlags } from "../flags/notify.ts";
import { addOptions, parseId } from "../flags/options.ts";
import { searchOptions } from "../flags/search.ts";

export function addProveCommand(program: Command): void {
  const command = program
    .command("prove")
    .summary("find the longest game after some fixed moves, and prove it")
    .description(
      "Find the longest game after the first --prefix moves of a game, or from the bare start, and prove that it is. " +
        "With a file and no --prefix, fix ever fewer moves, in an order of its own choosing, until a limit is reached or Ctrl-C is pressed. " +
        "Run again with the same --data, it goes on with that proof.",
    )
    .argument("[file]", "the game to beat, or - for standard input")
    .addOption(threadsOption())
    .addOption(dataOption())
    .option("--new", "start again, even if the store has this proof")
    .option("--out <file>", "also write the best game's transcript here at the end")
    .option("--report <file>", `write the report of what is proven here (default: a .${PROOF_EXTENSION} in --data)`)
    .option("--certificate <file>", "keep a certificate, which krechy check checks, and write it here at the end")
    .option("--json", "print the result as one line of JSON");
  addOptions(command, searchOptions(["variant", "start", "prefix", "settings", "name", "audit", ...LIMIT_NAMES]));
  addNotifyFlags(command).action(async (file, flags) => (await import("../proof/run.ts")).prove(file, flags));
  program
    .command("check")
    .summary("check the certificate of a proof")
    .description("Check a certificate step by step, with none of the prover's code, and say what it establishes.")
    .argument("<file>", "from krechy prove --certificate, or - for standard input")
    .option("--json", "print the result as one line of JSON")
    .action(async (file, flags) => (await import("../proof/check.ts")).check(file, flags));
}

export function addProofReportCommand(farm: Command): void {
  farm
    .command("report")
    .description("write the report of what a proof or a count has settled, which krechy reproduce checks")
    .argument("<hunt-id>", "as krechy farm status lists it", parseId)
    .option("--out <file>", "write here instead of to standard output")
    .option("--b-file <file>", "also write a count up to symmetry as OEIS takes it")
    .action(async (id, flags) => (await import("../proof/farm.ts")).saveFarmReport(id, flags));
  farm
    .command("certificate")
    .description("download the certificate of a proof that was started with --set certificate=1")
    .argument("<hunt-id>", "as krechy farm status lists it", parseId)
    .requiredOption("--out <file>", "write it here")
    .action(async (id, flags) => (await import("../proof/farm.ts")).saveFarmCertificate(id, flags));
}
