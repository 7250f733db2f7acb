import Sqlite, { type Database } from 'better-sqlite3';
import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { UserError } from '../../shared/errors.ts';
import type { Rater } from '../../shared/nouns/rater.ts';
import { isDistinctive } from '../../shared/people/personal-names.ts';
import { backupFolderOf, listBackups } from './backups.ts';
import { withFile } from './connection.ts';
import { ERASED_BLOCKS } from './episode-items.ts';
import { extendIdentity, type Identity, currentIdentity } from './erasure-identity.ts';
import { finderFor, replaceNames } from './erasure-names.ts';
import { rewritePackedItems } from './packets.ts';
import type { Study } from './study.ts';
import { countRowsWith } from './text-search.ts';
import { erasureDigests, traceRater } from './traces.ts';

/** What an erasure could not remove. */
export interface Remains {
  /** Every name that the person has had in the study. */
  names: string[];
  /** Rows of the study, by table, that still hold one. */
  rows: Map<string, number>;
  /** Backups that still hold one. */
  backups: string[];
  /** Other files of this study in which the person is still a rater. */
  copies: string[];
  /** Another program was reading, so the study's files still have their old pages. */
  hasOldPages: boolean;
}

const studyIdIn = (db: Database) => db.prepare<[], string>("SELECT value FROM setting WHERE name = 'id'").pluck().get();

/** Found from the schema itself, so that a table added later, or a backup of an older format, is covered too. */
function referencesTo(db: Database, table: string): { table: string; column: string }[] {
  const select = db.prepare<[string], { table: string; column: string }>(`
    SELECT child.name AS "table", link."from" AS "column"
    FROM sqlite_schema AS child, pragma_foreign_key_list(child.name) AS link
    WHERE child.type = 'table' AND link."table" = ?`);
  return select.all(table);
}

/** A judge that was tried on an audit's case may have quoted what the case showed. */
function eraseTriedVerdicts(db: Database, itemIds: readonly number[]): void {
  const isCase = 'item.id = ? AND item.set_id = audit.set_id';
  const ofRuns = db.prepare(`
    DELETE FROM answer WHERE item_id IN (SELECT item.id FROM item, audit WHERE ${isCase})
      AND rater_id IN (SELECT id FROM rater WHERE kind = 'model')`);
  const imported = db.prepare(`
    DELETE FROM version_verdict WHERE (audit_id, case_key) IN (SELECT audit.id, item.key FROM item, audit WHERE ${isCase})`);
  for (const id of itemIds) for (const statement of [ofRuns, imported]) statement.run(id);
}

const THEIR_EPISODES = 'SELECT episode_id FROM seat WHERE rater_id = ?';

/**
 * An episode cannot be told apart from the moves of one who played in it. An item that showed it goes too, unless a
 * round or somebody's answer refers to it: then it stays, blank.
 */
function eraseEpisodes(db: Database, raterId: number): void {
  const hasItems = referencesTo(db, 'episode').some(({ table }) => table === 'episode_item');
  const shownBy = `SELECT item_id FROM episode_item WHERE episode_id IN (${THEIR_EPISODES})`;
  const itemIds = hasItems ? db.prepare<[number], number>(shownBy).pluck().all(raterId) : [];
  db.prepare(`DELETE FROM episode WHERE id IN (${THEIR_EPISODES})`).run(raterId);
  if (itemIds.length === 0) return;
  for (const id of itemIds) db.prepare('UPDATE item SET blocks = ? WHERE id = ?').run(ERASED_BLOCKS, id);
  rewritePackedItems(db, itemIds);
  eraseTriedVerdicts(db, itemIds);
  const isUnused = referencesTo(db, 'item').map(
    ({ table, column }) => `NOT EXISTS (SELECT 1 FROM "${table}" WHERE "${column}" = item.id)`,
  );
  const remove = db.prepare(`DELETE FROM item WHERE id = ? AND ${isUnused.join(' AND ')}`);
  for (const id of itemIds) remove.run(id);
}

/** A trigger blanks the items that show a written answer. Stored packets hold copies of them. */
function eraseAnswers(db: Database, raterId: number): void {
  const hasItems = referencesTo(db, 'answer').some(({ table }) => table === 'shown_answer');
  const shownBy = 'SELECT item_id FROM shown_answer WHERE answer_id IN (SELECT id FROM answer WHERE rater_id = ?)';
  const itemIds = hasItems ? db.prepare<[number], number>(shownBy).pluck().all(raterId) : [];
  db.prepare('DELETE FROM answer WHERE rater_id = ?').run(raterId);
  if (itemIds.length === 0) return;
  rewritePackedItems(db, itemIds);
  eraseTriedVerdicts(db, itemIds);
}

/** So that no copy of the study, and no ballot, brings them back. A backup of an older format has no such list. */
function noteErased(db: Database, { rater }: Identity, digests: readonly string[]): void {
  if (!db.prepare("SELECT 1 FROM sqlite_schema WHERE name = 'erased_rater'").get()) return;
  for (const digest of digests) db.prepare('INSERT INTO erased_rater VALUES (?, ?)').run(rater.id, digest);
}

function eraseFrom(db: Database, identity: Identity, digests: readonly string[]): { hasOldPages: boolean } {
  db.pragma('secure_delete = ON');
  db.transaction(() => {
    db.pragma('defer_foreign_keys = ON');
    const references = referencesTo(db, 'rater');
    const deleteRows = (table: string, column: string) => {
      for (const id of identity.ids) db.prepare(`DELETE FROM "${table}" WHERE "${column}" = ?`).run(id);
    };
    // First, so that the person's own answers keep no item of theirs in use.
    for (const id of identity.ids) eraseAnswers(db, id);
    if (references.some(({ table }) => table === 'seat')) for (const id of identity.ids) eraseEpisodes(db, id);
    for (const { table, column } of references) deleteRows(table, column);
    deleteRows('rater', 'id');
    replaceNames(db, identity);
    noteErased(db, identity, digests);
  }).immediate();
  // Earlier edits leave text in free pages and in the write-ahead log.
  db.exec('VACUUM');
  return { hasOldPages: db.pragma('wal_checkpoint(TRUNCATE)', { simple: true }) !== 0 };
}

/** A damaged backup can be neither cleaned nor restored, so it is deleted. */
function withBackup(path: string, work: (db: Database) => unknown): void {
  try {
    if (existsSync(path)) withFile(path, work);
  } catch (error) {
    if (!(error instanceof Sqlite.SqliteError && /CORRUPT|NOTADB/.test(error.code))) throw error;
    rmSync(path);
  }
}

function isCopyWith(path: string, studyId: string | undefined, { ids }: Identity): boolean {
  try {
    return withFile(path, (db) => {
      if (studyIdIn(db) !== studyId) return false;
      return db
        .prepare<[], number>('SELECT id FROM rater')
        .pluck()
        .all()
        .some((id) => ids.has(id));
    });
  } catch (error) {
    if (error instanceof Sqlite.SqliteError) return false; // It is not a study that can be read.
    throw error;
  }
}

/**
 * Removes a rater and all that they gave, for good. The backups go first, so that a failure can be tried again.
 * `otherStudies` are only looked into. Every file is read through SQLite, which keeps the open study's locks.
 */
export function eraseRater(study: Study, rater: Rater, otherStudies: readonly string[] = []): Remains {
  if (rater.kind === 'model')
    throw new UserError('bad-input', 'Only people can be erased. Undo the import of a model instead.');
  const folder = backupFolderOf(study.path);
  for (const name of existsSync(folder) ? readdirSync(folder) : [])
    if (name.includes('.partial')) rmSync(join(folder, name), { force: true });

  return withFile(study.path, (db) => {
    const studyId = studyIdIn(db);
    // An earlier study of the same file name leaves its backups here, and its raters' ids mean other people.
    const isOurs = (backup: Database) => studyIdIn(backup) === studyId;
    const paths = listBackups(study.path).map(({ path }) => path);
    const identity = currentIdentity(study, rater);
    extendIdentity(db, identity);
    for (const path of paths) withBackup(path, (backup) => isOurs(backup) && extendIdentity(backup, identity));

    const { isIn } = finderFor(identity, 'anywhere');
    const names = [...identity.names];
    const digests = erasureDigests(study, [...names, ...traceRater(study, rater.id).aliases]);
    const search = (file: Database) =>
      names.some(isDistinctive) ? countRowsWith(file, isIn) : new Map<string, number>();
    const backups: string[] = [];
    for (const path of paths) {
      withBackup(path, (backup) => {
        if (isOurs(backup)) eraseFrom(backup, identity, digests);
        if (search(backup).size > 0) backups.push(path);
      });
    }
    const { hasOldPages } = eraseFrom(db, identity, digests);
    const copies = otherStudies.filter((path) => isCopyWith(path, studyId, identity));
    return { names, rows: search(db), backups, copies, hasOldPages };
  });
}
