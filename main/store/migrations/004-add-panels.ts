import type { Database } from 'better-sqlite3';

/**
 * Packets, consent and quality control. Practice, qualification and check items, and the answers to them, have tables
 * of their own, so that no query over items or answers can take them for results.
 */
export function addPanels(db: Database): void {
  db.exec(`
    CREATE TABLE enrolment (
      rater_id INTEGER PRIMARY KEY REFERENCES rater ON DELETE CASCADE,
      cap INTEGER,
      given_at TEXT, -- When they were last given work.
      link_revoked INTEGER NOT NULL DEFAULT 0,
      woven_to INTEGER NOT NULL DEFAULT 0 -- Checks have been mixed into this many of their assignments.
    ) STRICT;

    CREATE TABLE consent_text (
      version INTEGER PRIMARY KEY AUTOINCREMENT,
      en TEXT NOT NULL,
      zh TEXT NOT NULL,
      created_at TEXT NOT NULL
    ) STRICT;

    CREATE TABLE consent (
      rater_id INTEGER NOT NULL REFERENCES rater,
      version INTEGER NOT NULL REFERENCES consent_text,
      language TEXT NOT NULL,
      at TEXT NOT NULL,
      file_id INTEGER REFERENCES import_file ON DELETE CASCADE,
      PRIMARY KEY (rater_id, version)
    ) STRICT;

    CREATE TABLE finished_step (
      rater_id INTEGER NOT NULL REFERENCES rater,
      step TEXT NOT NULL,
      at TEXT NOT NULL,
      grade TEXT, -- Of an attempt at the qualification.
      file_id INTEGER REFERENCES import_file ON DELETE CASCADE,
      PRIMARY KEY (rater_id, step)
    ) STRICT;

    CREATE TABLE screening_item (
      id INTEGER PRIMARY KEY AUTOINCREMENT,
      role TEXT NOT NULL CHECK (role IN ('practice', 'qualification', 'check')),
      set_id INTEGER NOT NULL REFERENCES item_set ON DELETE CASCADE,
      copy_of INTEGER REFERENCES item ON DELETE SET NULL,
      retired INTEGER NOT NULL DEFAULT 0,
      content TEXT NOT NULL
    ) STRICT;

    CREATE TABLE placed_check (
      rater_id INTEGER NOT NULL REFERENCES rater,
      screening_id INTEGER NOT NULL REFERENCES screening_item ON DELETE CASCADE,
      before_position INTEGER NOT NULL, -- Of the assignment that it comes before.
      done INTEGER NOT NULL DEFAULT 0,
      PRIMARY KEY (rater_id, screening_id)
    ) STRICT;

    -- A log, like answer: of the rows with one key, the highest (sequence, device) counts. The questionnaire's id is 0.
    CREATE TABLE screening_answer (
      rater_id INTEGER NOT NULL REFERENCES rater,
      stage TEXT NOT NULL,
      screening_id INTEGER NOT NULL,
      sequence INTEGER NOT NULL,
      device TEXT NOT NULL,
      correct INTEGER,
      active_ms INTEGER NOT NULL,
      file_id INTEGER REFERENCES import_file ON DELETE CASCADE,
      outcomes TEXT NOT NULL,
      PRIMARY KEY (rater_id, stage, screening_id, sequence, device)
    ) STRICT;

    CREATE VIEW current_screening_answer AS
      SELECT * FROM screening_answer AS this WHERE NOT EXISTS (
        SELECT 1 FROM screening_answer AS later
        WHERE later.rater_id = this.rater_id AND later.stage = this.stage AND later.screening_id = this.screening_id
          AND (later.sequence, later.device) > (this.sequence, this.device)
      );

    CREATE TABLE screening_remark (
      screening_id INTEGER NOT NULL,
      rater_id INTEGER NOT NULL REFERENCES rater,
      note TEXT NOT NULL,
      flagged INTEGER NOT NULL,
      updated_at TEXT NOT NULL,
      PRIMARY KEY (screening_id, rater_id)
    ) STRICT;

    CREATE TABLE packet (
      id TEXT PRIMARY KEY,
      rater_id INTEGER NOT NULL REFERENCES rater,
      number INTEGER NOT NULL,
      items INTEGER NOT NULL,
      issued_at TEXT NOT NULL,
      recalled INTEGER NOT NULL DEFAULT 0, -- Its unfinished work has been taken back.
      issue BLOB NOT NULL, -- Deflated JSON: all that it held, and what each card stands for.
      UNIQUE (rater_id, number)
    ) STRICT;

    CREATE TABLE ballot (
      packet_id TEXT NOT NULL REFERENCES packet ON DELETE CASCADE,
      seal TEXT NOT NULL,
      rater_id INTEGER NOT NULL REFERENCES rater,
      merged_at TEXT NOT NULL,
      file_id INTEGER REFERENCES import_file ON DELETE CASCADE,
      PRIMARY KEY (packet_id, seal)
    ) STRICT;

    -- Items that were in a rater's packet, or on their screen when their work was taken back.
    CREATE TABLE seen_item (
      rater_id INTEGER NOT NULL REFERENCES rater,
      item_id INTEGER NOT NULL REFERENCES item,
      PRIMARY KEY (rater_id, item_id)
    ) STRICT, WITHOUT ROWID;
  `);
}
