import { isDeepStrictEqual } from 'node:util';
import { UserError } from '../../shared/errors.ts';
import { type Block, Blocks, type ItemContent } from '../../shared/nouns/item.ts';
import { transcriptOf } from '../../shared/tables/events.ts';
import { FACET_PREFIX, isOwnExport } from '../../shared/tables/own-export.ts';
import { cellList, cellText, cellValue } from '../../shared/tables/table.ts';
import { quoted, quotedList } from '../../shared/text.ts';
import { withoutExtension } from '../files/source-files.ts';
import { UNWRITTEN } from './draft.ts';
import { type FilePlan, Refusal } from './plan.ts';
import { recoded } from './read-label.ts';
import type { MappedTable } from './table-row.ts';

function blocksOf(mapped: MappedTable, row: readonly unknown[]): Block[] {
  if (mapped.text(row, 'blocks') !== '') {
    const blocks = Blocks.safeParse(cellValue(mapped.cell(row, 'blocks'))).data;
    if (!blocks) throw new Refusal('the blocks cell is damaged. Clear it to import the text alone.');
    return blocks;
  }
  const transcript = transcriptOf(mapped.cell(row, 'events'));
  if (!transcript)
    throw new Refusal('the events cannot be read. Give lines of text, or a JSON list of {scene, speaker, text}.');
  const textColumns = mapped.columns('text');
  const prose = textColumns.flatMap((column): Block[] => {
    const text = cellText(row[column]);
    const heading = textColumns.length > 1 && { heading: mapped.header(column) };
    return text.trim() === '' ? [] : [{ kind: 'prose', ...heading, text }];
  });
  return [...prose, ...transcript];
}

/** Where an item has a row for each answer, a column that differs between those rows describes the answer. */
function facetColumns(plan: FilePlan, mapped: MappedTable): number[] {
  const named = mapped.columns('facet').filter((column) => mapped.header(column) !== '');
  if (mapped.columns('rater').length + mapped.columns('model').length === 0) return named;
  const rowsByItem = [
    ...Map.groupBy(mapped.table.rows, (row) => `${mapped.text(row, 'set')}\n${mapped.text(row, 'id')}`).values(),
  ];
  const varies = (column: number) =>
    rowsByItem.some((rows) => rows.some((row) => cellText(row[column]) !== cellText(rows[0]?.[column])));
  const varying = named.filter(varies);
  if (varying.length > 0) {
    plan.warn(
      `left out, as they differ between the rows of one item: ${quotedList(varying.map((column) => mapped.header(column)))}`,
    );
  }
  return named.filter((column) => !varying.includes(column));
}

/** Returns a reader of each row's item. What the owner supplied fills in for what the row leaves blank. */
export function itemReader(plan: FilePlan, mapped: MappedTable): (row: readonly unknown[]) => ItemContent {
  const { settings } = plan;
  const facets = facetColumns(plan, mapped).map((column) => {
    const header = mapped.header(column);
    return { column, name: header.startsWith(FACET_PREFIX) ? header.slice(FACET_PREFIX.length) : header };
  });
  return (row) => {
    const listed = mapped.columns('option').map((column) => cellText(row[column]).trim());
    const own = [...cellList(mapped.cell(row, 'options')), ...listed.filter((option) => option !== '')];
    const options = own.length > 0 ? own : cellList(settings.options);
    const values = facets.map(({ column, name }) => [name, cellText(row[column]).trim()] as const);
    return {
      key: mapped.required(row, 'id'),
      blocks: blocksOf(mapped, row),
      prompt: mapped.text(row, 'question') || settings.question || null,
      options: options.length > 0 ? options : null,
      gold: recoded(plan, mapped.text(row, 'gold') || settings.gold) || null,
      facets: Object.fromEntries(values.filter(([, value]) => value !== '')),
      cluster: mapped.text(row, 'cluster') || null,
      family: mapped.text(row, 'family') || null,
    };
  };
}

/** The set for rows that name none: the one that already holds these items, else one named after the file. */
export function defaultSetName(plan: FilePlan, mapped: MappedTable): string {
  const { draft, name } = plan;
  const fileStem = withoutExtension(name.split('/').at(-1) ?? name).trim() || 'items';
  if (draft.findSet(fileStem) || mapped.columns('set').length > 0 || isOwnExport(mapped.table.columns)) return fileStem;

  const overlaps = draft.sets.flatMap((set) => {
    const items = draft.itemsOf(set);
    const rows = mapped.table.rows.filter((row) => items.has(mapped.text(row, 'id')));
    const holdsSameText = (row: readonly unknown[]) => {
      try {
        return isDeepStrictEqual(draft.contentOf(items.get(mapped.text(row, 'id'))!).blocks, blocksOf(mapped, row));
      } catch (error) {
        if (error instanceof Refusal) return false; // The row is refused in its turn.
        throw error;
      }
    };
    return rows[0] ? [{ set, firstRow: rows[0], isSame: rows.some(holdsSameText) }] : [];
  });
  const same = overlaps.find(({ isSame }) => isSame);
  const clash = overlaps.find(({ set }) => set.id !== UNWRITTEN);
  if (same || !clash) return same?.set.content.name ?? fileStem;

  const { table } = mapped;
  const place = `${table.rowNoun} ${table.rowNumber(table.rows.indexOf(clash.firstRow))}`;
  throw new UserError(
    'bad-input',
    `${name}, ${place}: the item ${quoted(mapped.text(clash.firstRow, 'id'))} is already in the set ` +
      `${quoted(clash.set.content.name)}, and its text has changed. Name the set (--set): that one to replace items ` +
      'that nobody has answered, or a new one if these are other items.',
  );
}
