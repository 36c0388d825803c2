import {
  type Category,
  COUNTED_SCORES,
  categoryFilter,
  categoryLabel,
  categoryOfGame,
  type FamilyCount,
  type FamilyView,
  FIGURE_NAMES,
  type FullCategory,
  familyIdOfKey,
  familyKey,
  familyKeyPrefix,
  type Game,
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
  USUAL_CATEGORIES,
  usualFigure,
  VARIANTS,
  type Variant,
} from "@krechy/shared";
import { type Database, fromJson, type Parameters, toJson } from "./database.ts";
import { type GameKeys, keysOf, storedGameKey } from "./keys.ts";

/** How many games of a category are kept, each of another family, besides imports and gains. */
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
  readonly category: FullCategory;
}

/** What a game brings along from another store. */
export type Past = Partial<Pick<StoredGame, "createdAt" | "derivedFrom" | "mergedFrom">>;

export interface GameFilter {
  readonly variant?: Variant;
  readonly figure?: string;
  readonly origin?: Origin;
  readonly huntId?: number;
  readonly symmetric?: boolean;
  readonly score?: number;
  /** A family's id. */
  readonly family?: string;
  /** Only games from other figures than their variant's usual one, or only those from that. */
  readonly customStart?: boolean;
  /** Only games with a lower id. */
  readonly before?: number;
}

export type FamilyFilter = Pick<GameFilter, "variant" | "figure" | "symmetric" | "customStart">;

const quoted = (figures: readonly string[]): string => figures.map((figure) => `'${figure}'`).join();
const USUAL_FIGURES = quoted([...new Set(VARIANTS.map(usualFigure))]);
const OTHER_NAMES = quoted(FIGURE_NAMES.filter((name) => name !== "cross"));

const CONDITIONS: Readonly<Record<Exclude<keyof GameFilter, "customStart">, string>> = {
  variant: "variant = @variant",
  figure: "figure = @figure",
  origin: "origin = @origin",
  huntId: "hunt_id = @huntId",
  symmetric: "symmetric = @symmetric",
  score: "score = @score",
  // A tilde sorts after every character of a key.
  family: "family BETWEEN @family AND @family || '~'",
  before: "id < @before",
};

/** Among equally long games a find goes before an import, and then the earlier before the later. */
const RANKINGS = { best: "score DESC, origin <> 'found', id", newest: "id DESC" };

const COLUMNS = `id, variant, origin, created_at AS createdAt, hunt_id AS huntId, job_id AS jobId, worker,
  kernel_version AS kernelVersion, metadata, start, moves, job, family, figure, symmetric, merged_from AS mergedFrom,
  coalesce(derived_from, (SELECT derived_from FROM hunts WHERE hunts.id = hunt_id)) AS derivedFrom`;

interface Row extends Omit<StoredGame, "game" | "job" | "metadata" | "mergedFrom" | "category"> {
  readonly figure: string;
  readonly mergedFrom: string | null;
  readonly symmetric: number;
  readonly variant: Variant;
  readonly metadata: string;
  readonly start: string;
  readonly moves: string;
  readonly job: string | null;
}

const SHELF = "FROM games WHERE variant = @variant AND figure = @figure AND symmetric = @symmetric";

export class GameTable {
  private readonly learntKeys = new WeakMap<Game, GameKeys>();
  /** Imports are never deleted, so only those after `lastId` are still to be counted. */
  private imports = { count: 0, bytes: 0, lastId: 0 };

  constructor(private readonly db: Database) {}

  /** Stores a game for ever. If an equal game is known, that one keeps its id and its provenance. */
  keep(game: Game, provenance: Provenance & Past): { id: number; isNew: boolean } {
    const stored = this.insert(game, provenance);
    this.db.run("UPDATE games SET permanent = 1 WHERE id = @id AND NOT permanent", { id: stored.id });
    return stored;
  }

  /** Stores the first game of a family, for as long as it is among the best of its category. */
  offer(game: Game, provenance: Provenance): void {
    const shelf = columnsOf(categoryOfGame(game));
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
    return this.db.value<number>(sql, { key: storedGameKey(game) });
  }

  find(id: number): StoredGame | undefined {
    const row = this.db.get<Row>(`SELECT ${COLUMNS} FROM games WHERE id = @id`, { id });
    return row && toStoredGame(row);
  }

  has(id: number): boolean {
    return this.db.has("SELECT 1 FROM games WHERE id = @id", { id });
  }

  /** The best are ranked within each figure, and those from the usual ones come first. */
  ids(ranking: keyof typeof RANKINGS, filter: GameFilter, limit: number): number[] {
    if (ranking === "best" && filter.customStart === undefined && filter.figure === undefined) {
      const usual = this.ids(ranking, { ...filter, customStart: false }, limit);
      return [...usual, ...this.ids(ranking, { ...filter, customStart: true }, limit - usual.length)];
    }
    const [conditions, parameters] = where(filter);
    const order = (ranking === "best" && filter.customStart ? "figure, " : "") + RANKINGS[ranking];
    const sql = `SELECT id FROM games WHERE ${conditions} ORDER BY ${order} LIMIT @limit`;
    return this.db.column(sql, { ...parameters, limit });
  }

  best(filter: GameFilter, limit: number): StoredGame[] {
    // The owner may drop a game while a reader lists it.
    return this.ids("best", filter, limit).flatMap((id) => this.find(id) ?? []);
  }

  /** Takes keys that another thread has worked out: for the largest games that takes a tenth of a second. */
  learnKeys(game: Game, keys: GameKeys): void {
    this.learntKeys.set(game, keys);
  }

  /** Anyone can make up a figure, so the best of one that nobody hunts is no exception. */
  isKnownOrBest(game: Game): boolean {
    const { key, category } = this.keysOf(game);
    const isHunted = this.categories().some((each) => categoryLabel(each) === categoryLabel(category));
    return (isHunted && game.moves.length > this.bestScore(category)) || this.idOf(key) !== undefined;
  }

  /** Those whose records this store follows: the usual ones, the named figures, and all that its hunts have played in. */
  categories(): Category[] {
    const sql = `SELECT DISTINCT variant, figure FROM games WHERE hunt_id IS NOT NULL AND figure NOT IN (${USUAL_FIGURES})
      UNION SELECT variant, figure FROM games WHERE figure IN (${OTHER_NAMES})`;
    return [...USUAL_CATEGORIES, ...this.db.all<Category>(sql)];
  }

  leader(category: Category): StoredGame | undefined {
    return this.best(categoryFilter(category), 1)[0];
  }

  /** 0 if there is no such game. */
  bestScore(category: Category, filter?: Pick<GameFilter, "origin" | "before">): number {
    const [conditions, parameters] = where({ ...categoryFilter(category), ...filter });
    const sql = `SELECT score FROM games WHERE ${conditions} ORDER BY score DESC LIMIT 1`;
    return this.db.value<number>(sql, parameters) ?? 0;
  }

  /** To be called outside a transaction, whose imports might yet be undone. */
  importTotals(): { count: number; bytes: number } {
    const sql = `SELECT @count + count(*) AS count, coalesce(max(id), @lastId) AS lastId,
        @bytes + total(octet_length(metadata) + octet_length(start) + octet_length(moves) + octet_length(coalesce(job, ''))) AS bytes
      FROM games WHERE id > @lastId AND (origin = 'imported' OR merged_from IS NOT NULL)`;
    this.imports = this.db.get(sql, this.imports) as typeof this.imports;
    return this.imports;
  }

  /** For each variant and figure in turn, by default the usual figures. Highest score first. */
  familyCounts(filter: FamilyFilter = {}): FamilyCount[] {
    const [among, values] = where(usualUnlessNamed(filter));
    const held = this.db.all<Category>(`SELECT DISTINCT variant, figure FROM games WHERE ${among} ORDER BY 2`, values);
    return VARIANTS.flatMap((variant) => held.filter((each) => each.variant === variant)).flatMap((category) => {
      const [conditions, parameters] = where({ ...category, symmetric: filter.symmetric });
      const sql = `SELECT variant, figure, score, count(DISTINCT family) AS families FROM games
        WHERE ${conditions} GROUP BY score ORDER BY score DESC LIMIT ${COUNTED_SCORES}`;
      return this.db.all<FamilyCount>(sql, parameters);
    });
  }

  /** In the order in which they were first stored. */
  families(filter: FamilyFilter & { score: number }, limit: number): FamilyView[] {
    const [conditions, parameters] = where(usualUnlessNamed(filter));
    const sql = `SELECT family, variant, figure, score, count(*) AS games, min(id) AS gameId FROM games
      WHERE ${conditions} GROUP BY figure, family ORDER BY gameId LIMIT @limit`;
    return this.db.all<FamilyView>(sql, { ...parameters, limit }).map((row) => {
      const family = familyIdOfKey(row.family);
      return { ...row, family, knownFamily: knownFamily(family) ?? null };
    });
  }

  idOf(key: string): number | undefined {
    return this.db.value<number>("SELECT id FROM games WHERE key = @key", { key });
  }

  /** Names a game in any store. */
  keyOf(id: number): string | undefined {
    return this.db.value<string>("SELECT key FROM games WHERE id = @id", { id });
  }

  private keysOf(game: Game): GameKeys {
    return this.learntKeys.get(game) ?? keysOf(game);
  }

  private insert(game: Game, provenance: Provenance & Past): { id: number; isNew: boolean } {
    const { job, metadata, mergedFrom, createdAt, derivedFrom = null, ...plain } = provenance;
    const { key, family, category } = this.keysOf(game);
    const knownId = this.idOf(key);
    if (knownId) return { id: knownId, isNew: false };
    const { lastInsertRowid } = this.db.run(
      `INSERT INTO games (key, family, variant, figure, symmetric, score, origin, permanent, created_at, hunt_id,
         job_id, worker, kernel_version, metadata, start, moves, job, derived_from, merged_from)
       VALUES (@key, @family, @variant, @figure, @symmetric, @score, @origin, 0, @createdAt, @huntId,
         @jobId, @worker, @kernelVersion, @metadata, @start, @moves, @job, @derivedFrom, @mergedFrom)`,
      {
        ...plain,
        key,
        family,
        ...columnsOf(category),
        score: game.moves.length,
        createdAt: createdAt ?? new Date().toISOString(),
        metadata: JSON.stringify(metadata),
        start: toJson(pointsCodec, game.start),
        moves: toJson(movesCodec, game.moves),
        job: job && toJson(jobSchema, job),
        derivedFrom,
        mergedFrom: mergedFrom ? JSON.stringify(mergedFrom) : null,
      },
    );
    return { id: lastInsertRowid, isNew: true };
  }
}

function columnsOf(category: FullCategory): Parameters {
  return { ...category, symmetric: Number(category.symmetric) };
}

function usualUnlessNamed(filter: FamilyFilter): FamilyFilter {
  return { ...filter, customStart: filter.customStart ?? (filter.figure === undefined ? false : undefined) };
}

function where({ customStart, ...filter }: GameFilter): [conditions: string, Parameters] {
  const values = { ...filter, symmetric: Number(filter.symmetric), family: familyKeyPrefix(filter.family ?? "") };
  const given = (Object.keys(CONDITIONS) as (keyof typeof CONDITIONS)[]).filter((name) => filter[name] !== undefined);
  const conditions = [
    customStart === undefined ? "TRUE" : `figure ${customStart ? "NOT IN" : "IN"} (${USUAL_FIGURES})`,
    // In the very words of the index of symmetric games, or SQLite would not use it.
    ...(filter.symmetric ? ["symmetric"] : []),
    ...given.map((name) => CONDITIONS[name]),
  ];
  return [conditions.join(" AND "), Object.fromEntries(given.map((name) => [name, values[name] ?? null]))];
}

export function imported(metadata: Metadata): Provenance {
  return { origin: "imported", metadata, huntId: null, jobId: null, job: null, worker: null, kernelVersion: null };
}

function toStoredGame(whole: Row): StoredGame {
  const { variant, figure, symmetric, start, moves, job, metadata, mergedFrom, ...row } = whole;
  return {
    ...row,
    game: { variant, start: fromJson(pointsCodec, start), moves: fromJson(movesCodec, moves) },
    family: familyIdOfKey(row.family),
    category: { variant, figure, symmetric: symmetric === 1 },
    mergedFrom: mergedFrom === null ? null : fromJson(mergedFromSchema, mergedFrom),
    job: job === null ? null : fromJson(jobSchema, job),
    metadata: fromJson(metadataSchema, metadata),
  };
}
