import Sqlite, { type Database } from 'better-sqlite3';
import { rmSync } from 'node:fs';
import { UserError } from '../../shared/errors.ts';
import { pseudonymOf, type Rater } from '../../shared/nouns/rater.ts';
import { quoted } from '../../shared/text.ts';
import { listBackups } from './backups.ts';
import { BUSY_TIMEOUT_MS, type Study } from './study.ts';

/** Found from the schema itself, so that a table added later, or a backup of an older format, is covered too. */
function referencesTo(db: Database, table: string): { table: string; column: string }[] {
  const select = db.prepare<[string], { table: string; column: string }>(`
    SELECT child.name AS "table", link."from" AS "column"
    FROM sqlite_schema AS child, pragma_foreign_key_list(child.name) AS link
    WHERE child.type = 'table' AND link."table" = ?`);
  return select.all(table);
}

/** Takes a rater's name out of the owner's log and the names of imported files. */
export function scrubName(db: Database, rater: Rater): void {
  const names = { quoted: quoted(rater.name), name: rater.name, pseudonym: pseudonymOf(rater) };
  const theirFiles = db
    .prepare<[typeof names], string>('SELECT name FROM import_file WHERE instr(lower(name), lower(:name))')
    .pluck();
  const scrubLog = db.prepare('UPDATE owner_log SET entry = replace(entry, ?, ?)');
  for (const file of theirFiles.all(names)) scrubLog.run(quoted(file), 'a file');
  scrubLog.run(names.quoted, names.pseudonym);
  db.prepare("UPDATE import_file SET name = 'file ' || id WHERE instr(lower(name), lower(:name))").run(names);
}

function eraseFrom(path: string, rater: Rater): void {
  const db = new Sqlite(path, { fileMustExist: true, timeout: BUSY_TIMEOUT_MS });
  try {
    db.pragma('secure_delete = ON');
    db.transaction(() => {
      db.pragma('defer_foreign_keys = ON');
      const references = referencesTo(db, 'rater');
      // An episode cannot be told apart from the moves of one who played in it.
      if (references.some(({ table }) => table === 'seat')) {
        db.prepare('DELETE FROM episode WHERE id IN (SELECT episode_id FROM seat WHERE rater_id = ?)').run(rater.id);
      }
      for (const { table, column } of references)
        db.prepare(`DELETE FROM "${table}" WHERE "${column}" = ?`).run(rater.id);
      const nameThen = db
        .prepare<[number], string>('DELETE FROM rater WHERE id = ? RETURNING name')
        .pluck()
        .get(rater.id);
      for (const name of new Set([rater.name, nameThen ?? rater.name])) scrubName(db, { ...rater, name });
    }).immediate();
    // Earlier edits leave text in free pages and in the write-ahead log.
    db.exec('VACUUM');
    db.pragma('wal_checkpoint(TRUNCATE)');
  } finally {
    db.close();
  }
}

/** Removes a rater and all that they gave, for good. The backups go first, so that a failure can be tried again. */
export function eraseRater(study: Study, rater: Rater): void {
  if (rater.kind === 'model')
    throw new UserError('bad-input', 'Only people can be erased. Undo the import of a model instead.');
  for (const { path } of listBackups(study.path)) {
    try {
      eraseFrom(path, rater);
    } catch (error) {
      if (!(error instanceof Sqlite.SqliteError && /CORRUPT|NOTADB/.test(error.code))) throw error;
      rmSync(path); // A damaged backup can be neither cleaned nor restored.
    }
  }
  eraseFrom(study.path, rater);
}
