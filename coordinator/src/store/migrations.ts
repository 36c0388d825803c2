/** The oldest format that a release has written. */
export const FIRST_FORMAT = 2;

/** The first step makes a store of `FIRST_FORMAT`, and each other one the next format. A released step never changes. */
export const MIGRATIONS: readonly string[] = [
  `
  -- Totals are REAL because a large farm's count of moves outgrows 64 bits.
  CREATE TABLE hunts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    spec TEXT NOT NULL,
    seed INTEGER NOT NULL,
    seed_drawn INTEGER NOT NULL,
    limits TEXT NOT NULL,
    state TEXT NOT NULL,
    stopped_by TEXT,
    score INTEGER NOT NULL,
    -- The hunt's own order and orientation: the stored game may be an equal one that came earlier.
    best_moves TEXT NOT NULL,
    game_id INTEGER REFERENCES games (id),
    games REAL NOT NULL DEFAULT 0,
    moves REAL NOT NULL DEFAULT 0,
    positions REAL NOT NULL DEFAULT 0,
    seconds REAL NOT NULL DEFAULT 0,
    last_gain_seconds REAL NOT NULL DEFAULT 0,
    outgrown REAL NOT NULL DEFAULT 0,
    jobs_planned INTEGER NOT NULL DEFAULT 0,
    jobs_set_aside INTEGER NOT NULL DEFAULT 0,
    created_at TEXT NOT NULL,
    -- Null where it is the start of the hunt's spec.
    best_start TEXT
  ) STRICT;
  CREATE INDEX hunts_by_state ON hunts (state);

  CREATE TABLE gains (
    hunt_id INTEGER NOT NULL REFERENCES hunts (id),
    score INTEGER NOT NULL,
    seconds REAL NOT NULL,
    PRIMARY KEY (hunt_id, score)
  ) STRICT, WITHOUT ROWID;

  CREATE TABLE score_counts (
    hunt_id INTEGER NOT NULL REFERENCES hunts (id),
    score INTEGER NOT NULL,
    count REAL NOT NULL,
    PRIMARY KEY (hunt_id, score)
  ) STRICT, WITHOUT ROWID;

  -- Unfinished jobs only. Applying a result deletes its job, so a second delivery finds nothing to change.
  CREATE TABLE jobs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    hunt_id INTEGER NOT NULL REFERENCES hunts (id),
    token TEXT NOT NULL,
    state TEXT NOT NULL DEFAULT 'waiting',
    attempt INTEGER NOT NULL DEFAULT 0,
    allowance INTEGER NOT NULL DEFAULT 0,
    failures INTEGER NOT NULL DEFAULT 0,
    reason TEXT,
    games INTEGER NOT NULL DEFAULT 0,
    moves INTEGER NOT NULL DEFAULT 0,
    positions INTEGER NOT NULL DEFAULT 0,
    outgrown INTEGER NOT NULL DEFAULT 0,
    seconds REAL NOT NULL DEFAULT 0,
    job TEXT NOT NULL
  ) STRICT;
  CREATE INDEX jobs_by_state ON jobs (hunt_id, state);

  CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    key TEXT NOT NULL UNIQUE,
    variant TEXT NOT NULL,
    official_start INTEGER NOT NULL,
    score INTEGER NOT NULL,
    origin TEXT NOT NULL,
    -- Imports and each hunt's gains stay for ever; of the other games, only the best.
    permanent INTEGER NOT NULL,
    created_at TEXT NOT NULL,
    hunt_id INTEGER REFERENCES hunts (id),
    job_id INTEGER,
    worker TEXT,
    kernel_version INTEGER,
    metadata TEXT NOT NULL,
    start TEXT NOT NULL,
    moves TEXT NOT NULL,
    job TEXT,
    family TEXT NOT NULL DEFAULT ''
  ) STRICT;
  CREATE INDEX games_by_score ON games (variant, official_start, score DESC, family);
  CREATE INDEX games_to_prune ON games (variant, official_start, score DESC) WHERE NOT permanent;

  -- Each hunt's own catalogue, so that a cold hunt learns nothing from any other.
  CREATE TABLE families (
    id INTEGER PRIMARY KEY,
    hunt_id INTEGER NOT NULL REFERENCES hunts (id),
    key TEXT NOT NULL,
    neighbourhood TEXT NOT NULL,
    score INTEGER NOT NULL,
    -- Jobs sent to this family, and to its whole neighbourhood since that last gained.
    visits INTEGER NOT NULL DEFAULT 0,
    effort INTEGER NOT NULL,
    start TEXT NOT NULL,
    moves TEXT NOT NULL,
    UNIQUE (hunt_id, key)
  ) STRICT;
  CREATE INDEX families_by_score ON families (hunt_id, score, effort, visits);
  CREATE INDEX families_by_neighbourhood ON families (hunt_id, neighbourhood, score);
  `,
  `
  ALTER TABLE hunts ADD COLUMN thread_seconds REAL NOT NULL DEFAULT 0;
  ALTER TABLE hunts ADD COLUMN starting_limits TEXT;
  ALTER TABLE hunts ADD COLUMN derived_from INTEGER REFERENCES games (id);
  -- All moves of the game that the fixed ones came from. No search that claims to have covered it may end lower.
  ALTER TABLE hunts ADD COLUMN from_moves TEXT NOT NULL DEFAULT '[]';
  -- JSON in the shape that the hunt's strategy gives it.
  ALTER TABLE hunts ADD COLUMN memory TEXT;
  ALTER TABLE jobs ADD COLUMN booked_seconds REAL NOT NULL DEFAULT 0;

  -- The job whose result led to this one, the runs that await an audit, and the finished job that this one repeats.
  ALTER TABLE jobs ADD COLUMN parent INTEGER;
  ALTER TABLE jobs ADD COLUMN runs TEXT NOT NULL DEFAULT '[]';
  ALTER TABLE jobs ADD COLUMN repeats INTEGER;
  CREATE INDEX jobs_in_audit ON jobs (hunt_id) WHERE runs <> '[]';
  -- A farm's finished exhaustive jobs, until their hunt is exhausted, so that a wrong one can be taken back.
  CREATE TABLE results (
    id INTEGER PRIMARY KEY,
    hunt_id INTEGER NOT NULL REFERENCES hunts (id),
    parent INTEGER,
    worker TEXT NOT NULL,
    audited INTEGER NOT NULL,
    packed BLOB NOT NULL
  ) STRICT;
  CREATE INDEX results_by_parent ON results (parent);
  CREATE INDEX results_by_worker ON results (hunt_id, worker, audited);
  CREATE TABLE audits (
    hunt_id INTEGER PRIMARY KEY REFERENCES hunts (id),
    jobs INTEGER NOT NULL DEFAULT 0,
    audited INTEGER NOT NULL DEFAULT 0,
    mismatches INTEGER NOT NULL DEFAULT 0
  ) STRICT;
  CREATE TABLE suspects (
    hunt_id INTEGER NOT NULL REFERENCES hunts (id),
    worker TEXT NOT NULL,
    PRIMARY KEY (hunt_id, worker)
  ) STRICT, WITHOUT ROWID;

  -- A key is kept only as its SHA-256. The seal signs the orders that the guest is handed.
  CREATE TABLE guests (
    name TEXT PRIMARY KEY,
    key_hash TEXT NOT NULL UNIQUE,
    seal TEXT NOT NULL,
    max_threads INTEGER NOT NULL,
    invited_at TEXT NOT NULL
  ) STRICT, WITHOUT ROWID;
  CREATE TABLE credits (
    name TEXT PRIMARY KEY,
    guest INTEGER NOT NULL,
    moves REAL NOT NULL,
    games REAL NOT NULL,
    positions REAL NOT NULL,
    thread_seconds REAL NOT NULL,
    jobs INTEGER NOT NULL,
    finds INTEGER NOT NULL,
    best_variant TEXT,
    best_score INTEGER
  ) STRICT, WITHOUT ROWID;

  -- Format 2 took a hunt that was given its starting dots, and no move, for a cold one.
  UPDATE games SET origin = 'derived' WHERE origin = 'found' AND hunt_id IN (
    SELECT id FROM hunts WHERE spec ->> 'variant' IN ('5T#', '5D#')
    AND (spec ->> 'freeStart' IS NULL OR spec -> 'warm' IS NOT NULL));
  CREATE INDEX games_by_origin ON games (official_start, variant, origin, score);
  CREATE INDEX games_by_hunt ON games (hunt_id) WHERE hunt_id IS NOT NULL;

  CREATE TABLE workers (
    name TEXT PRIMARY KEY,
    kernel_version INTEGER NOT NULL,
    seen_at TEXT NOT NULL
  ) STRICT, WITHOUT ROWID;

  -- A deleted hunt keeps its row, to which its games refer.
  ALTER TABLE hunts ADD COLUMN deleted INTEGER NOT NULL DEFAULT 0;
  -- The hunt's totals at each gain; unknown for the gains of format 2.
  ALTER TABLE gains ADD COLUMN games REAL;
  ALTER TABLE gains ADD COLUMN moves REAL;
  ALTER TABLE gains ADD COLUMN positions REAL;
  ALTER TABLE gains ADD COLUMN thread_seconds REAL;
  ALTER TABLE games ADD COLUMN symmetric INTEGER NOT NULL DEFAULT 0;
  UPDATE games SET symmetric = is_symmetric(variant, start, moves) WHERE official_start AND score % 2 = 0;
  CREATE INDEX games_symmetric ON games (variant, score DESC) WHERE symmetric;
  CREATE INDEX games_by_family ON games (family);
  -- For a game of another store: where it was, and the game here that its hunt was given.
  ALTER TABLE games ADD COLUMN merged_from TEXT;
  ALTER TABLE games ADD COLUMN derived_from INTEGER REFERENCES games (id);
  CREATE INDEX games_by_parent ON games (derived_from) WHERE derived_from IS NOT NULL;

  CREATE TABLE outbox (id INTEGER PRIMARY KEY AUTOINCREMENT, message TEXT NOT NULL) STRICT;
  CREATE TABLE told_records (
    variant TEXT NOT NULL,
    symmetric INTEGER NOT NULL,
    score INTEGER NOT NULL,
    PRIMARY KEY (variant, symmetric)
  ) STRICT, WITHOUT ROWID;
  `,
  `
  -- Format 3 took any worker's word that an unfinished job had outgrown the kernel.
  UPDATE hunts SET outgrown = max(0, outgrown - (SELECT total(outgrown) FROM jobs WHERE hunt_id = hunts.id));
  ALTER TABLE jobs DROP COLUMN outgrown;
  -- A gap in a tree is now a row of jobs. An earlier one lies in a count's last round, or where a proof had got to.
  INSERT INTO jobs (hunt_id, token, state, job)
    SELECT id, '', 'outgrown', json_object('depth', memory ->> '$.rounds[#-1].depth',
      'stage', coalesce(memory ->> 'from' - 1, score))
    FROM hunts WHERE outgrown > 0 AND NOT deleted AND spec ->> 'strategy' IN ('backtrack', 'prove', 'count');

  -- Whether the result that a job repeats has stopped covering its part of the tree.
  ALTER TABLE jobs ADD COLUMN in_doubt INTEGER NOT NULL DEFAULT 0;
  UPDATE jobs SET in_doubt = 1 WHERE repeats IS NOT NULL;
  CREATE INDEX jobs_that_repeat ON jobs (hunt_id, state) WHERE repeats IS NOT NULL;
  CREATE INDEX jobs_by_repeated ON jobs (repeats) WHERE repeats IS NOT NULL;

  -- Results now stay as long as their hunt, with the second worker that vouches for each.
  ALTER TABLE results ADD COLUMN witness TEXT;
  DROP INDEX results_by_worker;
  CREATE INDEX results_by_hunt ON results (hunt_id, audited);
  ALTER TABLE audits ADD COLUMN unconfirmed INTEGER NOT NULL DEFAULT 0;
  -- Format 3 let a worker audit itself, and forgot where the jobs of an exhausted hunt had run. Format 2 counted none.
  UPDATE audits SET
    audited = audited - (SELECT count(*) FROM results WHERE hunt_id = audits.hunt_id AND audited = 1),
    unconfirmed = iif((SELECT stopped_by FROM hunts WHERE id = hunt_id) = 'exhausted', jobs,
      (SELECT count(*) FROM results WHERE hunt_id = audits.hunt_id));
  UPDATE results SET audited = 0;
  INSERT OR IGNORE INTO audits (hunt_id, jobs, unconfirmed) SELECT id, 1, 1 FROM hunts
    WHERE spec ->> 'strategy' = 'backtrack' AND NOT deleted
    AND EXISTS (SELECT 1 FROM score_counts WHERE hunt_id = hunts.id);

  -- A worker that was caught in one hunt is a suspect in all.
  ALTER TABLE suspects RENAME TO suspects_by_hunt;
  CREATE TABLE suspects (name TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;
  INSERT INTO suspects SELECT DISTINCT worker FROM suspects_by_hunt;
  DROP TABLE suspects_by_hunt;

  -- Each starting figure has its own games and records.
  ALTER TABLE games ADD COLUMN figure TEXT NOT NULL DEFAULT 'cross';
  UPDATE games SET figure = figure_of(variant, start, '[]') WHERE NOT official_start OR variant IN ('5T#', '5D#');
  DROP INDEX games_by_score;
  DROP INDEX games_to_prune;
  DROP INDEX games_by_origin;
  ALTER TABLE games DROP COLUMN official_start;
  CREATE INDEX games_by_score ON games (variant, figure, score DESC, family);
  CREATE INDEX games_to_prune ON games (variant, figure, score DESC) WHERE NOT permanent;
  CREATE INDEX games_by_origin ON games (figure, variant, origin, score);
  CREATE INDEX games_of_hunts ON games (variant, figure) WHERE hunt_id IS NOT NULL;
  CREATE TABLE told_scores (category TEXT PRIMARY KEY, score INTEGER NOT NULL) STRICT, WITHOUT ROWID;
  INSERT INTO told_scores SELECT variant || iif(symmetric, ' symmetric', ''), score FROM told_records;
  DROP TABLE told_records;

  -- The large column comes last, so that a row can be read without it.
  CREATE TABLE certificate_parts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    hunt_id INTEGER NOT NULL REFERENCES hunts,
    size INTEGER NOT NULL,
    job TEXT NOT NULL,
    bytes BLOB NOT NULL
  ) STRICT;
  CREATE INDEX certificate_parts_by_hunt ON certificate_parts (hunt_id, size);
  -- The prover has a new version, so an audit will differ from an earlier result through no fault of its worker.
  UPDATE results SET worker = ' ' WHERE worker <> ''
    AND hunt_id IN (SELECT id FROM hunts WHERE spec ->> 'strategy' = 'prove');
  UPDATE jobs SET runs = iif(repeats IS NULL, '[]', json_array(json_set(runs -> 0, '$.worker', ' '))),
    state = iif(state = 'disputed', 'waiting', state) WHERE runs <> '[]' AND job ->> 'strategy' = 'prove';
  `,
];

/** The format of this release, which a store states as its `user_version`. */
export const FORMAT: number = FIRST_FORMAT + MIGRATIONS.length - 1;
