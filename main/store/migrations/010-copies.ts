import type { Database } from 'better-sqlite3';

/** What merging a co-author's copy of the study needs. */
export function addCopies(db: Database): void {
  db.exec(`
    -- A packet that a copy issued, as far as is needed to read a ballot that does not carry its own origin.
    CREATE TABLE copy_packet (
      id TEXT PRIMARY KEY,
      rater_id INTEGER NOT NULL REFERENCES rater,
      file_id INTEGER NOT NULL REFERENCES import_file ON DELETE CASCADE,
      origin TEXT NOT NULL
    ) STRICT;

    -- What a merge added to tables that do not say which file a row came from, so that it can be undone.
    CREATE TABLE merged_row (
      merged_by INTEGER NOT NULL REFERENCES import_file ON DELETE CASCADE,
      kind TEXT NOT NULL CHECK (kind IN ('round', 'drawn', 'dealt', 'remark')),
      draw_id INTEGER,
      item_id INTEGER,
      rater_id INTEGER
    ) STRICT;

    -- So that no copy brings an erased person back. Format 9 kept only their number, in the log.
    CREATE TABLE erased_rater (former_id INTEGER NOT NULL, digest TEXT) STRICT;
    INSERT INTO erased_rater SELECT CAST(substr(entry, length('Erased Rater ') + 1) AS INTEGER), NULL
      FROM owner_log WHERE entry GLOB 'Erased Rater [0-9]*';
  `);
}
