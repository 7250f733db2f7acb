import type { Database } from 'better-sqlite3';

/**
 * An import is written in short batches and published by its last one. Until then its rows are in the tables but not in
 * the `live_` views, which is why everything reads through those.
 */
export function createStudy(db: Database): void {
  db.exec(`
    CREATE TABLE setting (name TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;

    CREATE TABLE import (
      id INTEGER PRIMARY KEY AUTOINCREMENT,
      started_at TEXT NOT NULL,
      process_id INTEGER NOT NULL,
      published INTEGER NOT NULL DEFAULT 0,
      tally TEXT
    ) STRICT;

    CREATE TABLE import_file (
      id INTEGER PRIMARY KEY AUTOINCREMENT,
      import_id INTEGER NOT NULL REFERENCES import ON DELETE CASCADE,
      name TEXT NOT NULL,
      digest TEXT NOT NULL
    ) STRICT;

    CREATE VIEW unpublished_file AS
      SELECT import_file.id FROM import JOIN import_file ON import_id = import.id WHERE NOT published;

    -- What an import altered in rows that were there before it, so that undoing it can put them back.
    CREATE TABLE import_change (
      id INTEGER PRIMARY KEY,
      file_id INTEGER NOT NULL REFERENCES import_file ON DELETE CASCADE,
      kind TEXT NOT NULL CHECK (kind IN ('item', 'set')),
      row_id INTEGER NOT NULL,
      before TEXT NOT NULL,
      after TEXT NOT NULL
    ) STRICT;

    CREATE TABLE item_set (
      id INTEGER PRIMARY KEY AUTOINCREMENT,
      name TEXT NOT NULL UNIQUE,
      content TEXT NOT NULL,
      file_id INTEGER REFERENCES import_file ON DELETE CASCADE
    ) STRICT;

    -- The text comes last in the row, so that scans for sampling and scoring do not read through it.
    CREATE TABLE item (
      id INTEGER PRIMARY KEY AUTOINCREMENT,
      set_id INTEGER NOT NULL REFERENCES item_set,
      key TEXT NOT NULL,
      file_id INTEGER REFERENCES import_file ON DELETE CASCADE,
      file_row INTEGER,
      cluster TEXT,
      family TEXT,
      gold TEXT,
      options TEXT,
      facets TEXT NOT NULL,
      prompt TEXT,
      blocks TEXT NOT NULL,
      UNIQUE (set_id, key)
    ) STRICT;

    CREATE TABLE rater (
      id INTEGER PRIMARY KEY AUTOINCREMENT,
      name TEXT NOT NULL UNIQUE,
      kind TEXT NOT NULL CHECK (kind IN ('human', 'model', 'simulated')),
      link TEXT UNIQUE,
      excluded_because TEXT,
      file_id INTEGER REFERENCES import_file ON DELETE CASCADE
    ) STRICT;

    -- How files know a rater, other than by their name: a name merged into theirs, or the digest of a worker id.
    CREATE TABLE rater_alias (
      alias TEXT PRIMARY KEY,
      rater_id INTEGER NOT NULL REFERENCES rater ON DELETE CASCADE
    ) STRICT;

    -- An item as it was sent to another tool, under an id that says nothing of it.
    CREATE TABLE handout (
      token TEXT PRIMARY KEY,
      item_id INTEGER NOT NULL REFERENCES item ON DELETE CASCADE,
      batch TEXT,
      shown TEXT NOT NULL
    ) STRICT;
    CREATE INDEX handout_by_item ON handout (item_id);

    CREATE TABLE answer (
      id INTEGER PRIMARY KEY AUTOINCREMENT,
      uid TEXT,
      item_id INTEGER NOT NULL REFERENCES item,
      rater_id INTEGER NOT NULL REFERENCES rater,
      question TEXT NOT NULL,
      sample INTEGER NOT NULL,
      sequence INTEGER NOT NULL,
      device TEXT NOT NULL,
      file_id INTEGER REFERENCES import_file ON DELETE CASCADE,
      file_row INTEGER,
      state TEXT NOT NULL CHECK (state IN ('answered', 'abstained', 'skipped', 'unparsed', 'cleared')),
      value TEXT,
      position INTEGER,
      active_ms INTEGER,
      told_credit REAL,
      abstain_offered INTEGER NOT NULL,
      option_order TEXT,
      source TEXT NOT NULL,
      created_at TEXT NOT NULL,
      raw TEXT
    ) STRICT;
    CREATE UNIQUE INDEX answer_by_key ON answer (item_id, question, rater_id, sample, sequence, device);
    CREATE UNIQUE INDEX answer_by_uid ON answer (uid) WHERE uid IS NOT NULL;
    CREATE INDEX answer_by_rater ON answer (rater_id, sequence);

    CREATE TABLE verdict (
      id INTEGER PRIMARY KEY AUTOINCREMENT,
      answer_id INTEGER NOT NULL REFERENCES answer ON DELETE CASCADE,
      judge_id INTEGER NOT NULL REFERENCES rater,
      verdict TEXT CHECK (verdict IN ('correct', 'incorrect', 'not attempted')), -- Null: the judge's reply was unparsed.
      reasoning TEXT,
      file_id INTEGER REFERENCES import_file ON DELETE CASCADE,
      file_row INTEGER
    ) STRICT;
    CREATE INDEX verdict_by_answer ON verdict (answer_id, judge_id);

    CREATE TABLE draw (id INTEGER PRIMARY KEY AUTOINCREMENT, created_at TEXT NOT NULL, request TEXT NOT NULL) STRICT;

    CREATE TABLE draw_item (
      item_id INTEGER PRIMARY KEY REFERENCES item,
      draw_id INTEGER NOT NULL REFERENCES draw ON DELETE CASCADE,
      stratum TEXT NOT NULL,
      probability REAL NOT NULL
    ) STRICT;

    CREATE TABLE assignment (
      rater_id INTEGER NOT NULL REFERENCES rater,
      position INTEGER NOT NULL,
      item_id INTEGER NOT NULL REFERENCES item,
      draw_id INTEGER NOT NULL REFERENCES draw ON DELETE CASCADE,
      done INTEGER NOT NULL DEFAULT 0,
      PRIMARY KEY (rater_id, position),
      UNIQUE (item_id, rater_id)
    ) STRICT, WITHOUT ROWID;
    CREATE INDEX assignment_by_state ON assignment (rater_id, done);

    CREATE TABLE remark (
      item_id INTEGER NOT NULL REFERENCES item,
      rater_id INTEGER NOT NULL REFERENCES rater,
      note TEXT NOT NULL,
      flagged INTEGER NOT NULL,
      updated_at TEXT NOT NULL,
      PRIMARY KEY (item_id, rater_id)
    ) STRICT;

    CREATE TABLE owner_log (id INTEGER PRIMARY KEY, at TEXT NOT NULL, entry TEXT NOT NULL) STRICT;

    CREATE VIEW live_set AS SELECT * FROM item_set WHERE coalesce(file_id, 0) NOT IN unpublished_file;
    CREATE VIEW live_item AS SELECT * FROM item WHERE coalesce(file_id, 0) NOT IN unpublished_file;
    CREATE VIEW live_rater AS SELECT * FROM rater WHERE coalesce(file_id, 0) NOT IN unpublished_file;
    CREATE VIEW live_answer AS SELECT * FROM answer WHERE coalesce(file_id, 0) NOT IN unpublished_file;
    CREATE VIEW live_verdict AS SELECT * FROM verdict WHERE coalesce(file_id, 0) NOT IN unpublished_file;

    CREATE VIEW current_answer AS
      SELECT * FROM live_answer AS this
      WHERE state <> 'cleared' AND NOT EXISTS (
        SELECT 1 FROM live_answer AS later
        WHERE later.item_id = this.item_id AND later.question = this.question
          AND later.rater_id = this.rater_id AND later.sample = this.sample
          AND (later.sequence, later.device) > (this.sequence, this.device)
      );

    CREATE VIEW current_verdict AS
      SELECT * FROM live_verdict AS this
      WHERE NOT EXISTS (
        SELECT 1 FROM live_verdict AS later
        WHERE later.answer_id = this.answer_id AND later.judge_id = this.judge_id AND later.id > this.id
      );
  `);
}
