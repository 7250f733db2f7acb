import { UserError } from '../../shared/errors.ts';
import { type ItemSet, SetContent } from '../../shared/nouns/set.ts';
import { quoted, quotedList } from '../../shared/text.ts';
import { recordGuidelines } from './guidelines.ts';
import type { Study } from './study.ts';
import type { Listing } from './items.ts';

interface SetRow {
  id: number;
  content: string;
}

const toSet = ({ id, content }: SetRow): ItemSet => ({ ...SetContent.parse(JSON.parse(content)), id });

export function listSets(study: Study, { withRetired = false }: Listing = {}): ItemSet[] {
  const select = study.sql<SetRow>('SELECT id, content FROM live_set WHERE ? OR id NOT IN retired_set ORDER BY id');
  return select.all(Number(withRetired)).map(toSet);
}

/** Without those that a benchmark or an audit made. */
export const listOrdinarySets = (study: Study, listing?: Listing): ItemSet[] =>
  listSets(study, listing).filter(({ origin }) => origin === null);

export function getSet(study: Study, id: number): ItemSet {
  const row = study.sql<SetRow>('SELECT id, content FROM live_set WHERE id = ?').get(id);
  if (!row) throw new UserError('not-found', 'That set is not in this study.');
  return toSet(row);
}

export function getSetNamed(study: Study, name: string, listing: Listing = {}): ItemSet {
  const sets = listSets(study, listing);
  const set = sets.find((candidate) => candidate.name === name);
  if (set) return set;
  if (listSets(study, { withRetired: true }).some((each) => each.name === name))
    throw new UserError('conflict', `The set ${quoted(name)} is retired. Bring it back under Data, Questions.`);
  const known = sets.length > 0 ? `Its sets are ${quotedList(sets.map((each) => each.name))}.` : 'It has no sets yet.';
  throw new UserError('not-found', `${study.path} has no set named ${quoted(name)}. ${known}`);
}

export function insertSet(study: Study, set: SetContent, fileId: number | null = null): number {
  const insert = study.sql('INSERT INTO item_set (name, content, file_id) VALUES (?, ?, ?)');
  return Number(insert.run(set.name, JSON.stringify(SetContent.parse(set)), fileId).lastInsertRowid);
}

export function updateSet(study: Study, set: ItemSet): void {
  const content = JSON.stringify(SetContent.parse(set));
  study.sql('UPDATE item_set SET name = ?, content = ? WHERE id = ?').run(set.name, content, set.id);
  recordGuidelines(study);
}
