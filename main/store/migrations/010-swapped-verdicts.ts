import type { Database } from 'better-sqlite3';

/** A judge whose verdicts come in a file may have been asked about a pair in both orders. */
export function addSwappedVerdicts(db: Database): void {
  db.exec(`
    ALTER TABLE version_verdict ADD COLUMN asked_twice INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE version_verdict ADD COLUMN swapped TEXT;
  `);
}
