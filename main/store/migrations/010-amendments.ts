import type { Database } from 'better-sqlite3';

/** What the owner retired or corrected. Results read the `active_` views, which leave out what is retired. */
export function addAmendments(db: Database): void {
  db.exec(`
    -- A period in which an item, or with no item its whole set, was retired. A round drawn in it could not take the item.
    CREATE TABLE retirement (
      id INTEGER PRIMARY KEY,
      set_id INTEGER NOT NULL REFERENCES item_set ON DELETE CASCADE,
      item_id INTEGER REFERENCES item ON DELETE CASCADE,
      retired_at TEXT NOT NULL,
      restored_at TEXT
    ) STRICT;
    CREATE INDEX retirement_by_item ON retirement (item_id);

    -- Work that was taken back because its item was retired, and is given again if the item is brought back.
    CREATE TABLE paused_assignment (
      id INTEGER PRIMARY KEY,
      rater_id INTEGER NOT NULL REFERENCES rater ON DELETE CASCADE,
      item_id INTEGER NOT NULL REFERENCES item ON DELETE CASCADE,
      draw_id INTEGER NOT NULL REFERENCES draw ON DELETE CASCADE,
      UNIQUE (item_id, rater_id)
    ) STRICT;

    CREATE VIEW retired_set AS SELECT set_id FROM retirement WHERE item_id IS NULL AND restored_at IS NULL;

    -- With the items in which people mark, or audit, an answer to a retired one. A case of a model's reply has
    -- no row in shown_answer, and is known by its key.
    CREATE VIEW retired_item AS
      WITH own AS (
        SELECT item_id FROM retirement WHERE item_id IS NOT NULL AND restored_at IS NULL
        UNION SELECT item.id FROM retired_set CROSS JOIN item USING (set_id))
      SELECT item_id FROM own
      UNION SELECT shown.item_id FROM own CROSS JOIN answer USING (item_id) CROSS JOIN shown_answer AS shown ON answer_id = answer.id
      UNION SELECT sampled.id FROM audit CROSS JOIN own CROSS JOIN item ON item.id = own.item_id
        CROSS JOIN item AS sampled ON sampled.set_id = audit.set_id AND sampled.key = item.key
        WHERE audit.request ->> 'source' GLOB 'table/' || item.set_id || '/*'
      UNION SELECT sampled.id FROM audit CROSS JOIN own CROSS JOIN answer USING (item_id)
        CROSS JOIN item AS sampled ON sampled.set_id = audit.set_id AND sampled.key = 'reply-' || answer.id
        WHERE audit.request ->> 'source' GLOB 'replies/*';

    CREATE VIEW retired_question AS
      SELECT item_set.id AS set_id, value ->> 'id' AS question FROM item_set, json_each(content, '$.retiredQuestions');

    CREATE VIEW active_item AS SELECT * FROM live_item WHERE id NOT IN retired_item;

    CREATE VIEW active_answer AS
      SELECT * FROM current_answer WHERE item_id NOT IN retired_item AND (
        question NOT IN (SELECT question FROM retired_question)
        OR item_id || ' ' || question NOT IN (SELECT id || ' ' || question FROM retired_question CROSS JOIN item USING (set_id)));

    CREATE TABLE amendment (
      id INTEGER PRIMARY KEY,
      at TEXT NOT NULL,
      kind TEXT NOT NULL,
      set_id INTEGER REFERENCES item_set ON DELETE CASCADE,
      item_id INTEGER REFERENCES item ON DELETE CASCADE,
      question TEXT,
      answers INTEGER NOT NULL, -- How many had been given to what was changed.
      made_by_file INTEGER REFERENCES import_file ON DELETE CASCADE,
      note TEXT NOT NULL,
      before TEXT,
      after TEXT
    ) STRICT;
    CREATE INDEX amendment_by_item ON amendment (item_id);

    -- Format 9 has edits only in the log.
    INSERT INTO amendment (at, kind, answers, note)
      SELECT at, 'logged', 0, entry FROM owner_log
      WHERE entry GLOB 'Edited the item "*' OR entry GLOB 'Edited the instructions or questions of "*';

    -- Set once a corrected gold has rescored the verdict: what the judge said, and the gold that it was judged against.
    ALTER TABLE verdict ADD COLUMN given TEXT;
    ALTER TABLE verdict ADD COLUMN given_gold TEXT;
  `);
}
