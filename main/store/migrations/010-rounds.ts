import type { Database } from 'better-sqlite3';

/** Rounds that are pilots, grow, end or stop early, and the versions of the guidelines that raters saw. */
export function extendRounds(db: Database): void {
  db.exec(`
    ALTER TABLE draw ADD COLUMN state TEXT NOT NULL DEFAULT 'open' CHECK (state IN ('open', 'closed', 'withdrawn'));
    -- How the round came by its items: its first draw and each later one, as JSON. Null for one plain draw.
    ALTER TABLE draw ADD COLUMN steps TEXT;
    -- It was taken back because its round ended, and returns if that is opened again.
    ALTER TABLE withdrawn_assignment ADD COLUMN with_round INTEGER NOT NULL DEFAULT 0;

    -- An item of a pilot or of a withdrawn round may be drawn again.
    CREATE TABLE redrawable_item (
      item_id INTEGER NOT NULL REFERENCES item,
      draw_id INTEGER NOT NULL REFERENCES draw ON DELETE CASCADE,
      stratum TEXT NOT NULL,
      probability REAL NOT NULL,
      step INTEGER NOT NULL DEFAULT 0,
      needed INTEGER, -- In a round that stops early, the fewest further votes that it will take. Otherwise null.
      first_unheld INTEGER NOT NULL DEFAULT 0, -- Its first turns that nobody has.
      PRIMARY KEY (item_id, draw_id)
    ) STRICT, WITHOUT ROWID;
    INSERT INTO redrawable_item (item_id, draw_id, stratum, probability) SELECT * FROM draw_item;
    DROP TABLE draw_item;
    ALTER TABLE redrawable_item RENAME TO draw_item;

    -- A rater's place in the order of an item that stops early. It becomes an assignment once their vote is needed.
    CREATE TABLE turn (
      item_id INTEGER NOT NULL REFERENCES item,
      rater_id INTEGER NOT NULL REFERENCES rater,
      draw_id INTEGER NOT NULL REFERENCES draw ON DELETE CASCADE,
      place INTEGER NOT NULL,
      is_first INTEGER NOT NULL DEFAULT 0, -- It is asked whatever the others say.
      PRIMARY KEY (item_id, rater_id)
    ) STRICT, WITHOUT ROWID;
    CREATE INDEX turn_by_rater ON turn (rater_id);

    CREATE VIEW waiting_turn AS
      SELECT * FROM turn
      WHERE NOT EXISTS (SELECT 1 FROM assignment WHERE item_id = turn.item_id AND rater_id = turn.rater_id)
        AND NOT EXISTS (SELECT 1 FROM withdrawn_assignment WHERE item_id = turn.item_id AND rater_id = turn.rater_id);
  `);
}
