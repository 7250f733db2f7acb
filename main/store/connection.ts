import Sqlite, { type Database } from 'better-sqlite3';
import { oncePer } from '../../shared/once.ts';

export const BUSY_TIMEOUT_MS = 10_000;

/**
 * The one way to open a study, a backup or a copy. On POSIX, closing any other handle to a file drops this process's
 * locks on it, and the next program to read the study then deletes its write-ahead log.
 */
export function connect(path: string, { create = false } = {}): Database {
  const db = new Sqlite(path, { fileMustExist: !create, timeout: BUSY_TIMEOUT_MS });
  // On macOS a plain fsync stops at the drive's cache.
  db.pragma('fullfsync = ON');
  db.pragma('checkpoint_fullfsync = ON');
  return db;
}

export const isBusy = (error: unknown): boolean =>
  error instanceof Sqlite.SqliteError && error.code.startsWith('SQLITE_BUSY');

/** Inside `work`, a lock that another connection holds fails at once. */
export function withoutWaiting<Result>(db: Database, work: () => Result): Result {
  db.exec('PRAGMA busy_timeout = 0');
  try {
    return work();
  } finally {
    db.exec(`PRAGMA busy_timeout = ${BUSY_TIMEOUT_MS}`);
  }
}

const revisionQuery = oncePer((db: Database) =>
  db.prepare<[], string>("SELECT data_version || '/' || total_changes() FROM pragma_data_version").pluck(),
);

/** Changes whenever this or any other connection has written. */
export const revisionOf = (db: Database): string => revisionQuery(db).get()!;

export function withFile<Result>(path: string, work: (db: Database) => Result): Result {
  const db = connect(path);
  try {
    return work(db);
  } finally {
    db.close();
  }
}
