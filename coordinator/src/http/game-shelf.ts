/** Stored games as the API hands them out and takes them in. A stored game never changes, so answers are kept. */
import { createHash, randomUUID } from "node:crypto";
import { pipeline } from "node:stream/promises";
import {
  describeFamily,
  FORMATS,
  fileNameOf,
  type Game,
  type Language,
  type OutputFormat,
  problemError,
} from "@krechy/shared";
import type { Response } from "express";
import { LRUCache } from "lru-cache";
import type * as z from "zod";
import { metadataOf, viewOfGame } from "../hunts/views.ts";
import type { GameTable, StoredGame } from "../store/games.ts";
import type { GameKeys } from "../store/keys.ts";
import { type HttpLimits, KB, MB } from "./limits.ts";
import type { comparisonQuery, downloadQuery } from "./schemas.ts";
import { SideThread } from "./side-thread.ts";
import type { Turns } from "./turns.ts";

/** Room for the longest list of ordinary games with the most metadata. */
const KEPT_VIEW_BYTES = 32 * MB;
/** A dashboard or a forum post asks for the same picture over and over. */
const KEPT_PNG_BYTES = 8 * MB;
/** How much of a list is made in one turn: some thirty games. */
const BATCH_BYTES = 96 * KB;

const GAME_NAMES: Readonly<Record<Language, (stored: StoredGame) => string>> = {
  en: ({ id, game, family }) =>
    `game ${id}: ${game.variant}, score ${game.moves.length}, family ${describeFamily(family)}`,
  pl: ({ id, game, family }) => `gra ${id}: ${game.variant}, wynik ${game.moves.length}, rodzina ${family}`,
};

type FileForm = z.output<typeof downloadQuery>;

export class GameShelf {
  /** Reads what is submitted, and writes every format but PNG. */
  readonly fileThread: SideThread;
  private readonly pictureThread: SideThread;
  /** Another run may have another store, in which the same ids mean other games. */
  private readonly runId = randomUUID();
  private readonly views = new LRUCache<number, Buffer>({
    maxSize: KEPT_VIEW_BYTES,
    sizeCalculation: ({ length }) => length,
    memoMethod: (id) => Buffer.from(JSON.stringify(viewOfGame(this.find(id)))),
  });
  private readonly pngs = new LRUCache<string, Buffer, { id: number; language: Language }>({
    maxSize: KEPT_PNG_BYTES,
    sizeCalculation: ({ length }) => length,
    fetchMethod: (_key, _stale, { context: { id, language } }) =>
      this.write(this.pictureThread, id, { format: "png", language }),
    ignoreFetchAbort: true,
  });

  constructor(
    private readonly games: GameTable,
    private readonly limits: HttpLimits,
    private readonly turns: Turns,
  ) {
    this.fileThread = new SideThread(limits.waitingFiles, "files");
    this.pictureThread = new SideThread(limits.waitingPngs, "pictures");
  }

  /** The JSON of a game with its provenance. */
  view(id: number): Buffer {
    return this.views.memo(id, { forceRefresh: !this.games.has(id) });
  }

  /** Goes only as fast as the client reads, so a long list is never in memory whole. */
  async sendList(ids: readonly number[], response: Response): Promise<void> {
    const tag = createHash("sha256").update(`${this.runId}${ids}`).digest("base64url");
    if (response.set("ETag", `W/"${tag}"`).req.fresh) return void response.status(304).end();
    await pipeline(this.batches(ids), response.type("json")).catch((error) => {
      if (error.code !== "ERR_STREAM_PREMATURE_CLOSE") throw error;
    });
  }

  async sendFile(id: number, form: FileForm, response: Response, idInName?: number): Promise<void> {
    const { format, language } = form;
    const { name, origin } = this.label(id, format, idInName);
    const contents = await (format === "png"
      ? this.pngs.forceFetch(`${id} ${language}`, { context: { id, language } })
      : this.write(this.fileThread, id, form));
    response.attachment(name).type(FORMATS[format].mediaType);
    response.set({ "Krechy-Game-Id": String(id), "Krechy-Game-Origin": origin }).send(contents);
  }

  async sendComparison(
    { a, b, format, language }: z.output<typeof comparisonQuery>,
    response: Response,
  ): Promise<void> {
    const describe = GAME_NAMES[format === "text" ? "en" : language];
    const contents = await (format === "png" ? this.pictureThread : this.fileThread).run("compare", () => {
      const [first, second] = [this.find(a), this.find(b)];
      return { games: [first.game, second.game], names: { a: describe(first), b: describe(second) }, format, language };
    });
    response.type(format === "json" ? "json" : FORMATS[format].mediaType).send(Buffer.from(contents));
  }

  /** To be called in the turn that stores the game. A full farm still takes a game that it knows, or a new best. */
  admitImport(game: Game, keys: GameKeys): undefined {
    const { importedGames, importedBytes } = this.limits;
    this.games.learnKeys(game, keys);
    const { count, bytes } = this.games.importTotals();
    if ((count < importedGames && bytes < importedBytes) || this.games.isKnownOrBest(game)) return;
    throw problemError({ reason: "imports-full", games: importedGames, megabytes: importedBytes / MB });
  }

  async close(): Promise<void> {
    await Promise.all([this.fileThread.stop(), this.pictureThread.stop()]);
  }

  private find(id: number): StoredGame {
    const stored = this.games.find(id);
    if (stored) return stored;
    throw problemError({ reason: "no-game", id });
  }

  /** Apart from `sendFile`, so that the game is not held while its file waits. */
  private label(id: number, format: OutputFormat, idInName?: number): { name: string; origin: string } {
    const { game, origin } = this.find(id);
    return { name: fileNameOf(game, format, idInName), origin };
  }

  private async write(thread: SideThread, id: number, form: FileForm): Promise<Buffer> {
    const contents = await thread.run("writeFile", () => {
      const stored = this.find(id);
      return { game: stored.game, metadata: metadataOf(stored), ...form };
    });
    return Buffer.from(contents);
  }

  private async *batches(ids: readonly number[]): AsyncGenerator<Buffer> {
    let parts: Buffer[] = [Buffer.from("[")];
    let bytes = 0;
    let separator = "";
    for (const id of ids) {
      // A better find may have pushed this one out since the list began.
      if (!this.views.has(id) && !this.games.has(id)) continue;
      const view = this.views.memo(id);
      parts.push(Buffer.from(separator), view);
      separator = ",";
      bytes += view.length;
      if (bytes < BATCH_BYTES) continue;
      yield Buffer.concat(parts);
      [parts, bytes] = [[], 0];
      await this.turns.take();
    }
    yield Buffer.concat([...parts, Buffer.from("]")]);
  }
}
