import type { Database } from 'better-sqlite3';

/** Tasks and episodes. No state or score is stored: both are derived from the moves. */
export function addPlay(db: Database): void {
  db.exec(`
    CREATE TABLE task (
      id INTEGER PRIMARY KEY AUTOINCREMENT,
      game TEXT NOT NULL,
      key TEXT NOT NULL,
      name TEXT NOT NULL,
      family TEXT NOT NULL,
      facets TEXT NOT NULL,
      file_id INTEGER REFERENCES import_file ON DELETE CASCADE,
      content TEXT NOT NULL,
      UNIQUE (game, key)
    ) STRICT;

    -- The files and runs that hold a task. A practice task is in none.
    CREATE TABLE task_source (
      task_id INTEGER NOT NULL REFERENCES task ON DELETE CASCADE,
      source TEXT NOT NULL,
      file_id INTEGER REFERENCES import_file ON DELETE CASCADE,
      PRIMARY KEY (task_id, source)
    ) STRICT;

    CREATE TABLE episode (
      id INTEGER PRIMARY KEY AUTOINCREMENT,
      key TEXT UNIQUE, -- Tells an imported episode from every other.
      task_id INTEGER NOT NULL REFERENCES task,
      run TEXT NOT NULL,
      conditions TEXT NOT NULL,
      seed INTEGER NOT NULL,
      practice INTEGER NOT NULL,
      shared_screen INTEGER NOT NULL,
      status TEXT NOT NULL CHECK (status IN ('open', 'finished', 'abandoned')),
      abandoned_by TEXT,
      ruling TEXT,
      file_id INTEGER REFERENCES import_file ON DELETE CASCADE,
      notes TEXT NOT NULL
    ) STRICT;
    CREATE INDEX episode_by_task ON episode (task_id);

    CREATE TABLE seat (
      episode_id INTEGER NOT NULL REFERENCES episode ON DELETE CASCADE,
      seat TEXT NOT NULL,
      kind TEXT NOT NULL CHECK (kind IN ('human', 'simulated', 'model', 'script')),
      rater_id INTEGER REFERENCES rater,
      name TEXT, -- Of a model or a script. A person's is their rater's.
      exposure INTEGER,
      begun_at TEXT,
      closed INTEGER NOT NULL DEFAULT 0, -- The person has seen how it ended, and gone on.
      PRIMARY KEY (episode_id, seat),
      CHECK ((rater_id IS NULL) <> (name IS NULL))
    ) STRICT;
    CREATE INDEX seat_by_rater ON seat (rater_id, episode_id);

    CREATE TABLE move (
      episode_id INTEGER NOT NULL REFERENCES episode ON DELETE CASCADE,
      position INTEGER NOT NULL,
      seat TEXT NOT NULL,
      tool TEXT NOT NULL,
      made_at TEXT NOT NULL,
      args TEXT NOT NULL,
      file_id INTEGER REFERENCES import_file ON DELETE CASCADE,
      PRIMARY KEY (episode_id, position)
    ) STRICT;
    CREATE INDEX move_by_file ON move (file_id) WHERE file_id IS NOT NULL;

    CREATE VIEW live_task AS SELECT * FROM task WHERE coalesce(file_id, 0) NOT IN unpublished_file;
    CREATE VIEW live_task_source AS SELECT * FROM task_source WHERE coalesce(file_id, 0) NOT IN unpublished_file;
    CREATE VIEW live_episode AS SELECT * FROM episode WHERE coalesce(file_id, 0) NOT IN unpublished_file;
  `);
}
