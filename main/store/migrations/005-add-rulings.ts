import type { Database } from 'better-sqlite3';

/** The owner's rulings have a table of their own, so that no query over answers can count one as a vote. */
export function addRulings(db: Database): void {
  db.exec(`
    CREATE TABLE ruling (
      item_id INTEGER NOT NULL REFERENCES item ON DELETE CASCADE,
      question TEXT NOT NULL,
      label TEXT NOT NULL,
      reason TEXT NOT NULL,
      ruled_at TEXT NOT NULL,
      PRIMARY KEY (item_id, question)
    ) STRICT;
  `);
}
