import { UserError } from '../../../shared/errors.ts';
import type { TableSettings } from '../../../shared/import-settings.ts';
import { textAt } from '../../../shared/tables/columns.ts';
import { MappedTable } from '../../../shared/tables/mapped-table.ts';
import { hasRole, type Mapping, mappingsByQuestion } from '../../../shared/tables/mapping.ts';
import type { ShapedTable } from '../../../shared/tables/shape.ts';
import { quotedList } from '../../../shared/text.ts';

type Settings = TableSettings & { set?: string; judge: readonly string[] };

/** Such a column is an ordinary facet, unless an item has rows under several of its values. */
const CRITERION_HEADER = /^(criterion|criteria|dimension|aspect)$/i;

/** A column's values, and whether they are criteria: some item has several, and they are asked of several items each. */
function valuesIn(file: MappedTable, column: number, { set }: Settings) {
  const itemsByValue = new Map<string, Set<string>>();
  for (const row of file.rows()) {
    const value = textAt(row, column);
    if (value === '' || (set !== undefined && file.has('set') && file.text(row, 'set') !== set)) continue;
    if (/"kind":"(multiple|text)"/.test(file.text(row, 'question_form'))) continue;
    itemsByValue.set(value, (itemsByValue.get(value) ?? new Set<string>()).add(file.itemKey(row)));
  }
  const askings = [...itemsByValue.values()].flatMap((items) => [...items]);
  const areCriteria = askings.length > new Set(askings).size && askings.length >= 2 * itemsByValue.size;
  return { values: [...itemsByValue.keys()], areCriteria };
}

/** The mapping, with a column that names a rubric's criteria taken as the question. */
export function withCriterionColumn(table: ShapedTable, mapping: Mapping, settings: Settings): Mapping {
  const isChosen = (header: string) => table.choices.some(({ column }) => column === header);
  const column = table.columns.findIndex((header) => CRITERION_HEADER.test(header) && !isChosen(header));
  if (column < 0 || hasRole(mapping, 'question')) return mapping;
  const asQuestion = mapping.with(column, 'question');
  return valuesIn(new MappedTable(table, asQuestion, settings), column, settings).areCriteria ? asQuestion : mapping;
}

export interface MappedFile {
  table: ShapedTable;
  roles: Mapping;
}

/** The questions that one file names, by its columns or in its rows. A column of each item's own wording names none. */
export function questionsOf({ table, roles }: MappedFile, settings: Settings): string[] {
  const byColumns = [...mappingsByQuestion(table, roles, table.choices)].flatMap(([name, mapping]) =>
    name !== '' && hasRole(mapping, 'label', 'labels', 'votes') ? [name] : [],
  );
  if (byColumns.length > 0 || !hasRole(roles, 'question')) return byColumns;
  const file = new MappedTable(table, roles, settings);
  const { values, areCriteria } = valuesIn(file, file.at.question, settings);
  return areCriteria || file.isOwnExport || values.length === 1 ? values : [];
}

/** The criteria of the files' rubric, in the order met. Files that name one question each are joined, however they word it. */
export function criteriaAmong(files: readonly MappedFile[], settings: Settings): string[] {
  const named = files.map((file) => questionsOf(file, settings));
  const isRubric = named.some(({ length }) => length > 1);
  if (!isRubric) return files.length === 1 ? named[0]! : [];
  const criteria = [...new Set(named.flat())];
  const holdsLabels = ({ table, roles }: MappedFile) =>
    hasRole(roles, 'label', 'labels', 'votes') || settings.judge.some((judge) => table.columns.includes(judge));
  const silent = files.find((file, place) => named[place]!.length === 0 && holdsLabels(file));
  if (!silent) return criteria;
  throw new UserError(
    'bad-input',
    `${silent.table.name} does not say which of ${quotedList(criteria)} its labels answer. Name that column with --map question=COLUMN, or choose one question with --question. If it holds no labels, set its columns aside with --map facet=COLUMN.`,
  );
}
