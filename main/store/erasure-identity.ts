import type { Database } from 'better-sqlite3';
import type { Rater } from '../../shared/nouns/rater.ts';
import { currentParticipant } from './participants.ts';
import { nameAlias } from './rater-aliases.ts';
import type { Study } from './study.ts';

/** Every rater that one person has been, through renames, merges, and imports that were undone and made again. */
export interface Identity {
  rater: Rater;
  ids: Set<number>;
  names: Set<string>;
  aliases: Set<string>;
  /** The study's other raters, who are never taken for this person. */
  others: Rater[];
}

/** The log alone keeps the id of a rater who was merged away. */
const MERGE_ENTRY = /^Merged rater (\d+) into rater (\d+)/;

export function currentIdentity(study: Study, rater: Rater): Identity {
  const others = study.sql<Rater>('SELECT id, name, kind FROM rater WHERE id <> ?').all(rater.id);
  const participantId = currentParticipant(study, rater.id)?.participantId;
  const names = new Set(participantId ? [rater.name, participantId] : [rater.name]);
  return { rater, ids: new Set([rater.id]), names, aliases: new Set(), others };
}

/** Adds what the study, or one of its backups, knows of the person. Call it on the newest file first. */
export function extendIdentity(db: Database, { rater, ids, names, aliases, others }: Identity): void {
  for (const entry of db.prepare<[], string>('SELECT entry FROM owner_log ORDER BY id DESC').pluck().all()) {
    const [, merged, kept] = MERGE_ENTRY.exec(entry) ?? [];
    if (ids.has(Number(kept))) ids.add(Number(merged));
  }
  const otherIds = new Set(others.map(({ id }) => id));
  const addName = (name: string) => others.some((other) => other.name === name) || names.add(name);
  const aliasesOf = db.prepare<[number], string>('SELECT alias FROM rater_alias WHERE rater_id = ?').pluck();
  const raters = db.prepare<[string], Rater>('SELECT id, name, kind FROM rater WHERE kind = ? ORDER BY id DESC');
  for (const { id, name } of raters.all(rater.kind)) {
    const own = aliasesOf.all(id);
    const isTheirs = ids.has(id) || names.has(name) || own.some((alias) => aliases.has(alias));
    if (!isTheirs || otherIds.has(id)) continue;
    ids.add(id);
    addName(name);
    for (const alias of own) {
      aliases.add(alias);
      if (alias.startsWith(nameAlias(''))) addName(alias.slice(nameAlias('').length));
    }
  }
}
