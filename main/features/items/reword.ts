// What becomes of a set's answers when its questions are edited.
import { randomUUID } from 'node:crypto';
import {
  optionsFor,
  ownQuestion,
  ownQuestions,
  type OwnQuestions,
  type Question,
} from '../../../shared/nouns/question.ts';
import { pairOptions } from '../../../shared/respelling.ts';
import { type ItemSet, questionsEverAsked } from '../../../shared/nouns/set.ts';
import { quotedList } from '../../../shared/text.ts';
import { countAnswersTo, recordAmendment } from '../../store/amendments.ts';
import { listItemHeads, updateOwnQuestions } from '../../store/items.ts';
import { getScreeningItem, screeningIdsOfSet, updateScreeningItem } from '../../store/screening-items.ts';
import { wasSentOut } from '../../store/set-deletion.ts';
import { getSet } from '../../store/sets.ts';
import type { Study } from '../../store/study.ts';
import { summariseItems } from '../../store/summaries.ts';

/** Each question that both versions of a set ask. */
export const keptQuestions = (before: ItemSet, after: ItemSet): { was: Question; now: Question }[] =>
  before.questions.flatMap((was) => after.questions.filter(({ id }) => id === was.id).map((now) => ({ was, now })));

export const choicesOf = (question: Question): string[] => ('options' in question ? question.options : []);

/** The questions of which the owner must be asked whether they are still the same: reworded, with something resting on them. */
export function listRewordings(study: Study, edited: ItemSet) {
  const before = getSet(study, edited.id);
  const { byQuestion } = summariseItems(study, before);
  const isSentOut = wasSentOut(study, { setId: before.id, itemId: null });
  return keptQuestions(before, edited).flatMap(({ was, now }) => {
    const [from, to] = [was.prompt.trim(), now.prompt.trim()];
    // Labels that were imported with no question are only now being given theirs.
    const wording = from === '' || from === to ? [] : [{ from, to }];
    const options = pairOptions(choicesOf(was), choicesOf(now));
    if (wording.length + options.length === 0) return [];
    const answers = countAnswersTo(study, { setId: before.id, question: was.id });
    const movesGold = byQuestion.some(({ id, withGold }) => id === was.id && withGold > 0) && options.length > 0;
    if (answers === 0 && !isSentOut && !movesGold) return [];
    return [{ id: was.id, name: now.name, answers, changes: [...wording, ...options] }];
  });
}

/**
 * Gives a reworded question a new id, so that no earlier answer counts for it. Items keep their own wording and options,
 * and a gold that is still an option. The earlier question is retired if anything has been or may be answered to it.
 */
export function replaceQuestion(study: Study, set: ItemSet, was: Question, now: Question): ItemSet {
  const replacement = { ...now, id: `${now.name} ${randomUUID().slice(0, 8)}` };
  function carried(item: { questions: OwnQuestions }): OwnQuestions {
    const own = ownQuestion(item, was.id);
    const fits = now.kind === 'text' || optionsFor(now, item).includes(own.gold ?? '');
    return { ...item.questions, ...ownQuestions([[replacement.id, { ...own, gold: fits ? own.gold : null }]]) };
  }
  for (const item of listItemHeads(study, set.id, { withRetired: true }))
    updateOwnQuestions(study, item.id, carried(item));
  for (const id of screeningIdsOfSet(study, set.id)) {
    const item = getScreeningItem(study, id);
    updateScreeningItem(study, { ...item, questions: carried(item) });
  }
  const place = { setId: set.id, question: was.id };
  recordAmendment(study, { ...place, kind: 'replaced question', before: was.prompt, after: now.prompt });
  const questions = set.questions.map((question) => (question.id === was.id ? replacement : question));
  if (countAnswersTo(study, place) === 0 && !wasSentOut(study, { setId: set.id, itemId: null }))
    return { ...set, questions };
  const names = new Set(questionsEverAsked(set).map(({ name }) => name));
  let version = 1;
  while (names.has(`${was.name} (version ${version})`)) version++;
  const retired = { ...was, name: `${was.name} (version ${version})` };
  return { ...set, questions, retiredQuestions: [...(set.retiredQuestions ?? []), retired] };
}

function formChanges(was: Question, now: Question): string[] {
  const rangeOf = (question: Question) => (question.kind === 'scale' ? `${question.min} to ${question.max}` : '');
  const anchorsOf = (question: Question) => (question.kind === 'scale' ? question.anchors : '');
  return [
    was.kind !== now.kind && `Its kind changed from ${was.kind} to ${now.kind}.`,
    was.kind === now.kind && rangeOf(was) !== rangeOf(now) && `Its scale of ${rangeOf(was)} became ${rangeOf(now)}.`,
    anchorsOf(was) !== anchorsOf(now) && 'What its scores mean was reworded.',
    was.allowAbstain !== now.allowAbstain && `“Can’t tell” was ${now.allowAbstain ? 'added' : 'taken away'}.`,
    was.optional !== now.optional && `It became ${now.optional ? 'optional' : 'required'}.`,
  ].filter((change) => change !== false);
}

/** Puts on the record whatever raters will see differently. */
export function recordSetChange(study: Study, before: ItemSet, after: ItemSet): void {
  const setId = before.id;
  function record(kind: 'instructions' | 'wording' | 'options', question: string | null, was: string, now: string) {
    if (was !== now) recordAmendment(study, { kind, setId, question, before: was, after: now });
  }
  record('instructions', null, before.instructions.trim(), after.instructions.trim());
  if (before.toldCredit !== after.toldCredit)
    recordAmendment(study, { kind: 'other', setId, note: 'What raters are told that “can’t tell” earns was changed.' });
  for (const { was, now } of keptQuestions(before, after)) {
    record('wording', was.id, was.prompt.trim(), now.prompt.trim());
    record('options', was.id, quotedList(choicesOf(was), Infinity), quotedList(choicesOf(now), Infinity));
    for (const note of formChanges(was, now)) recordAmendment(study, { kind: 'other', setId, question: was.id, note });
  }
  for (const { id } of after.questions) {
    if (before.questions.some((question) => question.id === id)) continue;
    const wasRetired = before.retiredQuestions?.some((question) => question.id === id);
    recordAmendment(study, { kind: wasRetired ? 'restored' : 'new question', setId, question: id });
  }
}
