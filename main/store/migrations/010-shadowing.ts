import type { Database } from 'better-sqlite3';

/** A task that is a model's recorded episode says which task the model played, since shadowing it shows that one. */
export function linkRecordingsToTasks(db: Database): void {
  db.exec(`
    ALTER TABLE task ADD COLUMN original_id INTEGER REFERENCES task ON DELETE CASCADE;
    CREATE INDEX task_by_original ON task (original_id) WHERE original_id IS NOT NULL;
  `);
}
