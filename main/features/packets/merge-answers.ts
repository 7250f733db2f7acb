import { isDeepStrictEqual } from 'node:util';
import { blocksShown, isComplete } from '../../../shared/cards.ts';
import { Refusal } from '../../../shared/errors.ts';
import type { AnswerRow } from '../../../shared/nouns/answer.ts';
import type { Card, CardQuestion } from '../../../shared/nouns/card.ts';
import { isContinuous, optionsFor, type Question, storedAs } from '../../../shared/nouns/question.ts';
import { mapLabels, optionsSince } from '../../../shared/respelling.ts';
import { questionsEverAsked } from '../../../shared/nouns/set.ts';
import { oncePer } from '../../../shared/once.ts';
import { matchOption, recoded } from '../../../shared/tables/labels.ts';
import { quoted } from '../../../shared/text.ts';
import { appendAssignments, markAssignment } from '../../store/assignments.ts';
import { roundOfItem } from '../../store/rounds.ts';
import { stateOnceMerged } from '../../store/packets.ts';
import type { Study } from '../../store/study.ts';
import type { DraftItem } from '../importing/draft-rows.ts';
import type { StudyDraft } from '../importing/draft.ts';
import { optionNow } from '../importing/former-spellings.ts';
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

/** An answer with its options as the question now has them. One that has gone is refused. */
export function fitToOptions(plan: FilePlan, row: AnswerRow, item: DraftItem, question: Question): AnswerRow {
  if (question.kind === 'text' || isContinuous(question)) return row;
  const [options, respellings] = [optionsFor(question, item), plan.draft.respellingsOf(item, question.id)];
  const shown = row.optionOrder ?? [];
  const shownNow = optionsSince(shown, respellings);
  function optionFor(given: string) {
    const label = optionNow(plan, shownNow[shown.indexOf(given)] ?? given, options, respellings);
    return options.includes(label) ? label : matchOption(recoded(plan, label), options);
  }
  function requireOption(label: string): string {
    const option = optionFor(label);
    if (option !== undefined) return option;
    plan.noteStrayLabel(label, options);
    throw new Refusal(
      `the option ${quoted(label)} has been removed or replaced since it was shown. Put it back, or recode it (--recode).`,
    );
  }
  return {
    ...row,
    value: row.value && mapLabels(question, row.value, requireOption),
    optionOrder: row.optionOrder && row.optionOrder.map((label) => optionFor(label) ?? label),
  };
}

/** Fits an answer to its question as that now stands. Null if the question has gone. */
export function fitToQuestion(plan: FilePlan, row: AnswerRow, item: DraftItem, shown: CardQuestion): AnswerRow | null {
  const question = questionsEverAsked(item.set.content).find(({ id }) => id === row.question);
  if (!question || storedAs(question) !== storedAs(shown)) {
    plan.warn(
      `the question ${quoted(shown.prompt)} has been removed or changed in kind since packing, so its answer is left out`,
    );
    return null;
  }
  if (!item.set.content.questions.includes(question))
    plan.warnOnce(`the question ${quoted(shown.prompt)} has been replaced, so its answers are kept but do not count`);
  return fitToOptions(plan, row, item, question);
}

/** Marks an item finished or not, by the answers that now count. One that was taken back rejoins the rater's work if they finished it. */
export function settleAssignment(study: Study, raterId: number, item: DraftItem): void {
  const { questions } = item.set.content;
  const done = isComplete(
    questions,
    questions.map(({ id }) => stateOnceMerged(study, raterId, item.id, id)),
  );
  if (markAssignment(study, raterId, item.id, done) || !done) return;
  const roundId = roundOfItem(study, item.id, raterId);
  if (roundId === undefined) return;
  appendAssignments(study, raterId, roundId, [item.id]);
  markAssignment(study, raterId, item.id, true);
}
