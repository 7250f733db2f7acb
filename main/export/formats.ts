import type { ExportFormat } from '../../shared/export-kinds.ts';
import type { Cell, ExportTable } from '../../shared/report.ts';
import { guardFormula } from '../../shared/tables/own-export.ts';

function* delimited({ header, rows }: ExportTable, delimiter: string): Generator<string> {
  const field = (cell: Cell) => {
    const text = typeof cell === 'string' ? guardFormula(cell) : String(cell ?? '');
    return /[",;\t\r\n]|^\s|\s$/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
  };
  yield `${header.map(field).join(delimiter)}\n`;
  for (const row of rows) yield `${row.map(field).join(delimiter)}\n`;
}

function* records({ header, rows }: ExportTable): Generator<string> {
  for (const row of rows) yield JSON.stringify(Object.fromEntries(header.map((name, column) => [name, row[column]])));
}

function* jsonList(table: ExportTable): Generator<string> {
  yield '[';
  yield* records(table).map((record, index) => `${index > 0 ? ',' : ''}\n${record}`);
  yield '\n]\n';
}

/** A table as the pieces of a file, made as they are needed. */
export const FORMATS: Record<ExportFormat, (table: ExportTable) => Iterable<string>> = {
  csv: (table) => delimited(table, ','),
  tsv: (table) => delimited(table, '\t'),
  jsonl: (table) => records(table).map((record) => `${record}\n`),
  json: jsonList,
};
