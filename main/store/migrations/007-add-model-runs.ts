import type { Database } from 'better-sqlite3';

/** Runs of a model. What they produce goes where people's work goes: into answers, verdicts and episodes. */
export function addModelRuns(db: Database): void {
  db.exec(`
    CREATE TABLE model_run (
      id INTEGER PRIMARY KEY AUTOINCREMENT,
      name TEXT NOT NULL,
      subject TEXT NOT NULL,
      started_at TEXT NOT NULL,
      replies INTEGER NOT NULL DEFAULT 0,
      prompt_tokens INTEGER NOT NULL DEFAULT 0,
      completion_tokens INTEGER NOT NULL DEFAULT 0,
      settings TEXT NOT NULL,
      UNIQUE (name, subject)
    ) STRICT;

    -- A reply that has come but is not yet part of a result, such as the first of a vote's three.
    CREATE TABLE held_reply (
      run_id INTEGER NOT NULL REFERENCES model_run ON DELETE CASCADE,
      step TEXT NOT NULL,
      request TEXT NOT NULL,
      episode_id INTEGER REFERENCES episode ON DELETE CASCADE,
      reply TEXT NOT NULL,
      PRIMARY KEY (run_id, step, request)
    ) STRICT;

    -- Answers whose text is not one whole reply (it was cut off, or is a vote), and so is never put to a judge.
    CREATE TABLE unjudgeable_answer (answer_id INTEGER PRIMARY KEY REFERENCES answer ON DELETE CASCADE) STRICT;

    CREATE TABLE run_episode (
      run_id INTEGER NOT NULL REFERENCES model_run ON DELETE CASCADE,
      key TEXT NOT NULL,
      episode_id INTEGER NOT NULL UNIQUE REFERENCES episode ON DELETE CASCADE,
      PRIMARY KEY (run_id, key)
    ) STRICT;

    CREATE TABLE episode_verdict (
      episode_id INTEGER NOT NULL REFERENCES episode ON DELETE CASCADE,
      part TEXT NOT NULL,
      run_id INTEGER NOT NULL REFERENCES model_run ON DELETE CASCADE,
      label TEXT, -- Null: the judge's reply was unparsed.
      reasoning TEXT NOT NULL,
      PRIMARY KEY (episode_id, part, run_id)
    ) STRICT;
  `);
}
