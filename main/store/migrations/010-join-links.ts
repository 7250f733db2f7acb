import type { Database } from 'better-sqlite3';

/** A round's join link, and the people who came by it. */
export function addJoinLinks(db: Database): void {
  db.exec(`
    CREATE TABLE join_link (
      draw_id INTEGER PRIMARY KEY REFERENCES draw ON DELETE CASCADE,
      key TEXT NOT NULL UNIQUE,
      terms TEXT NOT NULL
    ) STRICT;

    CREATE TABLE participant (
      rater_id INTEGER NOT NULL REFERENCES rater ON DELETE CASCADE,
      draw_id INTEGER NOT NULL REFERENCES draw ON DELETE CASCADE,
      participant_id TEXT COLLATE NOCASE, -- As a recruiting site passed it. It is kept nowhere else.
      browser TEXT, -- For someone with no id: the digest of a secret that their browser keeps.
      state TEXT NOT NULL CHECK (state IN ('working', 'finished', 'left', 'declined')),
      is_current INTEGER NOT NULL, -- Of the rounds that they joined, this is the one that they last entered.
      joined_at TEXT NOT NULL,
      active_at TEXT NOT NULL,
      finished_at TEXT,
      PRIMARY KEY (rater_id, draw_id)
    ) STRICT;
  `);
}
