import { z } from 'zod';
import { UserError } from '../../../shared/errors.ts';
import { looksDifferentOn } from '../../../shared/nouns/item.ts';
import { defaultQuestion, OptionList, optionsFor, ownQuestion, ownQuestions } from '../../../shared/nouns/question.ts';
import { quoted } from '../../../shared/text.ts';
import { answeredQuestions, answerHistory, verdictsOn } from '../../store/answers.ts';
import { amendmentsOfItem } from '../../store/amendments.ts';
import { remarksOnItem } from '../../store/assignments.ts';
import { excludedIds } from '../../store/exclusions.ts';
import { fileNameOf } from '../../store/imports.ts';
import { itemLines } from '../../store/item-search.ts';
import { getItem, updateItem } from '../../store/items.ts';
import { recordItemEdit } from '../../store/owner-edits.ts';
import { logChange } from '../../store/owner-log.ts';
import { getRater } from '../../store/raters.ts';
import { isRetiredItself, retiredItems } from '../../store/retirement.ts';
import { rulingsOnItem } from '../../store/rulings.ts';
import { getSet } from '../../store/sets.ts';
import type { Study } from '../../store/study.ts';
import { Id, ownerCall, readingJob, writingJob } from '../procedure.ts';
import { ItemSearch, searchItems } from './search.ts';
import { canRetireFrom, retire, RetireRequest } from './retire.ts';

function describeItem(study: Study, id: number) {
  const item = getItem(study, id);
  const set = getSet(study, item.setId);
  const histories = Map.groupBy(answerHistory(study, id), (row) => `${row.raterId}/${row.sample}/${row.question}`);
  const excluded = excludedIds(study);
  const answers = Array.from(histories.values(), (history) => {
    const current = history.at(-1)!;
    return {
      ...current,
      rater: getRater(study, current.raterId),
      isExcluded: excluded.has(current.raterId),
      fileName: current.fileId === null ? null : fileNameOf(study, current.fileId),
      earlier: history.slice(0, -1).map(({ state, value }) => ({ state, value })),
      verdicts: verdictsOn(study, current.id).map((verdict) => ({
        ...verdict,
        judge: getRater(study, verdict.judgeId).name,
      })),
    };
  });
  const remarks = remarksOnItem(study, id).map((remark) => ({ ...remark, rater: getRater(study, remark.raterId) }));
  return {
    item,
    set,
    answers: answers.filter(({ state }) => state !== 'cleared'),
    remarks,
    rulings: rulingsOnItem(study, id),
    canRetire: canRetireFrom(study, set),
    retirement: retiredItems(study).has(id)
      ? {
          isOwn: isRetiredItself(study, { setId: set.id, itemId: id }),
          reason: amendmentsOfItem(study, id).findLast(({ kind }) => kind === 'retired')?.note ?? '',
        }
      : null,
  };
}

const ItemQuestion = z.object({
  id: Id,
  question: z.string().optional(),
  prompt: z.string().trim(),
  options: OptionList.refine(({ length }) => length !== 1, 'Give two or more options, or none to use the set’s.'),
  gold: z.string().nullable(),
});

function editItemQuestion(study: Study, edit: z.infer<typeof ItemQuestion>): void {
  const before = getItem(study, edit.id);
  const set = getSet(study, before.setId);
  const question = set.questions.find(({ id }) => id === (edit.question ?? defaultQuestion(set).id));
  if (!question) throw new UserError('not-found', 'That question is not in this set.');
  const own = { prompt: edit.prompt || null, options: edit.options.length > 0 ? edit.options : null, gold: edit.gold };
  const item = { ...before, questions: ownQuestions(Object.entries({ ...before.questions, [question.id]: own })) };
  if (own.gold !== null && question.kind !== 'text' && !optionsFor(question, item).includes(own.gold)) {
    throw new UserError('bad-input', 'The gold must be one of the options.');
  }
  if (answeredQuestions(study, item.id).some((id) => looksDifferentOn(before, item, id))) {
    throw new UserError('conflict', 'This item has been answered, so only its gold can change.');
  }
  updateItem(study, item.id, item);
  recordItemEdit(study, before, question.id, own);
  const { gold } = ownQuestion(before, question.id);
  const where = set.questions.length > 1 ? `, question ${quoted(question.name)}` : '';
  const change = gold === own.gold ? '' : `: gold from ${quoted(gold ?? '')} to ${quoted(own.gold ?? '')}`;
  logChange(study, `Edited the item ${quoted(item.key)}${where}${change}`);
}

export const itemProcedures = {
  searchItems: readingJob(ItemSearch, ({ study }, search) => searchItems(study, search)),
  itemLines: ownerCall(z.object({ ids: z.array(Id).max(500) }), ({ study }, { ids }) => itemLines(study, ids)),
  describeItem: ownerCall(z.object({ id: Id }), ({ study }, { id }) => describeItem(study, id)),
  retireItem: writingJob(RetireRequest, ({ study }, { id, retired, reason }) =>
    retire(study, { setId: getItem(study, id).setId, itemId: id }, retired, reason),
  ),
  editItemQuestion: ownerCall(ItemQuestion, ({ study }, edit) => study.write(() => editItemQuestion(study, edit))),
};
