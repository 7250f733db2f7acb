import { z } from 'zod';
import { UserError } from '../../shared/errors.ts';
import { TextList } from '../../shared/nouns/answer.ts';
import { Blocks, Facets, type Item, type ItemContent, type ItemHead } from '../../shared/nouns/item.ts';
import type { Study } from './study.ts';

/** Where an imported row came from. */
export interface FilePlace {
  fileId: number;
  row: number;
}

const text = z.string().nullable();

/** An item's content as JSON holds it. */
export const StoredContent = z.object({
  key: z.string(),
  blocks: Blocks,
  prompt: text,
  options: TextList.nullable(),
  gold: text,
  facets: Facets,
  cluster: text,
  family: text,
}) satisfies z.ZodType<ItemContent>;

type HeadRow = Omit<ItemHead, 'options' | 'facets'> & { options: string | null; facets: string };
type ItemRow = HeadRow & { prompt: string | null; blocks: string };

const HEAD_COLUMNS = 'id, set_id AS setId, key, cluster, family, gold, options, facets';
const COLUMNS = `${HEAD_COLUMNS}, prompt, blocks`;

/** Many items share their options and facets, so each distinct text is parsed once and the result shared. */
function headParser(): (row: HeadRow) => ItemHead {
  const options = new Map<string, string[]>();
  const facets = new Map<string, Facets>();
  return (row) => {
    if (row.options !== null && !options.has(row.options)) {
      options.set(row.options, TextList.parse(JSON.parse(row.options)));
    }
    if (!facets.has(row.facets)) facets.set(row.facets, Facets.parse(JSON.parse(row.facets)));
    return {
      ...row,
      options: row.options === null ? null : options.get(row.options)!,
      facets: facets.get(row.facets)!,
    };
  };
}

function toItem(row: ItemRow, parseHead = headParser()): Item {
  return { ...parseHead(row), prompt: row.prompt, blocks: Blocks.parse(JSON.parse(row.blocks)) };
}

/** A set's items without their text, in the order in which they were added. */
export function listItemHeads(study: Study, setId: number): ItemHead[] {
  const rows = study.sql<HeadRow>(`SELECT ${HEAD_COLUMNS} FROM live_item WHERE +set_id = ? ORDER BY id`).all(setId);
  return rows.map(headParser());
}

export function* iterateItems(study: Study, setId: number): Generator<Item> {
  const parseHead = headParser();
  const select = study.sql<ItemRow>(`SELECT ${COLUMNS} FROM live_item WHERE +set_id = ? ORDER BY id`);
  for (const row of select.iterate(setId)) yield toItem(row, parseHead);
}

export function getItem(study: Study, id: number): Item {
  const row = study.sql<ItemRow>(`SELECT ${COLUMNS} FROM live_item WHERE id = ?`).get(id);
  if (!row) throw new UserError('not-found', 'That item is not in this study.');
  return toItem(row);
}

function contentColumns(item: ItemContent) {
  const options = item.options && JSON.stringify(item.options);
  const { cluster, family, gold, prompt } = item;
  return [cluster, family, gold, options, JSON.stringify(item.facets), prompt, JSON.stringify(item.blocks)];
}

export function insertItem(study: Study, setId: number, item: ItemContent, from?: FilePlace): number {
  const insert = study.sql(`
    INSERT INTO item (set_id, key, file_id, file_row, cluster, family, gold, options, facets, prompt, blocks)
    VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`);
  const added = insert.run(setId, item.key, from?.fileId ?? null, from?.row ?? null, ...contentColumns(item));
  return Number(added.lastInsertRowid);
}

export function updateItem(study: Study, id: number, item: ItemContent): void {
  const update = study.sql(`
    UPDATE item SET cluster = ?, family = ?, gold = ?, options = ?, facets = ?, prompt = ?, blocks = ? WHERE id = ?`);
  update.run(...contentColumns(item), id);
}
