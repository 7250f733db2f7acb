import { choiceQuestion, FIRST_QUESTION_ID, type Question } from '../../shared/nouns/question.ts';
import { RaterKind } from '../../shared/nouns/rater.ts';
import { readVerdict } from '../../shared/tables/labels.ts';
import { cellList, cellText } from '../../shared/tables/table.ts';
import { foldLabel, quoted, quotedList } from '../../shared/text.ts';
import type { DraftItem } from './draft.ts';
import { type FilePlan, Refusal } from './plan.ts';
import type { IncomingAnswer } from './put-answer.ts';
import { readLabel, recoded } from './read-label.ts';
import type { MappedTable } from './table-row.ts';

/**
 * The question that a row names, by its name or wording. A new name is the first question's, if that has no name yet
 * and takes the label; otherwise it starts another question.
 */
export function questionNamed(plan: FilePlan, item: DraftItem, name: string, label: string): Question {
  const { set } = item;
  const { questions } = set.content;
  const first = questions[0]!;
  if (name === '') return first;
  const isNamed = (text: string | null) => text !== null && foldLabel(text) === foldLabel(name);
  const known =
    questions.find((each) => isNamed(each.name)) ?? questions.find((each) => isNamed(each.id) || isNamed(each.prompt));
  if (known) return known;
  if (isNamed(plan.draft.contentOf(item).prompt)) return first;

  const hasNoOptions = first.kind === 'single' && first.options.length === 0 && item.options === null;
  if (
    first.name === FIRST_QUESTION_ID &&
    (hasNoOptions || readLabel(item, first, recoded(plan, label)) || label === '')
  ) {
    first.name = name;
  } else if (set.content.optionsOpen) {
    questions.push(choiceQuestion({ id: name }));
  } else {
    const names = quotedList(questions.map((each) => each.name));
    throw new Refusal(
      `${quoted(set.content.name)} has no question ${quoted(name)}, only ${names}. Add it on the Questions screen.`,
    );
  }
  plan.draft.noteSetChanged(plan, set);
  return questions.find((each) => each.name === name)!;
}

function raterOf(plan: FilePlan, mapped: MappedTable, row: readonly unknown[]) {
  const isModel =
    mapped.columns('model').length > 0 && (mapped.columns('rater').length === 0 || mapped.text(row, 'rater') === '');
  if (isModel) return plan.draft.raterNamed(mapped.required(row, 'model'), 'model');
  const stated = foldLabel(mapped.text(row, 'kind'));
  const kind = stated === '' ? plan.settings.raterKind : RaterKind.safeParse(stated).data;
  if (kind === undefined) throw new Refusal(`the kind ${quoted(stated)} is not human, model or simulated.`);
  return plan.draft.raterNamed(mapped.required(row, 'rater'), kind);
}

function judgedOf(plan: FilePlan, mapped: MappedTable, row: readonly unknown[]): IncomingAnswer['judged'] {
  const text = recoded(plan, mapped.text(row, 'verdict'));
  if (text === '') return undefined;
  const verdict = readVerdict(text);
  if (verdict === null) {
    plan.noteStrayLabel(text, ['Correct', 'Incorrect', 'Not Attempted']);
    plan.warn('a verdict is not Correct, Incorrect or Not Attempted; it is kept as unparsed');
  }
  const reasoning = cellText(mapped.cell(row, 'reasoning')) || (verdict === null ? text : null);
  return { judge: plan.draft.raterNamed(mapped.text(row, 'judge') || 'judge', 'model'), verdict, reasoning };
}

function detailsOf(mapped: MappedTable, row: readonly unknown[]): IncomingAnswer['details'] {
  const seconds = mapped.number(row, 'seconds');
  const order = mapped.text(row, 'option_order');
  return {
    activeMs: seconds === null ? null : Math.min(Math.round(seconds * 1000), 2 ** 31 - 1),
    position: mapped.number(row, 'position', true),
    optionOrder: order === '' ? null : cellList(order),
    abstainOffered: /^(true|1|yes)$/i.test(mapped.text(row, 'abstain_offered')),
    toldCredit: mapped.number(row, 'told_credit'),
  };
}

/** A row's answers: one in a long table, one for each rater's column in a wide one. */
export function answersOf(
  plan: FilePlan,
  mapped: MappedTable,
  row: readonly unknown[],
  { item, questionName, rowNumber }: { item: DraftItem; questionName: string; rowNumber: number },
): IncomingAnswer[] {
  const sample = mapped.number(row, 'sample', true) ?? 0;
  const wide = mapped.columns('votes').flatMap((column): IncomingAnswer[] => {
    const label = cellText(row[column]);
    if (label.trim() === '' || mapped.header(column) === '') return [];
    const rater = plan.draft.raterNamed(mapped.header(column), plan.settings.raterKind);
    return [
      {
        item,
        question: questionNamed(plan, item, questionName, label),
        rater,
        sample: 0,
        label,
        response: '',
        row: rowNumber,
      },
    ];
  });
  if (mapped.columns('rater').length + mapped.columns('model').length === 0) return wide;

  const label = cellText(mapped.cell(row, 'label'));
  const rater = raterOf(plan, mapped, row);
  const judged = judgedOf(plan, mapped, row);
  if (judged && rater.kind !== 'model')
    throw new Refusal('a verdict is on a model’s reply. Map the column of names as the model.');
  const stated = foldLabel(mapped.text(row, 'state'));
  const answer: IncomingAnswer = {
    item,
    question: questionNamed(plan, item, questionName, label),
    rater,
    // A person has one voice on an item, however many rows.
    sample: rater.kind === 'model' ? sample : 0,
    label,
    response: cellText(mapped.cell(row, 'response')),
    state:
      judged && label === ''
        ? undefined
        : (['abstained', 'skipped', 'unparsed'] as const).find((state) => state === stated),
    judged,
    details: detailsOf(mapped, row),
    row: rowNumber,
  };
  return [...wide, answer];
}
