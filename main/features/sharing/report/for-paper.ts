// A result's tables and charts as they go into a paper: narrow enough for a page, and clear without the text around them.
import { methodOf, type ReportBlock, type ReportSection, sentences } from '../../../../shared/report.ts';
import { cellText, detailsOf, type ResultCell, type ResultTable } from '../../../../shared/tables/result-table.ts';
import { andList } from '../../../../shared/text.ts';

type Table = ResultTable<unknown>;

const MOST_COLUMNS_AS_THEY_ARE = 6;

/** What it would take to settle a verdict is advice to the owner, and no part of a paper. */
function withoutAdvice(cell: ResultCell<unknown>): ResultCell<unknown> {
  const details = detailsOf(cell);
  return details.basis?.startsWith('needs ') ? { ...details, basis: undefined } : cell;
}

/** In a wide table, a count or a condition that is the same in every row is said once, in the note. */
function narrowed(table: Table): Table {
  const { header, textColumns = 1 } = table;
  const rows = table.rows.map((cells) => cells.map(withoutAdvice));
  const valueIn = (column: number) => cellText(rows[0]![column]!);
  const isSame = (column: number) =>
    column > 0 &&
    (column < textColumns || /^[\d,]*$/.test(valueIn(column))) &&
    rows.every((cells) => cellText(cells[column]!) === valueIn(column));
  const canNarrow = header.length > MOST_COLUMNS_AS_THEY_ARE && rows.length > 1;
  const same = canNarrow ? [...header.keys()].filter(isSame) : [];
  const kept = <Cell>(cells: readonly Cell[]) => cells.filter((_, column) => !same.includes(column));
  const said = same.filter(valueIn).map((column) => `“${header[column]}” is ${valueIn(column)}`);
  return {
    ...table,
    header: kept(header),
    rows: rows.map(kept),
    textColumns: kept(header.slice(0, textColumns)).length,
    note: sentences(table.note, said.length > 0 && `In every row, ${andList(said)}.`),
  };
}

const textOf = ({ rows }: Table) => rows.map((cells) => cells.map(cellText)).join();

/** `inFull` has the tables that were narrowed, as they were. */
export function forPaper({ title, blocks, findings = [] }: ReportSection) {
  const subject = findings[0]?.title ?? title;
  const mark = findings.some(({ simulated }) => simulated) && 'Simulated raters: not a result.';
  // A method opens with what the figures mean.
  const [meaning] = methodOf(blocks);
  const firstTable = blocks.find(({ kind }) => kind === 'table');
  const inFull: Table[] = [];
  const shown = blocks.map((block): ReportBlock => {
    if (block.kind === 'chart') return { ...block, subject, lead: sentences(block.lead, mark) };
    if (block.kind !== 'table') return block;
    const table = narrowed(block);
    if (textOf(table) !== textOf(block)) inFull.push({ ...block, title: `${block.title}, in full` });
    const brackets = /\d%?]/.test(textOf(table)) && 'Brackets hold 95% intervals, unless marked.';
    return { ...table, subject, note: sentences(block === firstTable && meaning, table.note, brackets, mark) };
  });
  return { shown, inFull };
}
