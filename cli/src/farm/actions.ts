/** What the `farm` commands do. */
import {
  categoryQuery,
  describeCategory,
  FORMATS,
  type HuntView,
  huntDetailSchema,
  huntSchema,
  KrechyError,
  type Origin,
  OUTPUT_FORMATS,
  type OutputFormat,
  plainText,
  type StoredGameView,
  statusSchema,
  storedGameSchema,
  UsageError,
  type Variant,
} from "@krechy/shared";
import { type ChangeFlags, changesOf, readHuntRequest, type SearchFlags } from "../flags/search.ts";
import { readFigureFlag } from "../flags/start.ts";
import { warningsOf } from "../output/hunt-wording.ts";
import { fileOf, nameOfFile, toJsonLine, writeOutput } from "../system/game-file.ts";
import { FarmClient, type FarmFlags } from "./client.ts";
import { describeDetail, describeHunt, describeStatus } from "./describe.ts";

type Action = "pause" | "resume" | "stop";

const LISTED_CHOICES = 10;

export async function startHunt(flags: FarmFlags & SearchFlags): Promise<void> {
  const client = new FarmClient(flags);
  const request = await readHuntRequest(flags, (id) => client.download(`games/${id}?format=krechy`));
  const hunt = await client.post("hunts", huntSchema, request);
  for (const warning of warningsOf(hunt)) console.error(`warning: ${warning}`);
  print(hunt, describeHunt, flags);
}

export async function showStatus(id: number | undefined, flags: FarmFlags): Promise<void> {
  const client = new FarmClient(flags);
  if (id === undefined) print(await client.get("status", statusSchema), describeStatus, flags);
  else print(await client.get(`hunts/${id}`, huntDetailSchema), describeDetail, flags);
}

export async function steerHunt(action: Action, id: number | undefined, flags: FarmFlags & ChangeFlags): Promise<void> {
  const client = new FarmClient(flags);
  const chosen = id ?? onlyFit(action, await client.get("hunts", huntSchema.array()));
  print(await client.post(`hunts/${chosen}/${action}`, huntSchema, changesOf(flags)), describeHunt, flags);
}

export async function changeHunt(id: number, flags: FarmFlags & ChangeFlags): Promise<void> {
  const changes = changesOf(flags);
  if (Object.keys(changes).length === 0) {
    throw new UsageError(`say what to change, as in: krechy farm set ${id} --weight 2 --time none`);
  }
  print(await new FarmClient(flags).post(`hunts/${id}/set`, huntSchema, changes), describeHunt, flags);
}

export async function deleteHunt(id: number, flags: FarmFlags): Promise<void> {
  const hunt = await new FarmClient(flags).post(`hunts/${id}/delete`, huntSchema, {});
  print(hunt, () => `Hunt ${id} is deleted. Its games stay; krechy games --hunt ${id} lists them.`, flags);
}

function onlyFit(action: Action, hunts: readonly HuntView[]): number {
  const [only, ...others] = fitting(action, hunts).map(({ id }) => id);
  if (only === undefined) throw new KrechyError(`there is no hunt to ${action}; krechy farm status lists them`);
  if (others.length === 0) return only;
  const ids = [only, ...others].slice(0, LISTED_CHOICES).join(", ") + (others.length >= LISTED_CHOICES ? ", …" : "");
  throw new UsageError(`several hunts fit (${ids}); name one, as in: krechy farm ${action} ${only}`);
}

function fitting(action: Action, hunts: readonly HuntView[]): HuntView[] {
  if (action === "pause") return hunts.filter(({ state }) => state === "running");
  if (action === "stop") return hunts.filter(({ state }) => state !== "finished");
  const paused = hunts.filter(({ state }) => state === "paused");
  return paused.length > 0 ? paused : hunts.filter(({ stoppedBy }) => stoppedBy !== "exhausted");
}

function print<Result extends object>(result: Result, describe: (result: Result) => string, { json }: FarmFlags): void {
  console.log(json ? toJsonLine(result) : describe(result));
}

interface RecordFlags extends FarmFlags {
  readonly variant: Variant;
  readonly start?: string;
  readonly symmetric?: boolean;
  readonly origin?: Origin;
  readonly format?: OutputFormat;
  readonly out?: string;
}

export async function saveRecord(flags: RecordFlags): Promise<void> {
  const { origin, json } = flags;
  const out = fileOf(flags.out);
  const format = flags.format ?? formatOfName(out);
  if (out === undefined && json && format !== "krechy") {
    throw new UsageError(`--json and --format ${format} both want standard output; add --out for the game`);
  }
  if (out === undefined && format === "png" && process.stdout.isTTY) {
    throw new UsageError("a PNG cannot be shown in a terminal; add --out record.png, or use --format text");
  }
  const client = new FarmClient(flags);
  const category = { variant: flags.variant, figure: await readFigureFlag(flags), symmetric: flags.symmetric };
  const query = `${categoryQuery(category)}&limit=1${origin ? `&origin=${origin}` : ""}`;
  const [record] = await client.get(`games?${query}`, storedGameSchema.array());
  if (!record) {
    const kind = [origin, describeCategory(category)].filter(Boolean).join(" ");
    throw new KrechyError(`there is no ${kind} game yet; start a hunt with krechy farm start`);
  }
  // By its id, so that the file is the game that is described, even if the record rises meanwhile.
  if (out !== undefined || !json) await writeOutput(out, await client.download(`games/${record.id}?format=${format}`));
  if (json) console.log(toJsonLine(record));
  else console.error(`${describeRecord(record)}${out === undefined ? "" : ` Saved as ${nameOfFile(out)}.`}`);
}

/** The last match, because the text board's ending `board.txt` is also that of a transcript. */
function formatOfName(name = ""): OutputFormat {
  return OUTPUT_FORMATS.findLast((format) => name.toLowerCase().endsWith(`.${FORMATS[format].extension}`)) ?? "krechy";
}

function describeRecord(record: StoredGameView): string {
  const { id, score, origin, huntId, worker, derivedFrom, mergedFrom } = record;
  const place = huntId === null ? plainText(mergedFrom?.source || "another store") : `hunt ${huntId}`;
  const found = `found by ${plainText(worker ?? "a worker")} in ${place}`;
  const source = derivedFrom === null ? "a given game" : `game ${derivedFrom}`;
  const story = { found, derived: `${found}, from ${source}`, imported: "imported" }[origin];
  return `Game ${id}: ${score} in ${describeCategory(record)}, ${story}.`;
}
