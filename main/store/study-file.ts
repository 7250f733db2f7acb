import Sqlite, { type Database } from 'better-sqlite3';
import { randomUUID } from 'node:crypto';
import { closeSync, existsSync, mkdirSync, openSync, readSync, renameSync, rmSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { UserError } from '../../shared/errors.ts';
import { asUserError } from '../failures.ts';
import { backUp } from './backups.ts';
import { type Migration, MIGRATIONS } from './migrations/index.ts';
import { BUSY_TIMEOUT_MS, Study } from './study.ts';

const APPLICATION_ID = 0x4a555259; // "JURY"
/** The system caches the file too, so a larger cache of SQLite's own costs memory and gains little. */
const CACHE_KB = 2000;

const versionOf = (db: Database) => Number(db.pragma('user_version', { simple: true }));

function refuseNewer(path: string, version: number, migrations: readonly Migration[]): void {
  if (version <= migrations.length) return;
  throw new UserError(
    'bad-input',
    `${path} was saved by a newer Juryroom (format ${version}; this one reads up to ${migrations.length}). ` +
      'Update Juryroom to open it. The file was not changed.',
  );
}

/** Reads the header without SQLite, which would touch the file even to refuse it. */
function checkHeader(path: string, migrations: readonly Migration[]): void {
  const header = Buffer.alloc(100);
  const file = openSync(path, 'r');
  try {
    readSync(file, header);
  } finally {
    closeSync(file);
  }
  if (header.toString('latin1', 0, 15) !== 'SQLite format 3' || header.readUInt32BE(68) !== APPLICATION_ID) {
    throw new UserError(
      'bad-input',
      `${path} is not a Juryroom study. Choose a .jury file, or import this file into a study. It was not changed.`,
    );
  }
  refuseNewer(path, header.readUInt32BE(60), migrations);
}

function migrate(db: Database, migrations: readonly Migration[]): void {
  db.transaction(() => {
    // Read under the write lock: another process may have migrated the file first.
    for (const migration of migrations.slice(versionOf(db))) migration(db);
    db.pragma(`user_version = ${migrations.length}`);
  }).immediate();
}

export function openStudy(file: string, migrations = MIGRATIONS): Study {
  const path = resolve(file);
  let db: Database | undefined;
  try {
    checkHeader(path, migrations);
    db = new Sqlite(path, { fileMustExist: true, timeout: BUSY_TIMEOUT_MS });
    // The header lags behind a write-ahead log that a crash left.
    refuseNewer(path, versionOf(db), migrations);
    db.pragma('journal_mode = WAL');
    db.pragma('synchronous = FULL');
    db.pragma(`cache_size = -${CACHE_KB}`);
    if (versionOf(db) < migrations.length) {
      backUp(new Study(db, path), `format-${versionOf(db)}`);
      migrate(db, migrations);
    }
    db.pragma('foreign_keys = ON');
    return new Study(db, path);
  } catch (error) {
    db?.close();
    throw asUserError(error, path) ?? error;
  }
}

/** A new study under a hidden name beside `path`, so that the real file appears whole or not at all. */
function draftStudy(path: string, migrations: readonly Migration[]) {
  if (existsSync(path)) throw new UserError('conflict', `${path} already exists. Open it, or choose another name.`);
  mkdirSync(dirname(path), { recursive: true });
  const draft = join(dirname(path), `.${randomUUID()}.draft`);
  const db = new Sqlite(draft);
  return {
    start() {
      db.pragma(`application_id = ${APPLICATION_ID}`);
      db.pragma('journal_mode = WAL');
      migrate(db, migrations);
      db.prepare("INSERT INTO setting VALUES ('id', ?)").run(JSON.stringify(randomUUID()));
      return new Study(db, path);
    },
    finish() {
      db.close();
      // A log left by a deleted study of the same name would be replayed into this one.
      for (const ending of ['-wal', '-shm']) rmSync(path + ending, { force: true });
      renameSync(draft, path);
    },
    discard() {
      db.close();
      rmSync(draft, { force: true });
    },
  };
}

export function createStudy(file: string, migrations = MIGRATIONS): Study {
  const path = resolve(file);
  let draft: ReturnType<typeof draftStudy> | undefined;
  try {
    draft = draftStudy(path, migrations);
    draft.start();
    draft.finish();
  } catch (error) {
    draft?.discard();
    throw asUserError(error, path) ?? error;
  }
  return openStudy(path, migrations);
}

/** Creates a study that appears only once `fill` has finished with it. */
export async function buildStudy(file: string, fill: (study: Study) => Promise<void>): Promise<void> {
  const draft = draftStudy(resolve(file), MIGRATIONS);
  try {
    await fill(draft.start());
    draft.finish();
  } catch (error) {
    draft.discard();
    throw error;
  }
}

/** An empty study that lives in memory: what a dry run is tried against when the file does not exist yet. */
export function scratchStudy(): Study {
  const db = new Sqlite(':memory:');
  migrate(db, MIGRATIONS);
  return new Study(db, ':memory:');
}

export async function withStudy<Result>(file: string, work: (study: Study) => Result): Promise<Awaited<Result>> {
  const study = openStudy(file);
  try {
    return await work(study);
  } catch (error) {
    throw asUserError(error, study.path) ?? error;
  } finally {
    study.close();
  }
}
