import { Refusal } from '../../../shared/errors.ts';
import { pairLabels } from '../../../shared/nouns/pair.ts';
import type { MappedTable } from '../../../shared/tables/mapped-table.ts';
import type { Row } from '../../../shared/tables/table.ts';
import { quoted } from '../../../shared/text.ts';
import type { IncomingAnswer } from './draft-rows.ts';
import type { FilePlan } from './plan.ts';

/** The judge was asked in both orders, so a blank is a verdict that it failed to give. */
const unparsedIfBlank = (answer: IncomingAnswer): IncomingAnswer =>
  answer.label.trim() === '' && answer.response === '' ? { ...answer, state: answer.state ?? 'unparsed' } : answer;

/** A row's answers with the judge's verdict on the swapped texts. As in our own runs, that is its next, odd, sample. */
export function withSwapped(
  plan: FilePlan,
  mapped: MappedTable,
  row: Row,
  answers: IncomingAnswer[],
): IncomingAnswer[] {
  const [given] = answers;
  if (!given || !mapped.has('swapped')) return answers;
  const { item, question, rater, sample } = given;
  const [label, labels] = [mapped.text(row, 'swapped'), pairLabels(question, item)];
  if (!labels) {
    plan.warnOnce(
      `the swapped verdicts are left out, as the question ${quoted(question.name)} does not ask which of two texts wins`,
    );
    return answers;
  }
  if (rater.kind !== 'model') {
    if (label === '') return answers;
    throw new Refusal(
      `a swapped verdict is a model’s, and ${quoted(rater.name)} is not one. Map the column of names as the model.`,
    );
  }
  const swappedOrder = [labels.second, labels.first, ...labels.ties];
  const asGiven = mapped.has('label', 'response') ? [{ ...given, sample: 2 * sample }] : [];
  const swapped = { item, question, rater, sample: 2 * sample + 1, label, response: '', swappedOrder, row: row.number };
  return [...asGiven, swapped].map(unparsedIfBlank);
}
