import { AnswerState } from '../nouns/answer.ts';
import { RaterKind } from '../nouns/rater.ts';
import { foldLabel, quoted, quotedList } from '../text.ts';
import {
  areItemHeaders,
  lacksHeader,
  sharingColumns,
  summaryColumns,
  textColumns,
  variesAsItems,
} from './column-kinds.ts';
import { findColumns, headingOf, listColumns, openingRows, openingTexts } from './columns.ts';
import { FACET_PREFIX, isDesignColumn, retiredColumnOf, isOwnExport } from './own-export.ts';
import { proposeChoices, proposeLabels } from './proposals.ts';
import {
  ANSWER_ROLES,
  type ColumnChoice,
  isBookkeeping,
  ITEM_TEXT_ROLES,
  namesRaters,
  QUESTION_ROLES,
  REPEATABLE_ROLES,
  type Role,
  roleOfHeader,
} from './roles.ts';
import { cellText, noteOn, type Table, Unclear, Unrecognised } from './table.ts';

/** One role for each column of a table. */
export type Mapping = Role[];

const ANSWER_DETAIL_ROLES: readonly Role[] = ['seconds', 'model', 'sample', 'judge', 'reasoning', 'kind', 'state'];

export const hasRole = (mapping: Mapping, ...roles: readonly Role[]): boolean =>
  roles.some((role) => mapping.includes(role));

export const columnsWith = (mapping: Mapping, role: Role): number[] =>
  mapping.flatMap((each, column) => (each === role ? [column] : []));

/** Common words, such as "kind", are a role only where the values fit it. */
function fitsValues(table: Table, column: number, role: Role): boolean {
  const allowed: readonly string[] | null =
    role === 'kind' ? RaterKind.options : role === 'state' ? AnswerState.options : null;
  if (allowed)
    return table
      .rows()
      .take(100)
      .every(({ cells }) => allowed.includes(foldLabel(cellText(cells[column]))));
  return ['blocks', 'position', 'answered_at', 'excluded'].includes(role) ? isOwnExport(table.columns) : true;
}

/** Several columns headed "option" are an option each. */
function guessOfHeading(heading: string, isRepeated: boolean) {
  return roleOfHeader(isRepeated && /^options?$/i.test(heading) ? 'option 1' : heading);
}

function guessByHeader(table: Table, chosen: ReadonlyMap<number, Role>): Mapping {
  const mapping = table.columns.map(
    (header, column): Role =>
      chosen.get(column) ??
      (isDesignColumn(table.columns, header) || column === retiredColumnOf(table.columns) ? 'ignore' : 'facet'),
  );
  const chosenRoles = new Set(chosen.values());
  // Naming the raters' columns leaves out any other that merely looks like one.
  if (chosenRoles.has('rater') || chosenRoles.has('labels')) chosenRoles.add('votes');
  if (chosenRoles.has('option') || chosenRoles.has('options')) chosenRoles.add('option').add('options');
  const guesses = table.columns.flatMap((header, column) => {
    if (chosen.has(column) || header.startsWith(FACET_PREFIX)) return [];
    const heading = headingOf(table.columns, column);
    const guess = guessOfHeading(heading, heading !== header);
    const fits = guess && !chosenRoles.has(guess.role) && fitsValues(table, column, guess.role);
    return fits ? [{ ...guess, column, heading }] : [];
  });
  const headings = new Map<Role, string>();
  for (const { role, column, heading } of guesses.sort((a, b) => a.rank - b.rank)) {
    if (!headings.has(role)) headings.set(role, heading);
    if (role === 'option' || role === 'votes' || headings.get(role) === heading) mapping[column] = role;
  }
  return mapping;
}

/** A "subject" that several items have is their topic, and not their id. */
function isTopic(table: Table, column: number): boolean {
  if (foldLabel(table.columns[column]!) !== 'subject') return false;
  const subjects = openingTexts(table, column);
  return new Set(subjects).size < subjects.length;
}

/** Whether each row is a named judge's verdict on the item itself, which makes it that model's answer. */
function namesJudges(table: Table, mapping: Mapping): boolean {
  const [judge, verdict] = [mapping.indexOf('judge'), mapping.indexOf('verdict')];
  if (judge < 0 || verdict < 0 || hasRole(mapping, 'rater', 'model', 'response', 'votes', 'labels')) return false;
  // A column headed "judge" may hold its labels instead.
  return sharingColumns(table, [judge], [verdict]).length === 0;
}

/** A column such as `verdict_swapped` holds the verdicts in the other order, unless it is only a flag of that name. */
function guessSwapped(table: Table, mapping: Mapping, chosen: ReadonlyMap<number, Role>): void {
  const named = columnsWith(mapping, 'facet').filter(
    (column) =>
      !chosen.has(column) &&
      /swap.*(verdict|label|winner|judg)|(verdict|label|winner|judg).*swap/i.test(table.columns[column]!),
  );
  const [column, another] = sharingColumns(table, named, columnsWith(mapping, 'label'));
  if (column === undefined || another !== undefined) return;
  mapping[column] = 'swapped';
  noteOn(
    table,
    `the column ${quoted(table.columns[column]!)} is read as the verdict with the texts swapped, naming the winner by its original place.`,
  );
}

/** Of the columns left over in a wide table, those that are raters'. A note says why any other is not. */
function guessRaters(table: Table, mapping: Mapping, candidates: readonly number[], ratingsOnly: boolean): number[] {
  const summaries = summaryColumns(table, candidates, columnsWith(mapping, 'votes'));
  const rest = candidates.filter((column) => !summaries.includes(column));
  const found = textColumns(table, rest);
  // In a study each item may have options of its own, so that one rater's labels never repeat.
  const texts = found.length < rest.length || ratingsOnly || mapping.includes('votes') ? found : [];
  for (const [columns, what] of [
    [summaries, 'summaries of the other columns'],
    [texts, 'something other than labels'],
  ] as const) {
    if (columns.length === 0) continue;
    const names = quotedList(columns.map((column) => table.columns[column]!));
    noteOn(
      table,
      `not read as raters, as they hold ${what}: ${names}. To choose the raters, use --map rater=COLUMN,COLUMN.`,
    );
  }
  return rest.filter((column) => !texts.includes(column));
}

/**
 * Gives every column a role: the owner's choices first, then by header. With `ratingsOnly`, as for `agree`, a table
 * with no rater column is always read as wide.
 */
export function mapColumns(table: Table, choices: readonly ColumnChoice[], { ratingsOnly = false } = {}): Mapping {
  const chosen = new Map(
    choices.flatMap(({ role, column }) => findColumns(table, column).map((index) => [index, role] as const)),
  );
  const mapping = guessByHeader(table, chosen);
  const has = (...roles: readonly Role[]) => hasRole(mapping, ...roles);
  const count = (role: Role) => columnsWith(mapping, role).length;
  const reassign = (from: Role, to: Role, evenIfChosen = false) => {
    for (const column of columnsWith(mapping, from)) if (evenIfChosen || !chosen.has(column)) mapping[column] = to;
  };

  // `--map rater=` on several columns, or with no label column, names the raters of a wide table. A row's place names one.
  const namedRaters = choices.filter(({ role, column }) => role === 'rater' && !column.startsWith('@')).length;
  if (count('rater') > 1 || (namedRaters === 1 && !has('label', 'response', 'verdict', 'gold')))
    reassign('rater', 'votes', true);
  const asksSeveral = choices.some(({ role, question }) => role === 'label' && question);
  if (count('label') > 1 && !asksSeveral && !has('rater', 'model')) reassign('label', 'votes', true);
  if (has('labels')) reassign('rater', 'facet');

  if (namesJudges(table, mapping)) {
    // Without a study, that column may name people too, so the command settles who is who.
    if (ratingsOnly && has(...ITEM_TEXT_ROLES)) return mapping;
    if (!ratingsOnly) {
      reassign('label', has('gold') || !has(...ITEM_TEXT_ROLES) ? 'facet' : 'gold', true);
      reassign('judge', 'model', true);
      reassign('verdict', 'label', true);
    }
  }

  if (has('rater') || (has('model') && has('label', 'response', 'verdict', 'swapped'))) {
    reassign('votes', 'facet');
    if (has('model') && !has('swapped') && !ratingsOnly) guessSwapped(table, mapping, chosen);
    if (!has('label', 'verdict', 'model', 'kind')) reassign('response', 'label');
    return mapping;
  }
  if (has(...ITEM_TEXT_ROLES)) {
    // With nobody named as giving it, an item's label is its gold.
    reassign('label', has('gold', 'votes', 'labels') ? 'facet' : 'gold');
    for (const role of ['response', 'verdict', ...ANSWER_DETAIL_ROLES] as const) reassign(role, 'facet');
    if (has('id') && isTopic(table, mapping.indexOf('id'))) reassign('id', 'facet');
  }
  const couldBeItems = has(...ITEM_TEXT_ROLES, 'options', 'option', 'gold') && !ratingsOnly;
  if (!couldBeItems && !choices.some(namesRaters) && !has('label', 'response', 'verdict') && count('votes') < 2) {
    const leftOver = columnsWith(mapping, 'facet').filter(
      (column) => !chosen.has(column) && !isBookkeeping(table.columns[column]!),
    );
    reassign('judge', 'votes');
    for (const column of guessRaters(table, mapping, leftOver, ratingsOnly)) mapping[column] = 'votes';
  }
  return mapping;
}

/** The mapping as each question that a choice names sees it, and under the blank name, that of the other columns. */
export function mappingsByQuestion(table: Table, mapping: Mapping, choices: readonly ColumnChoice[]) {
  const placed = choices
    .filter(({ role }) => QUESTION_ROLES.includes(role))
    .flatMap(({ role, column, question = '' }) => findColumns(table, column).map((at) => ({ role, at, question })))
    // Several columns of labels, with no column of names, have been found to be a rater's each.
    .map((choice) =>
      choice.role === 'label' && mapping[choice.at] === 'votes' ? { ...choice, role: mapping[choice.at]! } : choice,
    );
  const mappingFor = (name: string) =>
    mapping.map((role, column): Role => {
      const here = placed.filter(({ at }) => at === column);
      const isAnothers = here.length > 0 || (name !== '' && [...QUESTION_ROLES, ...ANSWER_ROLES].includes(role));
      return here.findLast(({ question }) => question === name)?.role ?? (isAnothers ? 'ignore' : role);
    });
  return new Map(['', ...placed.map(({ question }) => question)].map((name) => [name, mappingFor(name)]));
}

/** The columns that are raters' only because nothing else was made of them. */
function guessedRaters(table: Table, mapping: Mapping, choices: readonly ColumnChoice[]): number[] {
  if (choices.some(namesRaters)) return [];
  return columnsWith(mapping, 'votes').filter((column) => !roleOfHeader(headingOf(table.columns, column)));
}

/** Whether the columns taken for raters' are more likely items, with a person in each row. */
function liesSideways(table: Table, mapping: Mapping, guessed: readonly number[]): boolean {
  const isKeyed = table.columns[mapping.indexOf('id')] === '@key';
  return (
    areItemHeaders(table, guessed) ||
    variesAsItems(table, guessed) ||
    (isKeyed && guessed.length > openingRows(table).length)
  );
}

/** Refuses to take columns for raters' where the table keeps people's labels in another way. */
function checkGuessedRaters(table: Table, mapping: Mapping, guessed: readonly number[], ratingsOnly: boolean): void {
  if (guessed.length === 0) return;
  const [found] = proposeLabels(table, mapping);
  const names = guessed.map((column) => table.columns[column]!);
  const remedy = 'If they are raters, name them with --map rater=COLUMN,COLUMN.';
  const vary = guessed.every((column) => new Set(openingTexts(table, column)).size > 1);
  const shareLabels = vary && sharingColumns(table, guessed, columnsWith(mapping, 'votes')).length === guessed.length;
  const areCounts = found?.role === 'counts' && found.column.split(',').some((name) => names.includes(name));
  if (areCounts || (found && !shareLabels)) {
    const cause = areCounts
      ? `the columns ${quotedList(found.column.split(','), 3)} seem to count the people who gave each label.`
      : `people’s labels seem to be in ${quoted(found.column)}, and not in ${
          quotedList(
            names.filter((name) => name !== found.column),
            3,
          ) || 'a column each'
        }.`;
    throw new Unrecognised(`${table.name}, header: ${cause}`, remedy, proposeChoices(table, mapping, ratingsOnly));
  }
  if (liesSideways(table, mapping, guessed)) {
    throw new Unclear(
      `${table.name}, header: the columns ${quotedList(names, 2)} look like items, with a row for each person. ${remedy}`,
      { ratersInRows: true },
    );
  }
}

/** Rows can stand for items where they hold the items' text, or where no column taken for a rater's could be the id. */
function rowsAreItems(table: Table, mapping: Mapping, guessed: readonly number[], ratingsOnly: boolean): boolean {
  const isWide = hasRole(mapping, 'votes', 'labels');
  if (!ratingsOnly || !isWide) return hasRole(mapping, ...ITEM_TEXT_ROLES);
  const sharing = sharingColumns(table, guessed, columnsWith(mapping, 'votes'));
  return guessed.length === 0 || (sharing.length === guessed.length && !lacksHeader(table));
}

/** Throws unless the mapping makes a table that can be read, and then proposes what would. */
export function checkMapping(
  table: Table,
  mapping: Mapping,
  choices: readonly ColumnChoice[],
  { ratingsOnly = false, byQuestion = [mapping] } = {},
): void {
  const { name: fileName, columns } = table;
  const has = (...roles: readonly Role[]) => hasRole(mapping, ...roles);
  const missing = (what: string, remedy: string) =>
    new Unrecognised(
      `${fileName}, header: no column holds ${what}.`,
      `Its columns are ${listColumns(columns)}. Choose one with --map ${remedy}, or in the app’s preview.`,
      proposeChoices(table, mapping, ratingsOnly),
    );
  for (const roles of byQuestion) {
    const doubled = roles.find((role, column) => !REPEATABLE_ROLES.includes(role) && roles.indexOf(role) !== column);
    if (!doubled) continue;
    const names = columns.filter((_, column) => roles[column] === doubled);
    const proposal = names.map((column, at): ColumnChoice => ({
      role: at === 0 || doubled === 'label' ? doubled : 'ignore',
      column,
      ...(doubled === 'label' && { question: column }),
    }));
    throw new Unclear(`${fileName}: only one column can be the ${doubled}, and ${quotedList(names)} are.`, {
      map: proposal,
    });
  }
  const guessed = guessedRaters(table, mapping, choices);
  if (has('id') || !lacksHeader(table)) checkGuessedRaters(table, mapping, guessed, ratingsOnly);
  if (has('first') !== has('second'))
    throw missing('the other text of the pair', `${has('first') ? 'second' : 'first'}=COLUMN`);
  if (!has('id') && !rowsAreItems(table, mapping, guessed, ratingsOnly)) throw missing('the item id', 'id=COLUMN');
  if (has('rater') && !has(...ANSWER_ROLES)) throw missing('the label', 'label=COLUMN');
  if (has('model') && !has(...ANSWER_ROLES, ...ITEM_TEXT_ROLES)) throw missing('the label or response', 'label=COLUMN');
  if (has('swapped') && !has('rater', 'model'))
    throw missing('the judge’s name', 'model=COLUMN, name it with --model NAME');
  if (has('label', 'response', 'verdict') && !has('rater', 'model', 'votes', 'labels')) {
    // An "answer" beside a text that was not recognised is the gold.
    if (!ratingsOnly && proposeChoices(table, mapping)?.map?.some(({ role }) => role === 'text'))
      throw missing('the items’ text or events', 'text=COLUMN');
    throw missing('the rater or model', 'rater=COLUMN, name them with --rater NAME or --model NAME');
  }
  if (ratingsOnly && !has('label', 'votes', 'labels'))
    throw missing('labels', 'label=COLUMN, one for each rater with --map rater=COLUMN');
  if (!has(...ITEM_TEXT_ROLES, ...ANSWER_ROLES)) throw missing('the items’ text or events', 'text=COLUMN');
}
