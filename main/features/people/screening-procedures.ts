import { z } from 'zod';
import { withoutWriters } from '../../../shared/audit/blind.ts';
import { UserError } from '../../../shared/errors.ts';
import type { ItemHead } from '../../../shared/nouns/item.ts';
import { asksPair, pairTexts } from '../../../shared/nouns/pair.ts';
import { isGradable, OptionList, optionsFor, ownQuestion, type Question } from '../../../shared/nouns/question.ts';
import { pairOptions } from '../../../shared/respelling.ts';
import type { ItemSet } from '../../../shared/nouns/set.ts';
import { StoredQuestion } from '../../../shared/nouns/stored-item.ts';
import { ScreeningContent, type ScreeningItem, ScreeningRole } from '../../../shared/people/protocol.ts';
import { seededRandom, shuffled } from '../../../shared/random.ts';
import { familyOf } from '../../../shared/rounds/families.ts';
import { plural, quoted, quotedList } from '../../../shared/text.ts';
import { getItem, listItemHeads } from '../../store/items.ts';
import { logChange } from '../../store/owner-log.ts';
import { respellScreeningAnswers } from '../../store/respell.ts';
import { listGradedAnswers, mapScreeningAnswers, remarksOnScreeningItem } from '../../store/screening-answers.ts';
import {
  getScreeningItem,
  heldOutItems,
  insertScreeningItem,
  itemsInUse,
  retireScreeningItem,
  screeningIds,
  updateScreeningItem,
} from '../../store/screening-items.ts';
import { getSet } from '../../store/sets.ts';
import type { Study } from '../../store/study.ts';
import { Id, NoInput, ownerCall, readingJob, writingJob } from '../procedure.ts';

const NOUNS: Record<ScreeningRole, string> = {
  practice: 'practice item',
  qualification: 'qualification item',
  check: 'attention check',
};

function gradableQuestions({ name, questions }: ItemSet): Question[] {
  if (questions.some(isGradable)) return questions.filter(isGradable);
  throw new UserError(
    'bad-input',
    `No question of ${quoted(name)} has one right answer. It needs a single choice or a scale.`,
  );
}

function checkKey(set: ItemSet, item: ScreeningContent): void {
  const questions = gradableQuestions(set);
  if (questions.some((question) => optionsFor(question, item).length < 2))
    throw new UserError('bad-input', 'Give at least two options.');
  if (questions.some(asksPair) && !pairTexts(item.blocks))
    throw new UserError('bad-input', 'Give the two texts to compare.');
  const keyed = questions.filter(({ id }) => ownQuestion(item, id).gold !== null);
  for (const question of keyed.length > 0 ? keyed : questions) {
    const options = optionsFor(question, item);
    if (!options.includes(ownQuestion(item, question.id).gold ?? ''))
      throw new UserError('bad-input', `Choose the right answer from ${quotedList(options)}.`);
  }
}

/** Copies items that have a gold label, each of another family that no person has met. Rounds then leave those families alone. */
function borrowItems(
  study: Study,
  { role, setId, count }: { role: ScreeningRole; setId: number; count: number },
): void {
  const set = getSet(study, setId);
  const questions = gradableQuestions(set);
  const hasGold = (head: ItemHead) => questions.some(({ id }) => ownQuestion(head, id).gold !== null);
  study.write(() => {
    const taken = heldOutItems(study).union(itemsInUse(study));
    const free = listItemHeads(study, setId).filter((head) => hasGold(head) && !taken.has(head.id));
    const families = [...Map.groupBy(shuffled(free, seededRandom('borrow', role, taken.size)), familyOf).values()];
    if (families.length < count) {
      throw new UserError(
        'bad-input',
        `${quoted(set.name)} can spare ${plural(families.length, 'item')}, not ${count}: each needs a gold label, and a family that has not been drawn or answered. Take fewer, or write your own.`,
      );
    }
    for (const [head] of families.slice(0, count)) {
      const item = getItem(study, head!.id);
      insertScreeningItem(study, { ...item, blocks: withoutWriters(item), explanation: '', role }, item.id);
    }
    logChange(study, `Took ${plural(count, NOUNS[role])} from ${quoted(set.name)}`);
  });
}

/** Answers follow an option that is reworded, and are graded again by a right answer that changes. */
function correctItem(study: Study, item: ScreeningItem): void {
  const before = getScreeningItem(study, item.id);
  const questions = gradableQuestions(getSet(study, before.setId));
  updateScreeningItem(study, item);
  let isRekeyed = false;
  for (const question of questions) {
    const pairs = pairOptions(optionsFor(question, before), optionsFor(question, item));
    for (const pair of pairs) respellScreeningAnswers(study, item.id, question, pair);
    const { gold } = ownQuestion(before, question.id);
    isRekeyed ||= (pairs.find(({ from }) => from === gold)?.to ?? gold) !== ownQuestion(item, question.id).gold;
  }
  if (!isRekeyed) return;
  mapScreeningAnswers(study, item.id, (answer) => {
    const marks = answer.outcomes.flatMap(({ question, state, value }) => {
      const { gold } = ownQuestion(item, question);
      return gold === null || state === 'cleared' || !questions.some(({ id }) => id === question)
        ? []
        : [value === gold];
    });
    return { ...answer, correct: marks.length > 0 ? marks.every(Boolean) : null };
  });
}

const Written = ScreeningContent.extend({
  id: Id.optional(),
  role: ScreeningRole,
  setId: Id,
  blocks: ScreeningContent.shape.blocks.min(1, 'Give the item some text.'),
  questions: z.record(z.string(), StoredQuestion.extend({ options: OptionList.nullable() })),
});

export const screeningProcedures = {
  listScreeningItems: readingJob(NoInput, ({ study }) => {
    const answers = Map.groupBy(listGradedAnswers(study), ({ screeningId }) => screeningId);
    return ScreeningRole.options
      .flatMap((role) => screeningIds(study, role))
      .map((id) => {
        const given = answers.get(id) ?? [];
        const remarks = remarksOnScreeningItem(study, id).filter(({ note, flagged }) => flagged || note !== '');
        return {
          ...getScreeningItem(study, id),
          answered: given.length,
          right: given.filter(({ correct }) => correct).length,
          remarks: remarks.map(({ note, flagged }) => ({ note, flagged })),
        };
      });
  }),

  saveScreeningItem: ownerCall(Written, ({ study }, { id, ...item }) => {
    checkKey(getSet(study, id === undefined ? item.setId : getScreeningItem(study, id).setId), item);
    if (id === undefined) insertScreeningItem(study, item);
    else study.write(() => correctItem(study, { ...item, id }));
    logChange(study, `${id === undefined ? 'Added' : 'Edited'} ${plural(1, NOUNS[item.role])}`);
  }),

  borrowScreeningItems: writingJob(
    z.object({ role: ScreeningRole, setId: Id, count: z.int().min(1).max(200) }),
    ({ study }, request) => borrowItems(study, request),
  ),

  restoreScreeningItem: ownerCall(z.object({ id: Id }), ({ study }, { id }) => {
    const { role } = getScreeningItem(study, id);
    retireScreeningItem(study, id, false);
    logChange(study, `Restored ${plural(1, NOUNS[role])}`);
  }),

  removeScreeningItem: ownerCall(z.object({ id: Id }), ({ study }, { id }) => {
    const { role } = getScreeningItem(study, id);
    retireScreeningItem(study, id);
    logChange(study, `Removed ${plural(1, NOUNS[role])}`);
  }),
};
