import type { Database } from 'better-sqlite3';

/** Templates, and batches of simulations played from them. What a batch produces goes into ordinary sets. */
export function addSimulations(db: Database): void {
  db.exec(`
    CREATE TABLE simulation_template (
      id INTEGER PRIMARY KEY,
      key TEXT NOT NULL,
      file_id INTEGER NOT NULL REFERENCES import_file ON DELETE CASCADE,
      content TEXT NOT NULL
    ) STRICT;

    CREATE TABLE simulation_batch (
      id INTEGER PRIMARY KEY AUTOINCREMENT,
      name TEXT NOT NULL UNIQUE,
      events_set_id INTEGER REFERENCES item_set ON DELETE SET NULL,
      debriefs_set_id INTEGER REFERENCES item_set ON DELETE SET NULL,
      prompt_tokens INTEGER NOT NULL DEFAULT 0,
      completion_tokens INTEGER NOT NULL DEFAULT 0,
      settings TEXT NOT NULL
    ) STRICT;

    CREATE TABLE simulation_reply (
      batch_id INTEGER NOT NULL REFERENCES simulation_batch ON DELETE CASCADE,
      step TEXT NOT NULL,
      text TEXT NOT NULL,
      PRIMARY KEY (batch_id, step)
    ) STRICT;

    -- A simulation that is finished, and whose items are in the sets.
    CREATE TABLE simulation (
      batch_id INTEGER NOT NULL REFERENCES simulation_batch ON DELETE CASCADE,
      family TEXT NOT NULL,
      item_id INTEGER REFERENCES item ON DELETE SET NULL,
      stated TEXT NOT NULL,
      evidence TEXT NOT NULL,
      PRIMARY KEY (batch_id, family)
    ) STRICT;
    CREATE INDEX simulation_of_item ON simulation (item_id);
  `);
}
