import type { Database } from 'better-sqlite3';
import { keepQuestionsApart } from './010-item-questions.ts';
import { addAmendments } from './010-amendments.ts';
import { addCopies } from './010-copies.ts';
import { abandonGamesCutByOutage } from './010-outages.ts';
import { addJoinLinks } from './010-join-links.ts';
import { keepMetric } from './010-keep-metric.ts';
import { addReplyRules } from './010-reply-rules.ts';
import { extendRounds } from './010-rounds.ts';
import { linkRecordingsToTasks } from './010-shadowing.ts';
import { linkShownAnswers } from './010-shown-answers.ts';
import { addSwappedVerdicts } from './010-swapped-verdicts.ts';

/** What an import or an undo must leave alone: rows that other files hold too, and the owner's edits. */
export function extendStudy(db: Database): void {
  db.exec(`
    -- A file holds a row that an earlier one added. If that import is undone, the row passes to this file.
    CREATE TABLE import_repeat (
      file_id INTEGER NOT NULL REFERENCES import_file ON DELETE CASCADE,
      kind TEXT NOT NULL,
      key ANY NOT NULL,
      file_row INTEGER,
      PRIMARY KEY (file_id, kind, key)
    ) STRICT, WITHOUT ROWID;
    CREATE INDEX import_change_by_row ON import_change (kind, row_id);
    ALTER TABLE import ADD COLUMN lists_repeats INTEGER NOT NULL DEFAULT 1;
    UPDATE import SET lists_repeats = 0;

    -- Names and wording that the owner replaced in a set, and that files may still use. A digest, as a name may be a person's.
    CREATE TABLE set_edit (
      id INTEGER PRIMARY KEY,
      set_id INTEGER NOT NULL REFERENCES item_set ON DELETE CASCADE,
      question TEXT, -- Null for the set's own name.
      field TEXT NOT NULL,
      former_digest TEXT NOT NULL
    ) STRICT;

    CREATE TABLE withdrawn_assignment (
      rater_id INTEGER NOT NULL REFERENCES rater ON DELETE CASCADE,
      item_id INTEGER NOT NULL REFERENCES item ON DELETE CASCADE,
      draw_id INTEGER NOT NULL REFERENCES draw ON DELETE CASCADE,
      PRIMARY KEY (item_id, rater_id)
    ) STRICT, WITHOUT ROWID;

    ALTER TABLE audit ADD COLUMN removed INTEGER NOT NULL DEFAULT 0;

    -- Games that were given to people together are one round.
    ALTER TABLE episode ADD COLUMN assigned_at TEXT;

    -- A place in a file's lists of labels, and no one person.
    ALTER TABLE rater ADD COLUMN unnamed INTEGER NOT NULL DEFAULT 0;
    -- The choices that the file was read with, and a digest of its columns, by which they are offered for another.
    ALTER TABLE import_file ADD COLUMN recipe TEXT;
    ALTER TABLE import_file ADD COLUMN columns_digest TEXT;
  `);
  abandonGamesCutByOutage(db);
  keepQuestionsApart(db);
  keepMetric(db);
  addJoinLinks(db);
  addReplyRules(db);
  extendRounds(db);
  linkRecordingsToTasks(db);
  linkShownAnswers(db);
  addAmendments(db);
  addCopies(db);
  addSwappedVerdicts(db);
}
