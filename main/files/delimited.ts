import Papa from 'papaparse';
import { UserError } from '../../shared/errors.ts';
import { isOwnExport, unguardFormula } from '../../shared/tables/own-export.ts';
import type { Table } from '../../shared/tables/table.ts';
import { plural, quoted } from '../../shared/text.ts';

const DELIMITERS = [',', '\t', ';'];

const isBlank = (cell: string) => cell.trim() === '';

/** The delimiter that gives the most rows of one width above 1, among the first few. */
function findDelimiter(text: string): string {
  const scores = DELIMITERS.map((delimiter) => {
    const { data } = Papa.parse<string[]>(text.slice(0, 200_000), { delimiter, preview: 30, skipEmptyLines: true });
    const header = data.find((row) => row.length > 1);
    return header ? data.filter((row) => row.length === header.length).length + header.length / 1000 : 0;
  });
  return DELIMITERS[scores.indexOf(Math.max(...scores))] ?? ',';
}

/** Title rows hold one cell; the header is the first row with more. */
function findHeader(records: readonly string[][]): number {
  const header = records.slice(0, 50).findIndex((row) => row.filter((cell) => !isBlank(cell)).length > 1);
  return header >= 0 ? header : records.findIndex((row) => !row.every(isBlank));
}

export function parseDelimited(name: string, text: string): Table {
  const [sepLine = '', declared] = /^"?sep=(.)"?\r?\n/i.exec(text) ?? [];
  const body = text.slice(sepLine.length);
  const delimiter = declared ?? findDelimiter(body);
  const { data: records, errors } = Papa.parse<string[]>(body, { delimiter });
  const refuse = (index: number, cause: string) => new UserError('bad-input', `${name}, row ${index + 1}: ${cause}`);
  const [error] = errors;
  if (error) {
    throw refuse(
      error.row ?? 0,
      error.code === 'MissingQuotes'
        ? 'a quote is opened and never closed. The file may be cut off; save or copy it again.'
        : 'a quoted cell has text after its closing quote. Double any quote inside a cell.',
    );
  }

  const headerAt = findHeader(records);
  const header = records[headerAt] ?? [];
  const columns = header.slice(0, header.findLastIndex((cell) => !isBlank(cell)) + 1).map((cell) => cell.trim());
  const doubled = columns.find((column, index) => column !== '' && columns.indexOf(column) !== index);
  if (doubled) throw refuse(headerAt, `two columns are named ${quoted(doubled)}. Rename one.`);

  const rows: string[][] = [];
  const numbers: number[] = [];
  for (let index = headerAt + 1; index < records.length; index++) {
    const row = records[index]!;
    if (row.every(isBlank)) continue;
    if (row.length !== columns.length && (row.length < columns.length || !row.slice(columns.length).every(isBlank))) {
      const remedy =
        row.length < columns.length
          ? 'The file may be cut off.'
          : `Put quotes round any cell that holds ${quoted(delimiter)}.`;
      throw refuse(index, `it has ${plural(row.length, 'cell')}, and the header has ${columns.length}. ${remedy}`);
    }
    rows.push(row);
    numbers.push(index + 1);
  }
  return {
    columns,
    rows: isOwnExport(columns) ? rows.map((row) => row.map(unguardFormula)) : rows,
    rowNumber: (index) => numbers[index] ?? 0,
    rowNoun: 'row',
  };
}
