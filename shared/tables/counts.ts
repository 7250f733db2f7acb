import { meanOf, sum } from '../sums.ts';
import { openingRows, textAt } from './columns.ts';
import { cellStructure, cellText, isRecord, parseNumber, type Table } from './table.ts';

// How many people gave each label, which is easily taken for the ratings that some people gave.

const COUNT_WORDS = /count|tall(y|ies)|freq|hist|dist/i;
const ANSWER_WORDS = /^(yes|no|true|false|positive|negative|neutral|agree|disagree|correct|incorrect|tie)$/i;
const FEWEST_ROWS = 3;
const FEWEST_FOR_NEAR_TOTALS = 20;

export function varianceOf(values: readonly number[]): number {
  const mean = meanOf(values);
  return meanOf(values.map((value) => (value - mean) ** 2));
}

/** A blank is none. NaN unless it is a whole number from 0 up. */
export function countIn(cell: unknown): number {
  const text = cellText(cell).trim();
  const count = text === '' ? 0 : parseNumber(text);
  return Number.isInteger(count) && count >= 0 ? count : NaN;
}

/** Raters' numbers rise and fall together. Counts share out one total, so that each rises as the others fall. */
function shareOneTotal(rows: readonly number[][]): boolean {
  const totals = rows.map(sum);
  if (rows.length < FEWEST_ROWS || !rows.some((row) => row.includes(0)) || Math.max(...totals) < 3) return false;
  const apart = sum(rows[0]!.map((_, column) => varianceOf(rows.map((row) => row[column]!))));
  return apart > 0 && varianceOf(totals) <= (rows.length < FEWEST_FOR_NEAR_TOTALS ? 0 : apart / 4);
}

/** Those of `columns` that hold whole numbers, if they look like a count for each label. */
export function countColumns(table: Table, columns: readonly number[]): number[] {
  const rows = openingRows(table);
  const whole = columns.filter((column) => rows.every((row) => !Number.isNaN(countIn(textAt(row, column)))));
  const counts = rows.map((row) => whole.map((column) => countIn(textAt(row, column))));
  return whole.length > 1 && shareOneTotal(counts) ? whole : [];
}

/** The objects among these cells, if all that they hold could be counts. */
export function objectsOfWholeNumbers(cells: readonly unknown[]): Record<string, unknown>[] {
  const objects = cells.map(cellStructure).filter(isRecord);
  return objects.every((object) => !Object.values(object).map(countIn).some(Number.isNaN)) ? objects : [];
}

/** Whether cells such as `{"a": 3}` say that three people chose "a", and not that "a" chose 3. */
export function holdsCounts(header: string, cells: readonly unknown[], knownLabels: ReadonlySet<string>): boolean {
  const objects = objectsOfWholeNumbers(cells);
  const keys = [...new Set(objects.flatMap(Object.keys))];
  const counts = objects.map((object) => keys.map((key) => countIn(object[key])));
  if (!counts.some((row) => sum(row) > 1)) return false;
  const areLabels = keys.every((key) => ANSWER_WORDS.test(key) || knownLabels.has(key));
  return COUNT_WORDS.test(header) || areLabels || shareOneTotal(counts);
}
