import { UserError } from '../../../shared/errors.ts';
import { TextList } from '../../../shared/nouns/answer.ts';
import { changesSides, pairLabels } from '../../../shared/nouns/pair.ts';
import { isOnScale, optionsFor, type Question, storedAs } from '../../../shared/nouns/question.ts';
import { respellingsIn } from '../../../shared/respelling.ts';
import { type ItemSet, questionsEverAsked } from '../../../shared/nouns/set.ts';
import { parseNumber } from '../../../shared/tables/table.ts';
import { quoted } from '../../../shared/text.ts';
import { reopenUnanswered } from '../../store/assignments.ts';
import { recordAmendment } from '../../store/amendments.ts';
import { removeOwnQuestion } from '../../store/items.ts';
import { recordSetEdit } from '../../store/owner-edits.ts';
import { logChange } from '../../store/owner-log.ts';
import { wasSentOut } from '../../store/set-deletion.ts';
import { getSet, listSets, updateSet } from '../../store/sets.ts';
import type { Study } from '../../store/study.ts';
import { labelsInUse } from '../../store/summaries.ts';
import { dealTurns } from '../labelling/turns.ts';
import { metricIdOf, metricWithId } from '../results/metrics.ts';
import { choicesOf, keptQuestions, recordSetChange, replaceQuestion } from './reword.ts';
import { respell } from './respell.ts';
import { redealAroundRetired } from './retire.ts';

const refuse = (message: string) => new UserError('conflict', message);

function textLabels(question: Question): string {
  const labels = pairLabels(question);
  return JSON.stringify(labels && [labels.first, labels.second]);
}

/** Why these questions in place of the set's would orphan an answer or a gold label; null if they would not. */
export function findOrphan(
  study: Study,
  set: ItemSet,
  questions: Question[],
  among: 'current' | 'live',
): string | null {
  for (const { question, value, isAnswer, hasOwnOptions } of labelsInUse(study, set.id, among)) {
    const [before, after] = [set.questions, questions].map((list) => list.find(({ id }) => id === question));
    if (!before) continue;
    const name = quoted(before.name);
    if (!after) return `The question ${name} has ${isAnswer ? 'answers' : 'gold labels'}, so it cannot be removed.`;
    if (isAnswer && storedAs(after) !== storedAs(before)) {
      return `The question ${name} has answers, so it cannot become another kind. Add a new question instead.`;
    }
    if (isAnswer && textLabels(after) !== textLabels(before)) {
      return `The question ${name} has answers, so which label means which text cannot change. If a file was misread, undo its import and read it again.`;
    }
    if (value === null || after.kind === 'text' || (hasOwnOptions && after.kind !== 'scale')) continue;
    const labels = isAnswer && after.kind === 'multiple' ? TextList.parse(JSON.parse(value)) : [value];
    const lost = labels.find((label) =>
      after.kind === 'scale' ? !isOnScale(after, parseNumber(label)) : !optionsFor(after).includes(label),
    );
    if (lost !== undefined)
      return `${quoted(lost)} is in use as an answer or a gold of ${name}, so it must stay an option.`;
  }
  return null;
}

/** So that a file with the earlier names and wording neither doubles the set nor undoes the edit. */
function recordEdits(study: Study, before: ItemSet, after: ItemSet): void {
  recordSetEdit(study, { setId: before.id, question: null, field: 'name' }, before.name, after.name);
  for (const { was, now } of keptQuestions(before, after)) {
    const place = { setId: before.id, question: was.id };
    recordSetEdit(study, { ...place, field: 'name' }, was.name, now.name);
    recordSetEdit(study, { ...place, field: 'prompt' }, was.prompt.trim(), now.prompt.trim());
    recordSetEdit(study, { ...place, field: 'options' }, optionsFor(was), optionsFor(now));
  }
}

/** Replaces each question that the owner says is another, and corrects the options of the rest where they are stored. */
function withRewordings(study: Study, stored: ItemSet, edited: ItemSet, same: Record<string, boolean>): ItemSet {
  const isAsked = ({ id }: Question) => edited.questions.some((question) => question.id === id);
  let set: ItemSet = { ...edited, retiredQuestions: stored.retiredQuestions?.filter((question) => !isAsked(question)) };
  for (const { was, now } of keptQuestions(stored, edited)) {
    const isSame = Object.hasOwn(same, was.id) ? same[was.id] : undefined;
    if (isSame === false) set = replaceQuestion(study, set, was, now);
    const where = { setId: set.id, question: was.id, item: null, options: choicesOf(was) };
    for (const respelling of respellingsIn(where.options, choicesOf(now), isSame)) respell(study, where, respelling);
  }
  return set;
}

/** `same` is the owner's word, by the id of a reworded question, on whether its answers still hold. */
export function editSet(study: Study, edited: ItemSet, same: Record<string, boolean> = {}): void {
  study.write(() => {
    const stored = getSet(study, edited.id);
    const metric = edited.metric === undefined ? stored.metric : metricWithId(edited.metric).id;
    const set = withRewordings(study, stored, { ...edited, metric, origin: stored.origin, optionsOpen: false }, same);
    const before = getSet(study, set.id);
    if (listSets(study, { withRetired: true }).some(({ id, name }) => name === set.name && id !== set.id)) {
      throw refuse(`There is already a set named ${quoted(set.name)}.`);
    }
    const staying = { ...before, questions: before.questions.filter(({ id }) => same[id] !== false) };
    const orphan = findOrphan(study, staying, set.questions, 'current');
    if (orphan) throw refuse(orphan);
    const turned = keptQuestions(before, set).find(({ was, now }) => changesSides(pairLabels(was), pairLabels(now)));
    if (turned && wasSentOut(study, { setId: set.id, itemId: null })) {
      throw refuse(
        `Answers to ${quoted(turned.was.name)} may still come back, so which label means which text cannot change.`,
      );
    }
    const removed = before.questions.filter(({ id }) => !questionsEverAsked(set).some((kept) => kept.id === id));
    for (const { id } of removed) removeOwnQuestion(study, set.id, id);
    if (metric !== undefined && metric !== metricIdOf(study, before)) {
      const { name } = metricWithId(metric).read(study);
      logChange(study, `Changed the metric of ${quoted(set.name)} to ${name}`);
      recordAmendment(study, { kind: 'other', setId: set.id, note: `The metric became ${name}.` });
    }
    updateSet(study, set);
    recordEdits(study, stored, set);
    recordSetChange(study, before, set);
    reopenUnanswered(study, set);
    redealAroundRetired(study);
    dealTurns(study);
    logChange(study, `Edited the instructions or questions of ${quoted(set.name)}`);
  });
}
