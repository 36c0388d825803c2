/** What a side thread does: parsing, refereeing and drawing. It never opens the store. */
import { parentPort } from "node:worker_threads";
import {
  compareGames,
  drawComparison,
  explainComparison,
  formatObstacle,
  type Game,
  huntRequestSchema,
  type IllegalReading,
  KrechyError,
  type Language,
  type LegalReading,
  MAX_IMPORTS_AT_ONCE,
  type Metadata,
  type OutputFormat,
  type Problem,
  problemError,
  readGame,
  type Variant,
} from "@krechy/shared";
import * as z from "zod";
import { IllegalGameError, planHunt } from "../hunts/plan.ts";
import { renderGame } from "../pictures/render.ts";
import { type CheckedArrival, checkArrival, checkMetadata, type Refused } from "../store/arrivals.ts";
import { type GameKeys, keysOf } from "../store/keys.ts";
import { check, parseJson, withoutBlanks } from "./input.ts";
import { type COMPARISON_FORMATS, submissionQuery, wrapperSchema } from "./schemas.ts";

const GAME_FIELDS = ["game", "text", "transcript"];
const FORM_WITH_GAME = new RegExp(`^(?:\\S*&)?(?:${GAME_FIELDS.join("|")})=\\S*$`);
const JOINED_LINES = "The body has no line ends. If curl -d @FILE sent it, use --data-binary @FILE, which keeps them.";

/** A game as curl, a form or a script has sent it. */
interface Submission {
  readonly bytes: Uint8Array;
  readonly contentType: string;
  /** From the query; it goes before one in the body. */
  readonly variant?: Variant;
}

interface Download {
  readonly game: Game;
  readonly metadata: Metadata;
  readonly format: OutputFormat;
  readonly language: Language;
}

type ComparisonFormat = (typeof COMPARISON_FORMATS)[number];

interface Pair {
  readonly games: readonly [Game, Game];
  readonly names: { readonly a: string; readonly b: string };
  readonly format: ComparisonFormat;
  readonly language: Language;
}

/** Each game is checked by itself, so that one fault spoils no other. */
const looseImportsSchema = z.strictObject({ games: z.array(z.unknown()).min(1).max(MAX_IMPORTS_AT_ONCE) });

const TASKS = {
  /** Throws unless the game is legal. */
  async readSubmission({ bytes, contentType, variant: asked }: Submission): Promise<LegalReading & { keys: GameKeys }> {
    const body = Buffer.from(bytes);
    const isForm = /^application\/x-www-form-urlencoded/i.test(contentType);
    const isUpload = /^multipart\/form-data/i.test(contentType);
    const { game, variant } = isUpload ? await fromUpload(body, contentType) : fromFields(body, isForm);
    const reading = readGame(game, { variant: asked ?? variant });
    const joined = game === body && isForm && body.length > 0 && !body.includes("\n");
    // Joined lines either break a game, or let a comment swallow the moves after it.
    const harmed = joined && (!reading.legal || (body.includes("#") && reading.format === "krechy"));
    const noted = harmed ? { ...reading, notes: [...(reading.notes ?? []), JOINED_LINES] } : reading;
    if (!noted.legal) throw new IllegalGameError(noted);
    return { ...noted, keys: prepareImport(noted) };
  },

  readHuntRequest(body: Uint8Array): { plan: ReturnType<typeof planHunt>; warmKeys: GameKeys[] } {
    const plan = planHunt(check(huntRequestSchema, parseJson(body)));
    return { plan, warmKeys: plan.warm.map(prepareImport) };
  },

  readImports(body: Uint8Array): (CheckedArrival | Refused)[] {
    return check(looseImportsSchema, parseJson(body)).games.map(checkArrival);
  },

  async compare({ games, names, format, language }: Pair): Promise<string | Uint8Array> {
    const comparison = compareGames(...games);
    if (format === "json") return JSON.stringify(comparison);
    if (format === "text") return explainComparison(comparison, names);
    const svg = drawComparison(comparison, names, language);
    return format === "svg" ? svg : await (await import("../pictures/png.ts")).renderPng(svg);
  },

  async writeFile({ game, metadata, format, language }: Download): Promise<string | Uint8Array> {
    const obstacle = formatObstacle(game, format);
    if (obstacle) throw problemError({ reason: "unfit-format", format, detail: obstacle });
    return await renderGame(game, format, metadata, language);
  },
};

export type Tasks = typeof TASKS;

/** An error loses its class on the way between threads, so a refusal travels as its data. */
export type Outcome =
  | { readonly value: unknown }
  | { readonly problem: Problem }
  | { readonly reading: IllegalReading; readonly field?: IllegalGameError["field"] };

parentPort?.on("message", async ({ name, input }: { name: keyof Tasks; input: never }) => {
  parentPort?.postMessage(await outcomeOf(() => TASKS[name](input)));
});

/** A bug ends the thread, and reaches the coordinator as its error. */
async function outcomeOf(task: () => unknown): Promise<Outcome> {
  try {
    return { value: await task() };
  } catch (error) {
    if (error instanceof IllegalGameError) return { reading: error.reading, field: error.field };
    if (!(error instanceof KrechyError)) throw error;
    return { problem: error.problem ?? { reason: "malformed", detail: error.message } };
  }
}

function prepareImport({ game, metadata }: LegalReading): GameKeys {
  checkMetadata(metadata);
  return keysOf(game);
}

interface GameText {
  readonly game: string | Uint8Array;
  readonly variant?: Variant;
}

function fromFields(body: Buffer, saysForm: boolean): GameText {
  // curl calls a bare file a form too, so only a field's name tells them apart.
  const text = body.toString();
  const isForm = saysForm && FORM_WITH_GAME.test(text);
  const fields = isForm ? withoutBlanks(Object.fromEntries(new URLSearchParams(text))) : jsonFields(body);
  // MSR is JSON as well, and is known by its moves.
  const isWrapper = isForm || (!("moves" in fields) && GAME_FIELDS.some((name) => name in fields));
  if (!isWrapper) return { game: body };
  const wrapper = check(wrapperSchema, fields);
  return { game: wrapper.game ?? wrapper.text ?? wrapper.transcript ?? "", variant: wrapper.variant };
}

/** Broken JSON has no fields. It is left to the game reader, which says where it breaks. */
function jsonFields(body: Buffer): object {
  try {
    return Object(parseJson(body));
  } catch {
    return {};
  }
}

async function fromUpload(body: Buffer, contentType: string): Promise<GameText> {
  const headers = { "Content-Type": contentType };
  const form = await new Response(new Uint8Array(body), { headers }).formData().catch(() => {
    throw problemError({ reason: "bad-form" });
  });
  const games = [...form].filter(([name, value]) => typeof value !== "string" || GAME_FIELDS.includes(name));
  const [[, game] = []] = games;
  if (game === undefined || games.length > 1) throw problemError({ reason: "form-games", count: games.length });
  const { variant } = check(submissionQuery, { variant: form.get("variant") || undefined });
  return { game: typeof game === "string" ? game : new Uint8Array(await game.arrayBuffer()), variant };
}
