import type { z } from 'zod';
import { Refusal } from '../../../shared/errors.ts';
import { readVerdict, verdictWord } from '../../../shared/models/read-verdict.ts';
import { optionsFor, Question } from '../../../shared/nouns/question.ts';
import { isPlaceholder, matchOption, meansYes, recoded } from '../../../shared/tables/labels.ts';
import type { MappedTable } from '../../../shared/tables/mapped-table.ts';
import { MoreVerdicts } from '../../../shared/tables/own-export.ts';
import type { Role } from '../../../shared/tables/roles.ts';
import { cellList, cellText, cellValue, type Row } from '../../../shared/tables/table.ts';
import { type DraftItem, type IncomingAnswer, UNWRITTEN } from './draft-rows.ts';
import { questionNamed } from './find-question.ts';
import type { FilePlan } from './plan.ts';
import { withSwapped } from './table-swapped.ts';

const DETAIL_ROLES = ['seconds', 'position', 'option_order', 'abstain_offered', 'told_credit', 'answered_at'] as const;

/** One of the cells that our own export fills with JSON. */
function structuredCell<Value>(mapped: MappedTable, row: Row, role: Role, schema: z.ZodType<Value>) {
  if (mapped.text(row, role) === '') return undefined;
  const parsed = schema.safeParse(cellValue(mapped.cell(row, role)));
  if (parsed.success) return parsed.data;
  throw new Refusal(`the ${role} cell is damaged. Clear it to import the rest of the row.`);
}

function judgedOf(plan: FilePlan, mapped: MappedTable, row: Row): IncomingAnswer['judged'] {
  const text = recoded(plan, mapped.text(row, 'verdict'));
  if (text === '') return undefined;
  const verdict = readVerdict(text);
  if (verdict === null && text !== 'unparsed') {
    plan.noteStrayLabel(text, ['Correct', 'Incorrect', 'Not Attempted']);
    plan.warn('a verdict is not Correct, Incorrect or Not Attempted; it is kept as unparsed');
  }
  const judgesWords = verdictWord(text) || text === 'unparsed' ? '' : text;
  const reasoning = [cellText(mapped.cell(row, 'reasoning')), judgesWords].filter(Boolean).join('\n\n') || null;
  return { judge: plan.draft.raterNamed(mapped.text(row, 'judge') || 'judge', 'model'), verdict, reasoning };
}

function detailsOf(mapped: MappedTable, row: Row): IncomingAnswer['details'] {
  if (!DETAIL_ROLES.some((role) => mapped.at[role] >= 0)) return undefined;
  const time = Date.parse(mapped.text(row, 'answered_at'));
  const seconds = mapped.number(row, 'seconds');
  const order = mapped.text(row, 'option_order');
  return {
    activeMs: seconds === null ? null : Math.min(Math.round(seconds * 1000), 2 ** 31 - 1),
    position: mapped.number(row, 'position', true),
    optionOrder: order === '' ? null : cellList(order),
    abstainOffered: meansYes(mapped.text(row, 'abstain_offered')),
    toldCredit: mapped.number(row, 'told_credit'),
    createdAt: Number.isNaN(time) ? undefined : new Date(time).toISOString(),
  };
}

/** A long table's answer with all else that its row says of it, once for each judge's verdict. */
function withDetails(plan: FilePlan, mapped: MappedTable, row: Row, plain: IncomingAnswer): IncomingAnswer[] {
  const { item, question, rater, label, state } = plain;
  const sample = mapped.number(row, 'sample', true) ?? 0;
  const judged = judgedOf(plan, mapped, row);
  const isKindGiven = mapped.text(row, 'kind') !== '';
  if (judged && rater.kind !== 'model' && !isKindGiven) {
    throw new Refusal(
      'a verdict is on a model’s reply. Map the column of names as the model or, if a person wrote this, add a kind column that says human.',
    );
  }
  // A model that labels the item itself is a judge, and its reasoning is kept as what it wrote.
  const reasoning = rater.kind === 'model' && label !== '' && !judged ? cellText(mapped.cell(row, 'reasoning')) : '';
  const answer: IncomingAnswer = {
    item,
    question,
    rater,
    isRaterExcluded: meansYes(mapped.text(row, 'excluded')),
    // A person has one voice on an item, however many rows, unless our own export says that a second was kept.
    sample: rater.kind === 'model' || mapped.isOwnExport ? sample : 0,
    label,
    response: cellText(mapped.cell(row, 'response')) || reasoning,
    state: judged && label === '' ? undefined : state,
    judged,
    isKindGiven,
    details: detailsOf(mapped, row),
    row: row.number,
  };
  const others = (structuredCell(mapped, row, 'more_verdicts', MoreVerdicts) ?? []).map(({ judge, ...verdict }) => ({
    ...answer,
    judged: { judge: plan.draft.raterNamed(judge, 'model'), ...verdict },
  }));
  return [answer, ...others];
}

const offersLabel = (item: DraftItem, label: string) =>
  item.set.content.questions.some((question) => matchOption(label, optionsFor(question, item)) !== undefined);

/** A row's answers: one in a long table, one for each rater's column in a wide one. */
export function answersOf(
  plan: FilePlan,
  mapped: MappedTable,
  row: Row,
  item: DraftItem,
  questionName: string,
): IncomingAnswer[] {
  return mapped.labels(row).flatMap(({ rater: name, kind, text: label, state, ownsRow, unnamed }) => {
    if (name === '') mapped.refuseBlank(kind === 'model' && mapped.has('model') ? 'model' : 'rater');
    const read = recoded(plan, label).trim();
    if (isPlaceholder(read) && !offersLabel(item, read) && mapped.isMissingNumber(row, read)) return [];
    const rater = plan.draft.raterNamed(name, kind);
    if (unnamed && rater.id === UNWRITTEN) rater.unnamed = true;
    const form = ownsRow ? structuredCell(mapped, row, 'question_form', Question) : undefined;
    const question = questionNamed(plan, item, questionName, label, form);
    const answer: IncomingAnswer = { item, question, rater, sample: 0, label, response: '', state, row: row.number };
    return ownsRow ? withSwapped(plan, mapped, row, withDetails(plan, mapped, row, answer)) : answer;
  });
}
