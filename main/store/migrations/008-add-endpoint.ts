import type { Database } from 'better-sqlite3';

/** Every request that the endpoint took, and what a person answered. No header is kept. */
export function addEndpoint(db: Database): void {
  db.exec(`
    CREATE TABLE exchange (
      id INTEGER PRIMARY KEY AUTOINCREMENT,
      digest TEXT NOT NULL, -- Of the body. A resent request has the same one.
      model TEXT NOT NULL,
      opened_by INTEGER, -- The first exchange of its conversation, unless it is that itself.
      rater_id INTEGER REFERENCES rater, -- Who it is for. Null while anyone may take it.
      state TEXT NOT NULL DEFAULT 'waiting' CHECK (state IN ('waiting', 'answered', 'delivered', 'removed')),
      sends INTEGER NOT NULL DEFAULT 1,
      received_at TEXT NOT NULL,
      shown_at TEXT,
      answered_at TEXT,
      mark TEXT, -- What later requests of the conversation will carry of the reply.
      reply TEXT,
      request TEXT NOT NULL
    ) STRICT;
    CREATE INDEX exchange_by_digest ON exchange (digest);
    CREATE INDEX exchange_by_mark ON exchange (mark);
    CREATE INDEX exchange_by_rater ON exchange (rater_id, state);
  `);
}
