import Sqlite from 'better-sqlite3';
import { randomBytes } from 'node:crypto';
import { UserError } from '../../shared/errors.ts';
import { pseudonymOf, type Rater } from '../../shared/nouns/rater.ts';
import { insertAlias, nameAlias, pinEarlierBearer } from './rater-aliases.ts';
import type { Study } from './study.ts';

export function listRaters(study: Study): Rater[] {
  const select = study.sql<Rater>('SELECT id, name, kind, unnamed FROM live_rater ORDER BY id');
  return select.all().map(({ unnamed, ...rater }) => (unnamed ? { ...rater, unnamed: true } : rater));
}

export function getRater(study: Study, id: number): Rater {
  const rater = study.sql<Rater>('SELECT id, name, kind FROM live_rater WHERE id = ?').get(id);
  if (!rater) throw new UserError('not-found', 'That rater is not in this study.');
  return rater;
}

export const listPeople = (study: Study): Rater[] => listRaters(study).filter(({ kind }) => kind === 'human');

export const ratersById = (study: Study): Map<number, Rater> =>
  new Map(listRaters(study).map((rater) => [rater.id, rater]));

export function findRaterNamed(study: Study, name: string): Rater | undefined {
  return study.sql<Rater>('SELECT id, name, kind FROM rater WHERE name = ?').get(name);
}

export function insertRater(study: Study, rater: Omit<Rater, 'id'>, fileId: number | null = null): Rater {
  const { name, kind, unnamed } = rater;
  const insert = study.sql('INSERT INTO rater (name, kind, unnamed, file_id) VALUES (?, ?, ?, ?)');
  const id = Number(insert.run(name, kind, unnamed ? 1 : 0, fileId).lastInsertRowid);
  pinEarlierBearer(study, name, id);
  return { id, name, kind };
}

/** `kind` is that of a new rater. One who is found may be of another. */
export const findOrInsertRater = (study: Study, name: string, kind: Rater['kind']): Rater =>
  findRaterNamed(study, name) ?? insertRater(study, { name, kind });

/** Files go on finding the rater by the earlier name. */
export function renameRater(study: Study, id: number, name: string): void {
  const before = getRater(study, id);
  if (before.name === name) return;
  pinEarlierBearer(study, name, id);
  insertAlias(study, nameAlias(before.name), id);
  study.sql('UPDATE rater SET name = ? WHERE id = ?').run(name, id);
}

/** The unguessable key that opens this rater's work, and nothing else. Made on first use. */
export function linkOf(study: Study, raterId: number): string {
  const update = study.sql<string>('UPDATE rater SET link = coalesce(link, ?) WHERE id = ? RETURNING link').pluck();
  const link = update.get(randomBytes(18).toString('base64url'), raterId);
  if (!link) throw new UserError('not-found', 'That rater is not in this study.');
  return link;
}

export function findRaterByLink(study: Study, link: string): Rater | undefined {
  const select = study.sql<Rater>(`
    SELECT id, name, kind FROM live_rater
    WHERE link = ? AND id NOT IN (SELECT rater_id FROM enrolment WHERE link_revoked)`);
  return select.get(link);
}

/** Fails, changing nothing, if anything in the study refers to the rater. */
export function deleteUnusedRater(study: Study, id: number): void {
  try {
    study.sql('DELETE FROM rater WHERE id = ?').run(id);
  } catch (error) {
    if (!(error instanceof Sqlite.SqliteError && error.code === 'SQLITE_CONSTRAINT_FOREIGNKEY')) throw error;
    throw new UserError(
      'conflict',
      'This rater has work in the study, so cannot be removed. Exclude them under Quality, or erase them.',
    );
  }
}

/** Gives the pseudonym for a rater's name. A name that is nobody's comes back as it is. */
export function pseudonymFinder(study: Study): (name: string) => string {
  const pseudonyms = new Map(listRaters(study).map((rater) => [rater.name, pseudonymOf(rater)]));
  return (name) => pseudonyms.get(name) ?? name;
}
