import type { ExportFormat } from '../../shared/export-kinds.ts';
import type { Cell, ExportTable } from '../../shared/report.ts';
import { guardFormula } from '../../shared/tables/own-export.ts';
import { parquet, workbook } from './binary-formats.ts';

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

function* inChunks(pieces: Iterable<string>, start: string): Generator<string> {
  let chunk = start;
  for (const piece of pieces) {
    chunk += piece;
    if (chunk.length < 65_536) continue;
    yield chunk;
    chunk = '';
  }
  yield chunk;
}

/** A table as the pieces of a text file, made as they are needed. */
export const FORMATS: Record<Exclude<ExportFormat, 'xlsx' | 'parquet'>, (table: ExportTable) => Iterable<string>> = {
  csv: (table) => delimited(table, ','),
  tsv: (table) => delimited(table, '\t'),
  jsonl: (table) => records(table).map((record) => `${record}\n`),
  json: jsonList,
};

/** As `FORMATS`, for any format. `mark` goes before delimited text. */
export function fileOf(format: ExportFormat, table: () => ExportTable, mark: string) {
  if (format === 'parquet') return parquet(table);
  if (format === 'xlsx') return workbook(table());
  return inChunks(FORMATS[format](table()), format === 'csv' || format === 'tsv' ? mark : '');
}
