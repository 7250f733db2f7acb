import { numberIn } from '../../../shared/analysis/panel-ratings.ts';
import { Refusal, UserError } from '../../../shared/errors.ts';
import type { TableSettings } from '../../../shared/import-settings.ts';
import { ABSTAIN_LABEL } from '../../../shared/nouns/answer.ts';
import { plainText } from '../../../shared/nouns/item.ts';
import type { RaterKind } from '../../../shared/nouns/rater.ts';
import { decoded, type PlacedOptions } from '../../../shared/tables/coded.ts';
import { holdsProse, sharingColumns } from '../../../shared/tables/column-kinds.ts';
import { columnsNamed, noColumn, openingTexts, textAt } from '../../../shared/tables/columns.ts';
import { transcriptOf } from '../../../shared/tables/events.ts';
import { distinctLabels, meansAbstained } from '../../../shared/tables/labels.ts';
import { MappedTable } from '../../../shared/tables/mapped-table.ts';
import { columnsWith, hasRole, mapColumns, type Mapping } from '../../../shared/tables/mapping.ts';
import { withRowPerAnswer } from '../../../shared/tables/raters-in-rows.ts';
import * as ratings from '../../../shared/tables/ratings.ts';
import { type ColumnChoice, namesRaters, type Role, roleOfHeader } from '../../../shared/tables/roles.ts';
import { hasColumn, namesIn, type ShapedTable, shapeTable } from '../../../shared/tables/shape.ts';
import { cellText, namedNotes, type Table, Unclear } from '../../../shared/tables/table.ts';
import { compareText, quoted, quotedList } from '../../../shared/text.ts';
import { criteriaAmong, questionsOf, withCriterionColumn } from './file-criteria.ts';
import { isModelFacet } from './table-source.ts';

export interface JoinSettings extends TableSettings, ratings.RowChoice {
  judge: readonly string[];
}

/** All that the files say of one item. */
export class JoinedItem {
  /** By rater, with the file that they came from. A person has several only where a study kept a second rating. */
  readonly labels = new Map<string, { given: string[]; file: Table; isLater: boolean }>();
  readonly facets = new Map<string, string>();
  cluster: string | null = null;
  family: string | null = null;
  drawn: ratings.Rating['drawn'];
  options: readonly string[] | null = null;
  placed: PlacedOptions = [];
  model: string | null = null;
  length: number | null = null;
  /** Of a pair's two texts. */
  lengths: number[] | null = null;
  /** The judges that have a column beside it, even if their cell is blank. */
  readonly judgeColumns = new Set<string>();
}

interface Joined {
  items: Map<string, JoinedItem>;
  kinds: Map<string, RaterKind>;
  unnamed: Set<string>;
  /** Sets tell items apart only where every file has them. */
  usesSets: boolean;
}

const ITEM_ROLES: readonly Role[] = ['id', 'set', 'question', 'cluster', 'family', ...ratings.OPTION_ROLES];

/** The flags speak of all the files at once, so each choice goes to those that have its column. */
function shapeFile(file: Table, files: readonly Table[], settings: JoinSettings): ShapedTable {
  const isMeant = ({ column }: { column: string }) => {
    if (hasColumn(file, column)) return true;
    if (files.some((each) => hasColumn(each, column))) return false;
    throw noColumn(file, column);
  };
  const map = settings.map.flatMap((choice) => namesIn(files, choice.column).map((column) => ({ ...choice, column })));
  const shape = (own: Partial<JoinSettings>) =>
    shapeTable(
      file,
      { ...settings, map: map.filter(isMeant), where: settings.where.filter(isMeant), ...own },
      settings.judge,
    );
  const unnamed = shape({ rater: '', model: '' });
  const hasJudge = settings.judge.some((name) => columnsNamed(unnamed.columns, name).length > 0);
  if (settings.ratersInRows) return hasJudge ? unnamed : withRowPerAnswer(unnamed);
  if (settings.rater === '' && settings.model === '') return unnamed;
  // Of several files, `--rater` and `--model` name the one that has labels and does not say whose.
  const mapping = mapColumns({ ...unnamed, notes: [] }, unnamed.choices, { ratingsOnly: true });
  const saysWhose = hasRole(mapping, 'rater', 'model', 'labels') || (hasRole(mapping, 'votes') && files.length > 1);
  return saysWhose && files.length > 1 ? unnamed : shape({});
}

/** One column named as the rater holds a person's labels, unless it holds names and another column their labels. */
function asPeoplesLabels(file: ShapedTable, judges: readonly ColumnChoice[]): ColumnChoice[] {
  const named = file.choices.filter(({ role, column }) => role === 'rater' && !column.startsWith('@'));
  if (named.length !== 1 || file.choices.some(({ role }) => role === 'label')) return file.choices;
  const mapping = mapColumns({ ...file, notes: [] }, [...file.choices, ...judges], { ratingsOnly: true });
  const [own, ...ofJudges] = [named[0]!, ...judges].map(({ column }) => file.columns.indexOf(column));
  const hasLabels = [...columnsWith(mapping, 'label'), ...columnsWith(mapping, 'verdict')].some(
    (column) => !holdsProse(openingTexts(file, column)),
  );
  if (hasLabels && sharingColumns(file, [own!], ofJudges).length === 0) return file.choices;
  return file.choices.map((choice) => (choice === named[0] ? { ...choice, role: 'votes' } : choice));
}

/** The file's roles, with any judge's own column set aside. */
function mapFile(file: ShapedTable, files: readonly Table[], { map, judge }: JoinSettings): Mapping {
  const judgesIn = ({ columns }: Table) => judge.filter((each) => columns.includes(each));
  const aside = judgesIn(file).map((column) => ({ role: 'ignore' as const, column }));
  const choices = asPeoplesLabels(file, aside);
  // Beside a judge's column in a file of its own stand its reasons, which are no rater's labels.
  const isJudgeFile = aside.length > 0 && files.some((other) => judgesIn(other).length === 0);
  // Once --map has named people's columns, no other file's are guessed to be people too.
  const mayGuess = !isJudgeFile && !map.some(namesRaters);
  // Where no column is guessed to be a person's, there is no guess to explain.
  const mapping = mapColumns(mayGuess ? file : { ...file, notes: [] }, [...choices, ...aside], { ratingsOnly: true });
  const renamed = (roles: Partial<Record<Role, Role>>) => mapping.map((role) => roles[role] ?? role);
  // With no column of labels beside it, a column such as "annotator" holds them.
  if (hasRole(mapping, 'rater'))
    return hasRole(mapping, 'label', 'response', 'verdict', 'gold') ? mapping : renamed({ rater: 'votes' });
  if (hasRole(mapping, 'judge') && hasRole(mapping, 'verdict'))
    return renamed({ judge: 'rater', verdict: 'label', label: 'ignore' });
  if (hasRole(mapping, 'judge') && hasRole(mapping, 'label')) return renamed({ judge: 'rater' });
  if (choices.some(namesRaters)) return mapping;
  // In a file of items, a lone column such as "system" says whose work they are.
  const [lone = -1, ...more] = columnsWith(mapping, 'votes');
  if (more.length === 0 && hasRole(mapping, 'text') && isModelFacet(file.columns[lone] ?? ''))
    return renamed({ votes: 'facet' });
  const isNamed = file.columns.map(
    (header, column) => mapping[column] !== 'ignore' && roleOfHeader(header)?.role === 'votes',
  );
  return mapping.map((role, column) => (isNamed[column] ? 'votes' : role === 'votes' && !mayGuess ? 'facet' : role));
}

const isLong = (file: MappedTable) =>
  file.has('rater') || (file.has('model') && file.has('label') && !file.has('votes', 'labels'));

const plainLabel = (text: string) => (meansAbstained(text) ? ABSTAIN_LABEL : String(numberIn(text) ?? text));

/** Labels are checked against options later, since a judge's stray label is unparsed and not an error. */
function addLabels(
  joined: Joined,
  file: ShapedTable,
  mapping: Mapping,
  settings: JoinSettings,
  ofJudges?: { mayRecur: boolean },
): void {
  // A judge's column has been named, so nothing about it is a guess.
  const named = ofJudges ? settings.judge.map((column) => ({ role: 'votes' as const, column })) : file.choices;
  const table = ratings.ratedTable(file, mapping, named, settings);
  const mayRecur = ofJudges?.mayRecur;
  const optionsOf = table.has(...ratings.OPTION_ROLES) && ratings.optionReader(table);
  const choiceOf = (role: 'set' | 'question') => (table.has(role) ? settings[role] : undefined);
  const choice = { set: choiceOf('set'), question: choiceOf('question'), judge: settings.judge };
  const rated = new Set<JoinedItem>();
  const seen = new Set<string>();
  ratings.forEachRating(table, choice, (rating, row) => {
    const { rater, kind, isRepeat, isLater } = rating;
    const key = joined.usesSets ? rating.item : table.id(row);
    const item = joined.items.get(key) ?? new JoinedItem();
    const label = plainLabel(rating.text);
    const own = item.labels.get(rater) ?? { given: [], file, isLater };
    if (own.file !== file) {
      throw new UserError(
        'bad-input',
        `${file.name}: ${quoted(rater)} already has a label on item ${quoted(rating.item)} in ${own.file.name}. Remove one, or rename the rater.`,
      );
    }
    if (mayRecur && own.given[0] === label) return;
    if (own.given.length > 0 && !isRepeat) throw new Refusal(ratings.describeSecondLabel(table, rating));
    own.given.push(label);
    item.labels.set(rater, own);
    item.cluster ??= table.text(row, 'cluster') || null;
    item.family ??= table.text(row, 'family') || null;
    item.drawn ??= rating.drawn;
    if (optionsOf) item.options ??= optionsOf(row);
    if (item.placed.length === 0 && !table.isOwnExport) item.placed = table.placedOptions(row);
    if (rating.unnamed) joined.unnamed.add(rater);
    joined.items.set(key, item);
    joined.kinds.set(rater, kind ?? joined.kinds.get(rater) ?? 'human');
    rated.add(item);
    if (label !== ABSTAIN_LABEL) seen.add(label);
  });
  // As for `agree`, an item whose options are left blank has the labels seen.
  const labelsSeen = distinctLabels([...seen].sort(compareText));
  if (optionsOf) for (const item of rated) item.options ??= labelsSeen;
}

/** A conversation is measured by its words, and not by the JSON around them. */
function lengthOfText(cell: unknown): number {
  const turns = Array.isArray(cell) ? transcriptOf(cell) : null;
  return (turns ? plainText(turns) : cellText(cell)).trim().length;
}

/** What errors can be split by: whose work was judged, its length, and the facets. */
function addDetails({ items, usesSets }: Joined, file: MappedTable, { set, judge }: JoinSettings): void {
  const judgeColumns = judge.filter((name) => file.source.columns.includes(name));
  const texts = file.has('first') && file.has('second') ? (['first', 'second'] as const) : null;
  const hasJudgedModel = file.has('votes', 'labels') || !file.has('label') || (file.has('rater') && !file.has('kind'));
  const model = file.mapping.findIndex(
    (role, column) => (role === 'model' && hasJudgedModel) || (role === 'facet' && isModelFacet(file.header(column))),
  );
  const judged = file.columns(file.has('response') ? 'response' : 'text');
  const others = [model, ...file.varyingAmong(file.columns('facet'))];
  const facets = file.columns('facet').filter((column) => !others.includes(column));
  for (const row of file.rows()) {
    const item = items.get(usesSets ? file.itemKey(row) : file.id(row));
    if (!item || (set !== undefined && file.has('set') && file.text(row, 'set') !== set)) continue;
    if (item.family === null) item.cluster ??= file.groups(row).cluster;
    item.model ??= textAt(row, model) || null;
    for (const [facet, writer] of file.writers(row)) if (writer !== '') item.facets.set(facet, writer);
    if (judged.length > 0) item.length ??= judged.reduce((sum, column) => sum + textAt(row, column).length, 0);
    item.lengths ??= texts?.map((role) => lengthOfText(file.cell(row, role))) ?? null;
    for (const name of judgeColumns) item.judgeColumns.add(name);
    for (const column of facets)
      if (textAt(row, column)) item.facets.set(file.header(column), textAt(row, column).normalize('NFC'));
  }
}

function mapFiles(sources: readonly Table[], given: JoinSettings) {
  const tables = sources.map((source) => shapeFile(source, sources, given));
  const columns = tables.flatMap((table) => table.columns);
  // As with --map, a column may be named in any case.
  const judges = [...new Set(given.judge.map((name) => columns[columnsNamed(columns, name)[0] ?? -1] ?? name))];
  const settings = { ...given, judge: judges };
  const mapped = tables.map((table) => ({
    table,
    roles: withCriterionColumn(table, mapFile(table, tables, settings), settings),
  }));
  return { tables, columns, judges, mapped };
}

export function criteriaIn(sources: readonly Table[], given: JoinSettings): string[] {
  const { mapped, judges } = mapFiles(sources, given);
  return criteriaAmong(mapped, { ...given, judge: judges });
}

/** Reads every file as `agree` does, and joins them on the item id. A judge is a rater's name, or a column's. */
export function joinFiles(sources: readonly Table[], given: JoinSettings) {
  const { tables, columns, judges, mapped } = mapFiles(sources, given);
  // A file may hold only some of a rubric's criteria.
  const named = mapped.map((file) => (given.question === undefined ? [] : questionsOf(file, given)));
  const isAsked = (questions: readonly string[]) => questions.includes(given.question ?? '');
  const wanted = mapped.filter((_, at) => !named.some(isAsked) || named[at]!.length === 0 || isAsked(named[at]!));
  const files = wanted.map(({ table, roles }) => {
    const { mapping, isByColumns } = ratings.mappingOfQuestion(table, roles, table.choices, given.question);
    const settings = { ...given, judge: judges, question: isByColumns ? undefined : given.question };
    return { table, settings, file: new MappedTable(table, mapping, settings) };
  });
  const usesSets = files.every(({ file }) => file.has('set'));
  const joined: Joined = { items: new Map(), kinds: new Map(), unnamed: new Set(), usesSets };
  for (const { table, file, settings } of files) {
    const { mapping } = file;
    if (files.length > 1 && !file.has('id')) {
      throw new Unclear(
        `${table.name}, header: no column holds the item id, which the files are joined on. Its columns are ${quotedList(table.columns, 20)}. ` +
          'Choose one with --map id=COLUMN or, if the files have the same items in the same order, join them by row.',
        { map: [{ role: 'id', column: '@row' }] },
      );
    }
    if (isLong(file) || file.has('votes', 'labels')) addLabels(joined, table, mapping, settings);
    const ofJudges = mapping.map((role, column) =>
      judges.includes(file.header(column)) ? 'votes' : ITEM_ROLES.includes(role) ? role : 'ignore',
    );
    // A long table repeats a judge's column on each of an item's rows.
    if (hasRole(ofJudges, 'votes')) addLabels(joined, table, ofJudges, settings, { mayRecur: isLong(file) });
  }
  for (const { file, settings } of files) addDetails(joined, file, settings);
  for (const { labels, placed } of joined.items.values()) {
    const options = placed.length === 0 && given.coded ? (given.order ?? []) : placed;
    for (const own of labels.values()) own.given = own.given.map((label) => decoded(label, options, given.coded));
  }
  return { ...joined, judges, columns, notes: tables.flatMap(namedNotes) };
}
