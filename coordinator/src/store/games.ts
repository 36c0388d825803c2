import {
  COUNTED_SCORES,
  type FamilyCount,
  type FamilyView,
  familyIdOfKey,
  familyKey,
  familyKeyPrefix,
  type Game,
  hasOfficialStart,
  type Job,
  jobSchema,
  knownFamily,
  type MergedFrom,
  type Metadata,
  mergedFromSchema,
  metadataSchema,
  movesCodec,
  type Origin,
  pointsCodec,
  VARIANTS,
  type Variant,
} from "@krechy/shared";
import { type Database, fromJson, type Parameters, toJson } from "./database.ts";
import { countsAsSymmetric, type GameKeys, keysOf, storedGameKey } from "./keys.ts";

/** How many games of a variant are kept, each of another family, besides imports and gains. As many symmetric ones are. */
export const KEPT_GAMES = 1000;

export interface Provenance {
  readonly origin: Origin;
  readonly metadata: Metadata;
  readonly huntId: number | null;
  readonly jobId: number | null;
  readonly job: Job | null;
  readonly worker: string | null;
  readonly kernelVersion: number | null;
}

export interface StoredGame extends Provenance {
  readonly id: number;
  readonly game: Game;
  readonly createdAt: string;
  readonly derivedFrom: number | null;
  readonly mergedFrom: MergedFrom | null;
  /** The family's id. */
  readonly family: string;
  readonly symmetric: boolean;
}

/** What a game brings along from another store. */
export type Past = Partial<Pick<StoredGame, "createdAt" | "derivedFrom" | "mergedFrom">>;

export interface GameFilter {
  readonly variant?: Variant;
  readonly origin?: Origin;
  readonly huntId?: number;
  readonly symmetric?: boolean;
  readonly score?: number;
  /** A family's id. */
  readonly family?: string;
  /** The games that do not start as their variant prescribes, which a ranking otherwise leaves out. */
  readonly customStart?: true;
  /** Only games with a lower id. */
  readonly before?: number;
}

export type FamilyFilter = Pick<GameFilter, "variant" | "symmetric" | "customStart">;

const CONDITIONS: Readonly<Record<keyof GameFilter, string>> = {
  variant: "variant = @variant",
  origin: "origin = @origin",
  huntId: "hunt_id = @huntId",
  symmetric: "symmetric = @symmetric",
  score: "score = @score",
  // A tilde sorts after every character of a key.
  family: "family BETWEEN @family AND @family || '~'",
  customStart: "official_start <> @customStart",
  before: "id < @before",
};

/** Among equally long games a find goes before an import, and then the earlier before the later. */
const RANKINGS = { best: "score DESC, origin <> 'found', id", newest: "id DESC" };

const COLUMNS = `id, variant, origin, created_at AS createdAt, hunt_id AS huntId, job_id AS jobId, worker,
  kernel_version AS kernelVersion, metadata, start, moves, job, family, symmetric, merged_from AS mergedFrom,
  coalesce(derived_from, (SELECT derived_from FROM hunts WHERE hunts.id = hunt_id)) AS derivedFrom`;

interface Row extends Omit<StoredGame, "game" | "job" | "metadata" | "mergedFrom" | "symmetric"> {
  readonly mergedFrom: string | null;
  readonly symmetric: number;
  readonly variant: Variant;
  readonly metadata: string;
  readonly start: string;
  readonly moves: string;
  readonly job: string | null;
}

const SHELF = "FROM games WHERE variant = @variant AND official_start = @officialStart AND symmetric = @symmetric";

export class GameTable {
  private readonly db: Database;
  private readonly learntKeys = new WeakMap<Game, GameKeys>();
  /** Imports are never deleted, so only those after `lastId` are still to be counted. */
  private imports = { count: 0, bytes: 0, lastId: 0 };

  constructor(db: Database) {
    this.db = db;
  }

  /** Stores a game for ever. If an equal game is known, that one keeps its id and its provenance. */
  keep(game: Game, provenance: Provenance & Past): { id: number; isNew: boolean } {
    const stored = this.insert(game, provenance);
    this.db.run("UPDATE games SET permanent = 1 WHERE id = @id AND NOT permanent", { id: stored.id });
    return stored;
  }

  /** Stores the first game of a family, for as long as it is among the best of its variant. */
  offer(game: Game, provenance: Provenance): void {
    const shelf = {
      variant: game.variant,
      officialStart: Number(hasOfficialStart(game)),
      symmetric: Number(countsAsSymmetric(game)),
    };
    const last = this.db.get<{ id: number; score: number }>(
      `SELECT id, score ${SHELF} AND NOT permanent ORDER BY score DESC, id LIMIT 1 OFFSET ${KEPT_GAMES - 1}`,
      shelf,
    );
    if (last && last.score >= game.moves.length) return;
    const relative = `SELECT 1 ${SHELF} AND score = @score AND family = @family`;
    if (this.db.get(relative, { ...shelf, score: game.moves.length, family: familyKey(game) })) return;
    if (this.insert(game, provenance).isNew && last) this.db.run("DELETE FROM games WHERE id = @id", { id: last.id });
  }

  /** If an equal game is stored, keeps that for ever and returns its id. */
  pin(game: Game): number | undefined {
    const sql = "UPDATE games SET permanent = 1 WHERE key = @key RETURNING id";
    return this.db.get<{ id: number }>(sql, { key: storedGameKey(game) })?.id;
  }

  find(id: number): StoredGame | undefined {
    const row = this.db.get<Row>(`SELECT ${COLUMNS} FROM games WHERE id = @id`, { id });
    return row && toStoredGame(row);
  }

  has(id: number): boolean {
    return this.db.get("SELECT 1 FROM games WHERE id = @id", { id }) !== undefined;
  }

  /** A game that does not start as its variant prescribes holds no record: it is among the best only of its hunt or family. */
  ids(ranking: keyof typeof RANKINGS, filter: GameFilter, limit: number): number[] {
    const isRanked = ranking === "best" && filter.huntId === undefined && filter.family === undefined;
    const [conditions, parameters] = where(filter, isRanked);
    const sql = `SELECT id FROM games WHERE ${conditions} ORDER BY ${RANKINGS[ranking]} LIMIT @limit`;
    return this.db.all<{ id: number }>(sql, { ...parameters, limit }).map(({ id }) => id);
  }

  best(filter: GameFilter, limit: number): StoredGame[] {
    // The owner may drop a game while a reader lists it.
    return this.ids("best", filter, limit).flatMap((id) => this.find(id) ?? []);
  }

  /** Takes keys that another thread has worked out: for the largest games that takes a tenth of a second. */
  learnKeys(game: Game, keys: GameKeys): void {
    this.learntKeys.set(game, keys);
  }

  isKnownOrBest(game: Game): boolean {
    const { key, symmetric } = this.keysOf(game);
    const toBeat = this.bestScore({ variant: game.variant, symmetric: symmetric || undefined });
    return (hasOfficialStart(game) && game.moves.length > toBeat) || this.idOf(key) !== undefined;
  }

  /** Among the games that can hold a record; 0 if there is none. */
  bestScore(filter: GameFilter): number {
    const [conditions, parameters] = where(filter, true);
    const sql = `SELECT score FROM games WHERE ${conditions} ORDER BY score DESC LIMIT 1`;
    return this.db.get<{ score: number }>(sql, parameters)?.score ?? 0;
  }

  /** To be called outside a transaction, whose imports might yet be undone. */
  importTotals(): { count: number; bytes: number } {
    const sql = `SELECT @count + count(*) AS count, coalesce(max(id), @lastId) AS lastId,
        @bytes + total(octet_length(metadata) + octet_length(start) + octet_length(moves) + octet_length(coalesce(job, ''))) AS bytes
      FROM games WHERE id > @lastId AND (origin = 'imported' OR merged_from IS NOT NULL)`;
    this.imports = this.db.get(sql, this.imports) as typeof this.imports;
    return this.imports;
  }

  bestScores(): { variant: Variant; origin: Origin; score: number }[] {
    return this.db.all(
      "SELECT variant, origin, max(score) AS score FROM games WHERE official_start = 1 GROUP BY variant, origin",
    );
  }

  /** For one variant, or by default for each in turn. Highest score first. */
  familyCounts(only?: Variant, symmetric?: boolean, customStart?: true): FamilyCount[] {
    return (only ? [only] : VARIANTS).flatMap((variant) => {
      const [conditions, parameters] = where({ variant, symmetric, customStart }, true);
      const sql = `SELECT variant, score, count(DISTINCT family) AS families FROM games
        WHERE ${conditions} GROUP BY score ORDER BY score DESC LIMIT ${COUNTED_SCORES}`;
      return this.db.all<FamilyCount>(sql, parameters);
    });
  }

  /** In the order in which they were first stored. */
  families(filter: FamilyFilter & { score: number }, limit: number): FamilyView[] {
    const [conditions, parameters] = where(filter, true);
    const sql = `SELECT family, variant, score, count(*) AS games, min(id) AS gameId FROM games
      WHERE ${conditions} GROUP BY family ORDER BY gameId LIMIT @limit`;
    return this.db.all<FamilyView>(sql, { ...parameters, limit }).map((row) => {
      const family = familyIdOfKey(row.family);
      return { ...row, family, knownFamily: knownFamily(family) ?? null };
    });
  }

  idOf(key: string): number | undefined {
    return this.db.get<{ id: number }>("SELECT id FROM games WHERE key = @key", { key })?.id;
  }

  /** Names a game in any store. */
  keyOf(id: number): string | undefined {
    return this.db.get<{ key: string }>("SELECT key FROM games WHERE id = @id", { id })?.key;
  }

  private keysOf(game: Game): GameKeys {
    return this.learntKeys.get(game) ?? keysOf(game);
  }

  private insert(game: Game, provenance: Provenance & Past): { id: number; isNew: boolean } {
    const {
      job,
      metadata,
      createdAt = new Date().toISOString(),
      derivedFrom = null,
      mergedFrom,
      ...plain
    } = provenance;
    const { key, family, symmetric } = this.keysOf(game);
    const knownId = this.idOf(key);
    if (knownId) return { id: knownId, isNew: false };
    const { lastInsertRowid } = this.db.run(
      `INSERT INTO games (key, family, variant, official_start, symmetric, score, origin, permanent, created_at, hunt_id,
         job_id, worker, kernel_version, metadata, start, moves, job, derived_from, merged_from)
       VALUES (@key, @family, @variant, @officialStart, @symmetric, @score, @origin, 0, @createdAt, @huntId,
         @jobId, @worker, @kernelVersion, @metadata, @start, @moves, @job, @derivedFrom, @mergedFrom)`,
      {
        ...plain,
        key,
        family,
        variant: game.variant,
        officialStart: Number(hasOfficialStart(game)),
        symmetric: Number(symmetric),
        score: game.moves.length,
        createdAt,
        metadata: JSON.stringify(metadata),
        start: toJson(pointsCodec, game.start),
        moves: toJson(movesCodec, game.moves),
        job: job && toJson(jobSchema, job),
        derivedFrom,
        mergedFrom: mergedFrom ? JSON.stringify(mergedFrom) : null,
      },
    );
    return { id: Number(lastInsertRowid), isNew: true };
  }
}

function where(filter: GameFilter, onlyOfficial: boolean): [conditions: string, Parameters] {
  const values = {
    ...filter,
    customStart: 1,
    symmetric: Number(filter.symmetric),
    family: familyKeyPrefix(filter.family ?? ""),
  };
  const given = (Object.keys(CONDITIONS) as (keyof GameFilter)[]).filter((name) => filter[name] !== undefined);
  const conditions = [
    onlyOfficial && !filter.customStart ? "official_start = 1" : "TRUE",
    // In the very words of the index of symmetric games, or SQLite would not use it.
    ...(filter.symmetric ? ["symmetric"] : []),
    ...given.map((name) => CONDITIONS[name]),
  ];
  return [conditions.join(" AND "), Object.fromEntries(given.map((name) => [name, values[name] ?? null]))];
}

export function imported(metadata: Metadata): Provenance {
  return { origin: "imported", metadata, huntId: null, jobId: null, job: null, worker: null, kernelVersion: null };
}

function toStoredGame({ variant, start, moves, job, metadata, mergedFrom, ...row }: Row): StoredGame {
  return {
    ...row,
    game: { variant, start: fromJson(pointsCodec, start), moves: fromJson(movesCodec, moves) },
    family: familyIdOfKey(row.family),
    symmetric: row.symmetric === 1,
    mergedFrom: mergedFrom === null ? null : fromJson(mergedFromSchema, mergedFrom),
    job: job === null ? null : fromJson(jobSchema, job),
    metadata: fromJson(metadataSchema, metadata),
  };
}
