import { UserError } from '../../shared/errors.ts';
import { roleOfHeader } from '../../shared/tables/roles.ts';
import { cellText } from '../../shared/tables/table.ts';
import { plural, quoted } from '../../shared/text.ts';
import { checkLimit } from './limits.ts';

/** How many rows are looked at to learn a table's shape. */
export const OPENING_ROWS = 200;

type Cells = readonly unknown[];

export const isBlank = (cell: unknown): boolean => cellText(cell).trim() === '';
export const widthOf = (row: Cells): number => row.findLastIndex((cell) => !isBlank(cell)) + 1;
const filled = (row: Cells) => row.filter((cell) => !isBlank(cell));
const namedRoles = (row: Cells) => row.filter((cell) => roleOfHeader(cellText(cell))).length;

/** Rows above the header are titles: they are narrower than the table, and name no columns that we know. */
function guessHeader(opening: readonly Cells[]): number {
  const widths = opening.map(widthOf).filter((width) => width > 0);
  const usual = widths.toSorted((a, b) => a - b)[widths.length >> 1] ?? 0;
  const isWide = (row: Cells) => filled(row).length > 1 && !/^#\s/.test(cellText(row[0]));
  const first = opening.findIndex((row) => isWide(row) && (widthOf(row) >= usual || namedRoles(row) > 1));
  if (first < 0) return opening.findIndex((row) => widthOf(row) > 0);
  if (namedRoles(opening[first]!) > 0) return first;
  const named = opening.slice(0, first + 6).findIndex((row) => namedRoles(row) > Math.max(1, filled(row).length / 2));
  return Math.max(first, named);
}

/** The header among the first rows of a delimited file or a sheet. `stated` counts from 1. */
export function findHeader(name: string, opening: readonly Cells[], stated: number | null) {
  const index = stated === null ? guessHeader(opening) : stated - 1;
  const header = opening[index] ?? [];
  checkLimit(name, widthOf(header), 'columns');
  const columns = header.slice(0, widthOf(header)).map((cell) => cellText(cell).trim());
  const seen = new Set<string>();
  const doubled = columns.find((column) => column !== '' && seen.size === seen.add(column).size);
  if (doubled) {
    throw new UserError(
      'bad-input',
      `${name}, row ${index + 1}: two columns are named ${quoted(doubled)}. Rename one.`,
    );
  }
  const titles = stated === null ? opening.slice(0, Math.max(0, index)).filter((row) => widthOf(row) > 0).length : 0;
  const note =
    `row ${index + 1} is read as the header, and ${plural(titles, 'row')} above it left out. ` +
    'If that is wrong, name the header’s row (--header-row, or Header row in the preview).';
  return { index, columns, notes: titles > 0 ? [note] : [] };
}

/** Files that were joined end to end repeat their header. */
export const repeatsHeader = (row: Cells, columns: readonly string[]): boolean =>
  columns.length > 1 && columns.every((column, at) => cellText(row[at]).trim() === column);
