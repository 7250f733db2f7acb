import { isComplete } from '../../../shared/cards.ts';
import { Refusal } from '../../../shared/errors.ts';
import type { AnswerRow } from '../../../shared/nouns/answer.ts';
import type { CardQuestion } from '../../../shared/nouns/card.ts';
import { isContinuous, optionsFor, type Question, storedAs } from '../../../shared/nouns/question.ts';
import { mapLabels, optionsSince } from '../../../shared/respelling.ts';
import { questionsEverAsked } from '../../../shared/nouns/set.ts';
import { matchOption, recoded } from '../../../shared/tables/labels.ts';
import { quoted } from '../../../shared/text.ts';
import { appendAssignments, markAssignment } from '../../store/assignments.ts';
import { stateOnceMerged } from '../../store/packets.ts';
import type { Study } from '../../store/study.ts';
import { hasReachedReference } from '../../store/written-answers.ts';
import type { DraftItem, DraftRater } from '../importing/draft-rows.ts';
import { optionNow } from '../importing/former-spellings.ts';
import type { FilePlan } from '../importing/plan.ts';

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

/** Fits an answer to its question as that now stands. Null if it is left out. */
export function fitToQuestion(
  plan: FilePlan,
  row: AnswerRow,
  rater: DraftRater,
  item: DraftItem,
  shown: CardQuestion,
): AnswerRow | null {
  const question = questionsEverAsked(item.set.content).find(({ id }) => id === row.question);
  if (!question || storedAs(question) !== storedAs(shown)) {
    plan.warn(
      `the question ${quoted(shown.prompt)} has been removed or changed in kind since packing, so its answer is left out`,
    );
    return null;
  }
  if (isAfterReference(plan, rater, item, question, row)) return null;
  if (!item.set.content.questions.includes(question))
    plan.warnOnce(`the question ${quoted(shown.prompt)} has been replaced, so its answers are kept but do not count`);
  return fitToOptions(plan, row, item, question);
}

/** A written answer that was given once the rater could have read its reference, in marking others', is left out. */
export function isAfterReference(
  plan: FilePlan,
  rater: DraftRater,
  item: DraftItem,
  question: Question,
  row: AnswerRow,
) {
  const { study } = plan.draft;
  if (question.kind !== 'text' || !hasReachedReference(study, rater.id, item.id, question.id, row.createdAt))
    return false;
  plan.warnOnce(
    `${quoted(rater.name)} wrote an answer to ${quoted(plan.draft.contentOf(item).key)} after being given its reference to mark by, so that answer is left out`,
  );
  return true;
}

/** A row with the ids that its rater and item have when it is written, since the same import may add them. */
export const onceWritten = (row: AnswerRow, rater: DraftRater, item: DraftItem): AnswerRow => ({
  ...row,
  uid: row.uid && row.uid.replace(/^\d+/, String(rater.id)),
  raterId: rater.id,
  itemId: item.id,
});

/**
 * Marks an item finished or not, by the answers that now count. One that the rater finished and does not have joins their
 * work in this round. Returns whether it did.
 */
export function settleAssignment(study: Study, raterId: number, item: DraftItem, roundId: number | undefined): boolean {
  const { questions } = item.set.content;
  const done = isComplete(
    questions,
    questions.map(({ id }) => stateOnceMerged(study, raterId, item.id, id)),
  );
  if (markAssignment(study, raterId, item.id, done) || !done || roundId === undefined) return false;
  appendAssignments(study, raterId, roundId, [item.id]);
  return markAssignment(study, raterId, item.id, true);
}
