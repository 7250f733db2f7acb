import { meanOf, sum } from '../sums.ts';
import { foldLabel, wordsIn } from '../text.ts';
import { headingOf, openingRows, openingTexts, textAt } from './columns.ts';
import { varianceOf } from './counts.ts';
import { isPlaceholder } from './labels.ts';
import { parseNumber, type Table } from './table.ts';

// What a column's header and opening rows show it to be, where nobody has said.

const FEWEST_ROWS = 5;

const isNumber = (text: string) => Number.isFinite(parseNumber(text));

export const holdsNumbers = (texts: readonly string[]): boolean =>
  texts.every((text) => isNumber(text) || isPlaceholder(text));

const isYesOrNo = (text: string) => /^(yes|no|true|false)$/i.test(text);

/** Several words, in any script. */
export const isSentence = (text: string): boolean => text.length >= 8 && wordsIn(text.slice(0, 80)).length >= 4;

/** Sentences that seldom repeat. */
export function holdsProse(texts: readonly string[]): boolean {
  const distinct = [...new Set(texts)];
  return distinct.length > texts.length / 10 && distinct.filter(isSentence).length > distinct.length / 2;
}

/** Those of `columns` that hold values which one of `peers` holds too, as raters' columns do. */
export function sharingColumns(table: Table, columns: readonly number[], peers = columns): number[] {
  const folded = new Map([...columns, ...peers].map((column) => [column, openingTexts(table, column).map(foldLabel)]));
  const holders = new Map<string, number>();
  for (const [, texts] of folded) for (const text of new Set(texts)) holders.set(text, (holders.get(text) ?? 0) + 1);
  return columns.filter((column) => {
    const texts = folded.get(column)!;
    return texts.filter((text) => holders.get(text)! > 1).length >= texts.length / 10;
  });
}

/** Row numbers, unless another column has the same in another order: then both are ranks. */
function isRowCount(table: Table, column: number, peers: readonly number[]): boolean {
  const texts = openingTexts(table, column);
  if (texts.length <= 10 || texts.some((text, at) => text !== String(Number(texts[0]) + at))) return false;
  return !peers.some((peer) => {
    const others = openingTexts(table, peer);
    return others.join() !== texts.join() && new Set(others).symmetricDifference(new Set(texts)).size === 0;
  });
}

/** Texts, names, lists or one constant that nothing else in the table has, and a count of the rows. */
export function textColumns(table: Table, candidates: readonly number[]): number[] {
  const sharing = new Set(sharingColumns(table, candidates, [...table.columns.keys()]));
  return candidates.filter((column) => {
    const texts = openingTexts(table, column);
    const countsRows = isRowCount(table, column, candidates);
    if (countsRows || sharing.has(column) || texts.some(isNumber)) return countsRows;
    const isVaried = texts.length >= FEWEST_ROWS && new Set(texts).size > texts.length / 2;
    const isConstant =
      sharing.size > 1 && texts.length >= FEWEST_ROWS && new Set(texts).size === 1 && !isYesOrNo(texts[0]!);
    return isVaried || isConstant || holdsProse(texts) || texts.every((text) => /^[[{]/.test(text));
  });
}

const squares = (values: readonly number[]) => sum(values.map((value) => (value - meanOf(values)) ** 2));

type Summary = (values: readonly number[]) => number;

const SUMMARIES: Summary[] = [
  sum,
  meanOf,
  ...[0, 1].flatMap((less): Summary[] => [
    (values) => squares(values) / (values.length - less),
    (values) => Math.sqrt(squares(values) / (values.length - less)),
  ]),
];

/** A rater could give these by chance, or be called so: it takes both the header and the values. */
const NAMED_SUMMARIES = new Map<string, Summary>([
  ['min', (values) => Math.min(...values)],
  ['max', (values) => Math.max(...values)],
  ['range', (values) => Math.max(...values) - Math.min(...values)],
  ['n', (values) => values.length],
]);

const SUMMARY_WORD =
  /^(sum|totals?|mean|avg|average|median|mode|majority|consensus|agreement|std|stdev|stddev|variance|spread|counts?|num|entropy|合计|总计|总分|平均分?值?)$/;

const wordsOfHeader = (header: string) =>
  header
    .replace(/(?<=\p{Ll})(?=\p{Lu})/gu, ' ')
    .toLowerCase()
    .split(/[^\p{L}]+/u);

/** Half of the last decimal place that any of these numbers shows. */
export function roundingOf(texts: readonly string[]): number {
  const decimals = Math.max(0, ...texts.map((text) => /[.,](\d*[1-9])/.exec(text)?.[1]?.length ?? 0));
  return (decimals === 0 ? 0 : 0.5 / 10 ** decimals) + 1e-9;
}

function summarises(table: Table, column: number, others: readonly number[]): boolean {
  if (others.length < 2) return false;
  const rounding = roundingOf(openingTexts(table, column));
  const rows = openingRows(table)
    .map((row) => ({
      value: parseNumber(textAt(row, column)),
      values: others.map((other) => parseNumber(textAt(row, other))).filter(Number.isFinite),
    }))
    .filter(({ value, values }) => Number.isFinite(value) && values.length > 1);
  // Where all agree, any rater gives the mean.
  if (rows.filter(({ values }) => new Set(values).size > 1).length < FEWEST_ROWS) return false;
  const named = wordsOfHeader(table.columns[column]!).flatMap((word) => NAMED_SUMMARIES.get(word) ?? []);
  return [...SUMMARIES, ...named].some((summary) =>
    rows.every(({ value, values }) => Math.abs(value - summary(values)) <= rounding),
  );
}

/** Whether every row has here a label that no other outnumbers among its peers. */
const givesCommonest = (table: Table, column: number, peers: readonly number[]): boolean =>
  openingRows(table).every((row) => {
    const labels = peers.map((peer) => foldLabel(textAt(row, peer))).filter((label) => label !== '');
    const [own, byLabel] = [foldLabel(textAt(row, column)), Map.groupBy(labels, (label) => label)];
    return own === '' || byLabel.values().every(({ length }) => length <= (byLabel.get(own)?.length ?? 0));
  });

/** A longer header, such as "Sum Yee" or "gpt_json_mode", is a rater's name where the column votes as the others do. */
function isHeadedAsSummary(table: Table, column: number, peers: readonly number[]): boolean {
  const words = wordsOfHeader(table.columns[column]!).filter((word) => word !== '');
  if (!words.some((word) => SUMMARY_WORD.test(word))) return false;
  if (words.length === 1 || words.some((word) => /^(majority|consensus|agreement|median)$/.test(word))) return true;
  const others = peers.filter((peer) => peer !== column);
  const hasLabels = !holdsNumbers(openingTexts(table, column)) && sharingColumns(table, [column], others).length > 0;
  return !hasLabels || (words.includes('mode') && givesCommonest(table, column, others));
}

/** Sums, means, spreads and counts, by their headers or because they are those of the columns before or after them. */
export function summaryColumns(table: Table, candidates: readonly number[], raters: readonly number[]): number[] {
  const found = new Set(candidates.filter((column) => isHeadedAsSummary(table, column, [...candidates, ...raters])));
  const numeric = [...candidates, ...raters]
    .filter((column) => !found.has(column) && openingTexts(table, column).slice(0, FEWEST_ROWS).some(isNumber))
    .sort((a, b) => a - b);
  // Summaries stand at either end, and trying every column of a crowd's table would take long.
  for (const column of new Set([...numeric.slice(-8), ...numeric.slice(0, 2)])) {
    const others = numeric.filter((other) => other !== column && !found.has(other));
    const sides = [others.filter((other) => other < column), others.filter((other) => other > column)];
    if (candidates.includes(column) && sides.some((side) => summarises(table, column, side))) found.add(column);
  }
  return candidates.filter((column) => found.has(column));
}

/** Whether the headers of these columns are questions or items' ids, and so no raters' names. */
export function areItemHeaders({ columns }: Table, candidates: readonly number[]): boolean {
  const isItem = (header: string) =>
    /^(q|question|item|stimulus|trial)[ _.-]?\d+|[?？]$/i.test(header) || (header.length > 30 && isSentence(header));
  return (
    candidates.length > 1 && candidates.filter((column) => isItem(columns[column]!)).length > candidates.length / 2
  );
}

/** Labels vary less among an item's raters than among a rater's items. Here the columns are far more alike within. */
export function variesAsItems(table: Table, candidates: readonly number[]): boolean {
  const rows = openingRows(table).map((row) => candidates.map((column) => textAt(row, column)));
  if (candidates.length < 4 || rows.length < 2 * FEWEST_ROWS) return false;
  const areNumbers = rows.every((row) => holdsNumbers(row.filter((text) => text !== '')));
  if (!areNumbers && sharingColumns(table, candidates).length < candidates.length) return false;
  function spreadOf(texts: readonly string[]): number {
    if (areNumbers) return varianceOf(texts.map(parseNumber).filter(Number.isFinite));
    return 1 - sum(Array.from(Map.groupBy(texts, foldLabel).values(), ({ length }) => (length / texts.length) ** 2));
  }
  const meanSpread = (lists: readonly string[][]) =>
    meanOf(
      lists
        .map((list) => list.filter((text) => text !== '' && !isPlaceholder(text)))
        .filter(({ length }) => length > 1)
        .map(spreadOf),
    );
  return meanSpread(candidates.map((_, at) => rows.map((row) => row[at]!))) < meanSpread(rows) / 2;
}

/** Whether the header is a row of data: most of its cells are numbers, or come again in their columns. */
export function lacksHeader(table: Table): boolean {
  if (table.rowNoun !== 'row' || table.columns.every((header, column) => header === String(column + 1))) return false;
  const asData = table.columns.filter((_, column) => {
    const heading = headingOf(table.columns, column);
    return isNumber(heading) || openingTexts(table, column).includes(heading);
  });
  return asData.length >= table.columns.length / 2;
}
