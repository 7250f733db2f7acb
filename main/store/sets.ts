import { UserError } from '../../shared/errors.ts';
import { type ItemSet, SetContent } from '../../shared/nouns/set.ts';
import { quoted, quotedList } from '../../shared/text.ts';
import type { Study } from './study.ts';

interface SetRow {
  id: number;
  content: string;
}

const toSet = ({ id, content }: SetRow): ItemSet => ({ ...SetContent.parse(JSON.parse(content)), id });

export function listSets(study: Study): ItemSet[] {
  return study.sql<SetRow>('SELECT id, content FROM live_set ORDER BY id').all().map(toSet);
}

export function getSet(study: Study, id: number): ItemSet {
  const row = study.sql<SetRow>('SELECT id, content FROM live_set WHERE id = ?').get(id);
  if (!row) throw new UserError('not-found', 'That set is not in this study.');
  return toSet(row);
}

export function getSetNamed(study: Study, name: string): ItemSet {
  const sets = listSets(study);
  const set = sets.find((candidate) => candidate.name === name);
  if (set) return set;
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
}
