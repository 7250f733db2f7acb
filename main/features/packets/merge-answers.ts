import { isDeepStrictEqual } from 'node:util';
import { blocksShown, isComplete, joinLabels } from '../../../shared/cards.ts';
import { Refusal } from '../../../shared/errors.ts';
import { type AnswerRow, TextList } from '../../../shared/nouns/answer.ts';
import type { Card, CardQuestion } from '../../../shared/nouns/card.ts';
import { optionsFor, storedAs } from '../../../shared/nouns/question.ts';
import { oncePer } from '../../../shared/once.ts';
import { matchOption, recoded } from '../../../shared/tables/labels.ts';
import { quoted } from '../../../shared/text.ts';
import { appendAssignments, markAssignment } from '../../store/assignments.ts';
import { roundOfItem } from '../../store/rounds.ts';
import { stateOnceMerged } from '../../store/packets.ts';
import type { Study } from '../../store/study.ts';
import type { DraftItem } from '../importing/draft-rows.ts';
import type { StudyDraft } from '../importing/draft.ts';
import type { FilePlan } from '../importing/plan.ts';

const itemsById = oncePer(
  (draft: StudyDraft) =>
    new Map(draft.sets.flatMap((set) => [...draft.itemsOf(set).values()]).map((item) => [item.id, item])),
);

/** The item as it is now, which may not be as it was packed. */
export const itemNow = (draft: StudyDraft, itemId: number): DraftItem => itemsById(draft).get(itemId)!;

/** Until a ballot comes, the study takes a packed item for unanswered, and lets its text be replaced. */
export function warnIfRewritten(plan: FilePlan, item: DraftItem, shown: Card): void {
  const content = plan.draft.contentOf(item);
  if ([false, true].some((swapped) => isDeepStrictEqual(blocksShown(content, swapped), shown.blocks))) return;
  plan.warnOnce(
    `the item ${quoted(content.key)} has been rewritten since packing. The answer is kept, and is to its earlier text`,
  );
}

/** Fits an answer to its question as that now stands. Null if the question has gone; an option that has gone is refused. */
export function fitToQuestion(plan: FilePlan, row: AnswerRow, shown: CardQuestion): AnswerRow | null {
  const item = itemNow(plan.draft, row.itemId);
  const question = item.set.content.questions.find(({ id }) => id === row.question);
  if (!question || storedAs(question) !== storedAs(shown)) {
    plan.warn(
      `the question ${quoted(shown.prompt)} has been removed or changed in kind since packing, so its answer is left out`,
    );
    return null;
  }
  if (row.value === null || question.kind === 'text') return row;
  const options = optionsFor(question, item);
  const optionNow = (label: string) => (options.includes(label) ? label : matchOption(recoded(plan, label), options));
  function requireOption(label: string): string {
    const option = optionNow(label);
    if (option !== undefined) return option;
    plan.noteStrayLabel(label, options);
    throw new Refusal(
      `the option ${quoted(label)} has been removed or reworded since packing. Put it back, or recode it (--recode).`,
    );
  }
  const value =
    question.kind === 'multiple'
      ? joinLabels([...new Set(TextList.parse(JSON.parse(row.value)).map(requireOption))])
      : requireOption(row.value);
  return { ...row, value, optionOrder: row.optionOrder && row.optionOrder.map((label) => optionNow(label) ?? label) };
}

/** Marks an item finished or not, by the answers that now count. One that was taken back rejoins the rater's work if they finished it. */
export function settleAssignment(study: Study, raterId: number, item: DraftItem): void {
  const { questions } = item.set.content;
  const done = isComplete(
    questions,
    questions.map(({ id }) => stateOnceMerged(study, raterId, item.id, id)),
  );
  if (markAssignment(study, raterId, item.id, done) || !done) return;
  const roundId = roundOfItem(study, item.id);
  if (roundId === undefined) return;
  appendAssignments(study, raterId, roundId, [item.id]);
  markAssignment(study, raterId, item.id, true);
}
