import Sqlite, { type Database } from 'better-sqlite3';
import { randomUUID } from 'node:crypto';
import { closeSync, existsSync, mkdirSync, openSync, renameSync, rmSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { UserError } from '../../shared/errors.ts';
import { asUserError } from '../../shared/failures.ts';
import { backUp } from './backups.ts';
import { connect } from './connection.ts';
import { FileWatch, type Holder } from './file-watch.ts';
import { type Migration, MIGRATIONS } from './migrations/index.ts';
import { studyId } from './settings.ts';
import { Study } from './study.ts';

const APPLICATION_ID = 0x4a555259; // "JURY"
/** The system caches the file too, so a larger cache of SQLite's own costs memory and gains little. */
const CACHE_KB = 2000;

const versionOf = (db: Database) => Number(db.pragma('user_version', { simple: true }));

function isStudy(db: Database): boolean {
  try {
    return db.pragma('application_id', { simple: true }) === APPLICATION_ID;
  } catch (error) {
    if (error instanceof Sqlite.SqliteError && error.code === 'SQLITE_NOTADB') return false;
    throw error;
  }
}

function refuseUnreadable(db: Database, path: string, migrations: readonly Migration[]): void {
  if (!isStudy(db)) {
    throw new UserError(
      'bad-input',
      `${path} is not a Juryroom study. Choose a .jury file, or import this file into a study. It was not changed.`,
    );
  }
  if (versionOf(db) > migrations.length) {
    throw new UserError(
      'bad-input',
      `${path} was saved by a newer Juryroom (format ${versionOf(db)}; this one reads up to ${migrations.length}). ` +
        'Update Juryroom to open it. The file was not changed.',
    );
  }
}

function migrate(db: Database, migrations: readonly Migration[]): void {
  db.transaction(() => {
    // Read under the write lock: another process may have migrated the file first.
    for (const migration of migrations.slice(versionOf(db))) migration(db);
    db.pragma(`user_version = ${migrations.length}`);
  }).immediate();
}

export function openStudy(file: string, migrations = MIGRATIONS, holder: Holder = 'command'): Study {
  const path = resolve(file);
  let db: Database | undefined;
  try {
    if (statSync(path).isDirectory()) throw new UserError('storage', `${path}: it is a folder. Name a file.`);
    db = connect(path);
    refuseUnreadable(db, path, migrations);
    db.pragma('journal_mode = WAL');
    db.pragma('synchronous = FULL');
    db.pragma(`cache_size = -${CACHE_KB}`);
    if (versionOf(db) < migrations.length) {
      backUp(new Study(db, path), `format-${versionOf(db)}`);
      migrate(db, migrations);
    }
    db.pragma('foreign_keys = ON');
    return new Study(db, path, new FileWatch(db, path, holder));
  } catch (error) {
    db?.close();
    throw asUserError(error, path) ?? error;
  }
}

const alreadyExists = (path: string) =>
  new UserError('conflict', `${path} already exists. Open it, or choose another name.`);

/** Of several programs that create one study at once, the system lets exactly one take the name. */
function takeName(path: string): void {
  try {
    closeSync(openSync(path, 'wx'));
  } catch (error) {
    throw existsSync(path) ? alreadyExists(path) : error;
  }
}

/** A new study under a hidden name beside `path`, so that the real file appears whole or not at all. */
function draftStudy(path: string, migrations: readonly Migration[]) {
  if (existsSync(path)) throw alreadyExists(path);
  mkdirSync(dirname(path), { recursive: true });
  const draft = join(dirname(path), `.${randomUUID()}.draft`);
  const db = connect(draft, { create: true });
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
      takeName(path);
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

/** For commands that create their study if it is missing. Another may be creating it at this moment. */
export async function createIfMissing(path: string): Promise<void> {
  try {
    if (!existsSync(path)) createStudy(path).close();
  } catch (error) {
    if (!(error instanceof UserError && error.code === 'conflict')) throw error;
  }
  // The name is taken by an empty file, just before the study is moved there.
  for (let waits = 0; waits < 20 && statSync(path).size === 0; waits++) await sleep(50);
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
    const result = await work(study);
    study.requireInPlace();
    return result;
  } catch (error) {
    throw study.findLoss() ?? asUserError(error, study.path) ?? error;
  } finally {
    study.close();
  }
}

/**
 * The bytes of a database that has a log beside it, with what the log holds; otherwise undefined. It may be open, even in
 * this process, so only SQLite may read it. A connection that cannot write folds nothing into the file.
 */
export function imageOfOpenDatabase(path: string): Buffer | undefined {
  if (!existsSync(`${path}-wal`)) return undefined;
  const db = new Sqlite(path, { readonly: true, fileMustExist: true });
  try {
    return db.serialize();
  } finally {
    db.close();
  }
}

/** The places in SQLite's header that say whether the file keeps a write-ahead log, which one in memory cannot. */
const LOG_MODE_BYTES = [18, 20] as const;

/** Reads a study from its bytes. An older format is upgraded in memory, so the file itself is never changed. */
export function withStudyImage<Result>(name: string, image: Buffer, read: (study: Study) => Result): Result {
  const db = new Sqlite(Buffer.from(image).fill(1, ...LOG_MODE_BYTES));
  try {
    refuseUnreadable(db, name, MIGRATIONS);
    migrate(db, MIGRATIONS);
    return read(new Study(db, name));
  } finally {
    db.close();
  }
}

/** Whether two files began as one study. A study that is still to be created has no id. */
export const isCopyOf = (study: Study, other: Study): boolean =>
  study.path !== ':memory:' && studyId.read(study) === studyId.read(other);
