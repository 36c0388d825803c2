import {
  choosesStart,
  DEFAULT_AUDIT,
  DEFAULT_WEIGHT,
  type Game,
  gameKey,
  givenGame,
  type HuntDetail,
  type HuntSpec,
  type HuntState,
  huntSpecSchema,
  isCold,
  type Limits,
  type Move,
  movesCodec,
  type Planned,
  type Point,
  pointsCodec,
  problemError,
  type StopReason,
  samePoints,
  type Terms,
  termsSchema,
  type Work,
} from "@krechy/shared";
import { type Database, fromJson, type Parameters, toJson } from "./database.ts";

export interface Hunt extends Planned {
  readonly seedDrawn: boolean;
  readonly name: string | null;
  readonly weight: number;
  readonly audit: number;
  readonly limits: Limits;
  /** The stored game that the hunt was given. */
  readonly derivedFrom: number | null;
  readonly state: HuntState;
  readonly gameId: number | null;
  readonly lastGainSeconds: number;
  readonly outgrown: number;
  readonly jobsSetAside: number;
  readonly createdAt: string;
}

/** The column `limits` holds all of a hunt's terms. */
const COLUMNS = `id, seed, seed_drawn AS seedDrawn, limits AS terms,
  derived_from AS derivedFrom, thread_seconds AS threadSeconds,
  state, stopped_by AS stoppedBy, score, game_id AS gameId, games, moves, positions,
  seconds, last_gain_seconds AS lastGainSeconds, outgrown, jobs_planned AS jobsPlanned,
  jobs_set_aside AS jobsSetAside, created_at AS createdAt`;

const SEEDED = "iif(@seed IS NULL, seed_drawn, seed = @seed) AND NOT deleted ORDER BY id DESC";

type Row = Omit<Hunt, "spec" | "limits" | "work" | "seedDrawn" | keyof Terms> &
  Work & { terms: string; seedDrawn: number };

type NewHunt = Pick<Hunt, "spec" | "seed" | "seedDrawn" | "gameId" | "derivedFrom">;

export class HuntTable {
  /** A spec never changes, and is read for every job. */
  private readonly specs = new Map<number, HuntSpec>();

  constructor(private readonly db: Database) {}

  /** The new hunt is paused, and its best game is the one that it was given. */
  add({ spec, seed, seedDrawn, gameId, derivedFrom }: NewHunt, fromMoves: readonly Move[] = []): number {
    const { moves } = givenGame(spec);
    const { lastInsertRowid } = this.db.run(
      `INSERT INTO hunts (spec, seed, seed_drawn, limits, state, score, best_moves, game_id, derived_from,
         from_moves, created_at)
       VALUES (@spec, @seed, @seedDrawn, '{}', 'paused', @score, @moves, @gameId, @derivedFrom, @fromMoves, @now)`,
      {
        spec: toJson(huntSpecSchema, spec),
        seed,
        seedDrawn: Number(seedDrawn),
        score: moves.length,
        moves: toJson(movesCodec, moves),
        gameId,
        derivedFrom,
        fromMoves: toJson(movesCodec, fromMoves),
        now: new Date().toISOString(),
      },
    );
    return lastInsertRowid;
  }

  find(id: number): Hunt | undefined {
    return this.select("id = @id AND NOT deleted", { id })[0];
  }

  /** The id, if there is such a hunt. */
  existing(id: number): number {
    if (this.find(id)) return id;
    throw problemError({ reason: "no-hunt", id });
  }

  /** Also one that has been deleted. */
  get(id: number): Hunt {
    return this.select("id = @id", { id })[0] as Hunt;
  }

  /** The little that a heartbeat needs to know. */
  standing(id: number): Pick<Hunt, "state" | "score"> {
    return this.db.get("SELECT state, score FROM hunts WHERE id = @id", { id }) as Hunt;
  }

  /** The latest hunt with this spec and seed or, with no seed, the latest whose seed was drawn. */
  findSame(spec: HuntSpec, seed: number | undefined): Hunt | undefined {
    return this.select(`spec = @spec AND ${SEEDED} LIMIT 1`, {
      spec: toJson(huntSpecSchema, spec),
      seed: seed ?? null,
    })[0];
  }

  /** The latest hunt that differs from this spec only in having begun with an earlier game, and has reached its game. */
  findImprover(spec: HuntSpec, seed: number | undefined): Hunt | undefined {
    const restOf = (whole: HuntSpec): string =>
      toJson(huntSpecSchema, {
        ...whole,
        ...("warm" in whole && whole.warm && { warm: [] }),
        ...(choosesStart(whole) && { start: [] }),
      });
    const given = givenGame(spec);
    return this.select(`score = @score AND ${SEEDED}`, { score: given.moves.length, seed: seed ?? null }).find(
      (hunt) => restOf(hunt.spec) === restOf(spec) && gameKey(this.bestGame(hunt.id)) === gameKey(given),
    );
  }

  running(): Hunt[] {
    return this.select("state = 'running'");
  }

  /** Running hunts first, and then the newest. */
  list(limit: number): Hunt[] {
    return this.select("NOT deleted ORDER BY state = 'running' DESC, id DESC LIMIT @limit", { limit });
  }

  /** Empties every table that refers to the hunt but that of games, whose provenance still needs the hunt's own row. */
  remove(id: number): void {
    const references = this.db.all<{ name: string; column: string }>(
      `SELECT name, "from" AS "column" FROM sqlite_schema, pragma_foreign_key_list(name)
       WHERE type = 'table' AND "table" = 'hunts' AND name <> 'games'`,
    );
    this.db.transaction(() => {
      for (const { name, column } of references) this.db.run(`DELETE FROM ${name} WHERE ${column} = @id`, { id });
      this.db.run("UPDATE hunts SET deleted = 1 WHERE id = @id", { id });
    });
  }

  setState(id: number, state: HuntState, stoppedBy: StopReason | null = null): void {
    this.db.run("UPDATE hunts SET state = @state, stopped_by = @stoppedBy WHERE id = @id", { id, state, stoppedBy });
  }

  terms(id: number): Terms {
    return this.readTerms(id, "limits") as Terms;
  }

  setTerms(id: number, terms: Terms): void {
    this.db.run("UPDATE hunts SET limits = @terms WHERE id = @id", { id, terms: JSON.stringify(terms) });
  }

  /** The terms as the last command that started the hunt gave them. Unknown for a hunt of store format 2. */
  startingTerms(id: number): Terms | undefined {
    return this.readTerms(id, "starting_limits");
  }

  setStartingTerms(id: number, terms: Terms): void {
    this.db.run("UPDATE hunts SET starting_limits = @terms WHERE id = @id", { id, terms: JSON.stringify(terms) });
  }

  advanceClocks(seconds: number): void {
    this.db.run("UPDATE hunts SET seconds = seconds + @seconds WHERE state = 'running'", { seconds });
  }

  addWork(id: number, work: Work, outgrown: number, threadSeconds: number): void {
    this.db.run(
      `UPDATE hunts SET games = games + @games, moves = moves + @moves, positions = positions + @positions,
       outgrown = outgrown + @outgrown, thread_seconds = thread_seconds + @threadSeconds WHERE id = @id`,
      { id, ...work, outgrown, threadSeconds },
    );
  }

  countPlannedJob(id: number): void {
    this.db.run("UPDATE hunts SET jobs_planned = jobs_planned + 1 WHERE id = @id", { id });
  }

  countSetAside(id: number, change: number): void {
    this.db.run("UPDATE hunts SET jobs_set_aside = jobs_set_aside + @change WHERE id = @id", { id, change });
  }

  recordGain(id: number, { start, moves }: Game, gameId: number): void {
    this.db.run(
      `UPDATE hunts SET score = @score, best_start = @start, best_moves = @moves, game_id = @gameId,
       last_gain_seconds = seconds WHERE id = @id`,
      { id, score: moves.length, start: toJson(pointsCodec, start), moves: toJson(movesCodec, moves), gameId },
    );
    const totals = "score, seconds, games, moves, positions, thread_seconds";
    this.db.run(`INSERT INTO gains (hunt_id, ${totals}) SELECT id, ${totals} FROM hunts WHERE id = @id`, { id });
  }

  /** Unlike a gain, a game that the hunt is given is no part of its history. */
  setGivenBest(id: number, { moves }: Game, gameId: number): void {
    this.db.run(
      `UPDATE hunts SET score = @score, best_moves = @moves, game_id = @gameId,
       derived_from = iif(@isCold, NULL, coalesce(derived_from, @gameId)) WHERE id = @id`,
      { id, score: moves.length, moves: toJson(movesCodec, moves), gameId, isCold: Number(isCold(this.specOf(id))) },
    );
  }

  bestGame(id: number): Game {
    const { variant, start } = this.specOf(id);
    const sql = "SELECT best_start AS start, best_moves AS moves FROM hunts WHERE id = @id";
    const best = this.db.get(sql, { id }) as { start: string | null; moves: string };
    return {
      variant,
      start: best.start === null ? start : fromJson(pointsCodec, best.start),
      moves: fromJson(movesCodec, best.moves),
    };
  }

  /** The hunt's best game and the one that its fixed moves came from, as far as they have this start. */
  knownGames(id: number, start: readonly Point[]): (readonly Move[])[] {
    const moves = this.db.value("SELECT from_moves FROM hunts WHERE id = @id", { id }) as string;
    const games = [this.bestGame(id), { start: this.specOf(id).start, moves: fromJson(movesCodec, moves) }];
    return games.filter((game) => samePoints(game.start, start)).map((game) => game.moves);
  }

  history(id: number): HuntDetail["history"] {
    const columns = "seconds, score, games, moves, positions, thread_seconds AS threadSeconds";
    return this.db.all(`SELECT ${columns} FROM gains WHERE hunt_id = @id ORDER BY score`, { id });
  }

  countScore(id: number, score: number, count: number): void {
    const sql =
      "INSERT INTO score_counts VALUES (@id, @score, @count) ON CONFLICT DO UPDATE SET count = count + @count";
    this.db.run(sql, { id, score, count });
  }

  histogram(id: number): HuntDetail["histogram"] {
    return this.db.all("SELECT score, count FROM score_counts WHERE hunt_id = @id ORDER BY score", { id });
  }

  specOf(id: number): HuntSpec {
    const sql = "SELECT spec FROM hunts WHERE id = @id";
    const spec = this.specs.get(id) ?? fromJson(huntSpecSchema, this.db.value(sql, { id }) ?? "");
    this.specs.set(id, spec);
    return spec;
  }

  private readTerms(id: number, column: "limits" | "starting_limits"): Terms | undefined {
    const terms = this.db.value<string | null>(`SELECT ${column} FROM hunts WHERE id = @id`, { id });
    return terms ? fromJson(termsSchema, terms) : undefined;
  }

  private select(clauses: string, parameters?: Parameters): Hunt[] {
    return this.db.all<Row>(`SELECT ${COLUMNS} FROM hunts WHERE ${clauses}`, parameters).map((row) => this.toHunt(row));
  }

  private toHunt({ games, moves, positions, terms, seedDrawn, ...row }: Row): Hunt {
    const { name = null, weight = DEFAULT_WEIGHT, audit = DEFAULT_AUDIT, ...limits } = fromJson(termsSchema, terms);
    const work = { games, moves, positions };
    return { ...row, name, weight, audit, limits, work, seedDrawn: seedDrawn === 1, spec: this.specOf(row.id) };
  }
}
