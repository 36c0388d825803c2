import { countOf, plainText } from "@krechy/shared";
import type { Command } from "commander";
import { dataOption } from "../flags/machine.ts";
import { nameOfFile, writeFault } from "../system/game-file.ts";
import { destinationOf, refuseStoreFile } from "../system/overwrite.ts";

export function addBackupCommands(program: Command): void {
  program
    .command("backup")
    .summary("copy a data directory into one file")
    .description(
      "Copy every hunt and game of a data directory into one consistent file. A hunt may be running meanwhile.",
    )
    .argument("<file>", "the file to write; an earlier backup of the same store is replaced")
    .addOption(dataOption())
    .action(async (file: string, { data }: { data: string }) => {
      const { backUp } = await import("@krechy/coordinator");
      console.log(`Wrote ${describe(backUp(data, placeOf(file)))} to ${nameOfFile(file)}.`);
    });
  program
    .command("restore")
    .summary("make a data directory from a backup")
    .description("Make a new data directory from a backup. The command that ran a hunt then goes on with it there.")
    .argument("<file>", "a file that krechy backup wrote")
    .addOption(dataOption())
    .action(async (file: string, { data }: { data: string }) => {
      const { restore } = await import("@krechy/coordinator");
      const { formerGuests, ...contents } = restore(file, data);
      console.log(`Restored ${describe(contents)} to ${nameOfFile(data)}.`);
      if (formerGuests.length === 0) return;
      const names = plainText(formerGuests.join(", "));
      console.error(`Guests' links are not restored, as some may have been revoked since. Invite again: ${names}`);
    });
}

function placeOf(file: string): string {
  try {
    refuseStoreFile(file);
    return destinationOf(file);
  } catch (error) {
    throw writeFault(file, error);
  }
}

function describe({ hunts, games }: { hunts: number; games: number }): string {
  return `${countOf(hunts, "hunt")} and ${countOf(games, "game")}`;
}
