import { isDeepStrictEqual } from 'node:util';
import type { Item } from '../../shared/nouns/item.ts';
import { ownQuestion, type OwnQuestion } from '../../shared/nouns/question.ts';
import { sha256 } from './digest.ts';
import type { Study } from './study.ts';

const EDITABLE_FIELDS = ['prompt', 'options', 'gold'] as const;
export type EditableField = (typeof EDITABLE_FIELDS)[number];

export function recordItemEdit(study: Study, before: Item, question: string, after: OwnQuestion): void {
  const upsert = study.sql('INSERT OR REPLACE INTO item_edit VALUES (?, ?, ?, ?)');
  const changed = EDITABLE_FIELDS.filter(
    (field) => !isDeepStrictEqual(ownQuestion(before, question)[field], after[field]),
  );
  for (const field of changed) upsert.run(before.id, question, field, JSON.stringify(after[field]));
}

/** The fields of an item's question that stand as the owner set them. */
export function editedFields(study: Study, itemId: number, question: string, own: OwnQuestion): EditableField[] {
  const select = study.sql<[string, string]>('SELECT field, value FROM item_edit WHERE item_id = ? AND question = ?');
  const edits = new Map(select.raw().all(itemId, question));
  return EDITABLE_FIELDS.filter((field) => edits.get(field) === JSON.stringify(own[field]));
}

/** A field of one of a set's questions or, with no question, of the set. */
export interface SetField {
  setId: number;
  question: string | null;
  field: 'name' | 'prompt' | 'options';
}

const digestOf = (value: unknown) => sha256(JSON.stringify(value), 'base64url');

export function recordSetEdit(
  study: Study,
  { setId, question, field }: SetField,
  before: unknown,
  after: unknown,
): void {
  if (isDeepStrictEqual(before, after)) return;
  const insert = study.sql('INSERT INTO set_edit (set_id, question, field, former_digest) VALUES (?, ?, ?, ?)');
  insert.run(setId, question, field, digestOf(before));
}

/** Returns a finder of the places where the owner replaced a value, the latest first. */
export function formerValueFinder(study: Study): (field: SetField['field'], value: unknown) => SetField[] {
  const select = study.sql<SetField & { digest: string }>(
    'SELECT set_id AS setId, question, field, former_digest AS digest FROM set_edit ORDER BY id DESC',
  );
  const byDigest = Map.groupBy(select.all(), ({ digest }) => digest);
  return (field, value) =>
    byDigest.size === 0 ? [] : (byDigest.get(digestOf(value)) ?? []).filter((edit) => edit.field === field);
}
