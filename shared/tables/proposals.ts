import type { Coded } from '../import-settings.ts';
import type { Recipe } from '../recipe.ts';
import { placeOfLetter } from './coded.ts';
import { areItemHeaders, holdsNumbers, holdsProse, lacksHeader, sharingColumns } from './column-kinds.ts';
import { openingRows, openingTexts, textAt } from './columns.ts';
import { countColumns } from './counts.ts';
import {
  DEEPEST_PATH,
  type Field,
  fieldsOf,
  holdsLabelLists,
  holdsLists,
  holdsOptions,
  isAnswerList,
  isCounts,
  isPlain,
  LABEL_WORDS,
  MOST_FIELDS,
  namesBeside,
  textsOf,
} from './fields.ts';
import { matchOption } from './labels.ts';
import { proposePair } from './pair-proposals.ts';
import { type ColumnChoice, isBookkeeping, ITEM_TEXT_ROLES, Role } from './roles.ts';
import { cellEntries, cellText, isRecord, type Table } from './table.ts';

// Choices that look as if they would make a table readable. They are offered, and never applied unasked.

const ROWS_CHECKED_FOR_IDS = 20_000;
const MOST_LABELS = 12;

const GOLD_WORDS = /answer|label|gold|correct|target|truth|答案/i;
const ID_WORDS = /(id|idx|index|no|number|key)$/i;
const ROLE_WORD =
  /^(\d+|choices?|options?|candidates|labels?|annotations?|annotators?|ratings?|scores?|votes?|answers?)$/i;

/** One choice for each field. Several are for a question each, which is named by what tells their names apart. */
const oneEach = (role: Role, fields: readonly Field[]): ColumnChoice[] =>
  fields.map(({ name }) => {
    const words = name.split(/[._\s-]+/).filter((word) => !ROLE_WORD.test(word));
    return { role, column: name, ...(fields.length > 1 && { question: words.join('_') || name }) };
  });

/** How a field names one of each row's options: by its text or letter (null), or by a number; undefined if it does not. */
function codingOf(field: Field, options: readonly string[][]): Coded | null | undefined {
  const rows = field.values
    .map((value, row) => ({ text: cellText(value).trim(), own: options[row]! }))
    .filter(({ text }) => text !== '');
  if (rows.length === 0) return undefined;
  if (rows.every(({ text, own }) => matchOption(text, own) !== undefined)) return null;
  if (!GOLD_WORDS.test(field.name)) return undefined;
  if (rows.every(({ text, own }) => own[placeOfLetter(text)])) return null;
  const fits = (first: number) => rows.every(({ text, own }) => own[Number(text) - first]);
  // Numbers that fit either way of counting are left for the owner to settle.
  return fits(0) === fits(1) ? undefined : fits(0) ? 'from-0' : 'from-1';
}

/** The columns that tell every row from the others: one, else one with another that has few values, else its place. */
function proposeId(table: Table, mapping: readonly Role[]): string | undefined {
  const usable = [...mapping.keys()].filter((column) => ['id', 'facet', 'votes'].includes(mapping[column]!));
  const short = usable.slice(0, MOST_FIELDS);
  const rows = Array.from(table.rows().take(ROWS_CHECKED_FOR_IDS), (row) =>
    short.map((column) => textAt(row, column).slice(0, 80)),
  );
  const countOf = (...places: number[]) => new Set(rows.map((row) => places.map((at) => row[at]).join('/'))).size;
  const places = [...short.keys()];
  const current = short.indexOf(mapping.indexOf('id'));
  if (current >= 0 && countOf(current) === rows.length) return undefined;
  const idLike = places.filter((at) => ID_WORDS.test(table.columns[short[at]!]!) || at === current);
  const fewValued = places
    .map((at) => ({ at, count: countOf(at) }))
    .filter(({ count }) => count > 1)
    .sort((a, b) => a.count - b.count);
  const tried = [
    ...idLike.map((at) => [at]),
    ...fewValued.slice(0, 3).flatMap(({ at }) => idLike.map((id) => [at, id])),
  ];
  const found = tried.find((parts) => countOf(...parts) === rows.length);
  return found?.map((at) => table.columns[short[at]!]).join(',') ?? '@file,@row';
}

/** Where the whole document was taken for one row: the path to its longest list or map of objects. */
function proposeRows(table: Table): string | undefined {
  const [only, second] = openingRows(table);
  if (!only?.node) return undefined;
  // Where each entry holds a list of things that were labelled, those are the rows.
  const holdsItems = (cell: unknown) =>
    Array.isArray(cell) && isRecord(cell[0]) && Object.values(cell[0]).some(isAnswerList);
  if (second) return only.node.parents.length > 0 ? undefined : table.columns[only.cells.findIndex(holdsItems)];
  const listsBelow = (value: unknown, path: string[]): { path: string; size: number }[] => {
    const entries = isPlain(value) ? [] : Object.entries(value as object);
    const isRows = path.length > 0 && entries.length > 1 && entries.every(([, entry]) => isRecord(entry));
    if (isRows) return [{ path: path.join('.'), size: entries.length }];
    return isRecord(value) && path.length < DEEPEST_PATH
      ? entries.flatMap(([key, entry]) => listsBelow(entry, [...path, key]))
      : [];
  };
  return listsBelow(only.node.value, []).sort((a, b) => b.size - a.size)[0]?.path;
}

const columnsIn = (table: Table, mapping: readonly Role[], ...roles: Role[]) =>
  [...mapping.keys()].filter((column) => roles.includes(mapping[column]!) && !isBookkeeping(table.columns[column]!));

/** Many people's labels in the columns that have no role of their own: lists, with any names beside them, or else counts. */
export function proposeLabels(table: Table, mapping: readonly Role[]): ColumnChoice[] {
  if (mapping.includes('labels')) return [];
  const columns = columnsIn(table, mapping, 'facet', 'votes');
  const free = fieldsOf(table, columns);
  const depthOf = ({ name }: Field) => name.split('.').length;
  const lists = free.filter((field) => !isCounts(field) && holdsLabelLists(field));
  const outermost = lists.filter((field) => lists.every((other) => depthOf(other) >= depthOf(field)));
  const counts = free.filter(isCounts);
  // A list beside an object of counts is often the same counts in a fixed order.
  if (counts.length > 0) return oneEach('counts', counts);
  if (outermost.length > 0) {
    const names = namesBeside(outermost[0]!, free);
    return [...oneEach('labels', outermost), ...oneEach('rater', names ? [names] : [])];
  }
  const counted = countColumns(table, columns).map((column) => table.columns[column]!);
  return counted.length > 0 ? [{ role: 'counts', column: counted.join(',') }] : [];
}

/** Three columns with a row for each answer: the one with few values is the label, and there are more items than raters. */
function proposeLong(table: Table, columns: readonly number[]): ColumnChoice[] {
  if (columns.length !== 3) return [];
  const rows = table.rows().take(ROWS_CHECKED_FOR_IDS).toArray();
  const countOf = (...some: number[]) => new Set(rows.map((row) => some.map((at) => textAt(row, at)).join('\t'))).size;
  const counts = new Map(columns.map((column) => [column, countOf(column)]));
  const byVariety = columns.toSorted((a, b) => counts.get(a)! - counts.get(b)!);
  const id = byVariety.pop()!;
  // Nobody answers an item twice, while labels repeat on it.
  const [label = -1, rater = -1] = byVariety.sort((a, b) => countOf(id, a) - countOf(id, b));
  const isLong =
    counts.get(id)! <= rows.length / 2 && countOf(id, rater) === rows.length && countOf(id, label) < rows.length;
  if (!isLong || (counts.get(label)! > MOST_LABELS && !holdsNumbers(openingTexts(table, label)))) return [];
  return Object.entries({ id, rater, label }).map(([role, at]) => ({
    role: Role.parse(role),
    column: table.columns[at]!,
  }));
}

/** Lists of labels, and options with their gold, among the columns that have no role of their own. */
export function proposeValues(table: Table, mapping: readonly Role[], ratingsOnly = false): Recipe {
  const free = fieldsOf(table, columnsIn(table, mapping, 'facet', 'votes'));
  const map = proposeLabels(table, mapping);
  if (ratingsOnly) return { map };

  const rows = openingRows(table);
  const entriesOf = (column: number, row: number) => cellEntries(rows[row]!.cells[column]);
  const mapped = rows.map((row, at) => [
    ...columnsIn(table, mapping, 'options').flatMap((column) => entriesOf(column, at)),
    ...columnsIn(table, mapping, 'option').map((column) => textAt(row, column)),
  ]);
  const unmapped = free.filter((field) => holdsOptions(field) && map.every(({ column }) => column !== field.name));
  const sources = mapped.some(({ length }) => length > 0)
    ? [{ choice: undefined, options: mapped }]
    : oneEach('options', unmapped).map((choice, at) => ({ choice, options: unmapped[at]!.values.map(cellEntries) }));
  const golds = fieldsOf(table, columnsIn(table, mapping, 'gold'));
  const hasAnswers = mapping.some((role) => ['rater', 'model', 'votes', 'labels'].includes(role));
  const candidates = golds.length > 0 ? golds : free.filter(({ name }) => !hasAnswers || GOLD_WORDS.test(name));
  let coded: Coded | null = null;
  for (const { choice, options } of sources) {
    const gold = candidates.find((field) => codingOf(field, options) !== undefined);
    if (!gold) continue;
    coded ??= codingOf(gold, options) ?? null;
    if (choice) map.push(choice);
    if (golds.length === 0 || choice?.question)
      map.push({ role: 'gold', column: gold.name, question: choice?.question });
  }
  return { map, ...(coded && { coded }) };
}

/** The choices that would read a table as pairs; none if it does not look like one, or is read so already. */
export const proposePairs = (table: Table, mapping: readonly Role[]): ColumnChoice[] =>
  mapping.includes('first')
    ? []
    : proposePair(fieldsOf(table, columnsIn(table, mapping, 'facet', 'votes', 'question')));

/** What a table that was refused seems to need; null if nothing is evident. */
export function proposeChoices(table: Table, mapping: readonly Role[], ratingsOnly = false): Recipe | null {
  const has = (...roles: readonly Role[]) => roles.some((role) => mapping.includes(role));
  const rows = proposeRows(table);
  if (rows !== undefined) return { rows };
  if (!has('id') && lacksHeader(table)) return { headerRow: 0 };
  const pairs = ratingsOnly ? [] : proposePairs(table, mapping);
  if (pairs.length > 0) return { map: pairs };
  const freeColumns = columnsIn(table, mapping, 'facet', 'votes');
  if (!has('label') && areItemHeaders(table, freeColumns)) return { ratersInRows: true };

  const { map = [], coded } = proposeValues(table, mapping, ratingsOnly);
  // Rows of many labels need no id, unless they are to be joined to items.
  if (ratingsOnly && map.length > 0) return { map };
  const long = freeColumns.length === mapping.length ? proposeLong(table, freeColumns) : [];
  if (long.length > 0) return { map: long };
  const free = fieldsOf(table, freeColumns).filter(
    (field) => !holdsLists(field) && map.every(({ column }) => column !== field.name),
  );
  const choose = (role: Role, column: string | undefined) => column !== undefined && map.push({ role, column });
  const named = (words: RegExp) => free.find(({ name }) => words.test(name))?.name;
  const isLong = has('rater', 'model');
  if (isLong && !has('label', 'response', 'verdict', 'labels', ...ITEM_TEXT_ROLES))
    choose('label', free.length === 1 ? free[0]!.name : named(LABEL_WORDS));

  const lengthOf = (field: Field) => textsOf(field).join('').length;
  const [longest] = free.filter((field) => holdsProse(textsOf(field))).sort((a, b) => lengthOf(b) - lengthOf(a));
  const needsText = !ratingsOnly && !has(...ITEM_TEXT_ROLES) && longest !== undefined;
  if (needsText) {
    choose('text', longest.name);
    // Beside an item's text, raters' columns have to be named.
    const raters = map.length > 1 ? [] : sharingColumns(table, columnsIn(table, mapping, 'votes'));
    if (raters.length > 1) choose('rater', raters.map((column) => table.columns[column]).join(','));
  }
  const lacksRater = !isLong && !needsText && has('label', 'response') && !has('labels', 'votes');
  if (lacksRater) choose('rater', named(/name|user|who|annot|work|judge/i) ?? '@file');
  if (!isLong && !lacksRater && (!has('id') || needsText || has(...ITEM_TEXT_ROLES))) {
    const id = proposeId(table, mapping);
    // Raters who share no label may be giving measurements. If they give words, they are no raters.
    const areMeasured = columnsIn(table, mapping, 'votes').every((column) => holdsNumbers(openingTexts(table, column)));
    if (has('id') || id !== '@file,@row' || (areMeasured && !needsText && !has(...ITEM_TEXT_ROLES))) choose('id', id);
  } else if (!has('id') && !has(...ITEM_TEXT_ROLES)) choose('id', named(ID_WORDS));
  return map.length > 0 || coded ? { map, ...(coded && { coded }) } : null;
}
