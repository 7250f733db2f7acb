import { stemOf } from '../../../shared/file-stems.ts';
import { once } from '../../../shared/once.ts';
import { distinctLabels, meansYes, recoded } from '../../../shared/tables/labels.ts';
import { textAt } from '../../../shared/tables/columns.ts';
import { MappedTable } from '../../../shared/tables/mapped-table.ts';
import { hasRole, type Mapping } from '../../../shared/tables/mapping.ts';
import { retiredColumnOf, voteUseFinder } from '../../../shared/tables/own-export.ts';
import { ANSWER_ROLES, ITEM_TEXT_ROLES, roleOfHeader } from '../../../shared/tables/roles.ts';
import { placeOf } from '../../../shared/tables/table.ts';
import { quoted } from '../../../shared/text.ts';
import { itemFinder } from './find-item.ts';
import type { FilePlan } from './plan.ts';
import { checkAnswer, keepAll } from './put-answer.ts';
import { type Checked, checkItem } from './put-item.ts';
import { keepRetired } from './put-retirement.ts';
import { reviewLabels } from './review-labels.ts';
import { answersOf } from './table-answers.ts';
import { itemReader } from './table-items.ts';
import { defaultSetName, setFinder } from './table-sets.ts';

/** The roles found tell the kind of table. Items go first, and people's labels before models', which never define options. */
export function describeTable(mapping: Mapping): { name: string; order: number } {
  const answers = hasRole(mapping, 'model') ? 'model answers' : 'labels';
  if (!hasRole(mapping, ...ITEM_TEXT_ROLES)) return { name: answers, order: hasRole(mapping, 'model') ? 3 : 2 };
  return { name: hasRole(mapping, ...ANSWER_ROLES) ? `items and ${answers}` : 'items', order: 1 };
}

/** Plans a table of items, of answers, or of both. A row is taken whole or not at all. */
export function planTable(plan: FilePlan, mapped: MappedTable, mappings: ReadonlyMap<string, Mapping>): void {
  const { draft, settings } = plan;
  const byQuestion = new Map(
    Array.from(mappings, ([name, own]) => [name, new MappedTable(mapped.source, own, settings)]),
  );
  const labelled = [...byQuestion].filter(([, columns]) => columns.has('label', 'votes', 'labels', 'swapped'));
  const answered = labelled.length > 0 || !mapped.has(...ANSWER_ROLES) ? labelled : [['', mapped] as const];
  const readItem = mapped.has(...ITEM_TEXT_ROLES) ? itemReader(plan, mapped, byQuestion) : null;
  const fallbackSet = readItem && settings.set === '' ? defaultSetName(plan, mapped) : '';
  const setNamed = setFinder(plan, mapped);
  const findItem = itemFinder(draft);
  if (readItem) {
    const golds = () => new Set(mapped.rows().map((row) => recoded(plan, byQuestion.get('')!.text(row, 'gold'))));
    plan.listGolds = once(() => distinctLabels([...golds()]));
  }
  const goldHeader = mapped.header(byQuestion.get('')!.at.gold);
  if (readItem && goldHeader !== '' && !/gold/i.test(goldHeader))
    plan.warn(`the column ${quoted(goldHeader)} is read as the gold`);
  const exclusion = mapped.columns('facet').find((column) => roleOfHeader(mapped.header(column))?.role === 'excluded');
  if (!readItem && exclusion !== undefined) {
    plan.warn(
      `the column ${quoted(mapped.header(exclusion))} is not read, so every row counts. If it marks raters to exclude, map it (--map excluded=COLUMN).`,
    );
  }
  if (!mapped.has('id')) {
    plan.warn(
      `no column is the id, so the items are ${quoted(`${stemOf(plan.name)}/1`)} and so on. If other files have the same items in the same order, use --map id=@row for all.`,
    );
  }

  // Among answers, the mark may be for the question alone.
  const retiredAt = readItem ? retiredColumnOf(mapped.source.columns) : -1;
  const voteUseOf = voteUseFinder(mapped.source.columns);
  if (voteUseOf && mapped.rows().some((row) => voteUseOf(row) !== 'first')) {
    plan.warn(
      'it holds answers of a pilot or a withdrawn round, or later votes of a round that stopped early. Rounds are not imported, so a new study counts them like any other. To keep the same figures, copy the study.',
    );
  }
  for (const row of mapped.rows()) {
    plan.row(placeOf(mapped.source, row.number), mapped.source.estimateRows(), () => {
      const setName = settings.set || mapped.text(row, 'set') || fallbackSet;
      const set = readItem && setNamed(setName);
      const checkedItem = set && checkItem(plan, set, readItem(row, set), row.number);
      const item = checkedItem?.item ?? findItem(mapped.id(row) || mapped.refuseBlank('id'), setName);
      const answers = answered.flatMap(([name, columns]) => {
        if (name !== '' && columns.has('label') && columns.text(row, 'label') === '') return [];
        // Beside an item's text, the question column is its wording; among answers alone, it says which question.
        return answersOf(plan, columns, row, item, name || (readItem ? '' : columns.text(row, 'question')));
      });
      const checked: Checked[] = answers.map((answer) => checkAnswer(plan, answer));
      if (!checkedItem && checked.length === 0) return plan.skip('blank');
      if (retiredAt >= 0 && meansYes(textAt(row, retiredAt))) keepRetired(plan, item);
      return keepAll(checkedItem ? [checkedItem, ...checked] : checked);
    });
  }
  for (const [reason, count] of mapped.source.skips ?? []) plan.skipRows(reason, count);
  reviewLabels(plan);
}
