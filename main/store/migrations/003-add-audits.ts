import type { Database } from 'better-sqlite3';

/** An audit's labels are ordinary answers on its sample's items, whose keys are those of the judged cases. */
export function addAudits(db: Database): void {
  db.exec(`
    -- An audit of labels that were already there has no sample of its own: no set, draw or frame.
    CREATE TABLE audit (
      id INTEGER PRIMARY KEY AUTOINCREMENT,
      name TEXT NOT NULL,
      created_at TEXT NOT NULL,
      request TEXT NOT NULL,
      set_id INTEGER REFERENCES item_set,
      draw_id INTEGER REFERENCES draw ON DELETE CASCADE,
      frame TEXT -- The keys of the cases that could have been drawn.
    ) STRICT;

    -- Undoing an audit's draw leaves nothing of it behind.
    CREATE TRIGGER audit_takes_its_sample AFTER DELETE ON audit BEGIN
      DELETE FROM item WHERE set_id = old.set_id;
      DELETE FROM item_set WHERE id = old.set_id;
    END;

    -- The latest row for a case and dimension counts. One with nobody in the right reopens it.
    CREATE TABLE settlement (
      id INTEGER PRIMARY KEY AUTOINCREMENT,
      audit_id INTEGER NOT NULL REFERENCES audit ON DELETE CASCADE,
      case_key TEXT NOT NULL,
      dimension TEXT NOT NULL,
      in_the_right TEXT CHECK (in_the_right IN ('judge', 'people', 'neither')),
      label TEXT,
      reason TEXT NOT NULL,
      created_at TEXT NOT NULL
    ) STRICT;

    -- Verdicts of later versions of the judge, on an audit's own cases.
    CREATE TABLE version_verdict (
      audit_id INTEGER NOT NULL REFERENCES audit ON DELETE CASCADE,
      judge TEXT NOT NULL,
      case_key TEXT NOT NULL,
      dimension TEXT NOT NULL,
      label TEXT,
      reasoning TEXT,
      PRIMARY KEY (audit_id, judge, case_key, dimension)
    ) STRICT;
  `);
}
