/** The subcommands of `farm` for guests and credits. */

import {
  addressToInvite,
  type Credit,
  creditSchema,
  DEFAULT_GUEST_THREADS,
  guestNameSchema,
  guestSchema,
  invitedSchema,
  isLoopback,
  MAX_THREADS,
  plainText,
  readAddress,
  UsageError,
  wholeNumber,
} from "@krechy/shared";
import { type Command, Option } from "commander";
import * as z from "zod";
import { FarmClient, type FarmFlags } from "../farm/client.ts";
import { numberOption } from "../flags/options.ts";
import { formatCount, formatDuration, formatTable } from "../output/figures.ts";
import { toJsonLine } from "../system/game-file.ts";

const CREDIT_HEADINGS = ["Moves", "Thread time", "Finds", "Longest"];

interface InviteFlags extends FarmFlags {
  readonly maxThreads?: number;
  readonly address?: string;
  readonly replace?: boolean;
}

export function addGuestCommands(farm: Command): void {
  const threads = `the most that all holders of the link may lend together (default: ${DEFAULT_GUEST_THREADS})`;
  const address = "where guests reach the farm (default: --url, or for a plain hunt its address on the local network)";
  farm
    .command("invite")
    .description("make a link that lets a guest search for the farm, and do nothing else")
    .argument("<name>", "the guest's name in the lists and credits")
    .option("--replace", "if the name has a link, make a new one, and let the old one stop working")
    .addOption(numberOption("--max-threads <n>", threads, wholeNumber(1, MAX_THREADS)))
    .addOption(new Option("--address <url>", address).env("KRECHY_ADDRESS"))
    .action((name, flags) => invite(checkedName(name), flags));
  farm
    .command("revoke")
    .description("withdraw a guest's link at once")
    .argument("<name>", "the guest's name")
    .action((name, flags) => revoke(checkedName(name), flags));
  farm.command("guests").description("list the guests who have a link").action(listGuests);
  farm
    .command("credits")
    .description("list the work and the finds of each worker and guest")
    .addOption(numberOption("--limit <n>", "how many names (default: 100)", wholeNumber(1, 10_000)))
    .action(listCredits);
}

async function invite(name: string, flags: InviteFlags): Promise<void> {
  const client = new FarmClient(flags);
  const address = flags.address ? readAddress(flags.address) : addressToInvite(client.address);
  if (flags.address && !address)
    throw new UsageError("--address takes the farm's web address, such as https://example.org/krechy/");
  const { maxThreads, replace } = flags;
  const invited = await client.post("guests", invitedSchema, { name, maxThreads, address, replace });
  console.log(flags.json ? toJsonLine({ name: invited.name, url: invited.url }) : plainText(invited.url));
  if (!flags.json)
    console.error("Open this link in a browser, or give it to krechy worker --join. It is shown only once.");
  const { protocol, hostname, port } = new URL(invited.url);
  const warnings = [
    invited.replaced && `the link that ${name} had before no longer works`,
    isLoopback(hostname) && "the link works only on this machine; name the farm's public address with --address",
    !isLoopback(hostname) &&
      protocol === "http:" &&
      (address
        ? "the key travels unencrypted; put a TLS proxy in front of the farm"
        : `the link is for this local network, on which its key travels unencrypted; a firewall must let in port ${port}`),
  ];
  for (const warning of warnings) if (warning) console.error(`warning: ${warning}`);
}

async function revoke(name: string, flags: FarmFlags): Promise<void> {
  const guest = await new FarmClient(flags).post("guests/revoke", guestSchema, { name });
  console.log(flags.json ? toJsonLine(guest) : `The link of ${name} no longer works. Its credit and its games stay.`);
}

async function listGuests(flags: FarmFlags): Promise<void> {
  const guests = await new FarmClient(flags).get("guests", z.array(guestSchema));
  if (flags.json) return console.log(toJsonLine({ guests }));
  if (guests.length === 0) return console.log("No guest has a link. Make one with krechy farm invite NAME.");
  const rows = guests.map(({ name, threads, maxThreads, credit }) => [name, threads, maxThreads, ...cellsOf(credit)]);
  console.log(formatTable(["Guest", "Threads", "At most", ...CREDIT_HEADINGS], rows));
}

async function listCredits(flags: FarmFlags & { limit?: number }): Promise<void> {
  const credits = await new FarmClient(flags).get(`credits?limit=${flags.limit ?? ""}`, z.array(creditSchema));
  if (flags.json) return console.log(toJsonLine({ credits }));
  if (credits.length === 0) return console.log("Nobody has searched for this farm yet.");
  const rows = credits.map((credit) => [credit.name, credit.guest ? "guest" : "worker", ...cellsOf(credit)]);
  console.log(formatTable(["Name", "Kind", ...CREDIT_HEADINGS], rows));
}

function cellsOf({ moves, threadSeconds, finds, best }: Credit): (string | number | null)[] {
  return [formatCount(moves), formatDuration(threadSeconds), finds, best && `${best.score} in ${best.variant}`];
}

function checkedName(text: string): string {
  const { data, error } = guestNameSchema.safeParse(text);
  if (data !== undefined) return data;
  throw new UsageError(`the guest's name will not do; ${error?.issues[0]?.message}`);
}
