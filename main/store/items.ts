import { UserError } from '../../shared/errors.ts';
import { TextList } from '../../shared/nouns/answer.ts';
import { Blocks, Facets, type Item, type ItemContent, type ItemHead } from '../../shared/nouns/item.ts';
import { StoredQuestions } from '../../shared/nouns/stored-item.ts';
import type { Study } from './study.ts';

/** Where an imported row came from. */
export interface FilePlace {
  fileId: number;
  row: number;
}

type HeadRow = Omit<ItemHead, 'questions' | 'facets'> & { questions: string; facets: string };
type ItemRow = HeadRow & { blocks: string };

const HEAD_COLUMNS = 'id, set_id AS setId, key, cluster, family, questions, facets';
const COLUMNS = `${HEAD_COLUMNS}, blocks`;

function parsingOnce<Value>(parse: (json: unknown) => Value): (text: string) => Value {
  const parsed = new Map<string, Value>();
  return (text) => parsed.get(text) ?? parsed.set(text, parse(JSON.parse(text))).get(text)!;
}

/** Many items share their questions, options and facets, so each distinct text is parsed once and the result shared. */
function headParser(): (row: HeadRow) => ItemHead {
  const [facetsOf, optionsOf] = [parsingOnce(Facets.parse), parsingOnce(TextList.parse)];
  const questionsOf = parsingOnce((json) => {
    const questions = StoredQuestions.parse(json);
    for (const own of Object.values(questions)) own.options &&= optionsOf(JSON.stringify(own.options));
    return questions;
  });
  return (row) => ({ ...row, questions: questionsOf(row.questions), facets: facetsOf(row.facets) });
}

function toItem(row: ItemRow, parseHead = headParser()): Item {
  return { ...parseHead(row), blocks: Blocks.parse(JSON.parse(row.blocks)) };
}

/** Lists of items and sets leave out what is retired, unless they are asked for it. */
export interface Listing {
  withRetired?: boolean;
}

export const itemsView = ({ withRetired }: Listing): string => (withRetired ? 'live_item' : 'active_item');

/** A set's items without their text, in the order in which they were added. */
export function listItemHeads(study: Study, setId: number, listing: Listing = {}): ItemHead[] {
  const select = study.sql<HeadRow>(
    `SELECT ${HEAD_COLUMNS} FROM ${itemsView(listing)} WHERE id IN (SELECT id FROM item WHERE set_id = ?) ORDER BY id`,
  );
  return select.all(setId).map(headParser());
}

export function headsOfItems(study: Study, ids: readonly number[]): ItemHead[] {
  const select = study.sql<HeadRow>(
    `SELECT ${HEAD_COLUMNS} FROM item WHERE id IN (SELECT value FROM json_each(?)) ORDER BY id`,
  );
  return select.all(JSON.stringify(ids)).map(headParser());
}

export function* iterateItems(study: Study, setId: number, listing: Listing = {}): Generator<Item> {
  const parseHead = headParser();
  const select = study.sql<ItemRow>(`SELECT ${COLUMNS} FROM ${itemsView(listing)} WHERE +set_id = ? ORDER BY id`);
  for (const row of select.iterate(setId)) yield toItem(row, parseHead);
}

export function getItem(study: Study, id: number): Item {
  const row = study.sql<ItemRow>(`SELECT ${COLUMNS} FROM live_item WHERE id = ?`).get(id);
  if (!row) throw new UserError('not-found', 'That item is not in this study.');
  return toItem(row);
}

function contentColumns({ cluster, family, questions, facets, blocks }: ItemContent) {
  return [cluster, family, JSON.stringify(questions), JSON.stringify(facets), JSON.stringify(blocks)];
}

export function insertItem(study: Study, setId: number, item: ItemContent, from?: FilePlace): number {
  const insert = study.sql(`
    INSERT INTO item (set_id, key, file_id, file_row, cluster, family, questions, facets, blocks)
    VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)`);
  const added = insert.run(setId, item.key, from?.fileId ?? null, from?.row ?? null, ...contentColumns(item));
  return Number(added.lastInsertRowid);
}

export function updateItem(study: Study, id: number, item: ItemContent): void {
  const update = study.sql(`
    UPDATE item SET cluster = ?, family = ?, questions = ?, facets = ?, blocks = ? WHERE id = ?`);
  update.run(...contentColumns(item), id);
}

export function updateOwnQuestions(study: Study, id: number, questions: ItemContent['questions']): void {
  study.sql('UPDATE item SET questions = ? WHERE id = ?').run(JSON.stringify(questions), id);
}

export function removeOwnQuestion(study: Study, setId: number, question: string): void {
  const update = study.sql('UPDATE item SET questions = json_patch(questions, json_object(?, NULL)) WHERE set_id = ?');
  update.run(question, setId);
}

export const setOfItem = (study: Study, itemId: number): number =>
  study.sql<number>('SELECT set_id FROM item WHERE id = ?').pluck().get(itemId)!;

export function hasFacet(study: Study, setId: number, facet: string): boolean {
  const select = study.sql(
    "SELECT 1 FROM active_item WHERE set_id = ? AND facets -> ('$.' || json_quote(?)) IS NOT NULL LIMIT 1",
  );
  return select.get(setId, facet) !== undefined;
}
