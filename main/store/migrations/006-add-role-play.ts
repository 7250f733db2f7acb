import type { Database } from 'better-sqlite3';

/** Items that show an episode, and the parts of role-play files that wait for, or belong with, other files. */
export function addRolePlay(db: Database): void {
  db.exec(`
    CREATE TABLE episode_item (
      item_id INTEGER PRIMARY KEY REFERENCES item ON DELETE CASCADE,
      episode_id INTEGER NOT NULL REFERENCES episode ON DELETE CASCADE
    ) STRICT;
    CREATE INDEX episode_item_by_episode ON episode_item (episode_id);

    -- Erasing a person deletes the episodes that they played, and their words must not live on in an item.
    CREATE TRIGGER blank_erased_episode BEFORE DELETE ON episode WHEN old.key IS NULL BEGIN
      UPDATE item SET blocks = '[{"kind":"prose","text":"This episode was erased. Please skip it."}]'
      WHERE id IN (SELECT item_id FROM episode_item WHERE episode_id = old.id);
    END;

    CREATE TABLE role_play_record (
      id INTEGER PRIMARY KEY AUTOINCREMENT,
      kind TEXT NOT NULL CHECK (kind IN ('character', 'scenario', 'relationship', 'task', 'judge', 'rating')),
      key TEXT NOT NULL, -- A profile's id, or the id of the episode that was scored.
      rater_id INTEGER REFERENCES rater,
      file_id INTEGER NOT NULL REFERENCES import_file ON DELETE CASCADE,
      content TEXT NOT NULL
    ) STRICT;
    CREATE INDEX role_play_record_by_key ON role_play_record (kind, key);

    CREATE VIEW live_role_play_record AS SELECT * FROM role_play_record WHERE file_id NOT IN unpublished_file;

    -- Scores that waited are written by their episode's import, yet go when their own import is undone.
    CREATE TRIGGER withdraw_scores AFTER DELETE ON role_play_record BEGIN
      DELETE FROM answer WHERE uid > 'record ' || old.id || '/' AND uid < 'record ' || old.id || '0';
    END;
  `);
}
