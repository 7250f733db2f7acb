import type { Database } from 'better-sqlite3';

/** Rounds that are pilots, grow, end or stop early, and the versions of the guidelines that raters saw. */
export function extendRounds(db: Database): void {
  db.exec(`
    ALTER TABLE draw ADD COLUMN state TEXT NOT NULL DEFAULT 'open' CHECK (state IN ('open', 'closed', 'withdrawn'));
    -- How the round came by its items: its first draw and each addition, as JSON.
    ALTER TABLE draw ADD COLUMN steps TEXT NOT NULL DEFAULT '[]';
    UPDATE draw SET steps = json_array(json_object('at', created_at, 'latestRound', id, 'reused', json('{}')));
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

    -- The round to which a rater's answers on an item belong. Those to an item that was never theirs belong to none.
    CREATE VIEW dealing AS
      SELECT item_id, rater_id, draw_id FROM assignment
      UNION ALL SELECT item_id, rater_id, draw_id FROM waiting_turn
      UNION ALL SELECT item_id, rater_id, draw_id FROM withdrawn_assignment AS withdrawn
        WHERE NOT EXISTS (SELECT 1 FROM assignment WHERE item_id = withdrawn.item_id AND rater_id = withdrawn.rater_id);

    -- A set's instructions and the study's, as they have stood since the set's first round.
    CREATE TABLE guidelines (
      set_id INTEGER NOT NULL REFERENCES item_set ON DELETE CASCADE,
      version INTEGER NOT NULL,
      created_at TEXT NOT NULL,
      of_set TEXT NOT NULL,
      of_study TEXT NOT NULL, -- JSON, in both languages.
      PRIMARY KEY (set_id, version)
    ) STRICT;
    INSERT INTO guidelines
      SELECT id, 1, strftime('%Y-%m-%dT%H:%M:%fZ'), content ->> 'instructions',
        coalesce((SELECT value ->> 'instructions' FROM setting WHERE name = 'protocol'), '{"en":"","zh":""}')
      FROM item_set WHERE id IN (SELECT set_id FROM draw_item JOIN item ON item.id = item_id);
    ALTER TABLE answer ADD COLUMN guidelines INTEGER;

    -- The latest version that a rater has answered under or been sent.
    CREATE TABLE guidelines_seen (
      rater_id INTEGER NOT NULL REFERENCES rater ON DELETE CASCADE,
      set_id INTEGER NOT NULL REFERENCES item_set ON DELETE CASCADE,
      version INTEGER NOT NULL,
      PRIMARY KEY (rater_id, set_id)
    ) STRICT, WITHOUT ROWID;
  `);
}
