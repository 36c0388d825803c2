import { wholeNumber } from "@krechy/shared";
import type { Command } from "commander";
import { describeDetail, tabulateStoredHunts } from "../farm/describe.ts";
import { dataOption } from "../flags/machine.ts";
import { numberOption, parseId } from "../flags/options.ts";
import { toJsonLine } from "../system/game-file.ts";
import { readStore } from "../system/read-store.ts";

interface HuntsFlags {
  readonly data: string;
  readonly limit: number;
  readonly json?: boolean;
}

export function addHuntsCommand(program: Command): void {
  program
    .command("hunts")
    .summary("list the hunts of a data directory")
    .description("List the hunts of a data directory, or show one in full. No server need run, though one may.")
    .argument("[hunt-id]", "show only this hunt", parseId)
    .addOption(dataOption())
    .addOption(numberOption("--limit <n>", "most hunts to list", wholeNumber(1)).default(100))
    .option("--json", "print one line of JSON for each hunt")
    .action(hunts);
}

async function hunts(id: number | undefined, { data, limit, json }: HuntsFlags): Promise<void> {
  const { viewsAtRest } = await import("@krechy/coordinator");
  if (id !== undefined) {
    const hunt = await readStore(data, (store) => viewsAtRest(store).huntDetail(store.hunts.existing(id)));
    console.log(json ? toJsonLine(hunt) : describeDetail(hunt, { isLive: false }));
    return;
  }
  const listed = await readStore(data, (store) => viewsAtRest(store).hunts(limit));
  if (json) for (const hunt of listed) console.log(toJsonLine(hunt));
  else if (listed.length === 0) console.error("There is no hunt yet; start one with krechy hunt.");
  else console.log(tabulateStoredHunts(listed));
}
