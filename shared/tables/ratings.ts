import { Refusal, UserError } from '../errors.ts';
import type { TableSettings } from '../import-settings.ts';
import { ABSTAIN_LABEL } from '../nouns/answer.ts';
import { quoted, quotedList } from '../text.ts';
import { textAt } from './columns.ts';
import { meansAbstained, meansYes, recoded } from './labels.ts';
import { type Label, MappedTable } from './mapped-table.ts';
import { checkMapping, hasRole, type Mapping, mappingsByQuestion } from './mapping.ts';
import { isDesignColumn, retiredColumnOf, voteUseFinder } from './own-export.ts';
import type { ColumnChoice, Role } from './roles.ts';
import { cellList, forEachRow, noteOn, parseNumber, type Row, type Table, Unclear } from './table.ts';

// Which of a table's labels count where there is no study to decide it, as for `agree` and `audit`.

export interface RowChoice {
  /** Labels are lists of options, as the answers to a multiple choice are. */
  multiple?: boolean;
  /** Only the rows with this value in the question column. */
  question?: string;
  set?: string;
  /** A judge's stray label is a failure to count, and not a fault of the file. */
  judge?: readonly string[];
}

/** A label that counts. Its text is recoded, and never blank. */
export interface Rating extends Pick<Label, 'rater' | 'kind' | 'text' | 'unnamed'> {
  item: string;
  /** A further rating that a study kept, and so numbered in our own export. A row that was copied is not one. */
  isRepeat: boolean;
  /** It was asked only because the first votes differed. Only an audit, which needs the majority, is given these. */
  isLater: boolean;
  /** How a study drew the item, as our own export says. */
  drawn?: { stratum: string; probability: number };
}

type RowFilter = (row: Row) => boolean;

export const OPTION_ROLES: readonly Role[] = ['options', 'option', 'option_order'];
const LONG_ROLES: readonly Role[] = ['rater', 'model', 'label', 'state'];

/**
 * The mapping for one question, where columns were given to several. `isByColumns` says that the question's labels have
 * columns of their own, so that its name is not looked for in the rows.
 */
export function mappingOfQuestion(table: Table, mapping: Mapping, choices: readonly ColumnChoice[], wanted?: string) {
  const mappings = mappingsByQuestion(table, mapping, choices);
  const labelled = [...mappings.keys()].filter(
    (name) => name !== '' && hasRole(mappings.get(name)!, 'label', 'labels', 'votes'),
  );
  if (labelled.length === 0) {
    const own = mappings.get(wanted ?? '') ?? [];
    const roles = mappings.get('')!.map((role, column) => (role === 'ignore' ? (own[column] ?? role) : role));
    return { mapping: roles, isByColumns: false };
  }
  const name = wanted ?? (labelled.length === 1 ? labelled[0]! : '');
  if (labelled.includes(name)) return { mapping: mappings.get(name)!, isByColumns: true };
  const cause = wanted === undefined ? 'holds several questions' : `has no question ${quoted(wanted)}`;
  throw new Unclear(`${table.name} ${cause}. Choose with --question among ${quotedList(labelled)}.`, {
    question: labelled[0]!,
  });
}

/** Throws unless the table holds labels. */
export function ratedTable(source: Table, mapping: Mapping, choices: readonly ColumnChoice[], settings: TableSettings) {
  checkMapping(source, mapping, choices, { ratingsOnly: true });
  const isWide = hasRole(mapping, 'votes', 'labels');
  // Beside raters' columns, a model and its label are what was rated.
  const counted = mapping.map((role) => (isWide && LONG_ROLES.includes(role) ? 'ignore' : role));
  return new MappedTable(source, counted, settings);
}

export function isOffScale(label: string, { scale }: TableSettings): boolean {
  if (!scale || meansAbstained(label)) return false;
  const value = parseNumber(label);
  return !(value >= scale.min && value <= scale.max);
}

/** Keeps the rows of the chosen set and question. Our own export must be narrowed to one question. */
function choiceFilters(table: MappedTable, choice: RowChoice): RowFilter[] {
  const filters: RowFilter[] = [];
  for (const role of ['set', 'question'] as const) {
    const wanted = choice[role];
    if (wanted === undefined && !(role === 'question' && table.has(role) && table.isOwnExport)) continue;
    const found = new Set<string>();
    for (const row of table.rows()) if (filters.every((keep) => keep(row))) found.add(table.text(row, role));
    found.delete('');
    if (wanted === undefined ? found.size > 1 : !found.has(wanted)) {
      const within = filters.length > 0 ? ' in that set' : '';
      const cause = wanted === undefined ? 'holds several questions' : `has no ${role} ${quoted(wanted)}`;
      const remedy =
        found.size > 0 ? `Choose with --${role} among ${quotedList([...found])}.` : `It has no ${role} column.`;
      throw new UserError('bad-input', `${table.source.name} ${cause}${within}. ${remedy}`);
    }
    if (wanted !== undefined) filters.push((row) => table.text(row, role) === wanted);
  }
  return filters;
}

/** Blank where the label is no rating. */
function ratingText(table: MappedTable, { state, text }: Label): string {
  if (state) return state === 'abstained' ? ABSTAIN_LABEL : '';
  return recoded(table, text).trim();
}

/** A model has one rating on an item, so of its samples there the first that has a label stands. */
function firstSampleFilter(table: MappedTable): RowFilter {
  const modelsLabel = (row: Row) => table.labels(row).find(({ kind }) => kind === 'model');
  const sampleOf = (row: Row) => Number(table.text(row, 'sample'));
  const keyOf = (row: Row, { rater }: Label) =>
    JSON.stringify([table.itemKey(row), table.text(row, 'question'), rater]);
  const firsts = new Map<string, number>();
  forEachRow(table.source, table.rows(), (row) => {
    const label = modelsLabel(row);
    if (!label || ratingText(table, label) === '') return;
    const key = keyOf(row, label);
    firsts.set(key, Math.min(firsts.get(key) ?? Infinity, sampleOf(row)));
  });
  return (row) => {
    const label = modelsLabel(row);
    return !label || !(sampleOf(row) > (firsts.get(keyOf(row, label)) ?? Infinity));
  };
}

/** Returns a reader of how each row's item was drawn, where the rows that count are our own export of one set. */
function drawReader(table: MappedTable, isCounted: RowFilter): ((row: Row) => Rating['drawn']) | null {
  const { source } = table;
  if (!isDesignColumn(source.columns, 'inclusion')) return null;
  const [stratum, inclusion] = [source.columns.indexOf('stratum'), source.columns.indexOf('inclusion')];
  const probabilityOf = (row: Row) => parseNumber(textAt(row, inclusion));
  const counted = () => table.rows().filter(isCounted);
  if (!counted().some((row) => probabilityOf(row) < 1)) return null;
  if (new Set(counted().map((row) => table.text(row, 'set'))).size > 1) {
    noteOn(
      source,
      'it holds several sets, so the figures describe the items drawn. To weight one back to its set, choose it with --set.',
    );
    return null;
  }
  noteOn(
    source,
    'each item counts 1 / its inclusion probability. Until every drawn item has an answer, the study’s own figures can differ.',
  );
  return (row) => {
    if (textAt(row, inclusion) === '') return undefined;
    const probability = probabilityOf(row);
    if (probability > 0 && probability <= 1) return { stratum: textAt(row, stratum), probability };
    throw new Refusal(
      `the inclusion ${quoted(textAt(row, inclusion))} is not a probability above 0. Export the answers again.`,
    );
  };
}

/** Visits each label that counts, in the order of the rows. A `Refusal` from `visit` stops it, and names the row. */
export function forEachRating(table: MappedTable, choice: RowChoice, visit: (rating: Rating, row: Row) => void): void {
  const filters = choiceFilters(table, choice);
  if (table.has('excluded')) filters.push((row) => !meansYes(table.text(row, 'excluded')));
  const [voteUseOf, retired] = [voteUseFinder(table.source.columns), retiredColumnOf(table.source.columns)];
  if (voteUseOf) filters.push((row) => (choice.judge ? voteUseOf(row) !== null : voteUseOf(row) === 'first'));
  if (retired >= 0) filters.push((row) => !meansYes(textAt(row, retired)));
  const drawOf = drawReader(table, (row) => filters.every((keep) => keep(row)));
  if (table.has('sample') && !table.has('votes', 'labels')) filters.push(firstSampleFilter(table));
  const hasForms = table.has('question_form') && !choice.multiple;
  const repeats = new Set<string>();
  function isNewRepeat(row: Row, item: string, rater: string): boolean {
    const sample = table.text(row, 'sample');
    return Number(sample) > 0 && repeats.size < repeats.add(JSON.stringify([item, rater, sample])).size;
  }

  forEachRow(table.source, table.rows(), (row) => {
    for (const keep of filters) if (!keep(row)) return;
    const item = table.itemKey(row);
    for (const label of table.labels(row)) {
      const { rater, kind, unnamed } = label;
      const text = ratingText(table, label);
      const isJudge = choice.judge?.includes(rater);
      if (text === '' || (!isJudge && table.isMissingNumber(row, text))) continue;
      if (!isJudge && isOffScale(text, table.settings)) {
        if (kind === 'model') continue;
        throw new Refusal(
          `the label ${quoted(text)} by ${quoted(rater)} is not on the scale. Correct it, widen --scale, or drop it with --recode ${quoted(`${text}=`)}.`,
        );
      }
      if (item === '' || rater === '')
        throw new Refusal(`it has a label but no ${item === '' ? 'item id' : 'rater'}. Fill it in, or remove the row.`);
      if (hasForms && table.text(row, 'question_form').includes('"kind":"multiple"')) {
        throw new Refusal(
          'the question is a multiple choice, whose labels are lists. Measure it with juryroom agree, or juryroom report on the study.',
        );
      }
      const [isRepeat, isLater] = [table.isOwnExport && isNewRepeat(row, item, rater), voteUseOf?.(row) === 'later'];
      visit({ item, rater, kind, text, unnamed, isRepeat, isLater, drawn: drawOf?.(row) }, row);
    }
  });
}

/** Returns a reader of an item's own options, or else those that were shown. Equal lists are one array. */
export function optionReader(table: MappedTable): (row: Row) => readonly string[] | null {
  const known = new Map<string, string[]>();
  return (row) => {
    const own = table.options(row);
    const options = own.length > 0 ? own : cellList(table.cell(row, 'option_order')).sort();
    const key = JSON.stringify(options);
    if (!known.has(key)) known.set(key, options);
    return options.length > 0 ? known.get(key)! : null;
  };
}

export function describeSecondLabel(table: MappedTable, { rater, item }: Pick<Rating, 'rater' | 'item'>): string {
  if (table.has('votes', 'labels') && !table.has('question'))
    return `${quoted(rater)} has a second label on item ${quoted(item)}. Remove one or, if each row is an item of its own, add --map id=@row.`;
  const remedy = table.has('question') ? 'Remove one, or choose a question with --question.' : 'Remove one.';
  return `${quoted(rater)} has a second label on item ${quoted(item)}. ${remedy} If it takes two columns to tell items apart, use --map id=COLUMN,COLUMN.`;
}
